//! Menus and questions.

use std::time::Duration;

use super::Text;
use crate::rules::Mark;
use crate::store::{MarkChoice, ThemeName};

phrases! {
    tagline => "tic-tac-toe, and on to five in a row", "从井字棋到五子棋";
    continue_game => "Continue", "继续对局";
    continue_for_two(game: &str) => "Continue: {game} for two", "继续双人对局：{game}";
    continue_named(game: &str) => "Continue: {game}", "继续对局：{game}";
    has_unfinished => "You have an unfinished game of it.", "这种玩法有一局没下完。";
    play => "Play", "开始游戏";
    level_label => "Level", "难度";
    mark_label => "You play", "你的棋子";
    game_label => "Game", "玩法";
    custom_board_label => "Custom board", "自定义棋盘";
    take_turns => "take turns", "轮流先走";
    puzzles => "Puzzles", "解题";
    more => "More", "更多";
    help => "Help", "帮助";
    quit => "Quit", "退出";
    back => "Back", "返回";
    past_games => "Past games", "历史对局";
    statistics => "Statistics", "战绩";
    theme_label => "Theme", "主题";
    language_label => "Language 语言", "语言 Language";
    language_label_short => "Language", "语言";
    language_name => "English", "简体中文";
    mouse_label => "Mouse", "鼠标";
    rows_from_label => "Count rows", "行号";
    top => "from the top", "从上往下数";
    bottom => "from the bottom", "从下往上数";
    switched_on => "on", "开";
    off => "off", "关";
    rows_label => "Rows", "行数";
    columns_label => "Columns", "列数";
    win_label => "In a row", "连几个算赢";
    exact_label => "Exact length", "正好连够才赢";
    theme_slate => "Slate", "石板";
    theme_terminal => "Terminal", "终端配色";
    theme_contrast => "High contrast", "高对比度";
    theme_colour_blind => "Colour-blind", "色盲友好";
    theme_ascii => "ASCII only", "纯 ASCII";
    choose_a_game => "Choose a game", "选择玩法";
    what_next => "What next?", "接下来";
    more_keys => "More keys", "更多按键";
    play_again => "Play again", "再来一局";
    play_again_short => "Again", "再来";
    main_menu => "Main menu", "主菜单";
    main_menu_short => "Menu", "菜单";
    next => "Next", "下一个";
    try_again => "Try again", "再试一次";
    try_again_short => "Retry", "重试";
    ask_restart => "Leave this game and start again?", "放弃这一局，重新开始吗？";
    ask_new_game => "Leave your unfinished game and start a new one?", "放弃没下完的那一局，开始新的一局吗？";
    ask_play_on => "Leave your unfinished game and play from here?", "放弃没下完的那一局，从这里接着下吗？";
    ask_reset => "Erase all statistics?", "清空全部战绩吗？";
    yes => "Yes", "是";
    no => "No", "否";
    no_past_games => "No games yet.", "还没有对局。";
    just_now => "just now", "刚刚";
    minutes_ago(count: u64) => "{count} min ago", "{count} 分钟前";
    hours_ago(count: u64) => "{count} h ago", "{count} 小时前";
    days_ago(count: u64) => "{count} days ago", "{count} 天前";
    press_enter_to_close => "Press Enter to close this window.", "按回车关闭这个窗口。";
}

impl Text {
    pub fn theme(self, theme: ThemeName) -> &'static str {
        match theme {
            ThemeName::Slate => self.theme_slate(),
            ThemeName::Terminal => self.theme_terminal(),
            ThemeName::HighContrast => self.theme_contrast(),
            ThemeName::ColourBlind => self.theme_colour_blind(),
            ThemeName::Ascii => self.theme_ascii(),
        }
    }

    pub fn side(self, side: MarkChoice) -> &'static str {
        match side {
            MarkChoice::X => self.mark(Mark::X),
            MarkChoice::O => self.mark(Mark::O),
            MarkChoice::Turns => self.take_turns(),
        }
    }

    pub fn switch(self, on: bool) -> &'static str {
        if on { self.switched_on() } else { self.off() }
    }

    pub fn age(self, age: Duration) -> String {
        match age.as_secs() / 60 {
            0 => self.just_now().into(),
            minutes @ ..60 => self.minutes_ago(minutes),
            minutes @ ..2880 => self.hours_ago(minutes / 60),
            minutes => self.days_ago(minutes / 1440),
        }
    }
}
