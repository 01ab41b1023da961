use arche::{Error, Host, Site, Time};
use embassy_sync::blocking_mutex::raw::CriticalSectionRawMutex;
use embassy_sync::channel::Channel;

use crate::{Doorbell, Next, Platform, Shared};

/// How many messages have been posted, to any link.
static POSTED: Shared<u64> = Shared::new(0);

/// How a message has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrival {
    Plain,
    /// In a frame, which its thread's monitors read and have not been shown.
    Overheard,
    /// From the driver of an open port.
    Commanded,
    /// In a frame with a wrong checksum. Its fields mean nothing.
    Damaged,
}

#[derive(Clone, Copy, Debug)]
pub struct Posted<T> {
    pub message: T,
    arrival: Arrival,
    due: Time,
    order: u64,
}

impl<T> Posted<T> {
    /// Whether its thread's monitors have yet to be told that it was sent.
    pub fn is_unseen(&self) -> bool {
        matches!(self.arrival, Arrival::Overheard | Arrival::Commanded)
    }

    pub fn is_whole(&self) -> bool {
        self.arrival != Arrival::Damaged
    }
}

/// The messages on their way to one port, of which `N` can wait. Any task or interrupt may post to it.
pub struct Link<T, const N: usize> {
    queue: Channel<CriticalSectionRawMutex, Posted<T>, N>,
    thread: &'static Doorbell,
    /// Where a message that finds it full is a run-time error.
    site: Option<Site>,
}

impl<T: Clone, const N: usize> Link<T, N> {
    pub const fn new(thread: &'static Doorbell, site: Site) -> Self {
        Self { queue: Channel::new(), thread, site: Some(site) }
    }

    pub const fn lossy(thread: &'static Doorbell) -> Self {
        Self { queue: Channel::new(), thread, site: None }
    }

    pub fn has_room(&self) -> bool {
        !self.queue.is_full()
    }

    pub fn post(&self, message: T, due: Time, arrival: Arrival) {
        self.try_post(message, due, arrival);
    }

    /// Gives whether there was room.
    pub fn try_post(&self, message: T, due: Time, arrival: Arrival) -> bool {
        let has_room = POSTED.change(|order| {
            *order = order.wrapping_add(1);
            self.queue.try_send(Posted { message, arrival, due, order: *order }).is_ok()
        });
        if has_room {
            self.thread.ring();
            return true;
        }
        if arrival == Arrival::Overheard {
            self.thread.note_miss();
        }
        if let Some(site) = self.site {
            Platform.fail(Error::Queue, site);
        }
        false
    }

    /// For its thread: the step that the oldest message asks for.
    pub fn next<S>(&self, source: S) -> Option<Next<S>> {
        self.queue.try_peek().ok().map(|oldest| Next::message(oldest.due, oldest.order, source))
    }

    pub fn take(&self) -> Option<Posted<T>> {
        self.queue.try_receive().ok()
    }
}
