//! The checks of inputs that `--defensive` makes.

use core::ops::RangeInclusive;

use crate::{Log, Time, wire};

/// What is counted, beside being logged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Anomaly {
    /// A message was rejected for a value outside its range.
    Range,
    /// A frame had a wrong checksum.
    Checksum,
    /// A message was rejected, since its counter stood still.
    Repeat,
    /// A message was kept, though its counter jumped.
    Jump,
    /// A silence was too long.
    Stale,
}

/// Is told what the checks find. A rejection is logged once, until that input is accepted again, but always counted.
pub trait Tally: Log {
    fn count(&self, anomaly: Anomaly);
}

/// What can be said of one message, the worst last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Finding {
    Sound,
    Jumped,
    Repeated,
    OutOfRange,
    Damaged,
}

impl Finding {
    pub const fn of_ranges(are_kept: bool) -> Self {
        if are_kept { Self::Sound } else { Self::OutOfRange }
    }
}

/// Follows one counter field on one link.
#[derive(Clone, Copy, Debug, Default)]
pub struct Counter {
    last: Option<u64>,
}

impl Counter {
    pub fn follow(&mut self, count: u64, cycle: RangeInclusive<u64>) -> Finding {
        if !cycle.contains(&count) {
            return Finding::OutOfRange;
        }
        match self.last.replace(count) {
            Some(last) if count == wire::next_count(last, cycle) => Finding::Sound,
            Some(last) if count == last => Finding::Repeated,
            Some(_) => Finding::Jumped,
            None => Finding::Sound,
        }
    }
}

/// Decides on the messages of one kind on one link.
#[derive(Clone, Copy, Debug, Default)]
pub struct Acceptance {
    has_rejected: bool,
}

impl Acceptance {
    /// Gives whether the message is to be handed on.
    pub fn settle(&mut self, finding: Finding, name: &'static str, now: Time, tally: &impl Tally) -> bool {
        let rejects = finding >= Finding::Repeated;
        let is_known = core::mem::replace(&mut self.has_rejected, rejects) && rejects;
        let (anomaly, event) = match finding {
            Finding::Sound => return true,
            Finding::Jumped => (Some(Anomaly::Jump), "kept, though its counter jumped"),
            Finding::Repeated => (Some(Anomaly::Repeat), "rejected, since its counter is repeated"),
            Finding::OutOfRange => (Some(Anomaly::Range), "rejected, since a value is out of range"),
            // The frame is counted where it is decoded, since several links may get it.
            Finding::Damaged => (None, "rejected, since its checksum is wrong"),
        };
        if let Some(anomaly) = anomaly {
            tally.count(anomaly);
        }
        if !is_known {
            tally.log(now, name, event);
        }
        !rejects
    }
}

/// Watches one input for a silence that is too long.
#[derive(Clone, Copy, Debug)]
pub struct Silence {
    name: &'static str,
    limit: Time,
    heard: Time,
    is_stale: bool,
}

impl Silence {
    /// It counts from `now`.
    pub const fn new(name: &'static str, limit: Time, now: Time) -> Self {
        Self { name, limit, heard: now, is_stale: false }
    }

    /// Whether it was found silent for too long, and nothing has been accepted since.
    pub const fn is_stale(&self) -> bool {
        self.is_stale
    }

    pub fn hear(&mut self, now: Time) {
        self.heard = now;
        self.is_stale = false;
    }

    /// Each silence is told of once.
    pub fn test(&mut self, now: Time, tally: &impl Tally) {
        if !self.is_stale && now.saturating_sub(self.heard) > self.limit {
            self.is_stale = true;
            tally.count(Anomaly::Stale);
            tally.log(now, self.name, "is stale");
        }
    }
}
