//! Bytes to text, however an editor saved them.

use std::io::Read;

use super::Cause;

pub const MOST_BYTES: u64 = 1_000_000;

/// Reads a whole text, but no further than shows that it is too large.
pub fn read_text(source: impl Read) -> Result<String, Cause> {
    let mut bytes = Vec::new();
    source.take(MOST_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MOST_BYTES {
        Err(Cause::TooLarge)
    } else {
        decode(&bytes)
    }
}

/// Decodes UTF-8 or UTF-16, and ends every line with a line feed alone.
///
/// Bytes of another encoding are replaced: they can only matter in a comment or a name.
fn decode(bytes: &[u8]) -> Result<String, Cause> {
    let wide = |unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(
            &bytes
                .as_chunks()
                .0
                .iter()
                .map(|&pair| unit(pair))
                .collect::<Vec<_>>(),
        )
    };
    let text = match bytes {
        [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => wide(u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => wide(u16::from_be_bytes),
        _ => String::from_utf8_lossy(bytes).into_owned(),
    };
    // Old DOS editors end a file with Ctrl-Z.
    let text = text
        .trim_start_matches('\u{feff}')
        .trim_end_matches('\u{1a}');
    if text.contains('\0') {
        Err(Cause::NotText)
    } else if text.trim().is_empty() {
        Err(Cause::Empty)
    } else {
        Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
    }
}
