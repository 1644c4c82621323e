//! Piskvork's `.psq` records: a header, the moves, and then perhaps names, a number and a rule.

use super::board_choice::Stated;
use super::{BoardChoice, Cause, Format, ReadError, Reading, Warning, content, written_lines};
use crate::game::study::{ROOT, RuleSource, Study};
use crate::game::{Ending, How, Record};
use crate::rules::{Cell, GameKind, Mark, Outcome, Ruleset, State, Variant, notation};

const HEADER: &str = "piskvorky";
/// Piskvork takes each of the two lines after the moves for the path of an engine, unless it begins so.
const PERSON: &str = "homo-";
/// It reads no more of such a line than a path's length.
const MAX_NAME_LENGTH: usize = 50;
const NO_NAME: &str = "?";
/// The codes after the names: the side to move has lost on time, or nothing is known.
const TIMEOUT: &str = "15";
const NO_CODE: &str = "-1";
/// Far more than the largest board's moves and the notes after them.
const MAX_LINES: usize = 10_000;

type Line<'a> = (usize, &'a str);

pub fn is_header(line: &str) -> bool {
    line.starts_with(HEADER)
}

pub fn read(text: &str, flags: BoardChoice) -> Result<Reading, ReadError> {
    if let Some(kind) = flags.variant.and_then(Variant::fixed_game)
        && kind.ruleset().is_none()
    {
        return Err(Cause::Unsuited(".psq", kind).into());
    }
    let lines = written_lines(text).skip_while(|(_, line)| !is_header(&content(line)));
    let lines: Vec<Line> = lines.take(MAX_LINES).collect();
    let (&(number, header), body) = lines.split_first().ok_or(Cause::Empty)?;
    let header = content(header);
    let mut fields = header
        .trim_start_matches(HEADER)
        .split([',', ';'])
        .map(str::trim);
    let [size, levels, starter] = [(); 3].map(|()| fields.next().unwrap_or_default());
    let (width, height) =
        notation::size(size).ok_or_else(|| Cause::bad_value("size", size).at(number))?;
    let (moves, notes) = body.split_at(
        body.iter()
            .take_while(|(_, line)| point(line).is_some())
            .count(),
    );
    check_notes(notes)?;
    let stated = Stated {
        rule: stated_rule(notes)?,
        size: Some((height, width)),
        win: None,
    };
    let mut warnings = Vec::new();
    let (kind, source) = flags
        .settle(stated, GameKind::GOMOKU, &mut warnings)
        .map_err(|cause| cause.at(number))?;

    let mut study = Study::new(State::new(kind));
    study.about.rule_source = source;
    let is_of_programs = levels
        .split(':')
        .all(|level| notation::number(level.trim()) > Some(0));
    if is_of_programs {
        study.about.set_opening_length = set_opening_length(moves);
    }
    let mut ending = None;
    let mut place = study.place(ROOT);
    for (index, &(number, line)) in moves.iter().enumerate() {
        let cell = point(line).and_then(|(x, y)| Cell::new(y.wrapping_sub(1), x.wrapping_sub(1)));
        let played = cell
            .ok_or_else(|| Cause::NotAMove(content(line)))
            .and_then(|cell| Ok(study.play(&mut place, cell.into())?));
        let is_last = index + 1 == moves.len();
        match played {
            Ok(()) => {}
            // With no time and no notes after it, the line may have been cut short.
            Err(cause)
                if is_last
                    && (!notes.is_empty() || line.split(',').count() > 2)
                    && study.position_at(place.id).outcome().is_none() =>
            {
                warnings.push(Warning::LostByMove(cause.at(number)));
                ending = Some(Ending {
                    outcome: Outcome::Win(place.to_move().other()),
                    how: How::Foul,
                });
            }
            Err(cause) => return Err(cause.at(number)),
        }
    }
    let ending =
        ending.or_else(|| stated_ending(notes, is_of_programs, &study.position_at(place.id)));
    for (seat, name) in names(notes, levels).into_iter().enumerate() {
        study.name_player(seat ^ usize::from(starter == "1"), name);
    }
    Ok(Reading::new(study, ending, warnings))
}

/// Writes the main line, which must start from the empty board.
pub fn write(study: &Study) -> Result<String, Cause> {
    let line = study.main_line();
    let is_usual =
        |rules: &Ruleset| rules.win() == Ruleset::default_win(rules.rows(), rules.cols());
    let rules = line
        .kind()
        .ruleset()
        .filter(is_usual)
        .ok_or(Cause::CannotHold(Format::Psq))?;
    // Any other level would change the players in Piskvork's own settings.
    let mut text = format!("Piskvorky {}x{}, 0:0, 0\n", rules.cols(), rules.rows());
    for played in &line.moves {
        let cell = played.cell().ok_or(Cause::CannotHold(Format::Psq))?;
        text += &format!("{},{},0\n", cell.col() + 1, cell.row() + 1);
    }
    for (seat, name) in (1..).zip(&study.about.players) {
        let name: String = name.chars().take(MAX_NAME_LENGTH).collect();
        text += format!("{PERSON}{seat} {name}").trim_end();
        text += "\n";
    }
    let ending = line.ending.filter(|_| holds_the_result(&line));
    let is_timeout =
        ending.is_some_and(|ending| ending.how == How::Time && ending.outcome != Outcome::Draw);
    text += if is_timeout { TIMEOUT } else { NO_CODE };
    text += "\n";
    let group = match line.kind() {
        _ if study.about.rule_source == RuleSource::Assumed => "",
        GameKind::RENJU => "Renju1",
        _ if rules.is_exact() => "Standard1",
        kind if kind.is_played_with_stones() => "Freestyle1",
        _ => "",
    };
    let (digit, word) = match (line.outcome(), ending) {
        (Some(Outcome::Draw), _) => ("0", "Draw"),
        (Some(Outcome::Win(Mark::X)), Some(_)) => ("1", "Win"),
        (Some(Outcome::Win(Mark::O)), Some(_)) => ("2", "Win"),
        _ => (NO_CODE, ""),
    };
    if let Some(words) = [group, word].into_iter().find(|words| !words.is_empty()) {
        text += &format!("{digit},{words}\n");
    }
    Ok(text)
}

/// Beside what the board shows, a file can state a draw, and a win for the side that moved last.
pub fn holds_the_result(line: &Record) -> bool {
    let end = line.position(line.moves.len());
    match (line.outcome(), end.outcome()) {
        (Some(Outcome::Win(winner)), None) => winner != end.to_move() && !line.moves.is_empty(),
        (stated, shown) => stated == shown || stated == Some(Outcome::Draw),
    }
}

/// The first player's name and the second's.
fn names<'a>(mut notes: &[Line<'a>], levels: &str) -> [&'a str; 2] {
    let is_number = |line: &str| line.trim().parse::<i64>().is_ok();
    for is_no_name in [|line: &str| group(line).is_some(), is_number] {
        if let [rest @ .., (_, last)] = notes
            && is_no_name(last)
        {
            notes = rest;
        }
    }
    let name = |&(_, line): &Line<'a>| match line.trim() {
        NO_NAME => "",
        // Piskvork's own word for a person is no name, but ours follows it.
        line if line.to_ascii_lowercase().starts_with(PERSON) => {
            line.split_once(' ').unwrap_or_default().1
        }
        name => name
            .strip_prefix('"')
            .and_then(|name| name.strip_suffix('"'))
            .unwrap_or(name),
    };
    match notes {
        // Our own files may have `X` and `O` as placeholders for unnamed players.
        [] | [(_, "X"), (_, "O")] => [""; 2],
        // Piskvork names only its programs.
        [only] if levels.starts_with("0:") && levels != "0:0" => ["", name(only)],
        [only] => [name(only), ""],
        [first, second, ..] => [name(first), name(second)],
    }
}

/// `x,y` or `x,y,milliseconds`, counted from one.
fn point(line: &str) -> Option<(usize, usize)> {
    let line = content(line);
    let mut fields = line.split(',').map(|field| notation::number(field.trim()));
    Some((fields.next()??, fields.next()??))
}

/// Counts the first moves with no thinking time, which a tournament's manager placed as a set
/// opening. Zero if they are over half the game, since a program may simply move that fast.
fn set_opening_length(moves: &[Line]) -> usize {
    const LEAST_THOUGHT_MS: usize = 5;
    let time = |line| notation::number(content(line).split(',').nth(2)?.trim());
    let was_thought =
        |(index, &(_, line))| time(line) >= Some(if index == 0 { LEAST_THOUGHT_MS } else { 1 });
    let length = moves.iter().enumerate().position(was_thought);
    length
        .filter(|length| 2 * length <= moves.len())
        .unwrap_or(0)
}

/// The result that the notes give, where the board's `end` may show none.
fn stated_ending(notes: &[Line], is_of_programs: bool, end: &State) -> Option<Ending> {
    if is_drawn(notes, is_of_programs) {
        let (outcome, how) = (Outcome::Draw, How::Declared);
        return Some(Ending { outcome, how });
    }
    let mut from_the_last = notes.iter().rev().map(|(_, line)| content(line)).peekable();
    let result = from_the_last.next_if(|line| group(line).is_some());
    // The digit names the winning engine and not its colour, but it is the loser who fails to move.
    let has_a_winner =
        result.is_some_and(|line| matches!(line.split(',').next().map(str::trim), Some("1" | "2")));
    let how = match from_the_last.next() {
        _ if end.outcome().is_some() || end.is_start() => return None,
        Some(code) if code == TIMEOUT => How::Time,
        _ if has_a_winner => How::Declared,
        _ => return None,
    };
    let outcome = Outcome::Win(end.to_move().other());
    Some(Ending { outcome, how })
}

fn is_drawn(notes: &[Line], is_of_programs: bool) -> bool {
    let Some((last, group)) = notes
        .last()
        .and_then(|&(_, line)| Some((content(line), group(line)?)))
    else {
        return false;
    };
    // Our own files may end with `0,standard` or `0,renju` whatever the result, so those mean a
    // draw only between programs.
    let says_nothing = !is_of_programs && matches!(&*group, "standard" | "renju");
    last.starts_with('0') && !says_nothing
}

fn is_numbers(line: &str) -> bool {
    line.starts_with(|c: char| c.is_ascii_digit())
        && line.contains([',', ';', ' ', '\t'])
        && line
            .chars()
            .all(|c| c.is_ascii() && !c.is_ascii_alphabetic())
}

/// Only names and notes follow the moves. A damaged move must not pass for the end of the game.
fn check_notes(notes: &[Line]) -> Result<(), ReadError> {
    match notes.first() {
        Some(&(number, first))
            if is_numbers(&content(first))
                || notes.iter().any(|(_, line)| point(line).is_some()) =>
        {
            Err(Cause::NotAMove(content(first)).at(number))
        }
        _ => Ok(()),
    }
}

/// A tournament's file ends with a digit and its group, such as `1,Standard1`.
fn group(line: &str) -> Option<String> {
    let line = content(line);
    let (digit, group) = line.split_once(',')?;
    digit
        .trim()
        .parse::<i64>()
        .ok()
        .map(|_| group.trim().into())
}

fn stated_rule(notes: &[Line]) -> Result<Option<GameKind>, ReadError> {
    let Some((number, Some(group))) = notes.last().map(|&(number, line)| (number, group(line)))
    else {
        return Ok(None);
    };
    if group.starts_with("caro") {
        return Err(Cause::UnknownRule("caro").at(number));
    }
    let rules = [
        ("renju", GameKind::RENJU),
        ("standard", GameKind::EXACTLY_FIVE),
        ("freestyle", GameKind::GOMOKU),
    ];
    Ok(rules
        .into_iter()
        .find(|(name, _)| group.starts_with(name))
        .map(|(_, rule)| rule))
}
