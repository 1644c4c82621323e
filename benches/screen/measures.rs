//! Each row of the table.

use std::path::{Path, PathBuf};
use std::time::Instant;

use crate::common::median;
use crate::floor;
use crate::subject::Subject;

const GAME: &str = env!("CARGO_BIN_EXE_noughts");
const ROUNDS: usize = 400;
const STORED_GAMES: usize = 100_000;

struct Bench {
    floor: PathBuf,
    home: tempfile::TempDir,
}

fn row(name: &str, game: f64, floor: f64, unit: &str) {
    println!(
        "| {name} | {game:.2} {unit} | {floor:.2} {unit} | {:.2} |",
        game / floor
    );
}

impl Bench {
    fn floor(&self) -> Subject {
        Subject::start(&self.floor, "floor", self.home.path())
    }

    fn game(&self, arguments: &str) -> Subject {
        Subject::start(Path::new(GAME), arguments, self.home.path())
    }

    fn first_frame(&self, name: &str) {
        let (game, floor) = (0..ROUNDS)
            .map(|_| (self.game("").first_frame, self.floor().first_frame))
            .unzip();
        row(name, median(game), median(floor), "ms");
    }

    /// Times `round` in turns with a key in the floor program, so that both meet the same load.
    fn keys(&self, name: &str, arguments: &str, mut round: impl FnMut(&mut Subject, usize) -> f64) {
        let mut game = self.game(arguments);
        let mut floor = self.floor();
        let (game, floor) = (0..ROUNDS)
            .map(|index| (round(&mut game, index), floor.press("l")))
            .unzip();
        row(name, median(game), median(floor), "ms");
    }

    /// The coach's answer must be in the very frame that is timed.
    fn coach(&self, name: &str, before: &str, key: &str, answer: &str, after: &str) {
        self.keys(name, "play --two-players", |game, _| {
            for key in before.chars() {
                game.press(&key.to_string());
            }
            let time = game.press(key);
            assert!(
                game.shows(answer),
                "{name}: the answer came after the frame"
            );
            for key in after.chars() {
                game.press(&key.to_string());
            }
            time
        });
    }

    /// The first hint of a run includes solving the game.
    fn cold_hint(&self, variant: &str, answer: &str) {
        let round = |_| {
            let mut game = self.game(&format!("play --variant {variant}"));
            // The first press only says that the hint costs a star.
            game.press("t");
            game.rest(20);
            let time = game.press("t");
            assert!(
                game.shows(answer),
                "{variant}: the answer came after the frame"
            );
            time
        };
        println!(
            "| first hint in {variant}, median of 40 | {:.1} ms | | |",
            median((0..40).map(round).collect())
        );
    }

    /// From Enter on a day's hard puzzle until it can be played.
    fn dailies(&self) {
        let round = |day| {
            let mut game = self.game(&format!("daily 2026-01-{day:02}"));
            game.press("j");
            game.press("j");
            let pressed = Instant::now();
            game.press("\r");
            while !game.shows("Your move") {
                game.rest(1);
            }
            pressed.elapsed().as_secs_f64() * 1e3
        };
        let longest = (1..=31).map(round).fold(0.0, f64::max);
        println!("| key to a hard daily puzzle, longest of 31 | {longest:.1} ms | | |");
    }

    /// From a move on one screen to its frame on the friend's, in turns with a move at one keyboard.
    fn across_loopback(&self, mover: &str) {
        let mark = if mover == "host" { "x" } else { "o" };
        let mut host = self.game(&format!(
            "host --bind 127.0.0.1 --port 0 --new --mark {mark}"
        ));
        host.rest(300);
        let mut guest = self.game(&host.row_after("noughts "));
        guest.rest(300);
        let mut local = self.game("play --two-players");
        let mut players = [&mut host, &mut guest];
        players.rotate_left(usize::from(mover != "host"));
        let round = |_| {
            let [mover, friend] = &mut players;
            // Slowly enough that the link does not pace itself.
            mover.rest(10);
            friend.rest(10);
            let pressed = Instant::now();
            mover.type_without_waiting("5");
            let remote = friend.frame(pressed);
            assert!(friend.shows("played b2"), "the move came after the frame");
            mover.press("u");
            friend.rest(10);
            friend.press("y");
            local.rest(20);
            let here = local.press("5");
            local.press("u");
            (remote, here)
        };
        let (remote, here) = (0..ROUNDS).map(round).unzip();
        row(
            &format!("the {mover}'s key to the friend's frame, beside our own key to frame"),
            median(remote),
            median(here),
            "ms",
        );
        host.rest(300);
        let before = host.processor_time();
        host.rest(9000);
        println!(
            "| processor time in 9 s of waiting for a friend's move | {:.3} ms | | |",
            host.processor_time() - before
        );
    }

    fn stopping(&self, key: &str) -> f64 {
        let mut game = self.game("play --size 20 --level master");
        game.press("\r");
        game.rest(100);
        assert!(game.is_working());
        let pressed = Instant::now();
        game.type_without_waiting(key);
        while game.is_working() {
            std::thread::sleep(std::time::Duration::from_micros(200));
        }
        pressed.elapsed().as_secs_f64() * 1e3
    }
}

pub fn run() -> std::io::Result<()> {
    if std::env::args()
        .nth(1)
        .is_some_and(|argument| argument == "floor")
    {
        return floor::run();
    }
    let bench = Bench {
        floor: std::env::current_exe()?,
        home: tempfile::tempdir()?,
    };
    println!("| median of {ROUNDS} | noughts | floor | ratio |\n|---|---|---|---|");
    bench.first_frame("first frame");
    bench.keys("key to frame: cursor", "play", |game, index| {
        game.press(["h", "l"][index % 2])
    });
    bench.keys(
        "key to frame: cursor in ultimate",
        "play --variant ultimate",
        |game, index| game.press(["h", "l"][index % 2]),
    );
    bench.keys("key to frame: a move", "play", |game, _| {
        (game.press("r"), game.press("5")).1
    });
    bench.keys(
        "key to frame: master thinking on 20×20",
        "play --size 20 --level master",
        |game, index| {
            if index % 25 == 0 {
                game.press("r");
                game.press("\r");
            }
            assert!(game.shows("Thinking"));
            game.press(["h", "l"][index % 2])
        },
    );
    bench.keys(
        "key to frame: the analysis board thinking",
        "analyse --size 15 h8i9g9",
        |game, index| {
            assert!(game.is_working());
            game.press(["h", "l"][index % 2])
        },
    );
    bench.coach("key to hint", "r", "t", "open lines", "");
    bench.coach("key to move values", "r", "v", "draw", "");
    bench.coach("key to review", "r1593748j", "\r", "mistake", "\x1b");

    bench.across_loopback("guest");
    bench.across_loopback("host");
    let mut analysis = bench.game("analyse --size 15 h8i9g9");
    std::thread::sleep(std::time::Duration::from_secs(20));
    println!(
        "| resident after 20 s of analysis on 15×15 | {:.1} MB | | |",
        analysis.resident_megabytes()
    );
    analysis.type_without_waiting("q");
    drop(analysis);
    bench.dailies();
    bench.cold_hint("three-marks", "forced win");
    bench.cold_hint("misere", "only move");
    let mut game = bench.game("play --level medium");
    let mut floor = bench.floor();
    for key in "ttdd1tv9".chars() {
        game.press(&key.to_string());
    }
    for subject in [&mut game, &mut floor] {
        subject.rest(500);
    }
    row(
        "resident, after a trap, master, hint and values on 3×3",
        game.resident_megabytes(),
        floor.resident_megabytes(),
        "MB",
    );
    let before = [game.processor_time(), floor.processor_time()];
    game.rest(3000);
    println!(
        "| processor time in 3 s idle | {:.3} ms | {:.3} ms | |",
        game.processor_time() - before[0],
        floor.processor_time() - before[1]
    );
    drop(game);
    for (name, key) in [("restart", "r"), ("menu", "\x1b"), ("quit", "q")] {
        let longest = (0..20).map(|_| bench.stopping(key)).fold(0.0, f64::max);
        println!("| {name} to master stopped, longest of 20 | {longest:.1} ms | | |");
    }

    bench.first_frame("first frame with friends' series to continue");

    let bench = Bench {
        home: tempfile::tempdir()?,
        ..bench
    };
    let mut game = bench.game("play --level medium");
    game.press("5");
    game.rest(300);
    drop(game);
    assert!(bench.home.path().join("playing").read_dir()?.count() > 0);
    bench.first_frame("first frame with a game to continue");
    std::fs::create_dir_all(bench.home.path().join("games"))?;
    let record = "noughts game 1\nsize: 3x3\nwin: 3\nx: human\no: hard\nmoves: a1 b2 c3 c1 a3 a2 b3\nresult: x\n";
    (0..STORED_GAMES).try_for_each(|number| {
        std::fs::write(
            bench.home.path().join(format!("games/{number}.txt")),
            record,
        )
    })?;
    bench.first_frame(&format!("first frame with {STORED_GAMES} games stored"));

    for name in 2..=10 {
        drop(bench.game(&format!("play --as {name}")));
    }
    let days = chrono::DateTime::<chrono::Local>::from(std::time::SystemTime::now()).date_naive()
        - chrono::Days::new(3652);
    let days: serde_json::Map<_, _> = (days.iter_days().take(3653))
        .map(|day| (day.to_string(), "12s+".into()))
        .collect();
    let progress = serde_json::json!({
        "version": 4, "lessons": [], "game": "classic", "theme": "mixed", "difficulty": "easy", "dailies": days,
    });
    std::fs::write(
        bench.home.path().join("progress.json"),
        progress.to_string(),
    )?;
    let mut game = bench.game("");
    game.rest(300);
    assert!(game.shows("Player 1") && game.shows("3653 days in a row"));
    drop(game);
    bench.first_frame("the same with ten players and ten years of dailies");
    Ok(())
}
