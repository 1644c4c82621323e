//! The lessons: each is a few positions to play. Only the positions are written here; which moves
//! are right is worked out as they are played.

use super::{Puzzle, Rule, Task};
use crate::rules::{Cell, Choice, GameKind, State};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    ThreeInARow,
    Block,
    Centre,
    MakeFork,
    StopFork,
    OppositeCorners,
    NeverLose,
    BoardsInARow,
    Sending,
    OldestGoes,
    Misere,
    FourInARow,
    OpenThree,
    FourThree,
    ChainOfFours,
}

/// In the order of the course. The names are what the progress file holds.
impl Choice for Topic {
    const ALL: &'static [(Self, &'static str)] = &[
        (Self::ThreeInARow, "three-in-a-row"),
        (Self::Block, "block"),
        (Self::Centre, "centre"),
        (Self::MakeFork, "make-a-fork"),
        (Self::StopFork, "stop-a-fork"),
        (Self::OppositeCorners, "opposite-corners"),
        (Self::NeverLose, "never-lose"),
        (Self::BoardsInARow, "ultimate-boards"),
        (Self::Sending, "ultimate-sending"),
        (Self::OldestGoes, "three-marks"),
        (Self::Misere, "misere"),
        (Self::FourInARow, "four-in-a-row"),
        (Self::OpenThree, "open-three"),
        (Self::FourThree, "four-three"),
        (Self::ChainOfFours, "chain-of-fours"),
    ];
}

// Games of ultimate, near their end.
const X_ONE_BOARD_SHORT: &str =
    "a6 a8 c6 g8 b6 f8 i4 h2 d4 b3 e7 d1 a1 c2 i6 g9 a7 a3 c9 g7 c3 f5 i5 b8 e4 e2";
const X_TWO_MOVES_SHORT: &str = "e4 d3 c7 g2 a6 c9 g8 b4 d2 a4 c1 h2 f5 g6 b8 e6 \
    e7 f1 h1 e2 d4 b3 f7 i2 g5 c6 i8 i6 h8 f4 a9 b5";
const O_ONE_BOARD_SHORT: &str = "c7 h3 f9 g8 b5 d4 c2 g6 c8 i6 i9 h8 f4 h2 e6 e9 f8 h6 f7 h1 e2 e4";

impl Topic {
    /// The last classic lesson, whose every step must be played without a hint.
    pub const EXAM: Self = Self::NeverLose;

    /// The game, and for each step the moves that lead to it and its task.
    fn plan(self) -> (GameKind, &'static [(&'static str, Task)]) {
        use Task::{Defend, MostLines, Save, Survive, WinIn};
        match self {
            Self::ThreeInARow => (
                GameKind::CLASSIC,
                &[
                    ("a1 a2 b1 c3", WinIn(1)),
                    ("b1 a1 b3 c2", WinIn(1)),
                    ("a3 a2 b2 b3", WinIn(1)),
                ],
            ),
            Self::Block => (
                GameKind::CLASSIC,
                &[
                    ("a1 b2 b1", Save),
                    ("b1 b2 c2 a1", Save),
                    ("b2 a1 b3", Save),
                ],
            ),
            Self::Centre => (
                GameKind::CLASSIC,
                &[("", MostLines), ("a1", Save), ("b2", Save)],
            ),
            Self::MakeFork => (
                GameKind::CLASSIC,
                &[("a1 b1 b2 c3", WinIn(2)), ("b1 b2 c2 a2", WinIn(2))],
            ),
            Self::StopFork => (GameKind::CLASSIC, &[("b1 b2 c2", Save), ("b2 a1 c3", Save)]),
            Self::OppositeCorners => (
                GameKind::CLASSIC,
                &[("a1 b2 c3 c1", WinIn(2)), ("a1 b2 c3", Save)],
            ),
            Self::NeverLose => (
                GameKind::CLASSIC,
                &[
                    ("", Survive),
                    ("b2", Survive),
                    ("c3", Survive),
                    ("b1", Survive),
                ],
            ),
            Self::BoardsInARow => (GameKind::Ultimate, &[(X_ONE_BOARD_SHORT, WinIn(1))]),
            Self::Sending => (
                GameKind::Ultimate,
                &[(O_ONE_BOARD_SHORT, Defend), (X_TWO_MOVES_SHORT, WinIn(2))],
            ),
            Self::OldestGoes => (
                GameKind::ThreeMarks,
                &[
                    ("a1 a2 b1 c2 b2 a3", WinIn(1)),
                    ("b2 c3 c2 a2 a3 a1", WinIn(2)),
                ],
            ),
            Self::Misere => (
                GameKind::Misere,
                &[("a2 b1 c1 b3 c2 c3", WinIn(1)), ("", Survive)],
            ),
            Self::FourInARow => (
                GameKind::FOUR,
                &[("c3 c5 d3 f6", WinIn(2)), ("e4 d5 d6 e5", Defend)],
            ),
            Self::OpenThree => (
                GameKind::GOMOKU,
                &[
                    ("g8 g10 h8 i11 i8 e6", WinIn(2)),
                    ("e9 g7 k6 h8 f11 i9", Defend),
                ],
            ),
            Self::FourThree => (
                GameKind::GOMOKU,
                &[("f8 e8 g8 e6 h8 k11 i7 f11 i6 l5", WinIn(3))],
            ),
            Self::ChainOfFours => (
                GameKind::GOMOKU,
                &[(
                    "g8 g9 g10 h9 i9 j8 i10 i11 j9 j10 f9 k7 f10 e10 f7 d11 i8 f8",
                    WinIn(4),
                )],
            ),
        }
    }

    pub fn steps(self) -> usize {
        self.plan().1.len()
    }

    pub fn puzzle(self, step: usize) -> Puzzle {
        let (game, steps) = self.plan();
        let (moves, task) = steps[step];
        let moves: Vec<Cell> = moves.split_whitespace().flat_map(str::parse).collect();
        Puzzle {
            position: State::new(game).after_all(&moves),
            task,
        }
    }

    /// Its number in the course, from one.
    pub fn number(self) -> usize {
        1 + Self::ALL
            .iter()
            .take_while(|&&(topic, _)| topic != self)
            .count()
    }

    /// The rule of the classic game that a step ends by stating.
    pub fn rule(self, step: usize) -> Option<Rule> {
        Some(match (self, step) {
            (Self::ThreeInARow, _) => Rule::Win,
            (Self::Block, _) => Rule::Block,
            (Self::Centre, 2) => Rule::Corner,
            (Self::Centre, _) => Rule::Centre,
            (Self::MakeFork, _) | (Self::OppositeCorners, 0) => Rule::Fork,
            (Self::StopFork, _) => Rule::StopFork,
            (Self::OppositeCorners, _) => Rule::OppositeCorners,
            _ => return None,
        })
    }

    /// The lesson that teaches a rule.
    pub fn teaching(rule: Rule) -> Self {
        match rule {
            Rule::Win => Self::ThreeInARow,
            Rule::Block => Self::Block,
            Rule::Centre | Rule::Corner => Self::Centre,
            Rule::Fork => Self::MakeFork,
            Rule::OppositeCorners => Self::OppositeCorners,
            Rule::StopFork => Self::StopFork,
        }
    }

    pub fn game(self) -> GameKind {
        self.plan().0
    }

    pub fn next(self) -> Option<Self> {
        Some(self.cycle(1)).filter(|&next| next != Self::ALL[0].0)
    }
}
