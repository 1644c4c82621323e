//! What a host's choices come to: which series is played, and where it listens.

use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};

use super::invitation::new_code;
use super::{DEFAULT_PORT, Hosting, NetError, Network, Port, Resume};
use crate::formats::journal::Contact;
use crate::game::series::{Role, Series, Terms};
use crate::rules::Mark;
use crate::store::Journal;

/// Begins to listen, for the stored series or else for a new one.
pub fn open(
    plan: &Hosting,
    stored: Option<&Journal>,
    network: &mut Network,
) -> Result<Contact, NetError> {
    let mut contact = match stored {
        Some(journal) => journal.contact.clone(),
        None => Contact {
            code: new_code()?,
            ..Contact::default()
        },
    };
    // With no address to bind, a series resumed from the command line keeps its stored one. The menu never does.
    let before: Option<SocketAddr> = contact.address.parse().ok();
    let ip_before = before.map(|before| before.ip());
    let kept = if plan.resume != Resume::Unbegun {
        ip_before
    } else {
        None
    };
    let ip = plan.bind.or(kept).unwrap_or(Ipv4Addr::UNSPECIFIED.into());
    let (socket, address) = listen(ip, plan.port, before.map(|before| before.port()))?;
    network.listen(socket, address, &contact.code)?;
    contact.address = address.to_string();
    if ip_before != Some(ip) {
        contact.via = None;
    }
    contact.via = plan.via.clone().or(contact.via);
    Ok(contact)
}

/// The stored series if it has begun, and otherwise a new one on the plan's terms.
pub fn series(plan: &Hosting, stored: Option<&Journal>) -> Series {
    let terms = Terms {
        kind: plan.kind,
        conditions: plan.conditions.on(plan.kind),
        host_mark: plan.mark.unwrap_or(Mark::X),
    };
    match stored {
        Some(journal) if journal.series.has_begun() => journal.series.clone(),
        _ => Series::new(terms, Role::Host),
    }
}

/// The last played series that suits the plan, preferring one on the port that the plan names, and
/// then one that has begun. Failing that, one in which nobody has moved, since its invitation may have been sent.
pub fn to_resume(plan: &Hosting, journals: Vec<Journal>) -> Option<Journal> {
    let suits = |journal: &Journal| {
        let terms = journal.series.terms();
        let game_suits = match &plan.resume {
            Resume::Never | Resume::Unbegun => false,
            Resume::Series(code) => journal.contact.code == *code,
            Resume::AnyGame if journal.series.has_begun() => true,
            _ => (terms.kind, terms.conditions) == (plan.kind, plan.conditions.on(plan.kind)),
        };
        game_suits && plan.mark.is_none_or(|mark| mark == terms.host_mark)
    };
    let is_elsewhere = |journal: &Journal| {
        let port = journal
            .contact
            .address
            .parse()
            .map(|address: SocketAddr| Port::Exactly(address.port()));
        port != Ok(plan.port)
    };
    let is_unbegun =
        |journal: &Journal| plan.resume != Resume::Never && !journal.series.has_begun();
    journals
        .into_iter()
        .filter(|journal| suits(journal) || is_unbegun(journal))
        .min_by_key(|journal| (!suits(journal), is_elsewhere(journal), is_unbegun(journal)))
}

/// A series that goes on stays where its guest is calling, unless the plan says otherwise.
fn listen(
    ip: IpAddr,
    port: Port,
    before: Option<u16>,
) -> Result<(TcpListener, SocketAddr), NetError> {
    let bind = |port| {
        let wanted = SocketAddr::new(ip, port);
        let bound = TcpListener::bind(wanted).and_then(|listener| {
            let address = listener.local_addr()?;
            Ok((listener, address))
        });
        bound.map_err(|error| NetError::CannotListen(wanted, error.kind()))
    };
    match port {
        Port::Exactly(port) => bind(port),
        Port::Usual => bind(before.unwrap_or(DEFAULT_PORT)),
        Port::UsualOrAny => bind(before.unwrap_or(DEFAULT_PORT)).or_else(|_| bind(0)),
        Port::Any => bind(before.unwrap_or(0)).or_else(|_| bind(0)),
    }
}
