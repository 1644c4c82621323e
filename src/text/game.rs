//! The status bar, and what is said during a game.

use super::Text;
use crate::game::{Game, Seats};
use crate::preferences::Level;
use crate::rules::notation::TypedMoveError;
use crate::rules::{Cell, Mark, MoveError, Outcome, Position, Ruleset};
use crate::session::{Question, Refusal, Start};
use crate::store::Tally;

phrases! {
    easy => "Easy", "简单";
    medium => "Medium", "中等";
    hard => "Hard", "困难";
    master => "Master", "大师";
    two_players => "Two players", "双人对战";
    your_move => "Your move", "该你了";
    thinking => "Thinking", "思考中";
    you_win => "You win", "你赢了";
    computer_wins => "Computer wins", "电脑赢了";
    draw => "Draw", "平局";
    unfinished => "Unfinished", "未下完";
    to_move(mark: Mark) => "{mark} to move", "轮到 {mark}";
    wins(mark: Mark) => "{mark} wins", "{mark} 赢了";
    level_is(level: &str) => "Level: {level}", "难度：{level}";
    score_against_computer(wins: u32, draws: u32, losses: u32) => "You {wins}  Tied {draws}  Computer {losses}", "你 {wins}  平 {draws}  电脑 {losses}";
    score_of_two(x: u32, draws: u32, o: u32) => "X {x}  Tied {draws}  O {o}", "X {x}  平 {draws}  O {o}";
    computer_played(cell: Cell) => "The computer played {cell}.", "电脑下在 {cell}。";
    computer_played_short(cell: Cell) => "Computer: {cell}", "电脑下在 {cell}";
    line_made(len: usize, from: Cell, to: Cell) => "{len} in a row: {from}-{to}.", "{from}-{to} 连成 {len} 子。";
    board_is_full => "The board is full.", "棋盘下满了。";
    moves_title => "Moves", "棋谱";
    goal(mark: Mark, win: usize) => "You are {mark}. Get {win} in a row.", "你执 {mark}，连成 {win} 子就赢。";
    goal_of_two(win: usize) => "Take turns. {win} in a row wins.", "轮流落子，先连成 {win} 子的赢。";
    longer_lines_do_not_count => "A longer line does not count.", "长连不算赢。";
    taken(cell: Cell) => "{cell} is already taken.", "{cell} 已经有子了。";
    off_board(cell: Cell) => "{cell} is off the board.", "{cell} 不在棋盘上。";
    game_over => "The game is already over.", "对局已经结束了。";
    not_your_turn => "Wait for the computer's move.", "请等电脑落子。";
    nothing_to_undo => "There is nothing to undo.", "没有可以悔的棋。";
    nothing_to_redo => "There is nothing to redo.", "没有可以恢复的棋。";
    not_a_move => "That is not a move. Type a row and a column (2 2) or a cell (b2).", "这不是一步棋。请输入行和列（2 2）或坐标（b2）。";
    beyond_board(rows: usize, cols: usize, last: Cell) => "That is off the board: it has {rows} rows and {cols} columns, a1 to {last}.", "超出棋盘了：棋盘有 {rows} 行 {cols} 列，从 a1 到 {last}。";
    ambiguous => "That is ambiguous on this board. Put a space between the row and the column.", "在这个棋盘上这样写有歧义，请在行和列之间加一个空格。";
    cell_prompt(typed: &str) => "Cell: {typed}_", "坐标：{typed}_";
    too_small(cols: u16, rows: u16) => "Needs {cols}×{rows}. Make the window larger.", "至少要 {cols}×{rows}，请把窗口调大。";
    classic_board => "Classic 3×3", "井字棋 3×3";
    four_board => "Four in a row 6×6", "四子棋 6×6";
    gomoku_board => "Gomoku 15×15", "五子棋 15×15";
    custom_board(rows: usize, cols: usize, win: usize) => "{rows}×{cols}, {win} in a row", "{rows}×{cols} 连 {win} 子";
    exact_board(rows: usize, cols: usize, win: usize) => "{rows}×{cols}, exactly {win}", "{rows}×{cols} 恰好 {win} 子";
}

impl Text {
    pub fn level(self, level: Level) -> &'static str {
        match level {
            Level::Easy => self.easy(),
            Level::Medium => self.medium(),
            Level::Hard => self.hard(),
            Level::Master => self.master(),
        }
    }

    pub fn opponent(self, seats: Seats) -> &'static str {
        match seats {
            Seats::Computer { level, .. } => self.level(level),
            Seats::TwoPlayers => self.two_players(),
        }
    }

    pub fn board(self, rules: Ruleset) -> String {
        match rules {
            Ruleset::CLASSIC => self.classic_board().into(),
            Ruleset::FOUR => self.four_board().into(),
            Ruleset::GOMOKU => self.gomoku_board().into(),
            _ if rules.is_exact() => self.exact_board(rules.rows(), rules.cols(), rules.win()),
            _ => self.custom_board(rules.rows(), rules.cols(), rules.win()),
        }
    }

    /// Whose turn it is, or who won.
    pub fn status(self, game: &Game) -> String {
        match (game.position().outcome(), game.seats) {
            (Some(_), seats) => self.result(game.position().outcome(), seats),
            (None, Seats::TwoPlayers) => self.to_move(game.position().to_move()),
            (None, _) if game.computer_to_move().is_some() => self.thinking().into(),
            (None, _) => self.your_move().into(),
        }
    }

    pub fn result(self, outcome: Option<Outcome>, seats: Seats) -> String {
        match (outcome, seats) {
            (None, _) => self.unfinished().into(),
            (Some(Outcome::Draw), _) => self.draw().into(),
            (Some(Outcome::Win(mark)), Seats::TwoPlayers) => self.wins(mark),
            (Some(Outcome::Win(mark)), Seats::Computer { human, .. }) if mark == human => {
                self.you_win().into()
            }
            (Some(Outcome::Win(_)), _) => self.computer_wins().into(),
        }
    }

    pub fn score(self, score: Tally, seats: Seats) -> String {
        match seats {
            Seats::Computer { .. } => {
                self.score_against_computer(score.wins, score.draws, score.losses)
            }
            Seats::TwoPlayers => self.score_of_two(score.wins, score.draws, score.losses),
        }
    }

    /// How to win, for the start of a game.
    pub fn aim(self, game: &Game) -> String {
        let goal = match game.seats {
            Seats::Computer { human, .. } => self.goal(human, game.rules().win()),
            Seats::TwoPlayers => self.goal_of_two(game.rules().win()),
        };
        self.sentences(
            [goal].into_iter().chain(
                game.rules()
                    .is_exact()
                    .then(|| self.longer_lines_do_not_count().into()),
            ),
        )
    }

    /// Why the game ended, if it has.
    pub fn ending(self, position: &Position) -> Option<String> {
        position.outcome()?;
        Some(match position.winning_lines().first() {
            Some(line) => self.line_made(line.len, line.start, line.end()),
            None => self.board_is_full().into(),
        })
    }

    pub fn question(self, question: &Question) -> &'static str {
        match question.start() {
            Start::PlayOn(_) => self.ask_play_on(),
            Start::New(_) | Start::Again => self.ask_restart(),
        }
    }

    pub fn move_error(self, error: MoveError) -> String {
        match error {
            MoveError::GameOver => self.game_over().into(),
            MoveError::OffBoard(cell) => self.off_board(cell),
            MoveError::Taken(cell) => self.taken(cell),
        }
    }

    pub fn refusal(self, refusal: Refusal) -> String {
        match refusal {
            Refusal::Illegal(error) => self.move_error(error),
            Refusal::NotYourTurn => self.not_your_turn().into(),
            Refusal::NothingToUndo => self.nothing_to_undo().into(),
            Refusal::NothingToRedo => self.nothing_to_redo().into(),
        }
    }

    pub fn typing_error(self, error: TypedMoveError, rules: Ruleset) -> String {
        match error {
            TypedMoveError::NotAMove => self.not_a_move().into(),
            TypedMoveError::OffBoard => {
                self.beyond_board(rules.rows(), rules.cols(), rules.last_cell())
            }
            TypedMoveError::Ambiguous => self.ambiguous().into(),
        }
    }
}
