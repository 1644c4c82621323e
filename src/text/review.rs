//! The words of a review. A guess always says that it is one.

use super::Text;
use crate::coach::{Evaluation, Grade, Review, Verdict};
use crate::engine::Value;
use crate::game::study::Study;
use crate::game::{How, Seats};
use crate::rules::{Cell, Mark, Move, Outcome};

phrases! {
    lost_from_the_start(x: Mark) => "The game was lost from the start: {x} can force a win on this board.", "这一局从开始就输定了：在这个棋盘上{x:^}有必胜的走法。";
    won_from_the_start(x: Mark) => "{x} can force a win from the start on this board.", "在这个棋盘上，{x:>}从一开始就有必胜的走法。";
    review => "Review", "复盘";
    review_progress(percent: usize) => "Checking {percent}%", "分析中 {percent}%";
    start_of_game => "The start", "开局";
    good => "good", "正确";
    already_lost => "already lost", "已经输定了";
    probably_lost => "probably lost already", "多半已经输了";
    mistake => "mistake", "失误";
    best => "best", "最佳";
    forced => "forced", "唯一";
    inaccuracy => "inaccuracy", "缓手";
    blunder => "blunder", "败着";
    is_proved(grade: &str) => "{grade}, proved", "{grade}（已算定）";
    accuracy_is(of_x: &str, of_o: &str, x: Mark, o: Mark) => "Accuracy: {x} {of_x}, {o} {of_o}.", "准确率：{x} {of_x}，{o} {of_o}。";
    turning_points_are(moves: &str) => "Turning points: {moves}.", "转折点：{moves}。";

    others_not_proved => "A grade is not proved unless it says so.", "没有注明“已算定”的评分只是估算。";
    after_the_end => "after the end", "终局之后";
    a_foul => "forbidden", "禁手";
    at_move(number: usize, words: &str) => "Move {number}: {words}", "第 {number} 步：{words}";
    nothing_to_review => "There is no move to review.", "没有可以复盘的着法。";
    opening_mark => "opening", "布局";
    worst_so_far(which: &str) => "The game is not over. Its worst move so far is {which}.", "这一局还没下完。到目前为止最差的是{which}。";
    numbered_move(number: usize, mark: Mark, cell: Move) => "move {number}, {mark}'s {cell}", "第 {number} 步，{mark:>}的 {cell}";
    counted_move(mark: Mark, nth: &str, cell: Move) => "{mark}'s {nth} move, {cell}", "{mark:^}的{nth}步 {cell}";
    punished_by(line: &str) => "It could have gone on: {line}.", "接下来可能是：{line}。";
    all_better(cells: &str) => "Better: {cells}.", "更好的下法：{cells}。";
    what_followed => "What followed", "后来的棋";
    what_could_follow => "What could follow", "可能的下法";
    fork => "fork", "双杀";
    better => "better", "更好";
    can_win_in(mark: Mark, moves: usize) => "{mark} can force a win within {moves}.", "{mark:>}在 {moves} 步之内必胜。";
    can_win(mark: Mark) => "{mark} can force a win.", "{mark:>}必胜。";
    is_drawn => "With best play it is a draw.", "双方都下对就是平局。";
    seems_better(mark: Mark) => "{mark} seems to stand better (a guess).", "估算{mark:^}占优。";
    seems_even => "It seems about even (a guess).", "估算双方均势。";
    no_mistakes => "No mistakes in this game.", "这一局没有失误。";
    no_proven_mistakes => "No mistake was found.", "没有发现失误。";
    lost_by_slips(mark: Mark, moves: &str) => "No one move lost the game, but {mark} slipped at {moves}.", "没有哪一步直接输棋，但{mark:^}有缓手：{moves}。";
    won_after(number: usize, mark: Mark) => "After move {number}, {mark} could force a win.", "第 {number} 步之后，{mark:>}已经必胜。";
    decided_by(which: &str) => "The game turned on {which}.", "决定输赢的是{which}。";
    probably_decided_by(which: &str) => "The game probably turned on {which}.", "决定输赢的大概是{which}。";
    was_sure(cell: Cell) => "{cell} was a sure win.", "下 {cell} 一定能赢。";
    who_stood_better => "Who stood better", "局势走向";
    graph_legend => "█ proved ░ guess", "█ 已算定 ░ 估算";
    result_is(result: &str) => "Result: {result}", "结果：{result}";
    review_cut_short => "The time ran out before the review's work was done, so these grades are rough and may not repeat.", "复盘还没算完时间就到了，评分比较粗略，再算一次可能不同。";
}

/// A reader cannot count more moves than this at a glance.
const SHORT_LINE: usize = 7;

pub(super) fn numbered_if_long(moves: Vec<String>, first: usize) -> Vec<String> {
    if moves.len() <= SHORT_LINE {
        return moves;
    }
    let numbered = |(number, played)| format!("{number}. {played}");
    (first..).zip(moves).map(numbered).collect()
}

impl Text {
    pub(super) fn grade(self, grade: Grade) -> &'static str {
        match grade {
            Grade::Forced => self.forced(),
            Grade::Best => self.best(),
            Grade::Good => self.good(),
            Grade::Inaccuracy => self.inaccuracy(),
            Grade::Mistake => self.mistake(),
            Grade::Blunder => self.blunder(),
        }
    }

    /// Such as "24. White h8".
    pub fn numbered(self, review: &Review, index: usize) -> String {
        let (mark, played) = (review.to_move(index), review.moves()[index]);
        format!("{}. {} {}", index + 1, self.mark(mark), self.played(played))
    }

    /// A move's grade, and whether it is proved. On 3×3, where all is, a move is good or a mistake.
    pub fn judgement(self, review: &Review, index: usize) -> String {
        if review.is_after_the_end(index) {
            return self.after_the_end().into();
        }
        if review.overlooked_foul(index).is_some() {
            return self.a_foul().into();
        }
        let Some(grade) = review.grade(index) else {
            return "…".into();
        };
        let word = self.grade(grade);
        match (
            review.verdict(index),
            review.is_small(),
            review.was_already_lost(index),
        ) {
            _ if review.is_of_opening(index) => self.opening_mark().into(),
            (_, is_small, true) if is_small || grade == Grade::Good => self.already_lost().into(),
            (_, _, true) => [word, self.already_lost()].join(self.list_gap()),
            (Verdict::Good, true, _) => self.good().into(),
            (Verdict::Mistake, true, _) => self.mistake().into(),
            (Verdict::Unknown, ..) if grade == Grade::Good && review.was_hopeless(index) => {
                self.probably_lost().into()
            }
            (Verdict::Unknown, ..) => word.into(),
            (Verdict::Good, ..) if grade == Grade::Blunder => word.into(),
            (_, false, _) => self.is_proved(word),
        }
    }

    /// Moves by turns, `first` first: `X a3, O a2`. A long line is numbered, from `number` on.
    pub fn line(self, cells: &[Cell], first: Mark, number: usize) -> String {
        let marks = [first, first.other()].into_iter().cycle();
        let moves = marks
            .zip(cells)
            .map(|(mark, cell)| format!("{} {}", self.mark(mark), self.name(*cell)));
        numbered_if_long(moves.collect(), number).join(self.list_gap())
    }

    /// How the game stands after `count` moves.
    pub fn outlook(self, review: &Review, count: usize) -> Option<String> {
        let position = review.position(count);
        let evaluation = review.evaluation(count)?;
        let leader = if evaluation.expectation(review.kind()) > 0.5 {
            position.to_move()
        } else {
            position.to_move().other()
        };
        Some(match evaluation {
            _ if position.outcome().is_some() => {
                self.result_is(&self.result(position.outcome(), Seats::TwoPlayers))
            }
            Evaluation::Proven {
                value: Value::Draw, ..
            } => self.is_drawn().into(),
            Evaluation::Proven { moves, .. } => moves
                .filter(|&moves| moves > 0)
                .map_or(self.can_win(leader), |moves| self.can_win_in(leader, moves)),
            Evaluation::Estimate(_)
                if (evaluation.expectation(review.kind()) - 0.5).abs() < 0.15 =>
            {
                self.seems_even().into()
            }
            Evaluation::Estimate(_) => self.seems_better(leader),
        })
    }

    /// The annotation of the last of `step` moves, or else how the game stands after it.
    pub fn review_comment(self, review: &Review, step: usize) -> String {
        let annotation = step
            .checked_sub(1)
            .and_then(|index| self.annotation(review, index));
        let is_at_end = review.is_complete() && step == review.moves().len();
        annotation
            .or_else(|| is_at_end.then(|| self.summary(review)))
            .unwrap_or_else(|| {
                let made = step.checked_sub(1).and_then(|index| {
                    self.what_it_makes(&review.position(index), review.moves()[index].cell()?)
                });
                let passed_up = step
                    .checked_sub(1)
                    .and_then(|index| review.surer_win(index));
                let passed_up = passed_up.map(|cell| self.was_sure(cell));
                self.sentences(
                    [made, self.outlook(review, step), passed_up]
                        .into_iter()
                        .flatten(),
                )
            })
    }

    /// A complete review in a sentence or two.
    pub fn summary(self, review: &Review) -> String {
        if review.moves().is_empty() {
            return self.nothing_to_review().into();
        }
        let foul = (0..review.moves().len())
            .find_map(|index| Some(self.at_move(index + 1, &self.overlooked_foul(review, index)?)));
        let forfeit = review
            .ending()
            .and_then(|ending| match (ending.outcome, ending.how) {
                (Outcome::Win(winner), How::Time) => Some(self.lost_on_time(winner.other())),
                (Outcome::Win(winner), How::Resignation) => Some(self.resigned(winner.other())),
                _ => None,
            });
        let story = if review.is_lost_from_the_start() {
            [Some(self.lost_from_the_start(Mark::X)), None, None]
        } else {
            [
                Some(self.turning_point(review)),
                self.turning_points(review),
                review
                    .is_won_from_the_start()
                    .then(|| self.won_from_the_start(Mark::X)),
            ]
        };
        let is_won_if_played_on = review.outcome().is_none() && review.decided_outcome().is_some();
        let proved_end = self
            .outlook(review, review.moves().len())
            .filter(|_| is_won_if_played_on);
        let rough = review
            .is_cut_short()
            .then(|| self.review_cut_short().into());
        let is_guess =
            |index| review.verdict(index) == Verdict::Unknown && !review.is_of_opening(index);
        let caveat = (0..review.moves().len())
            .any(is_guess)
            .then(|| self.others_not_proved().into());
        self.sentences(
            [forfeit, rough, foul, proved_end]
                .into_iter()
                .chain(story)
                .chain([caveat])
                .flatten(),
        )
    }

    /// Each side's accuracy; none on 3×3, where one move tells the story.
    pub fn accuracy(self, review: &Review) -> Option<String> {
        let [x, o] = [Mark::X, Mark::O].map(|mark| {
            review
                .accuracy(mark)
                .map_or("-".into(), |accuracy| format!("{:.0}%", 100.0 * accuracy))
        });
        (!review.is_small() && review.evaluation(0).is_some())
            .then(|| self.accuracy_is(&x, &o, Mark::X, Mark::O))
    }

    /// None unless there is more than the one that the summary names.
    fn turning_points(self, review: &Review) -> Option<String> {
        let named = |&index: &usize| self.numbered(review, index);
        let points: Vec<String> = review.turning_points().iter().map(named).collect();
        (points.len() > 1 && !review.is_small())
            .then(|| self.turning_points_are(&points.join(self.list_gap())))
    }

    /// The story of a game in which no mistake was found, which may have been lost little by little.
    fn without_mistake(self, review: &Review) -> String {
        let Some(Outcome::Win(winner)) = review.decided_outcome() else {
            return self.no_proven_mistakes().into();
        };
        let named = |index: usize| format!("{}. {}", index + 1, self.played(review.moves()[index]));
        let slips: Vec<String> = review.slips(winner.other()).map(named).collect();
        let cause = if slips.is_empty() {
            self.no_proven_mistakes().into()
        } else {
            self.lost_by_slips(winner.other(), &slips.join(self.list_gap()))
        };
        let won = review.first_proved_win(winner).filter(|&count| count > 0);
        let won = won.map(|count| self.won_after(count, winner));
        self.sentences([cause].into_iter().chain(won))
    }

    fn turning_point(self, review: &Review) -> String {
        let all_good =
            (0..review.moves().len()).all(|index| review.verdict(index) == Verdict::Good);
        let Some(index) = review.worst_move() else {
            return if all_good {
                self.no_mistakes().into()
            } else {
                self.without_mistake(review)
            };
        };
        let phrase = if review.decided_outcome().is_none() {
            Self::worst_so_far
        } else if review.verdict(index) == Verdict::Mistake {
            Self::decided_by
        } else {
            Self::probably_decided_by
        };
        let (mark, played) = (review.to_move(index), review.moves()[index]);
        phrase(
            self,
            &if review.is_small() {
                self.counted_move(
                    mark,
                    &self.ordinal(review.kind().move_number(index)),
                    played,
                )
            } else {
                self.numbered_move(index + 1, mark, played)
            },
        )
    }

    /// A complete review of a line of this study, as lines of text.
    pub fn review_report(self, review: &Review, study: &Study) -> Vec<String> {
        let text = self.on(review.kind());
        [vec![text.rule_and_flags(study)], text.report_on(review)].concat()
    }

    fn report_on(self, review: &Review) -> Vec<String> {
        let mut lines = Vec::new();
        for (index, &played) in review.moves().iter().enumerate() {
            let score = match review.score(index) {
                Some(score) if !review.is_small() => format!("{:3.0}% ", 100.0 * score),
                _ => String::new(),
            };
            let (mark, name) = (review.to_move(index), self.played(played));
            let made = played
                .cell()
                .and_then(|cell| review.position(index).pattern(cell, mark));
            let made = made
                .map(|pattern| format!(" ({})", self.pattern(pattern)))
                .unwrap_or_default();
            lines.push(format!(
                "{:3}. {mark} {name:<3} {score}{}{made}",
                index + 1,
                self.judgement(review, index)
            ));
            lines.extend(
                self.annotation(review, index)
                    .map(|annotation| format!("     {annotation}")),
            );
            // What the full screen shows on the board.
            let Some(annotation) = review.annotation(index) else {
                continue;
            };
            if annotation.better.len() > 1 {
                lines.push(format!(
                    "     {}",
                    self.all_better(&self.names(&annotation.better, self.list_gap()))
                ));
            }
            if annotation.punishment.len() > 1 && !annotation.was_played {
                let line = self.line(&annotation.punishment, review.to_move(index + 1), index + 2);
                lines.push(format!("     {}", self.punished_by(&line)));
            }
        }
        lines.extend([
            self.result_is(&self.result(review.outcome(), Seats::TwoPlayers)),
            self.summary(review),
        ]);
        lines.extend(self.accuracy(review));
        lines
    }
}
