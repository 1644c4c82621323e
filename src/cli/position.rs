//! `noughts move` and `noughts solve`.

use std::io::Write;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use rand::SeedableRng;
use serde_json::json;

use super::arguments::{MoveArgs, SolveArgs};
use super::records::{self, Given};
use super::{Failure, environment, names, progress, rounded};
use crate::ai;
use crate::ai::MASTER_TIME;
use crate::coach;
use crate::engine::{Budget, Engine, Limit, Rng, Value};
use crate::formats::BoardChoice;
use crate::game::study::ROOT;
use crate::rules::{GameKind, State};
use crate::text::Text;

/// The most that the solver's table may grow to.
const SOLVER_BYTES: usize = 1 << 30;

fn position(moves: &[String], board: BoardChoice, text: Text) -> Result<State, Failure> {
    let kind = super::suited(board.game_or_classic(), text)?;
    Ok(super::game_of(moves, kind, text)?.position().clone())
}

pub fn print_move(
    options: &MoveArgs,
    board: BoardChoice,
    text: Text,
    output: &mut impl Write,
) -> Result<(), Failure> {
    let position = position(&options.played, board, text)?;
    let budget = Budget::new(Limit::time(
        options.time.map_or(MASTER_TIME, Duration::from_millis),
    ))
    .with_threads(options.threads.count());
    let mut rng = Rng::seed_from_u64(environment::seed(options.seed));
    let mut engine = Engine::default();
    let text = text.on(position.kind());
    let strength =
        super::strength(&options.strength, position.kind(), text)?.unwrap_or(options.level.into());
    let cell = ai::choose_move(&mut engine, &position, strength, &mut rng, &budget)
        .ok_or_else(|| Failure::Usage(text.game_over().into()))?;
    if !options.json {
        return Ok(writeln!(output, "{}", text.name(cell))?);
    }
    let (line, depth) = coach::variation_after_choice(&mut engine, &position, cell, &budget);
    let report = json!({
        "move": text.name(line.moves[0]).to_string(),
        "score": rounded(line.evaluation.expectation(position.kind())),
        "value": Value::id(line.evaluation.value()),
        "depth": depth,
        "line": names(&line.moves, text),
    });
    Ok(writeln!(output, "{report}")?)
}

pub fn solve(
    options: &SolveArgs,
    board: BoardChoice,
    text: Text,
    output: &mut impl Write,
) -> Result<(), Failure> {
    let (position, text) = if records::is_a_record(&options.given) {
        let given = Given::new(
            &options.given,
            &options.choice,
            board,
            GameKind::CLASSIC,
            text,
        );
        let study = given.only(given.bytes()?)?.study;
        records::warn_if_cut_short(&study, text);
        (
            study.position_at(study.end_from(ROOT)),
            text.of_study(&study),
        )
    } else {
        (
            position(&[records::joined(&options.given)], board, text)?,
            text,
        )
    };
    let limit = Limit::time(Duration::from_millis(options.time));
    let budget = Budget {
        threads: options.threads.count(),
        memory: SOLVER_BYTES,
        ..Budget::new(limit)
    };
    let mut engine = Engine::default();
    let nodes = engine.solver.node_counter();
    let describe =
        |time: Duration| text.solving(nodes.load(Relaxed), time.as_secs(), options.time / 1000);
    let (solution, moves) = progress::while_showing(describe, || {
        if options.moves {
            let (solution, moves) = ai::solve_with_moves(&mut engine, &position, &budget);
            (solution, Some(moves))
        } else {
            (ai::solve(&mut engine, &position, &budget), None)
        }
    });
    let value = solution.map(|found| found.value);
    let text = text.on(position.kind());
    let work = nodes.load(Relaxed);
    if !options.json {
        // Finding a short line may take longer than the proof did.
        writeln!(output, "{}", text.solved_value(value, position.to_move()))?;
        output.flush()?;
    }
    let is_decisive = matches!(value, Some(Value::Win | Value::Loss));
    let line = is_decisive
        .then(|| ai::winning_line(&mut engine, &position, &budget))
        .flatten();
    let first = line.as_ref().and_then(|line| line.first().copied());
    let best = first.or(solution.and_then(|found| found.best));
    if options.json {
        let mut report = json!({ "value": Value::id(value), "best": best.map(|cell| text.name(cell).to_string()), "nodes": work });
        report["line"] = json!(line.map(|line| names(&line, text)));
        if let Some(moves) = moves {
            report["moves"] = moves
                .into_iter()
                .map(|(cell, value)| (text.name(cell).to_string(), json!(Value::id(value))))
                .collect::<serde_json::Map<_, _>>()
                .into();
        }
        return Ok(writeln!(output, "{report}")?);
    }
    if let Some(cell) = best {
        writeln!(output, "{}", text.best_move(cell))?;
    }
    if let Some(line) = line.filter(|line| !line.is_empty()) {
        writeln!(output, "{}", text.winning_line(&text.names(&line, " ")))?;
        if let Some(trap) = text.trap_in(&position, &line) {
            writeln!(output, "{trap}")?;
        }
    }
    for (cell, value) in moves.unwrap_or_default() {
        writeln!(output, "  {:<3} {}", text.name(cell), text.value(value))?;
    }
    Ok(writeln!(output, "{}", text.nodes(work))?)
}
