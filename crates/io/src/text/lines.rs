//! Numbered lines, whatever their ends.

use std::ops::Range;

use super::encoding::{Decoded, Decoder};
use super::trim;
use crate::{Error, Input, Result, grouped, message};

/// The longest line that is read.
const MAX_LINE_BYTES: usize = 256 << 20;

/// The most lines of title and header that any format skips. Comments do not count.
pub const MAX_TITLE_LINES: usize = 20;

/// A cursor over the lines of a text, which holds one line and one chunk in memory.
pub struct Lines {
    input: Input,
    decoder: Decoder,
    decoded: Decoded,
    buffer: String,
    line: Range<usize>,
    /// Where the next line starts in `buffer`.
    rest: usize,
    ended_with_return: bool,
    number: u64,
}

impl Lines {
    /// A cursor before the first line.
    pub fn new(input: &Input) -> Result<Self> {
        Ok(Self {
            input: input.clone(),
            decoder: Decoder::new(input)?,
            decoded: Decoded::More,
            buffer: String::new(),
            line: 0..0,
            rest: 0,
            ended_with_return: false,
            number: 0,
        })
    }

    /// The input that the lines come from.
    pub fn input(&self) -> &Input {
        &self.input
    }

    /// The current line, without its end.
    pub fn text(&self) -> &str {
        &self.buffer[self.line.clone()]
    }

    /// The number of the current line, from 1.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// An error on the current line.
    pub fn error(&self, cause: impl std::fmt::Display) -> Error {
        self.input.error(cause).at_line(self.number.max(1))
    }

    /// Moves to the next line that is neither blank nor a Markdown code fence; false at the end.
    pub fn advance_to_content(&mut self) -> Result<bool> {
        while self.advance()? {
            let text = trim(self.text());
            if !text.is_empty() && !text.starts_with("```") {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Moves past lines of title and comments, to the first line for which `is_start` holds; false
    /// if another line comes first.
    pub fn advance_past_title(&mut self, is_start: impl Fn(&str) -> bool) -> Result<bool> {
        let mut titles = 0;
        while titles <= MAX_TITLE_LINES && self.advance_to_content()? {
            let line = trim(self.text());
            titles += usize::from(!line.starts_with('#'));
            if is_start(line) {
                return Ok(true);
            } else if !line.starts_with(|first: char| first.is_alphabetic() || "#/".contains(first))
            {
                break;
            }
        }
        Ok(false)
    }

    /// Moves to the next line; false at the end.
    pub fn advance(&mut self) -> Result<bool> {
        self.line = 0..0;
        let mut searched = 0;
        loop {
            if self.ended_with_return && self.rest < self.buffer.len() {
                self.rest += usize::from(self.buffer.as_bytes()[self.rest] == b'\n');
                self.ended_with_return = false;
            }
            let unsearched = &self.buffer.as_bytes()[self.rest + searched..];
            if let Some(found) = memchr::memchr3(b'\n', b'\r', 0, unsearched) {
                let end_mark = unsearched[found];
                if end_mark == 0 {
                    let error = self.error_ahead("a zero byte, so this is not text");
                    return Err(error
                        .hint(message!("check the kind of file, or give {format} or {encoding}")));
                }
                self.ended_with_return = end_mark == b'\r';
                self.take_line(searched + found, 1);
                return Ok(true);
            }
            searched = self.buffer.len() - self.rest;
            match self.decoded {
                Decoded::All if searched == 0 => return Ok(false),
                Decoded::All => {
                    self.take_line(searched, 0);
                    return Ok(true);
                }
                Decoded::UpToFault => {
                    let cause = format!("this is not {} text", self.decoder.encoding_name());
                    return Err(self
                        .error_ahead(cause)
                        .hint(message!("name its encoding with {encoding}")));
                }
                Decoded::More if searched > MAX_LINE_BYTES => {
                    let limit = grouped(MAX_LINE_BYTES);
                    return Err(
                        self.error_ahead(format!("the line is past the limit of {limit} bytes"))
                    );
                }
                Decoded::More => {
                    self.buffer.drain(..std::mem::take(&mut self.rest));
                    self.decoded = self.decoder.append_chunk(&mut self.buffer)?;
                }
            }
        }
    }

    fn take_line(&mut self, length: usize, end_length: usize) {
        self.line = self.rest..self.rest + length;
        self.rest += length + end_length;
        self.number += 1;
    }

    fn error_ahead(&self, cause: impl std::fmt::Display) -> Error {
        self.input.error(cause).at_line(self.number + 1)
    }
}

/// The whole text with `\n` after each line, for a format that is not read by lines.
pub fn read_to_string(input: &Input, max_bytes: usize) -> Result<String> {
    let (mut lines, mut text) = (Lines::new(input)?, String::new());
    while lines.advance()? {
        if text.len() + lines.text().len() > max_bytes {
            return Err(
                input.error(format!("the text is past the limit of {} bytes", grouped(max_bytes)))
            );
        }
        let room = text.try_reserve(lines.text().len() + 1);
        room.map_err(|_| input.no_memory())?;
        text.push_str(lines.text());
        text.push('\n');
    }
    Ok(text)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::TextOptions;

    fn read(bytes: impl Into<Vec<u8>>) -> Result<String> {
        read_to_string(&Input::from_bytes("t", bytes), usize::MAX)
    }

    fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
        text.encode_utf16().flat_map(to_bytes).collect()
    }

    #[test]
    fn any_line_ends_and_encodings_round_trip_across_chunks() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut cases = 0;
        for words in [["1", "Mühle", "Größe"], ["0", "서울", "부산역"], ["7", "a b", "-"]] {
            let (mut clean, mut saved) = (String::new(), String::new());
            // The first chunks are ASCII, so the encoding is chosen late.
            for line in 0..60_000 {
                let word = words[if line < 40_000 { 0 } else { random.usize(..3) }];
                clean += &format!("{word}\n");
                saved += &format!("{word}{}", ["\n", "\r\n", "\r"][random.usize(..3)]);
            }
            let legacy =
                if words[0] == "0" { encoding_rs::EUC_KR } else { encoding_rs::WINDOWS_1252 };
            let marked = format!("\u{FEFF}{saved}");
            for bytes in [
                saved.clone().into_bytes(),
                marked.clone().into_bytes(),
                legacy.encode(&saved).0.into_owned(),
                utf16(&marked, u16::to_le_bytes),
                utf16(&marked, u16::to_be_bytes),
                utf16(&saved, u16::to_le_bytes),
                utf16(&saved, u16::to_be_bytes),
            ] {
                assert!(read(bytes).unwrap() == clean, "case {cases}");
                cases += 1;
            }
        }
        assert_eq!(cases, 21);
    }

    #[test]
    fn a_named_encoding_wins() {
        let options = TextOptions { encoding: "cp932".parse().ok(), ..TextOptions::default() };
        let input = Input::from_bytes("t", encoding_rs::SHIFT_JIS.encode("東京").0)
            .with_text_options(options);
        assert_eq!(read_to_string(&input, 99).unwrap(), "東京\n");
    }

    #[test]
    fn faults_are_placed_on_their_line() {
        let message = |bytes: &[u8]| read(bytes).unwrap_err().to_string();
        assert!(message(b"\xEF\xBB\xBF1\n2\n\xFF").starts_with("t, line 3: this is not UTF-8"));
        assert!(message(b"11111111\n2\0").starts_with("t, line 2: a zero byte"));
    }
}
