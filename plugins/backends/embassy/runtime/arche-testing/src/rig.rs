//! What stands around the parts in one run: the faults that may be injected, and what drives it from outside.

use std::any::Any;

use crate::{Gate, Message, World};

pub type Action = fn(&World);

/// Only what it passes goes on.
type Filter = fn(&World, &dyn Message);

pub struct Rig {
    pub name: &'static str,
    /// Makes what [`World::variables`] gives.
    pub variables: fn() -> Box<dyn Any>,
    /// Messages meet those at one gate in this order.
    pub faults: &'static [Fault],
    pub timers: &'static [RigTimer],
}

pub struct Fault {
    pub name: &'static str,
    pub at: Option<Gate>,
    /// All that is sent onto this link is lost.
    pub cuts: Option<usize>,
    /// How many messages may wait behind it.
    pub holds: usize,
    pub is_in_force: fn(&World) -> bool,
    /// For each message that it acts on.
    pub filters: &'static [(usize, Filter)],
}

pub struct RigTimer {
    pub name: &'static str,
    pub fires_last: bool,
    pub expire: Action,
}

/// A spontaneous transition.
pub struct Attempt {
    pub name: &'static str,
    pub part: usize,
    /// Gives whether it was enabled.
    pub fire: fn(&World) -> bool,
}
