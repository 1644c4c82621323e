//! A bounded queue of callers, in which no address can crowd out another.

use std::net::IpAddr;

pub struct Lobby<Caller> {
    /// In order of arrival.
    callers: Vec<(IpAddr, Caller)>,
    room: usize,
}

impl<Caller> Lobby<Caller> {
    pub fn new(room: usize) -> Self {
        Self {
            callers: Vec::new(),
            room,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.callers.is_empty()
    }

    pub fn is_full(&self) -> bool {
        self.callers.len() >= self.room
    }

    fn crowd(&self, index: usize) -> usize {
        let (address, _) = self.callers[index];
        self.callers
            .iter()
            .filter(|(other, _)| *other == address)
            .count()
    }

    /// Adds a caller. With no room, the oldest from the busiest address is put out, and returned.
    pub fn enter(&mut self, address: IpAddr, caller: Caller) -> Option<Caller> {
        let was_full = self.is_full();
        self.callers.push((address, caller));
        if !was_full {
            return None;
        }
        let index = (0..self.callers.len())
            .rev()
            .max_by_key(|&index| self.crowd(index))?;
        Some(self.callers.remove(index).1)
    }

    /// The oldest caller from the quietest address.
    pub fn next(&mut self) -> Option<Caller> {
        let index = (0..self.callers.len()).min_by_key(|&index| self.crowd(index))?;
        Some(self.callers.remove(index).1)
    }

    pub fn retain(&mut self, stays: impl Fn(&Caller) -> bool) {
        self.callers.retain(|(_, caller)| stays(caller));
    }
}
