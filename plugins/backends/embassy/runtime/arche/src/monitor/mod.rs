//! Monitors: each judges one property while a run goes by, in a memory of fixed size.
//!
//! A program needs only [`Monitoring`], which a model's `Monitors` implements, with [`Passing`] and [`Outcome`]. The
//! rest is for generated code. None of the judging is generic, so it is compiled once for all models.

mod circuit;
mod claims;
mod debt;
mod gate;
mod invariant;
mod judge;
mod ledger;
mod monitoring;
mod passing;
mod property;
mod record;
mod seen;
mod store;
mod truth;
mod watch;
mod window;

pub use circuit::{Cell, Circuit, Moment, Pass, Read};
pub use claims::{Claim, Progress};
pub use gate::{Gate, Op, Operand};
pub use judge::Monitor;
pub use monitoring::{Monitoring, Turns};
pub use passing::{Passing, Passings, Place, Turn};
pub use property::{Future, Method, Node, Property, Span, Trigger};
pub use record::{Outcome, Verdict};
pub use seen::{Event, Hush, Kept, Lagging, Reader, Readers, Reading, Value};
pub use store::{Fixed, Limits, Memory, Needs, Store};
pub use truth::Truth;
pub use watch::Watch;
