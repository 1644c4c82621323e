//! The plain mode's own lines.

use super::Text;
use crate::rules::{Cell, Mark, State};
use crate::store::Language;

phrases! {
    plain_title(board: &str, opponent: &str) => "noughts: {board}, {opponent}", "noughts：{board}，{opponent}";
    plain_play => "1  Play", "1  开始游戏";
    plain_continue => "c  Continue", "c  继续对局";
    plain_quit => "0  Quit", "0  退出";
    plain_choose => "Type 1 to play or 0 to quit, or help for other games, lessons and more.", "输入 1 开始游戏，输入 0 退出；输入 帮助 可以看到别的玩法、课程和更多。";
    plain_move(mark: Mark, cell: Cell) => "{mark} plays {cell}.", "{mark:>}下在 {cell}。";
    plain_back_to(step: usize) => "Taken back. Moves on the board: {step}.", "已悔棋，棋盘上下了 {step} 步。";
    plain_large_board(last: &str) => "The cells are a1 to {last}. Type board, marks, or row and a number, to hear them.", "坐标从 a1 到 {last}。输入 棋盘、位置，或者 行 加一个数字，可以查看。";
    plain_marks_of(mark: Mark, cells: &str) => "{mark}: {cells}.", "{mark}：{cells}。";
    plain_none => "none", "没有";
    plain_needs_number(most: usize) => "Add a number from 1 to {most}.", "请在后面加一个 1 到 {most} 的数字。";
    plain_size_form => "Type the size, and if you like the win length and exact: size 6x7 4 exact.", "请输入大小，后面还可以加连几个算赢和“恰好”，例如：大小 6x7 4 恰好。";
    plain_unknown_mark => "The choices are x, o and turns.", "可以选 x、o 或 turns（轮流先走）。";
    plain_puzzle_form => "After puzzle can come a game, attack, defence or mixed, and easy, medium or hard.", "解题 后面可以跟玩法、进攻、防守或混合，以及简单、中等或困难。";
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
    how_to_move => "To move, type a cell (c1) or a row and a column (1 3). You can also type:", "下棋请输入坐标（c1）或行和列（1 3）。还可以输入：";
    word_hint => "a good move, and why; in a puzzle a nudge, then the solution", "提示一步好棋；做题时先给线索，再给答案";
    word_values => "where each move leads", "每一种走法的胜负";
    word_undo => "take your move back; a friend must say yes", "悔一步棋；和朋友下时要对方同意";
    word_redo => "play it again after an undo", "撤销悔棋";
    word_draw => "offer a draw; yes or no answers your friend", "提议和棋；用 是（yes）或 否（no）答复朋友";
    word_resign => "give this game up", "这一局认输";
    word_end => "stop waiting for a friend who is away; nobody wins by that", "不再等已经离开的朋友；这样不分胜负";
    word_restart => "start again", "重新开始";
    word_rematch => "after a game, ask for another or agree to one", "下完之后，提出或同意再来一局";
    word_board => "show the board", "显示棋盘";
    word_marks => "list the marks", "列出棋子";
    word_row => "read one row", "只读一行";
    word_review => "judge every move of this game, or of a past one", "分析这一局或历史里某一局的每一步";
    word_retry => "after a review, play on from the mistake", "复盘之后，从走错的地方再下";
    word_level => "easy, medium, hard or master; on a large board also 1 to 10", "简单、中等、困难 或 大师；大棋盘上也可以是 1 到 10";
    word_game => "classic, ultimate, three-marks, misere, four, gomoku or renju", "井字棋、终极井字棋、三子轮换、反井字棋、四子棋、五子棋 或 连珠";
    word_size => "any board and win length", "自定义棋盘和连几个算赢";
    word_mark => "x, o or turns", "x、o 或 轮流先走";
    word_players => "two people at one keyboard; 1 is against the computer", "2 是两个人下，1 是和电脑下";
    word_clock => "minutes, and seconds gained a move; or off", "分钟数和每步加的秒数；off 是不计时";
    word_opening => "free or swap2, in five in a row", "五子棋的开局规则：自由 或 swap2";
    word_take => "in swap2, choose x, o or two", "在 swap2 里选 x、o 或 two";
    word_save => "save the game as an SGF file", "把对局保存为 SGF 文件";
    word_share => "a command for this position, to play by chat", "这个局面的命令，用来通过聊天软件对弈";
    word_lesson => "list the lessons, or start one", "列出课程，或开始其中一课";
    word_puzzle => "also with a game, attack, defence or mixed, and easy, medium or hard", "后面可以跟玩法，进攻、防守或混合，以及简单、中等或困难";
    word_daily => "the three puzzles of today, or of a past day", "今天的三道题，或者以前某一天的";
    word_mistakes => "practise on the mistakes in your own games", "练习自己下棋时犯过的错";
    word_show => "after a wrong answer, how the game would go on", "答错之后，看看后面会怎么下";
    word_next => "the next puzzle or step; after a game, what the coach offers", "下一题；下完一局之后是教练建议的下一步";
    word_back => "the one before", "上一题";
    word_games => "list your past games", "列出下过的棋";
    word_stats => "your results", "你的战绩";
    word_ladder => "your stars in this game, and the next step", "这种玩法的星星，以及下一步";
    word_names => "the two players' names, the first for X", "两个人的名字，先写下 X 的";
    plain_names_form => "In a game for two, type both names, the first for X: names Ann, Bo.", "双人对战时，请输入两个人的名字，先写下 X 的，例如：名字 小明，小红。";
    word_help => "this list", "显示这份帮助";
    word_menu => "go to the menu; the game is kept", "回到菜单，对局会保留";
    word_quit => "leave; an unfinished game is kept", "退出，没下完的对局会保留";
    plain_choose_again => "Type 1 to play, 0 to quit, or help.", "输入 1 开始游戏，输入 0 退出，或者输入 帮助。";
    plain_offer_show => "Type show to hear the rest.", "输入 演示 可以看后面怎么下。";
    plain_nothing_to_show => "There is nothing more to show.", "没有可以演示的了。";
    plain_first_one => "This is the first one.", "已经是第一题了。";
    plain_no_puzzle => "No puzzle is open. Type lessons, puzzle or mistakes.", "现在没有在做题。可以输入 课程、解题 或 错题。";
    plain_offer_puzzles => "Type puzzle for a fresh one.", "输入 解题 可以做新的题。";
    plain_solved(step: &str) => "{step}: type next. Or type menu.", "{step}：输入“下一个”继续，或输入“菜单”。";
}

impl Text {
    /// A word of the plain mode, and what it does.
    pub fn listed_word(self, english: &str, chinese: &str, does: &str) -> String {
        match self.language {
            Language::English => format!("  {english:<15} {does}"),
            Language::Chinese => format!("  {chinese}（{english}）：{does}"),
        }
    }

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
