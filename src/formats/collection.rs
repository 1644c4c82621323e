//! The games of one text. Each is parsed only when it is asked for, so a database costs little more
//! than its text, and one bad game does not hide the rest.

use std::cell::OnceCell;
use std::ops::Range;

use super::detect::DetectedFormat;
use super::transcript::Transcript;
use super::{
    BoardChoice, Cause, ReadError, Reading, Warning, c5, move_list, playok, psq, record, rif, sgf,
};
use crate::rules::{Outcome, RowsFrom};

pub const MAX_GAMES: usize = 1_000_000;

/// What a list of games shows of one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Title {
    /// Outside text.
    pub players: [String; 2],
    pub outcome: Option<Outcome>,
    pub moves: usize,
}

/// Where each game lies in a text.
#[derive(Default)]
pub struct Spans(Vec<Range<usize>>);

impl Spans {
    pub fn push(&mut self, span: Range<usize>) -> Result<(), Cause> {
        if self.0.len() == MAX_GAMES {
            return Err(Cause::TooManyGames);
        }
        self.0.push(span);
        Ok(())
    }

    /// Games that each run to the start of the next.
    pub fn between(starts: impl Iterator<Item = usize>, end: usize) -> Result<Self, Cause> {
        let mut spans = Self::default();
        let mut starts = starts.peekable();
        while let Some(start) = starts.next() {
            spans.push(start..starts.peek().copied().unwrap_or(end))?;
        }
        Ok(spans)
    }
}

/// The number of the line in which a byte lies.
pub fn line_at(text: &str, offset: usize) -> usize {
    1 + text
        .bytes()
        .take(offset)
        .filter(|&byte| byte == b'\n')
        .count()
}

pub struct Collection {
    text: String,
    format: DetectedFormat,
    flags: BoardChoice,
    rows: RowsFrom,
    spans: Vec<Range<usize>>,
    tables: rif::Tables,
    /// Each game's players in lower case, a game to a line; made for the first search.
    names: OnceCell<String>,
}

impl Collection {
    /// A text of any format that we read, with at least one game. `rows` is for move lists.
    pub fn new(text: String, flags: BoardChoice, rows: RowsFrom) -> Result<Self, ReadError> {
        let format = DetectedFormat::of(&text)?;
        let mut tables = rif::Tables::default();
        let Spans(spans) = match format {
            DetectedFormat::Xml => rif::list(&text, &mut tables)?,
            DetectedFormat::PlayOk => playok::list(&text)?,
            DetectedFormat::C5 => c5::list(&text)?,
            DetectedFormat::Sgf => sgf::list(&text)?,
            DetectedFormat::Noughts | DetectedFormat::Psq | DetectedFormat::Moves => {
                Spans::between([0].into_iter(), text.len())?
            }
        };
        match (spans.is_empty(), format) {
            (true, DetectedFormat::Xml) => Err(Cause::OtherFormat("XML").into()),
            (true, _) => Err(Cause::NoGames.into()),
            (false, _) => Ok(Self {
                text,
                format,
                flags,
                rows,
                spans,
                tables,
                names: OnceCell::new(),
            }),
        }
    }

    pub fn count(&self) -> usize {
        self.spans.len()
    }

    fn text_of(&self, index: usize) -> &str {
        &self.text[self.spans[index].clone()]
    }

    /// None for the formats that are more than a list of moves.
    fn transcript(&self, index: usize) -> Option<Transcript> {
        let text = self.text_of(index);
        match self.format {
            DetectedFormat::Xml => Some(self.tables.transcript(text)),
            DetectedFormat::PlayOk => Some(playok::transcript(text, self.flags)),
            DetectedFormat::C5 => Some(c5::transcript(text)),
            _ => None,
        }
    }

    pub fn title(&self, index: usize) -> Title {
        match self.transcript(index) {
            Some(transcript) => transcript.title(),
            None if self.format == DetectedFormat::Sgf => sgf::title(self.text_of(index)),
            None => self.open(index).map_or_else(
                |_| Title::default(),
                |reading| Title {
                    outcome: reading.game.outcome(),
                    moves: reading.game.played().len(),
                    players: reading.study.players,
                },
            ),
        }
    }

    pub fn open(&self, index: usize) -> Result<Reading, ReadError> {
        let mut reading = self.read(index)?;
        reading.warnings.extend(
            self.text_of(index)
                .contains(char::REPLACEMENT_CHARACTER)
                .then_some(Warning::LostCharacters),
        );
        Ok(reading)
    }

    fn read(&self, index: usize) -> Result<Reading, ReadError> {
        let text = self.text_of(index);
        let in_the_file =
            |offset, cause: Cause| cause.at(line_at(&self.text, self.spans[index].start + offset));
        match (self.transcript(index), self.format) {
            (Some(transcript), _) => transcript
                .read(self.flags)
                .map_err(|cause| in_the_file(0, cause)),
            (_, DetectedFormat::Sgf) => {
                sgf::read(text, self.flags).map_err(|(offset, cause)| in_the_file(offset, cause))
            }
            (_, DetectedFormat::Noughts) => {
                let mut reading = record::read_whole(text)?;
                reading
                    .warnings
                    .extend(self.flags.overruled_by(reading.game.kind()));
                Ok(reading)
            }
            (_, DetectedFormat::Psq) => psq::read(text, self.flags),
            _ => move_list::read(text, self.flags, self.rows),
        }
    }

    /// The indices of the games whose players' names hold every word of `query`, in any case.
    pub fn search(&self, query: &str) -> Vec<usize> {
        let query = query.to_lowercase();
        let words: Vec<&str> = query.split_whitespace().collect();
        if words.is_empty() {
            return (0..self.count()).collect();
        }
        let names = self.names.get_or_init(|| {
            let line = |index| {
                self.title(index)
                    .players
                    .join(" ")
                    .to_lowercase()
                    .replace('\n', " ")
                    + "\n"
            };
            (0..self.count()).map(line).collect()
        });
        let matches = |(index, names): (usize, &str)| {
            words
                .iter()
                .all(|word| names.contains(word))
                .then_some(index)
        };
        names
            .split_terminator('\n')
            .enumerate()
            .filter_map(matches)
            .collect()
    }
}
