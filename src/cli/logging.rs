//! Sends the library's log to standard error.

use std::io::Write;

use log::{Level, LevelFilter};

use crate::pattern::format::printable;

/// Warnings always show. `CELLFORGE_LOG=info` or `debug` shows more, of wgpu's too.
pub(super) fn start() {
    let mut logger = env_logger::Builder::new();
    match std::env::var("CELLFORGE_LOG") {
        Ok(filters) => match filters.parse::<LevelFilter>() {
            Ok(level) => {
                logger.filter_level(LevelFilter::Warn.min(level)).filter_module("cellforge", level)
            }
            Err(_) => logger.filter_module("cellforge", LevelFilter::Warn).parse_filters(&filters),
        },
        Err(_) => logger.filter_module("cellforge", LevelFilter::Warn),
    };
    logger.format(|out, record| {
        let kind = match record.level() {
            Level::Warn => "warning".into(),
            level => level.as_str().to_lowercase(),
        };
        writeln!(out, "{kind}: {}", printable(&record.args().to_string()))
    });
    // A program that embeds this one may have a logger of its own.
    let _ = logger.try_init();
}
