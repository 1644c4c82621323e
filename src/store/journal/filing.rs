//! Puts a series' games among the past games, each once however often it is asked to.

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use super::Volume;
use crate::engine::{lock, on_threads};
use crate::formats::record;
use crate::game::Game;
use crate::game::series::{Act, Series};
use crate::store::Problem;

/// The place of one game of a series among the past games.
pub struct Slot<'a> {
    volume: &'a dyn Volume,
    folder: PathBuf,
    stem: String,
}

impl<'a> Slot<'a> {
    pub fn new(volume: &'a dyn Volume, data: &Path, series_name: &str, round: usize) -> Self {
        Self {
            volume,
            folder: data.join("games"),
            stem: format!("{series_name}-{:04}", round + 1),
        }
    }

    /// A game that was only broken off has a name of its own, so that the whole game can replace it.
    fn broken_off(&self) -> PathBuf {
        self.folder.join(format!("{}-ended.txt", self.stem))
    }

    /// Where the games that stay are. One that an old copy of the host's has undone stays too, so
    /// there may be several.
    fn lasting(&self) -> impl Iterator<Item = PathBuf> {
        let name = |count| format!("{}{}.txt", self.stem, "b".repeat(count));
        (0..).map(move |count| self.folder.join(name(count)))
    }

    fn game_at(&self, path: &Path) -> Option<Game> {
        record::read(&self.volume.read(path).ok()??).ok()
    }

    /// Files a game that will not go on. No other such game is written over.
    pub fn file(&self, game: &Game) -> Result<(), Problem> {
        if game.played().is_empty() {
            return Ok(());
        }
        let text = record::write(game);
        for path in self.lasting() {
            if self.volume.length(&path).is_none() {
                self.volume.replace(&path, &text, false)?;
                break;
            } else if self.game_at(&path).as_ref().map(record::write).as_ref() == Some(&text) {
                break;
            }
        }
        self.volume.remove(&self.broken_off());
        Ok(())
    }

    /// Files a game that its player has stopped waiting for, unless its result is already there.
    pub fn file_broken_off(&self, game: &Game) -> Result<(), Problem> {
        let has_result = self
            .lasting()
            .take_while(|path| self.volume.length(path).is_some())
            .any(|path| self.game_at(&path).is_some_and(|filed| filed.is_over()));
        if has_result || game.played().is_empty() {
            return Ok(());
        }
        let text = record::write(game);
        self.volume.replace(&self.broken_off(), &text, false)
    }
}

/// Files each game in its slot, several at once. After a failure, any of them may be missing.
pub fn file_all(volume: &dyn Volume, games: &[(Slot, &Game)]) -> Result<(), Problem> {
    let left = Mutex::new(games.iter());
    let next = || lock(&left).next();
    let file = || std::iter::from_fn(next).try_for_each(|(slot, game)| slot.file(game));
    let filed = on_threads(volume.writers().min(games.len()), file);
    filed.into_iter().collect()
}

/// The present game with the moves that are still waiting. One that would end it is left to redo,
/// since it gave no result.
pub fn with_waiting_moves(series: &Series) -> Game {
    let mut game = series.game().clone();
    for &act in series.waiting() {
        match act {
            Act::Move(cell) if game.play(cell).is_ok() && game.is_over() => {
                game.go_to(game.played().len() - 1);
                break;
            }
            Act::Decide(decision) => drop(game.decide(decision)),
            _ => {}
        }
    }
    game
}
