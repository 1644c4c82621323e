//! Runs a [`Store`] on its own thread, so that a slow disk never delays a frame.

use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use super::{Report, Request, Store};

/// How long quitting waits for a disk that does not answer.
const SHUTDOWN_TIMEOUT: Duration = Duration::from_secs(5);

/// Dropping it waits for what was asked to be done.
pub struct Background {
    requests: Option<Sender<Request>>,
    finished: Receiver<()>,
}

impl Background {
    pub fn start(
        mut store: Store,
        deliver: impl Fn(Report) + Send + 'static,
    ) -> std::io::Result<Self> {
        let (requests, queue) = mpsc::channel::<Request>();
        let (finish, finished) = mpsc::channel();
        let serve = move || {
            while let Ok(first) = queue.recv() {
                let mut batch = std::iter::once(first).chain(queue.try_iter()).peekable();
                while let Some(request) = batch.next() {
                    if !batch
                        .peek()
                        .is_some_and(|next| request.is_replaced_by(next))
                    {
                        for report in store.handle(request) {
                            deliver(report);
                        }
                    }
                }
            }
            drop(store);
            let _ = finish.send(());
        };
        std::thread::Builder::new()
            .name("store".into())
            .spawn(serve)?;
        Ok(Self {
            requests: Some(requests),
            finished,
        })
    }

    pub fn ask(&self, request: Request) {
        let _ = self
            .requests
            .as_ref()
            .map(|requests| requests.send(request));
    }
}

impl Drop for Background {
    fn drop(&mut self) {
        self.requests = None;
        let _ = self.finished.recv_timeout(SHUTDOWN_TIMEOUT);
    }
}
