//! Runs a model's cases on its generated components, on a virtual clock, just as archec's simulator runs them on the
//! model. It is the same for every model. It is for a desk and for CI, so it uses the heap, and panics to fail a test.
//!
//! A run is one [`World`]. Its parts, its faults and its case call each other in turn, so each is given `&World`, whose
//! pieces are in cells of their own. Runs share nothing, so they may be made in parallel.

mod agenda;
mod case;
mod choices;
mod clause;
mod conditions;
mod cues;
mod draft;
mod heap;
mod instant;
mod json;
mod lines;
mod links;
mod model;
mod monitors;
mod observer;
mod outcome;
mod parts;
mod queue;
mod referee;
mod rig;
mod runner;
mod settings;
mod trace;
mod watchdog;
mod world;

pub use case::Case;
pub use clause::{Clause, Piece, Read};
pub use cues::{Cue, Environment};
pub use draft::{Draft, Variable};
pub use heap::Heap;
pub use json::{Json, ToJson};
pub use lines::{Lines, When};
pub use model::{Channel, Check, Component, Gate, Instance, Message, Model, Part, cast};
pub use monitors::{Description, Monitors, Onlooker, Snapshot};
pub use parts::Outside;
pub use rig::{Action, Attempt, Fault, Rig, RigTimer};
pub use runner::{refuse_mistaken, refuse_skipped};
pub use world::World;
