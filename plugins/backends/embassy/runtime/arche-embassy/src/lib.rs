//! Runs the components that archec generates on Embassy. It is the same for every model.

#![cfg_attr(not(feature = "host"), no_std)]

#[cfg(all(feature = "host", feature = "cortex-m"))]
compile_error!("the features `host` and `cortex-m` exclude each other; add --no-default-features");

mod bus;
mod frame;
#[cfg(feature = "host")]
pub mod host;
mod link;
#[cfg(feature = "mock")]
pub mod mock;
mod platform;
mod shared;
#[cfg(feature = "systick")]
pub mod systick;
mod thread;
pub mod time;

pub use bus::Bus;
pub use frame::CanFrame;
pub use link::{Arrival, Link, Posted};
pub use platform::{Errors, Event, Platform};
pub use shared::Shared;
pub use thread::{Doorbell, Next, Thread};

/// What a platform must know of a binary.
pub struct Binary {
    pub name: &'static str,
    pub buses: &'static [&'static Bus],
    pub threads: &'static [&'static Doorbell],
}
