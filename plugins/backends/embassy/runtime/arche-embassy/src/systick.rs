//! A time driver for any Cortex-M. It counts whole milliseconds, so a step may be taken up to one late.

use core::cell::RefCell;
use core::task::Waker;

use cortex_m::peripheral::SYST;
use cortex_m::peripheral::syst::SystClkSource;
use cortex_m_rt::exception;
use critical_section::Mutex;
use embassy_time_driver::{Driver, TICK_HZ, time_driver_impl};
use embassy_time_queue_utils::Queue;

use crate::Shared;

const BEATS_A_SECOND: u32 = 1_000;

struct SysTickDriver {
    beats: Shared<u64>,
    sleepers: Mutex<RefCell<Queue>>,
}

time_driver_impl!(static DRIVER: SysTickDriver = SysTickDriver {
    beats: Shared::new(0),
    sleepers: Mutex::new(RefCell::new(Queue::new())),
});

impl SysTickDriver {
    /// Wakes those whose time has come.
    fn after(&self, change: impl FnOnce(&mut Queue)) {
        critical_section::with(|section| {
            if let Ok(mut sleepers) = self.sleepers.borrow(section).try_borrow_mut() {
                change(&mut sleepers);
                sleepers.next_expiration(self.now());
            }
        });
    }
}

impl Driver for SysTickDriver {
    fn now(&self) -> u64 {
        self.beats.get().saturating_mul(TICK_HZ) / u64::from(BEATS_A_SECOND)
    }

    fn schedule_wake(&self, at: u64, waker: &Waker) {
        self.after(|sleepers| _ = sleepers.schedule_wake(at, waker));
    }
}

/// `core_hertz` is the rate of the processor's clock.
pub fn start(mut timer: SYST, core_hertz: u32) {
    timer.set_clock_source(SystClkSource::Core);
    timer.set_reload((core_hertz / BEATS_A_SECOND).saturating_sub(1));
    timer.clear_current();
    timer.enable_interrupt();
    timer.enable_counter();
}

#[exception]
fn SysTick() {
    DRIVER.beats.change(|beats| *beats = beats.wrapping_add(1));
    DRIVER.after(|_| {});
}
