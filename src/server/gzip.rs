//! Gzip in two parts, of which the first can be kept. Many clients stop at the end of a gzip member, so both go into one.

use std::{
    io::{self, BufWriter, Write},
    mem,
    sync::{Mutex, PoisonError},
};

use axum::http::{HeaderMap, header};
use flate2::{Compression, Crc, write::DeflateEncoder};

/// RFC 1952: deflate, with no name and no time.
const HEADER: [u8; 10] = [0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 0xff];
/// RFC 1951: an empty block, marked as the last.
const LAST_BLOCK: [u8; 2] = [3, 0];
const INPUT_BYTES: usize = 32 << 10;

pub fn is_accepted(request: &HeaderMap) -> bool {
    let lists = request.get_all(header::ACCEPT_ENCODING).iter().filter_map(|list| list.to_str().ok());
    lists.flat_map(|list| list.split(',')).any(|coding| {
        let mut words = coding.split([';', '=']).map(str::trim);
        words.next().is_some_and(|name| name.eq_ignore_ascii_case("gzip"))
            && words.nth(1).is_none_or(|weight| weight.parse() != Ok(0.0))
    })
}

/// Deflate blocks that end on a byte, so that any others can follow.
#[derive(Default)]
pub struct Opening {
    blocks: Vec<u8>,
    crc: Crc,
}

impl Opening {
    pub fn of(text: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<Self> {
        let mut blocks = Vec::new();
        deflate(&mut blocks, text).map(|crc| Self { blocks, crc })
    }

    pub fn write_with(
        &self,
        out: &mut dyn Write,
        rest: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        out.write_all(&HEADER)?;
        out.write_all(&self.blocks)?;
        let mut crc = Crc::new();
        crc.combine(&self.crc);
        crc.combine(&deflate(out, rest)?);
        out.write_all(&LAST_BLOCK)?;
        out.write_all([crc.sum(), crc.amount()].map(u32::to_le_bytes).as_flattened())
    }
}

fn deflate(out: &mut dyn Write, text: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<Crc> {
    // An encoder is one aligned block of 300 KiB. Made afresh each time, they leave megabytes of holes in glibc's heap.
    static IDLE: Mutex<Option<DeflateEncoder<Vec<u8>>>> = Mutex::new(None);
    let idle = || IDLE.lock().unwrap_or_else(PoisonError::into_inner);
    let encoder = idle().take().unwrap_or_else(|| DeflateEncoder::new(Vec::new(), Compression::fast()));
    let mut input = BufWriter::with_capacity(INPUT_BYTES, Deflating { encoder, crc: Crc::new(), out });
    text(&mut input)?;
    input.flush()?;
    let (Deflating { mut encoder, crc, .. }, _) = input.into_parts();
    encoder.reset(Vec::new())?;
    *idle() = Some(encoder);
    Ok(crc)
}

struct Deflating<'a> {
    encoder: DeflateEncoder<Vec<u8>>,
    crc: Crc,
    out: &'a mut dyn Write,
}

impl Write for Deflating<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.crc.update(bytes);
        self.encoder.write_all(bytes)?;
        self.out.write_all(&mem::take(self.encoder.get_mut())).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.encoder.flush()?;
        self.out.write_all(&mem::take(self.encoder.get_mut()))
    }
}

#[cfg(test)]
mod tests {
    use std::io::Read;

    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    #[test]
    fn it_is_accepted_by_name_unless_its_weight_is_zero() {
        let accepts =
            |list: &str| is_accepted(&[(header::ACCEPT_ENCODING, list.parse().unwrap())].into_iter().collect());
        for list in ["gzip", "GZip", "deflate, gzip, br", "br;q=0,gzip ; q=0.5"] {
            assert!(accepts(list), "{list}");
        }
        for list in ["", "identity", "gzip;q=0", "br, gzip; q=0.000", "notgzip"] {
            assert!(!accepts(list), "{list}");
        }
    }

    /// Nothing, a little, or enough to fill the encoder's buffers, whether it compresses well or not at all.
    fn text() -> impl Strategy<Value = Vec<u8>> {
        let length = prop_oneof![Just(0_usize), 0..300_usize, 28_000..70_000_usize];
        (length, prop::sample::select(vec![1, 15, 255]), any::<u64>()).prop_map(|(length, most, seed)| {
            let mut random = fastrand::Rng::with_seed(seed);
            (0..length).map(|_| random.u8(..=most)).collect()
        })
    }

    proptest! {
        #![proptest_config(seeded())]
        #[test]
        fn an_opening_and_any_rest_are_one_member(first in text(), rests in [text(), text()]) {
            let kept = Opening::of(|out| out.write_all(&first)).unwrap();
            for (opening, first, rest) in [(&kept, &*first, &rests[0]), (&kept, &first, &rests[1]), (&Opening::default(), &[], &first)] {
                let (mut packed, mut unpacked) = (Vec::new(), Vec::new());
                opening.write_with(&mut packed, |out| out.write_all(rest)).unwrap();
                // This reader checks the sum and the length, and stops after the first member.
                let mut reader = flate2::bufread::GzDecoder::new(&packed[..]);
                reader.read_to_end(&mut unpacked).unwrap();
                prop_assert!(reader.into_inner().is_empty());
                prop_assert_eq!(unpacked, [first, rest].concat());
            }
        }
    }
}
