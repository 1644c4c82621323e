//! `noughts review`.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use serde_json::{Value as Json, json};

use super::{Failure, progress};
use crate::coach::{Review, Standing, Verdict};
use crate::engine::{Budget, Engine, Limit, Value, all_cores};
use crate::formats::{self, BoardChoice, Cause, ReadError, record};
use crate::preferences::Variant;
use crate::rules::Cell;
use crate::text::{Text, plainly};

const BAR_WIDTH: usize = 30;

pub fn run(
    file: &Path,
    json: bool,
    board: BoardChoice,
    text: Text,
    output: &mut impl Write,
) -> Result<(), Failure> {
    if board.size.is_some()
        || board
            .variant
            .is_some_and(|variant| variant != Variant::Standard)
    {
        super::suited(board.game_or_classic(), text)?;
    }
    let content = if file == Path::new("-") {
        formats::read_text(io::stdin())
    } else {
        File::open(file)
            .map_err(Cause::from)
            .and_then(formats::read_text)
    };
    let reading = content
        .map_err(ReadError::from)
        .and_then(|content| formats::read_game(&content.text, board))
        .map_err(|error| match error {
            ReadError {
                line: None,
                cause: cause @ Cause::Board(_),
            } if board.win.is_some() => Failure::Usage(text.cause(&cause)),
            ReadError {
                line: None,
                cause: cause @ Cause::Unsuited(..),
            } => Failure::Usage(text.cause(&cause)),
            _ => Failure::Other(text.read_error(&file.to_string_lossy(), &error)),
        })?;
    if let Some(error) = &reading.dropped_move {
        let warning = [
            text.read_error(&file.to_string_lossy(), error),
            text.last_move_dropped().into(),
        ];
        let _ = writeln!(io::stderr(), "noughts: {}", text.sentences(warning));
    }
    let game = reading.game;
    let mut review = Review::of(&game);
    let done = AtomicUsize::new(0);
    let total = review.progress().1;
    let describe = |_| {
        let done = done.load(Relaxed);
        format!(
            "[{:<BAR_WIDTH$}] {}",
            "#".repeat(BAR_WIDTH * done / total),
            text.review_progress(done, total)
        )
    };
    let budget = Budget::new(Limit::None).with_threads(all_cores());
    progress::while_showing(describe, || {
        review.complete(&mut Engine::default(), &budget, &mut |review| {
            done.store(review.progress().0, Relaxed)
        })
    });
    let report = if json {
        to_json(&review, text).to_string()
    } else {
        plainly(&text.review_report(&review).join("\n"))
    };
    Ok(writeln!(output, "{report}")?)
}

fn to_json(review: &Review, text: Text) -> Json {
    let names = |cells: Option<&Vec<Cell>>| {
        cells
            .into_iter()
            .flatten()
            .map(Cell::to_string)
            .collect::<Vec<_>>()
    };
    let describe = |(index, cell): (usize, &Cell)| {
        let lesson = review.lesson(index);
        json!({
            "cell": cell.to_string(),
            "mark": review.to_move(index).id(),
            "verdict": match review.verdict(index) {
                Verdict::Good => "good",
                Verdict::Mistake => "mistake",
                Verdict::Unknown => "unknown",
            },
            "before": Value::id(review.standing(index).and_then(Standing::value)),
            "after": Value::id(review.standing(index + 1).map(Standing::for_last_mover).and_then(Standing::value)),
            "better": names(lesson.map(|lesson| &lesson.better)),
            "punishment": names(lesson.map(|lesson| &lesson.punishment)),
            "comment": text.lesson(review, index),
        })
    };
    json!({
        "moves": review.moves().iter().enumerate().map(describe).collect::<Vec<_>>(),
        "result": record::result_id(review.outcome()),
        "turning_point": review.turning_point().map(|index| index + 1),
    })
}
