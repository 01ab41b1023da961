//! What all Rust that archec generates shares. It is the same for every model, needs no allocator, and never panics.

#![no_std]
#![deny(clippy::arithmetic_side_effects, clippy::indexing_slicing, clippy::string_slice)]
#![deny(clippy::panic, clippy::unreachable, clippy::unwrap_used, clippy::expect_used)]

mod clock;
pub mod guard;
mod host;
pub mod math;
pub mod monitor;
pub mod real;
pub mod text;
pub mod wire;

pub use clock::{Clock, Due, NEVER, Time, Timer, later, micros, millis, seconds};
pub use host::{Error, Host, Log, Site};
pub use math::Items;
