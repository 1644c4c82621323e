//! Lessons and puzzles in the plain mode.

use std::io;

use super::words::Word;
use super::{Mode, Plain, options, words};
use crate::coach::puzzle::course::Topic;
use crate::engine::Stop;
use crate::rules::{Choice, notation};
use crate::session::{Practising, PuzzlePhase, PuzzleSource, Solving, today};
use crate::store::{Achievement, Progress, Report, Request};

impl Plain<'_> {
    pub(super) fn progress(&mut self) -> Progress {
        self.tell_store(Request::LoadProgress);
        self.playing.standing.progress.clone()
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
        let progress = self.progress();
        let (mut choice, mut named_difficulty) = (progress.puzzles(), None);
        for name in names.split_whitespace() {
            if let Some(game) = options::named_game(name) {
                choice.game = game;
            } else if let Some(theme) =
                words::choice(name, |text, theme| text.puzzle_theme(theme).into())
            {
                choice.theme = theme;
            } else if let Some(difficulty) =
                words::choice(name, |text, difficulty| text.difficulty(difficulty).into())
            {
                named_difficulty = Some(difficulty);
            } else {
                return self.say(self.text().plain_puzzle_form());
            }
        }
        choice.difficulty = named_difficulty.unwrap_or(progress.reached(choice.game));
        self.tell_store(Request::Achieve(Achievement::Chose(choice)));
        self.say(&self.text().puzzle_choice(choice))?;
        let seed = self.next_seed();
        self.open(PuzzleSource::practice(choice, seed))
    }

    pub(super) fn next_seed(&mut self) -> u64 {
        self.seed = self.seed.wrapping_add(1 << 32);
        self.seed
    }

    pub(super) fn mistakes(&mut self) -> io::Result<()> {
        if let Some(Report::Mistakes(notebook, games)) = self.tell_store(Request::LoadMistakes) {
            self.practising = Some(Practising::new(notebook, games, today()));
        }
        self.next_mistake()
    }

    fn next_mistake(&mut self) -> io::Result<()> {
        let Some(mut practising) = self.practising.take() else {
            return Ok(());
        };
        while let Some(job) = practising.wanted() {
            let mut request = None;
            job.run(&mut self.engine, Stop::default(), &mut |reply| {
                request = practising.receive(reply)
            });
            request.and_then(|request| self.tell_store(request));
        }
        let (rest, next) = (practising.rest(), practising.take_next());
        self.practising = Some(practising);
        if let Some(mistake) = next {
            return self.pose(Solving::of_mistake(mistake, today(), self.seed));
        }
        self.mode = Mode::Menu;
        let text = self.text();
        self.say_all(
            rest.map(|rest| text.sentences([text.rest(rest), text.plain_offer_puzzles().into()])),
        )
    }

    /// Reads out the play that refuted the last wrong answer.
    pub(super) fn show_refutation(&mut self) -> io::Result<()> {
        let line = self.refutation.clone();
        self.say(
            line.as_deref()
                .unwrap_or(self.text().plain_nothing_to_show()),
        )
    }

    /// Obeys next, back or restart.
    pub(super) fn go_to(&mut self, word: Word) -> io::Result<()> {
        let Mode::Solving(solving) = &mut self.mode else {
            return self.say(self.text().plain_no_puzzle());
        };
        let source = solving.source();
        let target = match (word, source) {
            (Word::Next, PuzzleSource::Mistake(..)) => return self.next_mistake(),
            (Word::Next, _) => source.next(self.seed.wrapping_add(1 << 31)),
            (Word::Back, _) => source.previous(),
            (_, PuzzleSource::Mistake(..)) => return self.solve(true, |_| None),
            _ => Some(source),
        };
        match target {
            Some(source) => {
                let next = solving.then(source, self.seed);
                self.pose(next)
            }
            // That was the last of a day's puzzles.
            None if word == Word::Next => {
                self.mode = Mode::Menu;
                Ok(())
            }
            None => self.say(self.text().plain_first_one()),
        }
    }

    pub(super) fn open(&mut self, source: PuzzleSource) -> io::Result<()> {
        self.pose(Solving::new(source, self.seed))
    }

    fn pose(&mut self, solving: Solving) -> io::Result<()> {
        self.say(&self.text().puzzle_title(solving.source()))?;
        self.mode = Mode::Solving(Box::new(solving));
        self.refutation = None;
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
        if matches!(
            solving.phase(),
            PuzzlePhase::Preparing | PuzzlePhase::Solved(..)
        ) {
            return Ok(());
        }
        match text.typed_cell(line) {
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
        let progress = self.progress();
        let Mode::Solving(solving) = &mut self.mode else {
            return Ok(());
        };
        let before = if is_new { None } else { solving.position() };
        if let Some(refusal) = change(solving) {
            return self.say(&refusal);
        }
        if let Some(job) = solving.wanted(&progress) {
            job.run(&mut self.engine, Stop::default(), &mut |reply| {
                solving.receive(reply, &progress)
            });
        }
        let mut message: Vec<String> = text.puzzle_message(solving).into_iter().collect();
        if let (PuzzlePhase::Failed(_, line), Some(after)) = (solving.phase(), solving.position()) {
            self.refutation =
                (line.len() > 1).then(|| text.punished_by(&text.line(line, after.to_move(), 1)));
            message.extend(
                self.refutation
                    .as_ref()
                    .map(|_| text.plain_offer_show().into()),
            );
        }
        let is_solved = matches!(solving.phase(), PuzzlePhase::Solved(..));
        // A wrong move is taken back at once, so that the next line can be another try.
        solving.retry();
        let position = solving
            .position()
            .filter(|position| before.as_ref() != Some(position));
        let source = solving.source();
        let requests = solving.take_requests();

        for request in requests {
            if let Some(practising) = &mut self.practising {
                practising.follow(&request);
            }
            self.tell_store(request);
        }
        if let Some(position) = position {
            if is_new {
                self.introduce_large_board(&position)?;
            }
            self.show_small_board(&position)?;
        }
        self.say_all(message)?;
        if is_new && matches!(source, PuzzleSource::Lesson(Topic::EXAM, _)) {
            self.say(&format!("{}:", text.card_title()))?;
            self.say_all(text.rule_card())?;
        }
        if let PuzzleSource::Daily(daily) = source
            && is_solved
        {
            let progress = self.progress();
            self.say(&text.daily_outcome(&progress.dailies, daily, today()))?;
            self.share_day(daily.day)?;
        }
        Ok(())
    }

    pub(super) fn ask_of_solver(&self, solving: &Solving) -> Vec<Option<String>> {
        let text = self.text();
        if matches!(solving.phase(), PuzzlePhase::Solved(..)) {
            return vec![Some(text.plain_solved(text.after_puzzle(solving.source())))];
        }
        vec![
            solving
                .position()
                .and_then(|position| text.situation(&position)),
            Some(text.plain_ask(text.your_move())),
        ]
    }
}
