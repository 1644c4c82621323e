//! Lines of input, in bounded memory whatever is sent.

use std::io::{self, BufRead, Read};

pub const MAX_LENGTH: usize = 1024;

#[derive(Debug, PartialEq, Eq)]
pub enum InputLine {
    Text(String),
    /// More than [`MAX_LENGTH`] bytes, which were skipped.
    TooLong,
}

/// The next line, or none at the end of the input.
pub fn read(input: &mut impl BufRead) -> io::Result<Option<InputLine>> {
    let mut bytes = Vec::new();
    input
        .take(MAX_LENGTH as u64 + 1)
        .read_until(b'\n', &mut bytes)?;
    if bytes.len() > MAX_LENGTH && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n')?;
        return Ok(Some(InputLine::TooLong));
    }
    Ok((!bytes.is_empty()).then(|| InputLine::Text(String::from_utf8_lossy(&bytes).into_owned())))
}
