//! The moves that renju forbids to X.

#[cfg(test)]
mod tests;

use super::pattern::{REACH, Ray};
use super::{Cell, DIRECTIONS};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Foul {
    /// Six or more in a row.
    Overline,
    DoubleFour,
    DoubleThree,
}

/// Why X may not play on a free cell, if it may not. `ray_at` gives X's line through a cell in a
/// direction, so that the rules, the search and the solver can each keep their own kind of board.
pub fn foul(cell: Cell, ray_at: &impl Fn(Cell, usize) -> Ray) -> Option<Foul> {
    match judge(cell, ray_at, &mut Vec::new()) {
        Judgement::Foul(foul) => Some(foul),
        Judgement::Five | Judgement::Plain => None,
    }
}

#[derive(PartialEq, Eq)]
enum Judgement {
    Five,
    Foul(Foul),
    Plain,
}

/// The foul that X would commit in `cell`, with X's marks on the `supposed` cells too.
fn judge(cell: Cell, ray_at: &impl Fn(Cell, usize) -> Ray, supposed: &mut Vec<Cell>) -> Judgement {
    let rays: [Ray; 4] = std::array::from_fn(|direction| {
        let places = supposed
            .iter()
            .filter_map(|&other| place_on_ray(cell, direction, other));
        places.fold(ray_at(cell, direction), Ray::with_mark_at)
    });
    if rays.iter().any(|ray| ray.run() == 5) {
        return Judgement::Five;
    }
    if rays.iter().any(|ray| ray.run() > 5) {
        return Judgement::Foul(Foul::Overline);
    }
    let fours = rays.map(Ray::fours);
    if fours.iter().sum::<u32>() > 1 {
        return Judgement::Foul(Foul::DoubleFour);
    }
    let open_four_cells: [u32; 4] = std::array::from_fn(|direction| match fours[direction] {
        0 => rays[direction].open_four_cells(),
        _ => 0,
    });
    if open_four_cells.iter().filter(|&&cells| cells != 0).count() < 2 {
        return Judgement::Plain;
    }
    supposed.push(cell);
    // A three counts only if X could really make it an open four.
    let is_real = |&direction: &usize| {
        (0..2 * REACH)
            .filter(|place| open_four_cells[direction] >> place & 1 != 0)
            .map(|place| cell_on_ray(cell, direction, place))
            .any(|opening| judge(opening, ray_at, supposed) == Judgement::Plain)
    };
    let has_two = (0..4).filter(is_real).nth(1).is_some();
    supposed.pop();
    if has_two {
        Judgement::Foul(Foul::DoubleThree)
    } else {
        Judgement::Plain
    }
}

/// The cell at a place on a ray, which must be on the board.
fn cell_on_ray(centre: Cell, direction: usize, place: usize) -> Cell {
    let (down, right) = DIRECTIONS[direction];
    let steps = place as isize - REACH as isize;
    Cell::at(
        centre.row().wrapping_add_signed(down * steps),
        centre.col().wrapping_add_signed(right * steps),
    )
}

fn place_on_ray(centre: Cell, direction: usize, other: Cell) -> Option<usize> {
    let (down, right) = DIRECTIONS[direction];
    let rows = other.row() as isize - centre.row() as isize;
    let cols = other.col() as isize - centre.col() as isize;
    let steps = if down == 0 { cols } else { rows };
    let is_on_it = (rows, cols) == (down * steps, right * steps) && steps.unsigned_abs() <= REACH;
    is_on_it.then(|| REACH.wrapping_add_signed(steps))
}
