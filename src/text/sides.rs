//! What the two sides are called: X and O, or Black and White wherever the board shows stones.

use std::fmt::{self, Alignment};

use super::{Text, printable};
use crate::game::{Game, Seats};
use crate::rules::Mark;

phrases! {
    black => "Black", "黑方";
    white => "White", "白方";
    you => "You", "你";
    the_computer => "The computer", "电脑";
    your_friend => "Your friend", "朋友";
    numbered_player(number: usize) => "Player {number}", "{number} 号玩家";
    names_title => "Names", "名字";
    about_names => "Type a name for each player, or leave it empty.", "输入两个人的名字，也可以不填。";
}

impl Text {
    #[must_use]
    pub fn with_stones(self, shows_stones: bool) -> Self {
        Self {
            shows_stones,
            ..self
        }
    }

    fn names_stones(self) -> bool {
        self.shows_stones && self.kind.is_played_with_stones()
    }

    pub fn mark(self, mark: Mark) -> &'static str {
        match (mark, self.names_stones()) {
            (Mark::X, false) => "X",
            (Mark::O, false) => "O",
            (Mark::X, true) => self.black(),
            (Mark::O, true) => self.white(),
        }
    }

    /// The name that the player of a mark has given.
    pub(super) fn given_name(self, game: &Game, mark: Mark) -> Option<SideName> {
        let name = &game.names[mark as usize];
        (!name.is_empty()).then(|| SideName(printable(name)))
    }

    /// The player of a mark, to begin a sentence.
    pub(super) fn who(self, game: &Game, mark: Mark) -> SideName {
        let role = match game.seats {
            Seats::TwoPlayers => {
                return self
                    .given_name(game, mark)
                    .unwrap_or(SideName(self.mark(mark).into()));
            }
            _ if game.is_human(mark) => self.you(),
            Seats::Computer { .. } => self.the_computer(),
            Seats::Friend { .. } => self.your_friend(),
        };
        SideName(role.into())
    }

    /// One of two players at a keyboard, by name or else by a number that stays when their marks change.
    pub(super) fn friend_with(self, game: &Game, mark: Mark, player_one: Mark) -> SideName {
        let number = 1 + usize::from(mark != player_one);
        self.given_name(game, mark)
            .unwrap_or(SideName(self.numbered_player(number)))
    }

    /// A side in one character, for a label or a clock.
    pub fn initial(self, mark: Mark) -> char {
        self.mark(mark).chars().next().unwrap_or_default()
    }
}

/// A side's name in a phrase. Chinese has a space between a letter and its own characters, and none
/// between two words, so a phrase marks where the name meets one: `{side:<}` on its left, `{side:>}`
/// on its right, and `{side:^}` on both.
pub struct SideName(pub(super) String);

impl fmt::Display for SideName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (before, after) = match f.align() {
            _ if !self.0.is_ascii() => ("", ""),
            Some(Alignment::Left) => (" ", ""),
            Some(Alignment::Right) => ("", " "),
            Some(Alignment::Center) => (" ", " "),
            None => ("", ""),
        };
        write!(f, "{before}{}{after}", self.0)
    }
}
