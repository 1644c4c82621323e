use super::Format;
use crate::game::study::CannotAdd;
use crate::rules::{BadSetup, CellName, GameKind, IllegalMove, MoveError, RulesetError};

/// The limit for what is said of one move, and for one game of a format that holds only moves.
/// Such a part is copied several times on its way to the screen.
pub const MAX_PART_BYTES: usize = 1_000_000;

/// Why a file cannot be read. Any text in it comes from outside, and is not yet safe to print.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cause {
    System(std::io::ErrorKind),
    /// Larger than this many bytes.
    TooLarge(u64),
    /// The same, once it is decoded.
    TooLargeAsText(u64),
    /// A comment, a node or a game is larger than this many bytes.
    PartTooLarge(usize),
    NotText,
    /// It is not UTF-8, and its moves or its result could depend on what it is.
    NeedsEncoding,
    CutShort,
    /// More follows the last node of a library.
    AfterTheEnd,
    Empty,
    /// The file ends before this field.
    Missing(&'static str),
    NewerVersion(u64),
    /// The parser's own words.
    Syntax(String),
    NotAMove(String),
    Illegal(IllegalMove),
    /// The same in a list of moves, whose rows may be counted from the bottom.
    IllegalAsWritten(IllegalMove, CellName),
    /// Off a board that the flags choose.
    NeedsSize(CellName),
    BadSetup(BadSetup),
    BranchTooLate,
    TooManyChoices,
    TooManyNodes,
    TooManySetUps,
    TooManyGames,
    /// This variant is not played on so many rows and columns.
    OtherBoard(GameKind, usize, usize),
    /// Deeper than this limit.
    TooNested(usize),
    /// A format that we know and do not read.
    OtherFormat(&'static str),
    /// The text is in no format that we know, and begins with this word.
    UnknownFormat(String),
    NoGames,
    /// The game cannot be written so.
    CannotHold(Format),
    /// A text has this character, which the library's encoding, named here, has not.
    CannotEncode(char, &'static str),
    /// This flag does not suit this game.
    Unsuited(&'static str, GameKind),
    Board(RulesetError),
    /// The game was played under a rule that we do not have.
    UnknownRule(&'static str),
    UnknownField(String),
    /// This job has the key already.
    KeyClash(char, &'static str),
    /// A job, and how many keys it stands for.
    NotKeys(&'static str, usize),
    RepeatedField(String),
    BadValue {
        field: String,
        value: String,
    },
    /// The study cannot be continued as a game: it has a pass, or moves after its end.
    NotPlayable,
    /// The stated result is not what the moves lead to.
    WrongResult,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError {
    pub line: Option<usize>,
    pub cause: Cause,
}

/// What a reader must be told of a record that did open.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Warning {
    /// What was wrong with the last move, which lost the game and cannot be put on the board.
    LostByMove(ReadError),
    /// The record names this rule, in outside text.
    UnknownRule(String),
    /// The record states its own game, and this flag says otherwise.
    FlagOverruled(&'static str),
    /// The record gives this as its result, in outside text.
    UnknownResult(String),
    /// So many moves of a library are on cells that are taken, and are kept as set-ups.
    MovesOnStones(usize),
    /// So many texts of a library are not in its encoding, and are kept as escaped bytes.
    EscapedTexts(usize),
    /// A library is not as it was when the player last added to it.
    LibraryChanged,
    /// So many of the player's edits to a library cannot be made in it now. They stay stored.
    EditsLeftOut(usize),
    /// The board shows another result than the record states, which is kept.
    OtherResult,
    /// Some names or comments are in an encoding that nothing names, so no copy may hold them.
    LostCharacters,
}

impl Cause {
    pub fn at(self, line: usize) -> ReadError {
        ReadError {
            line: Some(line),
            cause: self,
        }
    }

    /// Adds that the board can be chosen, since these moves do not state their own.
    pub fn for_a_chosen_board(self) -> Self {
        match self {
            Self::IllegalAsWritten(IllegalMove::Basic(MoveError::OffBoard(_)), name) => {
                Self::NeedsSize(name)
            }
            cause => cause,
        }
    }

    pub fn bad_value(field: &str, value: &str) -> Self {
        Self::BadValue {
            field: field.to_owned(),
            value: value.to_owned(),
        }
    }

    pub fn check_part(bytes: usize) -> Result<(), Self> {
        match bytes {
            ..=MAX_PART_BYTES => Ok(()),
            _ => Err(Self::PartTooLarge(MAX_PART_BYTES)),
        }
    }

    /// Accepts every format version up to the newest that this program knows.
    pub fn check_version(found: Option<u64>, current: u64) -> Result<(), Self> {
        match found {
            Some(version) if (1..=current).contains(&version) => Ok(()),
            Some(version) if version > current => Err(Self::NewerVersion(version)),
            Some(version) => Err(Self::bad_value("version", &version.to_string())),
            None => Err(Self::Missing("version")),
        }
    }
}

impl From<Cause> for ReadError {
    fn from(cause: Cause) -> Self {
        Self { line: None, cause }
    }
}

impl From<std::io::Error> for Cause {
    fn from(error: std::io::Error) -> Self {
        Self::System(error.kind())
    }
}

impl From<CannotAdd> for Cause {
    fn from(error: CannotAdd) -> Self {
        match error {
            CannotAdd::Illegal(illegal) => Self::Illegal(illegal),
            CannotAdd::BadSetup(fault) => Self::BadSetup(fault),
            CannotAdd::TooDeep => Self::BranchTooLate,
            CannotAdd::TooWide => Self::TooManyChoices,
            CannotAdd::TooLarge => Self::TooManyNodes,
            CannotAdd::TooManySetUps => Self::TooManySetUps,
        }
    }
}
