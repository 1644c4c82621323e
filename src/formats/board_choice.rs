//! The flags that choose a game, and what they come to.

use encoding_rs::Encoding;

use super::{Cause, Warning};
use crate::game::study::RuleSource;
use crate::rules::{GameKind, RowsFrom, Ruleset, Variant, notation};

/// The board flags, as far as they were given.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BoardChoice {
    /// The standard variant does not fix the board, which comes from the other fields.
    pub variant: Option<Variant>,
    pub size: Option<(usize, usize)>,
    pub win: Option<usize>,
    pub exact: bool,
}

/// What the player says of a record, for whatever it does not say itself.
#[derive(Clone, Copy, Debug)]
pub struct Choices {
    pub board: BoardChoice,
    /// The game of a move list, if the flags give none.
    pub usual: GameKind,
    /// Which row is row 1 in a move list.
    pub rows: RowsFrom,
    pub encoding: Option<&'static Encoding>,
}

impl Default for Choices {
    fn default() -> Self {
        Self {
            board: BoardChoice::default(),
            usual: GameKind::CLASSIC,
            rows: RowsFrom::default(),
            encoding: None,
        }
    }
}

/// What another program's record says of its own game.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stated {
    /// A game that is won in the same way, whatever its board.
    pub rule: Option<GameKind>,
    pub size: Option<(usize, usize)>,
    pub win: Option<usize>,
}

impl BoardChoice {
    /// Reads what [`GameKind::key`] writes.
    pub fn game_of_key(key: &str) -> Option<GameKind> {
        GameKind::from_name(key.trim()).or_else(|| Self::typed(key)?.game_or_classic().ok())
    }

    /// Reads `6x7`, then perhaps the win length, then perhaps `exact`.
    pub fn typed(text: &str) -> Option<Self> {
        let mut words: Vec<&str> = text.split_whitespace().collect();
        let exact = words.pop_if(|word| word.eq_ignore_ascii_case("exact") || *word == "恰好");
        let (size, win) = match words[..] {
            [size] => (size, None),
            [size, win] => (size, Some(notation::number(win)?)),
            _ => return None,
        };
        Some(Self {
            variant: None,
            size: Some(notation::size(size)?),
            win,
            exact: exact.is_some(),
        })
    }

    /// The game of a record. What the record leaves open comes from the flags, or else is the `usual` rule on 15×15.
    pub(super) fn settle(
        self,
        stated: Stated,
        usual: GameKind,
        warnings: &mut Vec<Warning>,
    ) -> Result<(GameKind, RuleSource), Cause> {
        let size = stated.size.or(self.size);
        let win = stated.win.or(self.win);
        let flagged = self
            .exact
            .then_some(GameKind::EXACTLY_FIVE)
            .or(self.variant.map(|variant| variant.on(Ruleset::GOMOKU)));
        let rule = stated.rule.or(flagged).unwrap_or(usual);
        let kind = match rule.board() {
            None => {
                let own = Self::of(rule);
                // Size flags are ignored if the record states the rule. Any other conflict with the
                // rule's board is an error.
                let (size, win) = if stated.rule.is_some() {
                    (stated.size, stated.win)
                } else {
                    (size, win)
                };
                match size {
                    Some((rows, cols)) if size != own.size => {
                        return Err(Cause::OtherBoard(rule, rows, cols));
                    }
                    _ if win.is_some() && win != own.win => {
                        return Err(Cause::Unsuited("--win", rule));
                    }
                    _ => rule,
                }
            }
            Some(like) => {
                let board = Self {
                    variant: None,
                    size,
                    win,
                    exact: like.is_exact(),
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
            variant: Some(kind.variant()),
            size: Some((grid.rows(), grid.cols())),
            win: Some(kind.line_length()),
            exact: kind.is_exact(),
        }
    }

    /// The chosen game. With no flag it is `usual`, and the standard game begins from `board`.
    pub fn game(self, usual: Variant, board: Ruleset) -> Result<GameKind, Cause> {
        let unflagged = if self == Self::default() {
            usual
        } else {
            Variant::Standard
        };
        let Some(kind) = self.variant.unwrap_or(unflagged).fixed_game() else {
            return self.over(board).map(GameKind::Line).map_err(Cause::Board);
        };
        let grid = kind.grid();
        let flags = [
            (
                "--size",
                self.size
                    .is_some_and(|size| size != (grid.rows(), grid.cols())),
            ),
            (
                "--win",
                self.win.is_some_and(|win| win != kind.line_length()),
            ),
            ("--exact", self.exact),
        ];
        match flags.into_iter().find(|&(_, differs)| differs) {
            Some((flag, _)) => Err(Cause::Unsuited(flag, kind)),
            None => Ok(kind),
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
