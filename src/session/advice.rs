//! What the coach has been asked and has answered about one position. The hint and the move values
//! are worked out apart, so each takes on any quicker win that the other has proved.

use crate::coach::{Evaluation, Hint, MoveValues};
use crate::engine::Value;
use crate::rules::{Cell, State};

#[derive(Default)]
pub struct Advice {
    pub wants_hint: bool,
    pub values_settled: bool,
    hint: Option<Hint>,
    values: MoveValues,
}

impl Advice {
    pub fn hint(&self) -> Option<&Hint> {
        if self.wants_hint {
            self.hint.as_ref()
        } else {
            None
        }
    }

    pub fn forget_hint(&mut self) {
        self.wants_hint = false;
        self.hint = None;
    }

    pub fn values(&self) -> &MoveValues {
        &self.values
    }

    pub fn receive_hint(&mut self, hint: Hint, position: &State) {
        self.hint = Some(hint);
        self.agree(position);
    }

    pub fn receive_values(&mut self, values: MoveValues, position: &State) {
        self.values = values;
        self.agree(position);
    }

    fn agree(&mut self, position: &State) {
        let Some(hint) = &mut self.hint else { return };
        let is_win = |(_, evaluation): &(Cell, Evaluation)| evaluation.value() == Some(Value::Win);
        if let Some((cell, evaluation)) = self.values.first().copied().filter(is_win)
            && evaluation.rank() > hint.evaluation.rank()
        {
            *hint = Hint::new(position, cell, evaluation);
        }
        if let Some(hinted) = Some((hint.cell, hint.evaluation)).filter(is_win) {
            self.values.retain(|&(cell, _)| cell != hinted.0);
            self.values.insert(0, hinted);
        }
    }
}
