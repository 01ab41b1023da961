//! The method for a claim that does not look ahead.

use super::judge::{Hearing, Wake};
use super::{Cell, Truth};

#[derive(Debug)]
pub(super) struct Invariant {
    claim: u16,
    counts_each: bool,
    needs_every_answer: bool,
    was_broken: bool,
}

impl Invariant {
    pub const fn new(claim: u16, counts_each: bool, needs_every_answer: bool) -> Self {
        Self { claim, counts_each, needs_every_answer, was_broken: false }
    }

    pub fn judge(&mut self, hearing: &mut Hearing<'_>, cells: &[Cell]) -> Wake {
        let Hearing { property, moment, pass, trigger, .. } = *hearing;
        let claim = Cell::at(cells, self.claim);
        let is_again = self.counts_each && !property.trigger.is_event() && (!moment.repeats || claim.is_news);
        hearing.note_errors(cells, trigger.holds);
        match trigger.holds.then_some(claim.value) {
            Some(Truth::False) if !self.was_broken || trigger.is_new || is_again => hearing.violate(1),
            Some(Truth::Unknown) => hearing.record.was_unknown |= pass.is_clouded || self.needs_every_answer,
            Some(Truth::True) => hearing.record.has_held = true,
            Some(Truth::False) | None => {}
        }
        self.was_broken = trigger.holds && claim.value == Truth::False;
        Wake { at: pass.due, lull: pass.lull }
    }
}
