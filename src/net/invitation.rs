//! The command that a host sends and a friend runs: an address and a code.

use std::fmt;
use std::net::{IpAddr, Ipv6Addr, SocketAddr};

use rand::TryRng;
use rand::rngs::SysRng;

use super::NetError;
use crate::rules::notation;

pub const DEFAULT_PORT: u16 = 4747;
/// No two of these look alike, and few sound alike.
const SYMBOLS: &[u8; 20] = b"23456789acfhjkqruwxy";
const CODE_LENGTH: usize = 8;
const MAX_CODE_LENGTH: usize = 32;
/// The longest name that DNS allows, with a port.
const MAX_ADDRESS_LENGTH: usize = 260;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invitation {
    /// A name or a number, and a port; only printable ASCII.
    address: String,
    /// The code holds only small letters and digits.
    code: String,
}

impl Invitation {
    /// None if the address or the code cannot be one. Case, dashes and spaces in a code do not count.
    pub fn new(address: &str, code: &str) -> Option<Self> {
        let mut code = notation::normalise(code);
        code.retain(|c| c.is_ascii_alphanumeric());
        let address = Self::address_in(address)?;
        (1..=MAX_CODE_LENGTH)
            .contains(&code.len())
            .then_some(Self { address, code })
    }

    /// The address as an invitation has it; none if it cannot be one.
    pub fn address_in(text: &str) -> Option<String> {
        with_port(&notation::normalise(text))
    }

    /// Reads the whole command, perhaps among other words of a chat, or just the address and code.
    pub fn find(text: &str) -> Option<Self> {
        let text = notation::normalise(text);
        let command = text.split_once("join ").map_or(&*text, |(_, rest)| rest);
        let mut words = command
            .split(|c: char| c.is_whitespace() || matches!(c, '`' | '"' | '\''))
            .filter(|word| !word.is_empty() && !word.starts_with("--"));
        let address = words.next()?;
        let mut code = words.next()?.to_owned();
        // A code that was read aloud may be typed in pieces.
        while code.chars().filter(char::is_ascii_alphanumeric).count() < CODE_LENGTH
            && let Some(piece) = words.next()
        {
            code += piece;
        }
        Self::new(address, &code)
    }

    /// For each of this machine's addresses at which `listening` can be reached, the likeliest first.
    pub fn to(listening: SocketAddr, code: &str) -> Vec<Self> {
        let interfaces = || {
            let all = if_addrs::get_if_addrs().unwrap_or_default().into_iter();
            let up = all.filter(if_addrs::Interface::is_oper_up);
            up.map(|interface| interface.ip()).collect()
        };
        let invite = |ip| Self {
            address: SocketAddr::new(ip, listening.port()).to_string(),
            code: code.to_owned(),
        };
        reachable(listening.ip(), interfaces)
            .into_iter()
            .map(invite)
            .collect()
    }

    /// The same invitation, to another address; none if that cannot be one.
    pub fn via(&self, address: &str) -> Option<Self> {
        Self::new(address, &self.code)
    }

    pub fn address(&self) -> &str {
        &self.address
    }

    pub fn code(&self) -> &str {
        &self.code
    }

    pub fn port(&self) -> &str {
        self.address.rsplit(':').next().unwrap_or_default()
    }

    /// Whether only this machine can use it.
    pub fn is_local(&self) -> bool {
        self.address
            .parse()
            .is_ok_and(|address: SocketAddr| address.ip().is_loopback())
    }
}

impl fmt::Display for Invitation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (first, second) = self.code.split_at(self.code.len() / 2);
        // A shell would take the brackets of an IPv6 address for a pattern.
        let quote = if self.address.contains('[') { "\"" } else { "" };
        write!(
            f,
            "noughts join {quote}{}{quote} {first}-{second}",
            self.address
        )
    }
}

fn with_port(address: &str) -> Option<String> {
    if address.len() > MAX_ADDRESS_LENGTH {
        return None;
    }
    if let Ok(whole) = address.parse::<SocketAddr>() {
        return Some(whole.to_string());
    }
    if let Ok(ip) = address.trim_matches(['[', ']']).parse::<Ipv6Addr>() {
        return Some(SocketAddr::from((ip, DEFAULT_PORT)).to_string());
    }
    let (name, port) = match address.split_once(':') {
        Some((name, port)) => (name, port.parse().ok()?),
        None => (address, DEFAULT_PORT),
    };
    let is_name = |byte: u8| byte.is_ascii_alphanumeric() || b".-_".contains(&byte);
    (!name.is_empty() && name.bytes().all(is_name)).then(|| format!("{name}:{port}"))
}

/// Home networks come first, and loopback only if there is nothing else.
pub(super) fn reachable(
    listening: IpAddr,
    interfaces: impl FnOnce() -> Vec<IpAddr>,
) -> Vec<IpAddr> {
    if !listening.is_unspecified() {
        return vec![listening];
    }
    let rank = |ip: &IpAddr| match ip {
        _ if ip.is_loopback() || ip.is_ipv4() != listening.is_ipv4() => None,
        IpAddr::V4(ip) if ip.is_link_local() => None,
        IpAddr::V6(ip) if ip.is_unicast_link_local() => None,
        IpAddr::V4(ip) if ip.octets().starts_with(&[192, 168]) => Some(0),
        // Containers' bridges are usually in this private range.
        IpAddr::V4(ip) if ip.is_private() && ip.octets()[0] == 172 => Some(2),
        _ => Some(1),
    };
    let mut addresses = interfaces();
    addresses.retain(|ip| rank(ip).is_some());
    addresses.sort_by_key(rank);
    if addresses.is_empty() {
        addresses.push(loopback_beside(listening));
    }
    addresses
}

pub(super) fn loopback_beside(ip: IpAddr) -> IpAddr {
    match ip {
        IpAddr::V4(_) => std::net::Ipv4Addr::LOCALHOST.into(),
        IpAddr::V6(_) => Ipv6Addr::LOCALHOST.into(),
    }
}

pub(super) fn new_code() -> Result<String, NetError> {
    secret(CODE_LENGTH)
}

/// Long enough that guessing it need not be slowed.
pub fn new_seat() -> Result<String, NetError> {
    secret(MAX_CODE_LENGTH)
}

/// A secret from the system's randomness, never from `--seed`.
fn secret(length: usize) -> Result<String, NetError> {
    let symbol = |_| {
        let number = SysRng
            .try_next_u32()
            .map_err(|_| NetError::System(std::io::ErrorKind::Unsupported))?;
        Ok(char::from(SYMBOLS[number as usize % SYMBOLS.len()]))
    };
    (0..length).map(symbol).collect()
}
