//! Runs one background job at a time. Starting another stops the first and disowns its replies.

use std::sync::mpsc::{self, Sender};

use crate::engine::Stop;

/// Says which request a reply answers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Ticket(u64);

type Work<State> = Box<dyn FnOnce(&mut State) + Send>;

/// `State` lives on the worker's thread, which starts with the first job.
pub struct Worker<State> {
    jobs: Option<Sender<Work<State>>>,
    ticket: Ticket,
    stop: Stop,
}

impl<State: Default + 'static> Worker<State> {
    pub fn new() -> Self {
        Self {
            jobs: None,
            ticket: Ticket::default(),
            stop: Stop::default(),
        }
    }

    pub fn start(
        &mut self,
        job: impl FnOnce(&mut State, Ticket, Stop) + Send + 'static,
    ) -> std::io::Result<()> {
        self.cancel();
        let jobs = match &self.jobs {
            Some(jobs) => jobs,
            None => self.jobs.insert(spawn()?),
        };
        let ticket = self.ticket;
        let stop = self.stop.clone();
        let work = move |state: &mut State| {
            if !stop.is_raised() {
                job(state, ticket, stop);
            }
        };
        jobs.send(Box::new(work))
            .map_err(|_| std::io::ErrorKind::BrokenPipe.into())
    }

    pub fn cancel(&mut self) {
        std::mem::take(&mut self.stop).raise();
        self.ticket.0 += 1;
    }

    /// Whether a reply with this ticket is still wanted.
    pub fn is_current(&self, ticket: Ticket) -> bool {
        ticket == self.ticket
    }
}

fn spawn<State: Default + 'static>() -> std::io::Result<Sender<Work<State>>> {
    let (jobs, queue) = mpsc::channel::<Work<State>>();
    std::thread::Builder::new()
        .name("worker".into())
        .spawn(move || {
            // Keys must not wait for a core while the engine has them all. Only on Linux does
            // niceness belong to the thread.
            #[cfg(target_os = "linux")]
            let _ = rustix::process::nice(10);
            let mut state = State::default();
            for work in queue {
                work(&mut state);
            }
        })?;
    Ok(jobs)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_new_job_stops_the_old_one_and_disowns_its_reply() {
        let mut worker = Worker::<u32>::new();
        let (replies, heard) = mpsc::channel();
        let first = replies.clone();
        let second = replies;
        let endless = move |jobs: &mut u32, ticket, stop: Stop| {
            *jobs += 1;
            first.send((ticket, *jobs)).unwrap();
            while !stop.is_raised() {
                std::thread::yield_now();
            }
        };
        worker.start(endless).unwrap();
        let (old, _) = heard.recv().unwrap();
        assert!(worker.is_current(old));
        worker
            .start(move |jobs, ticket, _| second.send((ticket, *jobs)).unwrap())
            .unwrap();
        let (new, jobs) = heard.recv().unwrap();
        assert_eq!(
            (worker.is_current(old), worker.is_current(new), jobs),
            (false, true, 1)
        );
    }
}
