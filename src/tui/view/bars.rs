//! The status bar at the top, and the message and the keys at the bottom.

use ratatui::layout::Rect;
use ratatui::style::Style;
use unicode_width::UnicodeWidthStr;

use super::Pen;

use crate::rules::{Mark, Outcome};

use crate::tui::app::{App, Screen};
use crate::tui::keys;
use crate::tui::layout::{CRAMPED, Layout};

/// From this width the score is in words.
const SCORE_IN_WORDS: u16 = 72;

pub fn draw(app: &App, layout: &Layout, pen: &mut Pen) {
    if layout.status.height > 0 {
        status(app, layout.status, pen);
    }
    pen.centred_lines(layout.message, &layout.message_lines, layout.message_style);
    key_hints(app, layout.keys, pen);
}

fn status(app: &App, area: Rect, pen: &mut Pen) {
    let (text, theme) = (app.text, pen.theme);
    let (left, middle, style, right) = match &app.screen {
        Screen::Review(review) => {
            let (done, total) = review.session.review().progress();
            let progress = if done < total {
                text.review_progress(done, total)
            } else {
                format!("{}/{}", review.session.step(), total - 1)
            };
            let title = super::review::title(&review.session, text);
            if area.width < 60 {
                (String::new(), title, theme.strong, String::new())
            } else {
                (text.review().into(), title, theme.strong, progress)
            }
        }
        Screen::Puzzle(solving) => {
            let number = if area.width < CRAMPED {
                String::new()
            } else {
                text.puzzle_number(solving.number() + 1)
            };
            (
                number,
                text.puzzle_status(solving.stage()).into(),
                theme.strong,
                String::new(),
            )
        }
        _ => {
            let (game, score) = (app.playing.game(), app.playing.score());
            let style = match game.position().outcome() {
                Some(Outcome::Win(mark)) => theme.mark(mark).reversed(),
                Some(Outcome::Draw) => theme.strong.reversed(),
                None => theme.mark(Mark::after(game.played().len())),
            };
            let score = if area.width >= SCORE_IN_WORDS {
                text.score(score, game.seats)
            } else {
                format!("{}-{}-{}", score.wins, score.draws, score.losses)
            };
            (
                text.opponent(game.seats).into(),
                format!(" {} ", text.status(game)),
                style,
                score,
            )
        }
    };
    let margin = u16::from(area.width >= CRAMPED);
    let sides = Rect::new(
        area.x + margin,
        area.bottom() - 1,
        area.width - 2 * margin,
        1,
    );
    pen.write(sides, &left, theme.strong);
    let right_width = sides.width.min(right.width() as u16);
    pen.write(
        Rect {
            x: sides.right() - right_width,
            width: right_width,
            ..sides
        },
        &right,
        Style::new(),
    );
    // The spinner's room is kept on both sides, so that the words do not shift.
    let spinner = if app.beats > 0 && app.wanted().is_some() {
        ["|", "/", "-", "\\"][app.beats % 4]
    } else {
        ""
    };
    pen.centred(
        area,
        &[
            (&" ".repeat(spinner.len()), Style::new()),
            (&middle, style),
            (spinner, theme.faint),
        ],
    );
}

/// As many keys as fit. The main ones lose their words before they lose their place.
fn key_hints(app: &App, area: Rect, pen: &mut Pen) {
    let mut hints: Vec<(&str, &str, u8)> = keys::bindings(app.context())
        .filter_map(|binding| {
            binding
                .hint
                .map(|(word, spare)| (binding.name, word(app.text), spare))
        })
        .collect();
    let gap = |word: &str| {
        if word.is_empty() {
            ["", " "]
        } else {
            [" ", "  "]
        }
    };
    let width = |hints: &[(&str, &str, u8)]| {
        let each = hints
            .iter()
            .map(|&(name, word, _)| name.width() + word.width() + gap(word).concat().len());
        each.sum::<usize>() - hints.last().map_or(0, |&(_, word, _)| gap(word)[1].len())
    };
    while width(&hints) > usize::from(area.width) {
        let sparest = (0..hints.len())
            .max_by_key(|&index| hints[index].2)
            .filter(|&index| hints[index].2 > 0);
        let wordy = (0..hints.len())
            .filter(|&index| !hints[index].1.is_empty())
            .min_by_key(|&index| hints[index].0 == "?");
        match (sparest, wordy) {
            (Some(index), _) => drop(hints.remove(index)),
            (None, Some(index)) => hints[index].1 = "",
            (None, None) => break,
        }
    }
    let (strong, faint) = (pen.theme.strong, pen.theme.faint);
    let mut pieces: Vec<(&str, Style)> = hints
        .iter()
        .flat_map(|&(name, word, _)| {
            [
                (name, strong),
                (gap(word)[0], faint),
                (word, faint),
                (gap(word)[1], faint),
            ]
        })
        .collect();
    pieces.pop();
    pen.centred(area, &pieces);
}
