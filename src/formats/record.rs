//! Our own record of a game: a header, then `field: value` lines, the result last.

use std::time::Duration;

use super::fields::Fields;
use super::{Cause, ReadError, Reading, content_lines, move_list, tree};
use crate::engine::Strength;
use crate::game::clock::{Clock, TimeControl};
use crate::game::study::{Place, ROOT, Study};
use crate::game::swap2::Swap2;
use crate::game::{Conduct, Ending, Game, How, Seats};
use crate::rules::{
    Choice, GameKind, Mark, Outcome, RowsFrom, Ruleset, Setup, State, Variant, notation,
};

const HEADER: &str = "noughts game";
/// Version 2 adds `variant`, which stands instead of the board, 4 adds `sgf` and `set opening`,
/// and 3 all else that is not in [`OLD`].
const VERSION: u64 = 4;
const OLD: [&str; 13] = [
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
const NEW: [&str; 6] = [
    "start",
    "opening",
    "set opening",
    "clock",
    "time left",
    "ended by",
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

/// Writes a game in the oldest version that can hold it.
pub fn write(game: &Game) -> String {
    write_with(game, Vec::new())
}

/// Writes a game with the rest of the study whose main line it is.
pub fn write_whole(game: &Game, study: &Study) -> String {
    write_with(game, tree::write(study))
}

fn write_with(game: &Game, more: Vec<(&'static str, String)>) -> String {
    let mut fields = match game.kind() {
        GameKind::Line(rules) => vec![
            ("size", format!("{}x{}", rules.rows(), rules.cols())),
            ("win", rules.win().to_string()),
            ("exact", yes_no(rules.is_exact()).into()),
        ],
        kind => vec![("variant", Variant::of(kind).id().into())],
    };
    let conduct = game.conduct;
    let player = |mark| match game.seats {
        Seats::Computer { human, strength } if human != mark => strength.to_string(),
        Seats::Friend { own } if own != mark => "friend".into(),
        _ => "human".into(),
    };
    fields.extend([("x", player(Mark::X)), ("o", player(Mark::O))]);
    fields.extend(
        conduct
            .lowest_strength
            .map(|strength| ("lowest level", strength.to_string())),
    );
    let words = [
        ("hints", yes_no(conduct.used_hints)),
        ("undo", yes_no(conduct.used_undo)),
        ("practice", yes_no(conduct.practice)),
    ];
    fields.extend(words.map(|(field, word)| (field, word.into())));
    fields.extend(game.swap2.map(|opening| ("opening", opening.to_string())));
    fields.extend(
        game.preset_moves()
            .map(|length| ("set opening", length.to_string())),
    );
    if let Some(clock) = game.clock {
        let [x, o] = clock.left.map(|left| left.as_nanos().div_ceil(1_000_000));
        fields.extend([
            ("clock", clock.control.to_string()),
            ("time left", format!("{x} {o}")),
        ]);
    }
    if !game.start().is_start() {
        fields.push(("start", Setup::of(game.start()).to_string()));
    }
    fields.push(("moves", move_list::write(game.played())));
    fields.push(("taken back", move_list::write(game.taken_back())));
    fields.extend(more);
    fields.extend(
        game.ending()
            .map(|ending| ("ended by", ending.how.id().into())),
    );
    fields.push(("result", result_id(game.outcome()).into()));
    fields.retain(|(_, value)| !value.is_empty());
    let version_of = |(field, value): &(&str, String)| match *field {
        "sgf" | "set opening" => 4,
        _ if !OLD.contains(field) || value == "friend" => 3,
        "x" | "o" | "lowest level" if value.parse::<u8>().is_ok() => 3,
        "variant" if value == Variant::Renju.id() => 3,
        "variant" => 2,
        _ => 1,
    };
    let version = fields.iter().map(version_of).max().unwrap_or(1);
    Fields::write(
        HEADER,
        version,
        fields.iter().map(|(field, value)| (*field, &**value)),
    )
}

/// Reads a record, replaying its moves through the rules.
pub fn read(text: &str) -> Result<Game, ReadError> {
    read_whole(text).map(|reading| reading.game)
}

pub fn read_whole(text: &str) -> Result<Reading, ReadError> {
    let single = [&OLD[..], &NEW, &tree::SINGLE].concat();
    let fields = Fields::split(
        content_lines(text),
        HEADER,
        VERSION,
        &single,
        &tree::REPEATED,
    )?;
    let result = fields.required("result", |value| Some(value.to_owned()))?;
    let kind = kind(&fields)?;
    let seats = seats(&fields)?;
    let conduct = Conduct {
        lowest_strength: fields.optional("lowest level", Strength::parse)?,
        used_hints: fields.flag("hints")?,
        used_undo: fields.flag("undo")?,
        practice: fields.flag("practice")?,
    };
    let mut study = Study::new(match fields.get("start") {
        Some((line, value)) => {
            tree::position(kind, "start", value).map_err(|cause| cause.at(line))?
        }
        None => State::new(kind),
    });
    study.set_opening_length = fields
        .optional("set opening", notation::number)?
        .unwrap_or(0);
    let mut place = study.place(ROOT);
    replay(&fields, "moves", &mut study, &mut place)?;
    study.current = place.id;
    let ending = ending(&fields, &result, place.position.outcome())?;
    let mut ahead = study.clone();
    replay(&fields, "taken back", &mut ahead, &mut place)?;
    let mut game = ahead.game_to(place.id);
    if place.id != study.current {
        game.go_to(study.node(study.current).depth);
    }
    game.seats = seats;
    game.conduct = conduct;
    let marks = game.played().len()..=game.played().len() + game.taken_back().len();
    let fits = |opening: &Swap2| {
        kind.has_swap2()
            && game.start().is_start()
            && marks.clone().all(|marks| opening.allows(marks))
    };
    game.swap2 = fields.optional("opening", |value| Swap2::parse(value).filter(fits))?;
    game.clock = clock(&fields)?;
    if let Some(ending) = ending {
        game.end(ending);
    }
    tree::read(&fields, text, &mut study)?;
    (study.ending, study.swap2, study.clock) = (ending, game.swap2, game.clock);
    Ok(Reading {
        game,
        study,
        warnings: Vec::new(),
    })
}

/// Checks the stated result against the board's, which only `ended by` can stand in for.
fn ending(
    fields: &Fields,
    result: &str,
    on_the_board: Option<Outcome>,
) -> Result<Option<Ending>, ReadError> {
    let outcomes = [Outcome::Win(Mark::X), Outcome::Win(Mark::O), Outcome::Draw];
    let stated = outcomes
        .into_iter()
        .find(|&outcome| result_id(Some(outcome)) == result);
    match (
        fields.optional("ended by", How::from_id)?,
        stated,
        on_the_board,
    ) {
        (Some(how), Some(outcome), None) => Ok(Some(Ending { outcome, how })),
        (None, ..) if result == result_id(on_the_board) => Ok(None),
        _ => Err(ReadError {
            line: fields.get("result").map(|(line, _)| line),
            cause: Cause::WrongResult,
        }),
    }
}

fn clock(fields: &Fields) -> Result<Option<Clock>, ReadError> {
    let Some(control) = fields.optional("clock", TimeControl::parse)? else {
        return Ok(None);
    };
    let time = |milliseconds: &str| {
        Some(Duration::from_millis(
            milliseconds.trim().parse::<u32>().ok()?.into(),
        ))
    };
    let left = fields.required("time left", |value| {
        let (x, o) = value.split_once(char::is_whitespace)?;
        Some([time(x)?, time(o)?])
    })?;
    Ok(Some(Clock { control, left }))
}

fn seats(fields: &Fields) -> Result<Seats, ReadError> {
    // The seats, if the other mark is played by a person here.
    let beside_human = |field, human| {
        fields.required(field, |player| match player {
            "human" => Some(Seats::TwoPlayers),
            "friend" => Some(Seats::Friend { own: human }),
            strength => {
                Strength::parse(strength).map(|strength| Seats::Computer { human, strength })
            }
        })
    };
    match (beside_human("x", Mark::O)?, beside_human("o", Mark::X)?) {
        (Seats::TwoPlayers, seats) | (seats, Seats::TwoPlayers) => Ok(seats),
        _ => Err(Cause::bad_value("o", fields.get("o").unwrap_or_default().1).into()),
    }
}

fn kind(fields: &Fields) -> Result<GameKind, ReadError> {
    let variant = fields
        .optional("variant", Variant::from_id)?
        .unwrap_or_default();
    if variant == Variant::Standard {
        let (rows, cols) = fields.required("size", notation::size)?;
        let rules = Ruleset::new(rows, cols, fields.required("win", notation::number)?)
            .map_err(Cause::Board)?;
        return Ok(GameKind::Line(rules.with_exact(fields.flag("exact")?)));
    }
    for field in ["size", "win", "exact"] {
        if let Some((line, _)) = fields.get(field) {
            return Err(Cause::Unsuited(field, variant).at(line));
        }
    }
    Ok(variant.on(Ruleset::CLASSIC))
}

fn replay(
    fields: &Fields,
    field: &str,
    study: &mut Study,
    place: &mut Place,
) -> Result<(), ReadError> {
    let (line, moves) = fields.get(field).unwrap_or_default();
    move_list::replay(study, place, moves, RowsFrom::Top)
        .map(drop)
        .map_err(|cause| cause.at(line))
}
