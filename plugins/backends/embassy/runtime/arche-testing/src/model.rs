//! The tables by which the harness knows a model. Parts, ports, messages, checks and values go by their numbers.

use std::any::Any;
use std::ops::RangeInclusive;

use arche::monitor::Place;
use arche::{Due, Time};

use crate::{Json, Monitors, Outside, ToJson};

pub struct Model {
    pub parts: &'static [Part],
    pub channels: &'static [Channel],
    pub checks: &'static [Check],
    /// Which part may do more than the model says, and why.
    pub incompleteness: Option<&'static str>,
    pub monitors: fn() -> Box<dyn Monitors>,
}

impl Model {
    /// `brakes.cmd`
    pub(crate) fn name_of(&self, at: Gate) -> String {
        format!("{}.{}", self.parts[at.part].name, self.port_at(at))
    }

    pub(crate) fn port_at(&self, at: Gate) -> &'static str {
        self.parts[at.part].component.ports[at.port]
    }

    /// The monitors count the ports of all parts in one row.
    pub(crate) fn place_of(&self, at: Gate) -> Place {
        Place(self.parts[at.part].first_place + at.port as u32)
    }

    /// That part, and those inside it.
    pub(crate) fn parts_in(&self, outer: usize) -> impl Iterator<Item = usize> {
        let around = |inner| std::iter::successors(Some(inner), |part: &usize| self.parts[*part].parent);
        (0..self.parts.len()).filter(move |inner| around(*inner).any(|part| part == outer))
    }
}

pub struct Part {
    pub name: &'static str,
    pub component: &'static Component,
    pub parent: Option<usize>,
    pub first_place: u32,
}

pub struct Component {
    pub ports: &'static [&'static str],
    pub timers: &'static [&'static str],
    pub variables: &'static [&'static str],
    /// Takes the first step.
    pub start: fn(&mut Outside<'_>) -> Box<dyn Instance>,
    /// Whether a step can leave moves to be made.
    pub settles: bool,
}

/// A component that runs. Messages and timers reach it by the same methods as in firmware.
pub trait Instance: Any {
    fn take_message(&mut self, _port: usize, _message: &dyn Message, _io: &mut Outside<'_>) {}

    fn take_timer(&mut self, io: &mut Outside<'_>);

    fn first_timer(&self) -> Option<Due>;

    /// Before a case runs any of its code by itself.
    fn set_clock(&mut self, now: Time);

    /// Makes the moves that are left.
    fn finish_step(&mut self, _io: &mut Outside<'_>) {}

    /// Gives each of the model's variables in turn.
    fn show_variables(&self, _show: &mut dyn FnMut(&dyn ToJson)) {}

    /// Gives each innermost active state in turn.
    fn show_states(&self, _show: &mut dyn FnMut(&'static str)) {}
}

pub trait Message: Any {
    fn copy(&self) -> Box<dyn Message>;

    fn id(&self) -> usize;

    fn name(&self) -> &'static str;

    /// As the members of a record.
    fn write_fields(&self, _json: &mut Json) {}
}

/// What the harness holds as a [`Message`], an [`Instance`] or a [`Snapshot`](crate::Snapshot), as the type that generated code knows it has.
pub fn cast<T: Any>(value: &dyn Any) -> &T {
    value.downcast_ref().expect("the tables say what type it has")
}

/// One direction of a port.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gate {
    pub part: usize,
    pub port: usize,
    pub is_sending: bool,
}

impl Gate {
    pub const fn sending(part: usize, port: usize) -> Self {
        Self { part, port, is_sending: true }
    }

    pub const fn receiving(part: usize, port: usize) -> Self {
        Self { part, port, is_sending: false }
    }
}

/// One direction of a link.
pub struct Channel {
    pub name: &'static str,
    pub link: usize,
    pub from: Gate,
    pub to: Gate,
    pub messages: &'static [usize],
    /// 0 if a composite sends the message on at once.
    pub capacity: usize,
    pub latency: RangeInclusive<Time>,
    pub is_lossy: bool,
}

pub struct Check {
    pub id: &'static str,
    pub place: &'static str,
    pub has_formula: bool,
    /// Why generated code does not judge all that the simulator does.
    pub gap: Option<&'static str>,
}
