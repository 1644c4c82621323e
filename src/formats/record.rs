//! Our own record of a game: a header, then `field: value` lines, the result last.

use super::fields::Fields;
use super::{Cause, ReadError, content_lines, move_list};
use crate::game::{Conduct, Game, Seats};
use crate::preferences::{Choice, Level, Variant};
use crate::rules::{GameKind, Mark, Outcome, Ruleset, notation};

const HEADER: &str = "noughts game";
/// Version 2 adds `variant`, which stands instead of the board; 3 adds `friend` and `resigned`.
const VERSION: u64 = 3;
const FIELDS: [&str; 14] = [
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
    "resigned",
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
    let (mut version, [variant, size, win, exact]) = match game.kind() {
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
    if matches!(game.seats, Seats::Friend { .. }) || game.resigned().is_some() {
        version = 3;
    }
    let conduct = game.conduct;

    let player = |mark| match game.seats {
        Seats::Computer { human, level } if human != mark => level.id(),
        Seats::Friend { own } if own != mark => "friend",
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
        game.resigned().map_or("", Mark::id),
        result_id(game.outcome()),
    ];
    Fields::write(HEADER, version, FIELDS.into_iter().zip(values))
}

/// Reads a record, replaying its moves through the rules.
pub fn read(text: &str) -> Result<Game, ReadError> {
    let fields = Fields::split(content_lines(text), HEADER, VERSION, &FIELDS)?;
    let result = fields.required("result", |value| Some(value.to_owned()))?;
    let kind = kind(&fields)?;
    let mut game = Game::new(kind, seats(&fields)?);
    game.conduct = Conduct {
        lowest_level: fields.optional("lowest level", Level::from_id)?,
        used_hints: fields.flag("hints")?,
        used_undo: fields.flag("undo")?,
        practice: fields.flag("practice")?,
    };
    replay(&fields, "moves", &mut game)?;
    let played = game.played().len();
    let resigned = fields.optional("resigned", |value| {
        Mark::from_id(value).filter(|_| !game.is_over())
    })?;
    let conceded = resigned.map(|mark| Outcome::Win(mark.other()));
    if result != result_id(conceded.or(game.outcome())) {
        return Err(ReadError {
            line: fields.get("result").map(|(line, _)| line),
            cause: Cause::WrongResult,
        });
    }
    replay(&fields, "taken back", &mut game)?;
    game.go_to(played);
    if let Some(mark) = resigned {
        game.resign(mark);
    }
    Ok(game)
}

fn seats(fields: &Fields) -> Result<Seats, ReadError> {
    // The seats, if the other mark is played by a person here.
    let beside_human = |field, human| {
        fields.required(field, |player| match player {
            "human" => Some(Seats::TwoPlayers),
            "friend" => Some(Seats::Friend { own: human }),
            level => Level::from_id(level).map(|level| Seats::Computer { human, level }),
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

fn replay(fields: &Fields, field: &str, game: &mut Game) -> Result<(), ReadError> {
    let Some((line, moves)) = fields.get(field) else {
        return Ok(());
    };
    move_list::play(game, moves).map_err(|cause| cause.at(line))
}
