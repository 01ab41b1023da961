//! A thread of the deployment, as the body of an Embassy task.

use arche::{Due, Time, later};
use embassy_futures::select::select;
use embassy_futures::yield_now;
use embassy_sync::blocking_mutex::raw::CriticalSectionRawMutex;
use embassy_sync::signal::Signal;
use embassy_time::Timer;

use crate::{Shared, time};

/// What comes first in one instant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Stimulus {
    Message { order: u64 },
    Timer,
    Silence,
}

/// A step that a thread has to take, and which link or part asks for it.
#[derive(Clone, Copy, Debug)]
pub struct Next<S> {
    due: Time,
    stimulus: Stimulus,
    source: S,
}

impl<S> Next<S> {
    pub(crate) const fn message(due: Time, order: u64, source: S) -> Self {
        Self { due, stimulus: Stimulus::Message { order }, source }
    }

    pub fn timer(first: Option<Due>, source: S) -> Option<Self> {
        let Due { time, timer } = first?;
        Some(Self { due: time, stimulus: if timer.fires_last { Stimulus::Silence } else { Stimulus::Timer }, source })
    }

    pub fn first<const N: usize>(steps: [Option<Self>; N]) -> Option<Self> {
        steps.into_iter().flatten().min_by_key(|step| (step.due, step.stimulus))
    }
}

/// What generated code says of a thread. Each `now` is no earlier than the last.
pub trait Thread {
    /// One of its links, or one part's timers.
    type Source;

    fn next(&self) -> Option<Next<Self::Source>>;
    fn take(&mut self, source: Self::Source, now: Time);

    /// Polls the drivers, before the steps that are due then.
    fn begin_period(&mut self, now: Time);
    /// Tries the spontaneous transitions, after those steps.
    fn attempt(&mut self, now: Time);
    /// Looks for silences.
    fn end_period(&mut self, now: Time);
}

/// How others reach a thread.
pub struct Doorbell {
    signal: Signal<CriticalSectionRawMutex, ()>,
    sleeps_until: Shared<Time>,
    has_missed: Shared<bool>,
}

impl Default for Doorbell {
    fn default() -> Self {
        Self::new()
    }
}

impl Doorbell {
    pub const fn new() -> Self {
        Self { signal: Signal::new(), sleeps_until: Shared::new(0), has_missed: Shared::new(false) }
    }

    /// When the thread next has anything to do. That is in the past while it is busy.
    pub fn wakes_at(&self) -> Time {
        if self.signal.signaled() { 0 } else { self.sleeps_until.get() }
    }

    /// Whether, since this was last asked, a frame that the thread's monitors read has found its link full.
    pub fn take_miss(&self) -> bool {
        self.has_missed.change(core::mem::take)
    }

    pub(crate) fn note_miss(&self) {
        self.has_missed.set(true);
    }

    pub(crate) fn ring(&self) {
        self.signal.signal(());
    }

    /// Takes each of the thread's steps as it falls due, and polls its drivers at `start` and at each `period` after.
    pub async fn run(&self, thread: &mut impl Thread, start: Time, period: Time) -> ! {
        let mut steps = Steps { thread, now: start };
        let mut next_period = start;
        // Every part takes its first step before any takes its second.
        yield_now().await;
        loop {
            let now = time::now();
            if now >= next_period {
                steps.take_period(now).await;
                // One that has missed periods runs once for all of them.
                next_period = later(now - (now - start) % period, period);
            } else {
                steps.take_until(now).await;
            }
            self.sleep_until(steps.thread.next().map_or(next_period, |next| next.due.min(next_period))).await;
        }
    }

    async fn sleep_until(&self, time: Time) {
        self.sleeps_until.set(time);
        select(self.signal.wait(), Timer::at(time::instant_at(time))).await;
        self.sleeps_until.set(0);
    }
}

struct Steps<'a, T> {
    thread: &'a mut T,
    /// Of the latest.
    now: Time,
}

impl<T: Thread> Steps<'_, T> {
    async fn take_until(&mut self, until: Time) {
        while let Some(next) = self.thread.next().filter(|next| next.due <= until) {
            // A message from another thread may be dated before this one's latest step.
            self.now = self.now.max(next.due);
            self.thread.take(next.source, self.now);
            // The other threads and the buses' drivers get their turn, however many steps are due.
            yield_now().await;
        }
    }

    async fn take_period(&mut self, now: Time) {
        self.take_until(now - 1).await;
        self.now = now;
        self.thread.begin_period(now);
        self.take_until(now).await;
        self.thread.attempt(now);
        self.take_until(now).await;
        self.thread.end_period(now);
    }
}
