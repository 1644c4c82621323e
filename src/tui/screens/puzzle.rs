//! Playing a puzzle or a lesson, and those that follow it.

use super::cursor::Cursor;
use super::menu::{self, Menu, Pick};
use super::scene::Scene;
use super::{Effect, Screen};
use crate::coach::puzzle::Task;
use crate::rules::State;
use crate::session::{Help, Job, PuzzlePhase, PuzzleSource, Reply, Solving};
use crate::text::Text;
use crate::tui::context::Context;
use crate::tui::frame::Frame;
use crate::tui::keys::{self, Action, Binding, Need};
use crate::tui::widgets::{BoardWidget, Grid, MenuEntry, Message, Note, Status};

#[derive(Clone, Copy)]
enum Item {
    TryAgain,
    Next,
    Back,
}

pub struct PuzzleScreen {
    session: Solving,
    cursor: Cursor,
    menu: Menu,
}

impl PuzzleScreen {
    pub fn new(source: PuzzleSource, context: &mut Context) -> Self {
        Self {
            session: Solving::new(source, context.next_seed()),
            cursor: Cursor::new(source.game().kind()),
            menu: Menu::default(),
        }
    }

    /// Empty while the puzzle is open.
    fn items(&self) -> &'static [Item] {
        match (self.session.phase(), self.session.source().next()) {
            (PuzzlePhase::Solved(..), Some(_)) => &[Item::Next, Item::Back],
            (PuzzlePhase::Solved(..), None) => &[Item::Back],
            (PuzzlePhase::Failed(..), _) => &[Item::TryAgain, Item::Back],
            _ => &[],
        }
    }

    fn go_to(&mut self, source: Option<PuzzleSource>, context: &mut Context) {
        if let Some(source) = source {
            *self = Self::new(source, context);
        }
    }

    fn choose(&mut self, action: Action, context: &mut Context) -> Effect {
        match self.menu.act(action, self.items(), context.now) {
            Some(Pick::Chosen(Item::TryAgain)) => self.session.retry(),
            Some(Pick::Chosen(Item::Next)) => self.go_to(self.session.source().next(), context),
            Some(Pick::Chosen(Item::Back)) => return Effect::Close,
            _ => {}
        }
        Effect::None
    }

    fn place(&mut self, action: Action, text: Text) -> Effect {
        let Some(puzzle) = self.session.puzzle() else {
            return Effect::None;
        };
        match self.cursor.act(action, &puzzle.position, text) {
            Ok(Some(cell)) => match self.session.place(cell) {
                Ok(()) => Effect::None,
                Err(refusal) => Effect::Say(text.refusal(refusal)),
            },
            Ok(None) => Effect::None,
            Err(error) => Effect::Say(text.typing_error(error, puzzle.position.kind().grid())),
        }
    }

    fn follow_help(&mut self) {
        if let Some(Help::Solution(cell)) = self.session.help() {
            self.cursor.cell = cell;
        }
    }

    fn board(&self, position: &State, grid: Grid, frame: &Frame) -> BoardWidget {
        let phase = self.session.phase();
        let mut board = BoardWidget::new(position, grid, frame.text, frame.theme);
        board.cursor = self.items().is_empty().then_some(self.cursor.cell);
        board.is_triumph = matches!(phase, PuzzlePhase::Solved(..));
        board.last_move = match *phase {
            PuzzlePhase::Asking(reply) | PuzzlePhase::Solved(_, reply @ Some(_)) => reply,
            PuzzlePhase::Checking(cell)
            | PuzzlePhase::Failed(cell, _)
            | PuzzlePhase::Solved(cell, None) => Some(cell),
            PuzzlePhase::Preparing => None,
        };
        if let PuzzlePhase::Failed(_, line) = phase {
            board.notes.extend(Note::steps(line, position.to_move()));
        }
        if let Some(puzzle) = self
            .session
            .puzzle()
            .filter(|puzzle| puzzle.task == Task::MostLines)
        {
            board.hinted_lines = puzzle.lines_through(board.last_move.unwrap_or(self.cursor.cell));
        }
        board
    }
}

fn entry(item: Item, frame: &Frame) -> MenuEntry {
    let text = frame.text;
    MenuEntry::new(match item {
        Item::TryAgain if frame.is_cramped() => text.try_again_short(),
        Item::TryAgain => text.try_again(),
        Item::Next => text.next(),
        Item::Back => text.back(),
    })
}

impl Screen for PuzzleScreen {
    fn keys(&self, _: &Context) -> Vec<Binding> {
        let source = self.session.source();
        let mut own = Vec::new();
        if !matches!(self.session.phase(), PuzzlePhase::Solved(..)) {
            own.push(
                Binding::letter("t", Action::Hint)
                    .word(Text::key_hint, Need::High)
                    .help(Text::help_nudge),
            );
        }
        if matches!(self.session.phase(), PuzzlePhase::Failed(..)) {
            own.push(Binding::letter("u", Action::Undo).help(Text::help_retry));
        }
        if source.previous().is_some() {
            own.push(
                Binding::letter("b", Action::Previous)
                    .word(Text::key_previous, Need::Low)
                    .help(Text::help_previous),
            );
        }
        if source.next().is_some() {
            own.push(
                Binding::letter("n", Action::Next)
                    .word(Text::key_next, Need::Middling)
                    .help(Text::help_next),
            );
        }
        own.extend([keys::BACK, keys::HELP, keys::QUIT]);
        if self.items().is_empty() {
            self.cursor.keys_with(&own)
        } else {
            [&menu::KEYS[..], &own].concat()
        }
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Effect {
        match action {
            Action::Next => self.go_to(self.session.source().next(), context),
            Action::Previous => self.go_to(self.session.source().previous(), context),
            Action::Undo => self.session.retry(),
            Action::Hint => {
                self.session.ask_for_help();
                self.follow_help();
            }
            _ if self.items().is_empty() => return self.place(action, context.text()),
            _ => return self.choose(action, context),
        }
        Effect::None
    }

    fn draw(&self, context: &Context, frame: &mut Frame) {
        let Frame { text, theme, .. } = *frame;
        let phase = self.session.phase();
        let is_solved = matches!(phase, PuzzlePhase::Solved(..));
        let status = Status {
            left: if frame.is_cramped() {
                String::new()
            } else {
                text.puzzle_title(self.session.source())
            },
            middle: text.puzzle_status(phase).into(),
            mover: self
                .session
                .position()
                .filter(|_| self.items().is_empty())
                .map(|position| position.to_move()),
            middle_style: if is_solved {
                theme.good.reversed()
            } else {
                theme.strong
            },
            ..Status::default()
        };
        let mut messages: Vec<Message> = self.cursor.prompt(text).into_iter().collect();
        messages.extend(text.puzzle_message(&self.session).map(Message::plain));
        if let PuzzleSource::Daily(day) = self.session.source()
            && is_solved
        {
            messages.extend(
                text.daily_progress(&context.progress, day)
                    .map(Message::plain),
            );
        }
        let Some(position) = self.session.position() else {
            frame.bars(Some(&status), &messages);
            return;
        };
        let entries: Vec<MenuEntry> = self
            .items()
            .iter()
            .map(|&item| entry(item, frame))
            .collect();
        let scene = Scene {
            status: &status,
            kind: position.kind(),
            focus: self.cursor.cell,
            title: text.coach_title(),
            messages: &messages,
            menu: (!entries.is_empty()).then_some((&self.menu, text.what_next(), &entries)),
        };
        let stage = scene.draw(frame);
        frame.control(self.board(&position, stage.grid, frame), stage.body);
    }

    fn game(&self, _: &Context) -> Option<crate::rules::GameKind> {
        Some(self.session.source().game().kind())
    }

    fn introduction(&self, context: &Context) -> Option<String> {
        Some(context.text().rules(self.session.source().game().kind()))
    }

    fn wanted(&self, _: &Context) -> Option<Job> {
        self.session.wanted()
    }

    fn receive(&mut self, reply: Reply, context: &mut Context) {
        self.session.receive(reply);
        for request in self.session.take_requests() {
            context.ask_store(request);
        }
        if !self.items().is_empty() {
            self.cursor.close_prompt();
            self.menu = Menu::guarded(context.now);
        } else if let Some(position) = self.session.position() {
            self.cursor.follow(&position);
            self.follow_help();
        }
    }
}
