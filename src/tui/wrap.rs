//! Fits text to columns, of which a Chinese character takes two.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

pub fn padded(text: &str, width: usize) -> String {
    format!("{text}{}", " ".repeat(width.saturating_sub(text.width())))
}

/// Breaks text at spaces and between Chinese characters, but not before their punctuation.
pub fn wrap(text: &str, width: u16) -> Vec<String> {
    let is_wide = |c: char| c.width() == Some(2);
    let (mut lines, mut line, mut last_break) = (Vec::new(), String::new(), 0);
    for c in text.chars() {
        let after_break =
            line.ends_with(|last| last == ' ' || (is_wide(last) && !"（“".contains(last)));
        if (after_break || is_wide(c) || c == ' ') && !"，。：；、！？）”".contains(c) {
            last_break = line.len();
        }
        if line.width() + c.width().unwrap_or(0) > usize::from(width) && !line.is_empty() {
            let rest = line.split_off(if last_break == 0 {
                line.len()
            } else {
                last_break
            });
            lines.push(
                std::mem::replace(&mut line, rest.trim_start().into())
                    .trim_end()
                    .to_owned(),
            );
            last_break = 0;
        }
        if c != ' ' || !line.is_empty() {
            line.push(c);
        }
    }
    lines.extend((!line.is_empty()).then_some(line));
    lines
}

/// Keeps at most `rows` lines, and shows that there were more.
pub fn shorten(lines: &mut Vec<String>, rows: u16, width: u16) {
    if lines.len() > usize::from(rows) {
        lines.truncate(rows.into());
        if let Some(last) = lines.last_mut() {
            while last.width() >= usize::from(width) && last.pop().is_some() {}
            last.push('…');
        }
    }
}
