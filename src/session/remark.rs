//! What a session has to say, as data. `Text` puts each remark into words. The full screen shows
//! those that hold now, and the plain mode reads each out as it comes to hold.

use super::remote::{Notice, Question, View};
use super::{Award, Ladder, NextStep};
use crate::coach::{Hint, MoveValues, Oversight, Tactic, Victory};
use crate::game::Game;
use crate::game::series::Act;
use crate::rules::{Cell, Mark, Outcome};

/// How much a remark asks of the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Weight {
    /// It must be seen, whatever else there is.
    Pressing,
    Ordinary,
    /// It gives way to anything else.
    Aside,
}

/// Where two play at one keyboard, `player_one` is the mark that the first of them has in this game.
#[derive(Clone, Debug, PartialEq)]
pub enum Remark<'a> {
    /// Who is who, and how to win.
    Aim {
        player_one: Mark,
    },
    /// The player begins as O in a game that X is proved to win.
    Unfair,
    /// Who is who, and all the rules.
    Rules,
    /// The first move will end an unfinished game.
    WillReplace,
    /// What is to be done in swap2.
    Opening {
        player_one: Mark,
    },
    /// Who has which side, now that swap2 has ended by the taking of this one.
    Sides {
        taken: Mark,
        player_one: Mark,
    },
    /// What the last moves did.
    Tactics(Vec<(Mark, Tactic)>),
    LookingForHint,
    Hint {
        hint: &'a Hint,
        offers_undo: bool,
    },
    /// What the values on the board mean.
    Values(&'a MoveValues),

    /// How the game ended.
    Ending {
        player_one: Mark,
    },
    /// A person has won, in this way.
    Won(Mark, Victory),
    /// A draw against master, in a game that perfect play draws.
    BestPossible,
    LosingMove {
        loser: Mark,
        index: usize,
        cell: Cell,
        is_proved: bool,
    },
    LostFromTheStart,
    Overlooked(&'a Oversight),
    HardCanBeTricked,
    /// The game has earned the highest star that this ladder has now.
    Earned(Award, Ladder),
    /// The rung would have been earned without hints or undo.
    WasAided,
    Offer(NextStep),

    /// The clocks start when both have played.
    ClocksWait,
    FriendDid(Act),
    /// A yes or a no is wanted.
    Asked(Question),
    /// The player has made this request, and the friend has yet to answer.
    Awaiting(Act),
    FriendWantsRematch,
    Notice(Notice),
    /// An act of the player's that does not count yet.
    Waiting {
        act: Act,
        is_saved: bool,
    },
    /// Why the friend is not here, and what comes next.
    Absence(&'a View),
}

impl Remark<'_> {
    pub(super) fn sides(game: &Game, player_one: Mark) -> Option<Self> {
        let opening = game.swap2?;
        let (taken, _) = opening.taken()?;
        let have_both_moved = game.played().len() >= opening.length() + 2;
        (!have_both_moved).then_some(Self::Sides { taken, player_one })
    }

    pub(super) fn opening(game: &Game, player_one: Mark) -> Option<Self> {
        game.stage().map(|_| Self::Opening { player_one })
    }

    /// How the game ended, and what won it if a person here did.
    pub(super) fn on_result(game: &Game, player_one: Mark) -> Vec<Self> {
        let Some(outcome) = game.outcome() else {
            return Vec::new();
        };
        let mut remarks = vec![Self::Ending { player_one }];
        if let Outcome::Win(winner) = outcome
            && game.is_human(winner)
        {
            remarks.extend(Victory::of(game).map(|victory| Self::Won(winner, victory)));
        }
        remarks
    }
}

/// The remarks, each with this weight.
pub(super) fn weighing<'a>(
    weight: Weight,
    remarks: impl IntoIterator<Item = Remark<'a>>,
) -> impl Iterator<Item = (Weight, Remark<'a>)> {
    remarks.into_iter().map(move |remark| (weight, remark))
}
