//! The model's generated monitors, with their types hidden, so that the harness is compiled once for all models.

use std::any::Any;

use arche::Time;
use arche::monitor::{Moment, Monitoring, Outcome, Passing, Turn, Turns};

use crate::{Instance, Message};

/// Hands what a run shows to the `see_` method for it, if there is one.
pub trait Onlooker {
    fn see_message(&mut self, _how: Passing, _message: &dyn Message) {}

    fn see_part(&mut self, _part: usize, _instance: &dyn Instance) {}
}

/// All that formulas read of a run. Its values go by their numbers.
pub trait Snapshot: Any {
    fn copy(&self) -> Box<dyn Snapshot>;

    /// Takes that one value from another of its type.
    fn take(&mut self, _value: usize, _from: &dyn Snapshot) {}

    /// Whether that is an event, and holds.
    fn has_come(&self, _value: usize) -> bool {
        false
    }

    /// Whether the present observation brings it, and no earlier one of its step.
    fn is_news(&self, _value: usize) -> bool {
        false
    }

    fn describe(&self, _value: usize) -> Description {
        Description::Event
    }
}

/// What a case that fails can say of something that it read.
pub enum Description {
    Event,
    StateOf(usize),
    /// Its name, whether it is known, and what it is in the model's words.
    Value(&'static str, bool, String),
}

/// As [`Monitoring`], with no log.
pub trait Monitors: Onlooker {
    fn time(&mut self, now: Time);
    fn turns(&mut self, now: Time) -> Turns;
    fn observe(&mut self, turn: Turn) -> Moment;
    fn pass(&mut self, turn: Turn);
    fn end(&mut self, now: Time, is_mid_instant: bool);
    fn result_at(&self, check: usize) -> Outcome;
    fn has_repeated(&self) -> bool;
    fn seen(&self) -> &dyn Snapshot;
}

impl<M: Monitoring<Seen: Snapshot> + Onlooker> Monitors for M {
    fn time(&mut self, now: Time) {
        Monitoring::time(self, now, &());
    }

    fn turns(&mut self, now: Time) -> Turns {
        Monitoring::turns(self, now)
    }

    fn observe(&mut self, turn: Turn) -> Moment {
        Monitoring::observe(self, turn, &())
    }

    fn pass(&mut self, turn: Turn) {
        Monitoring::pass(self, turn);
    }

    fn end(&mut self, now: Time, is_mid_instant: bool) {
        if is_mid_instant { self.end_mid_instant(now, &()) } else { Monitoring::end(self, now, &()) }
    }

    fn result_at(&self, check: usize) -> Outcome {
        Monitoring::result_at(self, check)
    }

    fn has_repeated(&self) -> bool {
        self.parts().0.has_repeated()
    }

    fn seen(&self) -> &dyn Snapshot {
        self.parts().1
    }
}
