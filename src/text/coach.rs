//! The coach's words. A guess always says that it is one.

use super::Text;
use crate::coach::{Fault, Hint, Judgement, Lesson, Reason, Review, Standing, Verdict};
use crate::engine::Value;
use crate::game::Seats;
use crate::rules::{Cell, Mark, Outcome, State};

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
    hint_forces(cell: Cell, other: Mark, reply: Cell) => "{cell} forces the reply: {other} must block at {reply}.", "{cell} 是先手：{other} 只能挡在 {reply}。";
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
    hint_holds(cell: Cell) => "{cell} keeps the game a draw.", "{cell} 能守住平局。";
    hint_resists(cell: Cell, other: Mark) => "Try {cell}. {other} can force a win, but may not see it.", "试试 {cell}。{other} 已有必胜的走法，但未必看得出来。";
    hint_judgement(cell: Cell) => "{cell} looks strongest.", "{cell} 看起来最好。";
    a_guess => "(A best guess.)", "（这只是估计。）";
    looking_for_hint => "Looking for a good move...", "正在找好棋……";
    win_in(moves: usize) => "win in {moves}", "{moves} 步胜";
    loss_in(moves: usize) => "loss in {moves}", "{moves} 步负";
    value_win => "win", "胜";
    value_draw => "draw", "和棋";
    value_loss => "loss", "负";
    guess_number(rank: usize) => "guess {rank}?", "估计第 {rank}?";
    values_in_words => "Each cell shows where playing there leads, with best play.", "每格显示下在那里、双方都下对时的结果。";
    values_in_signs => "Proved: W3 win within 3, = draw, L2 loss within 2. Guessed: 1? best, 2? next.", "已证明：W3 三步内胜，= 平，L2 两步内负。仅估计：1? 最好，2? 其次。";
    review => "Review", "复盘";
    review_progress(done: usize, total: usize) => "Checking {done}/{total}", "分析中 {done}/{total}";
    start_of_game => "The start", "开局";
    good => "good", "正确";
    already_lost => "already lost", "败局已定";
    mistake => "mistake", "失误";
    doubtful => "doubtful", "疑问手";
    not_proved => "not proved", "未证明";
    allows_win(other: Mark, cell: Cell) => "It lets {other} win at {cell}.", "这步让 {other} 下 {cell} 就赢了。";
    allows_fork(other: Mark, cell: Cell) => "It allows a fork: {other} plays {cell} and has two ways to win.", "这步给了对方双杀：{other} 下 {cell} 后有两处能赢。";
    allows_win_in(other: Mark, moves: usize) => "After it, {other} can force a win within {moves} moves.", "这步之后，{other} 在 {moves} 步之内必胜。";
    allows_forced_win(other: Mark) => "After it, {other} can force a win.", "这步之后，{other} 有必胜的走法。";
    misses_win_in(moves: usize) => "It passes up a win in {moves}.", "这步错过了 {moves} 步胜。";
    misses_win => "It passes up a forced win.", "这步错过了必胜的走法。";
    risks_win => "There was a forced win here, and this move is not proved to keep it.", "这里本来有必胜的走法，这步能否保住胜势尚未证实。";
    looks_weak => "It looks weak.", "这步看起来不好。";
    any_edge_draws => "Any edge would have drawn.", "下任何一个边格都能守和。";
    any_corner_draws => "Any corner would have drawn.", "下任何一个角都能守和。";
    would_draw(cells: &str) => "{cells} would have drawn.", "改下 {cells} 就能守和。";
    would_win(cells: &str) => "Playing {cells} instead would have won.", "改下 {cells} 就能赢。";
    looks_better(cells: &str) => "{cells} looks better, but that is not proved.", "{cells} 看起来更好，但尚未证实。";
    punished_by(line: &str) => "Then comes: {line}.", "接下来：{line}。";
    better => "better", "更好";
    can_win_in(mark: Mark, moves: usize) => "{mark} can force a win within {moves}.", "{mark} 在 {moves} 步之内必胜。";
    can_win(mark: Mark) => "{mark} can force a win.", "{mark} 必胜。";
    is_drawn => "With best play it is a draw.", "双方都下对就是平局。";
    seems_better(mark: Mark) => "{mark} seems to stand better (a guess).", "估计 {mark} 占优。";
    seems_even => "It seems about even (a guess).", "估计双方差不多。";
    no_mistakes => "No mistakes in this game.", "这一局没有失误。";
    no_proven_mistakes => "No mistake could be proved.", "没有能够证明的失误。";
    decided_by(number: usize, mark: Mark, cell: Cell) => "The game turned on move {number}, {mark}'s {cell}.", "转折点是第 {number} 手，{mark} 的 {cell}。";
    probably_decided_by(number: usize, mark: Mark, cell: Cell) => "The game probably turned on move {number}, {mark}'s {cell}.", "转折点大概是第 {number} 手，{mark} 的 {cell}。";
    who_stood_better => "Who stood better", "形势";
    graph_legend => "█ proved ░ guess", "█ 已证明 ░ 估计";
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
            Reason::Resists => self.hint_resists(cell, other),
            Reason::Judgement => self.hint_judgement(cell),
        };
        self.sentences(
            [reason]
                .into_iter()
                .chain(self.consequence(position, cell))
                .chain((!hint.proven).then(|| self.a_guess().into())),
        )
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
            Fault::AllowsFork(cell) => self.allows_fork(other, cell),
            Fault::AllowsForcedWin(moves) => moves.map_or(self.allows_forced_win(other), |moves| {
                self.allows_win_in(other, moves)
            }),
            Fault::MissesWin(moves) => {
                moves.map_or(self.misses_win().into(), |moves| self.misses_win_in(moves))
            }
            Fault::MakesLine => self.makes_line().into(),
            Fault::RisksWin => self.risks_win().into(),
            Fault::LooksWeak => self.looks_weak().into(),
        };
        let better = (!lesson.better.is_empty())
            .then(|| self.better_moves(lesson, review.kind().grid().is_classic()));
        let punishment = (lesson.punishment.len() > 1)
            .then(|| self.punished_by(&self.line(&lesson.punishment, other)));
        Some(
            self.sentences(
                [fault]
                    .into_iter()
                    .chain(self.consequence(&review.position(index), review.moves()[index]))
                    .chain(better)
                    .chain(punishment),
            ),
        )
    }

    fn better_moves(self, lesson: &Lesson, classic: bool) -> String {
        let are_all_four = |parity| {
            classic
                && lesson.better.len() == 4
                && lesson
                    .better
                    .iter()
                    .all(|cell| (cell.row() + cell.col()) % 2 == parity && *cell != Cell::at(1, 1))
        };
        let cells = self.any_of(&lesson.better);
        match lesson.better_value {
            Some(Value::Win) => self.would_win(&cells),
            Some(_) if are_all_four(1) => self.any_edge_draws().into(),
            Some(_) if are_all_four(0) => self.any_corner_draws().into(),
            Some(_) => self.would_draw(&cells),
            None => self.looks_better(&cells),
        }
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
        let is_lost =
            review.outcome() == Some(Outcome::Win(Mark::X)) && review.turning_point().is_none();
        match review.is_won_from_the_start() {
            true if is_lost => self.lost_from_the_start().into(),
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
        }
        lines.extend([
            self.result_is(&self.result(review.outcome(), Seats::TwoPlayers)),
            self.summary(review),
        ]);
        lines
    }
}
