//! The keys of the analysis board, and what each does.

use crossterm::event::KeyCode;

use super::set_up::{SetUp, SetUpAction};
use super::{AnalysisScreen, Draft, PASTE_PAUSE, lists};
use crate::game::study::ROOT;
use crate::session::{Reviewing, Start};
use crate::text::Text;
use crate::tui::context::Context;
use crate::tui::keys::{self, Binding, Gesture, Keys, Priority};
use crate::tui::screens::cursor::{self, CursorAction};
use crate::tui::screens::field::{self, Edit, Field};
use crate::tui::screens::review::ReviewScreen;
use crate::tui::screens::{Controls, Effect, records};

#[derive(Clone, Copy)]
pub enum Action {
    Cursor(CursorAction),
    StepBack,
    StepForward,
    /// Goes to the start of the study, past any set-up.
    GoToStart,
    /// Goes to the position after this many moves of the line.
    GoToStep(usize),
    /// Moves this many variations forward, or back if negative.
    SwitchVariation(isize),
    Promote,
    AskToDelete,
    Delete,
    ToggleThinking,
    ToggleWinSearch,
    ToggleNumbers,
    ShowNextLine,
    ToggleLine(usize),
    CycleRule,
    PlayOn,
    Review,
    Save,
    Copy,
    BeginSetUp,
    SetUp(SetUpAction),
    FinishSetUp,
    BeginDraft(Draft),
    Type(Edit),
    /// Enter in the paste box, which opens the record unless more of it follows at once.
    EndLineOfRecord,
    FinishDraft,
    /// Drops a set-up or a draft.
    Cancel,
}

const SET_UP: Binding = Binding::letter("e");
const PASTE_NEED: Priority = if cfg!(windows) {
    Priority::High
} else {
    Priority::Spare
};

const TABLE: [(Binding, Action); 18] = [
    (
        keys::UNDO
            .word(Text::key_step_back, Priority::High)
            .help(Text::help_step_back),
        Action::StepBack,
    ),
    (
        keys::REDO
            .word(Text::key_forward, Priority::Middling)
            .help(Text::help_forward),
        Action::StepForward,
    ),
    (
        keys::NEXT
            .word(Text::key_variation, Priority::Spare)
            .help(Text::help_variation),
        Action::SwitchVariation(1),
    ),
    (keys::PREVIOUS, Action::SwitchVariation(-1)),
    (
        Binding::letter("p").rare_help(Text::help_promote),
        Action::Promote,
    ),
    (
        Binding::letter("x").rare_help(Text::help_delete),
        Action::AskToDelete,
    ),
    (
        Binding::letter("t").rare_help(Text::help_think),
        Action::ToggleThinking,
    ),
    (
        Binding::letter("v")
            .word(Text::key_line, Priority::Middling)
            .help(Text::help_line),
        Action::ShowNextLine,
    ),
    (
        Binding::letter("f")
            .word(Text::key_find_win, Priority::Middling)
            .help(Text::help_find_win),
        Action::ToggleWinSearch,
    ),
    (
        Binding::letter("#").rare_help(Text::help_numbers),
        Action::ToggleNumbers,
    ),
    (
        SET_UP
            .word(Text::key_set_up, Priority::Low)
            .help(Text::help_set_up),
        Action::BeginSetUp,
    ),
    (
        Binding::letter("a")
            .word(Text::key_comment, Priority::Spare)
            .help(Text::help_comment),
        Action::BeginDraft(Draft::Comment),
    ),
    (
        Binding::letter("i").rare_help(Text::help_rename),
        Action::BeginDraft(Draft::Name),
    ),
    (
        Binding::letter("o")
            .word(Text::key_paste, PASTE_NEED)
            .help(Text::help_paste),
        Action::BeginDraft(Draft::Record),
    ),
    (
        keys::PLAY_ON.help(Text::help_play_from_here),
        Action::PlayOn,
    ),
    (
        keys::REVIEW.rare_help(Text::help_review_line),
        Action::Review,
    ),
    (keys::SAVE, Action::Save),
    (keys::COPY, Action::Copy),
];

/// The gestures that the help speaks of under another's name, or not at all.
fn unlisted(gesture: Gesture) -> Option<Action> {
    Some(match gesture {
        Gesture::Key(KeyCode::Char(',') | KeyCode::Backspace | KeyCode::PageUp) => Action::StepBack,
        Gesture::Key(KeyCode::Char('.') | KeyCode::PageDown) => Action::StepForward,
        Gesture::Key(KeyCode::Home) => Action::GoToStart,
        Gesture::Key(KeyCode::End) => Action::GoToStep(usize::MAX),
        Gesture::ClickStep(step) => Action::GoToStep(step),
        Gesture::ClickItem(index) => Action::ToggleLine(index),
        _ => return None,
    })
}

fn bind_draft(keys: &mut Keys<Action>, draft: Draft) {
    let new_line = Action::Type(Edit::InsertChar('\n'));
    let tab = Binding::named("Tab", KeyCode::Tab);
    if draft == Draft::Record {
        keys.bind(keys::DONE, Action::EndLineOfRecord);
        keys.bind(tab, Action::Type(Edit::InsertChar(' ')));
    } else {
        keys.bind(keys::DONE, Action::FinishDraft);
    }
    keys.bind(keys::CANCEL, Action::Cancel);
    if draft == Draft::Comment {
        keys.bind(tab.word(Text::key_new_line, Priority::Low), new_line);
    }
    field::bind(keys, Action::Type);
}

impl Controls for AnalysisScreen {
    type Action = Action;

    fn bind(&self, keys: &mut Keys<Action>, _: &Context) {
        if let Some((draft, _)) = self.draft {
            return bind_draft(keys, draft);
        }
        match &self.set_up {
            Some(set_up) => set_up.bind(keys, &self.cursor, Action::SetUp),
            None => self.cursor.bind(keys, cursor::PLACE, Action::Cursor),
        }
        if self.cursor.is_typing() {
            return;
        }
        if self.set_up.is_some() {
            keys.bind(
                SET_UP
                    .word(Text::key_done, Priority::Essential)
                    .help(Text::help_done),
                Action::FinishSetUp,
            );
            keys.bind(
                keys::ESCAPE.word(Text::key_cancel, Priority::High),
                Action::Cancel,
            );
            return keys.list(&[keys::HELP]);
        }
        if self.session.study().is_rule_open() {
            keys.bind(keys::RULE, Action::CycleRule);
        }
        for (binding, action) in TABLE {
            keys.bind(binding, action);
        }
        keys.read(unlisted);
        keys.list(&[
            keys::BACK.word(Text::key_menu, Priority::Low),
            keys::HELP,
            keys::QUIT,
        ]);
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Effect {
        let before = self.session.study().current;
        let effect = self.obey(action, context).unwrap_or_else(Effect::Say);
        if self.session.study().current != before {
            self.follow();
            self.has_stepped = true;
        }
        self.save(context);
        effect
    }
}

impl AnalysisScreen {
    /// Fails with the words of a refusal.
    fn obey(&mut self, action: Action, context: &mut Context) -> Result<Effect, String> {
        let text = context.text();
        let session = &mut self.session;
        let cannot_add = |error| text.cannot_add(error);
        match action {
            Action::Cursor(action) => {
                if let Some(cell) = self.cursor.act(action, session.position(), text)? {
                    session.play(cell).map_err(cannot_add)?;
                }
            }
            Action::StepBack => session.step_back(),
            Action::StepForward => session.step_forward().map_err(cannot_add)?,
            Action::GoToStart => session.go_to(ROOT),
            Action::GoToStep(step) => {
                let line = session.line();
                session.go_to(line[step.min(line.len() - 1)]);
            }
            Action::SwitchVariation(steps) => session
                .switch_variation(steps)
                .then_some(())
                .ok_or(text.no_other_variation())?,
            Action::Promote => {
                session.promote();
                return Ok(Effect::Say(text.now_main_line().into()));
            }
            Action::AskToDelete if session.is_deleting_much() => {
                return Ok(Effect::ask(Text::ask_delete));
            }
            Action::AskToDelete | Action::Delete => session.delete(),
            Action::ToggleThinking => session.toggle_thinking(),
            Action::ToggleWinSearch => {
                self.shown_line = None;
                session.toggle_win_search();
            }
            Action::ToggleNumbers => self.numbers_marks = !self.numbers_marks,
            Action::ShowNextLine if session.analysis().lines.is_empty() => {
                return Err(text.no_line_to_show().into());
            }
            Action::ShowNextLine => {
                let next = self.shown_line.map_or(0, |index| index + 1);
                self.shown_line = Some(next).filter(|&next| next < session.analysis().lines.len());
            }
            Action::ToggleLine(index) => {
                self.shown_line = (self.shown_line != Some(index)).then_some(index)
            }
            Action::CycleRule => {
                session.cycle_rule();
                return Ok(Effect::Say(
                    text.judged_as(&text.rule_name(session.study().kind())),
                ));
            }
            Action::PlayOn if context.is_with_a_friend => {
                return Err(text.not_while_connected().into());
            }
            Action::PlayOn => {
                let game = session
                    .play_on(
                        context
                            .playing
                            .standing
                            .level(session.study().kind(), context.settings()),
                    )
                    .ok_or(text.game_over())?;
                return Ok(Effect::Start(Start::PlayOn(game)));
            }
            Action::Review => {
                return Ok(Effect::open(ReviewScreen::new(Reviewing::of_line(
                    session.study().clone(),
                ))));
            }
            Action::Save => return Ok(records::save(session.study().clone(), context)),
            Action::Copy => {
                let study = session.study();
                return Ok(records::copy(&study.record_to(study.current), context));
            }
            Action::BeginSetUp => self.set_up = Some(SetUp::new(session.position())),
            Action::SetUp(action) => {
                if let Some(set_up) = &mut self.set_up {
                    set_up.act(action, &mut self.cursor, text)?;
                }
            }
            Action::FinishSetUp => {
                if let Some(set_up) = &self.set_up {
                    session
                        .set_up(set_up.position().clone())
                        .map_err(cannot_add)?;
                }
                self.set_up = None;
            }
            Action::BeginDraft(draft) => {
                let words = match draft {
                    Draft::Comment => session.comment(),
                    Draft::Name => &session.study().about.name,
                    Draft::Record => "",
                };
                self.draft = Some((draft, Field::new(words)));
            }
            Action::Type(edit) => {
                if let Some((_, field)) = &mut self.draft {
                    field.edit(edit);
                }
            }
            Action::EndLineOfRecord => {
                self.opens_at = Some(context.now + PASTE_PAUSE);
                return self.obey(Action::Type(Edit::InsertChar('\n')), context);
            }
            Action::FinishDraft => return self.finish_draft(context),
            Action::Cancel => (self.set_up, self.draft) = (None, None),
        }
        Ok(Effect::None)
    }

    fn finish_draft(&mut self, context: &mut Context) -> Result<Effect, String> {
        match self.draft.take() {
            Some((Draft::Comment, field)) => self.session.replace_comment(field.text()),
            Some((Draft::Name, field)) => self.session.rename(field.text()),
            Some((Draft::Record, field)) if !field.text().trim().is_empty() => {
                let opened = lists::open_pasted(field.text(), self.session.study().kind(), context);
                // The text stays, so that it can be mended.
                self.draft = opened.is_err().then_some((Draft::Record, field));
                return opened;
            }
            Some((Draft::Record, _)) | None => {}
        }
        Ok(Effect::None)
    }
}
