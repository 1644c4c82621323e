//! The key map. The bottom row and the help screen are both made from it.

use super::input::Key::{self, Char};
use crate::text::Text;

/// Which set of keys is in force.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Context {
    MainMenu,
    /// Any other list on a screen of its own.
    List,
    Playing,
    GameOver,
    Review,
    Puzzle,
    PuzzleOver,
    Help,
    Stats,
    Prompt,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// Rows down and columns right.
    Move(isize, isize),
    /// A cell of 3×3, in reading order from zero.
    PlaceAt(usize),
    Select,
    Play,
    Prompt,
    CycleLevel,
    Restart,
    Undo,
    Redo,
    Hint,
    Values,
    NextPuzzle,
    ResetStats,
    Back,
    Help,
    Quit,
}

type Phrase = fn(Text) -> &'static str;

pub struct Binding {
    /// How the keys are written on screen.
    pub name: &'static str,
    keys: &'static [(Key, Action)],
    contexts: &'static [Context],
    /// Its word in the bottom row, and how readily it is left out of a narrow one (0 is never).
    pub hint: Option<(Phrase, u8)>,
    pub help: Option<Phrase>,
}

impl Binding {
    const fn new(
        name: &'static str,
        keys: &'static [(Key, Action)],
        contexts: &'static [Context],
    ) -> Self {
        Self {
            name,
            keys,
            contexts,
            hint: None,
            help: None,
        }
    }

    const fn hint(self, word: Phrase, spare: u8) -> Self {
        Self {
            hint: Some((word, spare)),
            ..self
        }
    }

    const fn help(self, phrase: Phrase) -> Self {
        Self {
            help: Some(phrase),
            ..self
        }
    }
}

/// Further than any board, list or page goes.
const FAR: isize = 100_000;
const ARROWS: &[(Key, Action)] = &[
    (Key::Up, Action::Move(-1, 0)),
    (Key::Down, Action::Move(1, 0)),
    (Key::Left, Action::Move(0, -1)),
    (Key::Right, Action::Move(0, 1)),
    (Char('k'), Action::Move(-1, 0)),
    (Char('j'), Action::Move(1, 0)),
    (Char('h'), Action::Move(0, -1)),
    (Char('l'), Action::Move(0, 1)),
];
const ENDS: &[(Key, Action)] = &[
    (Key::Home, Action::Move(-FAR, 0)),
    (Key::End, Action::Move(FAR, 0)),
];
const ENTER: &[(Key, Action)] = &[(Key::Enter, Action::Select), (Char(' '), Action::Select)];
const ESCAPE: &[(Key, Action)] = &[(Key::Escape, Action::Back)];
const DIGITS: &[(Key, Action)] = &{
    let mut digits = [(Key::Enter, Action::Select); 9];
    let mut index = 0;
    while index < 9 {
        digits[index] = (Char((b'1' + index as u8) as char), Action::PlaceAt(index));
        index += 1;
    }
    digits
};

pub const BINDINGS: &[Binding] = {
    use Context::*;
    const BOARD: &[Context] = &[Playing, Puzzle];
    const GAME: &[Context] = &[Playing, GameOver];
    const LISTS: &[Context] = &[MainMenu, List, GameOver, PuzzleOver];
    const ALL_BUT_PROMPT: &[Context] = &[
        MainMenu, List, Playing, GameOver, Review, Puzzle, PuzzleOver, Help, Stats,
    ];
    const WITH_HELP: &[Context] = &[
        MainMenu, List, Playing, GameOver, Review, Puzzle, PuzzleOver, Stats,
    ];
    &[
        Binding::new("←↑↓→", ARROWS, BOARD)
            .hint(Text::key_move, 0)
            .help(Text::help_move),
        Binding::new("↑↓", ARROWS, LISTS).hint(Text::key_choose, 0),
        Binding::new("↑↓", ARROWS, &[Help, Stats]).hint(Text::key_scroll, 0),
        Binding::new("Home End", ENDS, &[Review, List, Help, Stats]),
        Binding::new("Enter", ENTER, BOARD)
            .hint(Text::key_place, 0)
            .help(Text::help_place),
        Binding::new("Enter", &[(Key::Enter, Action::Select)], &[Prompt]).hint(Text::key_place, 0),
        Binding::new("Enter", ENTER, LISTS).hint(Text::key_select, 0),
        Binding::new("1-9", DIGITS, BOARD).help(Text::help_digits),
        Binding::new("/", &[(Char('/'), Action::Prompt)], BOARD).help(Text::help_prompt),
        Binding::new("1", &[(Char('1'), Action::Play)], &[MainMenu]).hint(Text::key_play, 4),
        Binding::new(
            "d",
            &[(Char('d'), Action::CycleLevel)],
            &[MainMenu, Playing, GameOver],
        )
        .hint(Text::key_level, 2)
        .help(Text::help_level),
        Binding::new("r", &[(Char('r'), Action::Restart)], GAME)
            .hint(Text::key_restart, 3)
            .help(Text::help_restart),
        Binding::new("t", &[(Char('t'), Action::Hint)], &[Playing])
            .hint(Text::key_hint, 4)
            .help(Text::help_hint),
        Binding::new("v", &[(Char('v'), Action::Values)], &[Playing]).help(Text::help_values),
        Binding::new(
            "u",
            &[(Char('u'), Action::Undo)],
            &[Playing, GameOver, PuzzleOver],
        )
        .hint(Text::key_undo, 5)
        .help(Text::help_undo),
        Binding::new("y", &[(Char('y'), Action::Redo)], GAME).help(Text::help_redo),
        Binding::new("←→", ARROWS, &[Review])
            .hint(Text::key_step, 0)
            .help(Text::help_step),
        Binding::new("Enter", ENTER, &[Review])
            .hint(Text::key_play_on, 0)
            .help(Text::help_play_on),
        Binding::new(
            "n",
            &[(Char('n'), Action::NextPuzzle)],
            &[Puzzle, PuzzleOver],
        )
        .hint(Text::key_next, 2)
        .help(Text::help_next),
        Binding::new("r", &[(Char('r'), Action::ResetStats)], &[Stats]).hint(Text::key_reset, 2),
        Binding::new("Esc", ESCAPE, &[Playing, GameOver, Puzzle, PuzzleOver])
            .hint(Text::key_menu, 1)
            .help(Text::help_menu),
        Binding::new("Esc", ESCAPE, &[List, Review]).hint(Text::key_back, 1),
        Binding::new("Esc", ESCAPE, &[Help, Stats]).hint(Text::key_back, 0),
        Binding::new("Esc", ESCAPE, &[Prompt]).hint(Text::key_cancel, 0),
        Binding::new(
            "Enter",
            &[(Key::Enter, Action::Back), (Char(' '), Action::Back)],
            &[Help, Stats],
        ),
        Binding::new("?", &[(Char('?'), Action::Back)], &[Help]),
        Binding::new("?", &[(Char('?'), Action::Help)], WITH_HELP)
            .hint(Text::key_help, 0)
            .help(Text::help_help),
        Binding::new("q", &[(Char('q'), Action::Quit)], ALL_BUT_PROMPT)
            .hint(Text::key_quit, 0)
            .help(Text::help_quit),
        Binding::new("0", &[(Char('0'), Action::Quit)], &[MainMenu]),
    ]
};

pub fn bindings(context: Context) -> impl Iterator<Item = &'static Binding> {
    BINDINGS
        .iter()
        .filter(move |binding| binding.contexts.contains(&context))
}

pub fn action(context: Context, key: Key) -> Option<Action> {
    bindings(context)
        .flat_map(|binding| binding.keys)
        .find(|&&(bound, _)| bound == key)
        .map(|&(_, action)| action)
}
