//! The stored form of a series with a friend: a header, then one act a line, so that an act is
//! saved by appending it.

use super::fields::Fields;
use super::{Cause, ReadError, content_lines};
use crate::game::series::{LogEntry, Role, Series, Terms};
use crate::rules::Choice;

const HEADER: &str = "noughts series";
/// Version 2 adds the acts of the extended protocol.
const VERSION: u64 = 2;
const FIELDS: [&str; 5] = ["role", "address", "code", "seat", "game"];

/// What is needed to find the friend again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Contact {
    /// Where the host listens, or where the guest calls.
    pub address: String,
    pub code: String,
    /// The guest's own secret, by which the host knows it again; empty for the host.
    pub seat: String,
}

pub fn write(contact: &Contact, series: &Series) -> String {
    let terms = series.terms().to_string();
    let values = [
        series.role().id(),
        &contact.address,
        &contact.code,
        &contact.seat,
        &terms,
    ];
    Fields::write(
        HEADER,
        if series.is_extended() { 2 } else { 1 },
        FIELDS.into_iter().zip(values),
    ) + &write_entries(series.log())
}

pub fn write_entries(entries: &[LogEntry]) -> String {
    entries
        .iter()
        .map(|(by, act)| format!("{}: {act}\n", by.id()))
        .collect()
}

/// An act that a power cut left half written is lost, and no more.
pub fn read(text: &str) -> Result<(Contact, Series), ReadError> {
    read_whole(text).or_else(|error| match text.rsplit_once('\n') {
        Some((whole, torn)) if !torn.is_empty() => read_whole(whole).map_err(|_| error),
        _ => Err(error),
    })
}

fn read_whole(text: &str) -> Result<(Contact, Series), ReadError> {
    let role_of = |line: &str| Role::from_id(line.split(':').next()?.trim());
    let (entries, head): (Vec<_>, Vec<_>) =
        content_lines(text).partition(|(_, line)| role_of(line).is_some());
    let fields = Fields::split(head.into_iter(), HEADER, VERSION, &FIELDS, &[])?;
    let word = |value: &str| {
        value
            .bytes()
            .all(|byte| byte.is_ascii_graphic())
            .then(|| value.to_owned())
    };
    let contact = Contact {
        address: fields.required("address", word)?,
        code: fields.required("code", word)?,
        seat: fields.optional("seat", word)?.unwrap_or_default(),
    };
    let terms = |value: &str| Terms::parse(&value.split_whitespace().collect::<Vec<_>>());
    let mut series = Series::new(
        fields.required("game", terms)?,
        fields.required("role", Role::from_id)?,
    );
    for (number, line) in entries {
        let act = line
            .split_once(':')
            .and_then(|(_, act)| act.trim().parse().ok());
        let added = role_of(&line).zip(act).map(|(by, act)| series.add(by, act));
        if added != Some(Ok(())) {
            return Err(Cause::NotAMove(line).at(number));
        }
    }
    Ok((contact, series))
}
