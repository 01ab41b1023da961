//! What formulas read of a run, and what their expressions give.

use super::Truth;
use crate::{Error, Host, Site, Time};

/// The number of one expression.
pub type Reader = usize;

/// A model's expressions, over all that they have seen of a run.
pub trait Readers {
    /// `now` counts from the start of the run.
    fn read(&self, reader: Reader, now: Time, kept: Kept<'_>, host: &Hush) -> Reading;

    /// Whether each value that the property of that number needs has been known at some time.
    fn has_values_for(&self, _property: usize) -> bool {
        true
    }
}

/// What an expression gives.
#[derive(Clone, Copy, Debug, Default)]
pub struct Reading {
    /// Equal for equal values; `None` if it is unknown.
    pub bits: Option<u64>,
    /// It reads a message's event, which holds.
    pub hears: bool,
    /// It reads something that this observation brings, and no earlier one of its step.
    pub is_news: bool,
}

impl Reading {
    pub fn of_truth(is_known: bool, holds: bool) -> Self {
        Self::of_unsigned(is_known, holds.into())
    }

    pub fn of_unsigned(is_known: bool, value: u64) -> Self {
        Self { bits: is_known.then_some(value), ..Self::default() }
    }

    pub fn of_signed(is_known: bool, value: i64) -> Self {
        Self::of_unsigned(is_known, value.cast_unsigned())
    }

    pub fn of_real(is_known: bool, value: f64) -> Self {
        // The sum makes the two zeros one.
        Self::of_unsigned(is_known, (value + 0.0).to_bits())
    }

    /// With the events that the expression reads.
    pub fn hearing(self, events: &[Event]) -> Self {
        Self { hears: events.iter().any(|event| event.holds), ..self.renewed_by(events) }
    }

    /// With the further passings of the messages whose values it reads.
    pub fn renewed_by(self, events: &[Event]) -> Self {
        Self { is_news: self.is_news || events.iter().any(|event| event.is_news), ..self }
    }

    pub fn truth(self) -> Truth {
        self.bits.map_or(Truth::Unknown, |bits| (bits != 0).into())
    }
}

/// What `trigger()` has kept for one trigger.
#[derive(Clone, Copy, Debug, Default)]
pub struct Kept<'a>(pub(super) &'a [Option<u64>]);

impl Kept<'_> {
    pub fn is_known(self, index: usize) -> bool {
        self.0.get(index).is_some_and(Option::is_some)
    }

    pub fn truth(self, index: usize) -> bool {
        self.unsigned(index) != 0
    }

    pub fn unsigned(self, index: usize) -> u64 {
        self.0.get(index).copied().flatten().unwrap_or(0)
    }

    pub fn signed(self, index: usize) -> i64 {
        self.unsigned(index).cast_signed()
    }

    pub fn real(self, index: usize) -> f64 {
        f64::from_bits(self.unsigned(index))
    }
}

/// Keeps run-time errors to itself: one in a formula is the monitor's trouble, and none of the firmware's.
#[derive(Debug, Default)]
pub struct Hush(core::cell::Cell<Option<Error>>);

impl Hush {
    /// The latest, if there has been any.
    pub fn error(&self) -> Option<Error> {
        self.0.get()
    }
}

impl Host for Hush {
    fn fail(&self, error: Error, _site: Site) {
        self.0.set(Some(error));
    }
}

/// That a message passes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Event {
    pub holds: bool,
    /// This observation brings it, and no earlier one of its step.
    pub is_news: bool,
}

impl Event {
    pub const ABSENT: Self = Self { holds: false, is_news: false };

    pub const fn raise(&mut self) {
        *self = Self { holds: true, is_news: true };
    }

    /// After each observation.
    pub const fn age(&mut self, lasts: bool) {
        *self = Self { holds: self.holds && lasts, is_news: false };
    }
}

/// A value that the run may not have shown yet, or has shown to be invalid.
#[derive(Clone, Copy, Debug)]
pub struct Value<T> {
    pub value: T,
    pub is_known: bool,
    pub was_ever_known: bool,
}

impl<T: Copy> Value<T> {
    pub const fn unknown(filler: T) -> Self {
        Self { value: filler, is_known: false, was_ever_known: false }
    }

    pub const fn set(&mut self, value: T) {
        self.learn(value, true);
    }

    pub const fn learn(&mut self, value: T, is_known: bool) {
        *self = Self { value, is_known, was_ever_known: self.was_ever_known || is_known };
    }
}

impl Value<u64> {
    pub const fn count(&mut self, more: u64) {
        self.set(self.value.saturating_add(more));
    }
}

/// A value that needs the passing before the latest, as those of `prev()` and `interval()` do.
#[derive(Clone, Copy, Debug)]
pub struct Lagging<T> {
    pub value: T,
    pub is_known: bool,
    pub was_ever_known: bool,
    latest: Value<T>,
}

impl<T: Copy> Lagging<T> {
    pub const fn unknown(filler: T) -> Self {
        Self { value: filler, is_known: false, was_ever_known: false, latest: Value::unknown(filler) }
    }

    /// Its value becomes the one that it was given last time.
    pub const fn shift(&mut self, latest: T, is_known: bool) {
        self.value = self.latest.value;
        self.is_known = self.latest.is_known;
        self.was_ever_known = self.latest.was_ever_known;
        self.latest.learn(latest, is_known);
    }
}

impl Lagging<Time> {
    /// Its value becomes the time since the last call.
    pub const fn lap(&mut self, now: Time) {
        self.shift(now, true);
        self.value = now.saturating_sub(self.value);
    }
}
