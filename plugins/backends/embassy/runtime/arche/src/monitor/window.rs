//! The method for `eventually B within D` and its opposite.

use super::judge::{Hearing, Wake};
use super::record::Record;
use super::{Cell, Truth};
use crate::{NEVER, Time};

/// The times of its open triggers are a ring in its words. With no deadline it has none, since only their number matters.
#[derive(Debug)]
pub(super) struct Window {
    pub length: Time,
    pub awaits: bool,
    /// The earliest of its open triggers.
    pub deadline: Time,
    answer: u16,
    last_answer: Truth,
    oldest: usize,
    open: usize,
    /// How many of the oldest open triggers have had an unknown answer.
    clouded: usize,
}

impl Window {
    pub const fn new(answer: u16, length: Time, awaits: bool) -> Self {
        Self { length, awaits, deadline: NEVER, answer, last_answer: Truth::False, oldest: 0, open: 0, clouded: 0 }
    }

    pub fn judge(&mut self, hearing: &mut Hearing<'_>, cells: &[Cell], times: &mut [Time]) -> Wake {
        let Hearing { property, moment, pass, trigger, .. } = *hearing;
        let answer = Cell::at(cells, self.answer).value;
        let is_condition = !property.trigger.is_event();
        // While a condition and its answer stay as they are, the first of its observations has the earliest deadline.
        if trigger.is_new || (trigger.holds && is_condition && answer != self.last_answer) {
            self.add(moment.now, times);
        }
        self.last_answer = answer;
        hearing.note_errors(cells, self.open > 0);
        if answer == Truth::Unknown {
            self.clouded = self.open;
        } else if answer == self.awaits.into() && self.open > 0 {
            self.decide_all(hearing);
        }
        while !moment.is_step && self.first_deadline(times).is_some_and(|deadline| deadline <= moment.now) {
            self.expire_oldest(hearing, times);
        }
        self.deadline = self.first_deadline(times).unwrap_or(NEVER);
        // A condition that goes on holding asks for its answer again, once this step's events are over.
        let asks_again = pass.is_unsettled && is_condition && self.length > 0;
        Wake { at: pass.due.min(self.deadline), lull: if asks_again { pass.lull.min(self.length) } else { pass.lull } }
    }

    pub fn close(&self, record: &mut Record) {
        if self.open == 0 {
            return;
        }
        if self.awaits || self.length != NEVER {
            record.is_awaiting = true;
        } else if self.clouded > 0 {
            record.was_unknown = true;
        } else {
            record.has_held = true;
        }
    }

    /// Where the ring has the trigger that so many others came before.
    fn slot(&self, older: usize, times: &[Time]) -> usize {
        self.oldest.saturating_add(older).checked_rem(times.len()).unwrap_or(0)
    }

    fn add(&mut self, now: Time, times: &mut [Time]) {
        // With no room, it takes the newest one's place. The oldest and the latest decide the verdict.
        if self.length != NEVER && self.open == times.len() {
            self.open = self.open.saturating_sub(1);
            self.clouded = self.clouded.min(self.open);
        }
        if let Some(time) = times.get_mut(self.slot(self.open, times)) {
            *time = now;
        }
        self.open = self.open.saturating_add(1);
    }

    fn first_deadline(&self, times: &[Time]) -> Option<Time> {
        times.get(self.oldest).filter(|_| self.open > 0).map(|time| time.saturating_add(self.length))
    }

    fn decide_all(&mut self, hearing: &mut Hearing<'_>) {
        if self.awaits {
            hearing.record.has_held = true;
        } else {
            hearing.violate(self.open.try_into().unwrap_or(i64::MAX));
        }
        (self.open, self.clouded) = (0, 0);
    }

    fn expire_oldest(&mut self, hearing: &mut Hearing<'_>, times: &[Time]) {
        if let Some(others) = self.clouded.checked_sub(1) {
            self.clouded = others;
            hearing.record.was_unknown = true;
        } else if self.awaits {
            hearing.violate(1);
        } else {
            hearing.record.has_held = true;
        }
        self.oldest = self.slot(1, times);
        self.open = self.open.saturating_sub(1);
    }
}
