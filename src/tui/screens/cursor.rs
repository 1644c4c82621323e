//! Choosing a cell, by the arrows, a digit, a click or its typed name, for the screens that ask.

use super::field::{self, Edit, Field};
use crate::rules::{Cell, GameKind, Spot, State};
use crate::text::Text;
use crate::tui::keys::{self, Binding, Gesture, Keys, Priority};
use crate::tui::widgets::Message;

const MAX_NAME_LENGTH: usize = 8;
pub const PLACE: Binding = keys::ENTER
    .word(Text::key_place, Priority::Essential)
    .help(Text::help_place);

#[derive(Clone, Copy)]
pub enum CursorAction {
    /// Rows down and columns right.
    Move(isize, isize),
    Select,
    Click(Cell),
    Point(Cell),
    /// A cell of 3×3, in reading order from zero.
    Digit(usize),
    OpenPrompt,
    Type(Edit),
    ClosePrompt,
}

pub struct Cursor {
    kind: GameKind,
    pub cell: Cell,
    /// What has been typed of a cell's name, while the prompt is open.
    typed: Option<Field>,
}

impl Cursor {
    pub fn new(kind: GameKind) -> Self {
        Self {
            kind,
            cell: kind.grid().centre(),
            typed: None,
        }
    }

    /// In ultimate, jumps to the board that the player is sent to.
    pub fn follow(&mut self, position: &State) {
        let State::Ultimate(game) = position else {
            return;
        };
        let aim = game
            .only_board()
            .map_or(self.cell, |board| Spot::new(board, 4).cell());
        self.cell = position
            .legal_moves()
            .min_by_key(|cell| cell.distance(aim))
            .unwrap_or(self.cell);
    }

    /// While a name is being typed, these are all the keys that a screen has.
    pub fn is_typing(&self) -> bool {
        self.typed.is_some()
    }

    /// `enter` says what choosing a cell does.
    pub fn bind<A>(&self, keys: &mut Keys<A>, enter: Binding, wrap: impl Fn(CursorAction) -> A) {
        keys.read(|gesture| match gesture {
            Gesture::ClickCell(cell) => Some(wrap(CursorAction::Click(cell))),
            _ => None,
        });
        if self.is_typing() {
            keys.bind(enter, wrap(CursorAction::Select));
            keys.bind(keys::CANCEL, wrap(CursorAction::ClosePrompt));
            return field::bind(keys, |edit| wrap(CursorAction::Type(edit)));
        }
        keys.list(&[
            Binding::several("←↑↓→")
                .word(Text::key_move, Priority::Essential)
                .help(Text::help_move),
            Binding::several(keys::LETTERS).rare_help(Text::help_letters),
        ]);
        keys.read(|gesture| match gesture {
            Gesture::PointAtCell(cell) => Some(wrap(CursorAction::Point(cell))),
            _ => gesture
                .direction()
                .map(|(down, right)| wrap(CursorAction::Move(down, right))),
        });
        keys.bind(enter, wrap(CursorAction::Select));
        keys.bind(keys::SPACE, wrap(CursorAction::Select));
        if self.kind.has_digits() {
            keys.list(&[
                Binding::several(keys::DIGITS).help(if self.kind.grid().is_classic() {
                    Text::help_digits
                } else {
                    Text::help_board_digits
                }),
            ]);
            keys.read(|gesture| Some(wrap(CursorAction::Digit(digit(gesture)?))));
        }
        keys.bind(
            Binding::letter("/").rare_help(Text::help_prompt),
            wrap(CursorAction::OpenPrompt),
        );
    }

    /// The cell that the action chose, if any, or what is wrong with the name that was typed.
    pub fn act(
        &mut self,
        action: CursorAction,
        position: &State,
        text: Text,
    ) -> Result<Option<Cell>, String> {
        let mut chosen = None;
        match (action, self.typed.take()) {
            (CursorAction::Select, Some(typed)) => {
                chosen = Some(text.on(self.kind).typed_cell(typed.text())?)
            }
            (CursorAction::Select, None) => chosen = Some(self.cell),
            (CursorAction::Click(cell), _) => {
                chosen = Some(cell).filter(|&cell| self.kind.grid().contains(cell))
            }
            (CursorAction::Point(cell), _) if self.kind.grid().contains(cell) => self.cell = cell,
            (CursorAction::Digit(index), _) => chosen = Some(position.digit_cell(index, self.cell)),
            (CursorAction::Move(down, right), _) => self.step(down, right),
            (CursorAction::OpenPrompt, _) => self.typed = Some(Field::default()),
            (CursorAction::Type(edit), typed) => {
                self.typed
                    .insert(typed.unwrap_or_default())
                    .edit_within(edit, MAX_NAME_LENGTH);
            }
            (CursorAction::Point(_) | CursorAction::ClosePrompt, _) => {}
        }
        self.cell = chosen.unwrap_or(self.cell);
        Ok(chosen)
    }

    pub fn close_prompt(&mut self) {
        self.typed = None;
    }

    fn step(&mut self, down: isize, right: isize) {
        let last = self.kind.grid().last_cell();
        self.cell = Cell::at(
            self.cell.row().saturating_add_signed(down).min(last.row()),
            self.cell.col().saturating_add_signed(right).min(last.col()),
        );
    }

    pub fn prompt(&self, text: Text) -> Option<Message> {
        self.typed
            .as_ref()
            .map(|typed| Message::answer(text.cell_prompt(&typed.with_caret())))
    }
}

fn digit(gesture: Gesture) -> Option<usize> {
    let Gesture::Key(key) = gesture else {
        return None;
    };
    Some(key.as_char()?.to_digit(10)?.checked_sub(1)? as usize)
}
