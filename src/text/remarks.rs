//! A session's remarks in words, and the phrases for the end of a game.

use super::Text;
use super::sides::SideName;
use crate::game::{Game, Seats};
use crate::rules::{Cell, Mark};
use crate::session::Remark;
use crate::store::Language;

phrases! {
    best_possible => "Well played! A draw with master is the best there is.", "下得好！和大师打成平局，就是最好的结果。";
    your_nth_move(nth: &str) => "Your {nth} move", "你的{nth}步";
    nth_move_of(who: SideName, nth: &str) => "{who}'s {nth} move", "{who:>}的{nth}步";
    move_number(number: usize) => "Move {number}", "第 {number} 步";
    lost_by(which: &str, cell: Cell) => "{which}, {cell}, lost the game.", "{which} {cell} 输掉了这一局。";
    probably_lost_by(which: &str, cell: Cell) => "{which}, {cell}, probably lost the game.", "多半就输在{which} {cell}。";
    could_have_won(nth: &str, cell: Cell) => "You could have won at {cell}, on your {nth} move.", "你的{nth}步下在 {cell} 就赢了。";
    could_have_won_on_move(number: usize, cell: Cell) => "You could have won at {cell}, on move {number}.", "第 {number} 步下在 {cell} 就赢了。";
    did_not_block(cell: Cell) => "You did not block {cell}.", "你没有挡住 {cell}。";
    hard_can_be_tricked => "Hard can be tricked: start in a corner, then take the opposite one.", "“困难”会上当：先下一个角，再下对角。";
    will_replace => "Your first move ends your unfinished game.", "一落子，没下完的那一局就结束了。";
    was_aided => "Do that without hints or undo to earn this level's star.", "不用提示和悔棋再做到一次，就能得到这一关的星。";
    offer_review_key[review = 'w'] => "Press {review} to see why.", "按 {review} 看看为什么。";
    offer_review_word => "Type review to hear why.", "输入 复盘 看看为什么。";
    finer_steps_key[weaker = '-', stronger = '+'] => "Too big a step? Press {weaker} or {stronger} for the steps between.", "跨度太大？按 {weaker} 或 {stronger} 可以一级一级地调。";
    finer_steps_menu => "For the steps between, press left or right on Level.", "在“难度”上按左右键，可以一级一级地调。";
    finer_steps_word => "For the steps between, type level and a number from 1 to 10.", "输入 难度 加 1 到 10 的数字，可以一级一级地调。";
}

impl Text {
    pub fn remark(self, game: &Game, remark: &Remark) -> String {
        match *remark {
            Remark::Aim { player_one } => self.aim(game, player_one),
            Remark::Rules => {
                let own = if game.is_human(Mark::X) {
                    Mark::X
                } else {
                    Mark::O
                };
                self.sentences([self.you_are(own), self.rules(game.kind())])
            }
            Remark::WillReplace => self.will_replace().into(),
            Remark::Unfair => self.unfair(Mark::X, Mark::O),
            Remark::Opening { player_one } => self.opening_advice(game, player_one, 0),
            Remark::Sides { taken, player_one } => self.sides(game, taken, player_one),
            Remark::Tactics(ref tactics) => {
                self.sentences(tactics.iter().map(|&tactic| self.tactic(game, tactic)))
            }
            Remark::LookingForHint => self.looking_for_hint().into(),
            Remark::Hint { hint, offers_undo } => {
                let undo = offers_undo
                    .then(|| self.key_or_word(Self::offer_undo_key, Self::offer_undo_word));
                self.sentences([self.hint(hint, game.position())].into_iter().chain(undo))
            }
            Remark::Values(values) => self.legend(values, true),

            Remark::Ending { player_one } => self.ending_of(game, player_one),
            Remark::Won(winner, victory) => self.victory(game, winner, victory),
            Remark::BestPossible => self.best_possible().into(),
            Remark::LosingMove {
                loser,
                index,
                cell,
                is_proved,
            } => {
                let which = self.on(game.kind()).which_move(Some(game), loser, index);
                let phrase = if is_proved {
                    Self::lost_by
                } else {
                    Self::probably_lost_by
                };
                let offer = self.key_or_word(Self::offer_review_key, Self::offer_review_word);
                self.sentences([phrase(self, &which, cell), offer])
            }
            Remark::LostFromTheStart => self.lost_from_the_start(Mark::X),
            Remark::Overlooked(oversight) if oversight.is_win => {
                let number = game.kind().move_number(oversight.index);
                match game.kind().grid().is_classic() {
                    true => self.could_have_won(&self.ordinal(number), oversight.cell),
                    false => self.could_have_won_on_move(number, oversight.cell),
                }
            }
            Remark::Overlooked(oversight) => self.did_not_block(oversight.cell),
            Remark::HardCanBeTricked => self.hard_can_be_tricked().into(),
            Remark::Earned(award, ladder) => self.award(award, ladder),
            Remark::WasAided => self.was_aided().into(),
            Remark::Offer(step) => self.offer(step, game.kind()),

            Remark::ClocksWait => self.clocks_wait().into(),
            Remark::FriendDid(act) => self.act_of_friend(act),
            Remark::Asked(question) => self.friends_question(question),
            Remark::Awaiting(request) => self.own_request(request).into(),
            Remark::FriendWantsRematch => self.asks_rematch().into(),
            Remark::Notice(notice) => self.notice(notice),
            Remark::Waiting { act, is_saved } => self.waiting_act(act, is_saved),
            Remark::Absence(view) => self.absence(view).join("\n"),
        }
    }

    pub(super) fn key_or_word<Words: Into<String>>(
        self,
        key: fn(Self) -> Words,
        word: fn(Self) -> &'static str,
    ) -> String {
        if self.takes_words {
            word(self).into()
        } else {
            key(self).into()
        }
    }

    /// Such as "Your third move" on 3×3, where without a game it is a side's, and "Move 24" elsewhere.
    pub(super) fn which_move(self, game: Option<&Game>, mark: Mark, index: usize) -> String {
        let number = self.kind.move_number(index);
        if !self.kind.grid().is_classic() {
            return self.move_number(number);
        }
        let nth = self.ordinal(number);
        match game {
            Some(game) if game.seats != Seats::TwoPlayers && game.is_human(mark) => {
                self.your_nth_move(&nth)
            }
            Some(game) => self.nth_move_of(self.who(game, mark), &nth),
            None => self.nth_move_of(SideName(self.mark(mark).into()), &nth),
        }
    }

    pub(super) fn ordinal(self, number: usize) -> String {
        const WORDS: [&str; 9] = [
            "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth",
        ];
        match (self.language, number % 100, number % 10) {
            (Language::Chinese, ..) => format!("第 {number} "),
            _ if (1..=WORDS.len()).contains(&number) => WORDS[number - 1].into(),
            (_, 11..=13, _) | (.., 0 | 4..) => format!("{number}th"),
            (.., 1) => format!("{number}st"),
            (.., 2) => format!("{number}nd"),
            (.., 3) => format!("{number}rd"),
        }
    }
}
