//! What generated code tells the program around it.

use core::fmt;

use crate::Time;

/// A place in the model, such as `main.arche:12`.
pub type Site = &'static str;

/// A run-time error. Each has a result, with which the code goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// A value left its type, its range or 64 bits, and became the nearest bound.
    Overflow,
    /// By zero; it gave 0.
    Division,
    /// A NaN was made an integer, which is 0.
    NotANumber,
    /// Outside 0..63; it gave 0.
    Shift,
    /// Outside its array; the nearest was taken.
    Index,
    /// An `assert` of the model.
    Assertion,
    /// A step was cut short after 100 transitions and events.
    Unsettled,
    /// A step was cut short with more than 16 events pending.
    Events,
    /// A message was lost, since its queue was full or the bus did not take it.
    Queue,
    /// A frame was too short for its message, which was lost.
    Frame,
}

impl Error {
    /// In words, for a log.
    pub const fn text(self) -> &'static str {
        match self {
            Self::Overflow => "overflow: a value left its range",
            Self::Division => "division by zero",
            Self::NotANumber => "a NaN was made an integer",
            Self::Shift => "a shift was outside 0..63",
            Self::Index => "an index was outside its array",
            Self::Assertion => "an assertion failed",
            Self::Unsettled => "a step did not settle, and was cut short",
            Self::Events => "a step had too many events pending, and was cut short",
            Self::Queue => "a message was lost: its queue was full, or the bus did not take it",
            Self::Frame => "a frame was too short for its message, which was lost",
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.text())
    }
}

impl core::error::Error for Error {}

/// What any generated code may need of its caller. Errors arise inside expressions, so these take `&self`.
pub trait Host {
    /// Is told of each run-time error. The code then goes on.
    fn fail(&self, error: Error, site: Site);

    /// Gets each line that the model prints, without its ending.
    fn print(&self, _line: fmt::Arguments<'_>) {}

    /// Is told when a component starts the timer of that number, for a scheduler that orders it among other things.
    fn timer_started(&self, _timer: usize) {}
}

/// Where the monitors and the checks of inputs say what they have found.
pub trait Log {
    /// For example `REQ-BRK-1`, and `is violated`.
    fn log(&self, when: Time, subject: &'static str, event: &'static str);
}

/// It discards everything.
impl Log for () {
    fn log(&self, _when: Time, _subject: &'static str, _event: &'static str) {}
}
