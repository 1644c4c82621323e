//! The Gomocup protocol, through which Piskvork and other managers play the engine.

mod command;
mod info;
mod input;

use std::io::{self, BufRead, Write};
use std::time::Instant;

use rand::SeedableRng;

use self::command::{Command, Unreadable};
use self::info::MatchInfo;
use crate::ai::{self, swap2};
use crate::coach;
use crate::engine::{Engine, Rng, Stop, Strength};
use crate::rules::{Cell, GameKind, Mark, Position, Ruleset, State};

/// A cell, and whether the mark in it is the engine's own.
type Stone = (Cell, bool);
type Answer = Result<Option<String>, String>;

struct Brain {
    engine: Engine,
    rng: Rng,
    info: MatchInfo,
    stop: Stop,
    win: usize,
    rules: Option<Ruleset>,
    stones: Vec<Stone>,
    /// Whether the last request for a move was legal, but was refused for its terms.
    is_move_owed: bool,
    incoming: Option<Incoming>,
}

/// The lines before `DONE`, each none if it was malformed.
enum Incoming {
    Board(Vec<Option<Stone>>),
    Swap2(Vec<Option<Cell>>),
}

impl Incoming {
    /// One line too many is enough to be refused, and bounds the memory.
    fn add(&mut self, line: &str) {
        match self {
            Self::Board(stones) if stones.len() <= Ruleset::MAX_CELLS => {
                stones.push(command::stone(line))
            }
            Self::Swap2(cells) if cells.len() <= Ruleset::MAX_CELLS => {
                cells.push(command::point(line))
            }
            _ => {}
        }
    }
}

fn points(cells: &[Cell]) -> String {
    let points: Vec<String> = cells
        .iter()
        .map(|cell| format!("{},{}", cell.col(), cell.row()))
        .collect();
    points.join(" ")
}

/// Answers commands until `END` or the end of the input. Of `defaults`, `START` replaces the size
/// and `INFO rule` the rule.
pub fn run(
    input: impl BufRead + Send + 'static,
    output: &mut impl Write,
    threads: usize,
    defaults: Ruleset,
) -> io::Result<()> {
    let reader = input::InputReader::start(input)?;
    let mut brain = Brain {
        engine: Engine::default(),
        rng: Rng::seed_from_u64(0),
        info: MatchInfo::new(threads, defaults),
        win: defaults.win(),
        stop: Stop::default(),
        rules: None,
        stones: Vec::new(),
        is_move_owed: false,
        incoming: None,
    };
    for (line, stop) in reader.lines() {
        brain.stop = stop;
        let reply = brain.hear(&line);
        if reader.has_ended() {
            break;
        }
        match reply {
            Ok(None) => continue,
            Ok(Some(reply)) => writeln!(output, "{reply}")?,
            Err(reason) => writeln!(output, "ERROR {reason}")?,
        }
        output.flush()?;
    }
    Ok(())
}

impl Brain {
    fn hear(&mut self, line: &str) -> Answer {
        let command = Command::parse(line);
        if let Some(mut incoming) = self.incoming.take()
            && command != Ok(Command::End)
        {
            if line.eq_ignore_ascii_case("DONE") {
                return match incoming {
                    Incoming::Board(lines) => {
                        let stones = lines.into_iter().collect::<Option<_>>();
                        self.reply_to(
                            stones.ok_or("each line of BOARD must be x,y,1 or x,y,2")?,
                            Instant::now(),
                        )
                    }
                    Incoming::Swap2(lines) => {
                        let cells: Option<Vec<Cell>> = lines.into_iter().collect();
                        self.open(&cells.ok_or("each line of SWAP2BOARD must be x,y")?)
                    }
                };
            }
            incoming.add(line);
            self.incoming = Some(incoming);
            return Ok(None);
        }
        match command {
            Ok(command) => self.obey(command),
            Err(Unreadable::Unknown) => Ok(Some("UNKNOWN not a Gomocup command".into())),
            Err(Unreadable::Arguments(form)) => Err(format!("expected {form}")),
        }
    }

    fn obey(&mut self, command: Command) -> Answer {
        let asked = Instant::now();
        match command {
            Command::Start { width, height } => self
                .start(Ruleset::new(height, width, self.win).map_err(|error| error.to_string())?),
            Command::Restart => self.start(self.rules()?),
            Command::Begin => self.reply_to(self.stones.clone(), asked),
            // The manager asks again, after an error about its terms.
            Command::Turn(cell)
                if self.is_move_owed && self.stones.last() == Some(&(cell, false)) =>
            {
                self.reply_to(self.stones.clone(), asked)
            }
            Command::Turn(cell) => {
                self.reply_to([&self.stones[..], &[(cell, false)]].concat(), asked)
            }
            Command::Takeback(cell) => {
                self.stones.remove(
                    self.stones
                        .iter()
                        .position(|stone| stone.0 == cell)
                        .ok_or("that point is empty")?,
                );
                Ok(Some("OK".into()))
            }
            Command::Board => {
                self.incoming = Some(Incoming::Board(Vec::new()));
                Ok(None)
            }
            Command::Swap2Board => {
                self.incoming = Some(Incoming::Swap2(Vec::new()));
                Ok(None)
            }
            Command::Info { key, value } => {
                self.info.set(&key, &value);
                Ok(None)
            }
            Command::About => Ok(Some(format!(
                r#"name="noughts", version="{}""#,
                env!("CARGO_PKG_VERSION")
            ))),
            Command::End => Ok(None),
        }
    }

    fn rules(&self) -> Result<Ruleset, &'static str> {
        self.rules.ok_or("START must come first")
    }

    fn start(&mut self, rules: Ruleset) -> Answer {
        self.rules = Some(rules);
        self.stones.clear();
        self.info.new_game();
        Ok(Some("OK".into()))
    }

    /// Swap2's turn after these marks: three of its own, `SWAP` for X, or a move as O.
    fn open(&mut self, cells: &[Cell]) -> Answer {
        let asked = Instant::now();
        let rules = self.info.rules(self.rules()?);
        self.info.check(rules)?;
        if !GameKind::Line(rules).has_swap2() {
            return Err("swap2 needs five in a row on a large board".into());
        }
        let as_x = |cells: &[Cell]| -> Vec<Stone> {
            cells
                .iter()
                .copied()
                .zip([true, false].into_iter().cycle())
                .collect()
        };
        let budget = self.info.budget(asked, &self.stop);
        let reply = match cells.len() {
            0 => {
                let cells = swap2::level_opening(rules, &mut self.rng, &budget.by_stop());
                self.stones = as_x(&cells);
                points(&cells)
            }
            3 | 5 => {
                let position = Position::from_moves(rules, cells)
                    .map_err(|error| format!("illegal position: {error}"))?;
                if swap2::better_side(&position, &budget.share(0.6).by_stop()) == Mark::O {
                    let as_o = as_x(cells).into_iter().map(|(cell, is_x)| (cell, !is_x));
                    return self.reply_to(as_o.collect(), asked);
                }
                self.stones = as_x(cells);
                "SWAP".into()
            }
            _ => return Err("SWAP2BOARD takes no marks, three or five".into()),
        };
        self.info.charge(asked.elapsed());
        Ok(Some(reply))
    }

    /// Moves in the position that `stones` make, which becomes the game only if it is legal.
    fn reply_to(&mut self, stones: Vec<Stone>, asked: Instant) -> Answer {
        let rules = self.info.rules(self.rules()?);
        let own = Mark::after(stones.len());
        let marks = stones
            .iter()
            .map(|&(cell, is_own)| (cell, if is_own { own } else { own.other() }));
        let position = Position::from_marks(rules, marks)
            .map_err(|error| format!("illegal position: {error}"))?;
        self.is_move_owed = false;
        if let Err(complaint) = self.info.check(rules) {
            // The manager has the stones on its board, whatever else was wrong.
            self.stones = stones;
            self.is_move_owed = true;
            return Err(complaint);
        }
        let budget = self.info.budget(asked, &self.stop);
        let position = State::Line(position);
        let cell = ai::choose_move(
            &mut self.engine,
            &position,
            Strength::MASTER,
            &mut self.rng,
            &budget,
        )
        .ok_or("the game is over")?;
        let (line, depth) =
            coach::variation_after_choice(&mut self.engine, &position, cell, &budget);
        self.stones = stones;
        self.stones.push((cell, true));
        self.info.charge(asked.elapsed());
        let depth = depth.min(budget.max_depth.unwrap_or(depth));
        let score = line.evaluation.expectation(position.kind());

        Ok(Some(format!(
            "MESSAGE depth {depth} score {score:.3} line {}\n{}",
            points(&line.moves),
            points(&[cell])
        )))
    }
}
