//! What the keys do: a word for the bottom row, and a phrase for the help screen.

use super::Text;

phrases! {
    key_move => "move", "移动";
    key_place => "place", "落子";
    key_choose => "choose", "选择";
    key_select => "select", "确定";
    key_play => "play", "开始";
    key_level => "level", "难度";
    key_restart => "restart", "重开";
    key_undo => "undo", "悔棋";
    key_redo => "redo", "恢复";
    key_values => "values", "结果";
    key_more => "more", "更多";
    key_retry => "retry", "重试";
    key_hint => "hint", "提示";
    key_menu => "menu", "菜单";
    key_back => "back", "返回";
    key_help => "help", "帮助";
    key_quit => "quit", "退出";
    key_step => "step", "前后翻看";
    key_play_on => "play from here", "从这里接着下";
    key_next => "next", "下一题";
    key_scroll => "scroll", "滚动";
    key_reset => "reset", "清空";
    key_cancel => "cancel", "取消";
    help_move => "Move the cursor (also h j k l)", "移动光标（也可用 h j k l）";
    help_place => "Place your mark (also Space, or a click)", "落子（也可按空格或点击）";
    help_digits => "On 3×3, place at once: 1 is top left, 9 bottom right", "井字棋直接落子：1 是左上，9 是右下";
    help_board_digits => "Place at once in the board to play: 1 is its top left, 9 its bottom right", "直接下在当前的小棋盘里：1 是左上，9 是右下";
    help_prompt => "Type the name of a cell, such as b2", "输入坐标落子，例如 b2";
    help_level => "Change the level", "切换难度";
    help_restart => "Start again", "重新开始";
    help_undo => "Take a move back", "悔棋";
    help_redo => "Walk forward again", "恢复悔掉的棋";
    help_hint => "Show a good move, and why", "提示一步好棋，并说明原因";
    help_values => "Show where each move leads", "显示每一步的结果";
    help_retry => "Try the puzzle again", "再试一次";
    help_step => "Step through the game (also Home, End and the wheel)", "前后翻看（也可用 Home、End 或滚轮）";
    help_play_on => "Play on from here; at your own mistake, try again", "从这里接着下；在自己失误处则重下那一步";
    help_choose => "Go up and down the list (also k j and the wheel)", "上下选择（也可用 k j 或滚轮）";
    help_adjust => "Change the chosen setting (also h l)", "修改选中的设置（也可用 h l）";
    help_select => "Select (also Space, or a click)", "确定（也可按空格或点击）";
    help_scroll => "Scroll (also k j and the wheel)", "滚动（也可用 k j 或滚轮）";
    help_play => "Start a new game", "开始新的一局";
    help_reset => "Erase the statistics, after asking", "清空战绩（会先询问）";
    help_back => "Go back", "返回";
    help_next => "Skip to the next puzzle", "跳到下一题";
    help_menu => "Back to the menu; the game is kept", "回到菜单，对局会保留";
    help_help => "This help", "显示帮助";
    help_quit => "Quit; the game is kept", "退出，对局会保留";
}
