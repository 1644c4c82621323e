//! A model of someone who has just learnt the rules.

use noughts::internals::ultimate::{Spot, Ultimate};
use noughts::internals::{Play, Rng, State, pick};
use noughts::rules::{Cell, Mark, Position};
use rand::RngExt;

pub fn choose(position: &State, rng: &mut Rng) -> Option<Cell> {
    match position {
        State::Line(position) => in_a_row(position, rng),
        State::Ultimate(position) => on_nine_boards(position, rng),
        _ => panic!("there is no model of a beginner at this game"),
    }
}

/// It takes a board when it can, and three times in four looks at where it sends the opponent.
/// Otherwise it blocks, or plays anywhere.
fn on_nine_boards(position: &Ultimate, rng: &mut Rng) -> Option<Cell> {
    let own = position.to_move();
    let attentive = rng.random_ratio(3, 4);
    let appeal = |spot: Spot| {
        let next = position.after(spot);
        let is_safe = position
            .sending(spot.cell())
            .is_none_or(|sending| !sending.offers_a_board);
        let threats = |game: &Ultimate| {
            (0..9)
                .map(|board| game.winning_places(own.other(), board).count_ones())
                .sum::<u32>()
        };
        (
            position.winning_spot() == Some(spot),
            next.won(own) != position.won(own),
            attentive && is_safe,
            threats(&next) < threats(position),
        )
    };
    let best = position.spots().map(appeal).max();
    let spots: Vec<Spot> = position
        .spots()
        .filter(|&spot| Some(appeal(spot)) == best)
        .collect();
    pick(&spots, rng).map(Spot::cell)
}

/// It looks at unbroken rows only, one at a time, plans nothing, and overlooks the opponent's
/// three one time in four.
fn in_a_row(position: &Position, rng: &mut Rng) -> Option<Cell> {
    let own = position.to_move();
    let win = position.rules().win();
    let attentive = rng.random_ratio(3, 4);
    let appeal = |&cell: &Cell| {
        let mine = best_row(position, cell, own);
        let theirs = best_row(position, cell, own.other());
        match (mine, theirs) {
            ((length, _), _) if length >= win => 1000,
            (_, (length, _)) if length >= win => 900,
            ((length, 2), _) if length + 1 == win => 800,
            (_, (length, 2)) if length + 1 == win && attentive => 700,
            ((length, ends), _) => 4 * length * ends.min(1) + ends + usize::from(theirs.0 > 1),
        }
    };
    let best = position.legal_moves().map(|cell| appeal(&cell)).max();
    pick(
        &position
            .legal_moves()
            .filter(|cell| Some(appeal(cell)) == best)
            .collect::<Vec<_>>(),
        rng,
    )
}

/// The length of the longest row that `mark` would have through `cell`, and its free ends.
fn best_row(position: &Position, cell: Cell, mark: Mark) -> (usize, usize) {
    let half = |down: isize, right: isize| {
        let at = |steps: isize| {
            let next = Cell::new(
                cell.row().checked_add_signed(down * steps)?,
                cell.col().checked_add_signed(right * steps)?,
            )?;
            position
                .rules()
                .contains(next)
                .then(|| position.mark_at(next))
        };
        let length = (1..)
            .take_while(|&steps| at(steps) == Some(Some(mark)))
            .count();
        (length, usize::from(at(length as isize + 1) == Some(None)))
    };
    let rows = [(0, 1), (1, 0), (1, 1), (1, -1)]
        .map(|(down, right)| (half(down, right), half(-down, -right)));
    rows.map(|(ahead, behind)| (ahead.0 + behind.0 + 1, ahead.1 + behind.1))
        .into_iter()
        .max()
        .unwrap_or_default()
}
