//! Parts of an area. ratatui's `Layout` finds the same by a constraint solver, which would take a
//! tenth of the time to the first frame.

use ratatui::layout::Rect;

/// The middle of `room`, cut to fit it.
pub fn centred(room: Rect, width: u16, height: u16) -> Rect {
    let (width, height) = (width.min(room.width), height.min(room.height));
    let left = room.x + (room.width - width).div_ceil(2);
    let top = room.y + (room.height - height).div_ceil(2);
    Rect::new(left, top, width, height)
}

/// Bands of these heights with `gap` rows between them, halfway down `room`. The last are cut to fit it.
pub fn stacked<const N: usize>(room: Rect, heights: [u16; N], gap: u16) -> [Rect; N] {
    let height = heights.iter().sum::<u16>() + gap * (N as u16 - 1);
    let mut top = centred(room, room.width, height).y;
    heights.map(|height| {
        let band = Rect::new(room.x, top.min(room.bottom()), room.width, height);
        top += height + gap;
        band.intersection(room)
    })
}

#[cfg(test)]
mod tests {
    use ratatui::layout::{Constraint, Flex, Layout};

    use super::*;

    #[test]
    fn the_parts_are_those_that_ratatui_finds() {
        for height in 1..30 {
            let room = Rect::new(3, 2, 31 - height, height);
            for size in 1..32 {
                let length = Constraint::Length(size);
                assert_eq!(centred(room, size, size), room.centered(length, length));
            }
            for (upper, gap) in (0..height - 1).flat_map(|upper| [(upper, 0), (upper, 1)]) {
                let layout = Layout::vertical([upper, 1]).flex(Flex::Center).spacing(gap);
                assert_eq!(stacked(room, [upper, 1], gap), room.layout(&layout));
            }
        }
    }
}
