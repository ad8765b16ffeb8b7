//! A walk through XML that builds no tree.

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion, escape};
use tercet_io::Result;

use crate::document::Document;

const MAX_DEPTH: usize = 100;

pub(super) struct Element<'a> {
    tag: BytesStart<'a>,
    /// The text that it holds itself.
    pub text: String,
    /// Where it starts in the document.
    pub offset: usize,
}

impl Element<'_> {
    /// Without the prefix of its namespace.
    pub fn name(&self) -> &str {
        self.tag.local_name().into_inner()
    }

    /// Empty if there is none.
    pub fn attribute(&self, name: &str) -> String {
        let found = self.tag.try_get_attribute(name).ok().flatten();
        let value = found.and_then(|found| found.normalized_value(XmlVersion::Implicit1_0).ok());
        value.unwrap_or_default().into_owned()
    }
}

/// The name of the outermost element.
pub(super) fn root_name(document: &Document<'_>) -> Option<String> {
    let mut reader = Reader::from_str(&document.text);
    loop {
        match reader.read_event().ok()? {
            Event::Start(tag) | Event::Empty(tag) => {
                return Some(tag.local_name().into_inner().into());
            }
            Event::Eof => return None,
            _ => {}
        }
    }
}

/// Calls `on_end` where each element ends, with those around it, the outermost first.
pub(super) fn walk(
    document: &Document<'_>,
    mut on_end: impl FnMut(&[Element<'_>], &Element<'_>) -> Result<()>,
) -> Result<()> {
    let damaged = |offset: u64, cause: &dyn std::fmt::Display| {
        let cause = format!("the XML is damaged or cut short: {cause}");
        let cause = tercet_io::printable(&cause[..cause.floor_char_boundary(200)]).into_owned();
        document.error_at(offset as usize, cause)
    };
    let mut reader = Reader::from_str(&document.text);
    reader.config_mut().expand_empty_elements = true;
    let mut open: Vec<Element<'_>> = Vec::new();
    loop {
        let offset = reader.buffer_position() as usize;
        let event =
            reader.read_event().map_err(|error| damaged(reader.error_position(), &error))?;
        match (event, open.last_mut()) {
            (Event::Start(tag), _) => open.push(Element { tag, text: String::new(), offset }),
            (Event::End(_), _) => open.pop().map_or(Ok(()), |element| on_end(&open, &element))?,
            (Event::Text(text), Some(element)) => element.text += &text,
            (Event::CData(text), Some(element)) => element.text += &text,
            (Event::GeneralRef(name), Some(element)) => {
                let written = format!("&{};", &*name);
                element.text += escape::unescape(&written).as_deref().unwrap_or(&written);
            }
            (Event::Eof, None) => return Ok(()),
            (Event::Eof, Some(element)) => {
                return Err(damaged(element.offset as u64, &"this element is never closed"));
            }
            _ => {}
        }
        if open.len() > MAX_DEPTH {
            let cause = format!("the XML is nested past the limit of {MAX_DEPTH} levels");
            return Err(document.error_at(offset, cause));
        }
    }
}
