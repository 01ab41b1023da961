//! Runs with no case, as `archec difftest` has drawn them.

use std::str::FromStr;

use arche::Time;

use crate::{Action, Attempt, Model, Rig, World};

/// Something that such a run can be told to do.
pub enum Cue {
    Act(&'static str, Action),
    Attempt(Attempt),
}

/// What may happen to the system when no case drives it.
pub struct Environment {
    pub model: &'static Model,
    pub rig: &'static Rig,
    pub cues: &'static [Cue],
    /// That of its first run, among all that have a trace.
    pub number: usize,
}

struct Turn {
    time: Time,
    /// It comes after all that is due in its instant.
    is_after_instant: bool,
    /// The last has none, and only ends the run.
    cue: Option<usize>,
}

pub(crate) struct FreeRun {
    pub seed: i64,
    choices: Vec<i64>,
    turns: Vec<Turn>,
}

fn numbers<T: FromStr>(line: Option<&str>) -> Option<Vec<T>> {
    line?.split(' ').map(|word| word.parse().ok()).collect()
}

impl FreeRun {
    /// Its seed, its choices after their number, and its turns each have a line.
    pub fn read<'a>(lines: &mut impl Iterator<Item = &'a str>) -> Option<Self> {
        let seed = lines.next()?.parse().ok()?;
        let choices = numbers(lines.next())?.split_off(1);
        let mut turns: Vec<Turn> = Vec::new();
        while turns.last().is_none_or(|turn| turn.cue.is_some()) {
            let [time, is_after_instant, cue]: [i64; 3] = numbers(lines.next())?.try_into().ok()?;
            turns.push(Turn { time, is_after_instant: is_after_instant != 0, cue: cue.try_into().ok() });
        }
        Some(Self { seed, choices, turns })
    }

    /// It goes on after a run-time error, as firmware does.
    pub fn make(&self, world: &World, cues: &[Cue]) {
        world.choices.borrow_mut().dictated.extend(&self.choices);
        world.start();
        for turn in &self.turns {
            match (turn.reach(world), turn.cue.map(|cue| &cues[cue])) {
                (true, Some(Cue::Act(name, action))) => world.act(name, *action),
                (true, Some(Cue::Attempt(attempt))) => _ = world.attempt(attempt),
                _ => {}
            }
        }
    }
}

impl Turn {
    /// Gives whether the run may go on.
    fn reach(&self, world: &World) -> bool {
        let last = if self.is_after_instant { self.time } else { self.time - 1 };
        while let Some((due, pending)) = world.next().filter(|(due, _)| *due <= last) {
            if !world.may_move() {
                return false;
            }
            world.pass_time(due);
            world.take(pending);
        }
        world.pass_time(self.time);
        world.may_move()
    }
}
