//! Setting up a position. Every change leaves one that can be played, or is refused.

use crossterm::event::KeyCode;

use crate::rules::{BadSetup, Cell, GameKind, Mark, Setup, Spot, State};
use crate::text::Text;
use crate::tui::frame::Frame;
use crate::tui::keys::{self, Action, Binding, Need};
use crate::tui::screens::cursor::Cursor;
use crate::tui::widgets::{BoardWidget, Grid, Message, Status};

pub struct SetUp {
    setup: Setup,
    position: State,
}

fn erasing(key: KeyCode) -> Option<Action> {
    matches!(key, KeyCode::Backspace | KeyCode::Delete).then_some(Action::Put(None))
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

    pub fn keys(&self, cursor: &Cursor) -> Vec<Binding> {
        let mut own = vec![
            Binding::letter("x", Action::Put(Some(Mark::X))),
            Binding::letter("o", Action::Put(Some(Mark::O))),
            Binding::letter(".", Action::Put(None))
                .word(Text::key_erase, Need::Low)
                .help(Text::help_erase_mark),
            Binding::several(erasing),
            Binding::letter("t", Action::Next)
                .word(Text::key_turn, Need::High)
                .help(Text::help_turn),
        ];
        if self.setup.kind == GameKind::Ultimate {
            own.push(
                Binding::letter("b", Action::Show)
                    .word(Text::key_board, Need::Middling)
                    .help(Text::help_board),
            );
        }
        own.extend([
            Binding::letter("r", Action::Reset)
                .word(Text::key_reset, Need::Spare)
                .help(Text::help_clear),
            Binding::letter("e", Action::SetUp)
                .word(Text::key_done, Need::Essential)
                .help(Text::help_done),
            keys::escape(Action::Leave).word(Text::key_cancel, Need::High),
            keys::HELP,
        ]);
        let change = keys::enter(Action::Select)
            .word(Text::key_change, Need::Essential)
            .help(Text::help_change_mark);
        let reworded = |key: Binding| if key.name == change.name { change } else { key };
        cursor.keys_with(&own).into_iter().map(reworded).collect()
    }

    /// Returns the words of a refusal.
    pub fn act(&mut self, action: Action, cursor: &mut Cursor, text: Text) -> Result<(), String> {
        let here = cursor.cell;
        let changed = match action {
            Action::Put(mark) => self.change(|setup| setup.put(here, mark)),
            Action::Next => self.change(|setup| setup.to_move = setup.to_move.other()),
            Action::Reset => self.change(|setup| *setup = Setup::of(&State::new(setup.kind))),
            Action::Show => {
                let board = Some(usize::from(Spot::of(here).board));
                self.change(|setup| setup.board = board.filter(|_| setup.board != board))
            }
            // A digit names a cell of the cursor's board, not of the one that must be played in.
            _ => match cursor.act(action, &State::new(self.setup.kind), text) {
                Ok(Some(cell)) => self.cycle(cell),
                Ok(None) => Ok(()),
                Err(error) => return Err(text.typing_error(error, self.setup.kind.grid())),
            },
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
            .unwrap_or_else(|| text.about_setting_up().into());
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
