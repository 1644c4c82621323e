//! Solving puzzles, one after another.

use super::cursor::Cursor;
use super::menu::{self, Menu, Pick};
use super::{Effect, Screen};
use crate::rules::{GameKind, State};
use crate::session::{Job, Reply, Solving, Stage};
use crate::store::Request;
use crate::text::Text;
use crate::tui::context::Context;
use crate::tui::frame::Frame;
use crate::tui::keys::{self, Action, Binding, Need};
use crate::tui::widgets::{Board, Entry, Grid, Message, Note, Status};

#[derive(Clone, Copy)]
enum Item {
    TryAgain,
    Next,
    MainMenu,
}

pub struct PuzzleScreen {
    session: Solving,
    cursor: Cursor,
    menu: Menu,
}

impl PuzzleScreen {
    pub fn new(number: usize, context: &mut Context) -> Self {
        Self {
            session: Solving::new(number, context.next_seed()),
            cursor: Cursor::new(GameKind::CLASSIC),
            menu: Menu::default(),
        }
    }

    /// Empty while the puzzle is open.
    fn items(&self) -> &'static [Item] {
        match self.session.stage() {
            Stage::Solved(_) => &[Item::Next, Item::MainMenu],
            Stage::Failed(..) => &[Item::TryAgain, Item::Next, Item::MainMenu],
            _ => &[],
        }
    }

    fn choose(&mut self, item: Item, context: &mut Context) -> Effect {
        match item {
            Item::TryAgain => self.session.retry(),
            Item::Next => *self = Self::new(self.session.number() + 1, context),
            Item::MainMenu => return Effect::Close,
        }
        Effect::None
    }

    fn place(&mut self, action: Action, text: Text) -> Effect {
        let Some(puzzle) = self.session.puzzle() else {
            return Effect::None;
        };
        match self
            .cursor
            .act(action, &State::Line(puzzle.position.clone()))
        {
            Ok(Some(cell)) => match self.session.place(cell) {
                Ok(()) => Effect::None,
                Err(refusal) => Effect::Say(text.refusal(refusal)),
            },
            Ok(None) => Effect::None,
            Err(error) => Effect::Say(text.typing_error(error, puzzle.position.rules())),
        }
    }
}

fn entry(item: Item, frame: &Frame) -> Entry {
    let text = frame.text;
    let (long, short) = match item {
        Item::TryAgain => (text.try_again(), text.try_again_short()),
        Item::Next => (text.next_puzzle(), text.next_puzzle_short()),
        Item::MainMenu => (text.main_menu(), text.main_menu_short()),
    };
    Entry::new(if frame.is_cramped() { short } else { long })
}

impl Screen for PuzzleScreen {
    fn keys(&self, _: &Context) -> Vec<Binding> {
        let next = Binding::letter("n", Action::Next)
            .word(Text::key_next, Need::High)
            .help(Text::help_next);
        let own = [next, keys::MENU, keys::HELP, keys::QUIT];
        let retry = Binding::letter("u", Action::Undo)
            .word(Text::key_retry, Need::Low)
            .help(Text::help_retry);
        match self.session.stage() {
            Stage::Solved(_) => [&menu::KEYS[..], &own].concat(),
            Stage::Failed(..) => [&menu::KEYS[..], &[retry], &own].concat(),
            _ => self.cursor.keys_with(&own),
        }
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Effect {
        match action {
            Action::Next => self.choose(Item::Next, context),
            Action::Undo => self.choose(Item::TryAgain, context),
            _ if self.items().is_empty() => self.place(action, context.text()),
            _ => match self.menu.act(action, self.items(), context.now) {
                Some(Pick::Chosen(item)) => self.choose(item, context),
                _ => Effect::None,
            },
        }
    }

    fn draw(&self, _: &Context, frame: &mut Frame) {
        let text = frame.text;
        let stage = self.session.stage();
        let theme = frame.theme;
        let status = Status {
            left: if frame.is_cramped() {
                String::new()
            } else {
                text.puzzle_number(self.session.number() + 1)
            },
            middle: format!(" {} ", text.puzzle_status(stage)),
            middle_style: if matches!(stage, Stage::Solved(_)) {
                theme.good.reversed()
            } else {
                theme.strong
            },
            ..Status::default()
        };
        let task = text.puzzle_message(&self.session).map(Message::plain);
        let messages: Vec<Message> = self.cursor.prompt(text).into_iter().chain(task).collect();
        let body = frame.bars(Some(&status), &messages);
        let Some(position) = self.session.position().map(State::Line) else {
            return;
        };
        let entries: Vec<Entry> = self
            .items()
            .iter()
            .map(|&item| entry(item, frame))
            .collect();
        let grid = if entries.is_empty() {
            Grid::fit(position.kind(), body, self.cursor.cell)
        } else {
            let width = self.menu.list(&entries, theme).width();
            let (grid, panel) = Grid::fit_beside(position.kind(), body, self.cursor.cell, width);
            self.menu.draw_beside(&entries, panel, frame);
            grid
        };
        let mut board = Board::new(&position, grid, text, theme);
        board.cursor = entries.is_empty().then_some(self.cursor.cell);
        board.is_triumph = true;
        board.last_move = match *stage {
            Stage::Asking(reply) => reply,
            Stage::Checking(cell) | Stage::Failed(cell, _) | Stage::Solved(cell) => Some(cell),
            Stage::Preparing => None,
        };
        if let Stage::Failed(_, line) = stage {
            board.notes.extend(Note::steps(line, position.to_move()));
        }
        frame.control(board, body);
    }

    fn introduction(&self, context: &Context) -> Option<String> {
        context.text().puzzle_message(&self.session)
    }

    fn wanted(&self, _: &Context) -> Option<Job> {
        self.session.wanted()
    }

    fn receive(&mut self, reply: Reply, context: &mut Context) {
        if let Reply::Puzzle(puzzle) = &reply {
            self.cursor = Cursor::new(GameKind::Line(puzzle.position.rules()));
        }
        self.session.receive(reply);
        if matches!(self.session.stage(), Stage::Solved(_)) {
            context.ask_store(Request::CountPuzzle);
        }
        if !self.items().is_empty() {
            self.cursor.close_prompt();
            self.menu = Menu::guarded(context.now);
        }
    }
}
