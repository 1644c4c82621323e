//! What the surroundings say about the terminal and the player.

use std::io::{self, IsTerminal};

use rand::TryRng;

use crate::rules::Choice;
use crate::store::Language;
use crate::tui::Capabilities;

fn variable(name: &str) -> Option<String> {
    std::env::var_os(name)
        .map(|value| value.to_string_lossy().into_owned())
        .filter(|value| !value.is_empty())
}

/// The locale that decides the encoding, by the usual precedence.
fn encoding_locale() -> Option<String> {
    ["LC_ALL", "LC_CTYPE", "LANG"]
        .into_iter()
        .find_map(variable)
        .map(|locale| locale.to_ascii_lowercase())
}

fn is_utf8() -> bool {
    cfg!(windows)
        || encoding_locale()
            .is_some_and(|locale| locale.contains("utf-8") || locale.contains("utf8"))
}

/// Chinese where the locale asks for it, unless it names an encoding that we do not write.
pub fn language() -> Language {
    let known = |locale: String| Language::from_id(locale.split('-').next()?);
    let wanted = sys_locale::get_locales().next().and_then(known);
    let names_an_encoding = encoding_locale().is_some_and(|locale| locale.contains('.'));
    if wanted == Some(Language::Chinese) && (is_utf8() || !names_an_encoding) {
        Language::Chinese
    } else {
        Language::English
    }
}

pub fn is_dumb() -> bool {
    variable("TERM").is_some_and(|term| term == "dumb")
}

/// Once standard input has been read to its end for a record, makes it the terminal again.
pub fn take_keys_from_the_terminal() {
    #[cfg(unix)]
    if let Ok(terminal) = std::fs::File::options()
        .read(true)
        .write(true)
        .open("/dev/tty")
    {
        let _ = rustix::stdio::dup2_stdin(terminal);
    }
}

/// Nearly every terminal has 256 colours, whatever it calls itself, so the exceptions are listed.
fn has_few_colours(term: &str) -> bool {
    ["linux", "vt1", "vt2", "ansi", "cons"]
        .iter()
        .any(|name| term.starts_with(name))
        || ["-color", "-8color", "-16color"]
            .iter()
            .any(|name| term.ends_with(name))
}

/// False on consoles before Windows 10, which also have only sixteen colours.
fn takes_escape_codes() -> bool {
    #[cfg(windows)]
    return crossterm::ansi_support::supports_ansi();
    #[cfg(not(windows))]
    true
}

/// Whether Windows opened a console for this program alone, as after a double click, and so will
/// close it at the exit. In any other, a shell has already moved the cursor.
pub fn has_own_window() -> bool {
    cfg!(windows)
        && io::stdin().is_terminal()
        && io::stdout().is_terminal()
        && crossterm::cursor::position().is_ok_and(|position| position == (0, 0))
}

/// What the terminal can show; none if there is no usable one.
pub fn terminal() -> Option<Capabilities> {
    let usable = io::stdin().is_terminal() && io::stdout().is_terminal() && !is_dumb();
    let term = variable("TERM").unwrap_or_default();
    usable.then(|| Capabilities {
        // The usual fonts of the Linux console lack the blocks and the heavy lines.
        unicode: is_utf8() && term != "linux",
        has_256_colours: !has_few_colours(&term) && takes_escape_codes(),
        // xterm cuts such a glyph in half, and over ssh it cannot be told from the others.
        lets_glyphs_spread: variable("XTERM_VERSION").or(variable("SSH_TTY")).is_none(),
        colour: variable("NO_COLOR").is_none(),
    })
}

pub fn seed(given: Option<u64>) -> u64 {
    let clock = || {
        std::time::UNIX_EPOCH
            .elapsed()
            .unwrap_or_default()
            .as_nanos() as u64
    };
    given
        .or_else(|| rand::rngs::SysRng.try_next_u64().ok())
        .unwrap_or_else(clock)
}
