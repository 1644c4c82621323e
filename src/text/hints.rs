//! Hints and move values. A guess always says that it is one.

use super::Text;
use crate::coach::{Evaluation, Hint, MoveValues, Reason, worth_marking};
use crate::engine::Value;
use crate::rules::{Cell, Mark, State};

phrases! {
    hint_wins(cell: Cell) => "{cell} wins the game.", "下 {cell} 就赢了。";
    hint_blocks(cell: Cell, other: Mark) => "{cell} blocks {other}, who would win there.", "{cell} 挡住{other:<}，不然{other:^}下这里就赢了。";
    hint_blocks_one(cell: Cell, other: Mark, second: Cell) => "{cell} blocks one threat, but {other} has a fork and can win at {second}.", "{cell} 能挡住一处，但{other:^}已经双杀，下 {second} 也能赢。";
    hint_builds(cell: Cell) => "{cell} adds to a line that you can still complete.", "{cell} 能接着连自己的线。";
    hint_obstructs(cell: Cell, other: Mark) => "{cell} spoils a line that {other} has begun.", "{cell} 能截断{other:^}正在连的线。";
    hint_traps(cell: Cell, block: Cell, x: Mark) => "{cell} makes a four that {x} cannot block, because {block} is forbidden.", "{cell} 冲四抓禁手：{x:>}要挡的 {block} 是禁手。";
    hint_forks(cell: Cell, other: Mark) => "{cell} makes a fork: two threats at once, and {other} can block only one.", "{cell} 形成双杀：两处都能赢，{other:>}只能挡一处。";
    hint_wins_in(cell: Cell, moves: usize) => "{cell} starts a forced win in {moves} moves at most.", "从 {cell} 开始，{moves} 步之内必胜。";
    hint_wins_by_force(cell: Cell) => "{cell} starts a forced win.", "从 {cell} 开始必胜。";
    hint_stops_fork(cell: Cell, other: Mark, fork: Cell) => "{cell} stops a fork: {other} could have made two threats at {fork}.", "{cell} 防住双杀：不然{other:^}下 {fork} 就有两处能赢。";
    hint_forces(cell: Cell, other: Mark, reply: Cell) => "{cell} forces the reply: {other} must block at {reply}.", "下 {cell} 之后，{other:>}只能去挡 {reply}。";
    hint_open_lines(cell: Cell, count: usize) => "{cell} lies on the most open lines: {count}.", "{cell} 能连的线最多，共 {count} 条。";
    hint_corners(cell: Cell, other: Mark) => "After {cell}, {other} must make a line wherever it plays.", "下 {cell} 之后，{other:>}下哪里都会连成一线。";
    hint_cornered => "Every free cell makes a line for you.", "剩下的格子都会让你连成一线。";
    hint_awaits(cell: Cell, other: Mark, freed: Cell) => "Play {cell}. {other}'s mark on {freed} disappears next, and then you win there.", "下 {cell}。{other:>}在 {freed} 的棋子马上消失，你再下那里就赢了。";
    hint_wins_board(cell: Cell, board: &str) => "{cell} wins the {board} board.", "下 {cell} 就赢下{board}的小棋盘。";
    hint_blocks_board(cell: Cell, other: Mark, board: &str) => "{cell} blocks {other}'s line on the {board} board.", "{cell} 挡住{other:^}在{board}小棋盘上的线。";
    hint_only_move(cell: Cell) => "{cell} is the only move that does not lose.", "只有下 {cell} 才不会输。";
    hint_holds(cell: Cell) => "{cell} keeps the game a draw.", "{cell} 能保住平局。";
    hint_resists(cell: Cell) => "Try {cell}.", "试试 {cell}。";
    hint_judgement(cell: Cell) => "{cell} looks strongest.", "{cell} 看起来最好。";
    a_guess => "(A best guess.)", "（这只是估算。）";
    looking_for_hint => "Looking for a good move...", "正在思考……";
    win_in(moves: usize) => "win in {moves}", "{moves} 步能赢";
    loss_in(moves: usize) => "loss in {moves}", "{moves} 步会输";
    value_win => "win", "能赢";
    value_draw => "draw", "平局";
    value_loss => "loss", "会输";
    guess_number(rank: usize) => "guess {rank}", "估算第 {rank}";
    values_in_words => "Each cell shows where playing there leads, with best play.", "每格显示下在那里、双方都下对时的结果。";
    values_guessed => "These are guesses: 1? looks best, then 2?, and so on.", "这些只是估算：1? 看起来最好，其次是 2?，以此类推。";
    values_in_signs => "Proved: W3 win within 3, = draw, L2 loss within 2. Guessed: 1? best, 2? next.", "已算定：W3 三步内能赢，= 平局，L2 两步内会输。只是估算：1? 最好，2? 其次。";
    unmarked_losses(count: usize) => "{count} moves lose, and are not marked.", "有 {count} 种下法会输，没有标出来。";
    trap_sure(level: &str) => "It sets a trap that {level} always falls into.", "这是个陷阱，“{level}”电脑一定会上当。";
    values_without_losses => "Proved: W3 win within 3, = draw. Guessed: 1? best, 2? next.", "已算定：W3 三步内能赢，= 平局。只是估算：1? 最好，2? 其次。";
    trap_likely(level: &str) => "It sets a trap that {level} may fall into.", "这是个陷阱，“{level}”电脑可能会上当。";
    is_lost(other: Mark) => "This game is lost if {other} plays well.", "只要{other:^}不出错，这一局就输了。";
    offer_undo_key[undo = 'u'] => "Press {undo} to take a move back.", "按 {undo} 可以悔棋。";
    offer_undo_word => "Type undo to take a move back.", "输入 悔棋 可以退回一步。";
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
            Reason::Traps(block) => self.hint_traps(cell, block, Mark::X),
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
            phrase(self, &self.strength(trap.strength))
        });
        // Next to a trap, a weak reason only distracts.
        let reason = if trap.is_some() && hint.reason >= Reason::HoldsDraw {
            self.solution_is(cell)
        } else {
            reason
        };
        let lost = hint.is_lost().then(|| self.is_lost(other));
        let best_moves = (!hint.is_proven()).then(|| self.a_guess().into());
        self.sentences(
            [
                lost,
                Some(reason),
                trap,
                self.consequence(position, cell),
                best_moves,
            ]
            .into_iter()
            .flatten(),
        )
    }

    /// What the values on the board mean, where they are written out or else in signs.
    pub fn legend(self, values: &MoveValues, in_words: bool) -> String {
        let marked = worth_marking(values);
        let unmarked = values.len() - marked.len();
        let meaning = match marked
            .iter()
            .all(|(_, evaluation)| evaluation.value().is_none())
        {
            _ if marked.is_empty() && unmarked > 0 => None,
            true => Some(self.values_guessed()),
            false if in_words => Some(self.values_in_words()),
            false if unmarked > 0 => Some(self.values_without_losses()),
            false => Some(self.values_in_signs()),
        };
        let losses = (unmarked > 0).then(|| self.unmarked_losses(unmarked));
        self.sentences(meaning.map(String::from).into_iter().chain(losses))
    }

    /// A line for each value, best first, with the moves that have it.
    pub fn values_report(self, values: &MoveValues) -> Vec<String> {
        let mut guesses = 0;
        let line = |alike: &[(Cell, Evaluation)]| {
            guesses += usize::from(alike[0].1.value().is_none());
            let cells: Vec<Cell> = alike.iter().map(|&(cell, _)| cell).collect();
            format!(
                "{}: {}",
                self.move_value(alike[0].1, guesses),
                self.names(&cells, self.list_gap())
            )
        };
        values.chunk_by(|a, b| a.1 == b.1).map(line).collect()
    }

    /// A move's value in words; a guess is given by its rank.
    pub fn move_value(self, evaluation: Evaluation, rank: usize) -> String {
        match evaluation {
            Evaluation::Proven {
                value: Value::Win,
                moves,
            } => moves.map_or(self.value_win().into(), |moves| self.win_in(moves)),
            Evaluation::Proven {
                value: Value::Loss,
                moves,
            } => moves
                .filter(|&moves| moves > 0)
                .map_or(self.value_loss().into(), |moves| self.loss_in(moves)),
            Evaluation::Proven {
                value: Value::Draw, ..
            } => self.value_draw().into(),
            Evaluation::Estimate(_) => self.guess_number(rank),
        }
    }
}
