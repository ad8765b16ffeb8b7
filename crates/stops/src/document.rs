//! JSON and XML, which are read whole: how they are told from rows of cells, and where they start.

use tercet_io::{Error, Input, Lines, Message, Result, read_to_string, trim};

pub(crate) const MAX_DOCUMENT_BYTES: usize = 256 << 20;

/// What stands before each text of a JSON sequence (RFC 7464).
const RECORD_SEPARATOR: char = '\u{1E}';

/// What the first characters of a document show.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Syntax {
    /// A JSON object, or a list of them.
    Objects,
    /// Any other list in square brackets.
    Rows,
    Xml,
}

/// The syntax, and the line on which the document starts, below any title or HTTP headers.
pub(crate) fn find_start(input: &Input) -> Result<Option<(Syntax, u64)>> {
    const ENOUGH: usize = 400;
    let mut lines = Lines::new(input)?;
    if !lines.advance_past_title(|line| line.starts_with(['{', '[', '<', RECORD_SEPARATOR]))? {
        return Ok(None);
    }
    let (line, mut head) = (lines.number(), String::new());
    loop {
        let marks = trim(lines.text()).chars().filter(|&mark| mark > ' ');
        head.extend(marks.take(ENOUGH));
        if head.len() >= ENOUGH || !lines.advance_to_content()? {
            break;
        }
    }
    let starts = |starts: &[&str]| starts.iter().any(|start| head.starts_with(start));
    // Without the colon it is a row in braces.
    let after_key = head.strip_prefix("[{\"").and_then(|rest| rest.split_once('"'));
    let has_key = after_key.is_some_and(|(_, rest)| rest.starts_with(':'));
    let is_map = starts(&["<"]) && (head.contains("<gpx") || head.contains("<kml"));
    Ok(match () {
        () if has_key || starts(&["{\"", "{}", "[{}"]) => Some((Syntax::Objects, line)),
        () if starts(&["["]) => Some((Syntax::Rows, line)),
        () if starts(&["<?xml"]) || is_map => Some((Syntax::Xml, line)),
        () => None,
    })
}

/// The text of a document, whose lines keep the numbers that they have in the file.
pub(crate) struct Document<'a> {
    pub input: &'a Input,
    pub text: String,
}

impl<'a> Document<'a> {
    /// Leaves out what stands above the document, and a closing Markdown fence.
    pub fn read(input: &'a Input) -> Result<Self> {
        let above = find_start(input)?.map_or(0, |(_, line)| line as usize - 1);
        let mut text = read_to_string(input, MAX_DOCUMENT_BYTES)?;
        let length: usize = text.split_inclusive('\n').take(above).map(str::len).sum();
        text.replace_range(..length, &"\n".repeat(above));
        text.truncate(text.trim_end().trim_end_matches('`').len());
        if text.trim_start().starts_with(RECORD_SEPARATOR) {
            text.retain(|mark| mark != RECORD_SEPARATOR);
        }
        Ok(Self { input, text })
    }

    /// An error at the byte `offset`.
    pub fn error_at(&self, offset: usize, cause: impl Into<Message>) -> Error {
        let before = &self.text[..self.text.floor_char_boundary(offset)];
        let column = before.chars().rev().take_while(|&character| character != '\n').count();
        let line = before.matches('\n').count() as u64;
        self.input.error(cause).at_line(line + 1).at_column(column + 1)
    }
}
