//! Time, and the timers of one component.

use crate::Host;

/// Nanoseconds. A moment counts from any start that is not after the first call, and never goes back.
pub type Time = i64;

/// Later than any deadline.
pub const NEVER: Time = Time::MAX;

pub const fn micros(count: i64) -> Time {
    count.saturating_mul(1_000)
}

pub const fn millis(count: i64) -> Time {
    count.saturating_mul(1_000_000)
}

pub const fn seconds(count: i64) -> Time {
    count.saturating_mul(1_000_000_000)
}

/// `time + delay`, or the last moment before [`NEVER`].
pub const fn later(time: Time, delay: Time) -> Time {
    match time.saturating_add(delay) {
        NEVER => NEVER - 1,
        sum => sum,
    }
}

/// One of a component's timers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Timer {
    pub number: usize,
    /// As that of `stale-after` does: after everything else in its instant.
    pub fires_last: bool,
}

impl Timer {
    pub const fn new(number: usize) -> Self {
        Self { number, fires_last: false }
    }

    pub const fn last(number: usize) -> Self {
        Self { number, fires_last: true }
    }
}

/// A timer that runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Due {
    pub time: Time,
    pub timer: Timer,
}

#[derive(Clone, Copy, Debug)]
struct Slot {
    due: Time,
    /// Of those that are due together, the lowest fires first.
    order: u64,
}

const STOPPED: Slot = Slot { due: NEVER, order: 0 };
const LAST: u64 = 1 << 62;

/// The time of a component's latest step, and its `N` timers.
#[derive(Clone, Debug)]
pub struct Clock<const N: usize> {
    now: Time,
    started: u64,
    slots: [Slot; N],
}

impl<const N: usize> Clock<N> {
    /// No timer runs.
    pub const fn at(now: Time) -> Self {
        Self { now, started: 0, slots: [STOPPED; N] }
    }

    pub const fn now(&self) -> Time {
        self.now
    }

    /// It never goes back.
    pub fn advance(&mut self, now: Time) {
        self.now = self.now.max(now);
    }

    /// One that runs starts again.
    pub fn start(&mut self, timer: Timer, delay: Time, host: &impl Host) {
        self.started = self.started.wrapping_add(1);
        let order = if timer.fires_last { self.started | LAST } else { self.started };
        self.set(timer, Slot { due: later(self.now, delay), order });
        host.timer_started(timer.number);
    }

    pub fn stop(&mut self, timer: Timer) {
        self.set(timer, STOPPED);
    }

    pub fn is_running(&self, timer: Timer) -> bool {
        self.slots.get(timer.number).is_some_and(|slot| slot.due != NEVER)
    }

    /// The one that fires next.
    pub fn first(&self) -> Option<Due> {
        let (number, slot) = self.slots.iter().enumerate().min_by_key(|(_, slot)| (slot.due, slot.order))?;
        (slot.due != NEVER).then_some(Due { time: slot.due, timer: Timer { number, fires_last: slot.order >= LAST } })
    }

    /// Stops the first timer that is due by `until`, and moves on to its time, so that periods do not drift.
    pub fn expire(&mut self, until: Time) -> Option<Timer> {
        let due = self.first().filter(|due| due.time <= until)?;
        self.now = due.time;
        self.stop(due.timer);
        Some(due.timer)
    }

    fn set(&mut self, timer: Timer, to: Slot) {
        if let Some(slot) = self.slots.get_mut(timer.number) {
            *slot = to;
        }
    }
}
