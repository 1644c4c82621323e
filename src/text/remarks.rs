//! What is said at the end of a game.

use super::{Orders, Text};
use crate::rules::{Cell, Mark};
use crate::session::{Playing, Remark};

phrases! {
    best_possible => "A draw against master is the best that anyone can do.", "和大师打成平局，已经是最好的结果了。";
    lost_by(number: usize, cell: Cell) => "Move {number}, {cell}, lost the game.", "第 {number} 步 {cell} 是败着。";
    probably_lost_by(number: usize, cell: Cell) => "Move {number}, {cell}, was the mistake that probably lost the game.", "第 {number} 步 {cell} 是失误，多半就输在这里。";
    offer_review_key => "Press w to see why.", "按 w 看看为什么。";
    offer_review_word => "Type review to hear why.", "输入 复盘 看看为什么。";
    offer_lower_key(level: &str) => "A hard run. Press - to try {level}.", "连输三局了。按 - 试试“{level}”。";
    offer_lower_word(level: &str) => "A hard run. Type level {level} to step down.", "连输三局了。输入 难度 {level} 试试容易一点的。";
    offer_level_key(key: &str, level: &str) => "Three wins running! Press {key} to try {level}.", "连赢三局了！按 {key} 试试“{level}”。";
    offer_level_word(level: &str) => "Three wins running! Type level {level} to move up.", "连赢三局了！输入 难度 {level} 试试更难的。";
    larger_games_key => "You have mastered 3×3! Try Ultimate or five in a row: they are under Game on the menu.", "井字棋你已经学会了！回到菜单，在“玩法”里试试终极井字棋或五子棋吧。";
    larger_games_word => "You have mastered 3×3! Type game ultimate, or game gomoku for five in a row.", "井字棋你已经学会了！输入 玩法 终极井字棋 或 玩法 五子棋 试试吧。";
    finer_steps_key => "Too big a step? Press - or + for the steps between.", "跨度太大？按 - 或 + 可以一级一级地调。";
    finer_steps_menu => "For the steps between, press left or right on Level.", "在“难度”上按左右键，可以一级一级地调。";
    finer_steps_word => "For the steps between, type level and a number from 1 to 10.", "输入 难度 加 1 到 10 的数字，可以一级一级地调。";
}

impl Text {
    /// The remark on a finished game, and the offer of another level.
    pub fn remarks(self, playing: &Playing, keys: Orders) -> Vec<String> {
        let remark = playing.remark().map(|remark| self.remark(remark, keys));
        let offer = playing.suggestion().map(|strength| {
            let name = self.strength(strength);
            let word = strength.to_string();
            match (playing.game().is_won_by_a_person(), keys) {
                (true, Orders::Letters) if playing.game().kind().has_strengths() => {
                    self.offer_level_key("+", &name)
                }
                (true, Orders::Letters) => self.offer_level_key("d", &name),
                (true, Orders::Words) if strength.is_named() => {
                    self.offer_level_word(&name.to_lowercase())
                }
                (true, Orders::Words) => self.offer_level_word(&word),
                (false, Orders::Letters) => self.offer_lower_key(&name),
                (false, Orders::Words) => self.offer_lower_word(&word),
            }
        });
        let larger = playing.suggests_larger_games().then(|| match keys {
            Orders::Letters => self.larger_games_key().into(),
            Orders::Words => self.larger_games_word().into(),
        });
        remark.into_iter().chain(offer).chain(larger).collect()
    }

    fn remark(self, remark: Remark, keys: Orders) -> String {
        match (remark, keys) {
            (Remark::BestPossible, _) => self.best_possible().into(),
            (Remark::LostFromTheStart, _) => self.lost_from_the_start(Mark::X),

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
                let offer = if keys == Orders::Letters {
                    self.offer_review_key()
                } else {
                    self.offer_review_word()
                };
                self.sentences([phrase(self, number, cell), offer.into()])
            }
        }
    }
}
