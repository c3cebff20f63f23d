//! What Go's `encoding/pem` makes of a value. It is stricter than our reader, and it is what loads a `tls.crt`.

use base64::{Engine, prelude::BASE64_STANDARD};
use memchr::memmem;

pub const BEGIN_CERTIFICATE: &[u8] = b"-----BEGIN CERTIFICATE-----";
const END: &[u8] = b"\n-----END CERTIFICATE-----";

/// The DER of the first certificate block that Go accepts. It passes over the others without a word.
pub(super) fn first_certificate(bytes: &[u8]) -> Option<Vec<u8>> {
    let mut starts = memmem::find_iter(bytes, BEGIN_CERTIFICATE).peekable();
    while let Some(start) = starts.next() {
        let block = &bytes[start + BEGIN_CERTIFICATE.len()..];
        let length = starts.peek().map_or(block.len(), |next| next.saturating_sub(start + BEGIN_CERTIFICATE.len()));
        let starts_a_line = start == 0 || bytes[start - 1] == b'\n';
        if let Some(der) = starts_a_line.then(|| decode(block, length)).flatten() {
            return Some(der);
        }
    }
    None
}

/// `block` starts after the BEGIN line's dashes, and its END line must stand within `length`.
fn decode(block: &[u8], length: usize) -> Option<Vec<u8>> {
    let is_line_end = |rest: &[u8]| rest.iter().take_while(|&&byte| byte != b'\n').all(|byte| b" \t\r".contains(byte));
    let end = memmem::find(&block[..length], END)?;
    if !is_line_end(block) || !is_line_end(&block[end + END.len()..]) {
        return None;
    }
    let lines = block[..end].split(|&byte| byte == b'\n').skip(1).skip_while(|header| header.contains(&b':'));
    let mut body = lines.collect::<Vec<_>>().concat();
    body.retain(|byte| !matches!(byte, b' ' | b'\t' | b'\r'));
    BASE64_STANDARD.decode(body).ok()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::leaf;

    #[test]
    fn it_accepts_and_skips_what_go_does() {
        let (cert, other) = (leaf("a"), leaf("b"));
        let pem = &cert.pem;
        for (case, text, is_accepted) in [
            ("plain", pem.clone(), true),
            ("CRLF", pem.replace('\n', "\r\n"), true),
            ("text around it", format!("subject=a\n{pem}more"), true),
            ("no last line break", pem.trim_end().into(), true),
            ("a header", pem.replacen('\n', "\nComment: a\n\n", 1), true),
            ("after a skipped block", format!(" {}{pem}", other.pem), true),
            ("indented", format!("  {}", pem.replace('\n', "\n  ")), false),
            ("a byte order mark", format!("\u{feff}{pem}"), false),
            ("on one line", pem.replace('\n', " "), false),
            ("escaped line breaks", pem.replace('\n', "\\n"), false),
            ("run together", format!("{}{}", pem.trim_end(), other.pem), false),
            ("OpenSSL's trust label", pem.replace(" CERTIFICATE", " TRUSTED CERTIFICATE"), false),
        ] {
            assert_eq!(first_certificate(text.as_bytes()).as_ref(), is_accepted.then_some(&cert.der), "{case}");
        }
    }
}
