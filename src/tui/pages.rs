//! What is on the two screens that scroll: help and statistics.

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::wrap::{padded, wrap};
use crate::store::Row;
use crate::tui::app::App;
use crate::tui::keys::{BINDINGS, Context};
use crate::tui::layout::Layout;

const WIDEST: u16 = 66;
const KEY_COLUMN: u16 = 7;
const CHART_WIDTH: u16 = 30;

pub type Line = Vec<(String, Style)>;

pub fn lines(app: &App, body: Rect) -> Vec<Line> {
    // The last column is kept for the arrows.
    let width = WIDEST.min(body.width - 1);
    if app.context() == Context::Help {
        help(app, width)
    } else {
        stats(app, width)
    }
}

pub fn most_scroll(app: &App) -> usize {
    Layout::new(app, app.area).map_or(0, |layout| {
        lines(app, layout.body)
            .len()
            .saturating_sub(layout.body.height.into())
    })
}

fn paragraph(text: &str, width: u16, style: Style) -> impl Iterator<Item = Line> + use<> {
    wrap(text, width)
        .into_iter()
        .map(move |line| vec![(line, style)])
}

fn help(app: &App, width: u16) -> Vec<Line> {
    let (text, theme) = (app.text, app.theme());
    let mut lines: Vec<Line> = paragraph(text.help_rules(), width, Style::new())
        .chain([Vec::new()])
        .collect();
    for (name, phrase) in BINDINGS
        .iter()
        .filter_map(|binding| Some((binding.name, binding.help?)))
    {
        for (index, line) in wrap(phrase(text), width - KEY_COLUMN)
            .into_iter()
            .enumerate()
        {
            lines.push(vec![
                (
                    padded(if index == 0 { name } else { "" }, KEY_COLUMN.into()),
                    theme.focus,
                ),
                (line, Style::new()),
            ]);
        }
    }
    lines
}

fn stats(app: &App, width: u16) -> Vec<Line> {
    let (text, theme, stats) = (app.text, app.theme(), &app.stats);
    let mut lines: Vec<Line> = vec![vec![(text.statistics().into(), theme.strong)], Vec::new()];
    for row in &stats.rows {
        lines.extend(paragraph(&text.row_title(row), width, theme.strong));
        lines.push(chart(
            row,
            CHART_WIDTH.min(width),
            [theme.good, Style::new(), theme.bad],
        ));
        lines.extend(
            text.row_details(row)
                .iter()
                .flat_map(|detail| paragraph(detail, width, Style::new()))
                .chain([Vec::new()]),
        );
    }
    lines.extend(paragraph(
        if stats.rows.is_empty() {
            text.no_results()
        } else {
            text.chart_legend()
        },
        width,
        theme.faint,
    ));
    lines.extend(paragraph(
        &text.puzzles_solved(stats.puzzles_solved),
        width,
        Style::new(),
    ));
    lines
}

/// A bar shared among the wins, the draws and the losses.
fn chart(row: &Row, width: u16, styles: [Style; 3]) -> Line {
    let counts = [0, 1, 2].map(|kind| row.unaided.counts()[kind] + row.aided.counts()[kind]);
    let total = counts.iter().sum::<u64>().max(1);
    let edge = |kinds: usize| {
        ((counts[..kinds].iter().sum::<u64>() * u64::from(width) + total / 2) / total) as usize
    };
    (0..3)
        .map(|kind| {
            (
                ["█", "▒", "░"][kind].repeat(edge(kind + 1) - edge(kind)),
                styles[kind],
            )
        })
        .collect()
}
