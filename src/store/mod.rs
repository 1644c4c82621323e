//! Everything that is remembered: settings, statistics and games.
//!
//! Nothing here stops a game. A file that cannot be read is reported and left as it is.

mod background;
mod dailies;
mod disk;
mod games;
mod journal;
mod libraries;
mod lock;
mod mistakes;
mod players;
mod progress;
mod retry;
mod settings;
mod stats;
mod studies;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

use chrono::NaiveDate;

pub use self::background::Background;
pub use self::dailies::{Attempt, Dailies, DailyEvent, DayResult};
pub use self::disk::Folders;
use self::games::Games;
pub use self::games::{PastGame, now};
pub use self::journal::{Journal, Journals};
#[cfg(test)]
pub use self::journal::{Volume, simulated};
pub use self::players::{MAX_NAME_LENGTH, NameError, PlayerChange, Players};
pub use self::progress::{Achievement, LastGame, Progress};
pub use self::settings::{KeyNames, Language, MarkChoice, Setting, Settings, ThemeName, plain_key};
pub use self::stats::{Pair, Stats, StatsRow, Tally};
pub use self::studies::{SavedStudy, StudyFile};
use crate::coach::puzzle::mistakes::{Entry, FiledGame, Notebook};
use crate::formats::journal::Heading;
use crate::formats::{Cause, LibraryStudy, ReadError, Reading};
use crate::game::study::Study;
use crate::game::{Game, Slot};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Problem {
    Unreadable(PathBuf, ReadError),
    ReadOnly(PathBuf),
    /// Writing it again would lose the bytes that did not decode.
    OtherEncoding(PathBuf),
    CannotSave(PathBuf, std::io::ErrorKind),
    /// The settings are read, but not their keys.
    Keys(PathBuf, ReadError),
    Name(NameError),
    /// A study's library cannot be read, so the study has only what the player added.
    LibraryMissing(PathBuf, ReadError),
    NoHome,
}

impl Problem {
    fn cannot_save(path: &Path, error: &std::io::Error) -> Self {
        Self::CannotSave(path.parent().unwrap_or(path).into(), error.kind())
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request {
    Save(Box<Game>),
    /// The game in progress in this slot is given up.
    CloseGame(Slot),
    Set(Setting),
    Achieve(Achievement),
    LoadProgress,
    LoadMistakes,
    LoadDueDate,
    NoteMistakes(Entry),
    CountPuzzle,
    /// A result of two players at one keyboard.
    CountPair(Pair),
    ResetStats,
    LoadStats,
    /// This many of the newest past games.
    ListGames(usize),

    SaveStudy(StudyFile, Box<Study>),
    /// This many of the newest.
    ListStudies(usize),
    /// The one in the file of this name.
    OpenStudy(String),
    /// Saves a game for other programs.
    Export(Box<Study>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Report {
    Stats(Stats),
    Progress(Progress),
    /// The game that was given up was lost, and so has ended a run of wins.
    RunEnded,
    /// The first day on which a mistake is asked again.
    MistakesDue(Option<NaiveDate>),
    /// The notebook, and the past games that are not yet in it.
    Mistakes(Notebook, Vec<FiledGame>),
    /// Past games, and whether there are more.
    Games(Vec<PastGame>, bool),

    /// Saved studies, and whether there are more.
    Studies(Vec<SavedStudy>, bool),
    /// A study, and the name of its file.
    Study(Box<Reading>, String),
    Exported(PathBuf),
    Problem(Problem),
}

/// What a run of the game starts from.
#[derive(Default)]
pub struct Startup {
    pub settings: Settings,
    pub players: Players,
    pub stats: Stats,
    /// The games in progress, the last played first.
    pub games: Vec<Game>,
    /// The series with friends that have a game to finish or a result to deliver, the last played first.
    pub series: Vec<Heading>,
    pub problems: Vec<Problem>,
}

struct Files {
    data: PathBuf,
    settings: PathBuf,
    /// The first player has none: theirs are among the shared ones.
    own_settings: Option<PathBuf>,
    stats: PathBuf,
    progress: PathBuf,
    mistakes: PathBuf,
    games: Games,
}

pub struct Store {
    folders: Option<Folders>,
    players: Players,
    files: Option<Files>,
    reported: Vec<Problem>,
    /// The changes that could not be written, oldest first. Games keep a queue of their own.
    unsaved: Vec<Request>,
}

impl Request {
    /// Whether it changes a file, and is still worth doing later.
    fn can_wait(&self) -> bool {
        matches!(
            self,
            Self::Set(_)
                | Self::SaveStudy(..)
                | Self::Achieve(_)
                | Self::NoteMistakes(_)
                | Self::CountPuzzle
                | Self::CountPair(_)
        )
    }

    /// Whether a later request writes the same thing again.
    fn is_replaced_by(&self, later: &Self) -> bool {
        match (self, later) {
            (Self::Save(game), Self::Save(next)) => !game.is_over() && game.slot() == next.slot(),
            (Self::SaveStudy(file, _), Self::SaveStudy(same, _)) => file == same,
            (Self::Set(Setting::Level(old, _)), Self::Set(Setting::Level(new, _))) => old == new,
            (Self::Set(old), Self::Set(new)) => {
                std::mem::discriminant(old) == std::mem::discriminant(new)
            }
            _ => false,
        }
    }
}

/// A last try, in case a full disk has room by now.
impl Drop for Store {
    fn drop(&mut self) {
        self.retry();
    }
}

impl Store {
    /// The first player's store.
    pub fn new(folders: Option<Folders>) -> Self {
        Self::of(folders, Players::default())
    }

    /// The store of whoever is playing.
    pub fn of(folders: Option<Folders>, players: Players) -> Self {
        let files = folders.as_ref().map(|folders| {
            let data = players::folder_of(folders, players.playing());
            let stats = data.join("stats.json");
            Files {
                settings: folders.config.join("settings.toml"),
                own_settings: (players.playing() != players::FIRST)
                    .then(|| data.join("settings.toml")),
                progress: data.join("progress.json"),
                mistakes: data.join("mistakes.json"),
                games: Games::new(&data, stats.clone()),
                stats,
                data,
            }
        });
        Self {
            folders,
            players,
            files,
            reported: Vec::new(),
            unsaved: Vec::new(),
        }
    }

    pub fn players(&self) -> &Players {
        &self.players
    }

    /// Another on the same files, with nothing open.
    pub fn twin(&self) -> Self {
        Self::of(self.folders.clone(), self.players.clone())
    }

    /// Changes the players, and returns the store of whoever then plays. See [`Players::change`].
    pub fn after(&self, change: &PlayerChange, is_lasting: bool) -> Result<Self, Problem> {
        let mut players = self.players.clone();
        players.change(
            self.folders.as_ref().ok_or(Problem::NoHome)?,
            change,
            is_lasting,
        )?;
        Ok(Self::of(self.folders.clone(), players))
    }

    /// Where games are kept.
    pub fn data_folder(&self) -> Option<PathBuf> {
        self.files.as_ref().map(|files| files.data.clone())
    }

    pub fn settings(&self) -> Result<Settings, Problem> {
        let Some(files) = &self.files else {
            return Ok(Settings::default());
        };
        let read =
            |path| disk::read(path, disk::SMALL, Settings::parse).map(Option::unwrap_or_default);
        let shared = read(&files.settings)?;
        match &files.own_settings {
            Some(own) => Ok(shared.with_own(read(own)?)),
            None => Ok(shared),
        }
    }

    pub fn stats(&self) -> Result<Stats, Problem> {
        disk::read(
            &self.files.as_ref().ok_or(Problem::NoHome)?.stats,
            disk::SMALL,
            Stats::parse,
        )
        .map(Option::unwrap_or_default)
    }

    /// The study of the library at this path, whose bytes have this digest.
    pub fn library_study(
        &self,
        library: &Path,
        digest: u64,
        problems: &mut Vec<Problem>,
    ) -> LibraryStudy {
        let folder = self.data_folder().map(|data| data.join(studies::FOLDER));
        let stored = folder.and_then(|folder| libraries::find(&folder, library, digest, problems));
        stored.unwrap_or_else(|| LibraryStudy::new(library.into(), digest))
    }

    /// Reads what the first screen needs, which never includes the past games.
    pub fn open(&mut self) -> Startup {
        let mut problems = Vec::new();
        let settings = self
            .settings()
            .map_err(|problem| problems.push(problem))
            .unwrap_or_default();
        if let (Some(files), Some(error)) = (&self.files, &settings.keys_error) {
            problems.push(Problem::Keys(files.settings.clone(), error.clone()));
        }
        let games = self
            .files
            .iter_mut()
            .flat_map(|files| files.games.resume(&mut problems))
            .collect();
        // A game that has no level set starts on the one that the statistics lead to.
        let stats = self
            .stats()
            .map_err(|problem| problems.push(problem))
            .unwrap_or_default();
        let series = self
            .files
            .iter()
            .flat_map(|files| journal::paused(&files.data))
            .collect();
        problems.retain(|problem| self.is_news(problem));
        Startup {
            settings,
            players: self.players.clone(),
            stats,
            games,
            series,
            problems,
        }
    }

    pub fn handle(&mut self, request: Request) -> Vec<Report> {
        let mut problems = Vec::new();
        if matches!(request, Request::Export(_) | Request::OpenStudy(_)) {
            // The player asked for these explicitly, so a failure is reported even if it has been before.
            self.reported.clear();
        }
        self.unsaved
            .retain(|earlier| !earlier.is_replaced_by(&request));
        self.retry();
        let wants_stats = request == Request::LoadStats;
        let answer = self
            .attempt(request, &mut problems)
            .unwrap_or_else(|problem| {
                problems.push(problem);
                wants_stats.then(|| Report::Stats(Stats::default()))
            });
        problems.retain(|problem| self.is_news(problem));
        answer
            .into_iter()
            .chain(problems.into_iter().map(Report::Problem))
            .collect()
    }

    fn retry(&mut self) {
        for request in std::mem::take(&mut self.unsaved) {
            // Its failure was reported the first time.
            let _ = self.attempt(request, &mut Vec::new());
        }
    }

    fn attempt(
        &mut self,
        request: Request,
        problems: &mut Vec<Problem>,
    ) -> Result<Option<Report>, Problem> {
        let kept = request.can_wait().then(|| request.clone());
        let result = self.carry_out(request, problems);
        // A request that failed on another process's lock is not queued, since each retry would
        // wait for the lock again.
        let is_worth_retrying = matches!(result, Err(Problem::CannotSave(_, cause)) if cause != std::io::ErrorKind::ResourceBusy);
        if is_worth_retrying {
            self.unsaved.extend(kept);
        }
        result
    }

    fn carry_out(
        &mut self,
        request: Request,
        problems: &mut Vec<Problem>,
    ) -> Result<Option<Report>, Problem> {
        let Some(files) = &mut self.files else {
            problems.push(Problem::NoHome);
            return Ok(match request {
                Request::ListGames(_) => Some(Report::Games(Vec::new(), false)),
                Request::LoadMistakes => Some(Report::Mistakes(Notebook::default(), Vec::new())),
                Request::LoadDueDate => Some(Report::MistakesDue(None)),
                _ => None,
            });
        };
        let stats = match request {
            Request::Save(game) => return files.games.save(*game).map(|()| None),
            Request::CloseGame(slot) => {
                let has_ended_a_run = files.games.give_up(slot)?;
                return Ok(has_ended_a_run.then_some(Report::RunEnded));
            }
            Request::Set(setting) => {
                let (path, new_file) = match &files.own_settings {
                    Some(own) if setting.is_personal() => (own, settings::NEW_PERSONAL_FILE),
                    _ => (&files.settings, settings::NEW_FILE),
                };
                return settings::save(path, setting, new_file).map(|()| None);
            }
            Request::Achieve(achievement) => {
                return progress::save(&files.progress, achievement).map(|()| None);
            }
            Request::NoteMistakes(entry) => {
                mistakes::save(&files.mistakes, &entry)?;
                return self.carry_out(Request::LoadDueDate, problems);
            }
            Request::LoadDueDate => {
                // A damaged file is reported when the player opens it.
                let notebook = mistakes::load(&files.mistakes).unwrap_or_default();
                return Ok(Some(Report::MistakesDue(notebook.next_due())));
            }
            Request::LoadMistakes => {
                // With a damaged file the player still practises, and nothing is written.
                let notebook = mistakes::load(&files.mistakes)
                    .map_err(|problem| problems.push(problem))
                    .unwrap_or_default();
                let games =
                    files
                        .games
                        .unsearched(mistakes::SEARCHED_GAMES, &notebook.searched, problems);
                return Ok(Some(Report::Mistakes(notebook, games)));
            }
            Request::LoadProgress => {
                return Ok(Some(Report::Progress(progress::load(&files.progress)?)));
            }
            Request::ListGames(count) => {
                problems.extend(journal::file_results(&files.data).err());
                let (games, more) = files.games.list(count, problems);
                return Ok(Some(Report::Games(games, more)));
            }
            Request::SaveStudy(file, study) => {
                return studies::save(&files.data, &file, &study).map(|()| None);
            }
            Request::ListStudies(count) => {
                let (studies, more) = studies::list(&files.data, count, problems);
                return Ok(Some(Report::Studies(studies, more)));
            }
            Request::OpenStudy(file_name) => {
                let reading = studies::open(&files.data, &file_name, problems)?;
                return Ok(Some(Report::Study(Box::new(reading), file_name)));
            }
            Request::Export(study) => {
                return Ok(Some(Report::Exported(studies::export(
                    &files.data,
                    &study,
                )?)));
            }

            Request::CountPuzzle => stats::update(&files.stats, |stats| {
                stats.puzzles_solved = stats.puzzles_solved.saturating_add(1)
            }),
            // The session has added it to its own copy, which a report could put back.
            Request::CountPair(pair) => {
                return stats::update(&files.stats, |stats| stats.add_pair(pair)).map(|_| None);
            }
            Request::ResetStats => stats::update(&files.stats, |stats| {
                stats.rows.clear();
                stats.pairs.clear();
                stats.puzzles_solved = 0;
            }),
            Request::LoadStats => self.stats(),
        };
        stats.map(|stats| Some(Report::Stats(stats)))
    }

    /// Each damaged file is reported once, and a failure to save once in all.
    fn is_news(&mut self, problem: &Problem) -> bool {
        let same = |old: &Problem| {
            old == problem
                || matches!(
                    (old, problem),
                    (Problem::CannotSave(..), Problem::CannotSave(..))
                )
        };
        let news = !self.reported.iter().any(same);
        if news {
            self.reported.push(problem.clone());
        }
        news
    }
}

/// The version is checked first, since a newer file may have any shape.
fn parse_json<T: serde::de::DeserializeOwned>(text: &str, version: u64) -> Result<T, ReadError> {
    let syntax = |error: serde_json::Error| {
        let words = error.to_string();
        Cause::Syntax(words.split(" at line ").next().unwrap_or_default().into()).at(error.line())
    };
    let loose: serde_json::Value = serde_json::from_str(text).map_err(syntax)?;
    Cause::check_version(loose["version"].as_u64(), version)?;
    serde_json::from_str(text).map_err(syntax)
}

fn write_json(path: &Path, content: &impl serde::Serialize) -> Result<(), Problem> {
    let text = serde_json::to_string_pretty(content).expect("numbers and strings always serialise");
    disk::write(path, disk::SMALL, &(text + "\n"))
}
