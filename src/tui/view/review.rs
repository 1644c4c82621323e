//! The panel beside a game under review: the words, the graph and the moves.

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::Pen;
use crate::coach::{Review, Verdict};
use crate::rules::Mark;
use crate::session::Reviewing;
use crate::text::Text;
use crate::tui::message::review_comment;
use crate::tui::wrap::{shorten, wrap};

/// Rows of bars on each side of the graph's axis.
const GRAPH_HALF: u16 = 2;
/// With its title, its axis and its legend.
const GRAPH_HEIGHT: u16 = 2 * GRAPH_HALF + 3;
const COMMENT_HEIGHT: u16 = 7;

/// The move on show, with its verdict.
pub fn title(reviewing: &Reviewing, text: Text) -> String {
    let (review, step) = (reviewing.review(), reviewing.step());
    let Some(index) = step.checked_sub(1) else {
        return text.start_of_game().into();
    };
    let verdict = if review.standing(index).is_some() {
        text.verdict(review, index)
    } else {
        "…"
    };
    format!(
        "{step}. {} {} {verdict}",
        Mark::after(index),
        review.moves()[index]
    )
}

pub fn draw(reviewing: &Reviewing, text: Text, area: Rect, pen: &mut Pen) {
    if area.is_empty() {
        return;
    }
    let mut rest = Rect {
        y: area.y + 1,
        height: area.height - 1,
        ..area
    };
    let mut take = |height: u16| {
        let taken = Rect {
            height: height.min(rest.height),
            ..rest
        };
        (rest.y, rest.height) = (taken.bottom(), rest.height - taken.height);
        taken
    };
    let mut words = wrap(&review_comment(reviewing, text), area.width);
    let room = take(COMMENT_HEIGHT);
    shorten(&mut words, room.height, area.width);
    for (row, line) in room.rows().zip(&words) {
        pen.write(row, line, Style::new());
    }
    if area.height >= COMMENT_HEIGHT + GRAPH_HEIGHT + 3 {
        graph(reviewing, text, take(GRAPH_HEIGHT), pen);
        take(1);
    }
    move_list(reviewing, take(area.height), pen);
}

/// Bars rise where X stood better and hang where O did.
fn graph(reviewing: &Reviewing, text: Text, area: Rect, pen: &mut Pen) {
    let (review, theme) = (reviewing.review(), pen.theme);
    pen.write(area, text.who_stood_better(), theme.strong);
    pen.write(
        Rect {
            y: area.bottom() - 1,
            ..area
        },
        text.graph_legend(),
        theme.faint,
    );
    let (axis, steps) = (area.y + 1 + GRAPH_HALF, review.moves().len() + 1);
    pen.glyph(area.x, axis - 1, 'X', theme.mark(Mark::X));
    pen.glyph(area.x, axis + 1, 'O', theme.mark(Mark::O));
    let columns = usize::from(area.width - 2).min(2 * steps);
    for (x, column) in (area.x + 2..).zip(0..columns) {
        let is_here = column == reviewing.step() * columns / steps;
        let step = if is_here {
            reviewing.step()
        } else {
            ((column + 1) * steps - 1) / columns
        };
        pen.glyph(
            x,
            axis,
            if is_here { '●' } else { '─' },
            if is_here { theme.focus } else { theme.faint },
        );
        let Some(standing) = review.standing(step) else {
            continue;
        };
        let lead = 2.0 * standing.expectation() - 1.0;
        let leader = if lead > 0.0 {
            Mark::after(step)
        } else {
            Mark::after(step + 1)
        };
        for level in 1..=(lead.abs() * f32::from(GRAPH_HALF)).round() as u16 {
            let y = if leader == Mark::X {
                axis - level
            } else {
                axis + level
            };
            pen.glyph(
                x,
                y,
                if standing.value().is_some() {
                    '█'
                } else {
                    '░'
                },
                theme.mark(leader),
            );
        }
    }
}

/// A row for each pair of moves, scrolled to keep the one on show in view.
fn move_list(reviewing: &Reviewing, area: Rect, pen: &mut Pen) {
    let (review, theme) = (reviewing.review(), pen.theme);
    let (pairs, height) = (review.moves().len().div_ceil(2), usize::from(area.height));
    let first = (reviewing.step().saturating_sub(1) / 2)
        .saturating_sub(height / 2)
        .min(pairs.saturating_sub(height));
    for (row, pair) in area.rows().zip(first..pairs) {
        (2 * pair..review.moves().len().min(2 * pair + 2)).fold(row, |room, index| {
            let here = index + 1 == reviewing.step();
            let style = if here {
                theme.focus
            } else if review.lesson(index).is_some() {
                theme.bad
            } else {
                Style::new()
            };
            let entry = format!(
                "{}{:>2}. {}{}",
                if here { '▸' } else { ' ' },
                index + 1,
                review.moves()[index],
                sign(review, index)
            );
            pen.write(room, &format!("{entry:<11}"), style)
        });
    }
}

/// As in chess: `?` for a mistake, `?!` for a doubtful move.
fn sign(review: &Review, index: usize) -> &'static str {
    match (review.verdict(index), review.lesson(index)) {
        (Verdict::Mistake, _) => "?",
        (_, Some(_)) => "?!",
        _ => "",
    }
}
