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
    help_rules => "Take turns. The first to make a full line of marks, across, down or slanting, wins.", "双方轮流落子，横、竖、斜任一方向先连成一线的赢。";
    help_move => "Move the cursor (also h j k l)", "移动光标（也可用 h j k l）";
    help_place => "Place your mark (also Space, or a click)", "落子（也可按空格或点击）";
    help_digits => "On 3×3, place at once: 1 is top left, 9 bottom right", "井字棋直接落子：1 是左上，9 是右下";
    help_prompt => "Type the name of a cell, such as b2", "输入坐标落子，例如 b2";
    help_level => "Change the level", "切换难度";
    help_restart => "Start again", "重新开始";
    help_undo => "Take a move back", "悔棋";
    help_redo => "Walk forward again", "恢复悔掉的棋";
    help_hint => "Show a good move, and why", "提示一步好棋，并说明原因";
    help_values => "Show where each move leads", "显示每一步的结果";
    help_step => "In a review, step through the game (also Home, End)", "复盘时前后翻看（也可用 Home、End）";
    help_play_on => "In a review, play on; at your own mistake, try again", "复盘时接着下；在自己失误处则重下那一步";
    help_next => "Skip to the next puzzle", "跳到下一题";
    help_menu => "Back to the menu; the game is kept", "回到菜单，对局会保留";
    help_help => "This help", "显示帮助";
    help_quit => "Quit; the game is kept", "退出，对局会保留";
}
