//! One line of the Gomocup protocol.

use crate::rules::Cell;

#[derive(Debug, PartialEq, Eq)]
pub enum Command {
    Start { width: usize, height: usize },
    Restart,
    Begin,
    Turn(Cell),
    Takeback(Cell),
    Board,
    Swap2Board,
    Info { key: String, value: String },
    About,
    End,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Unreadable {
    Unknown,
    /// A known command whose arguments should have had this form.
    Arguments(&'static str),
}

impl Command {
    pub fn parse(line: &str) -> Result<Self, Unreadable> {
        let (name, rest) = split_word(line);
        let point = || point(rest).ok_or(Unreadable::Arguments("x,y on the board"));
        Ok(match name.to_ascii_uppercase().as_str() {
            "START" => numbers(rest)
                .map(|[side]| Self::Start {
                    width: side,
                    height: side,
                })
                .ok_or(Unreadable::Arguments("a size"))?,
            "RECTSTART" => numbers(rest)
                .map(|[width, height]| Self::Start { width, height })
                .ok_or(Unreadable::Arguments("width,height"))?,
            "RESTART" => Self::Restart,
            "BEGIN" => Self::Begin,
            "TURN" => Self::Turn(point()?),
            "TAKEBACK" => Self::Takeback(point()?),
            "BOARD" => Self::Board,
            "SWAP2BOARD" => Self::Swap2Board,
            "INFO" => {
                let (key, value) = split_word(rest);
                Self::Info {
                    key: key.to_ascii_lowercase(),
                    value: value.to_owned(),
                }
            }
            "ABOUT" => Self::About,
            "END" => Self::End,
            _ => return Err(Unreadable::Unknown),
        })
    }
}

pub fn point(text: &str) -> Option<Cell> {
    numbers(text).and_then(|[x, y]| Cell::new(y, x))
}

/// A line after `BOARD`: a cell, and whether the mark in it is the engine's own.
pub fn stone(line: &str) -> Option<(Cell, bool)> {
    let [x, y, who] = numbers(line).filter(|[_, _, who]| matches!(who, 1 | 2))?;
    Some((Cell::new(y, x)?, who == 1))
}

fn split_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word, rest.trim())
}

fn numbers<const N: usize>(text: &str) -> Option<[usize; N]> {
    let numbers: Vec<usize> = text
        .split(',')
        .map(|number| number.trim().parse().ok())
        .collect::<Option<_>>()?;
    numbers.try_into().ok()
}
