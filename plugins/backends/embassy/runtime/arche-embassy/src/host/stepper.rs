use arche::Time;
use embassy_futures::yield_now;
use embassy_time::Instant;

use crate::{Binary, Bus, CanFrame, time};

/// Runs a binary on a clock that stands still until its threads have nothing left to do.
pub struct Stepper {
    pub(crate) binary: &'static Binary,
    pub(crate) set_clock: fn(Instant),
    pub(crate) transmit: fn(&Bus, &CanFrame),
}

impl Stepper {
    /// Lets the threads do all that is due before that time, and nothing of what is due then. So what arrives next comes
    /// before the timers of that instant. The clock never goes back.
    pub async fn reach(&self, time: Time) {
        let goal = time::instant_at(time);
        while Instant::now() < goal {
            self.settle().await;
            (self.set_clock)(time::instant_at(self.next_wake()).min(goal));
        }
    }

    /// Lets the threads do all that is due by now.
    pub async fn settle(&self) {
        loop {
            for bus in self.binary.buses {
                std::iter::from_fn(|| bus.try_outgoing()).for_each(|frame| (self.transmit)(bus, &frame));
            }
            if self.next_wake() > time::now() {
                return;
            }
            yield_now().await;
        }
    }

    fn next_wake(&self) -> Time {
        self.binary.threads.iter().map(|thread| thread.wakes_at()).min().unwrap_or(arche::NEVER)
    }
}
