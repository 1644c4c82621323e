//! Playing games, one after another, with a running score.

mod help;
mod shelf;
mod starting;

use std::cell::OnceCell;
use std::time::{Duration, Instant};

use rand::SeedableRng;

pub use self::help::Aid;
use self::shelf::Shelf;
use super::advice::Advice;
use super::scoreboard::{Scoreboard, fit_name};
use super::timer::{TurnTimer, time_left};
use super::{Award, ComputerAction, Job, PlayerAction, Reply, Standing};
use crate::coach::{self, Hint, MoveValues, Oversight, Review, Tactic};
use crate::engine::{Rng, Strength, Value};
use crate::game::{Game, How, Record, Seats};
use crate::rules::{GameKind, IllegalMove, Mark, MoveError, Outcome};
use crate::store::{Achievement, LastGame, Request, Stats, Tally};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    Illegal(IllegalMove),
    NotYourTurn,
    NothingToUndo,
    NothingToRedo,
    NoSuchChoice,
    SidesAreOpen,
    /// Help would cost the star that the game can earn. It is given if it is asked for again.
    CostsAStar,
}

/// What has been asked and answered about the position on the board.
#[derive(Default)]
struct Turn {
    /// The computer's move, until the front end lets it be played.
    reply: Option<ComputerAction>,
    /// What its clock allowed when it began to think.
    time: Option<Duration>,
    advice: Advice,
    /// What the last moves did, worked out when it is first asked for.
    tactics: OnceCell<Vec<(Mark, Tactic)>>,
    /// The review of a game that a person has lost.
    review: Option<Review>,
    /// The statistics before its result, if that has just gone into them.
    stats_before: Option<Stats>,
    /// What the player overlooked in a game that is over, likewise worked out when first asked for.
    oversight: OnceCell<Option<Oversight>>,
}

/// A running clock is saved this often, so that a kill gives little time back.
const MAX_UNSAVED_TIME: Duration = Duration::from_secs(2);

pub struct Playing {
    game: Game,
    rng: Rng,
    game_seed: u64,
    turn: Turn,
    shows_values: bool,
    scoreboard: Scoreboard,
    shelf: Shelf,
    timer: TurnTimer,
    /// What the clock has used since the game was last saved.
    unsaved_time: Duration,
    pub standing: Standing,
    /// Whether help that costs a star must be asked for twice. A script cannot know when that is.
    pub warns_of_help: bool,
    /// The help whose cost the player was last told, since their last move.
    warned_of: Option<Aid>,
    to_store: Vec<Request>,
}

impl Playing {
    /// Carries on with the first of the games, or waits for one to be started.
    pub fn new(games: Vec<Game>, standing: Standing, seed: u64) -> Self {
        let mut shelf = Shelf(games);
        let game = shelf.take(|_| true);
        let game = game.unwrap_or_else(|| Game::new(GameKind::CLASSIC, Seats::TwoPlayers));
        Self {
            scoreboard: Scoreboard::new(&game, &standing.stats),
            game,
            rng: Rng::seed_from_u64(seed),
            game_seed: seed,
            turn: Turn::default(),
            shows_values: false,
            shelf,
            timer: TurnTimer::default(),
            unsaved_time: Duration::ZERO,
            standing,
            warns_of_help: true,
            warned_of: None,
            to_store: Vec::new(),
        }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn score(&self) -> Tally {
        self.scoreboard.score(&self.game, &self.standing.stats)
    }

    pub fn player_one(&self) -> Mark {
        self.scoreboard.player_one(&self.game)
    }

    /// Names X's player and O's, in this game for two and those that follow it.
    pub fn name_players(&mut self, names: [&str; 2]) {
        self.game.names = names.map(fit_name);
        self.scoreboard.remember_names(&self.game);
        self.save_unless_over();
    }

    /// Charges the time since the last call, and runs the clock on only while the player is at the
    /// board. Returns whether the time has just run out.
    pub fn keep_time(&mut self, now: Instant, is_at_board: bool) -> bool {
        // The pause before the computer's move is shown is nobody's time.
        let runs = is_at_board && !self.has_reply();
        let search_time = self.game.computer_to_move().and(self.turn.time);
        let search_time = search_time.unwrap_or_default();
        let was_running = self.timer.tick(&self.game, now, runs, search_time);
        let was_over = self.game.is_over();
        self.unsaved_time += self.timer.uncharged();
        self.game.spend(self.timer.take());
        let has_run_out = self.game.is_over() && !was_over;
        if has_run_out {
            self.timer = TurnTimer::default();
            self.position_changed();
        } else if (was_running && !is_at_board) || self.unsaved_time >= MAX_UNSAVED_TIME {
            self.save_unless_over();
        }
        if self.turn.time.is_none() || !was_running {
            self.turn.time = self.allowance();
        }
        has_run_out
    }

    fn allowance(&self) -> Option<Duration> {
        Some(self.game.clock?.allowance(self.game.turn()))
    }

    /// When the running clock next shows another time.
    pub fn next_second(&self) -> Option<Instant> {
        self.timer.next_second(time_left(&self.game)?)
    }

    /// Whether a person is about to begin as O.
    fn needs_fairness(&self) -> bool {
        self.game.is_human(Mark::O)
            && !self.game.has_begun()
            && self.game.scoring.counts()
            && self.game.swap2.is_none()
    }

    /// Whether a person is about to begin as O in a game that X is proved to win.
    pub fn is_unfair(&self) -> bool {
        self.needs_fairness()
            && self.standing.perfect_play(self.game.kind()) == Some(Some(Value::Win))
    }

    pub(super) fn latest_tactics(&self) -> &[(Mark, Tactic)] {
        self.turn.tactics.get_or_init(|| Tactic::latest(&self.game))
    }

    pub fn hint(&self) -> Option<&Hint> {
        self.turn.advice.hint()
    }

    pub(super) fn oversight(&self) -> Option<&Oversight> {
        self.turn
            .oversight
            .get_or_init(|| Oversight::of(&self.game))
            .as_ref()
    }

    pub(super) fn was_just_counted(&self) -> bool {
        self.turn.stats_before.is_some()
    }

    /// What the game has just earned.
    pub fn award(&self) -> Option<Award> {
        self.standing
            .award(self.game.kind(), self.turn.stats_before.as_ref()?)
    }

    pub(super) fn final_review(&self) -> Option<&Review> {
        self.turn
            .review
            .as_ref()
            .filter(|review| review.is_complete())
    }

    fn strength(&self) -> Option<Strength> {
        match self.game.seats {
            Seats::Computer { strength, .. } => Some(strength),
            Seats::TwoPlayers | Seats::Friend { .. } => None,
        }
    }

    /// What the remarks at the end of a game need to know.
    fn wanted_at_end(&self) -> Option<Job> {
        let (kind, outcome) = (self.game.kind(), self.game.position().outcome());
        let proof = match self.strength() {
            Some(Strength::MASTER) if outcome == Some(Outcome::Draw) => self
                .standing
                .ask_perfect_play(kind)
                .or_else(|| self.standing.wanted(kind)),
            Some(_) => self.standing.wanted(kind),
            None => None,
        };
        let needs_review = matches!(outcome, Some(Outcome::Win(winner)) if self.game.is_human(winner.other()))
            && self.final_review().is_none();
        proof.or_else(|| needs_review.then(|| Job::Review(Review::of(Record::of(&self.game)))))
    }

    /// The move values so far, if they are switched on.
    pub fn values(&self) -> Option<&MoveValues> {
        self.shows_values.then(|| self.turn.advice.values())
    }

    /// What the store must be told, since the last call.
    pub fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.to_store)
    }

    pub fn act(&mut self, action: PlayerAction) -> Result<(), Refusal> {
        match action {
            PlayerAction::Place(cell) => {
                self.expect_a_persons_turn()?;
                self.game.play(cell).map_err(Refusal::Illegal)?;
            }
            PlayerAction::Decide(decision) => {
                self.expect_a_persons_turn()?;
                self.game.decide(decision).or(Err(Refusal::NoSuchChoice))?;
            }
            PlayerAction::Undo => {
                if self.game.can_undo() {
                    self.warn_of(Aid::Undo)?;
                }
                self.game.undo().or(Err(Refusal::NothingToUndo))?;
                self.game.scoring.used_undo = true;
            }
            PlayerAction::Resign => self.resign()?,
        }
        self.warned_of = None;
        self.position_changed();
        Ok(())
    }

    /// Applies from the computer's next move.
    pub fn set_strength(&mut self, new: Strength) {
        let new = new.on(self.game.kind());
        if let Seats::Computer { strength, .. } = &mut self.game.seats {
            *strength = new;
            self.turn.reply = None;
            // The hint may name a trap that suits only the old level.
            self.turn.advice.forget_hint();
            self.save_unless_over();
        }
    }

    pub fn redo(&mut self) -> Result<(), Refusal> {
        self.game.redo().or(Err(Refusal::NothingToRedo))?;
        self.position_changed();
        Ok(())
    }

    /// Gives the game up, for the person against the computer and otherwise for the side to act.
    fn resign(&mut self) -> Result<(), Refusal> {
        if self.game.is_over() {
            return Err(Refusal::Illegal(MoveError::GameOver.into()));
        }
        let loser = match self.game.seats {
            Seats::Computer { human, .. } => human,
            _ => self.game.turn(),
        };
        self.game.forfeit(loser, How::Resignation);
        Ok(())
    }

    pub fn wanted(&self) -> Option<Job> {
        let position = || self.game.position().clone();
        if let Some(strength) = self.game.computer_to_move() {
            (!self.has_reply())
                .then(|| Job::computer_turn(&self.game, strength, self.game_seed, self.turn.time))
        } else if self.game.is_over() {
            self.wanted_at_end()
        } else if self.turn.advice.wants_hint && self.hint().is_none() {
            Some(Job::Hint(position(), self.strength()))
        } else if self.shows_values && !self.turn.advice.values_settled {
            Some(Job::Values(position()))
        } else if self.needs_fairness() {
            self.standing.ask_perfect_play(self.game.kind())
        } else {
            None
        }
    }

    pub fn receive(&mut self, reply: Reply) {
        match reply {
            Reply::Move(action) => self.turn.reply = Some(action),
            Reply::Hint(hint) => self.turn.advice.receive_hint(hint, self.game.position()),
            Reply::Values(values) => self
                .turn
                .advice
                .receive_values(values, self.game.position()),
            Reply::ValuesSettled => self.turn.advice.values_settled = true,
            Reply::Review(review) => self.turn.review = Some(review),
            Reply::PerfectPlay(..) => self.standing.receive(reply),
            Reply::Solution(_)
            | Reply::Puzzle(..)
            | Reply::Response(_)
            | Reply::Mistakes(_)
            | Reply::Analysis(_)
            | Reply::Win(_) => {}
        }
    }

    pub fn has_reply(&self) -> bool {
        self.turn.reply.is_some()
    }

    /// Plays the computer's move, if it has one ready.
    pub fn play_reply(&mut self) -> Option<ComputerAction> {
        let action = self.turn.reply.take()?;
        let strength = self.game.computer_to_move()?;
        action.carry_out(&mut self.game)?;
        let lowest = &mut self.game.scoring.lowest_strength;
        *lowest = Some(lowest.map_or(strength, |lowest| lowest.min(strength)));
        self.position_changed();
        Some(action)
    }

    fn expect_a_persons_turn(&self) -> Result<(), Refusal> {
        if self.game.is_over() {
            return Err(Refusal::Illegal(MoveError::GameOver.into()));
        }
        if self.game.computer_to_move().is_some() {
            return Err(Refusal::NotYourTurn);
        }
        Ok(())
    }

    fn position_changed(&mut self) {
        self.turn = Turn {
            time: self.allowance(),
            ..Turn::default()
        };
        self.save();
        let Some(outcome) = self.game.outcome() else {
            return;
        };
        if self.game.scoring.counts() {
            if let Some(pair) = self.scoreboard.add(&self.game, outcome) {
                self.standing.stats.add_pair(pair.clone());
                self.to_store.push(Request::CountPair(pair));
            }
            let before = self.standing.stats.clone();
            self.turn.stats_before = self.standing.stats.add(&self.game).then_some(before);
            self.game.scoring.has_had_result = true;
        }
        if let Some(level) = self.game.counted_level() {
            let progress = &mut self.standing.progress;
            let mut lessons = coach::lessons_after(&self.game).into_iter();
            let is_success = self.game.is_won_by_a_person()
                || (outcome, level) == (Outcome::Draw, Strength::MASTER);
            let finished = Achievement::Finished(LastGame {
                kind: self.game.kind(),
                is_success,
                lesson: lessons.find(|&topic| !is_success && !progress.has_done(topic)),
            });
            progress.add(finished);
            self.to_store.push(Request::Achieve(finished));
        }
    }

    fn save_unless_over(&mut self) {
        if !self.game.is_over() {
            self.save();
        }
    }

    fn save(&mut self) {
        self.unsaved_time = Duration::ZERO;
        if self.game.has_begun() {
            let slot = self.game.slot();
            if self.shelf.take(|game| game.slot() == slot).is_some() {
                self.to_store.push(Request::CloseGame(slot));
            }
            self.to_store
                .push(Request::Save(Box::new(self.game.clone())));
        }
    }
}
