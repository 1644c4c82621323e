//! The flags that choose a game, and what they come to.

use super::Cause;
use crate::rules::{GameKind, Ruleset, Variant};

/// The board flags, as far as they were given.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BoardChoice {
    pub variant: Option<Variant>,
    pub size: Option<(usize, usize)>,
    pub win: Option<usize>,
    pub exact: bool,
}

impl BoardChoice {
    /// The flags that choose this game.
    pub fn of(kind: GameKind) -> Self {
        let grid = kind.grid();
        Self {
            variant: Some(Variant::of(kind)),
            size: Some((grid.rows(), grid.cols())),
            win: Some(grid.win()),
            exact: grid.is_exact(),
        }
    }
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
