//! A route or a plan as one HTML page that needs no network.
//!
//! The page is whole without its script, which only zooms the maps. All text passes through
//! [`element`] or [`escaped`], and none stands in an attribute, the style or the script.

mod maps;
mod timetable;

use std::io::{self, Write};

pub(crate) use maps::{diagram, ground, maps};
use tercet_roads::{CREDIT, CREDIT_LINK, Tracks};
pub(crate) use timetable::{Leg, Row, Timetable, travel};

use crate::page::escaped;

/// The browser may fetch nothing.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; \
                      base-uri 'none'; form-action 'none'";

/// Writes the file around its `body`.
pub(crate) fn write(out: &mut dyn Write, title: &str, body: &str) -> io::Result<()> {
    writeln!(
        out,
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"{POLICY}\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         {}<style>\n{}</style>\n</head>\n<body>\n{body}<script>\n{}</script>\n</body>\n</html>",
        element("title", title),
        include_str!("page.css"),
        include_str!("zoom.js"),
    )
}

/// `text` in a `tag`, which may have attributes. Nothing, if the text is empty.
pub(crate) fn element(tag: &'static str, text: &str) -> String {
    let name = tag.split(' ').next().unwrap_or(tag);
    if text.is_empty() { String::new() } else { format!("<{tag}>{}</{name}>\n", escaped(text)) }
}

/// The `mark` of a stop or a vehicle, as on the map.
pub(crate) fn badge(mark: &str, colour: &str) -> String {
    format!(
        r#"<span class="badge" style="background:{colour};border-color:{colour}">{}</span>"#,
        escaped(mark)
    )
}

/// A line of `facts`, of which some may be empty.
pub(crate) fn facts(facts: impl IntoIterator<Item = String>) -> String {
    let facts: String = facts.into_iter().map(|fact| element("span", &fact)).collect();
    format!("<p class=\"facts\">{facts}</p>\n")
}

/// Links within the page, each with its anchor and its words.
pub(crate) fn jumps(links: &[(&str, &'static str)]) -> String {
    let links = links.iter().map(|(anchor, words)| format!("<a href=\"#{anchor}\">{words}</a>"));
    format!("<p class=\"jumps\">{}</p>\n", links.collect::<String>())
}

/// What each sheet must say of its times and its map.
pub(crate) fn footer(tracks: Option<&Tracks>, has_map: bool) -> String {
    let words = match tracks {
        Some(_) => format!(
            "The times hold no traffic, and signs on the road come first. \
             <a href=\"{CREDIT_LINK}\" rel=\"noreferrer\">{CREDIT}</a>."
        ),
        None if has_map => "The lines are straight, and follow no roads.".into(),
        None => return String::new(),
    };
    format!("<footer>{words}</footer>\n")
}
