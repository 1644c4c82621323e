//! One end of the protocol, written from its manual alone, that sends whatever it is told to.

use std::io::{Read, Write};
use std::net::TcpStream;

use snow::{HandshakeState, TransportState};
use spake2::{Ed25519Group, Identity, Password, Spake2};

use super::TIMEOUT;

pub struct StandIn {
    stream: TcpStream,
    noise: TransportState,
}

fn take(mut stream: &TcpStream, count: usize) -> Vec<u8> {
    let mut bytes = vec![0; count];
    stream.read_exact(&mut bytes).unwrap();
    bytes
}

fn clear_line(stream: &TcpStream) -> String {
    let bytes = std::iter::repeat_with(|| take(stream, 1)[0]);
    bytes
        .take_while(|&byte| byte != b'\n')
        .map(char::from)
        .collect()
}

fn exchange_keys(mut stream: &TcpStream, code: &str, is_guest: bool) -> HandshakeState {
    stream.set_read_timeout(Some(TIMEOUT)).unwrap();
    let (start, own, others): (fn(_, _, _) -> _, _, _) = match is_guest {
        true => (Spake2::<Ed25519Group>::start_a, "join", "key"),
        false => (Spake2::start_b, "key", "join"),
    };
    let code = Password::new(code.replace('-', ""));
    let ids = [&b"noughts guest"[..], b"noughts host"].map(Identity::new);
    let (spake, share) = start(&code, &ids[0], &ids[1]);
    let greeting = format!("noughts 2 {own}\n");
    stream
        .write_all(&[greeting.as_bytes(), &share].concat())
        .unwrap();
    assert_eq!(clear_line(stream), format!("noughts 2 {others}"));
    let key = spake.finish(&take(stream, 33)).unwrap().try_into().unwrap();
    let pattern = "Noise_NNpsk0_25519_ChaChaPoly_SHA256".parse().unwrap();
    let noise = snow::Builder::new(pattern).psk(0, &key).unwrap();
    match is_guest {
        true => noise.build_initiator().unwrap(),
        false => noise.build_responder().unwrap(),
    }
}

/// A call up to the guest's proof, which is returned unsent.
pub fn prepare(address: &str, code: &str) -> (TcpStream, [u8; 304], HandshakeState) {
    let stream = TcpStream::connect(address).unwrap();
    let mut noise = exchange_keys(&stream, code, true);
    let mut proof = [0; 304];
    noise
        .write_message(format!("{:256}", "seat").as_bytes(), &mut proof)
        .unwrap();
    (stream, proof, noise)
}

/// Makes one guess at the code. The host's verdict is the next line.
pub fn guess(address: &str, code: &str) -> (TcpStream, HandshakeState) {
    let (mut stream, proof, noise) = prepare(address, code);
    stream.write_all(&proof).unwrap();
    (stream, noise)
}

impl StandIn {
    pub fn guest(address: &str, code: &str) -> Self {
        let (stream, mut noise) = guess(address, code);
        assert_eq!(clear_line(&stream), "noughts 2 welcome");
        noise.read_message(&take(&stream, 48), &mut []).unwrap();
        let noise = noise.into_transport_mode().unwrap();
        Self { stream, noise }
    }

    /// None if the guest's proof does not open with this code.
    pub fn host(mut stream: TcpStream, code: &str) -> Option<Self> {
        let mut noise = exchange_keys(&stream, code, false);
        noise
            .read_message(&take(&stream, 304), &mut [0; 256])
            .ok()?;
        let mut proof = [0; 48];
        noise.write_message(&[], &mut proof).unwrap();
        stream
            .write_all(&[&b"noughts 2 welcome\n"[..], &proof].concat())
            .unwrap();
        let noise = noise.into_transport_mode().unwrap();
        Some(Self { stream, noise })
    }

    /// Sends the lines, and returns all that comes before the other side closes, less the pings.
    pub fn says(mut self, lines: &str) -> Vec<String> {
        for line in lines.lines() {
            let width = (line.len() + 1).next_multiple_of(64) - 1;
            for block in format!("{line:width$}\n").as_bytes().chunks(64) {
                let mut sealed = [0; 80];
                self.noise.write_message(block, &mut sealed).unwrap();
                let _ = self.stream.write_all(&sealed);
            }
        }
        let (mut sealed, mut block, mut heard) = ([0; 80], [0; 64], String::new());
        while self.stream.read_exact(&mut sealed).is_ok() {
            self.noise.read_message(&sealed, &mut block).unwrap();
            heard += str::from_utf8(&block).unwrap();
        }
        let lines = heard.lines().map(|line| line.trim_end().to_owned());
        lines.filter(|line| line != "ping").collect()
    }
}
