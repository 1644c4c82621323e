//! The stored form of a series with a friend: a header, then one act a line, so that an act is
//! saved by appending it.

use std::time::Duration;

use super::fields::{Fields, split_field};
use super::{Cause, ReadError, content, written_lines};
use crate::game::series::{Act, LogEntry, Role, Series, Terms};
use crate::rules::{Choice, notation};

const HEADER: &str = "noughts series";
const VERSION: u64 = 4;
const FIRST_WITH_SETTLED: u64 = 3;
const FIELDS: [&str; 8] = [
    "role",
    "address",
    "via",
    "code",
    "seat",
    "game",
    "delivered",
    "settled",
];
const WAITING: &str = "waiting";
const THINKING: &str = "thinking";
const LINES: [&str; 4] = ["host", "guest", WAITING, THINKING];

/// What is needed to find the friend again.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Contact {
    /// Where the host listens, or where the guest calls.
    pub address: String,
    /// The address of a tunnel to the host. It is only shown, and never called.
    pub via: Option<String>,
    pub code: String,
    /// The guest's secret, by which the host knows it again; none until a guest has the seat.
    pub seat: Option<String>,
}

/// What the menu needs of a series that has a game to finish or a result to deliver.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Heading {
    pub contact: Contact,
    pub role: Role,
    pub terms: Terms,
}

pub fn write(contact: &Contact, series: &Series) -> String {
    header(contact, series) + &lines(series.log(), series)
}

/// What to append to the file of an earlier state; none if it must be written again.
pub fn addition(before: (&Contact, &Series), after: (&Contact, &Series)) -> Option<String> {
    let added = after.1.log().strip_prefix(before.1.log())?;
    let lines = lines(added, after.1);
    // With no line to replace them, the file's last acts that wait and its last time would stand.
    let is_told = !lines.is_empty() || before.1 == after.1;
    (is_told && header(before.0, before.1) == header(after.0, after.1)).then_some(lines)
}

fn header(contact: &Contact, series: &Series) -> String {
    let delivered = (series.delivered > 0).then(|| series.delivered.to_string());
    // A series with no acts shows that by itself, and so its first act can be appended.
    let settled = (series.has_begun() && series.is_settled()).then_some("yes");
    let values = [
        series.role().id(),
        &contact.address,
        contact.via.as_deref().unwrap_or_default(),
        &contact.code,
        contact.seat.as_deref().unwrap_or_default(),
        &series.terms().to_string(),
        delivered.as_deref().unwrap_or_default(),
        settled.unwrap_or_default(),
    ];
    Fields::write(HEADER, VERSION, FIELDS.into_iter().zip(values))
}

fn lines(entries: &[LogEntry], series: &Series) -> String {
    let waiting = series.waiting();
    let mut lines: String = entries
        .iter()
        .map(|(by, act)| format!("{}: {act}\n", by.id()))
        .collect();
    if !waiting.is_empty() {
        let acts: Vec<String> = waiting.iter().map(Act::to_string).collect();
        lines += &format!("{WAITING}: {}\n", acts.join(" "));
    }
    if !series.thinking.is_zero() {
        lines += &format!("{THINKING}: {}\n", series.thinking.as_millis());
    }
    lines
}

/// An act that a power cut left half written is lost, and no more.
pub fn read(text: &str) -> Result<(Contact, Series), ReadError> {
    let Some((whole, torn)) = text.rsplit_once('\n').filter(|(_, torn)| !torn.is_empty()) else {
        return read_whole(text);
    };
    match read_whole(text) {
        Ok((_, series)) if torn.starts_with(THINKING) || could_go_on(torn, &series) => {
            read_whole(whole)
        }
        Ok(read) => Ok(read),
        Err(error) => read_whole(whole).map_err(|_| error),
    }
}

/// Whether the line's last word may be the start of another act, as `h1` is of `h12`.
fn could_go_on(line: &str, series: &Series) -> bool {
    let word = line.rsplit([' ', ':']).next().unwrap_or_default();
    match format!("{word}0").parse() {
        Ok(Act::Move(cell)) => series.terms().kind.grid().contains(cell),
        longer => longer.is_ok(),
    }
}

/// Whether [`read_if_paused`] needs no more of a file than this start of it.
pub fn has_whole_heading(start: &str) -> bool {
    written_lines(start).any(|line| is_act(&line))
        && read_header(start).is_ok_and(|fields| fields.version >= FIRST_WITH_SETTLED)
}

/// None if the series is settled. Only the header is read, so that a long log does not delay the start.
pub fn read_if_paused(text: &str) -> Result<Option<Heading>, ReadError> {
    let fields = read_header(text)?;
    let is_paused = match fields.version {
        ..FIRST_WITH_SETTLED => !read(text)?.1.is_settled(),
        _ => !fields.flag("settled")? && written_lines(text).any(|line| is_act(&line)),
    };
    is_paused.then(|| heading(&fields)).transpose()
}

/// None if it is a series with another code, of which only the header is read.
pub fn read_if_code_is(code: &str, text: &str) -> Result<Option<(Contact, Series)>, ReadError> {
    let is_wanted = heading(&read_header(text)?)?.contact.code == code;
    is_wanted.then(|| read(text)).transpose()
}

fn is_act(&(_, line): &(usize, &str)) -> bool {
    LINES.contains(&&*split_field(line).0)
}

fn read_header(text: &str) -> Result<Fields, ReadError> {
    // A line that was cut short before the first act is no part of the header.
    let whole = text.rsplit_once('\n').map_or(text, |(whole, _)| whole);
    let split = |text| {
        let header = written_lines(text).take_while(|line| !is_act(line));
        Fields::split(header, HEADER, VERSION, &FIELDS, &LINES)
    };
    split(text).or_else(|error| split(whole).map_err(|_| error))
}

fn heading(fields: &Fields) -> Result<Heading, ReadError> {
    let word = |value: &str| {
        value
            .bytes()
            .all(|byte| byte.is_ascii_graphic())
            .then(|| value.to_owned())
    };
    let not_empty = |value: &str| word(value).filter(|word| !word.is_empty());
    let terms = |value: &str| Terms::parse(&value.split_whitespace().collect::<Vec<_>>());
    Ok(Heading {
        contact: Contact {
            address: fields.required("address", not_empty)?,
            via: fields.optional("via", word)?,
            code: fields.required("code", not_empty)?,
            seat: fields.optional("seat", word)?,
        },
        terms: fields.required("game", terms)?,
        role: fields.required("role", Role::from_id)?,
    })
}

fn read_whole(text: &str) -> Result<(Contact, Series), ReadError> {
    let fields = Fields::split(written_lines(text), HEADER, VERSION, &FIELDS, &LINES)?;
    let Heading {
        contact,
        role,
        terms,
    } = heading(&fields)?;
    let mut series = Series::new(terms, role);
    for (number, line) in written_lines(text) {
        let (name, acts) = split_field(line);
        if LINES.contains(&&*name) && replay(&name, &content(acts), &mut series).is_none() {
            return Err(Cause::NotAMove(content(line)).at(number));
        }
    }
    let delivered = fields.optional("delivered", notation::number)?;
    series.delivered = delivered.unwrap_or(0).min(series.finished().count());
    if fields.version < 3 && series.role() == Role::Guest {
        series = with_last_acts_waiting(series);
    }
    Ok((contact, series))
}

fn replay(name: &str, acts: &str, series: &mut Series) -> Option<()> {
    series.thinking = Duration::ZERO;
    if name == THINKING {
        series.thinking = Duration::from_millis(acts.parse::<u32>().ok()?.into());
        return Some(());
    }
    if let Some(by) = Role::from_id(name) {
        return series.add((by, acts.parse().ok()?)).ok().map(drop);
    }
    let acts = acts.split_whitespace().map(|act| act.parse().ok());
    let lost = series.set_waiting(acts.collect::<Option<_>>()?);
    (lost.is_none() && series.role() == Role::Guest).then_some(())
}

/// Before version 3 a guest logged its acts at once, so the host may lack the last of them. A claim
/// stays in the log, with the result that it gave.
fn with_last_acts_waiting(old: Series) -> Series {
    let is_sure = |&(by, act): &LogEntry| by == Role::Host || act.is_claim();
    let sure = old.log().iter().rposition(is_sure);
    let (log, unsure) = old.log().split_at(sure.map_or(0, |index| index + 1));
    let mut series = Series::new(old.terms(), Role::Guest);
    for &entry in log {
        series.add(entry).expect("it has just been replayed");
    }
    series.set_waiting(unsure.iter().map(|&(_, act)| act).collect());
    series
}

#[test]
fn the_fixture_is_what_is_written_and_appended() {
    let fixture = include_str!("../../tests/fixtures/series-v4.txt");
    let (contact, whole) = read(fixture).unwrap();
    let written = write(&contact, &whole);
    assert_eq!(written, fixture.replace("waiting: b2\n", ""));
    let (_, start) = read(fixture.split_once("guest: b2").unwrap().0).unwrap();
    let added = addition((&contact, &start), (&contact, &whole)).unwrap();
    assert_eq!(write(&contact, &start) + &added, fixture);
    assert_eq!(whole.thinking, Duration::from_millis(900));
}

#[test]
fn the_header_says_what_a_replay_would() {
    let (contact, fixture) = read(include_str!("../../tests/fixtures/series-v3.txt")).unwrap();
    let mut series = Series::new(fixture.terms(), Role::Guest);
    let mut text = write(&contact, &series);
    let mut paused = vec![read_if_paused(&text).unwrap().is_some()];
    let acts = [
        (Role::Host, "a1"),
        (Role::Guest, "resign"),
        (Role::Host, "rematch"),
        (Role::Guest, "rematch"),
    ];
    for (by, act) in acts {
        let before = series.clone();
        series.add((by, act.parse().unwrap())).unwrap();
        text = match addition((&contact, &before), (&contact, &series)) {
            Some(added) => text + &added,
            None => write(&contact, &series),
        };
        paused.push(read_if_paused(&text).unwrap().is_some());
        assert_eq!(paused.last(), Some(&!read(&text).unwrap().1.is_settled()));
    }
    assert_eq!(paused, [false, true, false, false, true]);
    for old in [
        include_str!("../../tests/fixtures/series-v1.txt"),
        include_str!("../../tests/fixtures/series-v2.txt"),
        include_str!("../../tests/fixtures/series-v3.txt"),
    ] {
        assert_eq!(
            read_if_paused(old).unwrap().is_none(),
            read(old).unwrap().1.is_settled()
        );
    }
}

#[test]
fn a_start_that_has_the_whole_heading_says_what_the_file_does() {
    for (text, has_one) in [
        (include_str!("../../tests/fixtures/series-v2.txt"), false),
        (include_str!("../../tests/fixtures/series-v4.txt"), true),
    ] {
        let starts = (0..=text.len()).filter_map(|end| text.get(..end));
        let enough: Vec<&str> = starts.filter(|start| has_whole_heading(start)).collect();
        assert_eq!(!enough.is_empty(), has_one);
        for start in enough {
            assert_eq!(read_if_paused(start), read_if_paused(text), "{start}");
        }
    }
}
