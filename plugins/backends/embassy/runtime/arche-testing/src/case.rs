//! One case, from its first line to its verdict.

use arche::monitor::{self, Verdict};
use arche::text::Duration;

use crate::outcome::{Ending, Outcome};
use crate::referee::Referee;
use crate::{Check, Clause, Lines, Model, Read, Rig, World};

pub struct Case {
    pub model: &'static Model,
    /// `PLAN/CASE`
    pub name: &'static str,
    pub title: &'static str,
    pub place: &'static str,
    /// Among all that can run, from 1.
    pub number: usize,
    pub rig: &'static Rig,
    pub verifies: &'static [usize],
    /// Those that its expectations read, in the order in which a failure tells of them.
    pub values: &'static [usize],
    pub read: Read,
    pub clauses: &'static [Clause],
}

/// `violated first at 3ms, and 2 times in all`
fn violation(found: &monitor::Outcome) -> String {
    let first = Duration(found.first.unwrap_or_default());
    match found.violations {
        ..=1 => format!("violated at {first}"),
        count => format!("violated first at {first}, and {count} times in all"),
    }
}

impl Case {
    /// Goes through its lines, as far as the run gets.
    pub(crate) fn follow(&self, world: &World, referee: &Referee, script: fn(&mut Lines<'_>)) -> Outcome {
        let mut lines = Lines::new(world, referee);
        world.start();
        script(&mut lines);
        lines.end(self.place);
        let has_finished = !referee.has_stopped(world);
        let blind = referee.blind_expectations();
        let mut outcome = referee.outcome.take();
        outcome.judged_anything = lines.expectations > blind.len();
        for each in blind.iter().filter(|_| has_finished) {
            outcome.note(&format!("{}: {} was unknown throughout, so this checked nothing", each.place, each.text));
        }
        if has_finished && lines.expectations == 0 && !self.verifies.iter().any(|it| self.model.checks[*it].has_formula)
        {
            outcome.note("it expects nothing, and verifies no requirement that has a formula");
        }
        outcome
    }

    /// Adds what the monitors have found, once the run has ended.
    pub(crate) fn judge_checks(&self, world: &World, outcome: &mut Outcome) {
        let has_finished = outcome.ending == Ending::Passed;
        for (number, check) in self.model.checks.iter().enumerate() {
            let found = world.monitors.borrow().result_at(number);
            match (self.verifies.contains(&number), found.verdict) {
                (true, Verdict::Fail) => fail_for(check, &found, outcome),
                (false, Verdict::Fail) => outcome.note(&format!("it breaks {}: {}", check.id, violation(&found))),
                (true, _) if has_finished => doubt(check, &found, outcome),
                _ => {}
            }
        }
        world.account.borrow().losses.iter().for_each(|loss| outcome.note(loss));
        if let (Ending::Passed, Some(why)) = (outcome.ending, self.model.incompleteness) {
            outcome.withhold(Ending::Inconclusive, &format!("it held, but {why}"));
        }
    }
}

fn fail_for(check: &Check, found: &monitor::Outcome, outcome: &mut Outcome) {
    let why = format!("it breaks {}, which it verifies: {}", check.id, violation(found));
    outcome.conclude(Ending::Failed, check.place, found.first.unwrap_or_default(), &why);
}

/// For a check that the case verifies, and has not been seen to break.
fn doubt(check: &Check, found: &monitor::Outcome, outcome: &mut Outcome) {
    let cramped = "its monitor has run out of memory; raise ARCHE_TEST_MONITOR_CLAIMS, _WAYS or _PASSINGS";
    let gap = if found.gave_up { Some(cramped) } else { check.gap };
    if let Some(gap) = gap {
        // It might have failed in the simulator.
        outcome.withhold(Ending::Skipped, &format!("it verifies {}, which Rust cannot judge here: {gap}", check.id));
    } else if let Some(why) = found.verdict.why().filter(|_| check.has_formula) {
        outcome.note(&format!("it verifies {}, which is {} here: {why}", check.id, found.verdict));
    }
}
