//! The game a line at a time, for screen readers, pipes and dumb terminals. No escape codes.

mod analysis;
mod diagram;
mod friend;
mod learning;
mod options;
mod playing;
mod reading;
mod words;

use std::io::{self, Write};
use std::time::Duration;

pub use self::analysis::analyse;
use self::words::Word;
use crate::engine::Engine;
use crate::formats::lines::{self, InputLine};
use crate::game::Game;
use crate::game::swap2::Decision;
use crate::rules::{GameKind, notation};
use crate::session::today;
use crate::session::{Confirmation, First, Launch, Playing, Practising, Reviewing, Solving, Start};
use crate::store::{Language, Problem, Report, Request, Settings, Store};
use crate::text::{Text, plainly};

enum Mode {
    Menu,
    Game,
    Asking(Confirmation),
    Solving(Box<Solving>),
    Done,
}

struct Plain<'a> {
    output: &'a mut dyn Write,
    language: Language,
    /// The game being played with a friend, which has a loop of its own.
    remote_kind: Option<GameKind>,
    store: Store,
    /// Changes last for this run only, so that a script means the same every time.
    settings: Settings,
    two_players: bool,
    playing: Playing,
    /// The review last read out.
    reviewed: Option<Reviewing>,
    practising: Option<Practising>,
    /// The rest of the play that refuted the last wrong answer.
    refutation: Option<String>,
    /// The title of the menu when it was last read out in full.
    menu_title: Option<String>,
    /// The launch's seed, while the game on the board is one that `play` began without the menu.
    unasked: Option<u64>,
    engine: Engine,
    seed: u64,
    mode: Mode,
}

/// Returns why a friend could not be played, if that is how it ended.
pub fn run(launch: Launch, store: Store, output: &mut dyn Write) -> io::Result<Option<String>> {
    let Launch {
        settings,
        language,
        saved_game,
        paused,
        problems,
        two_players,
        first,
        seed,
        ..
    } = launch;
    let mut plain = Plain {
        output,
        language,
        remote_kind: None,
        store,
        settings,
        two_players,
        playing: Playing::new(saved_game, seed),
        reviewed: None,
        practising: None,
        refutation: None,
        menu_title: None,
        unasked: None,
        engine: Engine::default(),
        seed,
        mode: Mode::Menu,
    };
    for problem in &problems {
        plain.warn(problem);
    }
    plain.tell_store(Request::LoadStats);
    match first {
        Some(First::RemoteGame(plan)) => {
            let error = friend::run(&mut plain, plan.clone())?;
            return Ok(error.map(|error| plain.text().net_error(error, &plan)));
        }
        Some(First::Game(start @ Start::Given(_))) => plain.start(start)?,
        // With a game to continue, the menu must offer it.
        Some(First::Game(start)) if !plain.playing.can_continue() => {
            let title = plain.title();
            plain.say(&title)?;
            plain.menu_title = Some(title);
            plain.start(start)?;
            plain.unasked = Some(seed);
        }
        _ => plain.say_all(
            paused
                .first()
                .map(|paused| plain.text().command_to_resume(paused)),
        )?,
    }
    let input = &mut io::stdin().lock();
    while !matches!(plain.mode, Mode::Done) {
        plain.keep_time()?;
        plain.ask()?;
        let line = lines::read(input)?;
        let is_too_late = plain.keep_time()?;
        match line {
            None => plain.mode = Mode::Done,
            // It was typed for a game that has ended.
            Some(InputLine::Text(line))
                if is_too_late && Word::parse(&notation::normalise(&line)).is_none() => {}
            Some(InputLine::TooLong) => {
                plain.say(&plain.text().plain_too_long(lines::MAX_LENGTH))?
            }
            Some(InputLine::Text(line)) => plain.hear(&notation::normalise(&line))?,
        }
        plain.keep_time()?;
        plain.save();
    }
    plain.output.flush().map(|()| None)
}

/// What a player is told before acting.
fn prompt(game: &Game, uncharged: Duration, text: Text) -> Vec<Option<String>> {
    let mut lines = vec![
        text.clocks(game, uncharged),
        text.opening_step(game),
        text.situation(game.position()),
    ];
    let offer = |&decision: &Decision| {
        Some(text.plain_decision(text.decision_word(decision), &text.about_decision(decision)))
    };
    lines.extend(game.decisions().iter().map(offer));
    let status = text.status(game);
    lines.push(Some(if game.decisions().is_empty() {
        text.plain_ask(&status)
    } else {
        status + ":"
    }));
    lines
}

impl Plain<'_> {
    /// The phrases for the game that is being played or solved.
    fn text(&self) -> Text {
        let kind = match &self.mode {
            Mode::Solving(solving) => solving.source().kind(),
            _ => self.remote_kind.unwrap_or(self.playing.game().kind()),
        };
        Text::new(self.language)
            .with_rows_from(self.settings.rows_from)
            .on(kind)
    }

    fn say(&mut self, line: &str) -> io::Result<()> {
        writeln!(self.output, "{}", plainly(line))
    }

    fn say_all(&mut self, lines: impl IntoIterator<Item = String>) -> io::Result<()> {
        for line in lines {
            self.say(&line)?;
        }
        Ok(())
    }

    fn warn(&self, problem: &Problem) {
        let _ = writeln!(io::stderr(), "{}", self.text().problem(problem));
    }

    /// The store's answer, if it has one.
    fn tell_store(&mut self, request: Request) -> Option<Report> {
        let mut answer = None;
        for report in self.store.handle(request) {
            match report {
                Report::Problem(problem) => self.warn(&problem),
                Report::ReadyForMore => self.playing.suggest_larger_games(),
                report => answer = Some(report),
            }
        }
        answer
    }

    fn save(&mut self) {
        for request in self.playing.take_requests() {
            self.tell_store(request);
        }
    }

    fn ask(&mut self) -> io::Result<()> {
        let text = self.text();
        let lines = match &self.mode {
            Mode::Game => {
                let player = text.opening_player(&self.playing);
                [player]
                    .into_iter()
                    .chain(prompt(self.playing.game(), Duration::ZERO, text))
                    .collect()
            }
            Mode::Solving(solving) => self.ask_of_solver(solving),
            Mode::Asking(question) => vec![Some(format!(
                "{} {}",
                text.question(question),
                text.plain_confirm()
            ))],
            Mode::Menu | Mode::Done => self.menu(),
        };
        self.say_all(lines.into_iter().flatten())?;
        self.output.flush()
    }

    /// The game and the opponent that are chosen.
    fn title(&self) -> String {
        let text = self.text();
        let kind = self.settings.game();
        let opponent = if self.two_players {
            text.two_players().into()
        } else {
            text.strength(self.settings.strength.on(kind))
        };
        let name = text.under(text.game_name(kind), self.settings.conditions.on(kind));
        text.plain_title(&name, &opponent)
    }

    /// The whole menu the first time, and after that only what has changed and how to go on.
    fn menu(&mut self) -> Vec<Option<String>> {
        let text = self.text();
        let title = self.title();
        let known = self.menu_title.replace(title.clone());
        let mut lines = vec![
            Some(title).filter(|title| known.as_ref() != Some(title)),
            self.playing
                .can_continue()
                .then(|| text.plain_continue().into()),
        ];
        let choices: &[&str] = match known {
            None => &[text.plain_play(), text.plain_quit(), text.plain_choose()],
            Some(_) => &[text.plain_choose_again()],
        };
        lines.extend(choices.iter().map(|&line| Some(line.into())));
        lines
    }

    fn hear(&mut self, line: &str) -> io::Result<()> {
        if let Some((word, rest)) = Word::parse(line) {
            return self.obey(word, rest);
        }
        match (&self.mode, line) {
            (Mode::Asking(question), _) => {
                if words::is_yes(line) {
                    self.playing.confirm(question.clone());
                }
                self.begin()
            }
            // Scripts answer a menu first, whether or not it was shown.
            (Mode::Game, "1" | "play") if self.is_unasked() => {
                self.start(Start::new(&self.settings, self.two_players))
            }
            (Mode::Game, "0") if self.is_unasked() => self.obey(Word::Quit, ""),
            (Mode::Game, _) => match self.cell(line, self.playing.game().position()) {
                Ok(cell) => self.attempt(|playing| playing.place(cell)),
                Err(complaint) => self.say(&complaint),
            },
            (Mode::Solving(_), _) => self.try_move(line),
            (_, "1" | "play") => self.start(Start::new(&self.settings, self.two_players)),
            (_, "c" | "continue" | "继续") if self.playing.can_continue() => self.begin(),
            (_, "0") => self.obey(Word::Quit, ""),
            _ => self.say(self.text().plain_not_a_choice()),
        }
    }

    fn obey(&mut self, word: Word, rest: &str) -> io::Result<()> {
        let is_solving = matches!(self.mode, Mode::Solving(_));
        let has_no_game = matches!(self.mode, Mode::Menu) && !self.playing.game().has_begun();
        match word {
            Word::Quit => self.mode = Mode::Done,
            Word::Menu => (self.mode, self.menu_title) = (Mode::Menu, None),
            Word::Help => self.help()?,
            Word::Level => self.set_level(rest)?,
            Word::Game => self.set_game(rest)?,
            Word::Size => self.set_size(rest)?,
            Word::Mark => self.set_mark(rest)?,
            Word::Players => self.set_players(rest)?,
            Word::Opening => self.set_opening(rest)?,
            Word::Clock => self.set_clock(rest)?,
            Word::Games => self.list_games()?,
            Word::Stats => self.read_statistics()?,
            Word::Review if !rest.is_empty() => self.review_past_game(rest)?,
            Word::Draw | Word::End => self.say(self.text().plain_only_with_a_friend())?,
            Word::Retry => self.retry()?,
            Word::Lessons | Word::Lesson => self.lesson(rest)?,
            Word::Puzzle => self.puzzle(rest)?,
            Word::Daily => self.daily()?,
            Word::Mistakes => self.mistakes()?,
            Word::Show => self.show_refutation()?,
            Word::Next | Word::Back => self.go_to(word)?,
            Word::Hint if is_solving => self.nudge()?,
            Word::Board | Word::Row | Word::Marks if !has_no_game => self.read_board(word, rest)?,
            Word::Restart if is_solving => self.go_to(word)?,
            _ if is_solving => self.say(self.text().plain_not_in_a_puzzle())?,
            _ if has_no_game => self.say(self.text().plain_no_game())?,
            Word::Take => match words::decision(rest) {
                Some(decision) => self.attempt(|playing| playing.decide(decision))?,
                None => self.say(self.text().no_such_choice())?,
            },
            Word::Undo => self.attempt(Playing::undo)?,
            Word::Redo => self.attempt(Playing::redo)?,
            Word::Hint => self.hint()?,
            Word::Values => self.values()?,
            Word::Review => {
                let reviewing = self.playing.review();
                self.review(reviewing)?;
            }
            Word::Share => self.say_all(self.text().sharing(self.playing.game()))?,
            Word::Save => self.export(&self.playing.game().clone())?,
            Word::Resign => self.attempt(Playing::resign)?,
            Word::Restart | Word::Rematch => self.start(Start::Again(self.settings.mark))?,
            Word::Board | Word::Row | Word::Marks => {}
        }
        Ok(())
    }

    /// With its review, if that is the last one made. At the menu, that review is what is saved.
    fn export(&mut self, game: &Game) -> io::Result<()> {
        let is_meant = |reviewing: &&Reviewing| {
            matches!(self.mode, Mode::Menu)
                || reviewing.played().is_some_and(|(own, _)| own == game)
        };
        let study = match self.reviewed.as_ref().filter(is_meant) {
            Some(reviewing) => self.text().exported_review(reviewing),
            None => self.text().exported(game, today()),
        };
        match self.tell_store(Request::Export(Box::new(study))) {
            Some(Report::Exported(path)) => self.say(&self.text().saved(&path)),
            _ => Ok(()),
        }
    }

    fn help(&mut self) -> io::Result<()> {
        let kind = match &self.mode {
            Mode::Menu => self.settings.game(),
            Mode::Solving(solving) => solving.source().kind(),
            _ => self.playing.game().kind(),
        };
        self.say_all([self.text().rules(kind), self.text().plain_help().into()])
    }
}
