//! The game a line at a time, for screen readers, pipes and dumb terminals. No escape codes.

mod analysis;
mod daily;
mod diagram;
mod friend;
mod keyboard;
mod learning;
mod options;
mod players;
mod playing;
mod reading;
#[cfg(unix)]
mod signals;
mod words;

use std::cell::RefCell;
use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

pub use self::analysis::analyse;
use self::friend::FriendGame;
use self::keyboard::{Keyboard, Typed};
use self::words::{Opponent, Word};
use crate::engine::{Engine, Strength};
use crate::formats::lines::{self, InputLine};
use crate::game::Game;
use crate::game::series::Series;
use crate::game::swap2::Decision;
use crate::rules::{GameKind, notation};
use crate::session::remote::Command;
use crate::session::today;
use crate::session::{
    Aid, Confirmation, FirstScreen, Launch, Playing, Practising, Remark, Reviewing, Solving, Start,
};
use crate::store::{Language, PlayerChange, Problem, Report, Request, Settings, Store};
use crate::text::{Text, plainly};

enum Mode {
    Menu,
    Game,
    Asking(Confirmation),
    /// The player is asked whether to do that.
    Removing(PlayerChange),
    Solving(Box<Solving>),
    WithFriend(Box<FriendGame>),
    /// With the reason why a friend could not be played, if that is how it ended.
    Done(Option<String>),
}

struct Plain<'a> {
    output: RefCell<&'a mut dyn Write>,
    keyboard: Keyboard,
    language: Language,
    store: Store,
    /// Changes last for this run only, so that a script means the same every time.
    settings: Settings,
    /// The level that was asked for, which holds for every game after it.
    level: Option<Strength>,
    two_players: bool,
    playing: Playing,
    /// The review last read out.
    reviewed: Option<Reviewing>,
    practising: Option<Practising>,
    /// The rest of the play that refuted the last wrong answer.
    refutation: Option<String>,
    /// The title of the menu when it was last read out in full.
    menu_title: Option<String>,
    engine: Engine,
    seed: u64,
    mode: Mode,
}

/// Returns why a friend could not be played, if that is how it ended.
pub fn run(launch: Launch, store: Store, output: &mut dyn Write) -> io::Result<Option<String>> {
    let Launch {
        settings,
        language,
        level,
        standing,
        saved_games,
        paused,
        problems,
        two_players,
        first,
        seed,
        ..
    } = launch;
    let mut plain = Plain {
        output: RefCell::new(output),
        keyboard: Keyboard::listen()?,
        language,
        store,
        settings,
        level,
        two_players,
        playing: Playing::new(saved_games, standing, seed),
        reviewed: None,
        practising: None,
        refutation: None,
        menu_title: None,
        engine: Engine::default(),
        seed,
        mode: Mode::Menu,
    };
    // There are no keys here to go wrong.
    for problem in problems
        .iter()
        .filter(|problem| !matches!(problem, Problem::Keys(..)))
    {
        plain.warn(problem);
    }
    plain.playing.warns_of_help = io::stdin().is_terminal();
    plain.tell_store(Request::LoadProgress);
    plain.tell_store(Request::LoadDueDate);
    match first {
        Some(FirstScreen::Daily(day)) => plain.open_day(day.unwrap_or_else(today))?,
        Some(FirstScreen::RemoteGame(plan)) => plain.play_friend(plan)?,
        Some(FirstScreen::Game(start @ Start::Given(_))) => plain.start(start)?,
        // With a game to continue, the menu must offer it.
        Some(FirstScreen::Game(start)) if !plain.playing.can_continue() => {
            let title = plain.title();
            plain.say(&title)?;
            plain.menu_title = Some(title);
            plain.start(start)?;
        }
        _ => plain.say_all(
            paused
                .first()
                .map(|paused| plain.text().command_to_resume(paused)),
        )?,
    }
    let failure = loop {
        let line = match &mut plain.mode {
            Mode::Done(failure) => break failure.take(),
            Mode::WithFriend(_) => plain.await_line()?,
            _ => plain.ask_for_line()?,
        };
        match line {
            Some(InputLine::Text(line)) => plain.hear(&line)?,
            Some(InputLine::TooLong) => {
                plain.say(&plain.text().plain_too_long(lines::MAX_LENGTH))?
            }
            None => {}
        }
        plain.keep_time()?;
        plain.save();
    };
    let flushed = plain.flush();
    // Dropping the store is its last try at what it could not save.
    drop(plain.store);
    plain.keyboard.pass_on_signal()?;
    flushed.map(|()| failure)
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
            Mode::WithFriend(friend_game) => friend_game.view().kind().unwrap_or(GameKind::CLASSIC),
            _ => self.playing.game().kind(),
        };
        Text::new(self.language)
            .for_typed_words()
            .with_settings(&self.settings)
            .on(kind)
    }

    /// The game on the board, here or with a friend.
    fn game(&self) -> Option<&Game> {
        match &self.mode {
            Mode::WithFriend(friend_game) => friend_game.view().board().map(Series::game),
            Mode::Menu if !self.playing.game().has_begun() => None,
            Mode::Solving(_) => None,
            _ => Some(self.playing.game()),
        }
    }

    fn flush(&self) -> io::Result<()> {
        self.output.borrow_mut().flush()
    }

    fn say(&self, line: &str) -> io::Result<()> {
        writeln!(self.output.borrow_mut(), "{}", plainly(line))
    }

    fn say_all(&self, lines: impl IntoIterator<Item = String>) -> io::Result<()> {
        for line in lines {
            self.say(&line)?;
        }
        Ok(())
    }

    /// Reads out a session's remarks on its game.
    fn tell<'a>(
        &self,
        game: &Game,
        remarks: impl IntoIterator<Item = Remark<'a>>,
    ) -> io::Result<()> {
        let text = self.text();
        self.say_all(remarks.into_iter().map(|remark| text.remark(game, &remark)))
    }

    fn warn(&self, problem: &Problem) {
        let _ = writeln!(io::stderr(), "{}", self.text().problem(problem));
    }

    /// The store's answer, if it has one.
    fn tell_store(&mut self, request: Request) -> Option<Report> {
        if let Request::Achieve(achievement) = request {
            self.playing.standing.progress.add(achievement);
        }
        let mut answer = None;
        for report in self.store.handle(request) {
            match report {
                Report::Problem(problem) => self.warn(&problem),
                Report::RunEnded => drop(self.say(self.text().run_ended())),
                Report::Progress(progress) => self.playing.standing.progress = progress,
                Report::MistakesDue(day) => self.playing.standing.mistakes_due = day,
                Report::Stats(stats) => self.playing.standing.stats = stats,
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

    /// None if there is nothing to obey.
    fn ask_for_line(&mut self) -> io::Result<Option<InputLine>> {
        self.keep_time()?;
        self.ask()?;
        let mut is_too_late = false;
        let typed = loop {
            let typed = self.keyboard.poll()?;
            let is_at_board = matches!(self.mode, Mode::Game);
            is_too_late |= self.playing.keep_time(Instant::now(), is_at_board);
            self.save();
            if let Some(typed) = typed {
                break typed;
            }
            let next_second = self.playing.next_second();
            if next_second.is_some() {
                self.keyboard.catch_signals()?;
            }
            self.keyboard.sleep(next_second);
        };
        // A loss on time is told only now, so that it does not cut into what is being typed.
        if is_too_late && !self.keyboard.is_interrupted() {
            self.carry_on()?;
        }
        Ok(match typed {
            Typed::End => {
                self.mode = Mode::Done(None);
                None
            }
            // The clock ran out while this line was typed, so it is dropped unless it is a command.
            Typed::Line(InputLine::Text(line))
                if is_too_late && Word::parse(&notation::normalise(&line)).is_none() =>
            {
                None
            }
            Typed::Line(line) => Some(line),
        })
    }

    fn ask(&mut self) -> io::Result<()> {
        let text = self.text();
        let lines = match &self.mode {
            Mode::Game => {
                let player = text.opening_player(self.playing.game(), self.playing.player_one());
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
            Mode::Removing(_) => vec![Some(format!(
                "{} {}",
                text.ask_remove(),
                text.plain_confirm()
            ))],
            Mode::Menu => self.menu(),
            Mode::WithFriend(_) | Mode::Done(_) => Vec::new(),
        };
        self.say_all(lines.into_iter().flatten())?;
        self.flush()
    }

    /// The game and the opponent that are chosen.
    fn title(&self) -> String {
        let text = self.text();
        let kind = self.settings.game;
        let opponent = if self.two_players {
            text.two_players().into()
        } else {
            text.strength(self.playing.standing.level(kind, &self.settings))
        };
        let name = text.under(text.game_name(kind), self.settings.conditions.on(kind));
        let title = text.plain_title(&name, &opponent);
        match self.store.players().name() {
            Some(player) => format!("{title}\n{}", text.playing_as(player)),
            None => title,
        }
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
        let has_coach_said_it = known.is_some()
            && self.playing.game().is_over()
            && self.playing.game().kind() == self.settings.game;
        if known != self.menu_title && !has_coach_said_it {
            lines.insert(1, self.offer());
        }
        let choices: &[&str] = match known {
            None => &[text.plain_play(), text.plain_quit(), text.plain_choose()],
            Some(_) => &[text.plain_choose_again()],
        };
        lines.extend(choices.iter().map(|&line| Some(line.into())));
        lines
    }

    fn hear(&mut self, typed: &str) -> io::Result<()> {
        let line = &*notation::normalise(typed);
        let word = Word::parse(line);
        let is_with_friend = matches!(self.mode, Mode::WithFriend(_));
        match (word, &self.mode, line) {
            (Some((Word::Quit, _)), ..) | (None, Mode::Menu, "0") => self.mode = Mode::Done(None),
            (_, Mode::Removing(change), _) if words::is_yes(line) => {
                self.change_players(&change.clone())?
            }
            (_, Mode::Removing(_), _) => self.mode = Mode::Menu,
            (Some((Word::Help, _)), ..) => self.help()?,
            (Some((word @ (Word::Player | Word::Rename | Word::Remove), _)), ..)
                if !is_with_friend =>
            {
                self.obey_on_players(word, words::after_the_first(typed))?
            }
            (Some((Word::Names, _)), ..) if !is_with_friend => self.set_names(typed)?,
            (None, Mode::Menu, "1" | "play") => {
                let standing = &self.playing.standing;
                self.playing
                    .begin(Start::new(&self.settings, standing, self.two_players));
                self.begin()?
            }
            (None, Mode::Menu, "c" | "continue" | "继续") if self.playing.can_continue() => {
                self.playing.resume();
                self.begin()?
            }
            (None, Mode::Menu, _) => self.say(self.text().plain_not_a_choice())?,
            (None, Mode::Solving(_), _) => self.try_move(line)?,
            (None, Mode::Asking(question), _) => {
                if words::is_yes(line) {
                    self.playing.confirm(question.clone());
                }
                self.begin()?
            }
            (None, Mode::WithFriend(_), _) if words::is_yes(line) || words::is_no(line) => {
                self.answer(words::is_yes(line))?
            }
            _ => match (words::player_action(line, self.text()), word) {
                (Some(_), _) if self.game().is_none() => self.say_there_is_no_game()?,
                (Some(Err(complaint)), _) => self.say(&complaint)?,
                (Some(Ok(action)), _) if is_with_friend => {
                    self.command(Command::Act(action.into()))
                }
                (Some(Ok(action)), _) => self.attempt(|playing| playing.act(action))?,
                (None, Some((word, rest))) if is_with_friend => {
                    self.obey_with_friend(word, rest)?
                }
                (None, Some((word, rest))) => self.obey_alone(word, rest)?,
                (None, None) => {}
            },
        }
        Ok(())
    }

    fn say_there_is_no_game(&self) -> io::Result<()> {
        let text = self.text();
        self.say(match self.mode {
            Mode::Solving(_) => text.plain_not_in_a_puzzle(),
            Mode::WithFriend(_) => text.no_friend(),
            _ => text.plain_no_game(),
        })
    }

    fn obey_alone(&mut self, word: Word, rest: &str) -> io::Result<()> {
        let is_solving = matches!(self.mode, Mode::Solving(_));
        if let (Word::Share, Some(day)) = (word, self.day_being_solved()) {
            return self.share_day(day);
        }
        match word {
            Word::Menu => {
                (self.mode, self.menu_title) = (Mode::Menu, None);
                Ok(())
            }
            Word::Level => self.set_level(rest),
            Word::Game => self.set_game(rest),
            Word::Size => self.set_size(rest),
            Word::Mark => self.set_mark(rest),
            Word::Players => self.set_players(rest),
            Word::Opening => self.set_opening(rest),
            Word::Clock => self.set_clock(rest),
            Word::Games => self.list_games(),
            Word::Stats => self.read_statistics(),
            Word::Ladder => self.read_ladder(),
            Word::Review if !rest.is_empty() => self.review_past_game(rest),
            Word::Draw | Word::End => self.say(self.text().plain_only_with_a_friend()),
            Word::Retry => self.retry(),
            Word::Lesson => self.lesson(rest),
            Word::Puzzle => self.puzzle(rest),
            Word::Daily => self.daily(rest),
            Word::Calendar => self.calendar(rest),
            Word::Mistakes => self.mistakes(),
            Word::Show => self.show_refutation(),
            Word::Next if !is_solving => self.take_next_step(),
            Word::Next | Word::Back => self.go_to(word),
            Word::Hint if is_solving => self.nudge(),
            Word::Restart if is_solving => self.go_to(word),
            _ if self.game().is_none() => self.obey_anywhere(word, rest),
            Word::Redo => self.attempt(Playing::redo),
            Word::Hint => self.hint(),
            Word::Values => self.values(),
            Word::Review => {
                if let Err(refusal) = self.playing.warn_of(Aid::Review) {
                    return self.say(&self.text().refusal(refusal));
                }
                let reviewing = self.playing.review();
                self.review(reviewing)
            }
            Word::Restart | Word::Rematch => self.start(Start::Again(self.settings.mark)),
            _ => self.obey_anywhere(word, rest),
        }
    }

    /// The words that only read the board, whoever it is played with.
    fn obey_anywhere(&mut self, word: Word, rest: &str) -> io::Result<()> {
        let position = match &self.mode {
            Mode::Solving(solving) => solving.position(),
            _ => self.game().map(|game| game.position().clone()),
        };
        match (word, self.game().cloned(), position) {
            (Word::Board | Word::Row | Word::Marks, _, Some(position)) => {
                self.read_position(&position, word, rest)
            }
            (Word::Share, Some(game), _) => self.say_all(self.text().sharing(&game)),
            (Word::Save, Some(game), _) => self.export(&game),
            (_, None, _) => self.say_there_is_no_game(),
            (_, Some(_), _) => self.say(self.text().not_with_a_friend()),
        }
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

    fn help(&self) -> io::Result<()> {
        let text = self.text();
        let (kind, opponent) = match self.mode {
            Mode::Menu => (self.settings.game, Opponent::Local),
            Mode::WithFriend(_) => (text.kind(), Opponent::Remote),
            _ => (text.kind(), Opponent::Local),
        };
        self.say(&text.rules(kind))?;
        self.say_all(words::help(opponent, text))
    }
}
