//! What the model leaves open: latencies, guards in words, branches, inputs and the results of `extern` functions.

use std::collections::{BTreeMap, VecDeque};

use crate::World;

/// A choice is an integer, or the bits of an `f64`.
#[derive(Default)]
pub(crate) struct Choices {
    /// Those that are left of any that were dictated.
    pub dictated: VecDeque<i64>,
    /// In the present move.
    pub made: Vec<i64>,
    /// What is called now is no move, so its choices are in no trace.
    pub are_unrecorded: bool,
    stubs: BTreeMap<(usize, usize), Vec<i64>>,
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

    /// That `extern fn` of that part is to give those scalars from now on.
    pub fn stub(&self, part: usize, function: usize, scalars: &[i64]) {
        self.choices.borrow_mut().stubs.insert((part, function), scalars.into());
    }

    /// One scalar of its result.
    pub fn stubbed(&self, part: usize, function: usize, scalar: usize, lowest: i64) -> i64 {
        let given = self.choices.borrow().stubs.get(&(part, function)).map(|scalars| scalars[scalar]);
        self.choose(given.unwrap_or(lowest))
    }
}
