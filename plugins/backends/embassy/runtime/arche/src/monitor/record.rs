//! What monitors have found, and the verdicts that follow.

use core::fmt;

use crate::Time;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Pass,
    Fail,
    /// With why.
    Inconclusive(&'static str),
    NotCheckable(&'static str),
}

impl Verdict {
    /// As archec writes it.
    pub const fn word(self) -> &'static str {
        match self {
            Self::Pass => "pass",
            Self::Fail => "fail",
            Self::Inconclusive(_) => "inconclusive",
            Self::NotCheckable(_) => "not-checkable",
        }
    }

    /// Of one that is neither a pass nor a failure.
    pub const fn why(self) -> Option<&'static str> {
        match self {
            Self::Pass | Self::Fail => None,
            Self::Inconclusive(why) | Self::NotCheckable(why) => Some(why),
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.word())
    }
}

/// How one check stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    pub verdict: Verdict,
    pub triggers: u64,
    pub violations: u64,
    /// When the first violation was, from the start of the run.
    pub first: Option<Time>,
    /// It reached a limit of its memory, and may have missed violations.
    pub gave_up: bool,
}

/// Whether a claim was unknown wherever it could have been broken.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Sight {
    pub was_hidden: bool,
    pub was_clear: bool,
}

impl Sight {
    const fn was_blind(self) -> bool {
        self.was_hidden && !self.was_clear
    }
}

/// What one monitor has found.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Record {
    pub triggers: u64,
    pub violations: u64,
    pub first: Option<Time>,
    pub gave_up: bool,
    pub has_held: bool,
    pub is_awaiting: bool,
    pub was_unknown: bool,
    pub has_failed: bool,
    pub was_late: bool,
    pub of_claim: Sight,
    pub of_messages: Sight,
}

impl Record {
    /// Why it cannot say that the property held, though it saw the whole of a run.
    pub fn doubt(&self, has_trigger: bool) -> Option<&'static str> {
        let was_blind = self.of_claim.was_blind() || self.of_messages.was_blind();
        let doubts = [
            (self.was_late, "a step ended after a deadline that it may have had to meet"),
            (self.has_failed, "judging it met a run-time error"),
            (self.is_awaiting, "a response was still awaited at the end"),
            (self.was_unknown, "it rested on something unknown"),
            (has_trigger && self.triggers == 0, "its trigger never came, so nothing was put to the test"),
            (!self.has_held || was_blind, "its values were unknown whenever it applied"),
        ];
        doubts.into_iter().find_map(|(applies, why)| applies.then_some(why))
    }
}
