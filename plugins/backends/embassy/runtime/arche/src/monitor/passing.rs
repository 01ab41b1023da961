//! How messages pass.
//!
//! A condition on a field is judged at every send, even two in one step. So a step's first observation has the first
//! passing of each message, and each further one waits for an observation of its own.

use super::Watch;
use crate::Log;

/// A port of a part. A model's monitors have a constant for each, in `at`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place(pub u32);

/// How a message passes, and where.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Passing {
    /// A part sends it.
    Sends(Place),
    /// A composite sends what a part inside it has.
    SendsOn(Place),
    /// It has left its sender, or has come in from outside.
    Publishes,
    Receives(Place),
    /// A composite receives it for a part inside it.
    PassesOn(Place),
    /// As a log shows it: all of those at once, at every place that the model allows.
    OnBus,
}

impl Passing {
    pub const fn is_published(self) -> bool {
        matches!(self, Self::Publishes | Self::OnBus)
    }

    pub fn is_sent_at(self, places: &[Place]) -> bool {
        matches!(self, Self::Sends(place) | Self::SendsOn(place) if places.contains(&place))
    }

    pub fn is_received_at(self, places: &[Place]) -> bool {
        matches!(self, Self::Receives(place) | Self::PassesOn(place) if places.contains(&place))
    }

    pub fn is_at(self, places: &[Place]) -> bool {
        self.is_sent_at(places) || self.is_received_at(places)
    }

    /// How many parts get it, if so many get it from a bus.
    pub const fn receipts(self, from_bus: u64) -> u64 {
        match self {
            Self::Receives(_) => 1,
            Self::OnBus => from_bus,
            _ => 0,
        }
    }
}

/// One of the observations of a step.
#[derive(Clone, Copy, Debug)]
pub struct Turn {
    /// From 0.
    pub number: u32,
    /// It is not the last.
    pub goes_on: bool,
}

impl Turn {
    /// Of those numbers.
    pub fn latest(numbers: &[u32]) -> u32 {
        numbers.iter().copied().fold(0, u32::max)
    }
}

/// The way that the latest of a step's messages of one kind has come.
#[derive(Clone, Copy, Debug, Default)]
struct Journey {
    turn: u32,
    sender: Option<Place>,
    receiver: Option<Place>,
    is_published: bool,
}

impl Journey {
    /// Whether it is another message that passes so.
    fn is_over_with(&self, how: Passing) -> bool {
        match how {
            Passing::Publishes | Passing::OnBus => self.is_published,
            Passing::Receives(place) | Passing::PassesOn(place) => self.receiver == Some(place),
            Passing::SendsOn(place) if self.sender.is_some_and(|sender| sender != place) => {
                self.receiver == Some(place)
            }
            Passing::Sends(place) | Passing::SendsOn(place) => {
                self.receiver == Some(place) || self.sender.is_some() || self.is_published
            }
        }
    }

    fn follow(&mut self, how: Passing) {
        if self.is_over_with(how) {
            *self = Self { turn: self.turn.saturating_add(1), ..Self::default() };
        }
        match how {
            Passing::Sends(place) | Passing::SendsOn(place) => self.sender = Some(place),
            Passing::Publishes | Passing::OnBus => self.is_published = true,
            Passing::Receives(place) | Passing::PassesOn(place) => self.receiver = Some(place),
        }
    }
}

/// The passings of one message in one step, of which `N` can wait. `M` is `()` if nothing reads its fields.
#[derive(Debug)]
pub struct Passings<M, const N: usize> {
    latest: Journey,
    waiting: heapless::Vec<(u32, Passing, M), N>,
}

impl<M, const N: usize> Default for Passings<M, N> {
    fn default() -> Self {
        Self { latest: Journey::default(), waiting: heapless::Vec::new() }
    }
}

impl<M: Copy, const N: usize> Passings<M, N> {
    /// Gives whether it is for the first observation. If not it waits, if need be in the place of the last that does.
    pub fn is_first(&mut self, how: Passing, message: M, watch: &mut Watch, log: &dyn Log) -> bool {
        self.latest.follow(how);
        if self.latest.turn == 0 {
            return true;
        }
        if let Err(newest) = self.waiting.push((self.latest.turn, how, message)) {
            watch.lose(log);
            if let Some(last) = self.waiting.last_mut() {
                *last = newest;
            }
        }
        false
    }

    pub const fn last_turn(&self) -> u32 {
        self.latest.turn
    }

    /// Those that have waited for that turn.
    pub fn waiting_for(&self, turn: Turn) -> impl Iterator<Item = (Passing, M)> {
        self.waiting.iter().filter(move |waiting| waiting.0 == turn.number).map(|&(_, how, message)| (how, message))
    }

    /// After each observation. The last ends the step.
    pub fn pass(&mut self, turn: Turn) {
        if !turn.goes_on {
            self.latest = Journey::default();
            self.waiting.clear();
        }
    }
}
