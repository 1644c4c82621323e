//! Stands between two programs, and mistreats the stream when told to.

use std::io::{Read, Write};
use std::net::{Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Mutex};
use std::time::Duration;

struct Connection {
    ends: [TcpStream; 2],
    is_swallowed: AtomicBool,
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

    /// From now on, a byte at a time.
    pub fn dribble(&self) {
        self.dribbles.store(true, SeqCst);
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
        let mut byte = [0];
        while input.read_exact(&mut byte).is_ok() {
            if dribbles.load(SeqCst) {
                std::thread::sleep(Duration::from_millis(1));
            }
            if !self.is_swallowed.load(SeqCst) {
                let _ = output.write_all(&byte);
            }
        }
        if !self.is_swallowed.load(SeqCst) {
            let _ = output.shutdown(Shutdown::Write);
        }
    }
}
