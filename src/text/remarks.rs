//! What is said at the end of a game.

use super::{Keys, Text};
use crate::rules::Cell;
use crate::session::Remark;

phrases! {
    best_possible => "A draw against master is the best that anyone can do.", "和大师打成平局，已经是最好的结果了。";
    lost_by(number: usize, cell: Cell) => "Move {number}, {cell}, lost the game.", "第 {number} 步的 {cell} 让这一局输了。";
    probably_lost_by(number: usize, cell: Cell) => "Move {number}, {cell}, probably lost the game.", "大概是第 {number} 步的 {cell} 让这一局输了。";
    offer_review_key => "Press w to see why.", "按 w 看看为什么。";
    offer_review_word => "Type review to hear why.", "输入 复盘 看看为什么。";
    offer_level_key(level: &str) => "Three wins running! Press d to try {level}.", "连赢三局了！按 d 试试“{level}”。";
    offer_level_word(level: &str) => "Three wins running! Type level {level} to move up.", "连赢三局了！输入 难度 {level} 试试更难的。";
}

impl Text {
    pub fn remark(self, remark: Remark, keys: Keys) -> String {
        match (remark, keys) {
            (Remark::BestPossible, _) => self.best_possible().into(),
            (Remark::LostFromTheStart, _) => self.lost_from_the_start().into(),
            (Remark::NextLevel(level), Keys::Letters) => self.offer_level_key(self.level(level)),
            (Remark::NextLevel(level), Keys::Words) => {
                self.offer_level_word(&self.level(level).to_lowercase())
            }
            (
                Remark::LosingMove {
                    number,
                    cell,
                    is_proved,
                },
                _,
            ) => {
                let phrase = if is_proved {
                    Self::lost_by
                } else {
                    Self::probably_lost_by
                };
                let offer = if keys == Keys::Letters {
                    self.offer_review_key()
                } else {
                    self.offer_review_word()
                };
                self.sentences([phrase(self, number, cell), offer.into()])
            }
        }
    }
}
