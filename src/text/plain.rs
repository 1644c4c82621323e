//! The plain mode's own lines.

use super::Text;
use crate::rules::Cell;

phrases! {
    plain_title(board: &str, opponent: &str) => "noughts: {board}, {opponent}", "noughts：{board}，{opponent}";
    plain_play => "1  Play", "1  开始游戏";
    plain_continue => "c  Continue", "c  继续对局";
    plain_quit => "0  Quit", "0  退出";
    plain_choose => "Type 1 to play or 0 to quit.", "输入 1 开始游戏，输入 0 退出。";
    plain_not_a_choice => "That is not on the menu.", "菜单里没有这一项。";
    plain_ask(status: &str) => "{status} (ROW COL, or help):", "{status}（输入行和列，或 help）：";
    plain_played(cell: Cell, row: usize, col: usize) => "The computer played {cell} (row {row}, column {col}).", "电脑下在 {cell}（第 {row} 行第 {col} 列）。";
    plain_too_long(bytes: usize) => "That line is too long: more than {bytes} bytes.", "这一行太长了：超过 {bytes} 字节。";
    plain_unknown_level => "The levels are easy, medium, hard and master.", "难度有 easy（简单）、medium（中等）、hard（困难）和 master（大师）。";
    plain_no_game => "There is no game for that yet.", "现在还没有对局。";
    plain_confirm => "Type yes or no.", "请输入 yes（是）或 no（否）。";
    plain_help => "\
To move, type a row and a column (1 3) or a cell (c1). You can also type:
  hint          a good move, and why
  undo, redo    take a move back, or walk forward again
  review        judge every move so far
  level NAME    easy, medium, hard or master
  board         show the board again
  restart       start again
  menu, quit    leave; the game is kept", "\
落子请输入行和列（1 3）或坐标（c1）。还可以输入：
  hint（提示）     提示一步好棋，并说明原因
  undo（悔棋）     悔一步棋
  redo（恢复）     恢复悔掉的棋
  review（复盘）   分析到目前为止的每一步
  level（难度）    后面跟 easy、medium、hard 或 master
  board（棋盘）    再显示一次棋盘
  restart（重开）  重新开始
  menu（菜单）     回到菜单，对局会保留
  quit（退出）     退出，对局会保留";
}
