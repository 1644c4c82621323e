//! `noughts stats`.

use std::io::Write;

use super::arguments::Common;
use super::{Failure, players, suited};
use crate::engine::Engine;
use crate::formats::BoardChoice;
use crate::session::Standing;
use crate::text::{Text, plainly};

/// Prints the statistics; with board flags, only that board's.
pub fn run(json: bool, common: Common, text: Text, output: &mut impl Write) -> Result<(), Failure> {
    let board = common.board;
    let players::Found { store, problem, .. } = players::find(common, false)?;
    let kind = suited(board.game_or_classic(), text)?;
    let mut stats = problem
        .map_or_else(|| store.stats(), Err)
        .map_err(|problem| Failure::Other(text.problem(&problem)))?;
    stats
        .rows
        .retain(|row| board == BoardChoice::default() || row.game == kind);
    if json {
        return Ok(writeln!(output, "{}", stats.to_json())?);
    }
    let mut standing = Standing::default();
    standing.stats = stats;
    standing.settle(kind, &mut Engine::default());
    Ok(writeln!(
        output,
        "{}",
        plainly(&text.stats_report(&standing))
    )?)
}
