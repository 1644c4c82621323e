//! Bytes to text. Nothing is guessed: a record is UTF-8, or is what it or the player says it is.

use std::borrow::Cow;
use std::fs::File;
use std::io::Read;

use encoding_rs::{CoderResult, Decoder, Encoding, GB18030, ISO_2022_JP, UTF_8};

use super::detect::DetectedFormat;
use super::{Cause, MAX_PART_BYTES, sgf};

/// The limit for a record of any format.
pub const MAX_BYTES: u64 = 140_000_000;

#[derive(Debug, PartialEq, Eq)]
pub struct Decoded {
    /// Every line ends with a line feed alone.
    pub text: String,
    /// False if bytes that did not decode were replaced, so that writing the text would lose them.
    pub is_whole: bool,
}

/// Reads to the end, but no further than shows that it is too large.
pub fn read_stream(source: impl Read, limit: u64) -> Result<Vec<u8>, Cause> {
    read_into(Vec::new(), source, limit)
}

/// The same for a file, whose size is known beforehand.
pub fn read_file(file: File, limit: u64) -> Result<Vec<u8>, Cause> {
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

fn read_into(mut bytes: Vec<u8>, source: impl Read, limit: u64) -> Result<Vec<u8>, Cause> {
    source.take(limit + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limit {
        return Err(Cause::TooLarge(limit));
    }
    Ok(bytes)
}

/// One of the game's own files: UTF-8, or what its byte order mark says.
pub fn decode_own(bytes: Vec<u8>) -> Result<Decoded, Cause> {
    let mut decoded = Decoded::of_unicode(bytes)?;
    // A power cut can leave zeros at the end of a file that was being appended to.
    decoded
        .text
        .truncate(decoded.text.trim_end_matches('\0').len());
    decoded.tidied()
}

/// A record. `given` is the encoding of whatever does not declare its own.
pub fn decode(bytes: Vec<u8>, given: Option<&'static Encoding>) -> Result<Decoded, Cause> {
    // Only ISO-2022-JP, with its escapes, is valid UTF-8 and still means something else.
    let is_plain = given.is_none() && str::from_utf8(&bytes).is_ok() && !bytes.contains(&0x1b);
    if is_plain || Encoding::for_bom(&bytes).is_some() {
        return Decoded::of_unicode(bytes)?.tidied();
    }
    let mut decoded = Decoded {
        text: String::new(),
        is_whole: true,
    };
    let head = &bytes[..bytes.len().min(MAX_PART_BYTES)];
    match DetectedFormat::of(&String::from_utf8_lossy(head)) {
        Ok(DetectedFormat::Sgf) => decoded.push_sgf(&bytes, given),
        Ok(DetectedFormat::Xml) => decoded.push(&bytes, xml_declaration(&bytes), given),
        Ok(DetectedFormat::C5) if given.is_none() => decoded.push(&bytes, Some(GB18030), None),
        _ => decoded.push(&bytes, None, given),
    }?;
    drop(bytes);
    decoded.tidied()
}

/// The text, and whether all of it decoded. It may take three times the room of its bytes, so the
/// limit of size holds for it too.
fn decode_as(bytes: &[u8], mut decoder: Decoder) -> Result<(String, bool), Cause> {
    let most = decoder.max_utf8_buffer_length(bytes.len());
    let mut text = String::new();
    text.try_reserve_exact(most.unwrap_or(usize::MAX).min(MAX_BYTES as usize))
        .map_err(std::io::Error::from)?;
    match decoder.decode_to_string(bytes, &mut text, true) {
        (CoderResult::InputEmpty, _, had_errors) => {
            text.shrink_to_fit();
            Ok((text, !had_errors))
        }
        (CoderResult::OutputFull, ..) => Err(Cause::TooLargeAsText(MAX_BYTES)),
    }
}

/// The text of a record or a part of one, and whether all of it decoded.
pub(super) fn decode_part<'a>(
    bytes: &'a [u8],
    declared: Option<&'static Encoding>,
    given: Option<&'static Encoding>,
) -> Result<(Cow<'a, str>, bool), Cause> {
    // Many files keep their old label when they are saved as UTF-8.
    let may_be_utf8 = declared.map_or(given.is_none(), |declared| declared != ISO_2022_JP);
    if let (true, Ok(text)) = (may_be_utf8, str::from_utf8(bytes)) {
        return Ok((text.into(), true));
    }
    let decode =
        |encoding: &'static Encoding| decode_as(bytes, encoding.new_decoder_without_bom_handling());
    // The player may know better than a label under which the text does not decode.
    let encoding = match declared.zip(given) {
        Some((declared, given)) if !decode(declared)?.1 && decode(given)?.1 => given,
        _ => declared.or(given).unwrap_or(UTF_8),
    };
    decode(encoding).map(|(text, is_whole)| (text.into(), is_whole))
}

impl Decoded {
    fn of_unicode(bytes: Vec<u8>) -> Result<Self, Cause> {
        let (text, is_whole) = match String::from_utf8(bytes) {
            Ok(text) => (text, true),
            Err(error) => decode_as(error.as_bytes(), UTF_8.new_decoder())?,
        };
        Ok(Self { text, is_whole })
    }

    fn push(
        &mut self,
        bytes: &[u8],
        declared: Option<&'static Encoding>,
        given: Option<&'static Encoding>,
    ) -> Result<(), Cause> {
        let (text, is_whole) = decode_part(bytes, declared, given)?;
        self.is_whole &= is_whole;
        if self.text.is_empty() {
            self.text = text.into_owned();
        } else if (self.text.len() + text.len()) as u64 > MAX_BYTES {
            return Err(Cause::TooLargeAsText(MAX_BYTES));
        } else {
            self.text += &text;
        }
        Ok(())
    }

    /// Each game has its own `CA`, or none.
    fn push_sgf(&mut self, bytes: &[u8], given: Option<&'static Encoding>) -> Result<(), Cause> {
        let mut declarations = sgf_declarations(bytes).peekable();
        let mut done = 0;
        while let Some((start, encoding)) = declarations.next() {
            if start >= done {
                let limit = declarations.peek().map_or(bytes.len(), |&(next, _)| next);
                let end = start + game_length(&bytes[start..limit], encoding);
                self.push(&bytes[done..start], None, given)?;
                self.push(&bytes[start..end], Some(encoding), given)?;
                done = end;
            }
        }
        self.push(&bytes[done..], None, given)
    }

    fn tidied(mut self) -> Result<Self, Cause> {
        let text = &mut self.text;
        if text.starts_with('\u{feff}') {
            text.remove(0);
        }
        // Old DOS editors end a file with Ctrl-Z.
        text.truncate(text.trim_end_matches('\u{1a}').len());
        if text.contains('\0') {
            return Err(Cause::NotText);
        }
        if text.trim().is_empty() {
            return Err(Cause::Empty);
        }
        for end in ["\r\n", "\r"] {
            if text.contains(end) {
                *text = text.replace(end, "\n");
            }
        }
        Ok(self)
    }
}

/// A label that could be read as ASCII cannot be in a UTF-16 file, so a UTF-16 label is taken as UTF-8.
fn labelled(label: &[u8]) -> Option<&'static Encoding> {
    Encoding::for_label(label).map(Encoding::output_encoding)
}

fn xml_declaration(bytes: &[u8]) -> Option<&'static Encoding> {
    let head = String::from_utf8_lossy(&bytes[..bytes.len().min(1000)]);
    let declaration = head.split_once("<?xml")?.1.split("?>").next()?;
    let label = declaration
        .split_once("encoding")?
        .1
        .split(['"', '\''])
        .nth(1)?;
    labelled(label.as_bytes())
}

/// Each encoding that a `CA` names, and where the game that has it begins.
fn sgf_declarations(bytes: &[u8]) -> impl Iterator<Item = (usize, &'static Encoding)> {
    const LONGEST_LABEL: usize = 30;
    let mut start = None;
    (0..bytes.len()).filter_map(move |at| {
        let (key, rest) = bytes[at..].split_at_checked(3)?;
        if key[0] == b'(' && bytes[at + 1..].trim_ascii_start().starts_with(b";") {
            start = Some(at);
        }
        let length = key.eq_ignore_ascii_case(b"CA[").then_some(rest)?.iter();
        let length = length.take(LONGEST_LABEL).position(|&byte| byte == b']')?;
        let encoding = labelled(&rest[..length])?;
        Some((start.take()?, encoding))
    })
}

/// The bytes of the game that these begin with. Outside ISO-2022-JP a round bracket is never a part
/// of another character, so the text and the bytes have the same ones.
fn game_length(bytes: &[u8], encoding: &'static Encoding) -> usize {
    let valid = bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid());
    if encoding == ISO_2022_JP {
        return bytes.len();
    }
    let in_utf8 = sgf::game_length(valid).ok();
    let in_its_own = || {
        let (text, _) = decode_as(bytes, encoding.new_decoder_without_bom_handling()).ok()?;
        let brackets = text[..sgf::game_length(&text).ok()?].matches(')').count();
        let mut ends = (1..).zip(bytes).filter(|(_, byte)| **byte == b')');

        let (end, _) = ends.nth(brackets - 1)?;
        Some(end)
    };
    in_utf8.or_else(in_its_own).unwrap_or(bytes.len())
}
