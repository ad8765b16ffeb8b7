//! A server's error, saved in place of its table.

use tercet_io::{Result, printable, quoted};

use crate::json::{Json, Object};

/// Fails on an `error`, as openrouteservice, Valhalla and Google's Routes API give it.
pub(crate) fn check_error(root: &Object<'_>) -> Result<()> {
    match root.get("error") {
        Some(error) if error.is_object() => {
            let fields = error.object()?;
            let code = fields.get("status").or(fields.get("code"));
            code.map_or(Ok(()), |code| refuse(code, &fields.plain("message")))
        }
        Some(error) if error.is_string() && error.text() != "\"\"" => {
            match root.get("error_code") {
                Some(code) => refuse(code, &error.to_plain()),
                None => refuse(error, ""),
            }
        }
        _ => Ok(()),
    }
}

/// Fails on a `code` or `status` other than OK, as OSRM and Google's Distance Matrix API give it.
pub(crate) fn check_status(root: &Object<'_>) -> Result<()> {
    let is_bad = |code: &Json<'_>| code.is_string() && !code.to_plain().eq_ignore_ascii_case("ok");
    let status = root.get("status").filter(|_| root.get("rows").is_some());
    let message = root.plain("message") + &root.plain("error_message");
    root.get("code").or(status).filter(is_bad).map_or(Ok(()), |code| refuse(code, &message))
}

fn refuse(code: Json<'_>, message: &str) -> Result<()> {
    let message = printable(&message[..message.floor_char_boundary(300)]);
    let colon = if message.is_empty() { "" } else { ": " };
    let name = quoted(&code.to_plain());
    Err(code.input().error(format!("the server answered {name}, not a table{colon}{message}")))
}
