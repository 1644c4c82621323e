//! The flags that choose a game, and what they come to.

use super::{Cause, Warning};
use crate::game::study::RuleSource;
use crate::rules::{GameKind, Ruleset, Variant};

/// The board flags, as far as they were given.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BoardChoice {
    pub variant: Option<Variant>,
    pub size: Option<(usize, usize)>,
    pub win: Option<usize>,
    pub exact: bool,
}

/// How a game is won, whatever its board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    Freestyle,
    Exact,
    /// Any variant but the standard one.
    Of(Variant),
}

/// What another program's record says of its own game.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stated {
    pub rule: Option<Rule>,
    pub size: Option<(usize, usize)>,
    pub win: Option<usize>,
}

impl BoardChoice {
    /// The game of a record. What it leaves open is settled by the flags, and then by what is usual:
    /// this rule, on 15×15.
    pub(super) fn settle(
        self,
        stated: Stated,
        usual: Rule,
        warnings: &mut Vec<Warning>,
    ) -> Result<(GameKind, RuleSource), Cause> {
        let size = stated.size.or(self.size);
        let win = stated.win.or(self.win);
        let flagged = match self.variant {
            _ if self.exact => Some(Rule::Exact),
            Some(Variant::Standard) => Some(Rule::Freestyle),
            variant => variant.map(Rule::Of),
        };
        let kind = match stated.rule.or(flagged).unwrap_or(usual) {
            Rule::Of(variant) => {
                let kind = variant.on(Ruleset::CLASSIC);
                let own = Self::of(kind);
                // A flag yields to a rule that the record states, but nothing else does.
                let (size, win) = if stated.rule.is_some() {
                    (stated.size, stated.win)
                } else {
                    (size, win)
                };
                match size.filter(|_| size != own.size) {
                    Some((rows, cols)) => return Err(Cause::OtherBoard(variant, rows, cols)),
                    None if win.is_some() && win != own.win => {
                        return Err(Cause::Unsuited("--win", variant));
                    }
                    None => kind,
                }
            }
            rule => {
                let board = Self {
                    variant: None,
                    size,
                    win,
                    exact: rule == Rule::Exact,
                };
                GameKind::Line(board.over(Ruleset::GOMOKU).map_err(Cause::Board)?)
            }
        };
        warnings.extend(self.overruled_by(kind));
        Ok((kind, self.source(kind, stated.rule.is_some())))
    }

    /// Only five in a row has rules that a board leaves open.
    pub(super) fn source(self, kind: GameKind, is_stated: bool) -> RuleSource {
        match self.exact || self.variant.is_some() {
            _ if is_stated || !kind.is_played_with_stones() => RuleSource::Stated,
            true => RuleSource::Chosen,
            false => RuleSource::Assumed,
        }
    }

    /// A warning of the first flag that a record of this game contradicts.
    pub(super) fn overruled_by(self, kind: GameKind) -> Option<Warning> {
        let own = Self::of(kind);
        let flags = [
            (
                "--variant",
                self.variant.is_some() && self.variant != own.variant,
            ),
            ("--size", self.size.is_some() && self.size != own.size),
            ("--win", self.win.is_some() && self.win != own.win),
            ("--exact", self.exact && !own.exact),
        ];
        let (flag, _) = flags.into_iter().find(|&(_, differs)| differs)?;
        Some(Warning::FlagOverruled(flag))
    }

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
