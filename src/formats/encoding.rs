//! Bytes to text, and back in the form in which an editor saved them.

use std::io::Read;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::Cause;

pub const MAX_BYTES: u64 = 1_000_000;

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
pub fn read_text(source: impl Read) -> Result<Decoded, Cause> {
    let mut bytes = Vec::new();
    source.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_BYTES {
        return Err(Cause::TooLarge);
    }
    if bytes.starts_with(b"\xffRenLib") {
        return Err(Cause::OtherFormat("RenLib"));
    }
    let (text, _, had_errors) = UTF_8.decode(&bytes);
    // Old DOS editors end a file with Ctrl-Z.
    let text = text.trim_end_matches('\u{1a}');
    if text.contains('\0') {
        return Err(Cause::NotText);
    }
    if text.trim().is_empty() {
        return Err(Cause::Empty);
    }
    let form = Form {
        marked: Encoding::for_bom(&bytes).map(|(encoding, _)| encoding),
        line_end: ["\r\n", "\r"]
            .into_iter()
            .find(|&end| text.contains(end))
            .unwrap_or("\n"),
    };
    Ok(Decoded {
        text: text.replace("\r\n", "\n").replace('\r', "\n"),
        form: (!had_errors).then_some(form),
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
