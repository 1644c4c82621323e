//! The ways to begin a game in place of the one on the board.

use super::Standing;
use crate::engine::Strength;
use crate::game::{Conditions, Game};
use crate::rules::GameKind;
use crate::store::{MarkChoice, Settings};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Start {
    /// Chosen on a menu.
    New {
        kind: GameKind,
        /// The computer's strength; none for two players.
        strength: Option<Strength>,
        side: MarkChoice,
        conditions: Conditions,
    },
    /// The same game from its beginning, with the marks changed if the players take turns.
    Again(MarkChoice),
    /// A position from a review.
    PlayOn(Box<Game>),
    /// A position from the command line.
    Given(Box<Game>),
}

impl Start {
    pub fn new(settings: &Settings, standing: &Standing, two_players: bool) -> Self {
        Self::New {
            kind: settings.game,
            strength: (!two_players).then(|| standing.level(settings.game, settings)),
            side: settings.mark,
            conditions: settings.conditions,
        }
    }

    /// A game for a star. It is played as X, since O cannot earn them all.
    pub fn climb(kind: GameKind, strength: Strength, settings: &Settings) -> Self {
        Self::New {
            kind,
            strength: Some(strength),
            side: MarkChoice::X,
            conditions: settings.conditions,
        }
    }
}

/// A start that would end a game worth asking about. It happens only by `Playing::confirm`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Confirmation(pub(super) Start);

impl Confirmation {
    pub fn start(&self) -> &Start {
        &self.0
    }
}
