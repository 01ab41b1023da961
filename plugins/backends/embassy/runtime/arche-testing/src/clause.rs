//! What an expectation's condition is made of.

use std::ops::Range;

use arche::Time;
use arche::monitor::{Circuit, Hush, Reader, Reading, Truth};

use crate::{Snapshot, World};

/// A value, an event with the terms that must hold beside it, or only terms that must all hold.
pub struct Clause {
    pub piece: Option<Piece>,
    /// The values that its piece reads.
    pub reads: &'static [usize],
    /// Other clauses of its case.
    pub terms: Range<usize>,
    /// Its piece is an event that its terms stand beside.
    pub is_event: bool,
    /// Of an event: the values that have to do with it, and how much.
    pub kin: &'static [(usize, u8)],
    /// Equal for events that ask the same.
    pub sameness: usize,
    pub is_negated: bool,
    /// Its piece does not differ between a step and a quiet moment after it.
    pub is_steady: bool,
    /// Its piece holds only at a step.
    pub is_momentary: bool,
}

impl Clause {
    /// For the members that a table leaves out.
    pub const PLAIN: Self = Self {
        piece: None,
        reads: &[],
        terms: 0..0,
        is_event: false,
        kin: &[],
        sameness: 0,
        is_negated: false,
        is_steady: false,
        is_momentary: false,
    };

    pub(crate) fn is_timeless(&self) -> bool {
        matches!(self.piece, Some(Piece::Timeless(_)))
    }

    pub(crate) fn kinship(&self, value: usize) -> u8 {
        self.kin.iter().find(|(each, _)| *each == value).map_or(0, |(_, kinship)| *kinship)
    }

    pub(crate) fn signed(&self, truth: Truth) -> Truth {
        if self.is_negated { !truth } else { truth }
    }
}

pub enum Piece {
    /// It speaks of one observation alone.
    Timeless(Reader),
    /// It counts time or looks back, and so is followed from the start of the run. It is that gate's value.
    Followed(Circuit, usize),
}

/// Works out one of a case's expressions. Its run-time errors are none of the run's, but those of its calls are.
pub type Read = fn(Reader, &dyn Snapshot, Time, &Hush, &World) -> Reading;

/// Each in turn, until one is false.
pub(crate) fn all(terms: Range<usize>, mut so_far: Truth, judge: &mut dyn FnMut(usize) -> Truth) -> Truth {
    for term in terms {
        if so_far == Truth::False {
            break;
        }
        so_far = so_far & judge(term);
    }
    so_far
}
