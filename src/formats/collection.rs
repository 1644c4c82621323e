//! The games of one file. Each is parsed only when it is asked for, so a database costs little more
//! than its text, and one bad game does not hide the rest.

use std::cell::OnceCell;
use std::ops::Range;

use super::detect::DetectedFormat;
use super::encoding::{Decoded, decode};
use super::spans::{Spans, line_at};
use super::transcript::Transcript;
use super::{
    Cause, Choices, ReadError, Reading, Warning, c5, move_list, playok, psq, record, renlib, rif,
    sgf,
};
use crate::game::study::{ROOT, Study};
use crate::rules::{GameKind, Outcome};

/// What a list of games shows of one. Its texts come from outside.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Title {
    pub players: [String; 2],
    pub kind: GameKind,
    pub outcome: Option<Outcome>,
    /// None if the game cannot be read.
    pub moves: Option<usize>,
    pub date: String,
    pub event: String,
}

enum Content {
    Library(Vec<u8>),
    Text(DetectedFormat, Decoded),
}

pub struct Collection {
    content: Content,
    choices: Choices,
    spans: Vec<Range<usize>>,
    tables: rif::Tables,
    /// Each game's players in lower case, a game to a line; made for the first search.
    names: OnceCell<String>,
}

impl Collection {
    /// A file of any format that we read, with at least one game.
    pub fn new(bytes: Vec<u8>, choices: Choices) -> Result<Self, ReadError> {
        let mut tables = rif::Tables::default();
        let whole = |length| Spans::between([0].into_iter(), length);
        let (spans, content) = if renlib::begins(&bytes) {
            (whole(bytes.len())?, Content::Library(bytes))
        } else {
            let decoded = decode(bytes, choices.encoding)?;
            let text = &decoded.text;
            let format = DetectedFormat::of(text)?;
            let spans = match format {
                DetectedFormat::Xml => rif::list(text, &mut tables)?,
                DetectedFormat::PlayOk => playok::list(text)?,
                DetectedFormat::C5 => c5::list(text)?,
                DetectedFormat::Sgf if !decoded.is_whole && sgf::may_hide_an_escape(text) => {
                    return Err(Cause::NeedsEncoding.into());
                }
                DetectedFormat::Sgf => sgf::list(text)?,
                DetectedFormat::Noughts | DetectedFormat::Psq | DetectedFormat::Moves => {
                    whole(text.len())?
                }
            };
            if !matches!(
                format,
                DetectedFormat::Sgf | DetectedFormat::Noughts | DetectedFormat::Moves
            ) {
                for span in &spans.0 {
                    Cause::check_part(span.len())
                        .map_err(|cause| cause.at(line_at(text, span.start)))?;
                }
            }
            (spans, Content::Text(format, decoded))
        };
        Ok(Self {
            content,
            choices,
            spans: Some(spans.0)
                .filter(|spans| !spans.is_empty())
                .ok_or(Cause::NoGames)?,
            tables,
            names: OnceCell::new(),
        })
    }

    pub fn count(&self) -> usize {
        self.spans.len()
    }

    /// None for the formats that are more than a list of moves.
    fn transcript(&self, format: DetectedFormat, game: &str) -> Option<Transcript> {
        match format {
            DetectedFormat::Xml => Some(self.tables.transcript(game)),
            DetectedFormat::PlayOk => Some(playok::transcript(game, self.choices.board)),
            DetectedFormat::C5 => Some(c5::transcript(game)),
            _ => None,
        }
    }

    /// They are known even of a game that cannot be read.
    fn players(&self, index: usize) -> [String; 2] {
        let Content::Text(format, Decoded { text, .. }) = &self.content else {
            return Default::default();
        };
        let game = &text[self.spans[index].clone()];
        match self.transcript(*format, game) {
            Some(transcript) => transcript.players,
            None if *format == DetectedFormat::Sgf => sgf::players(game),
            None => self
                .open(index)
                .map(|reading| reading.study.about.players)
                .unwrap_or_default(),
        }
    }

    pub fn title(&self, index: usize) -> Title {
        let Ok(Reading { study, .. }) = self.open(index) else {
            return Title {
                players: self.players(index),
                ..Title::default()
            };
        };
        let line = study.main_line();
        let [date, event] = ["DT", "EV"].map(|name| sgf::game_info(&study, name));
        Title {
            kind: study.kind(),
            outcome: line.outcome(),
            moves: Some(line.moves.len()),
            players: study.about.players,
            date,
            event,
        }
    }

    pub fn open(&self, index: usize) -> Result<Reading, ReadError> {
        let (format, decoded) = match &self.content {
            Content::Library(bytes) => return Ok(renlib::read(bytes, self.choices)?),
            Content::Text(format, decoded) => (*format, decoded),
        };
        let span = self.spans[index].clone();
        let reading = self.read(format, &decoded.text, span.clone());
        if decoded.is_whole {
            return reading;
        }
        // Undecodable bytes are tolerated in names and comments, but not in the moves, the rule or the result.
        let is_lost = |text: &str| text.contains(char::REPLACEMENT_CHARACTER);
        let names_something = |warning: &Warning| matches!(warning, Warning::UnknownResult(text) | Warning::UnknownRule(text) if !text.is_ascii());
        match reading {
            Ok(mut reading) if !reading.warnings.iter().any(names_something) => {
                let has_lost = texts(&reading.study).any(is_lost);
                reading
                    .warnings
                    .extend(has_lost.then_some(Warning::LostCharacters));
                Ok(reading)
            }
            Err(error) if !is_lost(&decoded.text[span]) => Err(error),
            _ => Err(Cause::NeedsEncoding.into()),
        }
    }

    fn read(
        &self,
        format: DetectedFormat,
        text: &str,
        span: Range<usize>,
    ) -> Result<Reading, ReadError> {
        let flags = self.choices.board;
        let in_the_file = |offset, cause: Cause| cause.at(line_at(text, span.start + offset));
        let game = &text[span.clone()];
        match (self.transcript(format, game), format) {
            (Some(transcript), _) => transcript
                .read(flags)
                .map_err(|cause| in_the_file(0, cause)),
            (_, DetectedFormat::Sgf) => {
                sgf::read(game, flags).map_err(|(offset, cause)| in_the_file(offset, cause))
            }
            (_, DetectedFormat::Noughts) => record::read_with_flags(game, flags),
            (_, DetectedFormat::Psq) => psq::read(game, flags),
            _ => move_list::read(game, self.choices),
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
                self.players(index)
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

fn texts(study: &Study) -> impl Iterator<Item = &str> {
    let notes = study
        .preorder(ROOT)
        .flat_map(|id| [study.comment(id), study.properties(id)]);
    study.about.players.iter().map(String::as_str).chain(notes)
}
