//! Where a binary's errors are counted, and told of.

use core::fmt;

use arche::guard::{Anomaly, Tally};
use arche::monitor::Hush;
use arche::{Error, Host, Log, Site, Time};

use crate::{Shared, time};

/// Each count stops at its greatest value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Errors {
    /// Every run-time error. The others are counted only by code that was generated with `--defensive`.
    pub runtime: u32,
    pub range: u32,
    pub crc: u32,
    pub repeat: u32,
    pub jump: u32,
    pub stale: u32,
}

impl fmt::Display for Errors {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { runtime, range, crc, repeat, jump, stale } = self;
        write!(f, "runtime={runtime} range={range} crc={crc} repeat={repeat} jump={jump} stale={stale}")
    }
}

/// What a listener is told.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    Failed {
        when: Time,
        error: Error,
        site: Site,
    },
    /// By a monitor, or by the checks of an input.
    Logged {
        when: Time,
        subject: &'static str,
        event: &'static str,
    },
    Printed(fmt::Arguments<'a>),
}

impl fmt::Display for Event<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (when, subject, event) = match *self {
            Self::Failed { when, error, site } => (when, site, error.text()),
            Self::Logged { when, subject, event } => (when, subject, event),
            Self::Printed(line) => return f.write_fmt(line),
        };
        write!(f, "+{}.{:06} s: {subject}: {event}", when / 1_000_000_000, when % 1_000_000_000 / 1_000)
    }
}

static ERRORS: Shared<Errors> = Shared::new(Errors { runtime: 0, range: 0, crc: 0, repeat: 0, jump: 0, stale: 0 });
static LISTENER: Shared<fn(Event<'_>)> = Shared::new(|_| {});

/// What all of a binary's code reports to. Any task or interrupt may use it.
#[derive(Clone, Copy, Debug)]
pub struct Platform;

impl Platform {
    pub fn errors() -> Errors {
        ERRORS.get()
    }

    /// The listener is called from whatever met the event, which may be an interrupt. It replaces the last.
    pub fn listen(listener: fn(Event<'_>)) {
        LISTENER.set(listener);
    }

    /// For defensive code, which must not make a value fit and then take it for sound. Nothing if `fit` met an error.
    pub fn if_fitting<T>(fit: impl FnOnce(&Hush) -> T) -> Option<T> {
        let hush = Hush::default();
        let fitted = fit(&hush);
        if hush.error().is_some() {
            Self.count(Anomaly::Range);
            return None;
        }
        Some(fitted)
    }
}

fn add_one(count: &mut u32) {
    *count = count.saturating_add(1);
}

impl Host for Platform {
    fn fail(&self, error: Error, site: Site) {
        ERRORS.change(|errors| add_one(&mut errors.runtime));
        LISTENER.get()(Event::Failed { when: time::now(), error, site });
    }

    fn print(&self, line: fmt::Arguments<'_>) {
        LISTENER.get()(Event::Printed(line));
    }
}

impl Log for Platform {
    fn log(&self, when: Time, subject: &'static str, event: &'static str) {
        LISTENER.get()(Event::Logged { when, subject, event });
    }
}

impl Tally for Platform {
    fn count(&self, anomaly: Anomaly) {
        ERRORS.change(|errors| {
            add_one(match anomaly {
                Anomaly::Range => &mut errors.range,
                Anomaly::Checksum => &mut errors.crc,
                Anomaly::Repeat => &mut errors.repeat,
                Anomaly::Jump => &mut errors.jump,
                Anomaly::Stale => &mut errors.stale,
            });
        });
    }
}
