//! Setting up a position. Every change leaves one that can be played, or is refused.

use crossterm::event::KeyCode;

use crate::rules::{BadSetup, Cell, GameKind, Mark, Setup, Spot, State};
use crate::text::Text;
use crate::tui::frame::Frame;
use crate::tui::keys::{self, Binding, Keys, Priority};
use crate::tui::screens::cursor::{Cursor, CursorAction};
use crate::tui::widgets::{BoardWidget, Grid, Message, Status};

pub struct SetUp {
    setup: Setup,
    position: State,
}

#[derive(Clone, Copy)]
pub enum SetUpAction {
    Cursor(CursorAction),
    /// A mark on the cursor's cell, or none.
    Put(Option<Mark>),
    ChangeTurn,
    /// Makes the cursor's board the one to play in, or frees the choice again.
    ToggleBoard,
    Clear,
}

impl SetUp {
    pub fn new(position: &State) -> Self {
        Self {
            setup: Setup::of(position),
            position: position.clone(),
        }
    }

    pub fn position(&self) -> &State {
        &self.position
    }

    pub fn bind<A>(&self, keys: &mut Keys<A>, cursor: &Cursor, wrap: fn(SetUpAction) -> A) {
        let change = keys::ENTER
            .word(Text::key_change, Priority::Essential)
            .help(Text::help_change_mark);
        cursor.bind(keys, change, |action| wrap(SetUpAction::Cursor(action)));
        if cursor.is_typing() {
            return;
        }
        let mut bind = |binding, action| keys.bind(binding, wrap(action));
        bind(
            Binding::letter("x").help(Text::help_put_first),
            SetUpAction::Put(Some(Mark::X)),
        );
        bind(
            Binding::letter("o").help(Text::help_put_second),
            SetUpAction::Put(Some(Mark::O)),
        );
        let erase = Binding::letter(".")
            .word(Text::key_erase, Priority::Low)
            .help(Text::help_erase_mark);
        for eraser in [
            erase,
            Binding::named("", KeyCode::Backspace),
            Binding::named("", KeyCode::Delete),
        ] {
            bind(eraser, SetUpAction::Put(None));
        }
        bind(
            Binding::letter("t")
                .word(Text::key_turn, Priority::High)
                .help(Text::help_turn),
            SetUpAction::ChangeTurn,
        );
        if self.setup.kind == GameKind::Ultimate {
            let board = Binding::letter("b").word(Text::key_board, Priority::Middling);
            bind(board.help(Text::help_board), SetUpAction::ToggleBoard);
        }
        bind(
            Binding::letter("r")
                .word(Text::key_reset, Priority::Spare)
                .help(Text::help_clear),
            SetUpAction::Clear,
        );
    }

    /// Returns the words of a refusal.
    pub fn act(
        &mut self,
        action: SetUpAction,
        cursor: &mut Cursor,
        text: Text,
    ) -> Result<(), String> {
        let here = cursor.cell;
        let changed = match action {
            SetUpAction::Put(mark) => self.change(|setup| setup.put(here, mark)),
            SetUpAction::ChangeTurn => self.change(|setup| setup.to_move = setup.to_move.other()),
            SetUpAction::Clear => self.change(|setup| *setup = Setup::of(&State::new(setup.kind))),
            SetUpAction::ToggleBoard => {
                let board = Some(usize::from(Spot::of(here).board));
                self.change(|setup| setup.board = if setup.board == board { None } else { board })
            }
            // A digit names a cell of the cursor's board, not of the one that must be played in.
            SetUpAction::Cursor(action) => {
                let chosen = cursor.act(action, &State::new(self.setup.kind), text)?;
                chosen.map_or(Ok(()), |cell| self.cycle(cell))
            }
        };
        changed.map_err(|fault| text.bad_setup(fault))
    }

    fn change(&mut self, change: impl FnOnce(&mut Setup)) -> Result<(), BadSetup> {
        let mut setup = self.setup.clone();
        change(&mut setup);
        self.position = setup.state()?;
        self.setup = setup;
        Ok(())
    }

    /// X, O and empty in turn, past a mark that cannot be put there.
    fn cycle(&mut self, cell: Cell) -> Result<(), BadSetup> {
        let [next, instead] = match self.position.mark_at(cell) {
            None => [Some(Mark::X), Some(Mark::O)],
            Some(Mark::X) => [Some(Mark::O), None],
            Some(Mark::O) => [None, None],
        };
        self.change(|setup| setup.put(cell, next))
            .or_else(|_| self.change(|setup| setup.put(cell, instead)))
    }

    pub fn draw(&self, cursor: &Cursor, frame: &mut Frame) {
        let Frame { text, theme, .. } = *frame;
        let to_move = self.position.to_move();
        let status = Status {
            left: text.setting_up().into(),
            middle: text.to_move(to_move),
            mover: Some(to_move),
            middle_style: theme.mark(to_move),
            ..Status::default()
        };
        let aside = text
            .situation(&self.position)
            .unwrap_or_else(|| text.about_setting_up());
        let aside = (!frame.is_cramped()).then(|| Message::aside(aside));
        let messages: Vec<Message> = cursor.prompt(text).into_iter().chain(aside).collect();
        let body = frame.bars(Some(&status), &messages);
        let mut board = BoardWidget::new(
            &self.position,
            Grid::fit(self.setup.kind, body, cursor.cell, theme),
            text,
            theme,
        );
        board.cursor = Some(cursor.cell);
        frame.control(board, body);
    }
}
