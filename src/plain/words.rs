//! The words that the plain mode understands, in either language.

use self::Opponent::{Any, Local, Remote};
use crate::rules::Choice;
use crate::session::PlayerAction;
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
    Ladder,
    Names,
    Lesson,
    Puzzle,
    Daily,
    Calendar,
    Player,
    Rename,
    Remove,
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

/// Where a word has a use.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Opponent {
    Any,
    Local,
    Remote,
}

struct Entry {
    word: Word,
    /// The English one that the help gives is first, and the Chinese one last.
    spellings: &'static [&'static str],
    /// What may follow it, as the help shows that.
    example: &'static str,
    opponent: Opponent,
    help: fn(Text) -> &'static str,
}

const fn entry(
    word: Word,
    spellings: &'static [&'static str],
    example: &'static str,
    opponent: Opponent,
    help: fn(Text) -> &'static str,
) -> Entry {
    Entry {
        word,
        spellings,
        example,
        opponent,
        help,
    }
}

#[rustfmt::skip]
const ENTRIES: &[Entry] = &[
    entry(Word::Hint, &["hint", "提示"], "", Local, Text::word_hint),
    entry(Word::Values, &["values", "胜负"], "", Local, Text::word_values),
    entry(Word::Undo, &["undo", "悔棋"], "", Any, Text::word_undo),
    entry(Word::Redo, &["redo", "恢复"], "", Local, Text::word_redo),
    entry(Word::Draw, &["draw", "求和"], "", Remote, Text::word_draw),
    entry(Word::Resign, &["resign", "认输"], "", Any, Text::word_resign),
    entry(Word::End, &["end", "结束"], "", Remote, Text::word_end),
    entry(Word::Restart, &["restart", "重开"], "", Local, Text::word_restart),
    entry(Word::Rematch, &["rematch", "again", "再来一局", "再来"], "", Remote, Text::word_rematch),
    entry(Word::Board, &["board", "棋盘"], "", Any, Text::word_board),
    entry(Word::Marks, &["marks", "位置"], "", Any, Text::word_marks),
    entry(Word::Row, &["row", "行"], "2", Any, Text::word_row),
    entry(Word::Review, &["review", "复盘"], "[2]", Any, Text::word_review),
    entry(Word::Retry, &["retry", "重下"], "", Local, Text::word_retry),
    entry(Word::Level, &["level", "strength", "棋力", "难度"], "hard", Local, Text::word_level),
    entry(Word::Game, &["game", "玩法"], "gomoku", Local, Text::word_game),
    entry(Word::Size, &["size", "大小"], "6x7 4", Local, Text::word_size),
    entry(Word::Mark, &["mark", "棋子"], "o", Local, Text::word_mark),
    entry(Word::Players, &["players", "人数"], "2", Local, Text::word_players),
    entry(Word::Names, &["names", "名字"], "Ann, Bo", Local, Text::word_names),
    entry(Word::Clock, &["clock", "计时"], "5+3", Local, Text::word_clock),
    entry(Word::Opening, &["opening", "开局"], "swap2", Local, Text::word_opening),
    entry(Word::Take, &["take", "选"], "x", Any, Text::word_take),
    entry(Word::Save, &["save", "保存"], "", Any, Text::word_save),
    entry(Word::Share, &["share", "分享"], "", Any, Text::word_share),
    entry(Word::Lesson, &["lessons", "lesson", "上课", "课程"], "[3]", Local, Text::word_lesson),
    entry(Word::Puzzle, &["puzzle", "解题"], "[hard]", Local, Text::word_puzzle),
    entry(Word::Daily, &["daily", "每日一题", "每日三题"], "[2026-01-31]", Local, Text::word_daily),
    entry(Word::Calendar, &["calendar", "日历"], "[2026-01]", Local, Text::word_calendar),
    entry(Word::Mistakes, &["mistakes", "错题"], "", Local, Text::word_mistakes),
    entry(Word::Show, &["show", "演示"], "", Local, Text::word_show),
    entry(Word::Next, &["next", "下一个"], "", Local, Text::word_next),
    entry(Word::Back, &["back", "上一个"], "", Local, Text::word_back),
    entry(Word::Games, &["games", "历史"], "", Local, Text::word_games),
    entry(Word::Stats, &["stats", "战绩"], "", Local, Text::word_stats),
    entry(Word::Ladder, &["ladder", "闯关"], "", Local, Text::word_ladder),
    entry(Word::Player, &["player", "玩家"], "[Ann]", Local, Text::word_player),
    entry(Word::Rename, &["rename", "改名"], "Ann", Local, Text::word_rename),
    entry(Word::Remove, &["remove", "移除"], "Ann", Local, Text::word_remove),
    entry(Word::Help, &["help", "?", "帮助"], "", Any, Text::word_help),
    entry(Word::Menu, &["menu", "菜单"], "", Local, Text::word_menu),
    entry(Word::Quit, &["quit", "q", "exit", "退出"], "", Any, Text::word_quit),
];

/// A line for each word that has a use in this opponent.
pub fn help(opponent: Opponent, text: Text) -> impl Iterator<Item = String> {
    let of_use = ENTRIES
        .iter()
        .filter(move |entry| [Any, opponent].contains(&entry.opponent));
    let line = move |entry: &Entry| {
        let english = format!("{} {}", entry.spellings[0], entry.example);
        let chinese = entry.spellings[entry.spellings.len() - 1];
        text.listed_word(english.trim_end(), chinese, (entry.help)(text))
    };
    [text.how_to_move().into()]
        .into_iter()
        .chain(of_use.map(line))
}

/// What a line does at the board of any game: a move, a choice, an undo or a resignation. None if
/// it is another word, and an error if it is nothing.
pub fn player_action(line: &str, text: Text) -> Option<Result<PlayerAction, String>> {
    Some(match Word::parse(line) {
        None => text.typed_cell(line).map(PlayerAction::Place),
        Some((Word::Take, name)) => {
            let decision = choice(name, |text, decision| text.decision_word(decision).into());
            decision
                .map(PlayerAction::Decide)
                .ok_or(text.no_such_choice().into())
        }
        Some((Word::Undo, _)) => Ok(PlayerAction::Undo),
        Some((Word::Resign, _)) => Ok(PlayerAction::Resign),
        Some(_) => return None,
    })
}

impl Word {
    /// The word that a normalised line begins with, and what follows it. A space between them is
    /// optional, as it is in Chinese, so the longest spelling wins.
    pub fn parse(line: &str) -> Option<(Self, &str)> {
        let spelt = ENTRIES.iter().flat_map(|entry| {
            entry
                .spellings
                .iter()
                .map(move |spelling| (entry, spelling))
        });
        let found =
            spelt.filter_map(|(entry, spelling)| Some((entry, line.strip_prefix(spelling)?)));
        let (entry, rest) = found.min_by_key(|(_, rest)| rest.len())?;
        // Otherwise `q5` could not be a cell.
        (rest.is_empty() || !entry.example.is_empty()).then_some((entry.word, rest.trim()))
    }
}

/// Whether a name is the first word of a phrase in Chinese.
pub fn is_in_chinese(name: &str, phrase: impl Fn(Text) -> String) -> bool {
    phrase(Text::new(Language::Chinese)).split(' ').next() == Some(name)
}

/// A choice by its name in flags, or by its Chinese one.
pub fn choice<T: Choice>(name: &str, in_words: impl Fn(Text, T) -> String) -> Option<T> {
    let mut values = T::ALL.iter().map(|&(value, _)| value);
    T::from_id(name)
        .or_else(|| values.find(|&value| is_in_chinese(name, |text| in_words(text, value))))
}

/// What follows a line's first word, as it was typed.
pub fn after_the_first(line: &str) -> &str {
    let halves = line.trim().split_once(char::is_whitespace);
    halves.map_or("", |(_, rest)| rest.trim())
}

pub fn is_yes(line: &str) -> bool {
    matches!(line, "yes" | "y" | "是" | "同意")
}

pub fn is_no(line: &str) -> bool {
    matches!(line, "no" | "n" | "否" | "拒绝")
}
