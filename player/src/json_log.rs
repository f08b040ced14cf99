//! `--log-format json`: one object on a line, for each entry.

use marquee_session::Level;
use marquee_world::Side;
use time::UtcDateTime;
use time::format_description::well_known::Rfc3339;

pub(crate) fn entry(level: Level, side: Option<Side>, message: &str) -> String {
    let level = match level {
        Level::Info => "info",
        Level::Warning => "warning",
        Level::Error => "error",
    };
    let (time, side) = (
        UtcDateTime::now().format(&Rfc3339).ok(),
        side.unwrap_or(Side::Server).to_string(),
    );

    serde_json::json!({ "time": time, "level": level, "side": side, "message": message })
        .to_string()
}
