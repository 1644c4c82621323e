//! Lessons and puzzles in the plain mode.

use std::io;

use super::{Mode, Plain, options, words};
use crate::coach::puzzle::course::Topic;
use crate::engine::Stop;
use crate::rules::{Choice, notation};
use crate::session::{PuzzlePhase, PuzzleSource, Solving, today};
use crate::store::{Achievement, Progress, Report, Request};

impl Plain<'_> {
    fn progress(&mut self) -> Progress {
        match self.tell_store(Request::LoadProgress) {
            Some(Report::Progress(progress)) => progress,
            _ => Progress::default(),
        }
    }

    /// The lesson with this number, or else the list of them.
    pub(super) fn lesson(&mut self, number: &str) -> io::Result<()> {
        if let Some(&(topic, _)) =
            notation::number(number).and_then(|number| Topic::ALL.get(number.checked_sub(1)?))
        {
            return self.open(PuzzleSource::Lesson(topic, 0));
        }
        let text = self.text();
        if !number.is_empty() {
            return self.say(&text.plain_needs_number(Topic::ALL.len()));
        }
        let progress = self.progress();
        self.say_all((1..).zip(Topic::ALL).map(|(number, &(topic, _))| {
            text.listed_lesson(number, topic, progress.has_done(topic))
        }))?;
        self.say(text.plain_pick_lesson())
    }

    /// Any of a game, a theme and a difficulty; the rest is as last chosen.
    pub(super) fn puzzle(&mut self, names: &str) -> io::Result<()> {
        let mut choice = self.progress().puzzles;
        for name in names.split_whitespace() {
            if let Some(game) = options::named_game(name).filter(|game| game.has_puzzles()) {
                choice.game = game;
            } else if let Some(theme) =
                words::choice(name, |text, theme| text.puzzle_theme(theme).into())
            {
                choice.theme = theme;
            } else if let Some(difficulty) =
                words::choice(name, |text, difficulty| text.difficulty(difficulty).into())
            {
                choice.difficulty = difficulty;
            } else {
                return self.say(self.text().plain_puzzle_form());
            }
        }
        self.tell_store(Request::Achieve(Achievement::Chose(choice)));
        self.say(&self.text().puzzle_choice(choice))?;
        self.seed = self.seed.wrapping_add(1 << 32);
        self.open(PuzzleSource::Practice {
            choice,
            seed: self.seed,
            number: 0,
        })
    }

    pub(super) fn daily(&mut self) -> io::Result<()> {
        self.open(PuzzleSource::Daily(today()))
    }

    pub(super) fn go_to(
        &mut self,
        step: fn(PuzzleSource) -> Option<PuzzleSource>,
    ) -> io::Result<()> {
        let source = match &self.mode {
            Mode::Solving(solving) => step(solving.source()),
            _ => None,
        };
        match source {
            Some(source) => self.open(source),
            None => self.say(self.text().plain_no_more()),
        }
    }

    fn open(&mut self, source: PuzzleSource) -> io::Result<()> {
        self.say(&self.text().puzzle_title(source))?;
        self.mode = Mode::Solving(Box::new(Solving::new(source, self.seed)));
        self.solve(true, |_| None)
    }

    pub(super) fn nudge(&mut self) -> io::Result<()> {
        self.solve(false, |solving| {
            solving.ask_for_help();
            None
        })
    }

    pub(super) fn try_move(&mut self, line: &str) -> io::Result<()> {
        let text = self.text();
        let Mode::Solving(solving) = &self.mode else {
            return Ok(());
        };
        let Some(position) = solving
            .position()
            .filter(|_| !matches!(solving.phase(), PuzzlePhase::Solved(..)))
        else {
            return Ok(());
        };
        match self.cell(line, &position) {
            Ok(cell) => self.solve(false, |solving| {
                solving
                    .place(cell)
                    .err()
                    .map(|refusal| text.refusal(refusal))
            }),
            Err(complaint) => self.say(&complaint),
        }
    }

    /// Makes a change, unless it is refused with some words, and says what came of it.
    fn solve(
        &mut self,
        is_new: bool,
        change: impl FnOnce(&mut Solving) -> Option<String>,
    ) -> io::Result<()> {
        let text = self.text();
        let Mode::Solving(solving) = &mut self.mode else {
            return Ok(());
        };
        let before = solving.position();
        if let Some(refusal) = change(solving) {
            return self.say(&refusal);
        }
        if let Some(job) = solving.wanted() {
            job.run(&mut self.engine, Stop::default(), &mut |reply| {
                solving.receive(reply)
            });
        }
        let message = text.puzzle_message(solving);
        // A wrong move is taken back at once, so that the next line can be another try.
        solving.retry();
        let position = solving
            .position()
            .filter(|position| before.as_ref() != Some(position));
        let source = solving.source();
        let requests = solving.take_requests();
        let is_counted = !requests.is_empty();
        for request in requests {
            self.tell_store(request);
        }
        if let Some(position) = position {
            if is_new {
                self.introduce_large_board(&position)?;
            }
            self.show_small_board(&position)?;
        }
        self.say_all(message)?;
        if let PuzzleSource::Daily(day) = source
            && is_counted
        {
            let progress = self.progress();
            self.say_all(self.text().daily_progress(&progress, day))?;
        }
        Ok(())
    }

    pub(super) fn ask_of_solver(&self, solving: &Solving) -> Vec<Option<String>> {
        let text = self.text();
        if matches!(solving.phase(), PuzzlePhase::Solved(..)) {
            return vec![Some(text.plain_solved().into())];
        }
        vec![
            solving
                .position()
                .and_then(|position| text.situation(&position)),
            Some(text.plain_ask(text.your_move())),
        ]
    }
}
