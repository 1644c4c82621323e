//! Terminal bytes to input.
//!
//! crossterm's parser has no sense of time: a paste or a sequence that never ends swallows every
//! later key, and a mouse report split after its Esc comes out as keys. This one is told when the
//! input has gone quiet.

use std::time::Duration;

use super::{Input, Key};

const ESC: u8 = 0x1b;
const CTRL_C: u8 = 0x03;
const PASTE_END: &[u8] = b"\x1b[201~";
/// No sequence that we read is longer.
const LONGEST_SEQUENCE: usize = 40;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum State {
    #[default]
    Ready,
    Escape,
    /// An Esc was passed on as a key, but the rest of a sequence may yet follow.
    AfterEscape,
    /// In `Esc [` or `Esc O`.
    Sequence,
    /// In an old-style mouse report, which is three raw bytes.
    OldMouse,
    Character,
    /// In a paste, having seen this much of its end.
    Paste(usize),
}

#[derive(Default)]
pub struct Decoder {
    state: State,
    pending: Vec<u8>,
}

impl Decoder {
    /// How long a silence ends what has been begun; none if nothing has.
    pub fn patience(&self) -> Option<Duration> {
        match self.state {
            State::Ready => None,
            State::Escape => Some(Duration::from_millis(20)),
            State::Paste(_) => Some(Duration::from_millis(500)),
            _ => Some(Duration::from_secs(1)),
        }
    }

    /// To be called after [`Self::patience`] has run out.
    pub fn silence(&mut self) -> Option<Input> {
        let was_escape = self.state == State::Escape;
        self.enter(if was_escape {
            State::AfterEscape
        } else {
            State::Ready
        });
        was_escape.then_some(Input::Key(Key::Escape))
    }

    pub fn feed(&mut self, bytes: &[u8], emit: &mut impl FnMut(Input)) {
        if bytes == [CTRL_C] {
            // On its own it was typed, even in the middle of a paste.
            self.enter(State::Ready);
        }
        bytes.iter().for_each(|&byte| self.step(byte, emit));
    }

    fn enter(&mut self, state: State) {
        self.state = state;
        self.pending.clear();
    }

    fn step(&mut self, byte: u8, emit: &mut impl FnMut(Input)) {
        match (self.state, byte) {
            (State::Paste(seen), _) => {
                let seen = if byte == PASTE_END[seen] {
                    seen + 1
                } else {
                    usize::from(byte == ESC)
                };
                self.enter(if seen == PASTE_END.len() {
                    State::Ready
                } else {
                    State::Paste(seen)
                });
            }
            (State::Escape | State::AfterEscape, b'[' | b'O') => self.enter(State::Sequence),
            (State::Sequence, b'M') if self.pending.is_empty() => self.enter(State::OldMouse),
            (State::Sequence, b'~') if self.pending == b"200" => self.enter(State::Paste(0)),
            // The Linux console's function keys have a second bracket.
            (State::Sequence, b'[') if self.pending.is_empty() => self.pending.push(byte),
            (State::Sequence, 0x20..=0x3f) => {
                self.pending.push(byte);
                self.pending.truncate(LONGEST_SEQUENCE);
            }
            (State::Sequence, 0x40..=0x7e) => {
                sequence(&String::from_utf8_lossy(&self.pending), byte)
                    .into_iter()
                    .for_each(emit);
                self.enter(State::Ready);
            }
            (State::OldMouse, _) => {
                self.pending.push(byte.saturating_sub(32));
                if let [button, x, y] = self.pending[..] {
                    mouse(button.into(), x.into(), y.into())
                        .into_iter()
                        .for_each(emit);
                    self.enter(State::Ready);
                }
            }
            (State::Character, 0x80..=0xbf) => {
                self.pending.push(byte);
                if self.pending.len() >= self.pending[0].leading_ones() as usize {
                    str::from_utf8(&self.pending)
                        .into_iter()
                        .flat_map(str::chars)
                        .for_each(|c| emit(Input::Key(Key::typed(c))));
                    self.enter(State::Ready);
                }
            }
            (state, _) => {
                if state == State::Escape {
                    emit(Input::Key(Key::Escape));
                }
                self.enter(State::Ready);
                match byte {
                    ESC => self.state = State::Escape,
                    0xc0.. => (self.state, self.pending) = (State::Character, vec![byte]),
                    _ => single(byte).into_iter().for_each(emit),
                }
            }
        }
    }
}

fn single(byte: u8) -> Option<Input> {
    Some(match byte {
        CTRL_C => Input::Interrupt,
        0x1a => Input::Suspend,
        0x0c => Input::Repaint,
        b'\r' | b'\n' => Input::Key(Key::Enter),
        0x08 | 0x7f => Input::Key(Key::Backspace),
        0x1b => Input::Key(Key::Escape),
        b' '..=b'~' => Input::Key(Key::typed(byte.into())),
        _ => return None,
    })
}

fn sequence(parameters: &str, last: u8) -> Option<Input> {
    if let Some(report) = parameters.strip_prefix('<') {
        let numbers: Vec<u16> = report
            .split(';')
            .map(|number| number.parse().ok())
            .collect::<Option<_>>()?;
        let [button, x, y] = numbers.try_into().ok().filter(|_| last == b'M')?;
        return mouse(button, x, y);
    }
    // The kitty protocol writes `code;modifiers:event`, where events 2 and 3 are repeat and release.
    let mut fields = parameters.split(';');
    let (code, modifiers) = (fields.next()?, fields.next().unwrap_or("1"));
    let (modifiers, event) = modifiers.split_once(':').unwrap_or((modifiers, "1"));
    let key = match (code, last) {
        _ if event != "1" || code.starts_with(['[', '?']) => return None,
        (_, b'A') => Key::Up,
        (_, b'B') => Key::Down,
        (_, b'C') => Key::Right,
        (_, b'D') => Key::Left,
        (_, b'H') | ("1" | "7", b'~') => Key::Home,
        (_, b'F') | ("4" | "8", b'~') => Key::End,
        (_, b'u') => {
            return single(code.parse::<u8>().ok()? & if modifiers == "5" { 0x1f } else { 0xff });
        }
        _ => return None,
    };
    Some(Input::Key(key))
}

fn mouse(button: u16, x: u16, y: u16) -> Option<Input> {
    const MODIFIERS: u16 = 0b11100;
    match button & !MODIFIERS {
        0 => Some(Input::Click(x.checked_sub(1)?, y.checked_sub(1)?)),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// An empty read stands for a silence.
    fn decode(reads: &[&[u8]]) -> Vec<Input> {
        let (mut decoder, mut inputs) = (Decoder::default(), Vec::new());
        for read in reads {
            if read.is_empty() {
                inputs.extend(decoder.silence());
            }
            decoder.feed(read, &mut |input| inputs.push(input));
        }
        inputs
    }

    fn keys(keys: &[Key]) -> Vec<Input> {
        keys.iter().copied().map(Input::Key).collect()
    }

    #[test]
    fn input_means_the_same_wherever_it_is_split() {
        let bytes = "\x1b[A\x1bOD５Q\x1b[200~1q\x1b[A\x1b\x1b[201~\x1b[<0;12;3M\x1b[<0;12;3m\x1b[<35;1;1M\x1b[M #$\x1b[[A\x1bq\r".as_bytes();
        let mut expected = keys(&[Key::Up, Key::Left, Key::Char('5'), Key::Char('q')]);
        expected.extend([Input::Click(11, 2), Input::Click(2, 3)]);
        expected.extend(keys(&[Key::Escape, Key::Char('q'), Key::Enter]));
        for split in 1..bytes.len() {
            assert_eq!(
                decode(&[&bytes[..split], &bytes[split..]]),
                expected,
                "{split}"
            );
        }
    }

    #[test]
    fn a_report_that_comes_long_after_its_escape_is_still_no_key() {
        assert_eq!(
            decode(&[b"\x1b", b"", b"[<0;5;7M"]),
            [Input::Key(Key::Escape), Input::Click(4, 6)]
        );
    }

    #[test]
    fn nothing_unfinished_outlasts_a_silence_or_ctrl_c() {
        for start in [&b"\x1b[200~12"[..], b"\x1b[?1", b"\x1b[M", b"\xe4\xb8"] {
            assert_eq!(decode(&[start, b"", b"5"]), keys(&[Key::Char('5')]));
            assert_eq!(decode(&[start, b"\x03"]), [Input::Interrupt]);
        }
    }

    #[test]
    fn kitty_repeats_and_releases_are_no_actions() {
        assert_eq!(
            decode(&[b"\x1b[100;1:1u\x1b[100;1:2u\x1b[100;1:3u\x1b[1;1:3A"]),
            keys(&[Key::Char('d')])
        );
    }
}
