//! ConfigMaps: CA bundles, and the scheduler's leader record on releases before Leases.

use std::{borrow::Cow, collections::BTreeMap};

use serde::Deserialize;

use super::{
    Facts, Input, Kind, Outcome, Resource, Scope,
    lease::{Leader, is_scheduler_lock},
    meta::TextMap,
    values::{field_bytes, read_all},
};
use crate::cert::{Usage, is_redacted};

pub const RESOURCE: Resource = Resource {
    namespaced: true,
    holds_certificates: true,
    ..Resource::new(Kind::ConfigMap, "configmaps", "v1", reduce)
};

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct ConfigMap<'a> {
    #[serde(borrow)]
    data: TextMap<'a>,
    binary_data: TextMap<'a>,
}

fn reduce(input: &Input) -> Outcome {
    let record = input.meta.annotation("control-plane.alpha.kubernetes.io/leader");
    if let Some(record) = record.filter(|_| is_scheduler_lock(input.id)) {
        return Ok(Leader::from_annotation(record).map(Facts::Leader));
    }
    let mut may_be_emptied = false;
    // Every namespace has a copy of the cluster's CA, and many have one of a trust store.
    let values = input.values_once(|| {
        let ConfigMap { data, binary_data } = input.body()?;
        let texts = data.iter().map(|(key, text)| (&*key.0, Cow::from(text.0.as_bytes())));
        let all: BTreeMap<_, _> =
            texts.chain(binary_data.iter().map(|(key, text)| (&*key.0, field_bytes(&text.0).into()))).collect();
        // An emptied bundle is the worst case of a missing signer, so what may be one of the platform's is kept.
        may_be_emptied = input.scope == Scope::Platform
            && all.iter().all(|(key, bytes)| key.ends_with(".crt") && !is_redacted(bytes));
        read_all(input, &all, Usage::Trusted, &mut input.unlock(None))
    })?;
    Ok(input.holder(values, Vec::new(), "").or(may_be_emptied.then_some(Facts::Bare)))
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use serde_json::json;

    use super::*;
    use crate::{
        kinds::{Mark, Object, Reducer, holder::Holder},
        testing::authority,
    };

    const INJECTED: Mark = Mark::Named("injected");

    fn holder(object: &Object) -> &Holder {
        let Facts::Holder(holder) = &object.facts else { panic!("{} holds nothing", object.id.name) };
        holder
    }

    #[test]
    fn copies_share_their_values_and_nothing_else() {
        let reducer = Reducer { marks: vec![&INJECTED], ..Reducer::default() };
        let [ours, theirs] = ["ours", "theirs"].map(|name| authority(name).pem);
        let plain = json!({"name": "a", "namespace": "shop"});
        let marked = json!({"name": "b", "annotations": {"injected": "", "rollwatch/warn-before": "1d"}});
        // The API server puts the metadata first, and kubectl sorts the keys.
        for layout in [
            r#"{"metadata":META,"data":DATA}"#,
            r#"{"data":DATA,"metadata":META}"#,
            r#"{ "data" : DATA , "metadata" : META , "immutable" : true }"#,
        ] {
            let read = |meta: &serde_json::Value, key: &str, pem: &str| {
                let json = layout.replace("META", &meta.to_string()).replace("DATA", &json!({key: pem}).to_string());
                reducer.reduce(&RESOURCE, json.as_bytes()).object.unwrap()
            };
            let (first, copy) = (read(&plain, "ca.crt", &ours), read(&marked, "ca.crt", &ours));
            assert!(Arc::ptr_eq(&holder(&first).values, &holder(&copy).values), "{layout}");
            assert_eq!(
                [&first, &copy].map(|object| (holder(object).marks.len(), object.notes.is_some())),
                [(0, false), (1, true)]
            );
            for changed in [read(&plain, "ca.crt", &theirs), read(&plain, "other.crt", &ours)] {
                assert_ne!(holder(&changed).values, holder(&first).values, "{layout}");
            }
        }
    }

    #[test]
    fn a_key_with_an_escape_in_it_hides_no_difference() {
        let reducer = Reducer::default();
        for layout in [r#"{"metad\u0061ta":{},"data":DATA}"#, r#"{"metadata":{},"d\u0061ta":DATA}"#] {
            let [ours, theirs] = ["ours", "theirs"].map(|name| {
                let json = layout.replace("DATA", &json!({"ca.crt": authority(name).pem}).to_string());
                reducer.reduce(&RESOURCE, json.as_bytes()).object.unwrap()
            });
            assert_ne!(holder(&ours).values, holder(&theirs).values, "{layout}");
        }
    }
}
