//! What a `#[test]` calls. It passes only if its case does, or else is named for the little that it shows.

use std::io::Write;

use crate::cues::FreeRun;
use crate::outcome::{Ending, Outcome};
use crate::referee::Referee;
use crate::trace::Trace;
use crate::watchdog::{Moves, watch};
use crate::{Case, Environment, Lines, Model, Rig, ToJson, World, settings};

/// Its trace is that of the run of that `number`, and has that member in its heading.
fn world(model: &'static Model, rig: &'static Rig, moves: Moves, number: usize, heading: (&str, &dyn ToJson)) -> World {
    let world = World::new(model, rig, moves, settings::most_steps());
    world.trace.replace(settings::trace(number).map(|out| Trace::new(out, model.parts.len(), heading.0, heading.1)));
    world
}

/// A run that does not come to its end fails its test, and leaves archec no outcome.
#[track_caller]
fn make(name: &str, run: impl FnOnce(Moves) -> Outcome + Send + 'static) -> Outcome {
    match watch(settings::patience(), run) {
        Ok(outcome) => outcome,
        Err(why) => panic!("NO VERDICT {name}\n    {}", why.replace('\n', "\n    ")),
    }
}

fn end(world: &World, outcome: &mut Outcome) {
    world.end().unwrap_or_else(|error| panic!("cannot write the trace: {error}"));
    outcome.add_account(world);
}

#[track_caller]
fn announce(name: &str, title: &str, outcome: &Outcome) {
    settings::keep_result(&outcome.record(name));
    let report = outcome.report(name, title);
    match outcome.ending {
        Ending::Passed => println!("{report}"),
        // `cargo test` would hide what `eprintln!` says in a test that does not fail.
        Ending::Inconclusive => _ = std::io::stderr().write_all(format!("{report}\n").as_bytes()),
        _ => panic!("{report}"),
    }
}

impl Case {
    #[track_caller]
    pub fn run(&'static self, script: fn(&mut Lines<'_>)) {
        let outcome = make(self.name, move |moves| {
            let mut world = world(self.model, self.rig, moves, self.number, ("case", &self.name));
            world.referee = Some(Referee::new(self));
            let mut outcome = self.follow(&world, world.referee(), script);
            end(&world, &mut outcome);
            self.judge_checks(&world, &mut outcome);
            outcome
        });
        announce(self.name, self.title, &outcome);
    }
}

/// For a case that does not apply to the system, or that generated code cannot run.
#[track_caller]
pub fn refuse_skipped(name: &str, title: &str, why: &str) {
    announce(name, title, &Outcome::not_run(Ending::Skipped, why));
}

/// For a case with a fault that stops it in the simulator too.
#[track_caller]
pub fn refuse_mistaken(name: &str, title: &str, why: &str) {
    announce(name, title, &Outcome::not_run(Ending::Error, why));
}

impl Environment {
    /// Makes each run in the file of cues. It judges nothing: archec compares their traces with the simulator's.
    pub fn run(&'static self) {
        let cues = settings::cues();
        let mut lines = cues.lines();
        for number in self.number.. {
            let Some(name) = lines.next() else { return };
            let run = FreeRun::read(&mut lines).expect("the file of cues is as archec wrote it");
            let outcome = make(name, move |moves| {
                let world = world(self.model, self.rig, moves, number, ("seed", &run.seed));
                let mut outcome = Outcome::default();
                run.make(&world, self.cues);
                end(&world, &mut outcome);
                outcome
            });
            settings::keep_result(&outcome.record(name));
        }
    }
}
