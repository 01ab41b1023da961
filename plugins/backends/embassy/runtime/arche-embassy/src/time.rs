//! Between the model's nanoseconds and embassy-time's ticks.

use arche::Time;
use embassy_time::{Instant, TICK_HZ};

const NANOSECONDS: u64 = 1_000_000_000;

pub fn now() -> Time {
    of_instant(Instant::now())
}

// Whole seconds are taken apart, since embassy-time's own conversions overflow within days at some tick rates.

pub fn of_instant(instant: Instant) -> Time {
    let (seconds, ticks) = (instant.as_ticks() / TICK_HZ, instant.as_ticks() % TICK_HZ);
    Time::try_from(seconds.saturating_mul(NANOSECONDS).saturating_add(ticks * NANOSECONDS / TICK_HZ))
        .unwrap_or(Time::MAX)
}

/// The first tick that is not before that time.
pub fn instant_at(time: Time) -> Instant {
    let time = u64::try_from(time).unwrap_or(0);
    let ticks = (time % NANOSECONDS * TICK_HZ).div_ceil(NANOSECONDS);
    Instant::from_ticks((time / NANOSECONDS).saturating_mul(TICK_HZ).saturating_add(ticks))
}
