//! The state of the full-screen game. It does no I/O, and is told the time.

mod actions;
mod choices;
mod replies;

use std::time::{Duration, Instant};

use ratatui::layout::Rect;

use super::keys::Context;
use super::theme::{Abilities, Theme};
use crate::game::Game;
use crate::rules::{Cell, Position};
use crate::session::{Launch, Playing, Reviewing, Solving, Stage, new_game};
use crate::store::{PastGame, Problem, Request, Settings, Stats};
use crate::text::Text;

/// How long the player's own mark is shown before the computer's reply.
const PAUSE: Duration = Duration::from_millis(220);

pub enum Screen {
    MainMenu,
    Boards,
    More,
    PastGames,
    Stats,
    Game,
    Review(Box<ReviewScreen>),
    Puzzle(Box<Solving>),
}

pub struct ReviewScreen {
    pub session: Reviewing,
    /// The screen to go back to, and the item that was selected there.
    from: Screen,
    from_item: usize,
}

/// What is asked about before it is done.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Confirmation {
    Restart,
    /// From a review, while another game is unfinished.
    PlayOn,
    ResetStats,
}

/// Something that takes the keys for a moment, over a screen that is kept.
pub enum Overlay {
    Help,
    Confirm(Confirmation),
    /// What has been typed of a cell's name.
    Prompt(String),
}

pub struct App {
    pub screen: Screen,
    pub overlay: Option<Overlay>,
    /// The selected item of a menu.
    pub selected: usize,
    /// The first line shown of a page.
    pub scroll: usize,
    pub cursor: Cell,
    pub playing: Playing,
    pub settings: Settings,
    pub text: Text,
    /// The answer to the last key, shown until the next.
    pub notice: Option<String>,
    pub problems: Vec<Problem>,
    pub stats: Stats,
    pub past_games: Vec<PastGame>,
    /// How many beats the job under way has taken, for the sign that it is working.
    pub beats: usize,
    /// The size of the last frame, which is what a click refers to.
    pub area: Rect,
    abilities: Abilities,
    has_more_past_games: bool,
    puzzle_seed: u64,
    to_store: Vec<Request>,
    /// When the last key was pressed, from which the pause and the beats are timed.
    last_input: Instant,
    problems_since: Instant,
    /// Until then Enter is ignored, in case it is still held down from the last move.
    guarded_until: Instant,
    quit: bool,
}

impl App {
    pub fn new(launch: Launch, abilities: Abilities, skip_menu: bool, now: Instant) -> Self {
        let playing = Playing::new(launch.saved_game, launch.seed);
        let mut app = Self {
            screen: Screen::MainMenu,
            overlay: None,
            selected: 0,
            scroll: 0,
            cursor: playing.game().rules().centre(),
            playing,
            settings: launch.settings,
            text: Text(launch.language),
            notice: None,
            problems: launch.problems,
            stats: Stats::default(),
            past_games: Vec::new(),
            beats: 0,
            area: Rect::ZERO,
            abilities,
            has_more_past_games: false,
            puzzle_seed: launch.seed,
            to_store: vec![Request::LoadStats],
            last_input: now,
            problems_since: now,
            guarded_until: now,
            quit: false,
        };
        if skip_menu {
            app.start(new_game(&app.settings, launch.two_players));
        }
        app
    }

    pub fn theme(&self) -> Theme {
        Theme::new(self.settings.theme, self.abilities)
    }

    pub fn context(&self) -> Context {
        match (&self.overlay, &self.screen) {
            (Some(Overlay::Help), _) => Context::Help,
            (Some(Overlay::Prompt(_)), _) => Context::Prompt,
            (Some(Overlay::Confirm(_)), _)
            | (None, Screen::Boards | Screen::More | Screen::PastGames) => Context::List,
            (None, Screen::MainMenu) => Context::MainMenu,
            (None, Screen::Stats) => Context::Stats,
            (None, Screen::Game) if self.playing.game().is_over() => Context::GameOver,
            (None, Screen::Game) => Context::Playing,
            (None, Screen::Review(_)) => Context::Review,
            (None, Screen::Puzzle(solving))
                if matches!(solving.stage(), Stage::Failed(..) | Stage::Solved(_)) =>
            {
                Context::PuzzleOver
            }
            (None, Screen::Puzzle(_)) => Context::Puzzle,
        }
    }

    /// The position on screen, if a board is.
    pub fn position(&self) -> Option<Position> {
        match (&self.overlay, &self.screen) {
            (Some(Overlay::Help | Overlay::Confirm(_)), _) => None,
            (_, Screen::Game) => Some(self.playing.game().position().clone()),
            (_, Screen::Review(review)) => {
                Some(review.session.review().position(review.session.step()))
            }
            (_, Screen::Puzzle(solving)) => solving.position(),
            _ => None,
        }
    }

    /// The move that led to the position on screen, where it is worth pointing out.
    pub fn last_move(&self) -> Option<Cell> {
        match &self.screen {
            Screen::Game => {
                let game = self.playing.game();
                let by_computer = |index: &usize| !game.is_human(crate::rules::Mark::after(*index));
                let latest = (0..game.played().len()).rev().find(by_computer).or(game
                    .played()
                    .len()
                    .checked_sub(1)
                    .filter(|_| game.seats == crate::game::Seats::TwoPlayers));
                latest.map(|index| game.played()[index])
            }
            Screen::Review(review) => {
                Some(review.session.review().moves()[review.session.step().checked_sub(1)?])
            }
            Screen::Puzzle(solving) => match *solving.stage() {
                Stage::Asking(reply) => reply,
                Stage::Checking(cell) | Stage::Failed(cell, _) | Stage::Solved(cell) => Some(cell),
                Stage::Preparing => None,
            },
            _ => None,
        }
    }

    pub fn quit(&mut self) {
        self.quit = true;
    }

    pub fn has_quit(&self) -> bool {
        self.quit
    }

    /// What the store must be told, since the last call.
    pub fn take_requests(&mut self) -> Vec<Request> {
        let mut requests = self.playing.take_requests();
        requests.append(&mut self.to_store);
        requests
    }

    fn show(&mut self, screen: Screen) {
        (self.screen, self.overlay, self.selected, self.scroll) = (screen, None, 0, 0);
    }

    fn start(&mut self, game: Game) {
        self.playing.start(game);
        self.show_new_game();
    }

    fn show_new_game(&mut self) {
        self.cursor = self.playing.game().rules().centre();
        self.show(Screen::Game);
    }

    fn start_puzzle(&mut self, number: usize) {
        self.puzzle_seed = self.puzzle_seed.wrapping_add(1);
        self.show(Screen::Puzzle(Box::new(Solving::new(
            number,
            self.puzzle_seed,
        ))));
    }

    fn start_review(&mut self, reviewing: Reviewing) {
        let from = std::mem::replace(&mut self.screen, Screen::MainMenu);
        self.show(Screen::Review(Box::new(ReviewScreen {
            session: reviewing,
            from,
            from_item: self.selected,
        })));
    }
}
