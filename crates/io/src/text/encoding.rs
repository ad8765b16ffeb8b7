//! Bytes in any usual encoding to UTF-8, a chunk at a time.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{DecoderResult, EUC_KR, Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::{Input, Result, message};

const CHUNK_BYTES: usize = 1 << 16;

/// The detector takes its expectation as a country's domain. With none, a few Western names often
/// pass for Central European ones, and "Genève" becomes "Genčve".
const WESTERN_DOMAIN: &[u8] = b"fr";

/// How far [`Decoder::append_chunk`] got.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Decoded {
    More,
    All,
    /// Everything up to a byte that the encoding does not allow.
    UpToFault,
}

/// Decodes an input from its start.
pub(super) struct Decoder {
    input: Input,
    offset: u64,
    /// `None` while every byte has been ASCII, which leaves the choice open.
    chosen: Option<encoding_rs::Decoder>,
}

impl Decoder {
    pub(super) fn new(input: &Input) -> Result<Self> {
        let head = input.head(256)?;
        if head.starts_with(b"\xFF\xFE\0\0") || head.starts_with(b"\0\0\xFE\xFF") {
            return Err(input.error("UTF-32 text is not supported").hint("save it as UTF-8"));
        }
        let named = input.text_options().encoding.map(|encoding| encoding.0);
        let marked = Encoding::for_bom(&head).map(|(encoding, _)| encoding);
        let encoding = named.or(marked).or_else(|| unmarked_utf16(&head));
        Ok(Self { input: input.clone(), offset: 0, chosen: encoding.map(Encoding::new_decoder) })
    }

    pub(super) fn encoding_name(&self) -> &'static str {
        name_of(self.chosen.as_ref().map_or(UTF_8, encoding_rs::Decoder::encoding))
    }

    pub(super) fn append_chunk(&mut self, text: &mut String) -> Result<Decoded> {
        let bytes = self.input.peek(self.offset, CHUNK_BYTES)?;
        let is_last = bytes.len() < CHUNK_BYTES;
        if self.chosen.is_none() && !bytes.is_ascii() {
            let ascii_length = Encoding::ascii_valid_up_to(&bytes).saturating_sub(1);
            self.chosen = Some(
                self.guess(self.offset + ascii_length as u64)?.new_decoder_without_bom_handling(),
            );
        }
        self.offset += bytes.len() as u64;
        // No character takes more than three times as many bytes in UTF-8.
        let room = text.try_reserve(3 * bytes.len() + 16);
        room.map_err(|_| self.input.no_memory())?;
        let result = match &mut self.chosen {
            Some(decoder) => decoder.decode_to_string_without_replacement(&bytes, text, is_last).0,
            None => {
                text.push_str(str::from_utf8(&bytes).expect("ASCII is UTF-8"));
                DecoderResult::InputEmpty
            }
        };
        Ok(match result {
            DecoderResult::InputEmpty if is_last => Decoded::All,
            DecoderResult::InputEmpty => Decoded::More,
            _ => Decoded::UpToFault,
        })
    }

    /// Chooses by the text from `offset` on, where ASCII ends.
    fn guess(&self, offset: u64) -> Result<&'static Encoding> {
        let sample = self.input.peek(offset, CHUNK_BYTES)?;
        // UTF-8 with a fault after a long valid start is damaged, and so is refused on that line.
        let valid = &sample[..Encoding::utf8_valid_up_to(&sample)];
        if valid.iter().filter(|byte| !byte.is_ascii()).count() >= 8 || sample.contains(&0) {
            return Ok(UTF_8);
        }
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(&sample, sample.len() < CHUNK_BYTES);
        let encoding = detector.guess(Some(WESTERN_DOMAIN), Utf8Detection::Allow);
        if encoding != UTF_8 {
            let name = name_of(encoding);
            self.input.note(message!(
                "not UTF-8, so read as {}; if names look wrong, give {encoding}",
                name
            ));
        }
        Ok(encoding)
    }
}

fn name_of(encoding: &'static Encoding) -> &'static str {
    if encoding == EUC_KR { "CP949" } else { encoding.name() }
}

/// In UTF-16, every other byte of ASCII text is zero. The detector knows no UTF-16.
fn unmarked_utf16(head: &[u8]) -> Option<&'static Encoding> {
    let zeros_from = |first| head.iter().skip(first).step_by(2).filter(|&&byte| byte == 0).count();
    let (even, odd, third) = (zeros_from(0), zeros_from(1), head.len() / 6);
    match () {
        () if odd > third && odd > 8 * even => Some(UTF_16LE),
        () if even > third && even > 8 * odd => Some(UTF_16BE),
        () => None,
    }
}
