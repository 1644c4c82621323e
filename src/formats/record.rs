//! Our own record of a game: a header, then `field: value` lines, the result last.

use super::{Cause, ReadError, content_lines, move_list};
use crate::game::{Conduct, Game, Seats};
use crate::preferences::{Choice, Level, Variant};
use crate::rules::{GameKind, Mark, Outcome, Ruleset, notation};

const HEADER: &str = "noughts game";
/// Version 2 adds `variant`, which stands instead of the board.
const VERSION: u64 = 2;
const FIELDS: [&str; 13] = [
    "variant",
    "size",
    "win",
    "exact",
    "x",
    "o",
    "lowest level",
    "hints",
    "undo",
    "practice",
    "moves",
    "taken back",
    "result",
];

pub fn is_header(line: &str) -> bool {
    line.starts_with(HEADER)
}

/// The result as records and JSON spell it.
pub fn result_id(outcome: Option<Outcome>) -> &'static str {
    match outcome {
        Some(Outcome::Win(mark)) => mark.id(),
        Some(Outcome::Draw) => "draw",
        None => "unfinished",
    }
}

fn yes_no(yes: bool) -> &'static str {
    if yes { "yes" } else { "no" }
}

/// In the oldest version that can hold the game.
pub fn write(game: &Game) -> String {
    let (version, [variant, size, win, exact]) = match game.kind() {
        GameKind::Line(rules) => (
            1,
            [
                String::new(),
                format!("{}x{}", rules.rows(), rules.cols()),
                rules.win().to_string(),
                yes_no(rules.is_exact()).into(),
            ],
        ),
        kind => (2, [Variant::of(kind).id(), "", "", ""].map(String::from)),
    };
    let conduct = game.conduct;

    let player = |mark| match game.seats {
        Seats::Computer { human, level } if human != mark => level.id(),
        _ => "human",
    };
    let values: [&str; FIELDS.len()] = [
        &variant,
        &size,
        &win,
        &exact,
        player(Mark::X),
        player(Mark::O),
        conduct.lowest_level.map_or("", Level::id),
        yes_no(conduct.used_hints),
        yes_no(conduct.used_undo),
        yes_no(conduct.practice),
        &move_list::write(game.played()),
        &move_list::write(game.taken_back()),
        result_id(game.position().outcome()),
    ];
    let lines = FIELDS
        .iter()
        .zip(values)
        .filter(|(_, value)| !value.is_empty())
        .map(|(field, value)| format!("{field}: {value}\n"));
    format!("{HEADER} {version}\n{}", lines.collect::<String>())
}

/// Reads a record, replaying its moves through the rules.
pub fn read(text: &str) -> Result<Game, ReadError> {
    let fields = Fields::split(text)?;
    let result = fields.required("result", |value| Some(value.to_owned()))?;
    let kind = fields.kind()?;
    let player = |value: &str| {
        if value == "human" {
            Some(None)
        } else {
            Level::from_id(value).map(Some)
        }
    };
    let seats = match (fields.required("x", player)?, fields.required("o", player)?) {
        (None, None) => Seats::TwoPlayers,
        (None, Some(level)) => Seats::Computer {
            human: Mark::X,
            level,
        },
        (Some(level), None) => Seats::Computer {
            human: Mark::O,
            level,
        },
        (Some(_), Some(level)) => return Err(Cause::bad_value("o", level.id()).into()),
    };
    let mut game = Game::new(kind, seats);
    game.conduct = Conduct {
        lowest_level: fields.optional("lowest level", Level::from_id)?,
        used_hints: fields.flag("hints")?,
        used_undo: fields.flag("undo")?,
        practice: fields.flag("practice")?,
    };
    fields.replay("moves", &mut game)?;
    let played = game.played().len();
    if result != result_id(game.position().outcome()) {
        return Err(ReadError {
            line: fields.get("result").map(|(line, _)| line),
            cause: Cause::WrongResult,
        });
    }
    fields.replay("taken back", &mut game)?;
    game.go_to(played);
    Ok(game)
}

/// Each field's name, line and value.
struct Fields(Vec<(String, usize, String)>);

impl Fields {
    fn split(text: &str) -> Result<Self, ReadError> {
        let mut lines = content_lines(text);
        let (number, header) = lines.next().ok_or(Cause::Empty)?;
        let version = header
            .strip_prefix(HEADER)
            .and_then(|version| version.trim().parse().ok());
        Cause::check_version(version, VERSION).map_err(|cause| cause.at(number))?;
        let mut fields = Self(Vec::new());
        for (number, line) in lines {
            let (field, value) = line.split_once(':').unwrap_or((&line, ""));
            let field = field.trim().to_owned();
            if !FIELDS.contains(&field.as_str()) {
                return Err(Cause::UnknownField(field).at(number));
            } else if fields.get(&field).is_some() {
                return Err(Cause::RepeatedField(field).at(number));
            }
            fields.0.push((field, number, value.trim().to_owned()));
        }
        Ok(fields)
    }

    fn kind(&self) -> Result<GameKind, ReadError> {
        let variant = self
            .optional("variant", Variant::from_id)?
            .unwrap_or_default();
        if variant == Variant::Standard {
            let (rows, cols) = self.required("size", notation::size)?;
            let rules = Ruleset::new(rows, cols, self.required("win", notation::number)?)
                .map_err(Cause::Board)?;
            return Ok(GameKind::Line(rules.with_exact(self.flag("exact")?)));
        }
        for field in ["size", "win", "exact"] {
            if let Some((line, _)) = self.get(field) {
                return Err(Cause::Unsuited(field, variant).at(line));
            }
        }
        Ok(variant.on(Ruleset::CLASSIC))
    }

    fn get(&self, field: &str) -> Option<(usize, &str)> {
        self.0
            .iter()
            .find(|(name, ..)| name == field)
            .map(|(_, line, value)| (*line, value.as_str()))
    }

    fn optional<T>(
        &self,
        field: &str,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<Option<T>, ReadError> {
        self.get(field)
            .map(|(line, value)| {
                parse(value).ok_or_else(|| Cause::bad_value(field, value).at(line))
            })
            .transpose()
    }

    fn required<T>(
        &self,
        field: &'static str,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<T, ReadError> {
        Ok(self.optional(field, parse)?.ok_or(Cause::Missing(field))?)
    }

    fn flag(&self, field: &str) -> Result<bool, ReadError> {
        Ok(self
            .optional(field, |value| {
                matches!(value, "yes" | "no").then_some(value == "yes")
            })?
            .unwrap_or(false))
    }

    fn replay(&self, field: &str, game: &mut Game) -> Result<(), ReadError> {
        let Some((line, moves)) = self.get(field) else {
            return Ok(());
        };
        move_list::play(game, moves).map_err(|cause| cause.at(line))
    }
}
