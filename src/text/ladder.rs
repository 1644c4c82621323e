//! The ladder of a game's levels, its stars, and the next step.

use super::Text;
use crate::rules::GameKind;
use crate::session::{Award, Ladder, NextStep};

phrases! {
    stars_of(earned: usize, all: usize) => "Stars: {earned} of {all}.", "星星：{earned} 颗，共 {all} 颗。";
    star_total(earned: usize, all: usize) => "★ {earned} of {all}", "★ {earned} / {all}";
    first_win(level: &str) => "You have beaten {level} for the first time!", "你第一次赢了“{level}”！";
    top_rung(game: &str) => "You have every star of {game}!", "{game}的星星你全部拿到了！";
    every_star => "You have every star of every game!", "所有玩法的星星你全部拿到了！";
    next_to_beat(level: &str) => "Next: beat {level}", "下一步：赢“{level}”";
    next_to_beat_at(level: &str, game: &str) => "Next: beat {level} at {game}", "下一步：在{game}里赢“{level}”";
    next_to_draw(level: &str) => "Next: draw with {level}", "下一步：和“{level}”打平";
    next_to_draw_at(level: &str, game: &str) => "Next: draw with {level} at {game}", "下一步：在{game}里和“{level}”打平";
    next_to_learn(number: usize, lesson: &str) => "Next: lesson {number}, {lesson}", "下一步：第 {number} 课，{lesson}";
    next_to_practise => "Next: practise your mistakes", "下一步：练习你的错题";
    go_and_play(level: &str) => "Play {level}", "挑战“{level}”";
    go_on_to(game: &str) => "Try {game}", "去玩{game}";
    go_and_learn(number: usize) => "Take lesson {number}", "学第 {number} 课";
    type_next => "Type next for that.", "输入 下一个 就开始。";
    nothing_is_next => "Nothing is waiting. Type 1 to play.", "没有等着你的事了。输入 1 开始游戏。";
    full_stop => ".", "。";
}

impl Text {
    /// A star for each rung, filled once it is earned.
    pub fn stars(self, ladder: Ladder) -> String {
        "★".repeat(ladder.stars()) + &"☆".repeat(ladder.rungs() - ladder.stars())
    }

    /// The same in words.
    pub fn ladder(self, ladder: Ladder) -> String {
        self.stars_of(ladder.stars(), ladder.rungs())
    }

    pub(super) fn award(self, award: Award, ladder: Ladder) -> String {
        let words = match (award, ladder.highest) {
            (Award::Everything, _) => self.every_star().into(),
            (Award::Star, Some(level)) => self.first_win(&self.strength(level)),
            _ => self.top_rung(&self.game_name(ladder.kind)),
        };
        let stars = self.takes_words.then(|| self.ladder(ladder));
        self.sentences([words].into_iter().chain(stars))
    }

    /// The next step, for a player who has chosen the game `here`.
    pub fn next_step(self, step: NextStep, here: GameKind) -> String {
        match step {
            NextStep::Learn(topic) => self.next_to_learn(topic.number(), self.topic(topic)),
            NextStep::Practise => self.next_to_practise().into(),
            NextStep::Climb {
                kind,
                strength,
                is_draw_enough,
            } => {
                let (level, game) = (self.strength(strength), self.game_name(kind));
                match (is_draw_enough, kind == here) {
                    (false, true) => self.next_to_beat(&level),
                    (false, false) => self.next_to_beat_at(&level, &game),
                    (true, true) => self.next_to_draw(&level),
                    (true, false) => self.next_to_draw_at(&level, &game),
                }
            }
        }
    }

    /// The same as a sentence, with the word that takes the step where words are typed.
    pub fn offer(self, step: NextStep, here: GameKind) -> String {
        let how = self.takes_words.then(|| self.type_next().into());
        let sentence = self.next_step(step, here) + self.full_stop();
        self.sentences([sentence].into_iter().chain(how))
    }

    /// The same as a row of a menu.
    pub fn step_label(self, step: NextStep, here: GameKind) -> String {
        match step {
            NextStep::Learn(topic) => self.go_and_learn(topic.number()),
            NextStep::Practise => self.your_mistakes().into(),
            NextStep::Climb { kind, strength, .. } if kind == here => {
                self.go_and_play(&self.strength(strength))
            }
            NextStep::Climb { kind, .. } => self.go_on_to(&self.game_name(kind)),
        }
    }
}
