//! Stands between two programs, and mistreats the stream when told to.

use std::io::{Read, Write};
use std::net::{Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Mutex};
use std::time::Duration;

/// The size of an encrypted block.
const BLOCK: usize = 80;

#[derive(Clone, Copy)]
pub enum Mischief {
    Change,
    /// The block before comes again.
    Replay,
    /// A block is held back until the next has passed.
    Reorder,
}

/// Each pair is the guest's and then the host's.
struct Connection {
    ends: [TcpStream; 2],
    is_swallowed: AtomicBool,
    carried: [Mutex<Vec<u8>>; 2],
    mischief: [Mutex<Option<Mischief>>; 2],
}

pub struct Proxy {
    pub address: SocketAddr,
    connections: Arc<Mutex<Vec<Arc<Connection>>>>,
    dribbles: Arc<AtomicBool>,
}

impl Proxy {
    pub fn to(host: &str) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let proxy = Self {
            address: listener.local_addr().unwrap(),
            connections: Arc::default(),
            dribbles: Arc::default(),
        };
        let (host, connections, dribbles) = (
            host.to_owned(),
            proxy.connections.clone(),
            proxy.dribbles.clone(),
        );
        std::thread::spawn(move || {
            for near in listener.incoming().flatten() {
                let Ok(far) = TcpStream::connect(&host) else {
                    continue;
                };
                let connection = Arc::new(Connection {
                    ends: [near, far],
                    is_swallowed: false.into(),
                    carried: Default::default(),
                    mischief: Default::default(),
                });
                connections.lock().unwrap().push(connection.clone());
                for from in 0..2 {
                    let (connection, dribbles) = (connection.clone(), dribbles.clone());
                    std::thread::spawn(move || connection.pump(from, &dribbles));
                }
            }
        });
        proxy
    }

    /// From now on, a few bytes at a time.
    pub fn dribble(&self) {
        self.dribbles.store(true, SeqCst);
    }

    fn latest(&self) -> Arc<Connection> {
        self.connections.lock().unwrap().last().unwrap().clone()
    }

    /// All that the guest and the host have sent on the latest connection.
    pub fn carried(&self) -> [Vec<u8>; 2] {
        self.latest()
            .carried
            .each_ref()
            .map(|bytes| bytes.lock().unwrap().clone())
    }

    pub fn mistreat_guest(&self, mischief: Mischief) {
        *self.latest().mischief[0].lock().unwrap() = Some(mischief);
    }

    pub fn mistreat_host(&self, mischief: Mischief) {
        *self.latest().mischief[1].lock().unwrap() = Some(mischief);
    }

    pub fn cut(&self) {
        for end in self
            .connections
            .lock()
            .unwrap()
            .iter()
            .flat_map(|connection| &connection.ends)
        {
            let _ = end.shutdown(Shutdown::Both);
        }
    }

    /// The present connections stay open and pass nothing, as when a cable is pulled.
    pub fn swallow(&self) {
        for connection in self.connections.lock().unwrap().iter() {
            connection.is_swallowed.store(true, SeqCst);
        }
    }
}

impl Connection {
    fn pump(&self, from: usize, dribbles: &AtomicBool) {
        let (mut input, mut output) = (&self.ends[from], &self.ends[1 - from]);
        output.set_nodelay(true).unwrap();
        let mut buffer = [0; 1 << 12];
        while let Ok(count @ 1..) = input.read(&mut buffer) {
            let mut bytes = buffer[..count].to_vec();
            let mischief = self.mischief[from].lock().unwrap().take();
            match mischief {
                Some(Mischief::Change) => bytes[0] ^= 1,
                Some(Mischief::Replay) => {
                    let carried = self.carried[from].lock().unwrap();
                    bytes.splice(..0, carried[carried.len() - BLOCK..].to_vec());
                }
                Some(Mischief::Reorder) => {
                    input.read_exact(&mut buffer[..BLOCK]).unwrap();
                    bytes.splice(..0, buffer[..BLOCK].to_vec());
                }
                None => {}
            }
            self.carried[from].lock().unwrap().extend(&bytes);
            let is_slow = dribbles.load(SeqCst);
            for piece in bytes.chunks(if is_slow { 13 } else { usize::MAX }) {
                std::thread::sleep(Duration::from_millis(is_slow.into()));
                if !self.is_swallowed.load(SeqCst) {
                    let _ = output.write_all(piece);
                }
            }
        }
        if !self.is_swallowed.load(SeqCst) {
            let _ = output.shutdown(Shutdown::Write);
        }
    }
}
