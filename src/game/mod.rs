//! One game: who sits where, and the moves so far. Undo is an index into them.

pub mod clock;
mod record;
pub mod series;
pub mod study;
pub mod swap2;

use std::time::Duration;

use self::clock::{Clock, TimeControl};
pub use self::record::Record;
use self::swap2::{Decision, Stage, Swap2};
use crate::engine::Strength;
use crate::rules::{Cell, Choice, GameKind, IllegalMove, Mark, MoveError, Outcome, State};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seats {
    Computer {
        human: Mark,
        strength: Strength,
    },
    TwoPlayers,
    /// Against a friend on another machine.
    Friend {
        own: Mark,
    },
}

impl Seats {
    /// The same seats with the marks changed round.
    #[must_use]
    fn swapped(self) -> Self {
        match self {
            Self::Computer { human, strength } => Self::Computer {
                human: human.other(),
                strength,
            },
            Self::TwoPlayers => self,
            Self::Friend { own } => Self::Friend { own: own.other() },
        }
    }
}

/// A game, and whether two people play it. Each has its own score, and its own game in progress.
pub type Slot = (GameKind, bool);

/// How the first marks are placed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum OpeningRule {
    #[default]
    Free,
    Swap2,
}

impl Choice for OpeningRule {
    const ALL: &'static [(Self, &'static str)] = &[(Self::Free, "free"), (Self::Swap2, "swap2")];
}

/// What a game is played under, besides its rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Conditions {
    pub opening: OpeningRule,
    pub clock: Option<TimeControl>,
}

impl Conditions {
    /// These conditions, less those that do not apply to the game.
    #[must_use]
    pub fn on(self, kind: GameKind) -> Self {
        Self {
            opening: if kind.has_swap2() {
                self.opening
            } else {
                OpeningRule::Free
            },
            ..self
        }
    }
}

/// A result that the board does not show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ending {
    pub outcome: Outcome,
    pub how: How,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum How {
    Resignation,
    Time,
    /// A move that the rules forbid.
    Foul,
    /// A record says so and not why, or two friends have settled it.
    Declared,
}

impl Choice for How {
    const ALL: &'static [(Self, &'static str)] = &[
        (Self::Resignation, "resignation"),
        (Self::Time, "time"),
        (Self::Foul, "foul"),
        (Self::Declared, "declaration"),
    ];
}

/// What the statistics need to know beyond the moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Scoring {
    /// The lowest level at which the computer has moved.
    pub lowest_strength: Option<Strength>,
    pub used_hints: bool,
    pub used_undo: bool,
    pub purpose: Purpose,
    /// Whether it has had its first result. Any that follows an undo is not counted.
    pub has_had_result: bool,
}

impl Scoring {
    pub fn is_aided(self) -> bool {
        self.used_hints || self.used_undo
    }

    /// Whether its result goes into the score and the statistics.
    pub fn counts(self) -> bool {
        self.purpose == Purpose::Contest && !self.has_had_result
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Purpose {
    #[default]
    Contest,
    /// It began from a review, a study or moves that were given.
    Practice,
    /// Two people send each other its position.
    Chat,
}

impl Choice for Purpose {
    const ALL: &'static [(Self, &'static str)] = &[
        (Self::Contest, "contest"),
        (Self::Practice, "practice"),
        (Self::Chat, "chat"),
    ];
}

/// That choice of swap2 cannot be made now.
#[derive(Debug, PartialEq, Eq)]
pub struct NotOffered;

/// There is no move to undo, or none to redo.
#[derive(Debug, PartialEq, Eq)]
pub struct NoMoveThere;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    pub seats: Seats,
    pub scoring: Scoring,
    /// What X's player and O's are called; empty unless they have said.
    pub(crate) names: [String; 2],
    pub(crate) swap2: Option<Swap2>,
    pub(crate) clock: Option<Clock>,
    /// How many first moves its record says were set for the players, or made under an opening rule.
    set_opening_length: usize,
    /// The moves on the board, then those taken back.
    moves: Vec<Cell>,
    /// Who made each of them.
    movers: Vec<Mark>,
    /// How many of them are on the board.
    step: usize,
    start: State,
    position: State,
    ending: Option<Ending>,
}

impl Game {
    pub fn new(kind: GameKind, seats: Seats) -> Self {
        Self::from_position(State::new(kind), seats)
    }

    pub fn from_position(start: State, seats: Seats) -> Self {
        Self {
            seats,
            scoring: Scoring::default(),
            names: Default::default(),
            swap2: None,
            clock: None,
            set_opening_length: 0,
            moves: Vec::new(),
            movers: Vec::new(),
            step: 0,
            position: start.clone(),
            start,
            ending: None,
        }
    }

    /// Puts a game that has not begun under these conditions.
    #[must_use]
    pub(crate) fn under(mut self, conditions: Conditions) -> Self {
        self.swap2 =
            (conditions.on(self.kind()).opening == OpeningRule::Swap2).then(Swap2::default);
        self.clock = conditions.clock.map(Clock::new);
        self
    }

    /// Takes what a stored game says of who played it, how, and how it ended.
    pub(crate) fn take_conditions(&mut self, about: &study::About) {
        (self.swap2, self.clock, self.ending) = (about.swap2, about.clock, about.ending);
        self.set_opening_length = about.set_opening_length;
        self.names.clone_from(&about.players);
    }

    pub(crate) fn conditions(&self) -> Conditions {
        Conditions {
            opening: self.swap2.map_or(OpeningRule::Free, |_| OpeningRule::Swap2),
            clock: self.clock.map(|clock| clock.control),
        }
    }

    /// Whether the players have other marks than they began with.
    pub(crate) fn is_swapped(&self) -> bool {
        self.swap2.is_some_and(Swap2::is_swapped)
    }

    pub(crate) fn first_seats(&self) -> Seats {
        if self.is_swapped() {
            self.seats.swapped()
        } else {
            self.seats
        }
    }

    /// The stage of swap2, while that opening is under way.
    pub(crate) fn stage(&self) -> Option<Stage> {
        if self.is_over() {
            return None;
        }
        self.swap2?.stage(self.step)
    }

    /// The mark of the player who is to act. In swap2 that need not be the mark to be placed.
    pub(crate) fn turn(&self) -> Mark {
        self.stage().map_or(self.position.to_move(), Stage::actor)
    }

    /// What that player can decide now.
    pub(crate) fn decisions(&self) -> &'static [Decision] {
        self.stage().map_or(&[], Stage::decisions)
    }

    /// Makes a choice of swap2.
    ///
    /// # Errors
    /// If it is not one of [`Self::decisions`].
    pub(crate) fn decide(&mut self, decision: Decision) -> Result<(), NotOffered> {
        if !self.decisions().contains(&decision) {
            return Err(NotOffered);
        }
        let opening = self.swap2.as_mut().ok_or(NotOffered)?;
        opening.decide(decision);
        if opening.is_swapped() {
            self.seats = self.seats.swapped();
            self.names.reverse();
            if let Some(clock) = &mut self.clock {
                clock.left.reverse();
            }
        }
        Ok(())
    }

    /// Runs down the clock of the player who is to act, who loses if it runs out.
    pub(crate) fn spend(&mut self, time: Duration) {
        let turn = self.turn();
        if !self.is_over()
            && self
                .clock
                .as_mut()
                .is_some_and(|clock| !clock.spend(turn, time))
        {
            self.forfeit(turn, How::Time);
        }
    }

    pub fn start(&self) -> &State {
        &self.start
    }

    pub fn position(&self) -> &State {
        &self.position
    }

    pub fn kind(&self) -> GameKind {
        self.position.kind()
    }

    pub fn played(&self) -> &[Cell] {
        &self.moves[..self.step]
    }

    pub fn taken_back(&self) -> &[Cell] {
        &self.moves[self.step..]
    }

    /// Who made the move with this index, counted from zero.
    pub fn mover(&self, index: usize) -> Mark {
        self.movers[index]
    }

    /// How it ended, on the board or off it.
    pub fn outcome(&self) -> Option<Outcome> {
        let stated = self.ending.map(|ending| ending.outcome);
        stated.or(self.position.outcome())
    }

    /// How many first moves were meant to leave the game level.
    pub(crate) fn opening_length(&self) -> usize {
        self.swap2.map_or(self.set_opening_length, Swap2::length)
    }

    pub fn ending(&self) -> Option<Ending> {
        self.ending
    }

    pub fn end(&mut self, ending: Ending) {
        self.ending = Some(ending);
    }

    pub fn forfeit(&mut self, loser: Mark, how: How) {
        self.end(Ending {
            outcome: Outcome::Win(loser.other()),
            how,
        });
    }

    pub fn is_over(&self) -> bool {
        self.outcome().is_some()
    }

    /// Whether a person at this keyboard plays the mark.
    pub fn is_human(&self, mark: Mark) -> bool {
        match self.seats {
            Seats::Computer { human: own, .. } | Seats::Friend { own } => own == mark,
            Seats::TwoPlayers => true,
        }
    }

    /// The mark now held by the player who made a move. In swap2 it may differ from the mark that was placed.
    fn placer(&self, index: usize) -> Mark {
        self.swap2
            .and_then(|opening| opening.placer(index))
            .unwrap_or(self.movers[index])
    }

    fn is_by_a_person(&self, index: usize) -> bool {
        self.is_human(self.placer(index))
    }

    /// The last move that can be taken back, of a player whose mark is wanted.
    pub(crate) fn last_turn(&self, is_wanted: impl Fn(Mark) -> bool) -> Option<usize> {
        let fixed = self.swap2.map_or(0, Swap2::fixed_marks);
        (fixed..self.step).rfind(|&index| is_wanted(self.placer(index)))
    }

    /// Whether a person has made a move, which is when a game becomes worth keeping.
    pub fn has_begun(&self) -> bool {
        self.swap2
            .is_some_and(|opening| opening != Swap2::default())
            || (0..self.moves.len()).any(|index| self.is_by_a_person(index))
    }

    pub fn is_in_progress(&self) -> bool {
        self.has_begun() && !self.is_over()
    }

    pub fn slot(&self) -> Slot {
        (self.kind(), self.seats == Seats::TwoPlayers)
    }

    /// The level that its result counts for: the lowest at which the computer has moved, or is to.
    pub fn counted_level(&self) -> Option<Strength> {
        let Seats::Computer { strength, .. } = self.seats else {
            return None;
        };
        Some(match self.scoring.lowest_strength {
            Some(lowest) if self.is_over() => lowest,
            Some(lowest) => lowest.min(strength),
            None => strength,
        })
    }

    /// Whether each of the two players has moved or chosen.
    pub fn have_both_acted(&self) -> bool {
        let has_moved = |mark| (0..self.step).any(|index| self.placer(index) == mark);
        self.swap2
            .is_some_and(|opening| opening != Swap2::default())
            || (has_moved(Mark::X) && has_moved(Mark::O))
    }

    /// Whether a person has a turn to go back to.
    pub fn can_undo(&self) -> bool {
        self.last_turn(|mark| self.is_human(mark)).is_some()
    }

    /// The move worth pointing out: the opponent's last; at one keyboard or at the end, the last of all.
    pub fn move_to_show(&self) -> Option<Cell> {
        let is_news = |&index: &usize| {
            self.seats == Seats::TwoPlayers || self.is_over() || !self.is_by_a_person(index)
        };
        (0..self.step)
            .rev()
            .find(is_news)
            .map(|index| self.moves[index])
    }

    /// Whether the game is over, and a person has won it.
    pub fn is_won_by_a_person(&self) -> bool {
        matches!(self.outcome(), Some(Outcome::Win(mark)) if self.is_human(mark))
    }

    /// The level at which the computer is to move now, if it is.
    pub fn computer_to_move(&self) -> Option<Strength> {
        match self.seats {
            Seats::Computer { human, strength } if human != self.turn() && !self.is_over() => {
                Some(strength)
            }
            _ => None,
        }
    }

    /// Plays a move, and forgets those taken back.
    pub fn play(&mut self, cell: Cell) -> Result<(), IllegalMove> {
        if self.is_over() {
            return Err(MoveError::GameOver.into());
        }
        if !self.decisions().is_empty() {
            return Err(IllegalMove::ChoiceIsDue);
        }
        self.position.check(cell)?;
        let turn = self.turn();
        if let Some(clock) = &mut self.clock {
            clock.credit_move(turn);
        }
        self.play_as_recorded(cell)
    }

    /// Plays a move of a record, in which a forbidden move is made, and loses.
    pub fn play_as_recorded(&mut self, cell: Cell) -> Result<(), IllegalMove> {
        let mover = self.position.to_move();
        if self.position.outcome().is_some() {
            return Err(MoveError::GameOver.into());
        }
        self.position.follow(cell.into())?;
        self.moves.splice(self.step.., [cell]);
        self.movers.splice(self.step.., [mover]);
        self.step += 1;
        Ok(())
    }

    /// Goes back to a person's previous turn.
    ///
    /// # Errors
    /// If no person has a move that can be taken back.
    pub fn undo(&mut self) -> Result<(), NoMoveThere> {
        let turn = self
            .last_turn(|mark| self.is_human(mark))
            .ok_or(NoMoveThere)?;
        // A game that was lost on time can be played on, but not against the clock.
        self.clock
            .take_if(|clock| clock.left.contains(&Duration::ZERO));
        self.retrace_to(turn);
        Ok(())
    }

    /// Goes forward to a person's next turn, or as far as the moves go.
    ///
    /// # Errors
    /// If no move has been taken back.
    pub fn redo(&mut self) -> Result<(), NoMoveThere> {
        let end = self.moves.len();
        if self.step == end {
            return Err(NoMoveThere);
        }
        self.retrace_to(
            (self.step + 1..end)
                .find(|&index| self.is_by_a_person(index))
                .unwrap_or(end),
        );
        Ok(())
    }

    /// As [`Self::go_to`], and takes back or restores the clock increment of each move undone or redone.
    fn retrace_to(&mut self, count: usize) {
        for index in self.step.min(count)..self.step.max(count) {
            let mark = self.placer(index);
            match &mut self.clock {
                Some(clock) if count < self.step => clock.debit_move(mark),
                Some(clock) => clock.credit_move(mark),
                None => {}
            }
        }
        self.go_to(count);
    }

    /// As [`Self::cut_to`], and takes back the clock increment of each move undone.
    pub(crate) fn take_back_to(&mut self, count: usize) {
        self.retrace_to(count);
        self.cut_to(count);
    }

    /// Shows the position after `count` of the moves.
    pub fn go_to(&mut self, count: usize) {
        self.step = count.min(self.moves.len());
        self.position = self.start.after_all(self.played());
        self.ending = None;
    }

    /// Goes back to the position after `count` of the moves, and forgets the rest.
    pub fn cut_to(&mut self, count: usize) {
        self.go_to(count);
        self.moves.truncate(self.step);
        self.movers.truncate(self.step);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{cell, cells, game};

    #[test]
    fn undo_and_redo_step_between_the_players_turns() {
        let mut game = game(
            Seats::Computer {
                human: Mark::O,
                strength: Strength::EASY,
            },
            "b2 a1 c3 a3",
        );
        type Step = fn(&mut Game) -> Result<(), NoMoveThere>;
        let steps: [(Step, bool, usize); 6] = [
            (Game::undo, true, 3),
            (Game::undo, true, 1),
            (Game::undo, false, 1),
            (Game::redo, true, 3),
            (Game::redo, true, 4),
            (Game::redo, false, 4),
        ];
        for (step, moved, count) in steps {
            assert_eq!(
                (step(&mut game).is_ok(), game.played().len()),
                (moved, count)
            );
        }
    }

    #[test]
    fn two_players_take_back_one_move_and_a_new_move_forgets_it() {
        let mut game = game(Seats::TwoPlayers, "b2 a1 c3");
        assert_eq!(game.undo(), Ok(()));
        assert_eq!(
            game.play(cell("a1")),
            Err(MoveError::Taken(cell("a1")).into())
        );
        assert_eq!(game.taken_back(), cells("c3"));
        game.play(cell("a3")).unwrap();
        assert_eq!(
            (game.played(), game.taken_back()),
            (&cells("b2 a1 a3")[..], &[][..])
        );
    }
}
