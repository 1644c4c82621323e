//! The coach's words. A guess always says that it is one.

use super::{Keys, Text};
use crate::coach::{Fault, Hint, Judgement, Lesson, MoveValues, Reason, Review, Standing, Verdict};
use crate::engine::Value;
use crate::game::Seats;
use crate::rules::{Cell, Mark, Outcome, State};
use crate::session::{Playing, Remark};

phrases! {
    hint_wins(cell: Cell) => "{cell} wins the game.", "下 {cell} 就赢了。";
    hint_blocks(cell: Cell, other: Mark) => "{cell} blocks {other}, who would win there.", "{cell} 挡住 {other}，不然 {other} 下这里就赢了。";
    hint_blocks_one(cell: Cell, other: Mark, second: Cell) => "{cell} blocks one threat, but {other} has a fork and can win at {second}.", "{cell} 能挡住一处，但 {other} 已经双杀，下 {second} 也能赢。";
    hint_builds(cell: Cell) => "{cell} adds to a line that you can still complete.", "{cell} 能接着连自己的线。";
    hint_obstructs(cell: Cell, other: Mark) => "{cell} spoils a line that {other} has begun.", "{cell} 能截断 {other} 正在连的线。";
    hint_forks(cell: Cell, other: Mark) => "{cell} makes a fork: two threats at once, and {other} can block only one.", "{cell} 形成双杀：两处都能赢，{other} 只能挡一处。";
    hint_wins_in(cell: Cell, moves: usize) => "{cell} starts a forced win in {moves} moves at most.", "从 {cell} 开始，{moves} 步之内必胜。";
    hint_wins_by_force(cell: Cell) => "{cell} starts a forced win.", "从 {cell} 开始必胜。";
    hint_stops_fork(cell: Cell, other: Mark, fork: Cell) => "{cell} stops a fork: {other} could have made two threats at {fork}.", "{cell} 防住双杀：不然 {other} 下 {fork} 就有两处能赢。";
    hint_forces(cell: Cell, other: Mark, reply: Cell) => "{cell} forces the reply: {other} must block at {reply}.", "下 {cell} 之后，{other} 只能去挡 {reply}。";
    hint_open_lines(cell: Cell, count: usize) => "{cell} lies on the most open lines: {count}.", "{cell} 能连的线最多，共 {count} 条。";
    hint_corners(cell: Cell, other: Mark) => "After {cell}, {other} must make a line wherever it plays.", "下 {cell} 之后，{other} 下哪里都会连成一线。";
    hint_cornered => "Every free cell makes a line for you.", "剩下的格子都会让你连成一线。";
    hint_awaits(cell: Cell, other: Mark, freed: Cell) => "Play {cell}. {other}'s mark on {freed} goes next, and then you win there.", "下 {cell}。{other} 在 {freed} 的棋子马上消失，你再下那里就赢了。";
    hint_wins_board(cell: Cell, board: &str) => "{cell} wins the {board} board.", "下 {cell} 就赢下{board}的小棋盘。";
    hint_blocks_board(cell: Cell, other: Mark, board: &str) => "{cell} blocks {other}'s line on the {board} board.", "{cell} 挡住 {other} 在{board}小棋盘上的线。";
    hint_only_move(cell: Cell) => "{cell} is the only move that does not lose.", "只有下 {cell} 才不会输。";
    makes_line => "It makes a line, which loses.", "这步连成了一线，所以输了。";
    lost_from_the_start => "The game was lost from the start: X can force a win on this board.", "这一局从开始就输定了：在这个棋盘上 X 有必胜的走法。";
    won_from_the_start => "X can force a win from the start on this board.", "在这个棋盘上，X 从一开始就有必胜的走法。";
    hint_holds(cell: Cell) => "{cell} keeps the game a draw.", "{cell} 能保住平局。";
    hint_resists(cell: Cell) => "Try {cell}.", "试试 {cell}。";
    hint_judgement(cell: Cell) => "{cell} looks strongest.", "{cell} 看起来最好。";
    a_guess => "(A best guess.)", "（这只是估计。）";
    looking_for_hint => "Looking for a good move...", "正在找好棋……";
    win_in(moves: usize) => "win in {moves}", "{moves} 步能赢";
    loss_in(moves: usize) => "loss in {moves}", "{moves} 步会输";
    value_win => "win", "能赢";
    value_draw => "draw", "平局";
    value_loss => "loss", "会输";
    guess_number(rank: usize) => "guess {rank}?", "估计第 {rank}?";
    values_in_words => "Each cell shows where playing there leads, with best play.", "每格显示下在那里、双方都下对时的结果。";
    values_in_signs => "Proved: W3 win within 3, = draw, L2 loss within 2. Guessed: 1? best, 2? next.", "算清了：W3 三步内能赢，= 平局，L2 两步内会输。只是估计：1? 最好，2? 其次。";
    review => "Review", "复盘";
    review_progress(done: usize, total: usize) => "Checking {done}/{total}", "分析中 {done}/{total}";
    start_of_game => "The start", "开局";
    good => "good", "正确";
    already_lost => "already lost", "已经输定了";
    mistake => "mistake", "失误";
    doubtful => "doubtful", "可能不好";
    not_proved => "not proved", "没算清";
    allows_win(other: Mark, cell: Cell) => "It lets {other} win at {cell}.", "这步让 {other} 下 {cell} 就赢了。";
    went_wrong => "This is where it went wrong.", "就是这一步走错了。";
    made_fork(other: Mark, cell: Cell) => "{other} went on to make a fork at {cell}: two ways to win at once.", "后来 {other} 在 {cell} 做成了双杀：同时有两处能赢。";
    allows_fork(other: Mark, cell: Cell) => "It lets {other} get a fork at {cell}: two ways to win at once.", "这步让 {other} 能在 {cell} 做成双杀：同时有两处能赢。";
    did_win(other: Mark) => "From here {other} could force a win, and did.", "从这里开始 {other} 一定能赢，后来也真的赢了。";
    allows_forced_win(other: Mark) => "After it, {other} can force a win.", "这步之后，{other} 有必胜的走法。";
    misses_win_in(moves: usize) => "It passes up a win in {moves}.", "这步错过了 {moves} 步就能赢的机会。";
    misses_win => "It passes up a forced win.", "这步错过了必胜的走法。";
    risks_win => "There was a forced win here, and this move is not proved to keep it.", "这里本来有必胜的走法，这样下还能不能赢，没有算清。";
    looks_weak => "It looks weak.", "这步看起来不好。";
    any_edge_draws => "Any edge would have drawn.", "下任何一个边格都能打平。";
    any_corner_draws => "Any corner would have drawn.", "下任何一个角都能打平。";
    would_draw(cell: Cell) => "{cell} would have saved the draw.", "改下 {cell} 就能打平。";
    would_win(cell: Cell) => "{cell} would have won.", "改下 {cell} 就能赢。";
    so_would_one => "So would one other move.", "还有一种下法也可以。";
    so_would(count: usize) => "So would {count} other moves.", "还有 {count} 种下法也可以。";
    looks_better(cell: Cell) => "{cell} looks better, but that is not proved.", "{cell} 看起来更好，但还没算清。";
    punished_by(line: &str) => "It could have gone on: {line}.", "本来可能这样下下去：{line}。";
    all_better(cells: &str) => "Better: {cells}.", "更好的下法：{cells}。";
    what_followed => "What followed", "后来的棋";
    what_could_follow => "What could follow", "可能的下法";
    trap_sure(level: &str) => "It sets a trap that {level} always falls into.", "这是个陷阱，“{level}”电脑一定会上当。";
    trap_likely(level: &str) => "It sets a trap that {level} may fall into.", "这是个陷阱，“{level}”电脑可能会上当。";
    is_lost(other: Mark) => "This game is lost if {other} plays well.", "只要 {other} 不出错，这一局就输了。";
    offer_undo_key => "Press u to take a move back.", "按 u 可以悔棋。";
    offer_undo_word => "Type undo to take a move back.", "输入 悔棋 可以退回一步。";
    best_possible => "A draw against master is the best that anyone can do.", "和大师打成平局，已经是最好的结果了。";
    lost_by(number: usize, cell: Cell) => "Move {number}, {cell}, lost the game.", "第 {number} 步的 {cell} 让这一局输了。";
    probably_lost_by(number: usize, cell: Cell) => "Move {number}, {cell}, probably lost the game.", "大概是第 {number} 步的 {cell} 让这一局输了。";
    offer_review_key => "Press w to see why.", "按 w 看看为什么。";
    offer_review_word => "Type review to hear why.", "输入 复盘 看看为什么。";
    offer_level_key(level: &str) => "Three wins running! Press d to try {level}.", "连赢三局了！按 d 试试“{level}”。";
    offer_level_word(level: &str) => "Three wins running! Type level {level} to move up.", "连赢三局了！输入 难度 {level} 试试更难的。";
    fork => "fork", "双杀";
    better => "better", "更好";
    can_win_in(mark: Mark, moves: usize) => "{mark} can force a win within {moves}.", "{mark} 在 {moves} 步之内必胜。";
    can_win(mark: Mark) => "{mark} can force a win.", "{mark} 必胜。";
    is_drawn => "With best play it is a draw.", "双方都下对就是平局。";
    seems_better(mark: Mark) => "{mark} seems to stand better (a guess).", "估计 {mark} 更有希望。";
    seems_even => "It seems about even (a guess).", "估计双方差不多。";
    no_mistakes => "No mistakes in this game.", "这一局没有失误。";
    no_proven_mistakes => "No mistake could be proved.", "没有找到确定的失误。";
    decided_by(number: usize, mark: Mark, cell: Cell) => "The game turned on move {number}, {mark}'s {cell}.", "决定输赢的是第 {number} 步，{mark} 的 {cell}。";
    probably_decided_by(number: usize, mark: Mark, cell: Cell) => "The game probably turned on move {number}, {mark}'s {cell}.", "决定输赢的大概是第 {number} 步，{mark} 的 {cell}。";
    who_stood_better => "Who stood better", "谁更有希望";
    graph_legend => "█ proved ░ guess", "█ 算清了 ░ 估计";
    result_is(result: &str) => "Result: {result}", "结果：{result}";
}

impl Text {
    pub fn hint(self, hint: &Hint, position: &State) -> String {
        let cell = hint.cell;
        let other = position.to_move().other();
        let reason = match hint.reason {
            Reason::Wins => self.hint_wins(cell),
            Reason::Blocks => self.hint_blocks(cell, other),
            Reason::BlocksOneOfTwo(second) => self.hint_blocks_one(cell, other, second),
            Reason::Builds => self.hint_builds(cell),
            Reason::Obstructs => self.hint_obstructs(cell, other),
            Reason::Forks => self.hint_forks(cell, other),
            Reason::ForcedWin(Some(moves)) => self.hint_wins_in(cell, moves),
            Reason::ForcedWin(None) => self.hint_wins_by_force(cell),
            Reason::StopsFork(fork) => self.hint_stops_fork(cell, other, fork),
            Reason::Forces(reply) => self.hint_forces(cell, other, reply),
            Reason::OpenLines(count) => self.hint_open_lines(cell, count),
            Reason::Corners => self.hint_corners(cell, other),
            Reason::Cornered => self.hint_cornered().into(),
            Reason::AwaitsCell(freed) => self.hint_awaits(cell, other, freed),
            Reason::WinsBoard(board) => self.hint_wins_board(cell, self.small_board(board)),
            Reason::BlocksOnBoard(board) => {
                self.hint_blocks_board(cell, other, self.small_board(board))
            }
            Reason::OnlyMove => self.hint_only_move(cell),
            Reason::HoldsDraw => self.hint_holds(cell),
            Reason::Resists => self.hint_resists(cell),
            Reason::Judgement => self.hint_judgement(cell),
        };
        let trap = hint.trap.map(|trap| {
            let phrase = if trap.is_sure {
                Self::trap_sure
            } else {
                Self::trap_likely
            };
            phrase(self, self.level(trap.level))
        });
        // Next to a trap, a weak reason only distracts.
        let reason = if trap.is_some() && hint.reason >= Reason::HoldsDraw {
            self.solution_is(cell)
        } else {
            reason
        };
        let lost = hint.is_lost().then(|| self.is_lost(other));
        let guess = (!hint.is_proven()).then(|| self.a_guess().into());
        self.sentences(
            [
                lost,
                Some(reason),
                trap,
                self.consequence(position, cell),
                guess,
            ]
            .into_iter()
            .flatten(),
        )
    }

    /// The hint that was asked for, and in a lost game the way back.
    pub fn advice(self, playing: &Playing, keys: Keys) -> Option<String> {
        let hint = playing.hint()?;
        let undo = if keys == Keys::Letters {
            self.offer_undo_key()
        } else {
            self.offer_undo_word()
        };
        let undo = (hint.is_lost() && playing.game().can_undo()).then(|| undo.into());
        Some(
            self.sentences(
                [self.hint(hint, playing.game().position())]
                    .into_iter()
                    .chain(undo),
            ),
        )
    }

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

    /// A line for each value, best first, with the moves that have it.
    pub fn values_report(self, values: &MoveValues) -> Vec<String> {
        let mut guesses = 0;
        let line = |alike: &[(Cell, Standing)]| {
            guesses += usize::from(alike[0].1.value().is_none());
            let cells: Vec<String> = alike.iter().map(|(cell, _)| cell.to_string()).collect();
            format!(
                "{}: {}",
                self.move_value(alike[0].1, guesses),
                cells.join(self.list_gap())
            )
        };
        values.chunk_by(|a, b| a.1 == b.1).map(line).collect()
    }

    /// A move's value in words; a guess is given by its rank.
    pub fn move_value(self, standing: Standing, rank: usize) -> String {
        match standing {
            Standing::Proven {
                value: Value::Win,
                moves,
            } => moves.map_or(self.value_win().into(), |moves| self.win_in(moves)),
            Standing::Proven {
                value: Value::Loss,
                moves,
            } => moves
                .filter(|&moves| moves > 0)
                .map_or(self.value_loss().into(), |moves| self.loss_in(moves)),
            Standing::Proven {
                value: Value::Draw, ..
            } => self.value_draw().into(),
            Standing::Guess(_) => self.guess_number(rank),
        }
    }

    pub fn judgement(self, judgement: Judgement) -> &'static str {
        match judgement {
            Judgement::Pending => "…",
            Judgement::Good => self.good(),
            Judgement::AlreadyLost => self.already_lost(),
            Judgement::Mistake => self.mistake(),
            Judgement::Doubtful => self.doubtful(),
            Judgement::NotProved => self.not_proved(),
        }
    }

    /// What was wrong with the move with this index, what was better, and what follows.
    pub fn lesson(self, review: &Review, index: usize) -> Option<String> {
        let lesson = review.lesson(index)?;
        let other = review.to_move(index + 1);
        let fault = match lesson.fault {
            Fault::AllowsWin(cell) => self.allows_win(other, cell),
            Fault::AllowsForcedWin(_) => match (&lesson.fork, lesson.was_played) {
                (Some(fork), true) => self.made_fork(other, fork.cell),
                (Some(fork), false) => self.allows_fork(other, fork.cell),
                (None, true) => self.did_win(other),
                (None, false) => self.allows_forced_win(other),
            },
            Fault::MissesWin(moves) => {
                moves.map_or(self.misses_win().into(), |moves| self.misses_win_in(moves))
            }
            Fault::MakesLine => self.makes_line().into(),
            Fault::RisksWin => self.risks_win().into(),
            Fault::LooksWeak => self.looks_weak().into(),
        };
        let has_lost = review.outcome() == Some(Outcome::Win(other));
        let is_decisive = has_lost
            && review.turning_point() == Some(index)
            && review.verdict(index) == Verdict::Mistake;
        let sentences = [
            is_decisive.then(|| self.went_wrong().into()),
            self.consequence(&review.position(index), review.moves()[index]),
            Some(fault),
            self.better_moves(lesson, review.kind().grid().is_classic()),
        ];
        Some(self.sentences(sentences.into_iter().flatten()))
    }

    /// Names one of them; the board shows the rest.
    fn better_moves(self, lesson: &Lesson, classic: bool) -> Option<String> {
        let are_all_four = |parity| {
            classic
                && lesson.better.len() == 4
                && lesson
                    .better
                    .iter()
                    .all(|cell| (cell.row() + cell.col()) % 2 == parity && *cell != Cell::at(1, 1))
        };
        let (&cell, others) = lesson.better.split_first()?;
        let first = match lesson.better_value {
            Some(Value::Win) => self.would_win(cell),
            Some(_) if are_all_four(1) => return Some(self.any_edge_draws().into()),
            Some(_) if are_all_four(0) => return Some(self.any_corner_draws().into()),
            Some(_) => self.would_draw(cell),
            None => self.looks_better(cell),
        };
        let rest = match others.len() {
            0 => None,
            1 => Some(self.so_would_one().into()),
            count => Some(self.so_would(count)),
        };
        Some(self.sentences([first].into_iter().chain(rest)))
    }

    /// Moves by turns, `first` first: `X a3, O a2`.
    pub fn line(self, cells: &[Cell], first: Mark) -> String {
        let marks = [first, first.other()].into_iter().cycle();
        marks
            .zip(cells)
            .map(|(mark, cell)| format!("{mark} {cell}"))
            .collect::<Vec<_>>()
            .join(self.list_gap())
    }

    /// How the game stands after `count` moves.
    pub fn outlook(self, review: &Review, count: usize) -> Option<String> {
        let position = review.position(count);
        let standing = review.standing(count)?;
        let leader = if standing.expectation() > 0.5 {
            position.to_move()
        } else {
            position.to_move().other()
        };
        Some(match standing {
            _ if position.outcome().is_some() => {
                self.result_is(&self.result(position.outcome(), Seats::TwoPlayers))
            }
            Standing::Proven {
                value: Value::Draw, ..
            } => self.is_drawn().into(),
            Standing::Proven { moves, .. } => moves
                .filter(|&moves| moves > 0)
                .map_or(self.can_win(leader), |moves| self.can_win_in(leader, moves)),
            Standing::Guess(_) if (standing.expectation() - 0.5).abs() < 0.15 => {
                self.seems_even().into()
            }
            Standing::Guess(_) => self.seems_better(leader),
        })
    }

    /// The lesson of the last of `step` moves, or else how the game stands after it.
    pub fn review_comment(self, review: &Review, step: usize) -> String {
        let lesson = step
            .checked_sub(1)
            .and_then(|index| self.lesson(review, index));
        let is_at_end = review.is_complete() && step == review.moves().len();
        lesson
            .or_else(|| is_at_end.then(|| self.summary(review)))
            .or_else(|| self.outlook(review, step))
            .unwrap_or_default()
    }

    /// A complete review in a sentence or two.
    pub fn summary(self, review: &Review) -> String {
        match review.is_won_from_the_start() {
            true if review.is_lost_from_the_start() => self.lost_from_the_start().into(),
            true => self.sentences([self.turning_point(review), self.won_from_the_start().into()]),
            false => self.turning_point(review),
        }
    }

    fn turning_point(self, review: &Review) -> String {
        let all_good =
            (0..review.moves().len()).all(|index| review.verdict(index) == Verdict::Good);
        let Some(index) = review.turning_point() else {
            return if all_good {
                self.no_mistakes()
            } else {
                self.no_proven_mistakes()
            }
            .into();
        };
        let phrase = if review.verdict(index) == Verdict::Mistake {
            Self::decided_by
        } else {
            Self::probably_decided_by
        };
        phrase(
            self,
            index + 1,
            review.to_move(index),
            review.moves()[index],
        )
    }

    /// A complete review as lines of text.
    pub fn review_report(self, review: &Review) -> Vec<String> {
        let mut lines = vec![self.game_name(review.kind())];
        for (index, cell) in review.moves().iter().enumerate() {
            lines.push(format!(
                "{:3}. {} {cell:<3} {}",
                index + 1,
                review.to_move(index),
                self.judgement(review.judgement(index))
            ));
            lines.extend(
                self.lesson(review, index)
                    .map(|lesson| format!("     {lesson}")),
            );
            // What the full screen shows on the board.
            let Some(lesson) = review.lesson(index) else {
                continue;
            };
            if lesson.better.len() > 1 {
                let cells: Vec<String> = lesson.better.iter().map(Cell::to_string).collect();
                lines.push(format!(
                    "     {}",
                    self.all_better(&cells.join(self.list_gap()))
                ));
            }
            if lesson.punishment.len() > 1 && !lesson.was_played {
                let line = self.line(&lesson.punishment, review.to_move(index + 1));
                lines.push(format!("     {}", self.punished_by(&line)));
            }
        }
        lines.extend([
            self.result_is(&self.result(review.outcome(), Seats::TwoPlayers)),
            self.summary(review),
        ]);
        lines
    }
}
