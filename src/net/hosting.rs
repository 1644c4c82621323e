//! What a host's choices come to: which series is played, and where it listens.

use std::net::{Ipv4Addr, SocketAddr, TcpListener};

use super::{DEFAULT_PORT, Hosting, NetError, Port, Resume};
use crate::game::series::Terms;
use crate::rules::Mark;
use crate::store::Journal;

pub fn terms(plan: &Hosting) -> Terms {
    Terms {
        kind: plan.kind,
        conditions: plan.conditions.on(plan.kind),
        host_mark: plan.mark.unwrap_or(Mark::X),
    }
}

/// The last played of the series that suit the plan, or rather the one on the port that it names.
/// Failing those, one in which nobody has moved, since its invitation may have been sent.
pub fn to_resume(plan: &Hosting, journals: Vec<Journal>) -> Option<Journal> {
    let suits = |journal: &Journal| {
        let terms = journal.series.terms();
        let game_suits = match plan.resume {
            Resume::Never | Resume::Unbegun => false,
            Resume::AnyGame if !journal.series.log().is_empty() => true,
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
        |journal: &Journal| plan.resume != Resume::Never && journal.series.log().is_empty();
    journals
        .into_iter()
        .filter(|journal| suits(journal) || is_unbegun(journal))
        .min_by_key(|journal| (!suits(journal), is_elsewhere(journal)))
}

/// A series that goes on stays where its guest is calling, unless the plan says otherwise.
pub fn listen(
    plan: &Hosting,
    before: Option<SocketAddr>,
) -> Result<(TcpListener, SocketAddr), NetError> {
    // The menu always says who may call, but the command line may leave it as it was.
    let kept = before.filter(|_| plan.resume != Resume::Unbegun);
    let ip = plan
        .bind
        .or(kept.map(|address| address.ip()))
        .unwrap_or(Ipv4Addr::UNSPECIFIED.into());
    let before = before.map(|address| address.port());
    let bind = |port| {
        let wanted = SocketAddr::new(ip, port);
        let bound = TcpListener::bind(wanted).and_then(|listener| {
            let address = listener.local_addr()?;
            Ok((listener, address))
        });
        bound.map_err(|error| NetError::CannotListen(wanted, error.kind()))
    };
    match plan.port {
        Port::Exactly(port) => bind(port),
        Port::Usual => bind(before.unwrap_or(DEFAULT_PORT)),
        Port::UsualOrAny => bind(before.unwrap_or(DEFAULT_PORT)).or_else(|_| bind(0)),
        Port::Any => bind(before.unwrap_or(0)).or_else(|_| bind(0)),
    }
}
