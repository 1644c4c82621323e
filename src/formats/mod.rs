//! Games to and from text: our records, move lists and Piskvork's records.

mod encoding;
mod error;
mod fields;
pub mod journal;
pub mod lines;
pub mod move_list;
mod psq;
pub mod record;
#[cfg(test)]
mod tests;

pub use encoding::{Decoded, Form, MOST_BYTES, read_text};
pub use error::{Cause, ReadError};

use crate::game::{Game, Seats};
use crate::preferences::Variant;
use crate::rules::{GameKind, Ruleset};

/// The board flags, as far as they were given.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BoardChoice {
    pub variant: Option<Variant>,
    pub size: Option<(usize, usize)>,
    pub win: Option<usize>,
    pub exact: bool,
}

impl BoardChoice {
    /// The chosen game. With no flag for one it is `variant`, unless a board is given.
    pub fn game(self, variant: Variant, board: Ruleset) -> Result<GameKind, Cause> {
        let variant = self.variant.unwrap_or(if self == Self::default() {
            variant
        } else {
            Variant::Standard
        });
        if variant == Variant::Standard {
            return self.over(board).map(GameKind::Line).map_err(Cause::Board);
        }
        let grid = variant.on(board).grid();
        let flags = [
            (
                "--size",
                self.size
                    .is_some_and(|size| size != (grid.rows(), grid.cols())),
            ),
            ("--win", self.win.is_some_and(|win| win != grid.win())),
            ("--exact", self.exact),
        ];
        match flags.into_iter().find(|&(_, differs)| differs) {
            Some((flag, _)) => Err(Cause::Unsuited(flag, variant)),
            None => Ok(variant.on(board)),
        }
    }

    /// The chosen game, where no stored one counts.
    pub fn game_or_classic(self) -> Result<GameKind, Cause> {
        self.game(Variant::Standard, Ruleset::CLASSIC)
    }

    /// The chosen board, with what was not given taken from `base`.
    pub fn over(self, base: Ruleset) -> Result<Ruleset, crate::rules::RulesetError> {
        let (rows, cols, win, exact) = match self.size {
            Some((rows, cols)) => (rows, cols, Ruleset::default_win(rows, cols), false),
            None => (base.rows(), base.cols(), base.win(), base.is_exact()),
        };
        Ok(Ruleset::new(rows, cols, self.win.unwrap_or(win))?.with_exact(self.exact || exact))
    }
}

#[derive(Debug, PartialEq, Eq)]
pub struct Reading {
    pub game: Game,
    /// What was wrong with an illegal last move, which has been left out.
    pub dropped_move: Option<ReadError>,
}

impl From<Game> for Reading {
    fn from(game: Game) -> Self {
        Self {
            game,
            dropped_move: None,
        }
    }
}

/// Reads a game in any of the formats, telling them apart by their first line.
pub fn read_game(text: &str, board: BoardChoice) -> Result<Reading, ReadError> {
    let (_, first) = content_lines(text).next().ok_or(Cause::Empty)?;
    if record::is_header(&first) {
        record::read(text).map(Reading::from)
    } else if psq::is_header(&first) {
        psq::read(text, board)
    } else {
        let mut game = Game::new(board.game_or_classic()?, Seats::TwoPlayers);
        content_lines(text).try_for_each(|(number, line)| {
            move_list::play(&mut game, &line).map_err(|cause| cause.at(number))
        })?;
        if game.played().is_empty() {
            Err(Cause::Empty.into())
        } else {
            Ok(game.into())
        }
    }
}

/// The lines that say something, numbered from one, without comments and in normal form.
fn content_lines(text: &str) -> impl Iterator<Item = (usize, String)> {
    let normal = text.lines().map(crate::rules::notation::normalise);
    let bare = normal.map(|line| line.split('#').next().unwrap_or_default().trim().to_owned());
    (1..).zip(bare).filter(|(_, line)| !line.is_empty())
}
