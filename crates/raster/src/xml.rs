//! XML as a tree, for the metadata of GDAL and OME.

use std::str::FromStr;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion, escape};
use tercet_io::grouped;

pub(crate) const MAX_BYTES: usize = 64 << 20;
/// Elements and attributes together.
const MAX_NODES: usize = 1 << 22;
const MAX_DEPTH: usize = 64;

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

/// Names have no prefix of a namespace.
#[derive(Default)]
pub(crate) struct Element {
    name: String,
    attributes: Vec<(String, String)>,
    text: String,
    children: Vec<Element>,
}

impl Element {
    /// The root of a document, or what is wrong with it.
    pub fn parse(text: &str) -> Outcome<Self> {
        if text.len() > MAX_BYTES {
            return Err(format!("the XML is past the limit of {} bytes", grouped(MAX_BYTES)).into());
        }
        let mut reader = Reader::from_str(text);
        reader.config_mut().expand_empty_elements = true;
        let (mut open, mut nodes) = (Vec::new(), 0);
        loop {
            match (reader.read_event()?, open.len()) {
                (Event::Start(_), MAX_DEPTH) => {
                    return Err(format!("the XML is nested past the limit of {MAX_DEPTH}").into());
                }
                (Event::Start(start), _) => open.push(Self::new(&start, &mut nodes)?),
                (Event::End(_), 1) => return Ok(open.remove(0)),
                (Event::End(_), depth @ 2..) => {
                    let child = open.remove(depth - 1);
                    open[depth - 2].children.push(child);
                }
                (Event::Text(text), depth @ 1..) => open[depth - 1].text += &text,
                (Event::CData(text), depth @ 1..) => open[depth - 1].text += &text,
                (Event::GeneralRef(name), depth @ 1..) => {
                    open[depth - 1].text += &escape::unescape(&format!("&{};", &*name))?;
                }
                (Event::Eof, _) => return Err("the XML is cut short".into()),
                _ => {}
            }
        }
    }

    fn new(start: &BytesStart<'_>, nodes: &mut usize) -> Outcome<Self> {
        let mut count = || {
            *nodes += 1;
            let limit = || format!("the XML is past the limit of {} nodes", grouped(MAX_NODES));
            if *nodes > MAX_NODES { Err(limit()) } else { Ok(()) }
        };
        count()?;
        let mut attributes = Vec::new();
        for attribute in start.attributes().with_checks(false) {
            count()?;
            let attribute = attribute?;
            let value = attribute.normalized_value(XmlVersion::Implicit1_0)?;
            attributes.push((attribute.key.as_ref().to_owned(), value.into_owned()));
        }
        Ok(Self { name: start.local_name().as_ref().to_owned(), attributes, ..Self::default() })
    }

    pub fn text(&self) -> &str {
        self.text.trim()
    }

    pub fn attribute(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(key, _)| key == name).map(|(_, value)| value.trim())
    }

    /// An attribute that is a number.
    pub fn number<T: FromStr>(&self, name: &str) -> Option<T> {
        self.attribute(name)?.parse().ok()
    }

    pub fn children(&self, name: &'static str) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |child| child.name == name)
    }

    pub fn child(&self, name: &'static str) -> Option<&Self> {
        self.children(name).next()
    }
}
