//! One operator of a formula that does not look ahead.

use super::Reader;
use crate::Time;

/// Its operands are the numbers of earlier gates.
#[derive(Clone, Copy, Debug)]
pub enum Op {
    Atom(Reader),
    Changes(Reader),
    /// At least that long has passed since the time that it reads.
    Elapsed(Reader, Time),
    /// More than that has.
    Exceeded(Reader, Time),
    Not(u16),
    And(u16, u16),
    Or(u16, u16),
    Implies(u16, u16),
    /// Unknown is read as false.
    Surely(u16),
    Rises(u16),
    Falls(u16),
    For(u16, Time),
    Previous(u16),
    Once(u16),
    OnceWithin(u16, Time, Operand),
    Since(u16, u16),
}

/// What becomes of an operand between steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operand {
    /// It does not differ between a step and a quiet moment after it.
    Steady,
    /// It holds only where a message passes.
    Message,
    /// An event that is unknown for as long as what it watches is.
    Edge,
    /// A condition with an event in it.
    Mixed,
}

/// What a gate's operator works on.
pub(super) enum Input {
    Reader(Reader),
    Gates(u16, u16),
}

impl Op {
    pub(super) const fn input(self) -> Input {
        match self {
            Self::Atom(reader) | Self::Changes(reader) | Self::Elapsed(reader, _) | Self::Exceeded(reader, _) => {
                Input::Reader(reader)
            }
            Self::Not(only) | Self::Surely(only) | Self::Rises(only) | Self::Falls(only) => Input::Gates(only, only),
            Self::For(only, _) | Self::Previous(only) | Self::Once(only) | Self::OnceWithin(only, ..) => {
                Input::Gates(only, only)
            }
            Self::And(left, right) | Self::Or(left, right) | Self::Implies(left, right) | Self::Since(left, right) => {
                Input::Gates(left, right)
            }
        }
    }

    pub(super) const fn is_edge(self) -> bool {
        matches!(self, Self::Rises(_) | Self::Falls(_) | Self::Changes(_))
    }
}

/// Where a gate's being unknown leaves something unjudged.
#[derive(Clone, Copy, Debug)]
pub(super) enum BlindSpot {
    Anywhere,
    AtMessages,
}

#[derive(Clone, Copy, Debug)]
pub struct Gate {
    pub(super) op: Op,
    pub(super) reads_kept: bool,
    pub(super) blind_spot: Option<BlindSpot>,
}

impl Gate {
    pub const fn new(op: Op) -> Self {
        Self { op, reads_kept: false, blind_spot: None }
    }

    /// It rests on what `trigger()` has kept, so each trigger has it for itself.
    pub const fn per_trigger(self) -> Self {
        Self { reads_kept: true, ..self }
    }

    /// Its being unknown leaves something unjudged.
    pub const fn watched(self) -> Self {
        Self { blind_spot: Some(BlindSpot::Anywhere), ..self }
    }

    /// The same, for one that can be unknown only at a step that brings a message.
    pub const fn watched_at_messages(self) -> Self {
        Self { blind_spot: Some(BlindSpot::AtMessages), ..self }
    }
}
