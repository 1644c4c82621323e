//! What is to be shown on the board, whichever screen it is on.

use crate::coach::Standing;
use crate::rules::{Cell, Line, Mark, Position};
use crate::session::Stage;
use crate::tui::app::{App, Screen};
use crate::tui::keys::Context;

/// Something written in an empty cell.
#[derive(Clone, Copy)]
pub enum Note {
    /// A move's value, and its rank among the guesses.
    Value(Standing, usize),
    /// A move of a line of play, numbered from one.
    Step(Mark, usize),
    Better,
}

pub struct Picture {
    pub position: Position,
    pub cursor: Option<Cell>,
    pub last_move: Option<Cell>,
    pub winning_lines: Vec<Line>,
    pub hinted_lines: Vec<Line>,
    pub notes: Vec<(Cell, Note)>,
}

impl Picture {
    pub fn of(app: &App) -> Option<Self> {
        let position = app.position()?;
        let mut picture = Self {
            cursor: matches!(
                app.context(),
                Context::Playing | Context::Puzzle | Context::Prompt
            )
            .then_some(app.cursor),
            last_move: app.last_move(),
            winning_lines: position.winning_lines(),
            hinted_lines: Vec::new(),
            notes: Vec::new(),
            position,
        };
        match &app.screen {
            Screen::Review(review) => {
                if let Some(lesson) = review.session.lesson() {
                    picture.add_line_of_play(&lesson.punishment);
                    let unmarked = lesson
                        .better
                        .iter()
                        .filter(|cell| !lesson.punishment.contains(cell));
                    picture
                        .notes
                        .extend(unmarked.map(|&cell| (cell, Note::Better)));
                }
            }
            Screen::Puzzle(solving) => {
                if let Stage::Failed(_, line) = solving.stage() {
                    picture.add_line_of_play(line);
                }
            }
            _ => {
                picture.hinted_lines = app
                    .playing
                    .hint()
                    .map(|hint| hint.lines.clone())
                    .unwrap_or_default();
                let mut guesses = 0;
                // One kind of advice at a time: the two together cannot be read.
                for &(cell, standing) in app
                    .playing
                    .values()
                    .filter(|_| app.playing.hint().is_none())
                    .into_iter()
                    .flatten()
                {
                    guesses += usize::from(standing.value().is_none());
                    picture.notes.push((cell, Note::Value(standing, guesses)));
                }
            }
        }
        Some(picture)
    }

    fn add_line_of_play(&mut self, cells: &[Cell]) {
        let played = self.position.move_count();
        self.notes.extend(
            cells
                .iter()
                .enumerate()
                .map(|(index, &cell)| (cell, Note::Step(Mark::after(played + index), index + 1))),
        );
    }
}
