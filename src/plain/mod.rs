//! The game a line at a time, for screen readers, pipes and dumb terminals. No escape codes.

mod diagram;
mod words;

use std::io::{self, BufRead, Write};

use self::diagram::diagram;
use self::words::Word;
use crate::engine::{Engine, Stop};
use crate::formats::lines::{self, InputLine};
use crate::preferences::Level;
use crate::rules::notation;
use crate::session::{Launch, Playing, Question, Refusal, Start};
use crate::store::{Report, Request, Settings, Store};
use crate::text::{Text, plainly};

#[derive(PartialEq, Eq)]
enum Mode {
    Menu,
    Game,
    Asking(Question),
    Done,
}

struct Plain<'a> {
    output: &'a mut dyn Write,
    text: Text,
    store: Store,
    settings: Settings,
    two_players: bool,
    playing: Playing,
    engine: Engine,
    mode: Mode,
}

pub fn run(
    launch: Launch,
    store: Store,
    input: &mut impl BufRead,
    output: &mut dyn Write,
) -> io::Result<()> {
    let Launch {
        settings,
        language,
        saved_game,
        problems,
        two_players,
        seed,
    } = launch;
    let playing = Playing::new(saved_game, seed);
    let mut plain = Plain {
        output,
        text: Text(language),
        store,
        settings,
        two_players,
        playing,
        engine: Engine::default(),
        mode: Mode::Menu,
    };
    for problem in &problems {
        plain.warn(problem);
    }
    plain.tell_store(Request::LoadStats);
    while plain.mode != Mode::Done {
        plain.ask()?;
        match lines::read(input)? {
            None => break,
            Some(InputLine::TooLong) => plain.say(&plain.text.plain_too_long(lines::LONGEST))?,
            Some(InputLine::Text(line)) => plain.hear(&notation::normalise(&line))?,
        }
        plain.save();
    }
    plain.output.flush()
}

impl Plain<'_> {
    fn say(&mut self, line: &str) -> io::Result<()> {
        writeln!(self.output, "{}", plainly(line))
    }

    fn warn(&self, problem: &crate::store::Problem) {
        let _ = writeln!(io::stderr(), "{}", self.text.problem(problem));
    }

    fn tell_store(&mut self, request: Request) {
        for report in self.store.handle(request) {
            if let Report::Problem(problem) = report {
                self.warn(&problem);
            }
        }
    }

    fn save(&mut self) {
        for request in self.playing.take_requests() {
            self.tell_store(request);
        }
    }

    fn ask(&mut self) -> io::Result<()> {
        let text = self.text;
        match &self.mode {
            Mode::Game => {
                if let Some(situation) = text.situation(self.playing.game().position()) {
                    self.say(&situation)?;
                }
                self.say(&text.plain_ask(&text.status(self.playing.game())))?;
            }
            Mode::Asking(question) => self.say(&format!(
                "{} {}",
                text.question(question),
                text.plain_confirm()
            ))?,
            Mode::Menu | Mode::Done => {
                let opponent = if self.two_players {
                    text.two_players()
                } else {
                    text.level(self.settings.level)
                };
                self.say(&text.plain_title(&text.game_name(self.settings.game()), opponent))?;
                if self.playing.can_continue() {
                    self.say(text.plain_continue())?;
                }
                for line in [text.plain_play(), text.plain_quit(), text.plain_choose()] {
                    self.say(line)?;
                }
            }
        }
        self.output.flush()
    }

    fn hear(&mut self, line: &str) -> io::Result<()> {
        let rules = self.playing.game().kind().grid();
        match (&self.mode, Word::parse(line), line) {
            (Mode::Asking(question), None, _) => {
                if words::is_yes(line) {
                    self.playing.confirm(question.clone());
                }
                self.begin()
            }
            (_, Some(word), _) => self.obey(word),
            (Mode::Game, None, _) => match notation::typed_move(line, rules) {
                Ok(cell) => self.attempt(|playing| playing.place(cell)),
                Err(error) => self.say(&self.text.typing_error(error, rules)),
            },
            (_, None, "1" | "play") => self.start(Start::new(&self.settings, self.two_players)),
            (_, None, "c" | "continue" | "继续") if self.playing.can_continue() => self.begin(),
            (_, None, "0") => self.obey(Word::Quit),
            (_, None, _) => self.say(self.text.plain_not_a_choice()),
        }
    }

    fn obey(&mut self, word: Word) -> io::Result<()> {
        match word {
            Word::Quit => self.mode = Mode::Done,
            Word::Menu => self.mode = Mode::Menu,
            Word::Help => {
                let kind = if self.mode == Mode::Menu {
                    self.settings.game()
                } else {
                    self.playing.game().kind()
                };
                self.say(&format!(
                    "{}\n{}",
                    self.text.rules(kind),
                    self.text.plain_help()
                ))?;
            }
            Word::Level(None) => self.say(self.text.plain_unknown_level())?,
            Word::Level(Some(level)) => self.set_level(level)?,
            _ if self.mode == Mode::Menu && !self.playing.game().has_begun() => {
                self.say(self.text.plain_no_game())?
            }
            Word::Board => self.show_board()?,
            Word::Undo => self.attempt(Playing::undo)?,
            Word::Redo => self.attempt(Playing::redo)?,
            Word::Hint => self.hint()?,
            Word::Review => self.review()?,
            Word::Restart => self.start(Start::Again(self.settings.mark))?,
        }
        Ok(())
    }

    /// Lasts for this run only, so that a script means the same every time.
    fn set_level(&mut self, level: Level) -> io::Result<()> {
        self.settings.level = level;
        if self.mode != Mode::Menu {
            self.playing.set_level(level);
        }
        self.say(&self.text.level_is(self.text.level(level)))
    }

    fn start(&mut self, start: Start) -> io::Result<()> {
        if let Err(question) = self.playing.start(start) {
            self.mode = Mode::Asking(question);
            return Ok(());
        }
        self.begin()
    }

    fn begin(&mut self) -> io::Result<()> {
        self.say(&self.text.aim(&self.playing))?;
        self.carry_on()?;
        self.work();
        if self.playing.is_unfair() {
            self.say(self.text.unfair())?;
        }
        Ok(())
    }

    fn attempt(
        &mut self,
        change: impl FnOnce(&mut Playing) -> Result<(), Refusal>,
    ) -> io::Result<()> {
        match change(&mut self.playing) {
            Ok(()) => self.carry_on(),
            Err(refusal) => self.say(&self.text.refusal(refusal)),
        }
    }

    /// Shows the new position, lets the computer move, and announces a result.
    fn carry_on(&mut self) -> io::Result<()> {
        self.save();
        self.show_board()?;
        self.output.flush()?;
        self.work();
        if let Some(cell) = self.playing.play_reply() {
            self.save();
            self.say(&self.text.plain_played(cell, cell.row() + 1, cell.col() + 1))?;
            self.show_board()?;
        }
        let game = self.playing.game();
        self.mode = if game.is_over() {
            Mode::Menu
        } else {
            Mode::Game
        };
        if game.is_over() {
            self.say(&format!(
                "{}\n{}\n",
                self.text.status(game),
                self.text.score(&self.playing)
            ))?;
        }
        Ok(())
    }

    fn work(&mut self) {
        if let Some(job) = self.playing.wanted() {
            job.run(&mut self.engine, Stop::default(), &mut |reply| {
                self.playing.receive(reply)
            });
        }
    }

    fn hint(&mut self) -> io::Result<()> {
        if let Err(refusal) = self.playing.ask_for_hint() {
            return self.say(&self.text.refusal(refusal));
        }
        self.work();
        let hint = self
            .playing
            .hint()
            .map(|hint| self.text.hint(hint, self.playing.game().position()));
        self.say(&hint.unwrap_or_default())
    }

    fn review(&mut self) -> io::Result<()> {
        let mut reviewing = self.playing.review();
        if let Some(job) = reviewing.wanted() {
            job.run(&mut self.engine, Stop::default(), &mut |reply| {
                reviewing.receive(reply)
            });
        }
        self.say(&self.text.review_report(reviewing.review()).join("\n"))
    }

    fn show_board(&mut self) -> io::Result<()> {
        self.say(&diagram(self.playing.game().position()))
    }
}
