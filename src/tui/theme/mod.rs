//! A style for each role. Colour only ever repeats what a glyph already says.

mod ascii;
mod slate;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};

pub use self::slate::{Surface, stone};
use crate::rules::{GameKind, Mark};
use crate::store::ThemeName;

/// How many colours a terminal may be sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colours {
    None,
    Sixteen,
    /// At least 256.
    Many,
}

/// What the terminal can show.
#[derive(Clone, Copy, Debug)]
pub struct Capabilities {
    pub unicode: bool,
    pub colours: Colours,
    /// Whether a glyph may spread into the blank after it, as a large stone does.
    pub lets_glyphs_spread: bool,
}

impl Capabilities {
    /// Whether a theme has surfaces here. Where it cannot, the terminal's own colours stand in.
    pub fn shows_surfaces(self, name: ThemeName) -> bool {
        name == ThemeName::Slate && self.unicode && self.colours == Colours::Many
    }
}

#[derive(Clone, Copy)]
pub struct Theme {
    base: Style,
    x: Style,
    o: Style,
    pub faint: Style,
    /// The board's lines and the panels' borders.
    pub line: Style,
    pub strong: Style,
    /// The cursor, and the names of keys.
    pub focus: Style,
    /// The selected item of a list.
    pub selected: Style,
    pub good: Style,
    pub bad: Style,
    pub ascii: bool,
    /// Whether cells and bars are filled, and not only outlined.
    pub has_surfaces: bool,
    /// Whether the sides are black and white stones.
    pub has_stones: bool,
    /// Whether a stone one row high can be a large disc.
    pub has_discs: bool,
}

impl Theme {
    pub fn new(name: ThemeName, capabilities: Capabilities) -> Self {
        use Color::*;
        if capabilities.shows_surfaces(name) {
            return Self {
                has_discs: capabilities.lets_glyphs_spread,
                ..Self::slate()
            };
        }
        // The terminal's own colours avoid yellow and blue, which vanish on white and on black.
        let [x, o, focus, good, bad] = match (name, capabilities.colours) {
            (_, Colours::None) => [Reset; 5],
            (ThemeName::Slate | ThemeName::Terminal | ThemeName::Ascii, _) => {
                [Red, Cyan, Green, Green, Magenta]
            }
            (ThemeName::HighContrast, Colours::Many) => [226, 51, 231, 46, 213].map(Indexed),
            (ThemeName::HighContrast, _) => {
                [LightYellow, LightCyan, White, LightGreen, LightMagenta]
            }
            (ThemeName::ColourBlind, Colours::Many) => {
                [Indexed(166), Indexed(32), Reset, Indexed(32), Indexed(166)]
            }
            (ThemeName::ColourBlind, _) => [Red, Cyan, Reset, Cyan, Red],
        };
        let (plain, contrast) = (Style::new(), name == ThemeName::HighContrast);
        let faint = if contrast { plain } else { plain.dim() };
        Self {
            base: match capabilities.colours {
                Colours::Many if contrast => plain.fg(Indexed(231)).bg(Indexed(16)),
                Colours::Sixteen if contrast => plain.fg(White).bg(Black),
                _ => plain,
            },
            x: plain.fg(x).bold(),
            o: plain.fg(o).bold(),
            faint,
            line: faint,
            strong: plain.bold(),
            focus: plain.fg(focus).bold(),
            selected: plain.fg(focus).bold(),
            good: plain.fg(good).bold(),
            bad: plain.fg(bad).bold(),
            ascii: name == ThemeName::Ascii || !capabilities.unicode,
            has_surfaces: false,
            has_stones: false,
            has_discs: false,
        }
    }

    fn slate() -> Self {
        let style = |ink: slate::Ink| Style::new().fg(Color::Indexed(ink.usual));
        Self {
            base: Style::new(),
            x: style(slate::X).bold(),
            o: style(slate::O).bold(),
            faint: style(slate::FAINT),
            line: style(slate::LINE),
            strong: style(slate::STRONG).bold(),
            focus: style(slate::FOCUS).bold(),
            selected: Style::new()
                .fg(stone(Mark::X))
                .bg(Surface::Cursor.colour())
                .bold(),
            good: style(slate::GOOD).bold(),
            bad: style(slate::BAD).bold(),
            ascii: false,
            has_surfaces: true,
            has_stones: false,
            has_discs: false,
        }
    }

    /// The same theme, with the sides as this game shows them.
    #[must_use]
    pub fn on(self, kind: GameKind) -> Self {
        Self {
            has_stones: self.has_surfaces && kind.is_played_with_stones(),
            ..self
        }
    }

    /// Lays a surface under whatever in `area` has none yet, so the topmost is painted first.
    pub fn paint(&self, surface: Surface, area: Rect, buffer: &mut Buffer) {
        if self.has_surfaces {
            for row in area.intersection(buffer.area).rows() {
                let start = buffer.index_of(row.x, row.y);
                for cell in &mut buffer.content[start..][..row.width.into()] {
                    surface.paint(cell);
                }
            }
        }
    }

    /// The last pass over a frame, so that no widget needs to know of the background or of ASCII.
    pub fn finish(&self, buffer: &mut Buffer) {
        self.paint(Surface::Window, buffer.area, buffer);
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
                if let Some(glyph) = cell.symbol().chars().next().and_then(ascii::to_ascii) {
                    cell.set_char(glyph);
                }
            }
        }
    }

    /// The style of words that belong to a side.
    pub fn mark(&self, mark: Mark) -> Style {
        match (mark, self.has_stones) {
            (Mark::X, false) => self.x,
            (Mark::O, false) => self.o,
            (Mark::X, true) => self.faint,
            (Mark::O, true) => self.strong,
        }
    }

    /// The style of a large mark.
    pub fn drawn_mark(&self, mark: Mark) -> Style {
        if self.has_surfaces && mark == Mark::X {
            Style::new().fg(Color::Indexed(slate::DRAWN_X.usual))
        } else {
            self.mark(mark)
        }
    }

    /// The style of writing on a stone.
    pub fn on_stone(&self, mark: Mark) -> Style {
        Style::new().fg(stone(mark.other())).bg(stone(mark)).bold()
    }
}
