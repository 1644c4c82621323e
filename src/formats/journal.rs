//! The stored form of a series with a friend: a header, then one act a line, so that an act is
//! saved by appending it.

use super::fields::{Fields, split_field};
use super::{Cause, ReadError, content, written_lines};
use crate::game::series::{Act, LogEntry, Role, Series, Terms};
use crate::rules::{Choice, notation};

const HEADER: &str = "noughts series";
const VERSION: u64 = 3;
const FIELDS: [&str; 7] = [
    "role",
    "address",
    "via",
    "code",
    "seat",
    "game",
    "delivered",
];
const WAITING: &str = "waiting";
const LINES: [&str; 3] = ["host", "guest", WAITING];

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

pub fn write(contact: &Contact, series: &Series) -> String {
    header(contact, series) + &lines(series.log(), series.waiting())
}

/// What to append to the file of an earlier state; none if it must be written again.
pub fn addition(before: (&Contact, &Series), after: (&Contact, &Series)) -> Option<String> {
    let added = after.1.log().strip_prefix(before.1.log())?;
    (header(before.0, before.1) == header(after.0, after.1))
        .then(|| lines(added, after.1.waiting()))
}

fn header(contact: &Contact, series: &Series) -> String {
    let delivered = (series.delivered > 0).then(|| series.delivered.to_string());
    let values = [
        series.role().id(),
        &contact.address,
        contact.via.as_deref().unwrap_or_default(),
        &contact.code,
        contact.seat.as_deref().unwrap_or_default(),
        &series.terms().to_string(),
        delivered.as_deref().unwrap_or_default(),
    ];
    Fields::write(HEADER, VERSION, FIELDS.into_iter().zip(values))
}

fn lines(entries: &[LogEntry], waiting: &[Act]) -> String {
    let mut lines: String = entries
        .iter()
        .map(|(by, act)| format!("{}: {act}\n", by.id()))
        .collect();
    if !waiting.is_empty() {
        let acts: Vec<String> = waiting.iter().map(Act::to_string).collect();
        lines += &format!("{WAITING}: {}\n", acts.join(" "));
    }
    lines
}

/// An act that a power cut left half written is lost, and no more.
pub fn read(text: &str) -> Result<(Contact, Series), ReadError> {
    let Some((whole, torn)) = text.rsplit_once('\n').filter(|(_, torn)| !torn.is_empty()) else {
        return read_whole(text);
    };
    match read_whole(text) {
        Ok((_, series)) if could_go_on(torn, &series) => read_whole(whole),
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

fn read_whole(text: &str) -> Result<(Contact, Series), ReadError> {
    let fields = Fields::split(written_lines(text), HEADER, VERSION, &FIELDS, &LINES)?;
    let word = |value: &str| {
        value
            .bytes()
            .all(|byte| byte.is_ascii_graphic())
            .then(|| value.to_owned())
    };
    let contact = Contact {
        address: fields.required("address", word)?,
        via: fields.optional("via", word)?,
        code: fields.required("code", word)?,
        seat: fields.optional("seat", word)?,
    };
    let terms = |value: &str| Terms::parse(&value.split_whitespace().collect::<Vec<_>>());
    let mut series = Series::new(
        fields.required("game", terms)?,
        fields.required("role", Role::from_id)?,
    );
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
    let fixture = include_str!("../../tests/fixtures/series-v3.txt");
    let (contact, whole) = read(fixture).unwrap();
    let written = write(&contact, &whole);
    assert_eq!(written, fixture.replace("waiting: b2\n", ""));
    let (_, start) = read(fixture.split_once("guest: b2").unwrap().0).unwrap();
    let added = addition((&contact, &start), (&contact, &whole)).unwrap();
    assert_eq!(write(&contact, &start) + &added, fixture);
}
