//! `noughts review`.

use std::io::Write;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use serde_json::{Value as Json, json};

use super::{Failure, arguments, names, progress, records, rounded};
use crate::coach::{Effort, Evaluation, Grade, Review, Verdict};
use crate::engine::{Budget, Engine, Limit, Value, all_cores};
use crate::formats::{BoardChoice, record};
use crate::rules::{Cell, Choice, Mark, Move};
use crate::text::{Text, plainly};

const BAR_WIDTH: usize = 30;

pub fn run(
    options: &arguments::ReviewArgs,
    board: BoardChoice,
    text: Text,
    output: &mut impl Write,
) -> Result<(), Failure> {
    let given = records::Given::of(&options.record, board, text);
    let study = given.only(given.bytes()?)?.study;
    records::warn_if_cut_short(&study, text);
    let mut review = Review::of(study.main_line());
    let text = text.of_study(&study);
    let done = AtomicUsize::new(0);
    let describe = |_| {
        let done = done.load(Relaxed);
        format!(
            "[{:<BAR_WIDTH$}] {}",
            "#".repeat(BAR_WIDTH * done / 100),
            text.review_progress(done)
        )
    };
    let budget = Budget::new(Limit::None).with_threads(all_cores());
    let effort = options.time.map_or_else(Effort::default, |time| {
        Effort::Time(Duration::from_millis(time))
    });
    progress::while_showing(describe, || {
        review.complete(&mut Engine::default(), &budget, effort, &mut |review| {
            done.store(review.percent_done(), Relaxed)
        })
    });
    let report = if options.json {
        to_json(&review, study.is_rule_assumed(), text).to_string()
    } else {
        plainly(&text.review_report(&review, &study).join("\n"))
    };
    Ok(writeln!(output, "{report}")?)
}

fn to_json(review: &Review, is_rule_assumed: bool, text: Text) -> Json {
    let names = |cells: Option<&Vec<Cell>>| names(cells.map_or(&[], |cells| cells), text);
    let describe = |(index, played): (usize, &Move)| {
        let annotation = review.annotation(index);
        json!({
            "cell": played.map(|cell| text.name(cell)).to_string(),
            "grade": review.grade(index).map(Grade::id),
            "opening": review.is_of_opening(index),
            "score": review.score(index).map(rounded),
            "mark": review.to_move(index).id(),
            "verdict": match review.verdict(index) {
                Verdict::Good => "good",
                Verdict::Mistake => "mistake",
                Verdict::Unknown => "unknown",
            },
            "before": Value::id(review.evaluation(index).and_then(Evaluation::value)),
            "after": Value::id(review.evaluation_after(index).and_then(Evaluation::value)),
            "better": names(annotation.map(|annotation| &annotation.better)),
            "punishment": names(annotation.map(|annotation| &annotation.punishment)),
            "comment": text.annotation(review, index),
        })
    };
    json!({
        "moves": review.moves().iter().enumerate().map(describe).collect::<Vec<_>>(),
        "game": review.kind().to_string(),
        "rule_assumed": is_rule_assumed,
        "cut_short": review.is_cut_short(),
        "result": record::result_id(review.outcome()),
        "turning_point": review.turning_point().map(|index| index + 1),
        "turning_points": review.turning_points().iter().map(|index| index + 1).collect::<Vec<_>>(),
        "accuracy": { "x": review.accuracy(Mark::X).map(rounded), "o": review.accuracy(Mark::O).map(rounded) },
    })
}
