//! PlayOK's text: PGN tags, then numbered moves among which stand the choices of a swap opening.

use super::move_list::without_move_number;
use super::{Cause, Listed, Transcript};
use crate::rules::{GameKind, Mark, Outcome, Ruleset, notation};

/// The name and the value of a line such as `[Black "name"]`, and what follows it.
pub fn tag(line: &str) -> Option<(String, &str, &str)> {
    let (name, rest) = line.trim_start().strip_prefix('[')?.split_once(' ')?;
    let (value, rest) = rest.trim_start().strip_prefix('"')?.split_once("\"]")?;
    Some((name.to_ascii_lowercase(), value, rest))
}

pub fn list(text: &str) -> Vec<Listed> {
    let mut games: Vec<Transcript> = Vec::new();
    let mut is_in_tags = false;
    for (number, mut line) in (1..).zip(text.lines()) {
        while let Some((name, value, rest)) = tag(line) {
            if !std::mem::replace(&mut is_in_tags, true) {
                games.push(Transcript {
                    line: number,
                    kind: Err(Cause::OtherFormat("PGN")),
                    players: Default::default(),
                    outcome: None,
                    moves: Vec::new(),
                });
            }
            if let Some(game) = games.last_mut() {
                take_tag(game, &name, value);
            }
            line = rest;
        }
        // Whatever comes before the first tag is a title.
        let Some(game) = games.last_mut() else {
            continue;
        };
        for word in notation::normalise(line).split_whitespace() {
            is_in_tags = false;
            match without_move_number(word) {
                "" | "white" | "black" | "--" | "*" => {}
                word if result(word).is_some() => game.outcome = result(word),
                word => game.moves.push(word.into()),
            }
        }
    }
    games
        .into_iter()
        .map(|game| Listed::Moves(Box::new(game)))
        .collect()
}

fn take_tag(game: &mut Transcript, name: &str, value: &str) {
    match name {
        "black" => game.players[0] = value.into(),
        "white" => game.players[1] = value.into(),
        "result" => game.outcome = result(value),
        "gametype" => game.kind = kind(value),
        _ => {}
    }
}

/// Black's points come first.
fn result(word: &str) -> Option<Outcome> {
    match word {
        "1-0" => Some(Outcome::Win(Mark::X)),
        "0-1" => Some(Outcome::Win(Mark::O)),
        "1/2-1/2" => Some(Outcome::Draw),
        _ => None,
    }
}

fn kind(game_type: &str) -> Result<GameKind, Cause> {
    let Some(("60" | "61", rest)) = game_type.split_once(',') else {
        return Err(Cause::OtherFormat("PGN"));
    };
    let side = rest
        .split(',')
        .next()
        .and_then(|side| notation::number(side.trim()));
    let side = side.ok_or_else(|| Cause::bad_value("GameType", game_type))?;
    let rules = Ruleset::new(side, side, 5).map_err(Cause::Board)?;
    Ok(GameKind::Line(rules.with_exact(true)))
}
