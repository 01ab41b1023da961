//! The tables that say what a monitor judges.

use super::{Circuit, Progress, Reader};
use crate::Time;

/// `always (trigger implies claim)`, or the claim alone at the start of a run.
#[derive(Debug)]
pub struct Property {
    /// Of its check, such as `REQ-BRK-1`.
    pub id: &'static str,
    /// The number of that. A check may have several properties.
    pub check: usize,
    pub circuit: Circuit,
    pub trigger: Trigger,
    pub method: Method,
    /// `Some` if it reads the clock. It gets a look whenever time alone turns one of these.
    pub clock_tests: Option<&'static [Reader]>,
    pub is_only_at_start: bool,
    /// Its check has a piece that no monitor judges.
    pub is_partial: bool,
}

/// With its gate. The claim's gates come after that.
#[derive(Clone, Copy, Debug)]
pub enum Trigger {
    None,
    Event(u16),
    Condition(u16),
}

impl Trigger {
    pub(super) const fn gate(self) -> Option<u16> {
        match self {
            Self::None => None,
            Self::Event(gate) | Self::Condition(gate) => Some(gate),
        }
    }

    pub(super) const fn is_event(self) -> bool {
        matches!(self, Self::Event(_))
    }

    /// How many gates are its own.
    pub(super) fn gate_count(self) -> usize {
        self.gate().map_or(0, |gate| usize::from(gate).saturating_add(1))
    }
}

/// How a claim is judged. A `length` is [`NEVER`](crate::NEVER) if there is no deadline.
#[derive(Debug)]
pub enum Method {
    /// It does not look ahead.
    Invariant {
        claim: u16,
        /// Otherwise an unbroken stretch counts once.
        counts_each: bool,
        /// To be unknown even once leaves it open.
        needs_every_answer: bool,
    },
    /// `eventually answer within length` if it `awaits`; otherwise the answer must go on holding for that long.
    Window { answer: u16, length: Time, awaits: bool },
    /// Anything else.
    Progression(&'static Future, Progress),
}

impl Method {
    pub const fn progression(future: &'static Future) -> Self {
        Self::Progression(future, Progress::CODE)
    }
}

/// A claim that looks ahead.
#[derive(Debug)]
pub struct Future {
    /// Operands come first, and the whole claim last.
    pub nodes: &'static [Node],
    /// How many things can be owed. Term 0 stands for something unknown, which can be neither paid nor refused.
    pub terms: usize,
    /// Of what `trigger()` keeps.
    pub keepers: &'static [Reader],
    pub shortest_length: Time,
    /// Nothing that a deadline decides takes longer.
    pub all_lengths: Time,
    /// A step that shows nothing new can change a debt.
    pub counts_steps: bool,
}

/// Its operands are the numbers of nodes.
#[derive(Clone, Copy, Debug)]
pub enum Node {
    /// The gate of that number has that value.
    Leaf(u16, bool),
    And(u16, u16),
    Or(u16, u16),
    /// `rest` is the term of its `RestOfStep`.
    Next {
        term: u16,
        operand: u16,
        rest: u16,
    },
    /// The operand of a `Next` must hold at every observation of that step.
    RestOfStep {
        term: u16,
        operand: u16,
    },
    Until(Span),
    Release(Span),
}

#[derive(Clone, Copy, Debug)]
pub struct Span {
    pub term: u16,
    pub left: u16,
    pub right: u16,
    pub length: Time,
}
