//! From the friends' short code to an encrypted stream.
//!
//! SPAKE2 turns the code into a strong key, and gives an impostor one guess and a listener none.
//! Noise then proves that both sides have that key, and encrypts the rest.

use std::sync::Arc;

use snow::{HandshakeState, StatelessTransportState};
use spake2::{Ed25519Group, Identity, Password, Spake2};

use super::NetError;
use crate::game::series::Role;

const NOISE: &str = "Noise_NNpsk0_25519_ChaChaPoly_SHA256";
/// The length of each side's SPAKE2 message.
pub const SHARE_BYTES: usize = 33;
/// What Noise adds to each message after its handshake.
pub const TAG_BYTES: usize = 16;
/// What it adds to each message of its handshake: a public key too.
pub const PROOF_BYTES: usize = 32 + TAG_BYTES;

/// One side's half of the key exchange.
pub struct Exchange {
    role: Role,
    spake: Spake2<Ed25519Group>,
}

impl Exchange {
    /// Returns also the share to send to the other side.
    pub fn start(role: Role, code: &str) -> (Self, Vec<u8>) {
        let [guest, host] =
            ["noughts guest", "noughts host"].map(|id| Identity::new(id.as_bytes()));
        let (spake, share) = match role {
            Role::Guest => Spake2::start_a(&Password::new(code), &guest, &host),
            Role::Host => Spake2::start_b(&Password::new(code), &guest, &host),
        };
        (Self { role, spake }, share)
    }

    /// Whether the other side has the same code shows only in its proof.
    pub fn finish(self, others_share: &[u8]) -> Result<Proof, NetError> {
        let key = self.spake.finish(others_share).ok();
        let key = key.and_then(|key| key.try_into().ok());
        let key = key.ok_or(NetError::Garbled)?;
        let noise = snow::Builder::new(NOISE.parse()?).psk(0, &key)?;
        Ok(Proof(match self.role {
            Role::Guest => noise.build_initiator()?,
            Role::Host => noise.build_responder()?,
        }))
    }
}

/// The Noise handshake, in which the guest writes first.
pub struct Proof(HandshakeState);

impl Proof {
    pub fn write(&mut self, payload: &[u8]) -> Result<Vec<u8>, NetError> {
        let mut message = vec![0; payload.len() + PROOF_BYTES];
        self.0.write_message(payload, &mut message)?;
        Ok(message)
    }

    /// The payload; none if the other side has another code.
    pub fn read(&mut self, message: &[u8]) -> Option<Vec<u8>> {
        let mut payload = vec![0; message.len()];
        let length = self.0.read_message(message, &mut payload).ok()?;
        payload.truncate(length);
        Some(payload)
    }

    pub fn finish(self) -> Result<Cipher, NetError> {
        Ok(Cipher {
            keys: Arc::new(self.0.into_stateless_transport_mode()?),
            count: 0,
        })
    }
}

/// Serves one direction. It counts its blocks, so one that is replayed or out of order does not open.
#[derive(Clone)]
pub struct Cipher {
    keys: Arc<StatelessTransportState>,
    count: u64,
}

impl Cipher {
    pub fn seal(&mut self, block: &[u8]) -> Result<Vec<u8>, NetError> {
        let mut sealed = vec![0; block.len() + TAG_BYTES];
        self.keys.write_message(self.count, block, &mut sealed)?;
        self.count += 1;
        Ok(sealed)
    }

    pub fn open(&mut self, sealed: &[u8]) -> Result<Vec<u8>, NetError> {
        let mut block = vec![0; sealed.len() - TAG_BYTES];
        self.keys.read_message(self.count, sealed, &mut block)?;
        self.count += 1;
        Ok(block)
    }
}

impl From<snow::Error> for NetError {
    fn from(_: snow::Error) -> Self {
        Self::Garbled
    }
}
