//! The ways into the analysis board: saved work, and pasted text.

use super::{AnalysisScreen, GameList};
use crate::formats::{self, BoardChoice, Collection, MAX_BYTES, ReadError};
use crate::game::study::Study;
use crate::rules::{GameKind, State};
use crate::session::Origin;
use crate::store::{Report, Request, SavedStudy};
use crate::tui::context::Context;
use crate::tui::frame::Frame;
use crate::tui::keys::Keys;
use crate::tui::screens::menu::{self, Menu, MenuAction};
use crate::tui::screens::{Controls, Effect, Event, Screen};
use crate::tui::widgets::MenuEntry;

const FIRST_PAGE: usize = 100;

/// A new board, and the work that is saved.
#[derive(Default)]
pub struct Studies {
    saved: Vec<SavedStudy>,
    has_more: bool,
    menu: Menu,
    /// The board of the one that was chosen, once the store has read it, and any warnings.
    opened: Option<(AnalysisScreen, Option<String>)>,
}

impl Studies {
    pub fn new(context: &mut Context) -> Self {
        context.ask_store(Request::ListStudies(FIRST_PAGE));
        Self::default()
    }
}

impl Controls for Studies {
    type Action = MenuAction;

    fn bind(&self, keys: &mut Keys<MenuAction>, _: &Context) {
        menu::bind_alone(keys, &[]);
    }

    fn act(&mut self, action: MenuAction, context: &mut Context) -> Effect {
        // The first item is the new board, and the last is Back.
        let rows: Vec<usize> = (0..self.saved.len() + 2).collect();
        let pick = self.menu.choose(action, &rows, context.now);
        if self.menu.selected() + 2 >= rows.len() && std::mem::take(&mut self.has_more) {
            context.ask_store(Request::ListStudies(2 * rows.len().max(FIRST_PAGE)));
        }
        match pick {
            Some(0) => {
                let study = Study::new(State::new(context.settings().game));
                Effect::instead(AnalysisScreen::new(study, None))
            }
            Some(row) if row <= self.saved.len() => {
                context.ask_store(Request::OpenStudy(self.saved[row - 1].file_name.clone()));
                Effect::Say(context.text().opening_study().into())
            }
            Some(_) => Effect::Close,
            None => Effect::None,
        }
    }
}

impl Screen for Studies {
    fn draw(&self, context: &Context, frame: &mut Frame) {
        let text = frame.text;
        let mut entries = vec![MenuEntry::new(
            text.new_board(&text.game_name(context.settings().game)),
        )];
        entries.extend(
            self.saved
                .iter()
                .map(|saved| MenuEntry::new(text.listed_study(saved))),
        );
        entries.push(MenuEntry::new(text.back()));
        self.menu.draw(text.analysis_board(), &entries, frame);
    }

    fn update(&mut self, event: Event, context: &mut Context) -> Effect {
        match event {
            Event::Stored(Report::Studies(saved, has_more)) => {
                (self.saved, self.has_more) = (saved.clone(), *has_more)
            }
            Event::Stored(Report::Study(reading, file_name)) => {
                let board = AnalysisScreen::new(reading.study.clone(), Some(file_name.clone()));
                self.opened = Some((board, context.text().study_warnings(reading)));
            }
            Event::Refresh { is_covered: false } => {
                if let Some((board, warnings)) = self.opened.take() {
                    return Effect::instead(board)
                        .and(warnings.map_or(Effect::ClearAnswer, Effect::Say));
                }
            }
            Event::Paste(pasted) => {
                return open_pasted(pasted, context.settings().game, context)
                    .unwrap_or_else(Effect::Say);
            }
            _ => {}
        }
        Effect::None
    }
}

/// Bare moves are taken to be of this game, or of five in a row if they do not fit it.
/// Fails with the words of a refusal.
pub fn open_pasted(pasted: &str, kind: GameKind, context: &mut Context) -> Result<Effect, String> {
    let text = context.text();
    let origin = Origin {
        source: text.pasted_text().into(),
        ..Origin::default()
    };
    let choices = text.record_choices(BoardChoice::default(), kind);
    let mut open = || -> Result<Effect, ReadError> {
        let games = Collection::new(formats::read_stream(pasted.as_bytes(), MAX_BYTES)?, choices)?;
        if games.count() > 1 {
            return Ok(Effect::open(GameList::new(games, origin.clone(), text)));
        }
        let reading = origin.open(&games, 0)?;
        let opened = || text.opened_as(&text.game_name(reading.study.kind()));
        let answer = text
            .warnings(&origin.source, &reading)
            .unwrap_or_else(opened);
        Ok(Effect::instead(AnalysisScreen::kept(reading.study, context)).and(Effect::Say(answer)))
    };
    open().map_err(|error| text.read_error(&origin.source, &error))
}
