//! Kubernetes label selectors: `--selector`'s syntax, and a pool's `nodeSelector`.

use std::{collections::BTreeMap, str::FromStr};

use serde::Deserialize;

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Selector {
    match_labels: BTreeMap<String, String>,
    match_expressions: Vec<Requirement>,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
struct Requirement {
    key: String,
    operator: Operator,
    #[serde(default)]
    values: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
enum Operator {
    In,
    NotIn,
    Exists,
    DoesNotExist,
    #[serde(other)]
    Unknown,
}

impl Selector {
    pub fn is_empty(&self) -> bool {
        self.match_labels.is_empty() && self.match_expressions.is_empty()
    }

    pub fn matches<'a>(&self, label: impl Fn(&str) -> Option<&'a str>) -> bool {
        self.match_labels.iter().all(|(key, value)| label(key) == Some(value))
            && self.match_expressions.iter().all(|it| it.matches(label(&it.key)))
    }
}

impl Requirement {
    fn matches(&self, value: Option<&str>) -> bool {
        let listed = self.values.iter().any(|it| Some(it.as_str()) == value);
        match self.operator {
            Operator::In => listed,
            Operator::NotIn => !listed,
            Operator::Exists => value.is_some(),
            Operator::DoesNotExist => value.is_none(),
            Operator::Unknown => false,
        }
    }

    fn parse(term: &str) -> Option<Self> {
        let (key, operator, values) = if let Some((head, list)) = term.split_once('(') {
            let (key, word) = head.trim_end().rsplit_once(' ')?;
            let operator = [("in", Operator::In), ("notin", Operator::NotIn)].into_iter().find(|it| it.0 == word)?.1;
            (key, operator, list.strip_suffix(')')?.split(',').collect())
        } else if let Some((key, value)) = term.split_once("!=") {
            (key, Operator::NotIn, vec![value])
        } else if let Some((key, value)) = term.split_once("==").or(term.split_once('=')) {
            (key, Operator::In, vec![value])
        } else if let Some(key) = term.strip_prefix('!') {
            (key, Operator::DoesNotExist, vec![])
        } else {
            (term, Operator::Exists, vec![])
        };
        let plain = |text: &str| text.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c));
        let (key, values): (_, Vec<_>) = (key.trim(), values.into_iter().map(|it| it.trim().to_owned()).collect());
        let valid = key.splitn(2, '/').all(|it| !it.is_empty() && plain(it)) && values.iter().all(|it| plain(it));
        valid.then(|| Self { key: key.into(), operator, values })
    }
}

/// A selector as typed, which the API server gets, with its meaning, which saved objects get.
#[derive(Clone, Debug)]
pub struct TypedSelector {
    pub text: String,
    pub selector: Selector,
}

impl FromStr for TypedSelector {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut in_list = false;
        let terms = text.split(|c| {
            in_list = c == '(' || (in_list && c != ')');
            c == ',' && !in_list
        });
        let match_expressions = terms
            .map(|term| Requirement::parse(term.trim()))
            .collect::<Option<_>>()
            .ok_or("write a label selector as for kubectl, such as app=web,tier!=test or 'team in (a,b)'")?;
        Ok(Self { text: text.into(), selector: Selector { match_expressions, ..Selector::default() } })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_form_that_kubectl_takes() {
        let label = |key: &str| [("app", "web"), ("a.io/tier", "")].iter().find(|it| it.0 == key).map(|it| it.1);
        let cases = [
            ("app=web", true),
            ("app == web, a.io/tier=", true),
            ("app!=web", false),
            ("other!=web", true),
            ("app in (db, web),!other", true),
            ("app notin (db,web)", false),
            ("a.io/tier,other", false),
        ];
        for (text, expected) in cases {
            assert_eq!(text.parse::<TypedSelector>().unwrap().selector.matches(label), expected, "{text}");
        }
    }

    #[test]
    fn mistakes_are_refused() {
        for text in ["", "a=b,", "app: web", "app in (a", "app within (a)", "=web", "a=b=c"] {
            assert!(text.parse::<TypedSelector>().is_err(), "{text}");
        }
    }
}
