//! What a record that does not name its encoding would say in each of the usual ones.

use encoding_rs::{BIG5, EUC_KR, Encoding, GB18030, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};

use super::encoding::decode;
use super::renlib;

/// Those of the countries in which five in a row is played.
const USUAL: [&Encoding; 6] = [GB18030, BIG5, SHIFT_JIS, EUC_KR, WINDOWS_1251, WINDOWS_1252];
const SAMPLE_WORDS: usize = 12;

/// Each usual encoding that the bytes could be in, with a sample; none if they need no choice.
pub fn samples(bytes: &[u8]) -> Vec<(&'static Encoding, String)> {
    if renlib::begins(bytes) {
        let foreign = renlib::texts(bytes).filter(|text| str::from_utf8(text).is_err());
        let foreign: Vec<&[u8]> = foreign.take(SAMPLE_WORDS).collect();
        let sample = |encoding: &'static Encoding| {
            let texts = foreign.iter().filter_map(|text| {
                encoding.decode_without_bom_handling_and_without_replacement(text)
            });
            let texts: Vec<_> = texts.collect();
            (!texts.is_empty()).then(|| (encoding, foreign_words(&texts.join(" "))))
        };
        return USUAL.into_iter().filter_map(sample).collect();
    }
    let lossy = str::from_utf8(bytes)
        .err()
        .and_then(|_| decode(bytes.into(), None).ok());
    let Some(lossy) = lossy.filter(|decoded| !decoded.is_whole) else {
        return Vec::new();
    };
    // All that comes before the first loss is the same in every encoding.
    let before = lossy.text.split(char::REPLACEMENT_CHARACTER).next();
    let start = before.and_then(|before| before.rfind(|c: char| c.is_ascii_punctuation()));
    let sample = |encoding| {
        let decoded = decode(bytes.into(), Some(encoding)).ok()?;
        let rest = decoded
            .text
            .get(start.unwrap_or(0)..)
            .unwrap_or(&decoded.text);
        decoded.is_whole.then(|| (encoding, foreign_words(rest)))
    };
    USUAL.into_iter().filter_map(sample).collect()
}

fn foreign_words(text: &str) -> String {
    let words = text.split(|c: char| c.is_ascii() && !c.is_ascii_alphanumeric());
    let mut foreign: Vec<&str> = words
        .filter(|word| !word.is_ascii())
        .take(SAMPLE_WORDS)
        .collect();
    foreign.dedup();
    foreign.join(" ").replace(char::is_control, "?")
}
