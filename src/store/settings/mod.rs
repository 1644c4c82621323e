//! The settings file. Saving changes one setting and leaves the rest of the text as it was.

mod keys;
mod levels;
mod values;

use std::path::Path;

use toml_edit::{Document, DocumentMut, Item, Value};

pub use self::keys::{KeyNames, Keymap, plain_key};
use self::levels::Levels;
pub use self::values::{Language, MarkChoice, ThemeName};
use super::lock::Lock;
use super::{Problem, disk};
use crate::engine::{Level, Strength};
use crate::formats::{BoardChoice, Cause, ReadError};
use crate::game::clock::TimeControl;
use crate::game::{Conditions, OpeningRule};
use crate::rules::{Choice, GameKind, RowsFrom, Ruleset, Variant, notation};

const VERSION: u64 = 6;
/// Its version is filled in as it is saved.
pub const NEW_FILE: &str = "\
# Settings for noughts. The game changes single lines, and keeps your comments.
version = 0

level = \"auto\" # auto, easy, medium, hard, master
mark = \"x\" # x, o, turns
size = \"3x3\" # rows x columns, 3 to 20
theme = \"slate\" # slate, terminal, high-contrast, colour-blind, ascii
language = \"auto\" # auto, en, zh
mouse = true
";

/// For a player other than the first.
pub const NEW_PERSONAL_FILE: &str = "\
# This player's game, levels, mark, opening and clock. The other settings are shared.
version = 0
";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settings {
    /// The levels that the player has set. Any other game is played at the one that its ladder offers.
    pub levels: Levels,
    pub mark: MarkChoice,
    pub game: GameKind,
    /// The board of the standard game, which is remembered while another is chosen.
    pub board: Ruleset,
    pub theme: ThemeName,
    /// None follows the locale.
    pub language: Option<Language>,
    pub mouse: bool,
    /// Whether the terminal's bell tells of a friend.
    pub bell: bool,
    /// Whether the review of a large game has its grades, its graph and its accuracy.
    pub review_details: bool,
    pub rows_from: RowsFrom,
    pub conditions: Conditions,
    pub keys: Keymap,
    /// Why the file's keys are not used. Its other settings still hold.
    pub keys_error: Option<ReadError>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            levels: Levels::new(),
            mark: MarkChoice::X,
            game: GameKind::CLASSIC,
            board: Ruleset::CLASSIC,
            theme: ThemeName::default(),
            language: None,
            mouse: true,
            bell: true,
            review_details: false,
            rows_from: RowsFrom::Top,
            conditions: Conditions::default(),
            keys: Keymap::default(),
            keys_error: None,
        }
    }
}

/// One setting with its new value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    /// With no level, the game follows its ladder again.
    Level(GameKind, Option<Strength>),
    Mark(MarkChoice),
    Game(GameKind),
    Theme(ThemeName),
    Language(Language),
    Mouse(bool),
    Bell(bool),
    ReviewDetails(bool),
    RowsFrom(RowsFrom),
    Opening(OpeningRule),
    Clock(Option<TimeControl>),
}

impl Setting {
    /// Whether each player has their own. The look, the language and the keys are shared.
    pub(super) fn is_personal(self) -> bool {
        matches!(
            self,
            Self::Level(..) | Self::Mark(_) | Self::Game(_) | Self::Opening(_) | Self::Clock(_)
        )
    }
}

impl Settings {
    /// These settings, with those that are personal taken from a player's own.
    #[must_use]
    pub fn with_own(self, own: Self) -> Self {
        Self {
            levels: own.levels,
            mark: own.mark,
            game: own.game,
            board: own.board,
            conditions: own.conditions,
            ..self
        }
    }

    pub fn level(&self, kind: GameKind) -> Option<Strength> {
        self.levels.get(&kind).map(|strength| strength.on(kind))
    }

    pub fn set(&mut self, setting: Setting) {
        match setting {
            Setting::Level(kind, Some(strength)) => drop(self.levels.insert(kind, strength)),
            Setting::Level(kind, None) => drop(self.levels.remove(&kind)),
            Setting::Mark(mark) => self.mark = mark,
            Setting::Game(kind) => {
                self.game = kind;
                self.board = kind.board().unwrap_or(self.board);
            }
            Setting::Theme(theme) => self.theme = theme,
            Setting::Language(language) => self.language = Some(language),
            Setting::Mouse(mouse) => self.mouse = mouse,
            Setting::Bell(bell) => self.bell = bell,
            Setting::ReviewDetails(on) => self.review_details = on,
            Setting::RowsFrom(end) => self.rows_from = end,
            Setting::Opening(opening) => self.conditions.opening = opening,
            Setting::Clock(clock) => self.conditions.clock = clock,
        }
    }

    pub(super) fn parse(text: &str) -> Result<Self, ReadError> {
        let line_at = |span: Option<std::ops::Range<usize>>| {
            span.map(|span| {
                text.bytes()
                    .take(span.start)
                    .filter(|&byte| byte == b'\n')
                    .count()
                    + 1
            })
        };
        let document = Document::parse(text).map_err(|error| ReadError {
            line: line_at(error.span()),
            cause: Cause::Syntax(error.message().into()),
        })?;
        let version = document
            .get("version")
            .and_then(Item::as_integer)
            .and_then(|version| version.try_into().ok());
        // Someone who writes the file by hand need not know of versions.
        let implied = (!document.contains_key("version")).then_some(VERSION);
        Cause::check_version(version.or(implied), VERSION)?;
        let bad_value = |key: &str, item: &Item| {
            let written = item.span().and_then(|span| text.get(span));
            ReadError {
                line: line_at(item.span()),
                cause: Cause::bad_value(key, written.unwrap_or_default().trim_matches('"')),
            }
        };
        let mut settings = Self::default();
        let mut board = BoardChoice::default();
        let (mut level, mut strength) = (None, None);
        let mut variant = Variant::Standard;
        for (key, item) in document.iter() {
            let word = item.as_str().map(str::trim);
            let number = item
                .as_integer()
                .and_then(|number| usize::try_from(number).ok());
            let is_auto = word.is_some_and(|word| word.eq_ignore_ascii_case(levels::AUTO));
            let understood = match key {
                "version" => Some(()),
                "level" | "strength" | "language" if is_auto => Some(()),
                "level" => word
                    .and_then(Level::from_id)
                    .map(|named| level = Some(named)),
                levels::TABLE if item.is_table_like() => {
                    for (key, item) in item.as_table_like().iter().flat_map(|table| table.iter()) {
                        let (kind, strength) =
                            levels::read(key, item).ok_or_else(|| bad_value(key, item))?;
                        settings.set(Setting::Level(kind, strength));
                    }
                    Some(())
                }
                keys::TABLE => item
                    .as_table_like()
                    .map(|table| match Keymap::parse(table) {
                        Ok(keys) => settings.keys = keys,
                        Err((cause, item)) => {
                            let line = line_at(item.span());
                            settings.keys_error = Some(ReadError { line, cause });
                        }
                    }),
                "mark" => word
                    .and_then(MarkChoice::from_id)
                    .map(|mark| settings.mark = mark),
                "variant" => word.and_then(Variant::from_id).map(|named| variant = named),
                "size" => word
                    .and_then(notation::size)
                    .or(number.map(|side| (side, side)))
                    .map(|size| board.size = Some(size)),
                "win" => number.map(|win| board.win = Some(win)),
                "exact" => item.as_bool().map(|exact| board.exact = exact),
                "theme" => word
                    .and_then(ThemeName::from_id)
                    .map(|theme| settings.theme = theme),
                "language" => word
                    .and_then(Language::from_id)
                    .map(|language| settings.language = Some(language)),
                "rows_from" => word
                    .and_then(RowsFrom::from_id)
                    .map(|end| settings.rows_from = end),
                "strength" => number
                    .and_then(|number| Strength::new(number.try_into().ok()?))
                    .map(|finer| strength = Some(finer)),
                "opening" => word
                    .and_then(OpeningRule::from_id)
                    .map(|opening| settings.conditions.opening = opening),
                "clock" => word
                    .and_then(TimeControl::parse_setting)
                    .map(|clock| settings.conditions.clock = clock),
                "bell" => item.as_bool().map(|bell| settings.bell = bell),
                "review_details" => item.as_bool().map(|on| settings.review_details = on),
                "mouse" => item.as_bool().map(|mouse| settings.mouse = mouse),
                _ => {
                    return Err(ReadError {
                        line: line_at(item.span()),
                        cause: Cause::UnknownField(key.into()),
                    });
                }
            };
            understood.ok_or_else(|| bad_value(key, item))?;
        }
        settings.board = board.over(Ruleset::CLASSIC).map_err(Cause::Board)?;
        settings.game = variant.on(settings.board);
        // A level changed by hand counts for more than a strength left over from another.
        let refines = |finer: &Strength| level.is_none_or(|level| finer.level() == level);
        let chosen = strength.filter(refines).or(level.map(Strength::from));
        settings
            .levels
            .extend(chosen.map(|strength| (settings.game, strength)));
        Ok(settings)
    }
}

/// Writes one setting into the file, unless the file is damaged or too new.
pub fn save(path: &Path, setting: Setting, new_file: &str) -> Result<(), Problem> {
    let _lock = Lock::take(path)?;
    let (before, text) = disk::read(path, disk::SMALL, |text| {
        Settings::parse(text).map(|settings| (settings, text.to_owned()))
    })?
    .unwrap_or_else(|| (Settings::default(), new_file.into()));
    let mut document: DocumentMut = text.parse().expect("the text was parsed before");
    if document.is_empty() {
        // Comments with no key after them would otherwise end up under the new lines.
        let comments = document
            .trailing()
            .as_str()
            .unwrap_or_default()
            .trim_end()
            .to_owned();
        document.set_trailing("");
        document.decor_mut().set_prefix(comments + "\n");
    }
    let file = &mut document;
    put(file, "version", VERSION as i64);
    match setting {
        Setting::Level(kind, strength) if kind == before.game => {
            levels::put_chosen(file, strength);
            levels::put_in_table(file, kind, None);
        }
        Setting::Level(kind, strength) => levels::put_in_table(file, kind, strength),
        Setting::Opening(opening) => put(file, "opening", opening.id()),
        Setting::Clock(clock) => put(
            file,
            "clock",
            clock.map_or("off".into(), |clock| clock.to_string()),
        ),
        Setting::Mark(mark) => put(file, "mark", mark.id()),
        Setting::Game(kind) => {
            if kind != before.game {
                levels::put_in_table(file, before.game, before.levels.get(&before.game).copied());
                levels::put_chosen(file, None);
            }
            put(file, "variant", kind.variant().id());
            if let Some(board) = kind.board() {
                put(file, "size", format!("{}x{}", board.rows(), board.cols()));
                put(file, "win", board.win() as i64);
                put(file, "exact", board.is_exact());
            }
        }
        Setting::Theme(theme) => put(file, "theme", theme.id()),
        Setting::Language(language) => put(file, "language", language.id()),
        Setting::Mouse(mouse) => put(file, "mouse", mouse),
        Setting::Bell(bell) => put(file, "bell", bell),
        Setting::ReviewDetails(on) => put(file, "review_details", on),
        Setting::RowsFrom(end) => put(file, "rows_from", end.id()),
    }
    disk::write(path, disk::SMALL, &document.to_string())
}

fn put(document: &mut DocumentMut, key: &str, value: impl Into<Value>) {
    replace(&mut document[key], value.into());
}

/// Sets a value, and keeps the comment beside it.
fn replace(item: &mut Item, mut value: Value) {
    if let Some(old) = item.as_value() {
        *value.decor_mut() = old.decor().clone();
    }
    *item = Item::Value(value);
}
