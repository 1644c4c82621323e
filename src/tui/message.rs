//! The words under the board.

use ratatui::layout::Rect;
use ratatui::style::Style;
use unicode_width::UnicodeWidthStr;

use super::app::{App, Overlay, Screen};
use super::grid::Grid;
use crate::game::Seats;
use crate::session::{Job, Reviewing};
use crate::text::Text;

/// More damaged files than this are not named at once.
const MOST_PROBLEMS: usize = 3;

/// The line under the board. A review's words go here only if it has no panel.
pub fn message(app: &App, area: Rect, review_has_panel: bool) -> (String, Style) {
    let (text, theme) = (app.text, app.theme());
    let about_the_screen = match (&app.overlay, &app.notice, &app.screen) {
        (Some(Overlay::Prompt(typed)), ..) => return (text.cell_prompt(typed), theme.strong),
        // A slip must not hide the task.
        (None, Some(notice), Screen::Puzzle(solving)) => Some(
            text.sentences(
                [notice.clone()]
                    .into_iter()
                    .chain(text.puzzle_message(solving)),
            ),
        ),
        (_, Some(notice), _) => return (notice.clone(), theme.strong),
        (Some(_), ..) => None,
        (.., Screen::Game) => advice(app, area),
        (.., Screen::Puzzle(solving)) => text.puzzle_message(solving),
        (.., Screen::Review(review)) if !review_has_panel => {
            Some(review_comment(&review.session, text))
        }
        _ => None,
    };
    match (about_the_screen, &app.screen) {
        (Some(words), _) => (words, Style::new()),
        _ if !app.problems.is_empty() => (
            text.problems(&app.problems[..app.problems.len().min(MOST_PROBLEMS)]),
            theme.bad,
        ),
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
        let in_words = Grid::fit(
            game.rules(),
            Rect {
                height: area.height - 3,
                ..area
            },
            app.cursor,
        )
        .has_room_for_words();
        let legend = if in_words {
            text.values_in_words()
        } else {
            text.values_in_signs()
        };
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
    if words.width() <= usize::from(area.width) {
        words
    } else {
        String::new()
    }
}

/// The lesson of the move on show, or else how the game stands.
pub fn review_comment(reviewing: &Reviewing, text: Text) -> String {
    let (review, step) = (reviewing.review(), reviewing.step());
    let lesson = step
        .checked_sub(1)
        .and_then(|index| text.lesson(review, index));
    let summary =
        || (review.is_complete() && step == review.moves().len()).then(|| text.summary(review));
    lesson
        .or_else(summary)
        .or_else(|| text.outlook(review, step))
        .unwrap_or_default()
}
