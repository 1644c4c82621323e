//! The command line. The help, the completions and the manual page all come from here.

use std::ffi::OsString;
use std::net::IpAddr;
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::error::ErrorKind;
use clap::{Args, CommandFactory, Parser, Subcommand, value_parser};
use encoding_rs::Encoding;

use crate::engine::Level;
use crate::formats::{BoardChoice, Format};
use crate::game::OpeningRule;
use crate::game::clock::TimeControl;
use crate::rules::{Choice, Mark, RowsFrom, Variant, notation};
use crate::store::{Language, MarkChoice, Setting, ThemeName};
use crate::text::Text;

const EXAMPLES: &str = "\
Examples:
  noughts                                 open the menu
  noughts play --level master --mark o    let the computer start
  noughts --plain                         play line by line; any option of play works so
  noughts play --size 15                  five in a row
  noughts play --variant ultimate         nine boards in one
  noughts daily                           today's three puzzles
  noughts host                            play a friend on another machine
  noughts move --level hard a1 b2 c3      print the computer's reply
  noughts solve --size 5x6 --win 4        prove who wins
  echo a1 b2 c3 c1 a3 a2 b3 | noughts review -
  noughts analyse game.sgf                try other moves, with the engine

Cells are a column letter and a row number; a1 is top left.
NOUGHTS_HOME moves the settings, statistics and saved games to one folder.";

/// Tic-tac-toe that teaches you why you lost, and grows to five in a row
#[derive(Default, Parser)]
#[command(name = "noughts", bin_name = "noughts", version, after_help = EXAMPLES)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    /// The language, instead of the locale's
    #[arg(long, global = true, value_parser = choice::<Language>(), ignore_case = true, display_order = 100)]
    lang: Option<Language>,
    /// The player for this run; playing adds a new name
    #[arg(long = "as", global = true, value_name = "NAME", display_order = 100)]
    pub as_player: Option<String>,
    /// The screen's theme for this run; ascii suits a terminal that draws lines and arrows too wide
    #[arg(long, global = true, value_name = "NAME", value_parser = choice::<ThemeName>(), ignore_case = true, display_order = 100)]
    theme: Option<ThemeName>,
    /// Which row is row 1 in the cells that you type and read [default: as a record names them, else top]
    #[arg(long, global = true, value_parser = choice::<RowsFrom>(), ignore_case = true, help_heading = "Board", display_order = 99)]
    rows_from: Option<RowsFrom>,
    /// The game; only the standard one has a choice of board [default: standard]
    #[arg(long, global = true, value_parser = choice::<Variant>(), ignore_case = true, help_heading = "Board")]
    variant: Option<Variant>,
    /// The board, 3 to 20 a side; N is a square [default: 3x3]
    #[arg(long, global = true, value_name = "ROWSxCOLS", value_parser = size, help_heading = "Board")]
    size: Option<(usize, usize)>,
    /// How many in a row win [default: the shorter side, at most 5]
    #[arg(long, global = true, value_name = "K", help_heading = "Board")]
    win: Option<usize>,
    /// A line longer than K does not win
    #[arg(long, global = true, help_heading = "Board")]
    exact: bool,
}

impl Arguments {
    /// A command's options may also come before it, and with no command they are those of `play`.
    pub fn read(words: &[OsString]) -> Result<Self, clap::Error> {
        // Building the parser delays the first frame, and the bare name needs none.
        if words.len() <= 1 {
            return Ok(Self::default());
        }
        let error = match Self::try_parse_from(words) {
            Err(error) if error.kind() == ErrorKind::UnknownArgument => error,
            parsed => return parsed,
        };
        let mut words = words.to_vec();
        let all = Self::command();
        let command = match words
            .iter()
            .skip(1)
            .position(|word| all.find_subcommand(word).is_some())
        {
            Some(0) => return Err(error),
            Some(index) => words.remove(index + 1),
            None => "play".into(),
        };
        words.insert(1, command);
        Self::try_parse_from(words)
    }

    /// What `--lang` says among words that do not parse as a whole.
    pub fn language_among(words: &[OsString]) -> Option<Language> {
        let words: Vec<&str> = words
            .iter()
            .filter_map(|word| word.to_str())
            .flat_map(|word| word.split('='))
            .collect();
        words
            .windows(2)
            .find(|pair| pair[0] == "--lang")
            .and_then(|pair| Language::from_id(pair[1]))
    }

    pub fn common(&self) -> Common<'_> {
        let board = BoardChoice {
            variant: self.variant,
            size: self.size,
            win: self.win,
            exact: self.exact,
        };
        Common {
            board,
            player: self.as_player.as_deref(),
            language: self.lang,
            theme: self.theme,
            rows_from: self.rows_from,
        }
    }
}

/// The flags that go with every command.
#[derive(Clone, Copy)]
pub struct Common<'a> {
    pub player: Option<&'a str>,
    pub board: BoardChoice,
    pub language: Option<Language>,
    pub theme: Option<ThemeName>,
    pub rows_from: Option<RowsFrom>,
}

impl Common<'_> {
    /// For arguments, files and results, which mean the same whatever the settings are.
    pub fn text(self, language: Language) -> Text {
        Text::new(language).with_rows_flag(self.rows_from)
    }
}

#[derive(Subcommand)]
pub enum Command {
    /// Go straight into a new game
    Play(PlayArgs),
    /// Solve the three puzzles of a day
    Daily {
        /// Play line by line, for screen readers and pipes
        #[arg(long)]
        plain: bool,
        /// The day [default: today]
        #[arg(value_name = "YYYY-MM-DD")]
        day: Option<String>,
    },
    /// Wait for a friend on another machine
    Host(HostArgs),
    /// Join a friend's game, or rejoin it
    Join(JoinArgs),
    /// Print the computer's move in a position
    Move(MoveArgs),
    /// Prove the value of a position
    Solve(SolveArgs),
    /// Judge each move of a recorded game
    Review(ReviewArgs),
    /// Open the analysis board
    #[command(alias = "analyze")]
    Analyse(AnalyseArgs),
    /// Write a recorded game in another format
    Convert(ConvertArgs),
    /// Show your results against the computer
    Stats {
        /// Print one JSON object
        #[arg(long)]
        json: bool,
    },
    /// Speak the Gomocup protocol on standard input and output
    Gomocup(ThreadArgs),
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
    /// Print the manual page
    Man,
}

#[derive(Args)]
pub struct PlayArgs {
    /// How well the computer plays [default: as set for the game, else its next star's]
    #[arg(long, value_parser = choice::<Level>(), ignore_case = true)]
    pub level: Option<Level>,
    #[command(flatten)]
    pub strength: StrengthArgs,
    #[command(flatten)]
    pub conditions: ConditionArgs,
    /// Your mark, or each in turn; X moves first [default: as last set]
    #[arg(long, value_parser = choice::<MarkChoice>(), ignore_case = true)]
    pub mark: Option<MarkChoice>,
    /// Two people at one keyboard
    #[arg(long)]
    pub two_players: bool,
    /// Play line by line, for screen readers and pipes
    #[arg(long)]
    pub plain: bool,
    /// Make every random choice repeatable
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Moves to play on from, as practice
    #[arg(value_name = "MOVE")]
    pub played: Vec<String>,
}

#[derive(Args)]
pub struct HostArgs {
    /// The address to listen on [default: every IPv4 address of this machine]
    #[arg(long, value_name = "ADDRESS")]
    pub bind: Option<IpAddr>,
    /// Invite to the address of a tunnel, and listen on this machine only
    #[arg(long, value_name = "ADDRESS:PORT")]
    pub via: Option<String>,
    /// The port; 0 takes any free one [default: 4747]
    #[arg(long, value_name = "N")]
    pub port: Option<u16>,
    /// Your first mark; X moves first [default: x]
    #[arg(long, value_parser = choice::<Mark>(), ignore_case = true)]
    pub mark: Option<Mark>,
    #[command(flatten)]
    pub conditions: ConditionArgs,
    /// Begin anew, even if a hosted game is unfinished
    #[arg(long)]
    pub new: bool,
    /// Play line by line, for screen readers and pipes
    #[arg(long)]
    pub plain: bool,
}

#[derive(Args)]
pub struct JoinArgs {
    /// Play line by line, for screen readers and pipes
    #[arg(long)]
    pub plain: bool,
    /// The host's address, such as 192.168.1.5:4747
    pub address: String,
    /// The code on the host's screen
    #[arg(required = true)]
    pub code: Vec<String>,
}

#[derive(Args)]
pub struct RecordArgs {
    /// A record (SGF, RenLib, PlayOK, RenjuNet, C5, .psq, a move list or a saved game; - is standard input), moves, or a gomocalc link
    #[arg(value_name = "FILE | MOVE", required = true)]
    pub given: Vec<PathBuf>,
    #[command(flatten)]
    pub choice: GameChoice,
}

#[derive(Args)]
pub struct GameChoice {
    /// Which game of a file that holds several, from 1
    #[arg(long, value_name = "N")]
    pub game: Option<usize>,
    /// Only the games of a player whose name holds these words
    #[arg(long, value_name = "NAME", conflicts_with = "game")]
    pub player: Option<String>,
    /// The encoding of a record that declares none, such as gbk, big5 or shift_jis
    #[arg(long, value_name = "LABEL", value_parser = encoding)]
    pub encoding: Option<&'static Encoding>,
}

#[derive(Args)]
pub struct ReviewArgs {
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
    /// Milliseconds for the whole review [default: a fixed amount of work]
    #[arg(long, value_name = "MS")]
    pub time: Option<u64>,
    #[command(flatten)]
    pub record: RecordArgs,
}

#[derive(Args)]
pub struct AnalyseArgs {
    /// A record, as for review, or moves; with neither, your last analysis
    #[arg(value_name = "FILE | MOVE")]
    pub given: Vec<PathBuf>,
    #[command(flatten)]
    pub choice: GameChoice,
    /// Print the position and the engine's lines instead
    #[arg(long)]
    pub plain: bool,
}

#[derive(Args)]
pub struct ConvertArgs {
    #[command(flatten)]
    pub record: RecordArgs,
    /// The format to write
    #[arg(long, value_parser = choice::<Format>(), ignore_case = true)]
    pub to: Format,
}

#[derive(Args)]
pub struct MoveArgs {
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
    /// How well the computer plays
    #[arg(long, value_parser = choice::<Level>(), ignore_case = true, default_value = "medium")]
    pub level: Level,
    #[command(flatten)]
    pub strength: StrengthArgs,
    /// Make every random choice repeatable
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Milliseconds that master may think [default: 1000]
    #[arg(long, value_name = "MS")]
    pub time: Option<u64>,
    #[command(flatten)]
    pub threads: ThreadArgs,
    /// The moves so far, X first
    #[arg(value_name = "MOVE")]
    pub played: Vec<String>,
}

#[derive(Args)]
pub struct SolveArgs {
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
    /// Also prove the value of every move
    #[arg(long)]
    pub moves: bool,
    /// Milliseconds after which the answer is "unknown"
    #[arg(long, value_name = "MS", default_value_t = 120_000)]
    pub time: u64,
    #[command(flatten)]
    pub threads: ThreadArgs,
    /// The moves so far, X first; or a record, as for review, whose last position is taken
    #[arg(value_name = "FILE | MOVE")]
    pub given: Vec<PathBuf>,
    #[command(flatten)]
    pub choice: GameChoice,
}

#[derive(Args)]
pub struct StrengthArgs {
    /// A finer level on a large board or in ultimate: easy is 1, medium 3, hard 6 and master 10
    #[arg(long, value_name = "1..10", value_parser = value_parser!(u8).range(1..=10), conflicts_with = "level")]
    pub strength: Option<u8>,
}

#[derive(Args)]
pub struct ConditionArgs {
    /// The opening rule of five in a row [default: as last set]
    #[arg(long, value_parser = choice::<OpeningRule>(), ignore_case = true)]
    pub opening: Option<OpeningRule>,
    /// Each side's minutes, and the seconds gained a move; or off [default: as last set]
    #[arg(long, value_name = "MINUTES+SECONDS", value_parser = clock)]
    pub clock: Option<Setting>,
}

#[derive(Args, Default)]
pub struct ThreadArgs {
    /// Threads to think on [default: all cores]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
}

impl ThreadArgs {
    pub fn count(&self) -> usize {
        self.threads
            .map_or_else(crate::engine::all_cores, usize::from)
    }
}

fn choice<T: Choice + Send + Sync>() -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(T::ALL.iter().map(|&(_, id)| id))
        .try_map(|id| T::from_id(&id).ok_or("not a choice"))
}

fn clock(text: &str) -> Result<Setting, &'static str> {
    let clock = TimeControl::parse_setting(text)
        .ok_or("expected MINUTES+SECONDS, such as 5+3, each at most 600, or off")?;
    Ok(Setting::Clock(clock))
}

fn size(text: &str) -> Result<(usize, usize), &'static str> {
    notation::size(text).ok_or("expected ROWSxCOLS, such as 6x7, or one number")
}

fn encoding(label: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(label.as_bytes())
        .ok_or("expected an encoding, such as gbk, big5, shift_jis or windows-1251")
}
