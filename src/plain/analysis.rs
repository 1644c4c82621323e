//! The analysis board where there is no screen: one position, and the engine's lines.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use super::diagram::diagram;
use crate::coach::{self, Analysis};
use crate::engine::{Budget, Engine, Limit, Stop, all_cores};
use crate::game::study::Study;
use crate::session::Known;
use crate::text::{Text, plainly};

const TIME: Duration = Duration::from_secs(2);

pub fn analyse(study: &Study, text: Text, output: &mut impl Write) -> io::Result<()> {
    let position = &study.position();
    let text = text.of_study(study);
    if position.kind().is_played_with_stones() {
        writeln!(output, "{}", plainly(&text.rule_and_flags(study)))?;
    }
    writeln!(output, "{}", diagram(position, text))?;
    let known = Known::of(study);
    for comment in text.comments(study, &known) {
        writeln!(output, "{comment}")?;
    }
    if !known.moves.is_empty() {
        writeln!(
            output,
            "{}",
            text.comes_next(&text.names(&known.moves, " "))
        )?;
    }
    if let Some(ending) = text.ending(position) {
        return writeln!(output, "{ending}");
    }
    let budget = Budget {
        threads: all_cores(),
        stop: Stop::default().or_at(Some(Instant::now() + TIME)),
        ..Budget::new(Limit::None)
    };
    let mut analysis = Analysis::default();
    coach::think(&mut Engine::default(), position, &budget, &mut |deeper| {
        analysis = deeper
    });
    writeln!(
        output,
        "{} ({})",
        text.best_for(position.to_move()),
        text.reach_of(&analysis)
    )?;
    for line in &analysis.lines {
        writeln!(
            output,
            "  {}",
            plainly(&text.variation(line, position.kind()))
        )?;
    }
    Ok(())
}
