//! `noughts stats`.

use std::io::Write;

use super::{Failure, suited};
use crate::engine::Engine;
use crate::formats::BoardChoice;
use crate::session::Standing;
use crate::store::{Folders, Store};
use crate::text::{Text, plainly};

/// Prints the statistics; with board flags, only that board's.
pub fn run(
    json: bool,
    board: BoardChoice,
    text: Text,
    output: &mut impl Write,
) -> Result<(), Failure> {
    let kind = suited(board.game_or_classic(), text)?;
    let mut stats = Store::new(Folders::locate())
        .stats()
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
