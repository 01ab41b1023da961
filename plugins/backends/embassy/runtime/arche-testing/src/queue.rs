//! Where messages wait, first in and first out.

use std::collections::VecDeque;
use std::rc::Rc;

use arche::Time;

use crate::agenda::Turn;
use crate::{Channel, Fault, Gate, Message, Model};

const INLET_CAPACITY: usize = 16;

/// A message on its way.
#[derive(Clone)]
pub(crate) struct Letter {
    pub message: Rc<dyn Message>,
    /// The monitors know that it has left its sender.
    pub is_published: bool,
}

pub(crate) struct Entry {
    pub turn: Turn,
    pub letter: Letter,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Link,
    /// For what comes to a port from outside.
    Inlet,
    /// Behind the faults at a gate.
    Held,
}

pub(crate) struct Queue {
    pub kind: Kind,
    pub name: Rc<str>,
    pub to: Gate,
    pub capacity: usize,
    pub is_lossy: bool,
    pub has_overflowed: bool,
    pub entries: VecDeque<Entry>,
}

impl Queue {
    fn new(kind: Kind, name: String, to: Gate, capacity: usize) -> Self {
        Self { kind, name: name.into(), to, capacity, is_lossy: false, has_overflowed: false, entries: VecDeque::new() }
    }

    pub fn is_full(&self) -> bool {
        self.entries.len() >= self.capacity
    }

    /// The part whose suspension stops it.
    pub fn taker(&self) -> Option<usize> {
        (self.kind == Kind::Link || !self.to.is_sending).then_some(self.to.part)
    }

    /// The turn that a message had when it came to the faults, if it may keep it. Behind any but its own copies, it has
    /// to wait like one that is delayed.
    pub fn kept_turn(&self, had: Option<Turn>, delay: Time) -> Option<Turn> {
        had.filter(|had| delay == 0 && self.entries.back().is_none_or(|ahead| ahead.turn.order == had.order))
    }

    /// It is never due before the one ahead of it.
    pub fn push(&mut self, mut turn: Turn, letter: Letter) {
        turn.due = self.entries.back().map_or(turn.due, |ahead| ahead.turn.due.max(turn.due));
        self.entries.push_back(Entry { turn, letter });
    }
}

/// One for each channel comes first.
pub(crate) struct Queues(pub Vec<Queue>);

impl Queues {
    pub fn new(model: &Model, faults: &[Fault]) -> Self {
        let link = |channel: &Channel| Queue {
            is_lossy: channel.is_lossy,
            ..Queue::new(Kind::Link, format!("link {}", channel.name), channel.to, channel.capacity)
        };
        let mut queues = Self(model.channels.iter().map(link).collect());
        for (fault, at) in faults.iter().filter_map(|fault| Some((fault, fault.at?))) {
            let words = if at.is_sending { "what faults hold after" } else { "what faults hold before" };
            let held = queues.find_or_add(Kind::Held, format!("{words} {}", model.name_of(at)), at, 0);
            queues.0[held].capacity = queues.0[held].capacity.max(fault.holds);
        }
        queues
    }

    pub fn find(&self, kind: Kind, at: Gate) -> Option<usize> {
        self.0.iter().position(|queue| queue.kind == kind && queue.to == at)
    }

    pub fn inlet(&mut self, model: &Model, at: Gate) -> usize {
        self.find_or_add(Kind::Inlet, format!("what waits at {}", model.name_of(at)), at, INLET_CAPACITY)
    }

    fn find_or_add(&mut self, kind: Kind, name: String, at: Gate, capacity: usize) -> usize {
        self.find(kind, at).unwrap_or_else(|| {
            self.0.push(Queue::new(kind, name, at, capacity));
            self.0.len() - 1
        })
    }
}
