//! The analysis board: moves for either side, variations, and the engine's lines.

mod encodings;
mod game_list;
mod lists;
mod set_up;
mod view;

use crossterm::event::KeyCode;

pub use self::encodings::EncodingList;
pub use self::game_list::GameList;
pub use self::lists::Studies;
use self::set_up::SetUp;
use super::cursor::Cursor;
use super::field::{self, Field};
use super::review::ReviewScreen;
use super::{Confirm, Effect, Screen, records};
use crate::coach::Variation;
use crate::game::study::{ROOT, Study};
use crate::rules::GameKind;
use crate::session::{Job, Reply, Reviewing, Start, Studying, WinSearch};
use crate::text::Text;
use crate::tui::context::Context;
use crate::tui::frame::Frame;
use crate::tui::keys::{self, Action, Binding, Need};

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
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Draft {
    Comment,
    Name,
    /// On Windows a paste arrives as keys, line ends and all, so it needs a place that takes them.
    Record,
}

fn step(key: KeyCode) -> Option<Action> {
    Some(match key {
        KeyCode::Char(',') | KeyCode::Backspace | KeyCode::PageUp => Action::Undo,
        KeyCode::Char('.') | KeyCode::PageDown => Action::Redo,
        KeyCode::Home => Action::ToStart,
        KeyCode::End => Action::GoTo(usize::MAX),
        _ => return None,
    })
}

const KEYS: [Binding; 22] = [
    Binding::letter("u", Action::Undo)
        .word(Text::key_step_back, Need::High)
        .help(Text::help_step_back),
    Binding::letter("y", Action::Redo)
        .word(Text::key_forward, Need::Middling)
        .help(Text::help_forward),
    Binding::several(step),
    Binding::letter("n", Action::Next)
        .word(Text::key_variation, Need::Spare)
        .help(Text::help_variation),
    Binding::letter("b", Action::Previous),
    Binding::letter("p", Action::Promote).rare_help(Text::help_promote),
    Binding::letter("x", Action::Erase).rare_help(Text::help_delete),
    Binding::letter("t", Action::Think).rare_help(Text::help_think),
    Binding::letter("v", Action::Show)
        .word(Text::key_line, Need::Middling)
        .help(Text::help_line),
    Binding::letter("f", Action::Hint)
        .word(Text::key_find_win, Need::Middling)
        .help(Text::help_find_win),
    Binding::letter("#", Action::Numbers).rare_help(Text::help_numbers),
    Binding::letter("e", Action::SetUp)
        .word(Text::key_set_up, Need::Low)
        .help(Text::help_set_up),
    Binding::letter("a", Action::Write)
        .word(Text::key_comment, Need::Spare)
        .help(Text::help_comment),
    Binding::letter("i", Action::Rename).rare_help(Text::help_rename),
    Binding::letter("o", Action::Open)
        .word(
            Text::key_paste,
            if cfg!(windows) {
                Need::High
            } else {
                Need::Spare
            },
        )
        .help(Text::help_paste),
    Binding::letter("g", Action::Play).help(Text::help_play_from_here),
    Binding::letter("w", Action::Review).rare_help(Text::help_review_line),
    records::SAVE,
    records::COPY,
    keys::escape(Action::Back)
        .word(Text::key_menu, Need::Low)
        .help(Text::help_back),
    keys::HELP,
    keys::QUIT,
];

impl AnalysisScreen {
    pub fn new(study: Study, stored_as: Option<String>) -> Self {
        let mut screen = Self {
            cursor: Cursor::new(study.kind()),
            session: Studying::new(study, stored_as),
            shown_line: None,
            numbers_marks: false,
            set_up: None,
            draft: None,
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

    fn obey(&mut self, action: Action, context: &mut Context) -> Effect {
        let text = context.text();
        let session = &mut self.session;
        match action {
            Action::Undo => session.step_back(),
            Action::Redo => {
                if let Err(error) = session.step_forward() {
                    return Effect::Say(text.cannot_add(error));
                }
            }
            Action::ToStart => session.go_to(ROOT),
            Action::GoTo(step) => {
                let line = session.line();
                session.go_to(line[step.min(line.len() - 1)]);
            }
            Action::Next | Action::Previous => {
                if !session.switch_variation(if action == Action::Next { 1 } else { -1 }) {
                    return Effect::Say(text.no_other_variation().into());
                }
            }
            Action::Promote => {
                session.promote();
                return Effect::Say(text.now_main_line().into());
            }
            Action::Erase if session.is_deleting_much() => {
                return Effect::open(Confirm::action(Text::ask_delete, Action::Reset));
            }
            Action::Erase | Action::Reset => session.delete(),
            Action::Think => session.toggle_thinking(),
            Action::Hint => {
                self.shown_line = None;
                session.toggle_win_search();
            }
            Action::Show if session.analysis().lines.is_empty() => {
                return Effect::Say(text.no_line_to_show().into());
            }
            Action::Show => {
                let next = self.shown_line.map_or(0, |index| index + 1);
                self.shown_line = Some(next).filter(|&next| next < session.analysis().lines.len());
            }
            Action::Choose(index) => {
                self.shown_line = Some(index).filter(|_| self.shown_line != Some(index))
            }
            Action::Write => self.draft = Some((Draft::Comment, Field::new(session.comment()))),
            Action::Rename => {
                self.draft = Some((Draft::Name, Field::new(&session.study().about.name)))
            }
            Action::CycleRule if session.cycle_rule() => {
                return Effect::Say(text.judged_as(&text.rule_name(session.study().kind())));
            }
            Action::Open => self.draft = Some((Draft::Record, Field::new(""))),
            Action::Numbers => self.numbers_marks = !self.numbers_marks,
            Action::SetUp => self.set_up = Some(SetUp::new(session.position())),
            Action::Play if context.is_with_a_friend() => {
                return Effect::Say(text.not_while_connected().into());
            }
            Action::Play => {
                return match session.play_on(context.settings().strength) {
                    Some(game) => Effect::Start(Start::PlayOn(game)),
                    None => Effect::Say(text.game_over().into()),
                };
            }
            Action::Review => {
                return Effect::open(ReviewScreen::new(Reviewing::of_line(
                    session.study().clone(),
                )));
            }
            Action::Save => return records::save(session.study().clone(), context),
            Action::Copy => {
                let study = session.study();
                return records::copy(&study.record_to(study.current), text);
            }
            _ => return self.place(action, text),
        }
        Effect::None
    }

    fn place(&mut self, action: Action, text: Text) -> Effect {
        let position = self.session.position();
        let refusal = match self.cursor.act(action, position, text) {
            Ok(Some(cell)) => self
                .session
                .play(cell)
                .err()
                .map(|error| text.cannot_add(error)),
            Ok(None) => None,
            Err(error) => Some(text.typing_error(error, position.kind().grid())),
        };
        refusal.map_or(Effect::None, Effect::Say)
    }

    fn act_in_draft(
        &mut self,
        (draft, mut field): (Draft, Field),
        action: Action,
        context: &mut Context,
    ) -> Effect {
        match (action, draft) {
            (Action::Select, Draft::Comment) => self.session.replace_comment(&field.text()),
            (Action::Select, Draft::Name) => self.session.rename(&field.text()),
            (Action::Select, Draft::Record) if !field.text().trim().is_empty() => {
                return self.paste(&field.text(), context);
            }
            (Action::Select | Action::Cancel, _) => {}
            _ => {
                field.edit(action);
                self.draft = Some((draft, field));
            }
        }
        Effect::None
    }

    fn act_in_set_up(&mut self, mut set_up: SetUp, action: Action, text: Text) -> Effect {
        let refusal = match action {
            Action::Leave => return Effect::None,
            Action::SetUp => match self.session.set_up(set_up.position().clone()) {
                Ok(()) => return Effect::None,
                Err(error) => Some(text.cannot_add(error)),
            },
            _ => set_up.act(action, &mut self.cursor, text).err(),
        };
        self.set_up = Some(set_up);
        refusal.map_or(Effect::None, Effect::Say)
    }
}

impl Screen for AnalysisScreen {
    fn keys(&self, _: &Context) -> Vec<Binding> {
        match &self.set_up {
            Some(set_up) => set_up.keys(&self.cursor),
            None if matches!(self.draft, Some((Draft::Record, _))) => vec![
                keys::escape(Action::Select).word(Text::key_done, Need::Essential),
                keys::enter(Action::Type('\n')),
                field::KEYS,
            ],
            None if self.draft.is_some() => vec![
                keys::enter(Action::Select).word(Text::key_done, Need::Essential),
                keys::escape(Action::Cancel).word(Text::key_cancel, Need::Essential),
                Binding::named("Tab", KeyCode::Tab, Action::Type('\n'))
                    .word(Text::key_new_line, Need::Low)
                    .shown_if(matches!(self.draft, Some((Draft::Comment, _)))),
                field::KEYS,
            ],
            None => {
                let rule = self.session.study().is_rule_open().then_some(records::RULE);
                self.cursor.keys_with(&[rule.as_slice(), &KEYS].concat())
            }
        }
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Effect {
        let before = self.session.study().current;
        let effect = match (self.set_up.take(), self.draft.take()) {
            (Some(set_up), _) => self.act_in_set_up(set_up, action, context.text()),
            (_, Some(draft)) => self.act_in_draft(draft, action, context),
            _ => self.obey(action, context),
        };
        if self.session.study().current != before {
            self.follow();
        }
        self.save(context);
        effect
    }

    fn paste(&mut self, pasted: &str, context: &mut Context) -> Effect {
        if let Some((_, field)) = &mut self.draft {
            field.insert(pasted);
        }
        if self.set_up.is_some() || self.draft.is_some() {
            return Effect::None;
        }
        lists::open_pasted(pasted, self.session.study().kind(), context)
    }

    fn draw(&self, _: &Context, frame: &mut Frame) {
        match (&self.set_up, &self.draft) {
            (Some(set_up), _) => set_up.draw(&self.cursor, frame),
            (_, Some((Draft::Comment, field))) => {
                view::draw_draft(frame.text.comment_title(), field, frame)
            }
            (_, Some((Draft::Name, field))) => {
                view::draw_draft(frame.text.name_title(), field, frame)
            }
            (_, Some((Draft::Record, field))) => {
                view::draw_draft(frame.text.paste_title(), field, frame)
            }
            _ => self.draw_study(frame),
        }
    }

    fn takes_text(&self) -> bool {
        self.draft.is_some()
    }

    fn game(&self, _: &Context) -> Option<GameKind> {
        Some(self.session.study().kind())
    }

    fn introduction(&self, context: &Context) -> Option<String> {
        let text = context.text();
        Some(
            if self.set_up.is_some() {
                text.about_setting_up()
            } else {
                text.about_analysis()
            }
            .into(),
        )
    }

    fn wanted(&self, _: &Context) -> Option<Job> {
        self.session.wanted().filter(|_| self.set_up.is_none())
    }

    fn receive(&mut self, reply: Reply, _: &mut Context) {
        self.session.receive(reply);
    }
}
