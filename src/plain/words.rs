//! The words that the plain mode understands, in either language.

use crate::game::swap2::Decision;
use crate::rules::Choice;
use crate::store::Language;
use crate::text::Text;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Word {
    Help,
    Quit,
    Menu,
    Level,
    Game,
    Size,
    Mark,
    Players,
    Board,
    Row,
    Marks,
    Restart,
    Undo,
    Redo,
    Hint,
    Values,
    Review,
    Retry,
    Games,
    Stats,
    Lessons,
    Lesson,
    Puzzle,
    Daily,
    Mistakes,
    Show,
    Next,
    Back,
    Share,
    Save,
    Resign,
    Draw,
    End,
    Rematch,
    Take,
    Opening,
    Clock,
}

const SPELLINGS: &[(Word, &[&str])] = &[
    (Word::Help, &["help", "?", "帮助"]),
    (Word::Quit, &["quit", "q", "exit", "退出"]),
    (Word::Menu, &["menu", "菜单"]),
    (Word::Level, &["level", "strength", "难度", "棋力"]),
    (Word::Game, &["game", "玩法"]),
    (Word::Size, &["size", "大小"]),
    (Word::Mark, &["mark", "棋子"]),
    (Word::Players, &["players", "人数"]),
    (Word::Board, &["board", "棋盘"]),
    (Word::Row, &["row", "行"]),
    (Word::Marks, &["marks", "位置"]),
    (Word::Restart, &["restart", "重开"]),
    (Word::Undo, &["undo", "takeback", "悔棋"]),
    (Word::Redo, &["redo", "恢复"]),
    (Word::Hint, &["hint", "提示"]),
    (Word::Values, &["values", "胜负", "结果"]),
    (Word::Review, &["review", "复盘"]),
    (Word::Retry, &["retry", "重下"]),
    (Word::Games, &["games", "历史"]),
    (Word::Stats, &["stats", "战绩"]),
    (Word::Lessons, &["lessons", "课程"]),
    (Word::Lesson, &["lesson", "上课"]),
    (Word::Puzzle, &["puzzle", "解题"]),
    (Word::Daily, &["daily", "每日一题"]),
    (Word::Mistakes, &["mistakes", "错题"]),
    (Word::Show, &["show", "演示"]),
    (Word::Next, &["next", "下一个"]),
    (Word::Back, &["back", "上一个"]),
    (Word::Share, &["share", "chat", "分享"]),
    (Word::Save, &["save", "保存"]),
    (Word::Take, &["take", "选"]),
    (Word::Opening, &["opening", "开局"]),
    (Word::Clock, &["clock", "计时"]),
    (Word::Draw, &["draw", "求和"]),
    (Word::End, &["end", "结束"]),
    (Word::Resign, &["resign", "认输"]),
    (Word::Rematch, &["rematch", "again", "再来", "再来一局"]),
];

impl Word {
    /// The word that a normalised line begins with, and what follows it. A space between them is
    /// optional, as it is in Chinese, so the longest spelling wins.
    pub fn parse(line: &str) -> Option<(Self, &str)> {
        let spelt = SPELLINGS
            .iter()
            .flat_map(|&(word, spellings)| spellings.iter().map(move |spelling| (word, spelling)));
        let found = spelt.filter_map(|(word, spelling)| Some((word, line.strip_prefix(spelling)?)));
        let (word, rest) = found.min_by_key(|(_, rest)| rest.len())?;
        // Otherwise `q5` could not be a cell.
        (rest.is_empty() || word.takes_more()).then_some((word, rest.trim()))
    }

    fn takes_more(self) -> bool {
        use Word::*;
        matches!(
            self,
            Level
                | Game
                | Size
                | Mark
                | Players
                | Row
                | Review
                | Lesson
                | Puzzle
                | Take
                | Opening
                | Clock
        )
    }
}

/// A choice by its name in flags, or by the first word of its Chinese one.
pub fn choice<T: Choice>(name: &str, in_words: impl Fn(Text, T) -> String) -> Option<T> {
    let is_named = |&value: &T| {
        in_words(Text::new(Language::Chinese), value)
            .split(' ')
            .next()
            == Some(name)
    };
    T::from_id(name).or_else(|| T::ALL.iter().map(|&(value, _)| value).find(is_named))
}

pub fn decision(name: &str) -> Option<Decision> {
    choice(name, |text, decision| text.decision_word(decision).into())
}

pub fn is_yes(line: &str) -> bool {
    matches!(line, "yes" | "y" | "accept" | "是" | "同意")
}

pub fn is_no(line: &str) -> bool {
    matches!(line, "no" | "n" | "decline" | "否" | "拒绝")
}
