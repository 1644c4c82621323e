//! Measuring, cutting and wrapping text by the columns that ratatui gives it.

use textwrap::word_splitters::split_words;
use textwrap::{WordSeparator, WordSplitter};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

/// Unicode gives the sound marks of half-width katakana no width, but terminals and ratatui give them one.
pub fn columns(text: &str) -> usize {
    if text.is_ascii() {
        return text.len();
    }
    text.width() + text.matches(['\u{ff9e}', '\u{ff9f}']).count()
}

/// Breaks text into rows. Unlike ratatui's wrapping, it knows where Chinese may break.
pub fn wrap(text: &str, width: u16) -> impl Iterator<Item = String> {
    text.split('\n')
        .flat_map(move |line| wrap_line(line, width.into()))
}

fn wrap_line(line: &str, width: usize) -> Vec<String> {
    if columns(line) <= width {
        return vec![line.trim_end_matches(' ').into()];
    }
    let mut rows = Vec::new();
    let (mut row, mut used, mut gap) = (String::with_capacity(width), 0, "");
    let words = WordSeparator::UnicodeBreakProperties.find_words(line);
    for word in split_words(words, &WordSplitter::HyphenSplitter) {
        let mut rest = word.word;
        while !rest.is_empty() {
            let piece = start_of(rest, width, 1);
            if used + gap.len() + columns(piece) <= width {
                row += gap;
                used += gap.len();
            } else if !row.is_empty() {
                rows.push(std::mem::replace(&mut row, String::with_capacity(width)));
                used = 0;
            }
            row += piece;
            used += columns(piece);
            (rest, gap) = (&rest[piece.len()..], "");
        }
        gap = word.whitespace;
    }
    rows.push(row);
    rows
}

/// As many whole characters as fit, but no fewer than `least`.
fn start_of(text: &str, width: usize, least: usize) -> &str {
    if text.is_ascii() {
        return &text[..text.len().min(width.max(least))];
    }
    let (mut end, mut used) = (0, 0);
    for (index, character) in text.graphemes(true).enumerate() {
        used += columns(character);
        if used > width && index >= least {
            break;
        }
        end += character.len();
    }
    &text[..end]
}

/// The start of `words` that fits so many columns.
pub fn fitting(words: &str, width: usize) -> &str {
    start_of(words, width, 0)
}

/// As [`fitting`], with a sign if anything is left out.
pub fn clipped(words: &str, width: usize) -> String {
    if columns(words.trim_end()) <= width {
        return words.into();
    }
    format!("{}…", fitting(words, width.saturating_sub(1)))
}

/// The text and then spaces, to fill this many columns.
pub fn padded(text: &str, width: usize) -> String {
    format!("{text}{}", " ".repeat(width.saturating_sub(columns(text))))
}

#[test]
fn a_row_holds_whole_characters_and_no_more_than_ratatui_can_draw() {
    use ratatui::buffer::CellWidth;
    let text = "ﾀﾞﾌﾞﾙﾊﾞﾂ 1 2 ❤️❤️❤️ 🇳🇿🇳🇿🇳🇿 👨‍👩‍👧👨‍👩‍👧 好棋，真是好棋。 well-played";
    let characters = |text: &str| -> Vec<String> {
        let all = text.graphemes(true).filter(|&character| character != " ");
        all.map(String::from).collect()
    };
    for width in 2..60 {
        let rows: Vec<String> = wrap(text, width).collect();
        assert!(rows.iter().all(|row| row.cell_width() <= width), "{rows:?}");
        assert_eq!(characters(&rows.join(" ")), characters(text));
    }
}
