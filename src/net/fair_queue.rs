//! A bounded queue of clients, in which no address can crowd out another.

use std::net::IpAddr;

pub struct FairQueue<T> {
    /// The waiting items, in order of arrival.
    items: Vec<(IpAddr, T)>,
    room: usize,
}

impl<T> FairQueue<T> {
    pub fn new(room: usize) -> Self {
        Self {
            items: Vec::new(),
            room,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    pub fn is_full(&self) -> bool {
        self.items.len() >= self.room
    }

    fn crowd(&self, index: usize) -> usize {
        let (address, _) = self.items[index];
        self.items
            .iter()
            .filter(|(other, _)| *other == address)
            .count()
    }

    /// Adds a client. With no room, the oldest from the busiest address is put out, and returned.
    pub fn enter(&mut self, address: IpAddr, item: T) -> Option<T> {
        let was_full = self.is_full();
        self.items.push((address, item));
        if !was_full {
            return None;
        }
        let index = (0..self.items.len())
            .rev()
            .max_by_key(|&index| self.crowd(index))?;
        Some(self.items.remove(index).1)
    }

    /// The oldest client from the quietest address.
    pub fn next(&mut self) -> Option<T> {
        let index = (0..self.items.len()).min_by_key(|&index| self.crowd(index))?;
        Some(self.items.remove(index).1)
    }

    pub fn retain(&mut self, stays: impl Fn(&T) -> bool) {
        self.items.retain(|(_, item)| stays(item));
    }
}
