//! The plain mode's words that choose what is played next.

use std::io;

use super::{Mode, Plain, words};
use crate::engine::{Stop, Strength};
use crate::formats::BoardChoice;
use crate::game::clock::TimeControl;
use crate::game::{OpeningRule, Seats};
use crate::rules::GameKind;
use crate::store::Setting;

pub fn named_game(name: &str) -> Option<GameKind> {
    let mut games = GameKind::NAMED.into_iter().map(|(kind, _)| kind);
    GameKind::from_name(name)
        .or_else(|| games.find(|&kind| words::is_in_chinese(name, |text| text.game_name(kind))))
}

impl Plain<'_> {
    pub(super) fn set_level(&mut self, name: &str) -> io::Result<()> {
        let level = words::choice(name, |text, level| text.level(level).into());
        let Some(strength) = level.map(Strength::from).or(Strength::parse(name)) else {
            return self.say(self.text().plain_unknown_level());
        };
        let is_in_game = matches!(self.mode, Mode::Game | Mode::Asking(_));
        let kind = self.current_kind();
        if strength != strength.on(kind) {
            return self.say(self.text().needs_large_board());
        }
        self.level = Some(strength);
        for kind in [kind, self.settings.game] {
            self.settings.set(Setting::Level(kind, self.level));
        }
        if is_in_game {
            self.playing.set_strength(strength);
        }
        self.say(&self.text().strength_set(strength, kind))?;
        if is_in_game {
            self.say_all(self.text().counted_lower(self.playing.game()))?;
        }
        let has_steps = level.is_some() && kind.has_strengths();
        self.say_all(has_steps.then(|| self.text().finer_steps_word().into()))
    }

    pub(super) fn set_opening(&mut self, name: &str) -> io::Result<()> {
        let text = self.text();
        match words::choice(name, |text, opening| text.opening(opening).into()) {
            None => self.say(text.plain_unknown_opening()),
            Some(OpeningRule::Swap2) if !self.settings.game.has_swap2() => {
                self.say(text.needs_five())
            }
            Some(opening) => self.set(
                Setting::Opening(opening),
                text.opening_label(),
                text.opening(opening),
            ),
        }
    }

    pub(super) fn set_clock(&mut self, rest: &str) -> io::Result<()> {
        let text = self.text();
        match TimeControl::parse_setting(rest) {
            None => self.say(text.plain_clock_form()),
            Some(clock) => self.set(
                Setting::Clock(clock),
                text.clock_label(),
                &text.time_control(clock),
            ),
        }
    }

    /// Changes a setting that applies from the next game.
    fn set(&mut self, setting: Setting, label: &str, value: &str) -> io::Result<()> {
        self.settings.set(setting);
        self.mode = Mode::Menu;
        self.say(&format!("{label}: {value}"))
    }

    pub(super) fn set_game(&mut self, name: &str) -> io::Result<()> {
        let Some(game) = named_game(name) else {
            let text = self.text();
            return self.say_all(
                GameKind::NAMED
                    .iter()
                    .map(|&(game, id)| format!("game {id}: {}", text.game_name(game))),
            );
        };
        self.choose(game)
    }

    pub(super) fn set_size(&mut self, rest: &str) -> io::Result<()> {
        match BoardChoice::typed(rest).map(BoardChoice::game_or_classic) {
            None => self.say(self.text().plain_size_form()),
            Some(Ok(kind)) => self.choose(kind),
            Some(Err(cause)) => self.say(&self.text().cause(&cause)),
        }
    }

    pub(super) fn set_kind(&mut self, kind: GameKind) {
        self.settings.set(Setting::Game(kind));
        if self.level.is_some() {
            self.settings.set(Setting::Level(kind, self.level));
        }
    }

    fn choose(&mut self, kind: GameKind) -> io::Result<()> {
        self.set_kind(kind);
        self.playing.bring_forward(kind);
        self.mode = Mode::Menu;
        if let Some(job) = self.playing.standing.ask_perfect_play(kind) {
            job.run(&mut self.engine, Stop::default(), &mut |reply| {
                self.playing.receive(reply)
            });
        }
        let value = self.playing.standing.perfect_play(kind).flatten();
        self.say(&self.text().rules(kind))?;
        self.say_all(self.text().perfect_play(kind, value))
    }

    pub(super) fn set_mark(&mut self, name: &str) -> io::Result<()> {
        let Some(side) = words::choice(name, |text, side| text.side(side).into()) else {
            return self.say(self.text().plain_unknown_mark());
        };
        self.set(
            Setting::Mark(side),
            self.text().mark_label(),
            self.text().side(side),
        )
    }

    /// `line` is as it was typed, since a name keeps its capitals.
    pub(super) fn set_names(&mut self, line: &str) -> io::Result<()> {
        let names = words::after_the_first(line);
        let pair = names
            .split_once([',', '，'])
            .or(names.split_once(char::is_whitespace));
        let is_for_two =
            matches!(self.mode, Mode::Game) && self.playing.game().seats == Seats::TwoPlayers;
        match pair {
            Some((x, o)) if is_for_two => {
                self.playing.name_players([x, o]);
                self.say(&self.text().score(&self.playing))
            }
            _ => self.say(self.text().plain_names_form()),
        }
    }

    pub(super) fn set_players(&mut self, count: &str) -> io::Result<()> {
        if !matches!(count, "1" | "2") {
            return self.say(&self.text().plain_needs_number(2));
        }
        self.two_players = count == "2";
        self.mode = Mode::Menu;
        Ok(())
    }
}
