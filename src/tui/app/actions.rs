//! Keys and clicks, and what each action does on each screen.

use std::time::{Duration, Instant};

use super::{App, Confirmation, Overlay, Screen};
use crate::game::Seats;
use crate::rules::{Cell, notation};
use crate::session::Refusal;
use crate::store::Request;
use crate::tui::input::Key;
use crate::tui::keys::{self, Action, Context};
use crate::tui::layout::{Layout, Target};
use crate::tui::menu::Item;
use crate::tui::pages;

/// Longer than the gap between the repeats of a held key.
const REPEAT_GAP: Duration = Duration::from_millis(150);
/// A problem with a file stays on screen at least this long, however fast the player is.
const PROBLEM_TIME: Duration = Duration::from_secs(4);
const LONGEST_PROMPT: usize = 8;
pub(super) const PAST_GAMES_PAGE: usize = 100;

impl App {
    pub fn press(&mut self, key: Key, now: Instant) {
        self.note_input(now);
        let action = keys::action(self.context(), key);
        match (action, &mut self.overlay, key) {
            (Some(Action::Quit), ..) => self.quit(),
            // No move is made blind.
            _ if !Layout::fits(self.area) => {}
            (Some(Action::Select), ..) if now < self.guarded_until => {
                self.guarded_until = self.guarded_until.max(now + REPEAT_GAP)
            }
            (Some(action), ..) => {
                self.guarded_until = now;
                self.act(action, now);
            }
            (None, Some(Overlay::Prompt(typed)), Key::Backspace) => drop(typed.pop()),
            (None, Some(Overlay::Prompt(typed)), Key::Char(c @ ' '..='~'))
                if typed.len() < LONGEST_PROMPT =>
            {
                typed.push(c)
            }
            (None, ..) => {}
        }
    }

    pub fn click(&mut self, x: u16, y: u16, now: Instant) {
        // The click was aimed at the screen as it was, before any waiting reply is played.
        let target = Layout::new(self, self.area).and_then(|layout| layout.target(x, y));
        self.note_input(now);
        match (target, self.context()) {
            (Some(Target::Cell(cell)), Context::Playing | Context::Puzzle) => self.place(cell, now),
            (Some(Target::Item(index)), _) => {
                self.selected = index;
                self.act(Action::Select, now);
            }
            _ => {}
        }
    }

    fn note_input(&mut self, now: Instant) {
        self.end_pause(now);
        (self.last_input, self.beats, self.notice) = (now, 0, None);
        if now >= self.problems_since + PROBLEM_TIME {
            self.problems.clear();
        }
    }

    pub(super) fn act(&mut self, action: Action, now: Instant) {
        match action {
            Action::Move(down, right) => self.steer(down, right),
            Action::Select => self.select(now),
            Action::PlaceAt(index) => {
                if let Some(rules) = self
                    .position()
                    .map(|position| position.rules())
                    .filter(|rules| rules.is_classic())
                {
                    self.place(rules.cell(index), now);
                }
            }
            Action::Play => self.choose(Item::Play, now),
            Action::Prompt => self.overlay = Some(Overlay::Prompt(String::new())),
            Action::CycleLevel
                if matches!(self.screen, Screen::Game)
                    && self.playing.game().seats == Seats::TwoPlayers => {}
            Action::CycleLevel => self.adjust(Item::Level, 1),
            Action::Restart if self.playing.is_long_game() => self.confirm(Confirmation::Restart),
            Action::Restart => self.restart(),
            Action::Undo => match &mut self.screen {
                Screen::Puzzle(solving) => solving.retry(),
                _ => self.attempt(|app| app.playing.undo(), now),
            },
            Action::Redo => self.attempt(|app| app.playing.redo(), now),
            Action::Hint => {
                self.attempt(|app| app.playing.ask_for_hint(), now);
                self.cursor = self.playing.hint().map_or(self.cursor, |hint| hint.cell);
            }
            Action::Values => self.playing.toggle_values(),
            Action::NextPuzzle => self.choose(Item::NextPuzzle, now),
            Action::ResetStats => self.confirm(Confirmation::ResetStats),
            Action::Back => self.go_back(),
            Action::Help => (self.overlay, self.scroll) = (Some(Overlay::Help), 0),
            Action::Quit => self.quit(),
        }
    }

    fn confirm(&mut self, question: Confirmation) {
        (self.overlay, self.selected) = (Some(Overlay::Confirm(question)), 0);
    }

    pub(super) fn restart(&mut self) {
        self.playing.restart();
        self.show_new_game();
    }

    pub(super) fn play_on(&mut self) {
        if let Screen::Review(review) = &self.screen {
            self.start(review.session.play_on());
        }
    }

    fn steer(&mut self, down: isize, right: isize) {
        let items = self.items();
        match (self.context(), &mut self.screen) {
            (Context::Playing | Context::Puzzle, _) => {
                let Some(last) = self.position().map(|position| position.rules().last_cell())
                else {
                    return;
                };
                let step = |from: usize, by, most: usize| from.saturating_add_signed(by).min(most);
                self.cursor = Cell::at(
                    step(self.cursor.row(), down, last.row()),
                    step(self.cursor.col(), right, last.col()),
                );
            }
            (Context::Review, Screen::Review(review)) => review.session.step_by(down + right),
            (Context::Help | Context::Stats, _) => {
                self.scroll = self
                    .scroll
                    .saturating_add_signed(down)
                    .min(pages::most_scroll(self))
            }
            _ if right != 0 => items
                .get(self.selected)
                .into_iter()
                .for_each(|&item| self.adjust(item, right)),
            (_, Screen::PastGames) => {
                self.selected = self
                    .selected
                    .saturating_add_signed(down)
                    .min(items.len() - 1);
                if self.selected + 2 >= items.len() && std::mem::take(&mut self.has_more_past_games)
                {
                    self.to_store.push(Request::ListGames(
                        2 * self.past_games.len().max(PAST_GAMES_PAGE),
                    ));
                }
            }
            // One step wraps round; Home and End stop at the ends.
            _ if down.abs() == 1 => {
                self.selected =
                    (self.selected + items.len()).wrapping_add_signed(down) % items.len().max(1)
            }
            _ => {
                self.selected = self
                    .selected
                    .saturating_add_signed(down)
                    .min(items.len().saturating_sub(1))
            }
        }
    }

    fn select(&mut self, now: Instant) {
        if let Some(Overlay::Prompt(typed)) = self
            .overlay
            .take_if(|overlay| matches!(overlay, Overlay::Prompt(_)))
        {
            let Some(rules) = self.position().map(|position| position.rules()) else {
                return;
            };
            match notation::typed_move(&typed, rules) {
                Ok(cell) => self.place(cell, now),
                Err(error) => self.notice = Some(self.text.typing_error(error, rules)),
            }
        } else if let Some(&item) = self.items().get(self.selected) {
            self.choose(item, now);
        } else if matches!(self.screen, Screen::Review(_)) {
            if self.playing.can_continue() {
                self.confirm(Confirmation::PlayOn)
            } else {
                self.play_on()
            }
        } else {
            self.place(self.cursor, now);
        }
    }

    fn place(&mut self, cell: Cell, now: Instant) {
        self.cursor = cell;
        let place = |app: &mut Self| match &mut app.screen {
            Screen::Puzzle(solving) => solving.place(cell),
            _ => app.playing.place(cell),
        };
        self.attempt(place, now);
    }

    fn attempt(&mut self, change: impl FnOnce(&mut Self) -> Result<(), Refusal>, now: Instant) {
        match change(self) {
            Ok(()) => self.guard_result(now),
            Err(refusal) => self.notice = Some(self.text.refusal(refusal)),
        }
    }

    /// Goes one screen out, and selects the item that led in.
    pub(super) fn go_back(&mut self) {
        if self.overlay.take().is_some() {
            self.scroll = 0;
            self.selected = self.selected.min(self.items().len().saturating_sub(1));
            return;
        }
        let (screen, entrance) = match std::mem::replace(&mut self.screen, Screen::MainMenu) {
            Screen::Review(review) => {
                (self.screen, self.selected) = (review.from, review.from_item);
                return;
            }
            Screen::Boards => (Screen::MainMenu, Item::Board),
            Screen::More => (Screen::MainMenu, Item::More),
            Screen::Puzzle(_) => (Screen::MainMenu, Item::Puzzles),
            Screen::PastGames => (Screen::More, Item::PastGames),
            Screen::Stats => (Screen::More, Item::Stats),
            Screen::Game | Screen::MainMenu => (Screen::MainMenu, Item::Continue),
        };
        self.show(screen);
        self.select_item(entrance);
    }

    pub(super) fn select_item(&mut self, wanted: Item) {
        self.selected = self
            .items()
            .iter()
            .position(|&item| item == wanted)
            .unwrap_or(0);
    }

    /// The level that `d` steps on from: the game's own while it is on screen.
    pub(super) fn level_in_view(&self) -> crate::preferences::Level {
        match (&self.screen, self.playing.game().seats) {
            (Screen::Game, Seats::Computer { level, .. }) => level,
            _ => self.settings.level,
        }
    }
}
