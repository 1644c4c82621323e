//! The swap2 opening, and the clocks.

use std::time::Duration;

use super::Text;
use super::sides::SideName;
use crate::game::clock::TimeControl;
use crate::game::swap2::{Decision, Stage};
use crate::game::{Conditions, Game, OpeningRule, Seats};
use crate::rules::{Choice, Mark};

phrases! {
    opening_label => "Opening", "开局";
    free_opening => "Free", "自由";
    swap2 => "Swap2", "Swap2";
    about_opening(x: Mark) => "{x} has a great lead in five in a row. In swap2 one player sets out three marks and the other picks a side, so the game starts level.", "五子棋里先走的{x:^}优势很大。Swap2 由一方摆三个子，另一方选边，这样开局就公平了。";
    your_choice => "Your choice", "该你选了";
    choose_a_side => "Choose a side", "选边";
    friends_choice => "Your friend's choice", "朋友在选边";
    place_three(next: Mark, x: Mark, o: Mark) => "Place {x}, {o} and {x}; next is {next}. The other player then picks a side, so keep it level.", "请摆{x:<}、{o}、{x:>}三个子，下一个是{next:<}。摆完由对方选边，所以要摆得均衡。";
    place_two(next: Mark, x: Mark, o: Mark) => "Place {o} and {x}; next is {next}. The other player then picks a side, so keep it level.", "请再摆{o:<}、{x:>}两个子，下一个是{next:<}。摆完由对方选边，所以要摆得均衡。";
    other_places => "The other player sets out the marks, and you then pick a side.", "对方在摆子，摆完由你选边。";
    other_chooses => "The other player is picking a side.", "对方正在选边。";
    player(who: SideName) => "{who}:", "{who}：";
    take(mark: Mark) => "Take {mark}", "选{mark:<}";
    add_two => "Add two", "再摆两子";
    two_marks => "two", "两子";
    about_taking_x(x: Mark) => "Take {x} if it looks better: {x} has a mark more, and the other player moves next.", "觉得{x:^}好就选{x:<}：{x:>}多一个子，接下来对方走。";
    about_taking_o(o: Mark) => "Take {o} if it looks better: {o} has a mark less, and you move next.", "觉得{o:^}好就选{o:<}：{o:>}少一个子，接下来你走。";
    about_adding_two(x: Mark, o: Mark) => "Add two if you are unsure: you place {o} and {x}, and the other player picks a side.", "拿不准就再摆两子：你摆{o:^}和{x:<}，改由对方选边。";
    other_took(mark: Mark) => "The other player took {mark}.", "对方选了{mark:<}。";
    other_adds_two => "The other player adds two marks.", "对方要再摆两个子。";
    side_of(who: SideName, mark: Mark) => "{who} is {mark}.", "{who:>}是{mark:<}。";
    computer_opened(x: &str, o: &str) => "The computer placed X on {x}, and O on {o}.", "电脑把 X 摆在 {x}，O 摆在 {o}。";
    choice_is_due => "A side must be chosen first.", "要先选边。";
    no_such_choice => "That cannot be chosen now.", "现在不能这样选。";
    coach_waits_for_sides => "The coach waits until the sides are chosen.", "选好边以后才有提示。";
    plain_decision(word: &str, about: &str) => "Type take {word}. {about}", "输入 选 {word}。{about}";
    plain_unknown_opening => "The openings are free and swap2.", "开局有 free（自由）和 swap2。";
    needs_five => "Swap2 is for five in a row on a large board.", "Swap2 只用于大棋盘上的五子棋。";
    swap2_needs_a_start => "Swap2 begins on the empty board, so it takes no moves.", "Swap2 从空棋盘开始，不能带走法。";

    clock_label => "Clock", "计时";
    minutes_and_seconds(control: &str) => "{control} (min+s)", "{control}（分+秒）";
    about_clock => "Each side has so many minutes, and gains so many seconds with each move. Whoever runs out loses.", "每方有若干分钟，每走一步再加几秒。时间用完就输。";
    lost_on_time(mark: Mark) => "{mark} ran out of time.", "{mark:>}超时了。";
    resigned(mark: Mark) => "{mark} resigned.", "{mark:>}认输了。";
    plain_clock_form => "Type the minutes and the seconds gained a move, or off: clock 5+3.", "请输入分钟数和每步加的秒数，或者 off，例如：计时 5+3。";
}

impl Text {
    pub fn opening(self, opening: OpeningRule) -> &'static str {
        match opening {
            OpeningRule::Free => self.free_opening(),
            OpeningRule::Swap2 => self.swap2(),
        }
    }

    /// A game's name, with what it is played under if that is anything.
    pub fn under(self, name: String, conditions: Conditions) -> String {
        let opening = (conditions.opening == OpeningRule::Swap2).then(|| self.swap2().into());
        let clock = conditions.clock.map(|control| control.to_string());
        let parts: Vec<String> = [Some(name), opening, clock].into_iter().flatten().collect();
        parts.join(self.list_gap())
    }

    pub fn time_control(self, control: Option<TimeControl>) -> String {
        match control {
            Some(control) => self.minutes_and_seconds(&control.to_string()),
            None => self.switch(false).into(),
        }
    }

    /// Both clocks, of which the running one has used so much more.
    pub fn clocks(self, game: &Game, uncharged: Duration) -> Option<String> {
        if game.is_over() {
            return None;
        }
        let clock = game.clock?;
        let face = |mark: Mark| {
            let used = if mark == game.turn() {
                uncharged
            } else {
                Duration::ZERO
            };
            let seconds = clock
                .left(mark)
                .saturating_sub(used)
                .as_nanos()
                .div_ceil(1_000_000_000);
            format!(
                "{} {}:{:02}",
                self.initial(mark),
                seconds / 60,
                seconds % 60
            )
        };
        Some(format!("{}  {}", face(Mark::X), face(Mark::O)))
    }

    pub fn decision(self, decision: Decision) -> String {
        match decision {
            Decision::Take(mark) => self.take(mark),
            Decision::PlaceTwo => self.add_two().into(),
        }
    }

    /// What follows `take` in the plain mode.
    pub fn decision_word(self, decision: Decision) -> &'static str {
        match decision {
            Decision::Take(_) => decision.id(),
            Decision::PlaceTwo => self.two_marks(),
        }
    }

    pub fn about_decision(self, decision: Decision) -> String {
        match decision {
            Decision::Take(Mark::X) => self.about_taking_x(Mark::X),
            Decision::Take(Mark::O) => self.about_taking_o(Mark::O),
            Decision::PlaceTwo => self.about_adding_two(Mark::X, Mark::O),
        }
    }

    /// What is to be placed or awaited in swap2. None when a person here is to choose.
    pub fn opening_step(self, game: &Game) -> Option<String> {
        let next = game.position().to_move();
        Some(match (game.stage()?, game.is_human(game.turn())) {
            (Stage::PlaceThree, true) => self.place_three(next, Mark::X, Mark::O),
            (Stage::PlaceTwo, true) => self.place_two(next, Mark::X, Mark::O),
            (Stage::PlaceThree | Stage::PlaceTwo, false) => self.other_places().into(),
            (Stage::FirstChoice | Stage::LastChoice, true) => return None,
            (Stage::FirstChoice | Stage::LastChoice, false) => self.other_chooses().into(),
        })
    }

    /// What to do in swap2, or else what the selected decision means.
    pub fn opening_advice(self, game: &Game, player_one: Mark, selected: usize) -> String {
        let decision = || Some(self.about_decision(*game.decisions().get(selected)?));
        let step = self.opening_step(game).or_else(decision);
        self.sentences(
            self.opening_player(game, player_one)
                .into_iter()
                .chain(step),
        )
    }

    /// Who has which side, after swap2.
    pub(super) fn sides(self, game: &Game, taken: Mark, player_one: Mark) -> String {
        match game.seats {
            Seats::TwoPlayers => self.sentences(
                [player_one, player_one.other()]
                    .map(|mark| self.side_of(self.friend_with(game, mark, player_one), mark)),
            ),
            Seats::Computer { human: own, .. } | Seats::Friend { own } if own == taken => {
                self.you_are(own)
            }
            Seats::Computer { .. } | Seats::Friend { .. } => {
                self.sentences([self.other_took(taken), self.you_are(taken.other())])
            }
        }
    }
}
