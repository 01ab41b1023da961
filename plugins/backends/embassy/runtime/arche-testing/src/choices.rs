//! What the model leaves open: latencies, guards in words, branches, inputs and the results of `extern` functions.

use std::collections::VecDeque;

use crate::World;

/// One scalar of an `extern fn`'s result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stub {
    pub part: usize,
    pub function: usize,
    pub scalar: usize,
}

/// A choice is an integer, or the bits of an `f64`.
#[derive(Default)]
pub(crate) struct Choices {
    /// Those that are left of any that were dictated.
    pub dictated: VecDeque<i64>,
    /// In the present move.
    pub made: Vec<i64>,
    /// What is called now is no move, so its choices are in no trace.
    pub are_unrecorded: bool,
    stubs: Vec<(Stub, i64)>,
}

impl World {
    pub fn choose(&self, usual: i64) -> i64 {
        let mut choices = self.choices.borrow_mut();
        let choice = choices.dictated.pop_front().unwrap_or(usual);
        if !choices.are_unrecorded {
            choices.made.push(choice);
        }
        choice
    }

    pub fn stub(&self, stub: Stub, choice: i64) {
        self.choices.borrow_mut().stubs.push((stub, choice));
    }

    pub fn stubbed(&self, stub: Stub, lowest: i64) -> i64 {
        let given = self.choices.borrow().stubs.iter().rev().find(|(each, _)| *each == stub).map(|(_, choice)| *choice);
        self.choose(given.unwrap_or(lowest))
    }
}
