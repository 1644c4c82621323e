//! Fuzzes the reader that the environment's `READER` names. See `CONTRIBUTING.md`.
#![no_main]

use std::sync::LazyLock;

use libfuzzer_sys::{Corpus, fuzz_target};
use noughts::internals::readers::READERS;

static NAME: LazyLock<String> =
    LazyLock::new(|| std::env::var("READER").expect("READER names a folder in inputs"));

fuzz_target!(|input: &[u8]| -> Corpus {
    let reader = READERS.iter().find(|(name, ..)| *name == *NAME);
    let (_, start, check) = reader.expect("READER names a folder in inputs");
    if !input.starts_with(start) {
        return Corpus::Reject;
    }
    check(input);
    Corpus::Keep
});
