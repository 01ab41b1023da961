//! A time driver that can be slowed, or set by hand. embassy-time's own for `std` can do neither, and cannot be built
//! beside its mock driver, which `cargo test` needs.

use std::sync::{Condvar, Mutex, MutexGuard, OnceLock, PoisonError};
use std::task::Waker;
use std::time::{Duration, Instant, SystemTime};

use arche::Time;
use embassy_time_driver::Driver;
use embassy_time_queue_utils::Queue;

use crate::{Shared, time};

struct Clock {
    /// When it started, and how many times slower than real time it runs. Until then it stands at `set_to`.
    pace: OnceLock<(Instant, u32)>,
    set_to: Shared<u64>,
    /// The stamp of time 0.
    date: Shared<Time>,
    sleepers: Mutex<Queue>,
    has_new_sleeper: Condvar,
}

static CLOCK: Clock = Clock {
    pace: OnceLock::new(),
    set_to: Shared::new(0),
    date: Shared::new(0),
    sleepers: Mutex::new(Queue::new()),
    has_new_sleeper: Condvar::new(),
};

#[cfg(not(feature = "mock"))]
embassy_time_driver::time_driver_impl!(static DRIVER: HostDriver = HostDriver);

struct HostDriver;

impl Driver for HostDriver {
    fn now(&self) -> u64 {
        match CLOCK.pace.get() {
            Some((start, slowness)) => time::instant_at(nanoseconds(start.elapsed() / *slowness)).as_ticks(),
            None => CLOCK.set_to.get(),
        }
    }

    fn schedule_wake(&self, at: u64, waker: &Waker) {
        let mut sleepers = sleepers();
        if sleepers.schedule_wake(at, waker) {
            sleepers.next_expiration(self.now());
            CLOCK.has_new_sleeper.notify_one();
        }
    }
}

fn nanoseconds(duration: Duration) -> Time {
    duration.as_nanos().try_into().unwrap_or(Time::MAX)
}

fn sleepers() -> MutexGuard<'static, Queue> {
    CLOCK.sleepers.lock().unwrap_or_else(PoisonError::into_inner)
}

/// From now on it runs. The date is slowed too, so that the logs of processes with one `slowness` can be merged.
pub fn start(slowness: u32) {
    date_from(nanoseconds(SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default() / slowness));
    CLOCK.pace.get_or_init(|| (Instant::now(), slowness));
    std::thread::spawn(move || {
        let mut sleepers = sleepers();
        loop {
            let now = HostDriver.now();
            let left = embassy_time::Instant::from_ticks(sleepers.next_expiration(now).saturating_sub(now));
            let wait = Duration::from_nanos(time::of_instant(left).unsigned_abs()).saturating_mul(slowness);
            sleepers = CLOCK.has_new_sleeper.wait_timeout(sleepers, wait).unwrap_or_else(PoisonError::into_inner).0;
        }
    });
}

/// For one that does not run.
pub fn set(to: embassy_time::Instant) {
    CLOCK.set_to.set(to.as_ticks());
    sleepers().next_expiration(to.as_ticks());
}

pub fn date_from(stamp: Time) {
    CLOCK.date.set(stamp);
}

/// What a frame that is sent now is stamped with.
pub fn stamp() -> Time {
    CLOCK.date.get().saturating_add(time::now())
}
