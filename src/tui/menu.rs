//! What is on each menu, and how its items read.

use super::app::{App, Confirmation, Overlay, Screen};
use crate::preferences::Language;
use crate::rules::Ruleset;
use crate::session::Stage;
use crate::text::Text;

pub const NAMED_BOARDS: [Ruleset; 3] = [Ruleset::CLASSIC, Ruleset::FOUR, Ruleset::GOMOKU];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Item {
    Continue,
    Play,
    Level,
    Mark,
    TwoPlayers,
    Board,
    Puzzles,
    More,
    Help,
    Quit,
    Back,
    NamedBoard(Ruleset),
    Rows,
    Columns,
    WinLength,
    Exact,
    PastGames,
    Stats,
    Theme,
    Language,
    Mouse,
    PastGame(usize),
    PlayAgain,
    Review,
    MainMenu,
    NextPuzzle,
    TryAgain,
    Yes,
    No,
}

/// An item as it reads.
pub struct Entry {
    pub label: String,
    /// The value of a setting, which left and right change.
    pub value: Option<String>,
}

impl App {
    /// The items of the menu on screen, if there is one.
    pub fn items(&self) -> Vec<Item> {
        use Item::*;
        match (&self.overlay, &self.screen) {
            (Some(Overlay::Confirm(_)), _) => vec![No, Yes],
            (Some(_), _) => Vec::new(),
            (None, Screen::MainMenu) => {
                let resume = self.playing.can_continue().then_some(Continue);
                resume
                    .into_iter()
                    .chain([
                        Play, Level, Mark, Board, TwoPlayers, Puzzles, More, Help, Quit,
                    ])
                    .collect()
            }
            (None, Screen::Boards) => NAMED_BOARDS
                .map(NamedBoard)
                .into_iter()
                .chain([Rows, Columns, WinLength, Exact, Play, Back])
                .collect(),
            (None, Screen::More) => vec![PastGames, Stats, Theme, Language, Mouse, Back],
            (None, Screen::PastGames) => (0..self.past_games.len())
                .map(PastGame)
                .chain([Back])
                .collect(),
            (None, Screen::Game) if self.playing.game().is_over() => {
                vec![PlayAgain, Review, MainMenu, Quit]
            }
            (None, Screen::Puzzle(solving)) => match solving.stage() {
                Stage::Solved(_) => vec![NextPuzzle, MainMenu],
                Stage::Failed(..) => vec![TryAgain, NextPuzzle, MainMenu],
                _ => Vec::new(),
            },
            (None, _) => Vec::new(),
        }
    }

    /// `cramped` asks for the shortest wording.
    pub fn entry(&self, item: Item, cramped: bool) -> Entry {
        let (text, settings) = (self.text, &self.settings);
        let action = |label: &str| Entry {
            label: label.into(),
            value: None,
        };
        let either = |long, short| action(if cramped { short } else { long });
        let setting = |label: &str, value: &dyn ToString| Entry {
            label: label.into(),
            value: Some(value.to_string()),
        };
        match item {
            Item::Continue => action(text.continue_game()),
            Item::Play => action(text.play()),
            Item::Level => setting(text.level_label(), &text.level(settings.level)),
            Item::Mark => setting(text.mark_label(), &settings.mark),
            Item::TwoPlayers => action(text.two_players()),
            Item::Board if cramped => setting(
                text.board_label(),
                &format!("{}×{}", settings.board.rows(), settings.board.cols()),
            ),
            Item::Board => setting(text.board_label(), &text.board(settings.board)),
            Item::Puzzles => action(text.puzzles()),
            Item::More => action(text.more()),
            Item::Help => action(text.help()),
            Item::Quit => action(text.quit()),
            Item::Back => action(text.back()),
            Item::NamedBoard(rules) => action(&text.board(rules)),
            Item::Rows => setting(text.rows_label(), &settings.board.rows()),
            Item::Columns => setting(text.columns_label(), &settings.board.cols()),
            Item::WinLength => setting(text.win_label(), &settings.board.win()),
            Item::Exact => setting(text.exact_label(), &text.switch(settings.board.is_exact())),
            Item::PastGames => action(text.past_games()),
            Item::Stats => action(text.statistics()),
            Item::Theme => setting(text.theme_label(), &text.theme(settings.theme)),
            // The label is in both languages, for whoever has landed in the wrong one.
            Item::Language
                if cramped || (self.theme().ascii && text == Text(Language::English)) =>
            {
                setting(text.language_label_short(), &text.language_name())
            }
            Item::Language => setting(text.language_label(), &text.language_name()),
            Item::Mouse => setting(text.mouse_label(), &text.switch(settings.mouse)),
            Item::PastGame(index) => {
                let past = &self.past_games[index];
                let game = &past.game;
                let columns = [
                    text.result(game.position().outcome(), game.seats),
                    text.opponent(game.seats).into(),
                    text.board(game.rules()),
                ];
                let pad = |(column, width): (&String, usize)| {
                    super::wrap::padded(column, if cramped { 0 } else { width }) + " "
                };
                action(
                    &(columns
                        .iter()
                        .zip([14, 12, 19])
                        .map(pad)
                        .collect::<String>()
                        + &text.age(past.age)),
                )
            }
            Item::PlayAgain => either(text.play_again(), text.play_again_short()),
            Item::Review => action(text.review()),
            Item::MainMenu => either(text.main_menu(), text.main_menu_short()),
            Item::NextPuzzle => either(text.next_puzzle(), text.next_puzzle_short()),
            Item::TryAgain => either(text.try_again(), text.try_again_short()),
            Item::Yes => action(text.yes()),
            Item::No => action(text.no()),
        }
    }
}

/// The words above the menu on screen.
pub fn title(app: &App) -> String {
    let text = app.text;
    match (&app.overlay, &app.screen) {
        (Some(Overlay::Confirm(Confirmation::Restart)), _) => text.ask_restart().into(),
        (Some(Overlay::Confirm(Confirmation::ResetStats)), _) => text.ask_reset().into(),
        (Some(Overlay::Confirm(Confirmation::PlayOn)), _) => text.ask_play_on().into(),
        (_, Screen::Boards) => text.board(app.settings.board),
        (_, Screen::More) => text.more().into(),
        (_, Screen::PastGames) if app.past_games.is_empty() => text.no_past_games().into(),
        (_, Screen::PastGames) => text.past_games().into(),
        (_, Screen::MainMenu) => "noughts".into(),
        _ => String::new(),
    }
}
