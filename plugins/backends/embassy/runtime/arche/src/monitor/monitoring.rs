//! How a run is fed to a model's monitors.

use super::{Moment, Outcome, Readers, Turn, Watch};
use crate::{Log, Time};

/// For each step of the run, its start too: call [`time`](Self::time), then a `see_` method for each thing that the
/// step shows, then [`step`](Self::step).
///
/// The log is told of each violation as it is found, and of whatever keeps a monitor from finding one.
pub trait Monitoring {
    /// All that the formulas read of a run.
    type Seen: Readers + Clone;
    /// One of the model's requirements, chains and contract clauses.
    type Check: Into<usize>;

    /// No step comes before `now`, so the deadlines before it run out. Call it in a silence too.
    fn time(&mut self, now: Time, log: &dyn Log) {
        let (watch, seen) = self.parts_mut();
        watch.pass_time(now, seen, log);
    }

    /// Judges what has been shown since the last. `ended` is the time that `time` was given, or else when the step
    /// really ended; if that is past a deadline, the check cannot pass.
    fn step(&mut self, ended: Time, log: &dyn Log) {
        for turn in self.turns(ended) {
            self.observe(turn, log);
            self.pass(turn);
        }
    }

    /// The run has ended with the instant `now`. Only then can a check pass.
    fn end(&mut self, now: Time, log: &dyn Log) {
        let (watch, seen) = self.parts_mut();
        watch.end(now, false, seen, log);
    }

    /// The run was cut short in the instant `now`, so no deadline runs out in that.
    fn end_mid_instant(&mut self, now: Time, log: &dyn Log) {
        let (watch, seen) = self.parts_mut();
        watch.end(now, true, seen, log);
    }

    /// A message has passed that they will not be shown, so no check can pass.
    fn lose(&mut self, log: &dyn Log) {
        self.parts_mut().0.lose(log);
    }

    fn result(&self, check: Self::Check) -> Outcome {
        self.result_at(check.into())
    }

    /// Of the check that has that number in the model.
    fn result_at(&self, check: usize) -> Outcome {
        let (watch, seen) = self.parts();
        watch.outcome(check, seen)
    }

    /// In the place of `step`, for a caller that judges each observation too: `observe` and then `pass` each of these.
    fn turns(&mut self, ended: Time) -> Turns {
        self.parts_mut().0.note_end_of_step(ended);
        Turns(0..=self.last_turn())
    }

    /// Its events go on holding until it has passed.
    fn observe(&mut self, turn: Turn, log: &dyn Log) -> Moment {
        self.show_waiting(turn);
        let (watch, seen) = self.parts_mut();
        watch.observe(turn, seen, log)
    }

    fn parts(&self) -> (&Watch, &Self::Seen);

    fn parts_mut(&mut self) -> (&mut Watch, &Self::Seen);

    /// The latest for which a message waits.
    fn last_turn(&self) -> u32 {
        0
    }

    /// Shows the messages that have waited for it.
    fn show_waiting(&mut self, _turn: Turn) {}

    /// Ends the events that do not outlast it.
    fn pass(&mut self, _turn: Turn) {}
}

/// The observations of one step.
#[derive(Clone, Debug)]
pub struct Turns(core::ops::RangeInclusive<u32>);

impl Iterator for Turns {
    type Item = Turn;

    fn next(&mut self) -> Option<Turn> {
        self.0.next().map(|number| Turn { number, goes_on: !self.0.is_empty() })
    }
}
