//! Tells the formats apart by their looks.

use super::{Cause, c5, content_lines, playok, psq, record, sgf};

/// How far into a text its format may begin.
const TITLE_LINES: usize = 10;
/// Only so much is looked at line by line, since a whole database may be one line.
const HEAD_BYTES: usize = 1_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DetectedFormat {
    Noughts,
    Psq,
    Xml,
    PlayOk,
    C5,
    Sgf,
    Moves,
}

impl DetectedFormat {
    pub fn of(text: &str) -> Result<Self, Cause> {
        let text = text.trim_start();
        let end = (0..=HEAD_BYTES.min(text.len())).rfind(|&end| text.is_char_boundary(end));
        let head = &text[..end.unwrap_or(0)];
        let first = content_lines(head)
            .next()
            .map(|(_, line)| line)
            .unwrap_or_default();
        if let Some(name) = other_format(&first)
            && !c5::begins(&first)
        {
            return Err(Cause::OtherFormat(name));
        }
        // The other programs' formats may stand under a title.
        let by_start = |(_, line): (usize, String)| match line.chars().next() {
            Some('<') => Some(Self::Xml),
            Some('(') if sgf::is_in(head) => Some(Self::Sgf),
            _ if c5::begins(&line) => Some(Self::C5),
            _ if psq::is_header(&line) => Some(Self::Psq),
            _ => playok::tag(&line).map(|_| Self::PlayOk),
        };
        if record::is_header(&first) {
            return Ok(Self::Noughts);
        }
        let found = content_lines(head).take(TITLE_LINES).find_map(by_start);
        Ok(found.unwrap_or_else(|| {
            if sgf::is_in(text) {
                Self::Sgf
            } else {
                Self::Moves
            }
        }))
    }
}

/// Formats that people may well have, known by how they begin.
fn other_format(first_line: &str) -> Option<&'static str> {
    [
        ("<!doctype html", "HTML"),
        ("<html", "HTML"),
        ("{", "JSON"),
        ("[{", "JSON"),
        ("%pdf", "PDF"),
    ]
    .into_iter()
    .find(|(start, _)| first_line.starts_with(start))
    .map(|(_, name)| name)
}

/// The same, for a file that could not be read, by the end of its name.
pub fn other_format_named(file: &std::path::Path) -> Option<&'static str> {
    Some(match file.extension()?.to_ascii_lowercase().to_str()? {
        "pos" => "Yixin .pos",
        "db" => "Yixin database",
        "bdt" => "RenjuBase .bdt",
        "wzq" => ".wzq",
        "zip" | "gz" | "7z" | "rar" => "archive",
        _ => return None,
    })
}
