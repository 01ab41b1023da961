//! Holds a run to what its case expects, and stops it at the first thing that goes wrong.

use std::cell::{Cell, RefCell};
use std::ops::Range;

use arche::monitor::{Moment, Truth};
use arche::text::Duration;

use crate::conditions::Conditions;
use crate::outcome::{Ending, Outcome};
use crate::{Case, Description, Snapshot, World, instant};

#[derive(Clone)]
pub(crate) struct Expectation {
    pub place: &'static str,
    pub text: &'static str,
    /// The first is its whole condition.
    pub clauses: Range<usize>,
}

/// One that must hold after every step, or after none.
struct Watched {
    expectation: Expectation,
    forbids: bool,
    was_known: Cell<bool>,
}

pub(crate) struct Referee {
    case: &'static Case,
    pub conditions: Conditions,
    pub outcome: RefCell<Outcome>,
    watched: RefCell<Vec<Watched>>,
    pub awaited: RefCell<Option<Expectation>>,
    pub has_come: Cell<bool>,
    /// Of the calls that the latest judgement made: `twice(1) = 2`.
    results: RefCell<Vec<String>>,
}

impl World {
    /// Makes a call that stands in an expectation as `text`. If it changes anything, it is a move of that name.
    pub fn ask<T: Copy>(&self, text: &str, as_move: Option<&str>, call: fn(&Self) -> T, words: fn(T) -> String) -> T {
        self.choices.borrow_mut().are_unrecorded = as_move.is_none();
        let result = call(self);
        self.end_call(as_move, format!("{text} = {}", words(result)));
        result
    }

    fn end_call(&self, as_move: Option<&str>, result: String) {
        self.choices.borrow_mut().are_unrecorded = false;
        if let Some(name) = as_move {
            self.end_move(&name);
        }
        self.referee().results.borrow_mut().push(result);
    }
}

impl Referee {
    pub fn new(case: &'static Case) -> Self {
        Self {
            case,
            conditions: Conditions::new(case.clauses, case.read),
            outcome: RefCell::default(),
            watched: RefCell::default(),
            awaited: RefCell::default(),
            has_come: Cell::default(),
            results: RefCell::default(),
        }
    }

    pub fn has_stopped(&self, world: &World) -> bool {
        let mut outcome = self.outcome.borrow_mut();
        if let (Ending::Passed, Some((site, error))) = (outcome.ending, &world.account.borrow().first_error) {
            outcome.conclude(Ending::Error, site, world.now(), error);
        }
        outcome.ending != Ending::Passed
    }

    pub fn stop(&self, world: &World, ending: Ending, place: &'static str, why: &str) {
        if !self.has_stopped(world) {
            self.outcome.borrow_mut().conclude(ending, place, world.now(), why);
        }
    }

    pub fn fail(&self, world: &World, expectation: &Expectation, why: &str, seen: &dyn Snapshot) {
        let values = self.values_read(world, expectation, seen).join(", ");
        let colon = if values.is_empty() { "" } else { ": " };
        self.stop(world, Ending::Failed, expectation.place, &format!("{why}{colon}{values}"));
    }

    /// From now on.
    pub fn watch(&self, world: &World, expectation: Expectation, forbids: bool) {
        self.watched.borrow_mut().push(Watched { expectation, forbids, was_known: Cell::new(false) });
        self.judge(world, self.watched.borrow().last().expect("it has just been added"), false);
    }

    /// Those that it watches, and that have been unknown throughout.
    pub fn blind_expectations(&self) -> Vec<Expectation> {
        self.watched.borrow().iter().filter(|each| !each.was_known.get()).map(|each| each.expectation.clone()).collect()
    }

    /// At each observation and each turn of a condition, while its events hold.
    pub fn observe(&self, world: &World, moment: &Moment) {
        self.conditions.observe(world, moment);
        self.watched.borrow().iter().for_each(|watched| self.judge(world, watched, true));
        let awaited = self.awaited.borrow();
        if let Some(awaited) =
            awaited.as_ref().filter(|it| !self.has_come.get() && self.holds(world, it, true) == Truth::True)
        {
            self.has_come.set(true);
            self.conditions.use_up(awaited.clauses.clone());
        }
    }

    pub fn look_between_steps(&self, world: &World) {
        self.watched.borrow().iter().for_each(|watched| self.judge(world, watched, false));
        if self.awaited.borrow().as_ref().is_some_and(|awaited| self.holds(world, awaited, false) == Truth::True) {
            self.has_come.set(true);
        }
    }

    pub fn holds_in_instant(&self, world: &World, expectation: &Expectation) -> (Truth, Box<dyn Snapshot>) {
        self.results.take();
        let found = instant::holds(world, &self.conditions, expectation.clauses.start);
        self.stop_at_error_in(world, expectation);
        found
    }

    fn holds(&self, world: &World, expectation: &Expectation, at_step: bool) -> Truth {
        self.results.take();
        let truth = self.conditions.holds(world, expectation.clauses.start, at_step);
        self.stop_at_error_in(world, expectation);
        truth
    }

    fn stop_at_error_in(&self, world: &World, expectation: &Expectation) {
        if let Some(error) = self.conditions.error.take() {
            let why = format!("at {}, judging {} met {error}", Duration(world.now()), expectation.text);
            self.stop(world, Ending::Error, expectation.place, &why);
        }
    }

    fn judge(&self, world: &World, Watched { expectation, forbids, was_known }: &Watched, at_step: bool) {
        let truth = self.holds(world, expectation, at_step);
        was_known.set(was_known.get() || truth != Truth::Unknown);
        if truth == Truth::from(*forbids) {
            let (wanted, found) = if *forbids { ("never to hold", "holds") } else { ("always", "does not hold") };
            let why = format!("expected {} {wanted}, but at {} it {found}", expectation.text, Duration(world.now()));
            self.fail(world, expectation, &why, &*world.present());
        }
    }

    /// `brakes is in Idle`, `ctrl.speed = 3`
    fn values_read(&self, world: &World, expectation: &Expectation, seen: &dyn Snapshot) -> Vec<String> {
        let clauses = &self.case.clauses[expectation.clauses.clone()];
        let mut words = self.results.borrow().clone();
        let mut named = None;
        for value in self.case.values.iter().filter(|value| clauses.iter().any(|clause| clause.reads.contains(value))) {
            match seen.describe(*value) {
                Description::Value(name, true, value) => words.push(format!("{name} = {value}")),
                Description::Value(name, false, _) => words.push(format!("{name} = unknown")),
                Description::StateOf(part) if named.replace(part) != Some(part) => {
                    words.push(format!(
                        "{} is in {}",
                        world.model.parts[part].name,
                        world.states_of(part).join(" and ")
                    ));
                }
                _ => {}
            }
        }
        words
    }
}
