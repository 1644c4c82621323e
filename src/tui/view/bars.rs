//! The status bar at the top, and the message and the keys at the bottom.

use ratatui::layout::Rect;
use ratatui::style::Style;
use unicode_width::UnicodeWidthStr;

use super::Pen;
use crate::game::Seats;
use crate::rules::{Mark, Outcome};
use crate::session::Job;
use crate::tui::app::{App, Overlay, Screen};
use crate::tui::keys;
use crate::tui::layout::{Grid, Layout};

/// From this width the status bar is one row; from the next, its score is in words.
const ONE_ROW: u16 = 40;
const SCORE_IN_WORDS: u16 = 72;
/// More damaged files than this are not named at once.
const MOST_PROBLEMS: usize = 3;

pub fn status_height(app: &App, width: u16) -> u16 {
    match (&app.overlay, &app.screen) {
        (Some(Overlay::Help | Overlay::Confirm(_)), _) => 0,
        (_, Screen::Game) if width < ONE_ROW => 2,
        (_, Screen::Game | Screen::Review(_) | Screen::Puzzle(_)) => 1,
        _ => 0,
    }
}

/// The line under the board. A review's words go here only if it has no panel.
pub fn message(app: &App, area: Rect, review_has_panel: bool) -> (String, Style) {
    let (text, theme) = (app.text, app.theme());
    let about_the_screen = match (&app.overlay, &app.notice, &app.screen) {
        (Some(Overlay::Prompt(typed)), ..) => return (text.cell_prompt(typed), theme.strong),
        (_, Some(notice), _) => return (notice.clone(), theme.strong),
        (Some(_), ..) => None,
        (.., Screen::Game) => advice(app, area),
        (.., Screen::Puzzle(solving)) => text.puzzle_message(solving),
        (.., Screen::Review(review)) if !review_has_panel => Some(super::review::comment(&review.0, text)),
        _ => None,
    };
    match (about_the_screen, &app.screen) {
        (Some(words), _) => (words, Style::new()),
        _ if !app.problems.is_empty() => {
            (text.problems(&app.problems[..app.problems.len().min(MOST_PROBLEMS)]), theme.bad)
        }
        (None, Screen::Game) if app.overlay.is_none() => (commentary(app, area), theme.faint),
        _ => (String::new(), Style::new()),
    }
}

/// What the coach has been asked for.
fn advice(app: &App, area: Rect) -> Option<String> {
    let (text, game) = (app.text, app.playing.game());
    if let Some(hint) = app.playing.hint() {
        Some(text.hint(hint, game.position().to_move()))
    } else if matches!(app.wanted(), Some(Job::Hint(_))) {
        Some(text.looking_for_hint().into())
    } else {
        let in_words =
            Grid::fit(game.rules(), Rect { height: area.height - 3, ..area }, app.cursor).has_room_for_words();
        let legend = if in_words { text.values_in_words() } else { text.values_in_signs() };
        (app.playing.values().is_some() && !game.is_over()).then(|| legend.into())
    }
}

/// Said only where it takes one row, so that it never costs the board any room.
fn commentary(app: &App, area: Rect) -> String {
    let game = app.playing.game();
    let words = match app.last_move() {
        _ if !game.has_begun() => app.text.aim(game),
        Some(cell) if game.seats != Seats::TwoPlayers && game.played().last() == Some(&cell) => {
            app.text.computer_played(cell)
        }
        _ => String::new(),
    };
    if words.width() <= usize::from(area.width) { words } else { String::new() }
}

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
            let (done, total) = review.0.review().progress();
            let progress = if done < total {
                text.review_progress(done, total)
            } else {
                format!("{}/{}", review.0.step(), total - 1)
            };
            let title = super::review::title(&review.0, text);
            if area.width < 60 {
                (String::new(), title, theme.strong, String::new())
            } else {
                (text.review().into(), title, theme.strong, progress)
            }
        }
        Screen::Puzzle(solving) => {
            let number = if area.width < ONE_ROW { String::new() } else { text.puzzle_number(solving.number() + 1) };
            (number, text.puzzle_status(solving.stage()).into(), theme.strong, String::new())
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
            (text.opponent(game.seats).into(), format!(" {} ", text.status(game)), style, score)
        }
    };
    let margin = u16::from(area.width >= ONE_ROW);
    let sides = Rect::new(area.x + margin, area.bottom() - 1, area.width - 2 * margin, 1);
    pen.write(sides, &left, theme.strong);
    let right_width = sides.width.min(right.width() as u16);
    pen.write(Rect { x: sides.right() - right_width, width: right_width, ..sides }, &right, Style::new());
    // The spinner's room is kept on both sides, so that the words do not shift.
    let spinner = if app.beats > 0 && app.wanted().is_some() { ["|", "/", "-", "\\"][app.beats % 4] } else { "" };
    pen.centred(area, &[(&" ".repeat(spinner.len()), Style::new()), (&middle, style), (spinner, theme.faint)]);
}

/// As many keys as fit. The main ones lose their words before they lose their place.
fn key_hints(app: &App, area: Rect, pen: &mut Pen) {
    let mut hints: Vec<(&str, &str, u8)> = keys::bindings(app.context())
        .filter_map(|binding| binding.hint.map(|(word, spare)| (binding.name, word(app.text), spare)))
        .collect();
    let gap = |word: &str| if word.is_empty() { ["", " "] } else { [" ", "  "] };
    let width = |hints: &[(&str, &str, u8)]| {
        let each = hints.iter().map(|&(name, word, _)| name.width() + word.width() + gap(word).concat().len());
        each.sum::<usize>() - hints.last().map_or(0, |&(_, word, _)| gap(word)[1].len())
    };
    while width(&hints) > usize::from(area.width) {
        let sparest = (0..hints.len()).max_by_key(|&index| hints[index].2).filter(|&index| hints[index].2 > 0);
        let wordy =
            (0..hints.len()).filter(|&index| !hints[index].1.is_empty()).min_by_key(|&index| hints[index].0 == "?");
        match (sparest, wordy) {
            (Some(index), _) => drop(hints.remove(index)),
            (None, Some(index)) => hints[index].1 = "",
            (None, None) => break,
        }
    }
    let (strong, faint) = (pen.theme.strong, pen.theme.faint);
    let mut pieces: Vec<(&str, Style)> = hints
        .iter()
        .flat_map(|&(name, word, _)| [(name, strong), (gap(word)[0], faint), (word, faint), (gap(word)[1], faint)])
        .collect();
    pieces.pop();
    pen.centred(area, &pieces);
}
