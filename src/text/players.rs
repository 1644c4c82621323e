//! The people who share a home.

use super::{Text, excerpt};
use crate::store::{MAX_NAME_LENGTH, NameError, PlayerChange};

phrases! {
    first_player => "Player 1", "玩家 1";
    players_title => "Players", "玩家";
    add_a_player => "Add a player", "添加玩家";
    about_players => "Each player has their own levels, stars, lessons, dailies and games.", "每个玩家有自己的难度、星星、课程、每日三题和对局。";
    name_prompt(typed: &str) => "Name: {typed}", "名字：{typed}";
    play_as => "Play as", "开始游戏";
    rename => "Rename", "改名";
    remove => "Remove", "移除";
    ask_remove => "Remove this player? Their files are kept, and come back if you add the name again.", "移除这个玩家吗？文件会保留，再添加这个名字就能找回。";
    unfit_name(most: usize) => "A name has 1 to {most} characters, and no control character.", "名字要有 1 到 {most} 个字，不能有控制字符。";
    name_is_taken(name: &str) => "Another player has the name {name}, or had it.", "别的玩家正在用或者用过 {name} 这个名字。";
    unknown_player(name: &str) => "There is no player called {name}.", "没有叫 {name} 的玩家。";
    last_player => "The only player cannot be removed.", "只剩一个玩家，不能移除。";
    new_player(name: &str) => "{name} is a new player. If that was a slip, remove them under More.", "{name} 是新添加的玩家。如果是输错了，可以在“更多”里移除。";
    playing_as(name: &str) => "{name} is playing.", "现在是 {name} 在玩。";
    all_players(names: &str) => "Players: {names}.", "玩家：{names}。";
    how_to_add_a_player => "Type player and a name to play as them, or to add them.", "输入 玩家 加名字，就能换成这个人，或者添加这个人。";
    word_player => "list the players, or play as one; a new name is added", "列出玩家，或者换一个人玩；新的名字会被添加";
    word_rename => "give the player who is playing a new name", "给现在的玩家改名";
    word_remove => "remove a player, whose files are kept", "移除一个玩家，文件会保留";
}

impl Text {
    /// The change that makes this the player.
    pub fn choosing(self, name: &str) -> PlayerChange {
        PlayerChange::Choose {
            name: name.into(),
            first: self.first_player().into(),
        }
    }

    pub fn name_error(self, error: &NameError) -> String {
        match error {
            NameError::Unfit => self.unfit_name(MAX_NAME_LENGTH),
            NameError::Taken(name) => self.name_is_taken(&excerpt(name)),
            NameError::Unknown(name) => self.unknown_player(&excerpt(name)),
            NameError::LastPlayer => self.last_player().into(),
        }
    }
}
