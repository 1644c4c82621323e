//! Bytes to text, and back in the form in which an editor saved them.

use std::fs::File;
use std::io::Read;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::Cause;

/// The limit for a record of any format.
pub const MAX_BYTES: u64 = 140_000_000;

/// How a text was saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Form {
    /// What its byte order mark says; with none it is UTF-8.
    marked: Option<&'static Encoding>,
    line_end: &'static str,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Decoded {
    /// Every line ends with a line feed alone.
    pub text: String,
    /// None if bytes of another encoding were replaced, so that writing the text would lose them.
    /// They can only be in a comment or a name.
    pub form: Option<Form>,
}

/// Reads a whole text, but no further than shows that it is too large.
pub fn read_text(source: impl Read, limit: u64) -> Result<Decoded, Cause> {
    read_into(Vec::new(), source, limit)
}

/// The same for a file, whose size is known beforehand.
pub fn read_file(file: File, limit: u64) -> Result<Decoded, Cause> {
    let size = file.metadata()?.len();
    if size > limit {
        return Err(Cause::TooLarge(limit));
    }
    let mut bytes = Vec::new();
    bytes
        .try_reserve_exact(size as usize)
        .map_err(std::io::Error::from)?;
    read_into(bytes, file, limit)
}

fn read_into(mut bytes: Vec<u8>, source: impl Read, limit: u64) -> Result<Decoded, Cause> {
    source.take(limit + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limit {
        return Err(Cause::TooLarge(limit));
    }
    if bytes.starts_with(b"\xffRenLib") {
        return Err(Cause::OtherFormat("RenLib"));
    }
    let marked = Encoding::for_bom(&bytes).map(|(encoding, _)| encoding);
    let (mut text, is_whole) = match String::from_utf8(bytes) {
        Ok(text) => (text, true),
        Err(error) => {
            let bytes = error.as_bytes();
            let (text, _, had_errors) = declared(bytes).unwrap_or(UTF_8).decode(bytes);
            (text.into_owned(), marked.is_some() && !had_errors)
        }
    };
    if text.starts_with('\u{feff}') {
        text.remove(0);
    }
    // Old DOS editors end a file with Ctrl-Z, and a power cut can leave zeros there.
    text.truncate(text.trim_end_matches(['\u{1a}', '\0']).len());
    if text.contains('\0') {
        return Err(Cause::NotText);
    }
    if text.trim().is_empty() {
        return Err(Cause::Empty);
    }
    let line_end = ["\r\n", "\r"]
        .into_iter()
        .find(|&end| text.contains(end))
        .unwrap_or("\n");
    for end in ["\r\n", "\r"] {
        if text.contains(end) {
            text = text.replace(end, "\n");
        }
    }
    Ok(Decoded {
        text,
        form: is_whole.then_some(Form { marked, line_end }),
    })
}

/// The encoding that SGF's `CA` or XML's declaration names.
fn declared(bytes: &[u8]) -> Option<&'static Encoding> {
    [&b"CA["[..], b"encoding=\""].into_iter().find_map(|key| {
        let start = bytes.windows(key.len()).position(|window| window == key)? + key.len();
        let label = bytes[start..].split(|byte| b"]\"".contains(byte)).next()?;
        // A label that can be read as ASCII is not in UTF-16, whatever it says.
        Encoding::for_label(label).map(Encoding::output_encoding)
    })
}

impl Form {
    pub const PLAIN: Self = Self {
        marked: None,
        line_end: "\n",
    };

    pub fn encode(self, text: &str) -> Vec<u8> {
        let text = text.replace('\n', self.line_end);
        let Some(encoding) = self.marked else {
            return text.into_bytes();
        };
        let text = format!("\u{feff}{text}");
        if encoding == UTF_16LE {
            text.encode_utf16().flat_map(u16::to_le_bytes).collect()
        } else if encoding == UTF_16BE {
            text.encode_utf16().flat_map(u16::to_be_bytes).collect()
        } else {
            text.into_bytes()
        }
    }
}
