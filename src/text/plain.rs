//! The plain mode's own lines.

use super::Text;
use crate::rules::{Cell, Mark, State};

phrases! {
    plain_title(board: &str, opponent: &str) => "noughts: {board}, {opponent}", "noughts：{board}，{opponent}";
    plain_play => "1  Play", "1  开始游戏";
    plain_continue => "c  Continue", "c  继续对局";
    plain_quit => "0  Quit", "0  退出";
    plain_choose => "Type 1 to play or 0 to quit, or help for other games, lessons and more.", "输入 1 开始游戏，输入 0 退出；输入 帮助 可以看到别的玩法、课程和更多。";
    plain_move(mark: Mark, cell: Cell) => "{mark} plays {cell}.", "{mark} 下在 {cell}。";
    plain_back_to(step: usize) => "Taken back. Moves on the board: {step}.", "已悔棋，棋盘上下了 {step} 步。";
    plain_large_board(last: &str) => "The cells are a1 to {last}. Type board, marks, or row and a number, to hear them.", "坐标从 a1 到 {last}。输入 棋盘、位置，或者 行 加一个数字，可以查看。";
    plain_marks_of(mark: Mark, cells: &str) => "{mark}: {cells}.", "{mark}：{cells}。";
    plain_none => "none", "没有";
    plain_needs_number(most: usize) => "Add a number from 1 to {most}.", "请在后面加一个 1 到 {most} 的数字。";
    plain_size_form => "Type the size, and if you like the win length and exact: size 6x7 4 exact.", "请输入大小，后面还可以加连几个算赢和“恰好”，例如：大小 6x7 4 恰好。";
    plain_unknown_mark => "The choices are x, o and turns.", "可以选 x、o 或 turns（轮流先走）。";
    plain_puzzle_form => "After puzzle can come a game, attack or defence, and easy, medium or hard.", "解题 后面可以跟玩法、进攻或防守，以及简单、中等或困难。";
    plain_pick_game => "Type review and a number to review one.", "输入 复盘 加编号，就能分析那一局。";
    plain_no_such_game => "There is no such game. Type games to list them.", "没有这一局。输入 历史 可以查看列表。";
    plain_no_review => "Review a game first.", "请先复盘一局。";
    plain_pick_lesson => "Type lesson and a number to start one.", "输入 上课 加编号就开始。";
    plain_not_a_choice => "That is not on the menu. To make a move, type 1 first.", "菜单里没有这一项。要下棋，请先输入 1。";
    plain_not_in_a_puzzle => "That is not for a puzzle. Type a cell, hint, restart, next or menu.", "做题时不能用这个。请输入坐标、提示、重开、下一个 或 菜单。";
    plain_row(row: usize) => "Row {row}.", "第 {row} 行。";
    plain_ask(status: &str) => "{status} (ROW COL, or help):", "{status}（输入行和列，或 帮助）：";
    plain_played(cell: Cell, row: usize, col: usize) => "The computer played {cell} (row {row}, column {col}).", "电脑下在 {cell}（第 {row} 行第 {col} 列）。";
    plain_too_long(bytes: usize) => "That line is too long: more than {bytes} bytes.", "这一行太长了：超过 {bytes} 字节。";
    plain_unknown_level => "The levels are easy, medium, hard and master, and on a large board 1 to 10.", "难度有 easy（简单）、medium（中等）、hard（困难）和 master（大师），大棋盘上还可以用 1 到 10。";
    plain_no_game => "There is no game for that yet.", "现在还没有对局。";
    plain_confirm => "Type yes or no.", "请输入 yes（是）或 no（否）。";
    plain_help => "\
To move, type a cell (c1) or a row and a column (1 3). You can also type:
  hint            a good move, and why; in a puzzle a nudge, then the solution
  values          where each move leads
  undo, redo      take a move back, or walk forward again
  resign          give this game up
  board           show the board; marks lists them, and row 2 reads one row
  review          judge every move so far; then retry plays on from the mistake
  restart         start again
  level NAME      easy, medium, hard or master; on a large board also 1 to 10
  game NAME       classic, ultimate, three-marks, misere, four, gomoku or renju
  opening NAME    free or swap2, in five in a row
  clock 5+3       minutes, and seconds gained a move; or off
  size 6x7 4      any board and win length
  mark NAME       x, o or turns
  players 2       two people at one keyboard; players 1 for the computer
  save            save the game as an SGF file
  share           a command for this position, to play by chat; noughts host plays live
  lessons         list the lessons; lesson 3 starts one
  puzzle          also with a game, attack or defence, and easy, medium or hard
  daily           the puzzle of the day
  mistakes        practise on the mistakes in your own games
  show            after a wrong answer, how the game would go on
  next, back      the next puzzle or step, or the one before
  games           list past games; review 2 reviews one
  stats           your results
  menu, quit      leave; the game is kept", "\
下棋请输入坐标（c1）或行和列（1 3）。还可以输入：
  提示（hint）      提示一步好棋；做题时先给线索，再给答案
  胜负（values）    每一种走法的胜负
  悔棋（undo）      悔一步棋；恢复（redo）是撤销悔棋
  认输（resign）    这一局认输
  棋盘（board）     显示棋盘；位置（marks）列出棋子，行 2（row 2）只读一行
  复盘（review）    分析每一步；之后用 重下（retry）从走错的地方再下
  重开（restart）   重新开始
  难度（level）     后面跟 简单、中等、困难 或 大师；大棋盘上也可以跟 1 到 10
  玩法（game）      后面跟 井字棋、终极井字棋、三子轮换、反井字棋、四子棋、五子棋 或 连珠
  开局（opening）   五子棋的开局规则：自由 或 swap2
  计时（clock）     分钟数和每步加的秒数，例如 计时 5+3；off 是不计时
  大小（size）      自定义棋盘，例如 大小 6x7 4
  棋子（mark）      后面跟 x、o 或 轮流先走
  人数（players）   2 是两个人下，1 是和电脑下
  保存（save）      把对局保存为 SGF 文件
  分享（share）     这个局面的命令，用来通过聊天软件对弈；联机请用 noughts host
  课程（lessons）   列出课程；上课 3（lesson 3）开始其中一课
  解题（puzzle）    后面可以跟玩法、进攻或防守、简单、中等或困难
  每日一题（daily） 今天的题
  错题（mistakes）  练习自己下棋时犯过的错
  演示（show）      答错之后，看看后面会怎么下
  下一个（next）    下一题；上一个（back）是上一题
  历史（games）     列出下过的棋；复盘 2 分析其中一局
  战绩（stats）     你的战绩
  菜单（menu）      回到菜单；退出（quit）是退出，对局都会保留";
    plain_choose_again => "Type 1 to play, 0 to quit, or help.", "输入 1 开始游戏，输入 0 退出，或者输入 帮助。";
    plain_offer_show => "Type show to hear the rest.", "输入 演示 可以看后面怎么下。";
    plain_nothing_to_show => "There is nothing more to show.", "没有可以演示的了。";
    plain_first_one => "This is the first one.", "已经是第一题了。";
    plain_no_puzzle => "No puzzle is open. Type lessons, puzzle or mistakes.", "现在没有在做题。可以输入 课程、解题 或 错题。";
    plain_offer_puzzles => "Type puzzle for a fresh one.", "输入 解题 可以做新的题。";
    plain_solved(step: &str) => "{step}: type next. Or type menu.", "{step}：输入“下一个”继续，或输入“菜单”。";
}

impl Text {
    /// Where each side's marks are, on one row or on all.
    pub fn marks_report(self, position: &State, row: Option<usize>) -> String {
        let sides = [Mark::X, Mark::O].map(|mark| {
            let cells = position.kind().grid().cells().filter(|&cell| {
                row.is_none_or(|row| row == cell.row()) && position.mark_at(cell) == Some(mark)
            });
            let cells: Vec<Cell> = cells.collect();
            self.plain_marks_of(
                mark,
                &if cells.is_empty() {
                    self.plain_none().into()
                } else {
                    self.names(&cells, self.list_gap())
                },
            )
        });
        self.sentences(
            row.map(|row| self.plain_row(self.row_number(row)))
                .into_iter()
                .chain(sides),
        )
    }
}
