//! The ways into the analysis board: saved work, and pasted text.

use super::{AnalysisScreen, GameList};
use crate::formats::{self, BoardChoice, Collection, MAX_BYTES, move_list};
use crate::game::study::Study;
use crate::rules::{GameKind, State};
use crate::store::Request;
use crate::tui::context::Context;
use crate::tui::frame::Frame;
use crate::tui::keys::{Action, Binding};
use crate::tui::screens::menu::{self, Menu, Pick};
use crate::tui::screens::{Effect, Screen};
use crate::tui::widgets::MenuEntry;

const FIRST_PAGE: usize = 100;

/// A new board, and the work that is saved.
#[derive(Default)]
pub struct Studies {
    menu: Menu,
}

impl Studies {
    pub fn new(context: &mut Context) -> Self {
        context.studies.clear();
        context.has_more_studies = false;
        context.ask_store(Request::ListStudies(FIRST_PAGE));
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
        let pick = self.menu.act(action, &rows, context.now);
        if self.menu.selected() + 2 >= rows.len() && std::mem::take(&mut context.has_more_studies) {
            context.ask_store(Request::ListStudies(2 * rows.len().max(FIRST_PAGE)));
        }
        let screen = match pick {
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

/// Bare moves are taken to be of this game, or of five in a row if they do not fit it.
pub fn open_pasted(pasted: &str, kind: GameKind, context: &mut Context) -> Effect {
    let text = context.text();
    let source = text.pasted_text();
    let read = |board| {
        let content = formats::read_text(pasted.as_bytes(), MAX_BYTES)?;
        Collection::new(content.text, board, text.rows_from)
    };
    let reading = if formats::is_move_list(pasted) {
        move_list::in_this_game_or_gomoku(kind, |kind| read(BoardChoice::of(kind))?.open(0))
    } else {
        match read(BoardChoice::default()) {
            Ok(games) if games.count() > 1 => {
                return Effect::open(GameList::new(games, source.into(), String::new(), context));
            }
            games => games.and_then(|games| games.open(0)),
        }
    };
    match reading {
        Ok(reading) => {
            let answer = text
                .warnings(source, &reading)
                .unwrap_or_else(|| text.opened_as(&text.game_name(reading.game.kind())));
            let screen = AnalysisScreen::kept(reading.study, context);
            Effect::Both(Box::new([Effect::instead(screen), Effect::Say(answer)]))
        }
        Err(error) => Effect::Say(text.read_error(source, &error)),
    }
}
