//! The ways into the analysis board: saved work, one game of a file's several, and pasted text.

use super::AnalysisScreen;
use crate::formats::{self, BoardChoice, Cause, Listed, ReadError, Reading};
use crate::game::study::Study;
use crate::rules::{GameKind, NamedGame, State};
use crate::store::Request;
use crate::tui::context::Context;
use crate::tui::frame::Frame;
use crate::tui::keys::{Action, Binding};
use crate::tui::screens::menu::{self, Menu, Pick};
use crate::tui::screens::{Effect, Screen};
use crate::tui::widgets::MenuEntry;

const LISTED_STUDIES: usize = 100;

/// A new board, and the work that is saved.
#[derive(Default)]
pub struct Studies {
    menu: Menu,
}

impl Studies {
    pub fn new(context: &mut Context) -> Self {
        context.studies.clear();
        context.ask_store(Request::ListStudies(LISTED_STUDIES));
        Self::default()
    }
}

impl Screen for Studies {
    fn keys(&self, _: &Context) -> Vec<Binding> {
        menu::keys_with(&[])
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Effect {
        // The first item is the new board, and the last is Back.
        let rows: Vec<usize> = (0..context.studies.len() + 2).collect();
        let screen = match self.menu.act(action, &rows, context.now) {
            Some(Pick::Chosen(0)) => {
                AnalysisScreen::new(Study::new(State::new(context.settings().game())), None)
            }
            Some(Pick::Chosen(row)) if row <= context.studies.len() => {
                let saved = context.studies.swap_remove(row - 1);
                AnalysisScreen::new(saved.study, Some(saved.name))
            }
            Some(Pick::Chosen(_)) => return Effect::Close,
            _ => return Effect::None,
        };
        context.studies.clear();
        Effect::instead(screen)
    }

    fn paste(&mut self, pasted: &str, context: &mut Context) -> Effect {
        open_pasted(pasted, context.settings().game(), context)
    }

    fn draw(&self, context: &Context, frame: &mut Frame) {
        let text = frame.text;
        let mut entries = vec![MenuEntry::new(
            text.new_board(&text.game_name(context.settings().game())),
        )];
        entries.extend(
            context
                .studies
                .iter()
                .map(|saved| MenuEntry::new(text.listed_study(&saved.study, saved.age))),
        );
        entries.push(MenuEntry::new(text.back()));
        self.menu.draw(text.analysis_board(), &entries, frame);
    }
}

/// The games of one file or paste.
pub struct GameList {
    games: Vec<Listed>,
    entries: Vec<MenuEntry>,
    source: String,
    menu: Menu,
}

impl GameList {
    /// `source` names the games in a message.
    pub fn new(games: Vec<Listed>, source: String, context: &Context) -> Self {
        let entry = |(number, game): (usize, &Listed)| {
            MenuEntry::new(context.text().listed_game(number, &game.title()))
        };
        Self {
            entries: (1..).zip(&games).map(entry).collect(),
            games,
            source,
            menu: Menu::default(),
        }
    }
}

impl Screen for GameList {
    fn keys(&self, _: &Context) -> Vec<Binding> {
        menu::keys_with(&[])
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Effect {
        let games: Vec<&Listed> = self.games.iter().collect();
        let Some(Pick::Chosen(game)) = self.menu.act(action, &games, context.now) else {
            return Effect::None;
        };
        match game.open() {
            Ok(reading) => Effect::open(AnalysisScreen::new(reading.study, None)),
            Err(error) => Effect::Say(context.text().read_error(&self.source, &error)),
        }
    }

    fn draw(&self, _: &Context, frame: &mut Frame) {
        self.menu
            .draw(frame.text.which_game(), &self.entries, frame);
    }
}

/// Bare moves are taken to be of this game, or of five in a row if they do not fit its board.
pub fn open_pasted(pasted: &str, kind: GameKind, context: &mut Context) -> Effect {
    let text = context.text();
    let read = |board| {
        let content = formats::read_text(pasted.as_bytes())?;
        formats::read_games(&content.text, board, text.rows_from)
    };
    let games = match read(BoardChoice::default()) {
        Ok(games) if !formats::is_move_list(pasted) => Ok(games),
        Err(error) if !formats::is_move_list(pasted) => Err(error),
        _ => read(BoardChoice::of(kind)).or_else(|error| match error {
            ReadError {
                cause: Cause::NeedsSize(_),
                ..
            } => read(BoardChoice::of(NamedGame::Gomoku.kind())),
            error => Err(error),
        }),
    };
    let reading = match games {
        Ok(games) if games.len() > 1 => {
            return Effect::open(GameList::new(games, text.pasted_text().into(), context));
        }
        games => games.and_then(|games| games[0].open()),
    };
    match reading {
        Ok(Reading {
            study,
            dropped_move,
            ..
        }) => {
            let opened = text.opened_as(&text.game_name(study.kind()));
            let warning = dropped_move.map(|error| text.dropped_move(text.pasted_text(), &error));
            let screen = AnalysisScreen::kept(study, context);
            Effect::Both(Box::new([
                Effect::instead(screen),
                Effect::Say(warning.unwrap_or(opened)),
            ]))
        }
        Err(error) => Effect::Say(text.read_error(text.pasted_text(), &error)),
    }
}
