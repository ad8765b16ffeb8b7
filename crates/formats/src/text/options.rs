//! What a user can say about a text or a table, where its content leaves doubt.

use super::{DecimalMark, Separator, TextEncoding};

/// Each field is found from the content when it is `None`.
#[derive(Clone, Debug, Default)]
pub struct TextOptions {
    /// `--encoding`
    pub encoding: Option<TextEncoding>,
    /// `--decimal`
    pub decimal_mark: Option<DecimalMark>,
    /// `--separator`
    pub separator: Option<Separator>,
    /// `--header` or `--no-header`: whether a first row of numbers names the columns.
    pub header: Option<bool>,
    /// `--index` or `--no-index`: whether a first column of numbers names the rows.
    pub index: Option<bool>,
    /// `--sheet`
    pub sheet: Option<String>,
}
