//! What counts as white space.

/// White space, and the invisible marks that come along with text copied from a page.
pub fn is_blank(character: char) -> bool {
    let sets_direction = matches!(character, '\u{200E}' | '\u{200F}' | '\u{202A}'..='\u{202E}');
    character.is_whitespace()
        || sets_direction
        || matches!(character, '\u{FEFF}' | '\u{200B}' | '\u{2060}' | '\u{1A}')
}

/// `text` without the blanks at its ends.
pub fn trim(text: &str) -> &str {
    text.trim_matches(is_blank)
}

/// The words of `text`, between blanks.
pub fn split_words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(is_blank).filter(|word| !word.is_empty())
}
