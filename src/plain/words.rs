//! The words that the plain mode understands, in either language.

use crate::preferences::{Choice, Language, Level};
use crate::text::Text;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Word {
    Help,
    Quit,
    Menu,
    Board,
    Restart,
    Undo,
    Redo,
    Hint,
    Review,
    /// None if the name after it is not a level's.
    Level(Option<Level>),
}

impl Word {
    /// Reads a normalised line.
    pub fn parse(line: &str) -> Option<Self> {
        if let Some(name) = line
            .strip_prefix("level")
            .or(line.strip_prefix("难度"))
            .map(str::trim)
        {
            let in_chinese = Level::ALL
                .iter()
                .map(|&(level, _)| level)
                .find(|&level| Text(Language::Chinese).level(level) == name);
            return Some(Self::Level(Level::from_id(name).or(in_chinese)));
        }
        Some(match line {
            "help" | "?" | "帮助" => Self::Help,
            "quit" | "q" | "exit" | "退出" => Self::Quit,
            "menu" | "菜单" => Self::Menu,
            "board" | "棋盘" => Self::Board,
            "restart" | "重开" => Self::Restart,
            "undo" | "悔棋" => Self::Undo,
            "redo" | "恢复" => Self::Redo,
            "hint" | "提示" => Self::Hint,
            "review" | "复盘" => Self::Review,
            _ => return None,
        })
    }
}

pub fn is_yes(line: &str) -> bool {
    matches!(line, "yes" | "y" | "是")
}
