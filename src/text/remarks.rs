//! What is said at the end of a game.

use super::{Controls, Text};
use crate::rules::Cell;
use crate::session::{Playing, Remark};

phrases! {
    best_possible => "A draw against master is the best that anyone can do.", "和大师打成平局，已经是最好的结果了。";
    lost_by(number: usize, cell: Cell) => "Move {number}, {cell}, lost the game.", "第 {number} 步的 {cell} 让这一局输了。";
    probably_lost_by(number: usize, cell: Cell) => "Move {number}, {cell}, probably lost the game.", "大概是第 {number} 步的 {cell} 让这一局输了。";
    offer_review_key => "Press w to see why.", "按 w 看看为什么。";
    offer_review_word => "Type review to hear why.", "输入 复盘 看看为什么。";
    offer_lower_key(level: &str) => "A hard run. Press - to try {level}.", "连输三局了。按 - 试试“{level}”。";
    offer_lower_word(level: &str) => "A hard run. Type level {level} to step down.", "连输三局了。输入 难度 {level} 试试容易一点的。";
    offer_level_key(key: &str, level: &str) => "Three wins running! Press {key} to try {level}.", "连赢三局了！按 {key} 试试“{level}”。";
    offer_level_word(level: &str) => "Three wins running! Type level {level} to move up.", "连赢三局了！输入 难度 {level} 试试更难的。";
}

impl Text {
    /// The remark on a finished game, and the offer of another level.
    pub fn remarks(self, playing: &Playing, keys: Controls) -> Vec<String> {
        let remark = playing.remark().map(|remark| self.remark(remark, keys));
        let offer = playing.suggestion().map(|strength| {
            let name = self.strength(strength);
            let word = strength.to_string();
            match (playing.game().is_won_by_a_person(), keys) {
                (true, Controls::Letters) if playing.game().kind().has_strengths() => {
                    self.offer_level_key("+", &name)
                }
                (true, Controls::Letters) => self.offer_level_key("d", &name),
                (true, Controls::Words) if strength.is_named() => {
                    self.offer_level_word(&name.to_lowercase())
                }
                (true, Controls::Words) => self.offer_level_word(&word),
                (false, Controls::Letters) => self.offer_lower_key(&name),
                (false, Controls::Words) => self.offer_lower_word(&word),
            }
        });
        remark.into_iter().chain(offer).collect()
    }

    fn remark(self, remark: Remark, keys: Controls) -> String {
        match (remark, keys) {
            (Remark::BestPossible, _) => self.best_possible().into(),
            (Remark::LostFromTheStart, _) => self.with_sides_named(self.lost_from_the_start()),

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
                let offer = if keys == Controls::Letters {
                    self.offer_review_key()
                } else {
                    self.offer_review_word()
                };
                self.sentences([phrase(self, number, cell), offer.into()])
            }
        }
    }
}
