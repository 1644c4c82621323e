//! What is said in a game with a friend.

use super::{Saving, View};
use crate::game::Game;
use crate::game::series::{Act, IllegalAct, LogEntry, Series};
use crate::game::swap2::Decision;
use crate::rules::Mark;
use crate::session::remark::{Remark, Weight, weighing};

/// Only two players at one keyboard are told apart by number.
const PLAYER_ONE: Mark = Mark::X;

impl View {
    /// Everything that holds now.
    pub fn commentary(&self) -> Vec<(Weight, Remark<'_>)> {
        let Some(game) = self.board().map(Series::game) else {
            return weighing(Weight::Pressing, self.request()).collect();
        };
        // The board shows a move that is on its way, and a remark would flicker with each.
        let is_on_its_way = self.is_playing() && matches!(self.waiting_act(), Some(Act::Move(_)));
        let is_absent = !self.is_playing() && self.knock.is_none();
        let mut said = Vec::new();
        let mut say = |weight, remarks: Vec<_>| said.extend(weighing(weight, remarks));
        say(Weight::Pressing, Vec::from_iter(self.request()));
        say(
            Weight::Pressing,
            Vec::from_iter(self.notice.map(Remark::Notice)),
        );
        say(Weight::Ordinary, self.on_result());
        if !is_on_its_way {
            say(Weight::Ordinary, Vec::from_iter(self.waiting()));
        }
        if is_absent {
            say(Weight::Pressing, vec![Remark::Absence(self)]);
        }
        if !game.has_begun() {
            say(Weight::Aside, vec![Self::AIM]);
        }
        say(Weight::Aside, Vec::from_iter(self.clocks_wait()));
        say(Weight::Ordinary, Vec::from_iter(self.sides()));
        say(Weight::Aside, Vec::from_iter(self.latest()));
        say(
            Weight::Ordinary,
            Vec::from_iter(Remark::opening(game, PLAYER_ONE)),
        );
        said
    }

    const AIM: Remark<'static> = Remark::Aim {
        player_one: PLAYER_ONE,
    };

    /// For a player who has just come to the board.
    pub fn introduction(&self) -> Vec<Remark<'_>> {
        let remarks = [Some(Self::AIM), self.clocks_wait(), self.latest()];
        remarks.into_iter().flatten().collect()
    }

    pub fn on_result(&self) -> Vec<Remark<'_>> {
        let on_result = |series: &Series| Remark::on_result(series.game(), PLAYER_ONE);
        self.board().map(on_result).unwrap_or_default()
    }

    pub fn sides(&self) -> Option<Remark<'_>> {
        Remark::sides(self.board()?.game(), PLAYER_ONE)
    }

    fn clocks_wait(&self) -> Option<Remark<'_>> {
        self.board()?.clocks_wait().then_some(Remark::ClocksWait)
    }

    /// The last thing done, if it was the friend's move or answer.
    fn latest(&self) -> Option<Remark<'_>> {
        self.on_entry(*self.board()?.log().last()?)
    }

    /// None for the player's own acts, and for those that show as a request or as the end of the game.
    pub fn on_entry(&self, (by, act): LogEntry) -> Option<Remark<'_>> {
        let series = self.board()?;
        let is_worth_telling = match act {
            Act::Move(_) | Act::Decline | Act::Decide(Decision::PlaceTwo) => true,
            Act::Agree(_) | Act::Accept => !series.game().is_over(),
            _ => false,
        };
        (by != series.role() && is_worth_telling).then_some(Remark::FriendDid(act))
    }

    /// What either side has asked, and the other has yet to answer.
    pub fn request(&self) -> Option<Remark<'_>> {
        if let Some(question) = self.question() {
            return Some(Remark::Asked(question));
        }
        let (by, request) = self.open_request()?;
        match (request, by == self.plan.role()) {
            (Act::Offer(_), _) => Some(Remark::Awaiting(request)),
            _ if !self.is_playing() => None,
            (_, true) => Some(Remark::Awaiting(request)),
            (_, false) => Some(Remark::FriendWantsRematch),
        }
    }

    pub fn waiting(&self) -> Option<Remark<'_>> {
        Some(Remark::Waiting {
            act: self.waiting_act()?,
            is_saved: self.saving == Saving::Works,
        })
    }

    /// The game, for a hint, move values or a review. The coach is silent until it is over.
    pub fn game_for_coach(&self) -> Result<&Game, IllegalAct> {
        let game = self.board().ok_or(IllegalAct::NoFriend)?.game();
        if game.is_over() {
            Ok(game)
        } else {
            Err(IllegalAct::CoachIsSilent)
        }
    }
}
