//! PlayOK's text: PGN tags, then numbered moves among which stand the choices of a swap opening.

use super::board_choice::Stated;
use super::move_list::without_move_number;
use super::spans::Spans;
use super::transcript::Transcript;
use super::{BoardChoice, Cause, result};
use crate::game::Ending;
use crate::rules::{Cell, GameKind, Outcome, notation};

/// The name and the value of a line such as `[Black "name"]`, and what follows it.
pub fn tag(line: &str) -> Option<(String, &str, &str)> {
    let (name, rest) = line.trim_start().strip_prefix('[')?.split_once(' ')?;
    let (value, rest) = rest.trim_start().strip_prefix('"')?.split_once("\"]")?;
    Some((name.to_ascii_lowercase(), value, rest))
}

/// A game begins with the first tag after any moves. Whatever comes before the first is a title.
pub fn list(text: &str) -> Result<Spans, Cause> {
    let mut offset = 0;
    let mut is_in_tags = false;
    let starts = text.split_inclusive('\n').filter_map(|mut line| {
        let start = (tag(line).is_some() && !is_in_tags).then_some(offset);
        offset += line.len();
        while let Some((.., rest)) = tag(line) {
            (is_in_tags, line) = (true, rest);
        }
        is_in_tags &= line.trim().is_empty();
        start
    });
    Spans::between(starts, text.len())
}

pub fn transcript(text: &str, flags: BoardChoice) -> Transcript {
    let mut game = Transcript::new(GameKind::EXACTLY_FIVE, 0);
    // Old files have no `GameType`, and a game of chess may begin with cells alone too.
    let mut is_known = flags != BoardChoice::default();
    let mut is_all_cells = true;
    let mut game_type = None;
    let mut turns = 0;
    let mut marks = 0;
    let mut is_swapped = false;
    for mut line in text.lines() {
        while let Some((name, value, rest)) = tag(line) {
            match &*name {
                "black" => game.players[0] = value.into(),
                "white" => game.players[1] = value.into(),
                "result" => game.result = result::read(value),
                "date" => game.date = value.into(),
                "event" if value != "?" => game.event = value.into(),
                "gametype" => game_type = Some(value),
                "site" => {
                    is_known |= ["playok", "kurnik"]
                        .iter()
                        .any(|site| value.to_lowercase().contains(site))
                }
                _ => {}
            }
            line = rest;
        }
        for word in notation::normalise(line)
            .split_whitespace()
            .map(without_move_number)
        {
            match word {
                "" | "*" => continue,
                "1-0" | "0-1" | "1/2-1/2" => game.result = result::read(word),
                // The seats take turns, and the one named White is the second.
                "white" | "black" => {
                    (is_known, is_swapped) = (true, (turns % 2 == 1) == (word == "black"));
                    game.opening_length = marks;
                }
                "--" => {}
                _ => {
                    let cell = word.parse::<Cell>();
                    is_all_cells &= cell.is_ok();
                    is_known |= cell.is_ok_and(|cell| cell.row().max(cell.col()) >= 8);
                    game.moves.extend([word, " "]);
                    marks += 1;
                }
            }
            turns += 1;
        }
    }
    game.stated = match game_type {
        Some(game_type) => stated(game_type),
        None if is_known && is_all_cells => Ok(Stated::default()),
        None => Err(Cause::OtherFormat("PGN")),
    };
    if is_swapped {
        game.players.reverse();
        if let Ok(Some(Ending {
            outcome: Outcome::Win(seat),
            ..
        })) = &mut game.result
        {
            *seat = seat.other();
        }
    }
    game
}

/// The type gives the board. It does not name the rule, so a flag may.
fn stated(game_type: &str) -> Result<Stated, Cause> {
    let Some(("60" | "61", rest)) = game_type.split_once(',') else {
        return Err(Cause::OtherFormat("PGN"));
    };
    let side = rest
        .split(',')
        .next()
        .and_then(|side| notation::number(side.trim()));
    let side = side.ok_or_else(|| Cause::bad_value("GameType", game_type))?;
    Ok(Stated {
        size: Some((side, side)),
        ..Stated::default()
    })
}
