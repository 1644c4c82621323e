//! Choosing a cell, by the arrows, a digit, a click or its typed name, for the screens that ask.

use crate::rules::notation::{self, TypedMoveError};
use crate::rules::{Cell, GameKind, Spot, State};
use crate::text::Text;
use crate::tui::keys::{self, Action, Binding, Need};
use crate::tui::widgets::Message;

const MAX_NAME_LENGTH: usize = 8;
const PLACE: Binding = keys::enter(Action::Select)
    .word(Text::key_place, Need::Essential)
    .help(Text::help_place);

pub struct Cursor {
    kind: GameKind,
    pub cell: Cell,
    /// What has been typed of a cell's name, while the prompt is open.
    typed: Option<String>,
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

    /// Its own keys, and then the screen's unless a name is being typed.
    pub fn keys_with(&self, screens: &[Binding]) -> Vec<Binding> {
        if self.typed.is_some() {
            let cancel = keys::escape(Action::Cancel).word(Text::key_cancel, Need::Essential);
            return vec![PLACE, cancel, keys::TYPING];
        }
        let arrows = keys::arrows("←↑↓→")
            .word(Text::key_move, Need::Essential)
            .help(Text::help_move);
        let mut keys = vec![arrows, keys::LETTER_ARROWS, PLACE, keys::SPACE];
        if self.kind.has_digits() {
            keys.push(keys::DIGITS.help(if self.kind.grid().is_classic() {
                Text::help_digits
            } else {
                Text::help_board_digits
            }));
        }
        keys.push(Binding::letter("/", Action::Prompt).rare_help(Text::help_prompt));
        keys.extend(screens);
        keys
    }

    /// The cell to play, if the action chose one.
    pub fn act(
        &mut self,
        action: Action,
        position: &State,
        text: Text,
    ) -> Result<Option<Cell>, TypedMoveError> {
        let chosen = match (action, self.typed.take()) {
            (Action::Select, Some(typed)) => {
                text.name(notation::typed_move(&typed, self.kind.grid())?)
            }
            (Action::Select, None) => self.cell,
            (Action::Point(cell), _) if self.kind.grid().contains(cell) => cell,
            (Action::Digit(index), _) => position.digit_cell(index, self.cell),
            (_, typed) => {
                self.typed = edit(typed, action);
                if let Action::Move(down, right) = action {
                    self.step(down, right);
                }
                return Ok(None);
            }
        };
        self.cell = chosen;
        Ok(Some(chosen))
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
            .map(|typed| Message::answer(text.cell_prompt(typed)))
    }
}

/// The prompt after an action; any that is not typing closes it.
fn edit(typed: Option<String>, action: Action) -> Option<String> {
    if action == Action::Prompt {
        return Some(String::new());
    }
    let mut typed = typed?;
    match action {
        Action::Type(_) if typed.len() >= MAX_NAME_LENGTH => {}
        Action::Type(c) => typed.push(c),
        Action::Erase => drop(typed.pop()),
        _ => return None,
    }
    Some(typed)
}
