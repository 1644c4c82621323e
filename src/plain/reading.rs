//! Reading things out: the board or a part of it, the past games and the statistics.

use std::io;

use super::Plain;
use super::diagram::diagram;
use super::words::Word;
use crate::rules::{State, notation};
use crate::session::Reviewing;
use crate::store::{PastGame, Report, Request};

/// How many past games are listed; `review` reaches older ones too.
const LISTED_GAMES: usize = 20;

/// Too large to be listened to after every move.
pub fn is_large(position: &State) -> bool {
    position.kind().grid().area() > 25
}

impl Plain<'_> {
    pub(super) fn show_small_board(&self, position: &State) -> io::Result<()> {
        self.say_all((!is_large(position)).then(|| diagram(position, self.text())))
    }

    pub(super) fn introduce_large_board(&self, position: &State) -> io::Result<()> {
        if !is_large(position) {
            return Ok(());
        }
        let grid = position.kind().grid();
        self.say(&self.text().plain_large_board(&grid.last_cell().to_string()))?;
        let has_marks = grid.cells().any(|cell| position.mark_at(cell).is_some());
        self.say_all(has_marks.then(|| self.text().marks_report(position, None)))
    }

    pub(super) fn read_position(&self, position: &State, word: Word, rest: &str) -> io::Result<()> {
        let rows = position.kind().grid().rows();
        self.say(&match (word, notation::number(rest)) {
            (Word::Board, _) => diagram(position, self.text()),
            (Word::Row, Some(row)) if (1..=rows).contains(&row) => self
                .text()
                .marks_report(position, Some(self.text().row_number(row - 1) - 1)),
            (Word::Row, _) => self.text().plain_needs_number(rows),
            _ => self.text().marks_report(position, None),
        })
    }

    fn past_games(&mut self, count: usize) -> Vec<PastGame> {
        match self.tell_store(Request::ListGames(count)) {
            Some(Report::Games(games, _)) => games,
            _ => Vec::new(),
        }
    }

    pub(super) fn list_games(&mut self) -> io::Result<()> {
        let text = self.text();
        let games = self.past_games(LISTED_GAMES);
        let line = |(number, past): (usize, &PastGame)| {
            format!("{number}. {}", text.past_game(past).join(", "))
        };
        self.say_all((1..).zip(&games).map(line))?;
        self.say(if games.is_empty() {
            text.no_past_games()
        } else {
            text.plain_pick_game()
        })
    }

    pub(super) fn review_past_game(&mut self, rest: &str) -> io::Result<()> {
        let number = notation::number(rest).unwrap_or(0);
        match number
            .checked_sub(1)
            .and_then(|index| self.past_games(number).into_iter().nth(index))
        {
            Some(past) => self.review(Reviewing::of_past(&past)),
            None => self.say(self.text().plain_no_such_game()),
        }
    }

    pub(super) fn read_statistics(&mut self) -> io::Result<()> {
        self.tell_store(Request::LoadStats);
        self.playing
            .standing
            .settle(self.settings.game, &mut self.engine);
        self.say(&self.text().stats_report(&self.playing.standing))
    }

    pub(super) fn read_ladder(&mut self) -> io::Result<()> {
        let (offer, text, kind) = (self.offer(), self.text(), self.current_kind());
        let ladder = text.ladder(self.playing.standing.ladder(kind));
        self.say(&text.ladder_of(&text.game_name(kind), &ladder))?;
        self.say_all(offer)
    }
}
