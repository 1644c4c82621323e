//! Our own record of a game: a header, then `field: value` lines, the result last.

use std::time::Duration;

use super::fields::{Fields, named_encoding, split_field};
use super::{BoardChoice, Cause, ReadError, Reading, move_list, tree, written_lines};
use crate::engine::Strength;
use crate::game::clock::{Clock, TimeControl};
use crate::game::study::{About, ROOT, RuleSource, Study};
use crate::game::swap2::Swap2;
use crate::game::{Ending, Game, How, Purpose, Scoring, Seats};
use crate::rules::{
    Choice, GameKind, Mark, Outcome, RowsFrom, Ruleset, Setup, State, Variant, notation,
};

const HEADER: &str = "noughts game";
const VERSION: u64 = 6;
const FIELDS: [&str; 25] = [
    "variant",
    "size",
    "win",
    "exact",
    "rule",
    "rows from",
    "library encoding",
    "x",
    "o",
    "lowest level",
    "hints",
    "undo",
    "practice",
    "purpose",
    "had result",
    "opening",
    "set opening",
    "clock",
    "time left",
    "start",
    "moves",
    "taken back",
    tree::SHOWING,
    "ended by",
    "result",
];

/// What a list of studies shows of one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Heading {
    pub kind: GameKind,
    pub name: String,
    pub players: [String; 2],
    pub move_count: usize,
}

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

pub fn write(game: &Game) -> String {
    let study = Study::of(game);
    head(&study, Some(game), false) + &tail(&study)
}

/// `game` is its main line, if that has seats to keep.
pub fn write_study(study: &Study, game: Option<&Game>) -> String {
    let is_a_game = game.is_some_and(|game| Study::of(game) == *study);
    tree::write(study, head(study, game, !is_a_game)) + &tail(study)
}

fn head(study: &Study, game: Option<&Game>, has_titles: bool) -> String {
    let mut fields = match study.kind().board() {
        Some(rules) => vec![
            ("size", format!("{}x{}", rules.rows(), rules.cols())),
            ("win", rules.win().to_string()),
            ("exact", yes_no(rules.is_exact()).into()),
        ],
        None => vec![("variant", study.kind().variant().id().into())],
    };
    let about = &study.about;
    if about.rule_source != RuleSource::Stated {
        fields.push(("rule", about.rule_source.id().into()));
    }
    if about.counts_from_the_bottom {
        fields.push(("rows from", RowsFrom::Bottom.id().into()));
    }
    fields.extend(
        (about.library_encoding).map(|encoding| ("library encoding", encoding.name().into())),
    );
    if has_titles || about.players.iter().any(|name| !name.is_empty()) {
        fields.extend(tree::TITLES.into_iter().zip(tree::titles(study)));
    }
    let scoring = game.map(|game| game.scoring).unwrap_or_default();
    let player = |mark| match game.map(|game| game.seats) {
        Some(Seats::Computer { human, strength }) if human != mark => strength.to_string(),
        Some(Seats::Friend { own }) if own != mark => "friend".into(),
        _ => "human".into(),
    };
    fields.extend([("x", player(Mark::X)), ("o", player(Mark::O))]);
    fields.extend(
        scoring
            .lowest_strength
            .map(|strength| ("lowest level", strength.to_string())),
    );
    let words = [
        ("hints", yes_no(scoring.used_hints)),
        ("undo", yes_no(scoring.used_undo)),
        ("purpose", scoring.purpose.id()),
        (
            "had result",
            if scoring.has_had_result { "yes" } else { "" },
        ),
    ];
    fields.extend(words.map(|(field, word)| (field, word.into())));
    fields.extend(
        study
            .swap2()
            .map(|opening| ("opening", opening.to_string())),
    );
    if about.set_opening_length > 0 && study.start().is_start() {
        fields.push(("set opening", about.set_opening_length.to_string()));
    }
    if let Some(clock) = about.clock {
        let [x, o] = clock.left.map(|left| left.as_nanos().div_ceil(1_000_000));
        fields.extend([
            ("clock", clock.control.to_string()),
            ("time left", format!("{x} {o}")),
        ]);
    }
    if !study.start().is_start() {
        fields.push(("start", Setup::of(study.start()).to_string()));
    }
    fields.push((
        "moves",
        move_list::write(&tree::first_moves(study).collect::<Vec<_>>()),
    ));
    fields.extend(game.map(|game| ("taken back", move_list::write(game.taken_back()))));
    let fields = fields.iter().map(|(field, value)| (*field, &**value));
    Fields::write(HEADER, VERSION, fields)
}

fn tail(study: &Study) -> String {
    let line = study.main_line();
    let how = line
        .ending
        .map(|ending| format!("ended by: {}\n", ending.how.id()));
    format!(
        "{}result: {}\n",
        how.unwrap_or_default(),
        result_id(line.outcome())
    )
}

fn fields<'a>(lines: impl Iterator<Item = (usize, &'a str)>) -> Result<Fields, ReadError> {
    let single = [&FIELDS[..], &tree::TITLES].concat();
    Fields::split(lines, HEADER, VERSION, &single, &tree::REPEATED)
}

/// Reads the first lines of a study. None if they do not say all, as before version 5.
pub fn read_heading(start: &str) -> Option<Heading> {
    let lines = || written_lines(start).take_while(|(_, line)| split_field(line).0 != "x");
    let fields = fields(lines()).ok()?;
    let mut study = Study::new(State::new(kind(&fields).ok()?));
    let titles: Vec<&str> = lines().map(|(_, line)| line).collect();
    tree::read(&titles.join("\n"), &mut study).ok()?;
    Some(Heading {
        move_count: fields.optional("moves in all", notation::number).ok()??,
        ..Heading::of(&study)
    })
}

impl Heading {
    pub fn of(study: &Study) -> Self {
        let About { name, players, .. } = study.about.clone();
        Self {
            kind: study.kind(),
            name,
            players,
            move_count: study.move_count(),
        }
    }
}

/// Reads a game that can be played here, replaying its moves through the rules.
pub fn read(text: &str) -> Result<Game, ReadError> {
    read_whole(text)?.game.ok_or(Cause::NotPlayable.into())
}

/// A flag gives the rule that a study leaves open, and is otherwise overruled.
pub(super) fn read_with_flags(text: &str, flags: BoardChoice) -> Result<Reading, ReadError> {
    let mut reading = read_whole(text)?;
    let study = &mut reading.study;
    let is_flagged = |&kind: &GameKind| flags.overruled_by(kind).is_none();
    if study.about.rule_source != RuleSource::Stated
        && flags.source(study.kind(), false) == RuleSource::Chosen
        && let Some(kind) = study.kind().rules_of_five().find(is_flagged)
        && study.change_rule(kind)
    {
        (study.about.rule_source, reading.game) = (RuleSource::Stated, None);
    }
    reading
        .warnings
        .extend(flags.overruled_by(reading.study.kind()));
    Ok(reading)
}

pub fn read_whole(text: &str) -> Result<Reading, ReadError> {
    let fields = fields(written_lines(text))?;
    let result = fields.required("result", |value| Some(value.to_owned()))?;
    let kind = kind(&fields)?;
    let start = match fields.get("start") {
        Some((line, value)) => {
            tree::position(kind, "start", value).map_err(|cause| cause.at(line))?
        }
        None => State::new(kind),
    };
    let mut study = Study::new(start);
    let mut place = study.place(ROOT);
    let (line, moves) = fields.get("moves").unwrap_or_default();
    move_list::replay(&mut study, &mut place, moves, RowsFrom::Top)
        .map_err(|cause| cause.at(line))?;
    study.current = place.id;
    let mut game = game(&fields, &study)?;
    tree::read(text, &mut study)?;
    let marks = study.depth(place.id);
    let taken_back = game.as_ref().map_or(0, |game| game.taken_back().len());
    let fits = |opening: &Swap2| {
        let mut marks = marks..=marks + taken_back;
        // The main line goes on past `moves` where a set-up only hands over the turn.
        let whole_line = study.depth(study.end_from(ROOT));
        let is_allowed = marks.all(|marks| opening.allows(marks))
            || (taken_back == 0 && opening.allows(whole_line));
        kind.has_swap2() && study.start().is_start() && is_allowed
    };
    let swap2 = fields.optional("opening", |value| Swap2::parse(value).filter(fits))?;
    // Before version 5 the main line stopped at a pass, and a kept property left the rule open.
    let end = if fields.version < 5 {
        place.id
    } else {
        study.end_from(ROOT)
    };
    let ending = ending(&fields, &result, study.position_at(end).outcome())?;
    let is_open = study.properties(ROOT).contains("RU[]") && kind.is_played_with_stones();
    let rule_source = match fields.optional("rule", RuleSource::from_id)? {
        None if is_open && fields.version < 5 => RuleSource::Assumed,
        source => source.unwrap_or_default(),
    };
    study.about = About {
        rule_source,
        ending,
        swap2,
        clock: clock(&fields)?,
        set_opening_length: fields
            .optional("set opening", notation::number)?
            .unwrap_or(0),
        counts_from_the_bottom: fields.optional("rows from", RowsFrom::from_id)?
            == Some(RowsFrom::Bottom),
        library_encoding: fields.optional("library encoding", named_encoding)?,
        ..study.about
    };
    if let Some(game) = &mut game {
        game.take_conditions(&study.about);
    }
    Ok(Reading {
        study,
        game,
        warnings: Vec::new(),
    })
}

/// The study's only line so far, with what is known of its players; none unless it can be played.
fn game(fields: &Fields, study: &Study) -> Result<Option<Game>, ReadError> {
    let mut game = study.game_to(study.current);
    game.seats = seats(fields)?;
    game.scoring = Scoring {
        lowest_strength: fields.optional("lowest level", Strength::parse)?,
        used_hints: fields.flag("hints")?,
        used_undo: fields.flag("undo")?,
        // Before version 5, `practice` stood for all that is not counted.
        purpose: match (
            fields.optional("purpose", Purpose::from_id)?,
            fields.flag("practice")?,
        ) {
            (Some(purpose), _) => purpose,
            (None, true) if game.seats == Seats::TwoPlayers => Purpose::Chat,
            (None, true) => Purpose::Practice,
            (None, false) => Purpose::Contest,
        },
        has_had_result: fields.flag("had result")?,
    };
    let played = game.played().len();
    let (line, moves) = fields.get("taken back").unwrap_or_default();
    for taken_back in move_list::moves(moves) {
        let cell = taken_back.and_then(|played| played.cell().ok_or(Cause::NotPlayable));
        let replayed = cell.and_then(|cell| game.play_as_recorded(cell).map_err(Cause::Illegal));
        replayed.map_err(|cause| cause.at(line))?;
    }
    game.go_to(played);
    Ok((played == study.move_count()).then_some(game))
}

/// Checks the stated result against the board's, which only `ended by` can overrule.
fn ending(
    fields: &Fields,
    result: &str,
    on_the_board: Option<Outcome>,
) -> Result<Option<Ending>, ReadError> {
    let outcomes = [Outcome::Win(Mark::X), Outcome::Win(Mark::O), Outcome::Draw];
    let stated = outcomes
        .into_iter()
        .find(|&outcome| result_id(Some(outcome)) == result);
    match (fields.optional("ended by", How::from_id)?, stated) {
        (Some(how), Some(outcome)) => Ok(Some(Ending { outcome, how })),
        (None, _) if result == result_id(on_the_board) => Ok(None),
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
    let variant = fields.optional("variant", Variant::from_id)?;
    let Some(kind) = variant.and_then(Variant::fixed_game) else {
        let (rows, cols) = fields.required("size", notation::size)?;
        let rules = Ruleset::new(rows, cols, fields.required("win", notation::number)?)
            .map_err(Cause::Board)?;
        return Ok(GameKind::Line(rules.with_exact(fields.flag("exact")?)));
    };
    for field in ["size", "win", "exact"] {
        if let Some((line, _)) = fields.get(field) {
            return Err(Cause::Unsuited(field, kind).at(line));
        }
    }
    Ok(kind)
}
