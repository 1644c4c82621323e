//! The analysis board: moves for either side, variations, and the engine's lines.

mod controls;
mod draw;
mod encodings;
mod game_list;
mod lists;
mod set_up;

use std::time::{Duration, Instant};

use self::controls::Action;
pub use self::encodings::EncodingList;
pub use self::game_list::GameList;
pub use self::lists::Studies;
use self::set_up::SetUp;
use super::cursor::Cursor;
use super::field::Field;
use super::{Controls, Effect, Event, Screen};
use crate::coach::Variation;
use crate::game::study::Study;
use crate::rules::GameKind;
use crate::session::{Job, Studying, WinSearch};
use crate::tui::context::Context;
use crate::tui::frame::Frame;

/// A paste that arrives as keys has an Enter at the end of each line. The player's own is followed by a pause.
const PASTE_PAUSE: Duration = Duration::from_millis(200);

pub struct AnalysisScreen {
    session: Studying,
    cursor: Cursor,
    /// Which of the engine's lines is numbered on the board.
    shown_line: Option<usize>,
    numbers_marks: bool,
    /// This is present while a position is being set up.
    set_up: Option<SetUp>,
    /// This is present while text is being typed.
    draft: Option<(Draft, Field)>,
    /// When the record in the paste box opens, unless another key comes first.
    opens_at: Option<Instant>,
    /// Whether a step has been made, after which the status bar is enough to say that the rule is assumed.
    has_stepped: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Draft {
    Comment,
    Name,
    /// On Windows a paste arrives as keys, line ends and all, so it needs a place that takes them.
    Record,
}

impl AnalysisScreen {
    pub fn new(study: Study, stored_as: Option<String>) -> Self {
        let mut screen = Self {
            cursor: Cursor::new(study.kind()),
            session: Studying::new(study, stored_as),
            shown_line: None,
            numbers_marks: false,
            set_up: None,
            draft: None,
            opens_at: None,
            has_stepped: false,
        };
        screen.follow();
        screen
    }

    /// Opens a study and saves it, since its game is nowhere else on this machine.
    fn kept(study: Study, context: &mut Context) -> Self {
        let mut screen = Self::new(study, None);
        screen.session.keep();
        screen.save(context);
        screen
    }

    fn save(&mut self, context: &mut Context) {
        if let Some(request) = self.session.take_request() {
            context.ask_store(request);
        }
    }

    /// Brings the cursor to the last move, so that a board that scrolls shows it.
    fn follow(&mut self) {
        let study = self.session.study();
        self.cursor.cell = study.cell(study.current).unwrap_or(self.cursor.cell);
        self.cursor.follow(self.session.position());
    }

    /// The line to number on the board.
    fn line_on_board(&self) -> Option<&Variation> {
        match (self.shown_line, self.session.win_search()) {
            (Some(index), _) => self.session.analysis().lines.get(index),
            (None, WinSearch::Found(found)) => found.as_ref(),
            (None, _) => None,
        }
    }
}

impl Screen for AnalysisScreen {
    fn draw(&self, _: &Context, frame: &mut Frame) {
        match (&self.set_up, &self.draft) {
            (Some(set_up), _) => set_up.draw(&self.cursor, frame),
            (_, Some((Draft::Comment, field))) => {
                draw::draft(frame.text.comment_title(), field, frame)
            }
            (_, Some((Draft::Name, field))) => draw::draft(frame.text.name_title(), field, frame),
            (_, Some((Draft::Record, field))) => {
                draw::draft(frame.text.paste_title(), field, frame)
            }
            _ => self.draw_study(frame),
        }
    }

    fn game(&self, _: &Context) -> Option<GameKind> {
        Some(self.session.study().kind())
    }

    fn introduction(&self, context: &Context) -> Option<String> {
        let text = context.text();
        Some(if self.set_up.is_some() {
            text.about_setting_up()
        } else {
            text.about_analysis()
        })
    }

    fn counts_from_the_bottom(&self) -> bool {
        self.session.study().about.counts_from_the_bottom
    }

    fn wanted(&self, _: &Context) -> Option<Job> {
        if self.set_up.is_some() {
            return None;
        }
        self.session.wanted()
    }

    fn next_change(&self, _: &Context) -> Option<Instant> {
        self.opens_at
    }

    fn update(&mut self, event: Event, context: &mut Context) -> Effect {
        match event {
            Event::Reply(reply) => self.session.receive(reply),
            Event::Paste(pasted) => match &mut self.draft {
                Some((_, field)) => field.paste(pasted),
                None if self.set_up.is_some() => {}
                None => {
                    let opened = lists::open_pasted(pasted, self.session.study().kind(), context);
                    return opened.unwrap_or_else(Effect::Say);
                }
            },
            Event::Input => self.opens_at = None,
            Event::Tick if self.opens_at.take_if(|at| *at <= context.now).is_some() => {
                return self.act(Action::FinishDraft, context);
            }
            Event::Refresh { .. } => {
                self.session.keep_time(context.now);
                self.save(context);
            }
            Event::Confirmed => return self.act(Action::Delete, context),
            _ => {}
        }
        Effect::None
    }
}
