//! What each menu item does.

use std::time::Instant;

use super::actions::PAST_GAMES_PAGE;
use super::{App, Confirmation, Overlay, Screen};
use crate::preferences::Choice;
use crate::rules::Ruleset;
use crate::session::{Reviewing, new_game};
use crate::store::{Request, Setting};
use crate::text::Text;
use crate::tui::keys::Action;
use crate::tui::menu::{Item, NAMED_BOARDS};

impl App {
    /// Enter on an item.
    pub(super) fn choose(&mut self, item: Item, now: Instant) {
        match item {
            Item::Continue => {
                let game = self.playing.game();
                self.cursor = self.cursor_within(game.rules());
                self.show(Screen::Game);
            }
            Item::Play | Item::TwoPlayers => {
                self.start(new_game(&self.settings, item == Item::TwoPlayers))
            }
            Item::PlayAgain => self.restart(),
            Item::Board => {
                self.show(Screen::Boards);
                let named = NAMED_BOARDS.contains(&self.settings.board);
                self.select_item(if named {
                    Item::NamedBoard(self.settings.board)
                } else {
                    Item::Rows
                });
            }
            Item::NamedBoard(rules) => {
                self.set(Setting::Board(rules));
                self.show(Screen::MainMenu);
                self.select_item(Item::Play);
            }
            Item::Puzzles => self.start_puzzle(self.stats.puzzles_solved as usize),
            Item::NextPuzzle => {
                if let Screen::Puzzle(solving) = &self.screen {
                    self.start_puzzle(solving.number() + 1);
                }
            }
            Item::TryAgain => self.act(Action::Undo, now),
            Item::More => self.show(Screen::More),
            Item::PastGames => {
                self.to_store.push(Request::ListGames(PAST_GAMES_PAGE));
                self.show(Screen::PastGames);
            }
            Item::Stats => {
                self.to_store.push(Request::LoadStats);
                self.show(Screen::Stats);
            }
            Item::PastGame(index) => {
                self.start_review(Reviewing::new(&self.past_games[index].game))
            }
            Item::Review => self.start_review(Reviewing::new(self.playing.game())),
            Item::Yes => match self.overlay.take() {
                Some(Overlay::Confirm(Confirmation::ResetStats)) => {
                    self.to_store.push(Request::ResetStats)
                }
                Some(Overlay::Confirm(Confirmation::PlayOn)) => self.play_on(),
                _ => self.restart(),
            },
            Item::Help => self.act(Action::Help, now),
            Item::Quit => self.quit(),
            Item::Back | Item::No | Item::MainMenu => self.go_back(),
            Item::Level
            | Item::Mark
            | Item::Rows
            | Item::Columns
            | Item::WinLength
            | Item::Exact
            | Item::Theme
            | Item::Language
            | Item::Mouse => {
                self.adjust(item, 1);
            }
        }
    }

    /// A puzzle on another board may have moved the cursor off this one.
    fn cursor_within(&self, rules: Ruleset) -> crate::rules::Cell {
        if rules.contains(self.cursor) {
            self.cursor
        } else {
            rules.centre()
        }
    }

    /// Left or right on an item.
    pub(super) fn adjust(&mut self, item: Item, steps: isize) {
        let board = self.settings.board;
        let (rows, cols, win) = (board.rows(), board.cols(), board.win());
        let cycle = |value: usize, least: usize, most: usize| {
            least
                + (value as isize - least as isize + steps).rem_euclid((most - least + 1) as isize)
                    as usize
        };
        let side = |length| cycle(length, Ruleset::MIN_SIDE, Ruleset::MAX_SIDE);
        let custom = |rows: usize, cols: usize, win: usize| {
            Setting::Board(
                Ruleset::new(rows, cols, win.min(rows.max(cols)))
                    .unwrap_or(board)
                    .with_exact(board.is_exact()),
            )
        };
        self.set(match item {
            Item::Level => Setting::Level(self.level_in_view().cycle(steps)),
            Item::Mark => Setting::Mark(self.settings.mark.other()),
            Item::Board => {
                let next = NAMED_BOARDS
                    .iter()
                    .position(|&named| named == board)
                    .map_or(0, |index| cycle(index, 0, NAMED_BOARDS.len() - 1));
                Setting::Board(NAMED_BOARDS[next])
            }
            Item::Rows => custom(side(rows), cols, win),
            Item::Columns => custom(rows, side(cols), win),
            Item::WinLength => custom(rows, cols, cycle(win, Ruleset::MIN_SIDE, rows.max(cols))),
            Item::Exact => Setting::Board(board.with_exact(!board.is_exact())),
            Item::Theme => Setting::Theme(self.settings.theme.cycle(steps)),
            Item::Language => Setting::Language(self.text.0.cycle(steps)),
            Item::Mouse => Setting::Mouse(!self.settings.mouse),
            _ => return,
        });
    }

    fn set(&mut self, setting: Setting) {
        self.settings.set(setting);
        self.to_store.push(Request::Set(setting));
        match setting {
            Setting::Language(language) => self.text = Text(language),
            Setting::Level(level) if matches!(self.screen, Screen::Game) => {
                self.playing.set_level(level);
                self.notice = Some(self.text.level_is(self.text.level(level)));
            }

            _ => {}
        }
    }
}
