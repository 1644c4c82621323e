//! A game in the plain mode: the moves, and the coach.

use std::io;
use std::time::Instant;

use super::{Mode, Plain};
use crate::coach::MoveValues;
use crate::engine::Stop;
use crate::rules::GameKind;
use crate::session::{
    ComputerAction, Job, NextStep, Playing, PuzzleSource, Refusal, Remark, Reviewing, Start, today,
};
use crate::store::Setting;

impl Plain<'_> {
    pub(super) fn start(&mut self, start: Start) -> io::Result<()> {
        if let Err(question) = self.playing.start(start) {
            self.mode = Mode::Asking(question);
            return Ok(());
        }
        self.begin()
    }

    pub(super) fn begin(&mut self) -> io::Result<()> {
        self.mode = Mode::Game;
        self.tell_of_game([self.playing.aim()])?;
        self.tell_of_game(self.playing.replacement())?;
        self.introduce_large_board(self.playing.game().position())?;
        self.carry_on()?;
        self.work(|_| true);
        self.tell_of_game(self.playing.unfairness())
    }

    fn tell_of_game<'a>(&self, remarks: impl IntoIterator<Item = Remark<'a>>) -> io::Result<()> {
        self.tell(self.playing.game(), remarks)
    }

    pub(super) fn attempt(
        &mut self,
        change: impl FnOnce(&mut Playing) -> Result<(), Refusal>,
    ) -> io::Result<()> {
        let before = self.playing.game().played().len();
        if let Err(refusal) = change(&mut self.playing) {
            return self.say(&self.text().refusal(refusal));
        }
        let game = self.playing.game();
        if game.played().len() == before && !game.is_over() {
            self.tell_of_game(self.playing.sides())?;
        }
        let game = self.playing.game();
        if super::reading::is_large(game.position()) {
            let step = game.played().len();
            let told = |index: usize| {
                let text = self.text();
                let moved = text.plain_move(game.mover(index), game.played()[index]);
                text.sentences([moved].into_iter().chain(text.board_closed(game, index)))
            };
            let lines: Vec<String> = (before..step)
                .map(told)
                .chain((step < before).then(|| self.text().plain_back_to(step)))
                .collect();
            self.say_all(lines)?;
        }
        if self.playing.game().played().len() > before {
            self.tell_of_game(self.playing.on_last_move())?;
        }
        self.carry_on()
    }

    /// The game that the player is at, or has chosen.
    pub(super) fn current_kind(&self) -> GameKind {
        match self.mode {
            Mode::Game | Mode::Asking(_) => self.playing.game().kind(),
            _ => self.settings.game,
        }
    }

    fn what_next(&mut self) -> Option<NextStep> {
        let kind = self.current_kind();
        self.playing.standing.settle(kind, &mut self.engine);
        self.playing.standing.what_next(kind, today())
    }

    pub(super) fn offer(&mut self) -> Option<String> {
        let step = self.what_next()?;
        Some(self.text().offer(step, self.current_kind()))
    }

    pub(super) fn take_next_step(&mut self) -> io::Result<()> {
        match self.what_next() {
            Some(NextStep::Climb { kind, strength, .. }) => {
                (self.level, self.two_players) = (None, false);
                self.settings.set(Setting::Game(kind));
                self.settings.set(Setting::Level(kind, None));
                self.say(&self.title())?;
                if self.playing.resume_climb(kind, strength) {
                    return self.begin();
                }
                self.say_all(
                    self.playing
                        .standing
                        .is_unknown(kind)
                        .then(|| self.text().rules(kind)),
                )?;
                self.start(Start::climb(kind, strength, &self.settings))
            }
            Some(NextStep::Learn(topic)) => self.open(PuzzleSource::Lesson(topic, 0)),
            Some(NextStep::Practise) => self.mistakes(),
            None => self.say(self.text().nothing_is_next()),
        }
    }

    /// Lets the computer move, shows the new position, and announces a result.
    pub(super) fn carry_on(&mut self) -> io::Result<()> {
        self.save();
        self.flush()?;
        // In swap2 the computer may take a side and then move.
        while self.playing.game().computer_to_move().is_some() {
            self.playing.keep_time(Instant::now(), true);
            self.work(|_| true);
            // Charge the thinking time before the reply is played.
            self.playing.keep_time(Instant::now(), true);
            let Some(action) = self.playing.play_reply() else {
                break;
            };
            self.save();
            self.tell_of(action)?;
            self.tell_of_game(self.playing.on_last_move())?;
        }
        self.show_small_board(self.playing.game().position())?;
        self.mode = if self.playing.game().is_over() {
            Mode::Menu
        } else {
            Mode::Game
        };
        if !self.playing.game().is_over() {
            return Ok(());
        }
        let kind = self.playing.game().kind();
        // What is typed next is about the game that has just ended.
        self.set_kind(kind);
        self.playing.standing.settle(kind, &mut self.engine);
        // The review of a long game takes seconds, which would hold up the next line typed.
        self.work(|job| job.is_instant() || !matches!(job, Job::Review(_)));
        let text = self.text();
        self.say(&text.status(self.playing.game()))?;
        self.tell_of_game(self.playing.on_result())?;
        self.say(&(text.score(&self.playing) + "\n"))
    }

    fn tell_of(&mut self, action: ComputerAction) -> io::Result<()> {
        let text = self.text();
        let game = self.playing.game();
        self.say_all(match action {
            ComputerAction::Moves(cell) => {
                let played = text.plain_played(cell, text.row_number(cell.row()), cell.col() + 1);
                let closed = text.board_closed(game, game.played().len() - 1);
                Some(text.sentences([played].into_iter().chain(closed)))
            }
            ComputerAction::Opens([first, o, last]) => Some(text.computer_opened(
                &text.names(&[first, last], text.list_gap()),
                &text.names(&[o], ""),
            )),
            ComputerAction::Takes(_) => return self.tell_of_game(self.playing.sides()),
        })
    }

    pub(super) fn keep_time(&mut self) -> io::Result<()> {
        let is_at_board = matches!(self.mode, Mode::Game);
        if self.playing.keep_time(Instant::now(), is_at_board) {
            self.carry_on()?;
        }
        Ok(())
    }

    fn work(&mut self, is_needed_now: impl Fn(&Job) -> bool) {
        if let Some(job) = self.playing.wanted().filter(is_needed_now) {
            job.run(&mut self.engine, Stop::default(), &mut |reply| {
                self.playing.receive(reply)
            });
        }
    }

    pub(super) fn hint(&mut self) -> io::Result<()> {
        if let Err(refusal) = self.playing.ask_for_hint() {
            return self.say(&self.text().refusal(refusal));
        }
        self.work(|_| true);
        self.tell_of_game(self.playing.advice())
    }

    pub(super) fn values(&mut self) -> io::Result<()> {
        if self.playing.game().is_over() {
            return self.say(self.text().game_over());
        }
        if let Err(refusal) = self.playing.toggle_values() {
            return self.say(&self.text().refusal(refusal));
        }
        self.work(|_| true);
        let values: MoveValues = self.playing.values().cloned().unwrap_or_default();
        self.playing.hide_values();
        self.say_all(self.text().values_report(&values))
    }

    pub(super) fn review(&mut self, mut reviewing: Reviewing) -> io::Result<()> {
        if let Some(job) = reviewing.wanted() {
            job.run(&mut self.engine, Stop::default(), &mut |reply| {
                reviewing.receive(reply)
            });
        }
        let (review, game) = (reviewing.review(), reviewing.played().map(|(game, _)| game));
        // A listener hears first what a casual player sees, and may then stop.
        let lead = if review.is_small() {
            None
        } else {
            review.turning_point()
        };
        let text = self.text().on(review.kind());
        self.say_all(lead.map(|index| text.simple_comment(review, game, index + 1)))?;
        self.say_all(
            self.text()
                .review_report(reviewing.review(), reviewing.study()),
        )?;
        self.reviewed = Some(reviewing);
        Ok(())
    }

    /// Plays on from the turning point of the last review.
    pub(super) fn retry(&mut self) -> io::Result<()> {
        match self.reviewed.as_ref().map(Reviewing::play_on) {
            Some(game) => self.start(Start::PlayOn(game)),
            None => self.say(self.text().plain_no_review()),
        }
    }
}
