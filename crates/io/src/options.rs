//! What a user can say about a text or a table, where its content leaves doubt.

use std::str::FromStr;

use encoding_rs::Encoding;

/// Each field is found from the content when it is `None`.
#[derive(Clone, Debug, Default)]
pub struct TextOptions {
    /// The encoding of the text.
    pub encoding: Option<TextEncoding>,
    /// The mark before decimals.
    pub decimal_mark: Option<DecimalMark>,
    /// What stands between cells.
    pub separator: Option<Separator>,
    /// Whether a first row of numbers names the columns.
    pub header: Option<bool>,
    /// Whether a first column of numbers names the rows.
    pub index: Option<bool>,
    /// The sheet of a workbook, by name.
    pub sheet: Option<String>,
}

impl TextOptions {
    /// For a second file, whose text is taken to be saved as that of the first. A sheet names a
    /// part of the first alone.
    pub fn for_second_file(&self) -> Self {
        Self { sheet: None, ..self.clone() }
    }

    /// For a plan's sheet. If it is `beside_costs`, what is said of a header and an index is meant
    /// for their table.
    pub fn for_sheet(&self, beside_costs: bool) -> Self {
        match beside_costs {
            true => Self { header: None, index: None, ..self.clone() },
            false => self.clone(),
        }
    }
}

/// The values of an option, each with its own name and then any others that it answers to.
pub type Choices<T> = &'static [(T, &'static [&'static str])];

/// The choice called `name`, in any case.
pub fn choose<T: Copy>(choices: Choices<T>, name: &str) -> Result<T, String> {
    let name = name.to_lowercase();
    let found = choices.iter().find(|(_, names)| names.contains(&name.as_str()));
    found.map(|&(choice, _)| choice).ok_or_else(|| {
        let own: Vec<&str> = choices.iter().map(|(_, names)| names[0]).collect();
        format!("it must be one of {}", own.join(", "))
    })
}

/// A character encoding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TextEncoding(pub(crate) &'static Encoding);

impl FromStr for TextEncoding {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let name = name.to_lowercase().replace('_', "-");
        // The names that Python and Windows use, where the web's differ.
        let label = match name.as_str() {
            "cp949" | "ms949" | "uhc" => "windows-949",
            "cp932" => "shift_jis",
            "cp936" => "gbk",
            "cp950" => "big5",
            "latin-1" => "latin1",
            "utf-8-sig" => "utf-8",
            "utf16" | "utf-16-le" => "utf-16le",
            "utf-16-be" => "utf-16be",
            label => label,
        };
        Encoding::for_label_no_replacement(label.as_bytes()).map(Self).ok_or_else(|| {
            "unknown encoding; try utf-8, utf-16, cp949, windows-1252, shift-jis or gbk".to_owned()
        })
    }
}

/// What stands between cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Separator {
    /// One ASCII character, so that a cell can be empty.
    Character(u8),
    /// Any run of blanks.
    Spaces,
}

impl FromStr for Separator {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        match name.as_bytes() {
            b"comma" => Ok(Self::Character(b',')),
            b"semicolon" => Ok(Self::Character(b';')),
            b"tab" | b"\\t" | b"\t" => Ok(Self::Character(b'\t')),
            b"space" | b" " => Ok(Self::Spaces),
            &[mark] if mark.is_ascii_punctuation() && !b"\"-+.".contains(&mark) => {
                Ok(Self::Character(mark))
            }
            _ => Err("it must be comma, semicolon, tab, space or one punctuation mark"),
        }
    }
}

/// The mark before the decimals. The other of the two may group thousands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DecimalMark {
    /// `1,234.5`
    Point,
    /// `1.234,5`
    Comma,
}

impl FromStr for DecimalMark {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        match name {
            "point" | "dot" | "." => Ok(Self::Point),
            "comma" | "," => Ok(Self::Comma),
            _ => Err("it must be point or comma"),
        }
    }
}
