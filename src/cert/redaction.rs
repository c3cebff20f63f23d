//! What stands where a certificate or key was removed, or will be filled in. Such a value is not a broken one.

const REMOVED: [&str; 5] = ["anonymized", "hidden", "redacted", "omitted", "..."];
const TEMPLATE: [&str; 6] = ["{{", "${", "$(", "<", "__", "%s"];

/// Whether a whole value was blanked, or is still to be filled in from a template.
pub fn is_redacted(value: &[u8]) -> bool {
    is_blanked(value) || short_text(value).is_some_and(is_placeholder)
}

/// Whether a support tool or a person removed a whole value before sharing it.
pub fn is_blanked(value: &[u8]) -> bool {
    let value = value.trim_ascii();
    let is_length = |text: &str| text.strip_suffix(" bytes long").is_some_and(|number| number.parse::<u64>().is_ok());
    (!value.is_empty() && value.iter().all(|byte| b"xX*".contains(byte)))
        || short_text(value).is_some_and(|text| is_length(text) || has_any(text, &REMOVED))
}

pub(super) fn is_placeholder(text: &str) -> bool {
    has_any(text, &REMOVED) || has_any(text, &TEMPLATE) || text.trim_start().starts_with('$')
}

/// Every value of every Secret comes here, so its length is looked at before its bytes.
fn short_text(value: &[u8]) -> Option<&str> {
    let short = Some(value.trim_ascii()).filter(|value| value.len() < 200)?;
    str::from_utf8(short).ok().map(str::trim).filter(|text| !text.contains("-----BEGIN"))
}

fn has_any(text: &str, marks: &[&str]) -> bool {
    let text = text.to_ascii_lowercase();
    marks.iter().any(|mark| text.contains(mark))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_removed_value_is_told_from_a_template_and_from_a_real_one() {
        let (crossed_out, long) = ("x".repeat(2000), format!("REDACTED{}", "A".repeat(192)));
        for (value, blanked, redacted) in [
            ("1679 bytes long\n", true, true),
            (" <Redacted> ", true, true),
            (&crossed_out, true, true),
            (&long[..199], true, true),
            ("{{ .Values.crt }}", false, true),
            ("$CERT", false, true),
            (&long, false, false),
            ("-----BEGIN CERTIFICATE-----\n...", false, false),
            ("", false, false),
        ] {
            assert_eq!((is_blanked(value.as_bytes()), is_redacted(value.as_bytes())), (blanked, redacted), "{value}");
        }
    }
}
