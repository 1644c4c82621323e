//! What the surroundings say about the terminal and the player.

use std::io::{self, IsTerminal};

use rand::TryRng;

use crate::rules::Choice;
use crate::store::Language;
use crate::tui::{Capabilities, Colours};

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

/// The first of the locale's languages that we speak. Chinese needs an encoding that we write.
pub fn language() -> Language {
    let known = |locale: String| Language::from_id(locale.split('-').next()?);
    // The C locale asks for no translation, whatever stands after it.
    let is_c = |locale: &String| matches!(locale.as_str(), "C" | "POSIX");
    let wanted = sys_locale::get_locales()
        .take_while(|locale| !is_c(locale))
        .find_map(known);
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

/// Nearly every terminal has 256 colours, whatever it calls itself, so the exceptions are listed
/// by the parts of their names in terminfo.
fn colours(term: &str) -> Colours {
    let mut parts = term.split('-');
    let model = parts.next().unwrap_or_default();
    let has_suffix = |suffixes: &[&str]| parts.clone().any(|part| suffixes.contains(&part));
    let is_a_dec = model.starts_with("vt") && model != "vte";
    if variable("NO_COLOR").is_some()
        || has_suffix(&["m", "mono", "old", "r5", "r6"])
        || model == "xtermm"
    {
        Colours::None
    } else if has_suffix(&["256color", "direct"]) {
        Colours::Many
    } else if has_suffix(&["color", "8color", "16color", "88color"])
        || ["linux", "ansi", "pcansi", "cons", "vt525"]
            .iter()
            .any(|name| model.starts_with(name))
    {
        Colours::Sixteen
    } else if is_a_dec {
        Colours::None
    } else {
        Colours::Many
    }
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
        colours: colours(&term),
        // xterm cuts such a glyph in half, and over ssh it cannot be told from the others.
        lets_glyphs_spread: variable("XTERM_VERSION").or(variable("SSH_TTY")).is_none(),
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
