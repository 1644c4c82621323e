//! How two copies of a log become one again. The host's always stands, and the guest's gives way.

use super::{Act, IllegalAct, LogEntry, Role, Series};

/// What a guest finds when it compares its log with the host's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    InStep,
    /// The host has acts that the guest did on another machine.
    WentOnElsewhere,
    /// The guest's log has moves or a result that cannot be kept.
    Differed,
}

impl Series {
    /// The guest's series once it has the host's log, with whatever of its own still fits.
    pub fn reconcile(&self, hosts: Self) -> (Self, Comparison) {
        let hosts_terms = hosts.terms;
        let same =
            |(own, hosts): &(&LogEntry, &LogEntry)| own == hosts && self.terms == hosts_terms;
        let agreed = self.log.iter().zip(&hosts.log).take_while(same).count();
        let (own, theirs) = (&self.log[agreed..], &hosts.log[agreed..]);
        let has = |log: &[LogEntry], role| log.iter().any(|&(by, _)| by == role);
        let went_on = has(theirs, Role::Guest);
        let has_only_crossed = self.terms == hosts.terms && !went_on && !has(own, Role::Host);
        let crossed = has_only_crossed
            .then(|| self.after_crossing(agreed, theirs).ok())
            .flatten();
        let loses_moves = crossed.is_none()
            && own
                .iter()
                .any(|(_, act)| matches!(act, Act::Move(_) | Act::Decide(_) | Act::Accept));
        let merged = crossed.unwrap_or(hosts);
        let keeps_results = merged
            .results()
            .take(self.results().count())
            .eq(self.results());
        let comparison = match (loses_moves || !keeps_results, went_on) {
            (true, _) => Comparison::Differed,
            (false, true) => Comparison::WentOnElsewhere,
            (false, false) => Comparison::InStep,
        };
        (merged, comparison)
    }

    /// As if the host's acts after the first `agreed` of the log had arrived one by one.
    fn after_crossing(&self, agreed: usize, hosts: &[LogEntry]) -> Result<Self, IllegalAct> {
        let mut merged = Self::replay(self.terms, self.role, &self.log[..agreed])?;
        let seen = merged.count_by(self.role);
        // A claim on time that the host has not taken would be refused at every meeting.
        for &(by, act) in self.log[agreed..]
            .iter()
            .take_while(|(_, act)| *act != Act::Claim)
        {
            merged.add(by, act)?;
        }
        for &(_, act) in hosts {
            merged.receive(seen, act)?;
        }
        Ok(merged)
    }

    /// Takes in an act that the friend did having seen `seen` of this side's.
    ///
    /// When two acts cross on the way, the host's comes first: the host drops the guest's, and the
    /// guest does its own again after the host's, if they still fit. Returns whether the act counts.
    pub fn receive(&mut self, seen: usize, act: Act) -> Result<bool, IllegalAct> {
        let friend = self.role.other();
        let unseen = self
            .count_by(self.role)
            .checked_sub(seen)
            .ok_or(IllegalAct::OutOfTurn)?;
        if unseen == 0 {
            return self.add(friend, act).map(|()| true);
        }
        if self.role == Role::Host {
            return Ok(false);
        }
        let (agreed, crossed) = self.log.split_at(self.log.len() - unseen);
        if crossed.iter().any(|&(by, _)| by == friend) {
            return Err(IllegalAct::OutOfTurn);
        }
        let mut mended = Self::replay(self.terms, self.role, agreed)?;
        mended.add(friend, act)?;
        for &(by, own) in crossed {
            // A move is meant for the position in which it was made.
            if !(matches!(own, Act::Move(_)) && act == Act::Accept) {
                let _ = mended.add(by, own);
            }
        }
        *self = mended;
        Ok(true)
    }
}
