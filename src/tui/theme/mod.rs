//! A style for each role. Colour only ever repeats what a glyph already says.

use ratatui::buffer::Buffer;
use ratatui::style::{Color, Style};

use crate::rules::Mark;
use crate::store::ThemeName;

/// What the terminal can show.
#[derive(Clone, Copy, Debug)]
pub struct Capabilities {
    pub unicode: bool,
    pub colour: bool,
}

#[derive(Clone, Copy)]
pub struct Theme {
    base: Style,
    x: Style,
    o: Style,
    pub faint: Style,
    pub strong: Style,
    /// The cursor and the selected item.
    pub focus: Style,
    pub good: Style,
    pub bad: Style,
    pub ascii: bool,
}

impl Theme {
    pub fn new(name: ThemeName, capabilities: Capabilities) -> Self {
        use Color::*;
        // The terminal's own colours avoid yellow and blue, which vanish on white and on black.
        let [x, o, focus, good, bad] = match name {
            _ if !capabilities.colour => [Reset; 5],
            ThemeName::Terminal | ThemeName::Ascii => [Red, Cyan, Green, Green, Magenta],
            ThemeName::HighContrast => [226, 51, 231, 46, 213].map(Indexed),
            ThemeName::ColourBlind => [Indexed(166), Indexed(32), Reset, Indexed(32), Indexed(166)],
        };
        let (plain, contrast) = (Style::new(), name == ThemeName::HighContrast);
        Self {
            base: if contrast && capabilities.colour {
                plain.fg(Indexed(231)).bg(Indexed(16))
            } else {
                plain
            },
            x: plain.fg(x).bold(),
            o: plain.fg(o).bold(),
            faint: if contrast { plain } else { plain.dim() },
            strong: plain.bold(),
            focus: plain.fg(focus).bold(),
            good: plain.fg(good).bold(),
            bad: plain.fg(bad).bold(),
            ascii: name == ThemeName::Ascii || !capabilities.unicode,
        }
    }

    /// The last pass over a frame, so that no widget needs to know of the background or of ASCII.
    pub fn finish(&self, buffer: &mut Buffer) {
        if let (Some(ink), Some(paper)) = (self.base.fg, self.base.bg) {
            for cell in &mut buffer.content {
                cell.bg = paper;
                if cell.fg == Color::Reset {
                    cell.fg = ink;
                }
            }
        }
        if self.ascii {
            for cell in &mut buffer.content {
                if let Some(glyph) = cell.symbol().chars().next().and_then(to_ascii) {
                    cell.set_char(glyph);
                }
            }
        }
    }

    pub fn mark(&self, mark: Mark) -> Style {
        match mark {
            Mark::X => self.x,
            Mark::O => self.o,
        }
    }
}

/// The nearest ASCII to each glyph that the game draws.
fn to_ascii(glyph: char) -> Option<char> {
    Some(match glyph {
        '─' => '-',
        '━' | '▒' => '=',
        '│' => '|',
        '┌' | '┐' | '└' | '┘' | '├' | '┤' | '┬' | '┴' | '┼' => '+',
        '┃' | '┏' | '┓' | '┗' | '┛' | '█' | '╋' => '#',
        '▕' | '▏' => '|',
        '▁' => '_',
        '╲' => '\\',
        '╱' => '/',
        '▀' => '\'',
        '▄' | '·' | '…' => '.',
        '░' => ':',
        '●' | '•' => '*',
        '←' | '‹' => '<',
        '→' | '›' | '▸' => '>',
        '↑' => '^',
        '↓' => 'v',
        '×' => 'x',
        'è' => 'e',
        '═' => '=',
        '║' | '╔' | '╗' | '╚' | '╝' => 'H',
        '┅' => '~',
        '┇' => ':',
        '┳' | '┻' | '┣' | '┫' => '#',
        _ => return None,
    })
}
