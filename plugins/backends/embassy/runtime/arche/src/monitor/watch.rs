//! The monitors that see one run.

use super::{Limits, Memory, Moment, Monitor, Needs, Outcome, Property, Readers, Store, Turn, Verdict};
use crate::{Log, Time};

#[derive(Debug)]
pub(super) struct Run {
    pub limits: Limits,
    start: Time,
    /// From the start.
    pub now: Time,
    /// When the present step really ended, from the start.
    pub acted_at: Time,
    pub has_started: bool,
    has_ended: bool,
    has_lost_message: bool,
    has_repeated: bool,
}

/// All that a monitor needs from outside itself.
pub(super) struct Scene<'a> {
    pub run: &'a Run,
    pub seen: &'a dyn Readers,
    log: &'a dyn Log,
}

impl Scene<'_> {
    pub fn tell(&self, when: Time, check: &'static str, event: &'static str) {
        self.log.log(self.run.start.saturating_add(when), check, event);
    }
}

/// A reference to one with any store coerces to a `&Watch`, which does the work.
#[derive(Debug)]
pub struct Watch<S: ?Sized = dyn Store> {
    run: Run,
    properties: &'static [&'static Property],
    store: S,
}

impl<S: Store + 'static> Watch<S> {
    /// The store must have the [`Needs`] of those properties within those limits. `is_wanted` gets numbers of checks.
    pub fn new(
        store: S,
        properties: &'static [&'static Property],
        limits: Limits,
        start: Time,
        is_wanted: &dyn Fn(usize) -> bool,
    ) -> Self {
        let (has_started, has_ended, has_lost_message, has_repeated) = Default::default();
        let run = Run { limits, start, now: 0, acted_at: 0, has_started, has_ended, has_lost_message, has_repeated };
        let mut watch = Self { run, properties, store };
        <Watch>::add_monitors(&mut watch, is_wanted);
        watch
    }
}

impl<S: ?Sized> Watch<S> {
    /// The time of the present step, from the start of the run.
    pub const fn now(&self) -> Time {
        self.run.now
    }

    /// The same, by the clock that it is given.
    pub const fn log_time(&self) -> Time {
        self.run.start.saturating_add(self.run.now)
    }

    /// Whether some step was observed more than once.
    pub const fn has_repeated(&self) -> bool {
        self.run.has_repeated
    }
}

impl Watch {
    fn add_monitors(&mut self, is_wanted: &dyn Fn(usize) -> bool) {
        let (places, mut memory) = self.store.parts();
        for (place, property) in places.iter_mut().zip(self.properties).rev() {
            *place = is_wanted(property.check)
                .then(|| memory.split_off(Needs::of(property, &self.run.limits)))
                .flatten()
                .map(|own| Monitor::new(property, own));
        }
    }

    /// From the last to the first, as in C, so that the logs of both can be compared.
    fn for_each(&mut self, seen: &dyn Readers, log: &dyn Log, act: &dyn Fn(&mut Monitor, &mut Memory<'_>, &Scene<'_>)) {
        let scene = Scene { run: &self.run, seen, log };
        let (monitors, mut memory) = self.store.parts();
        for monitor in monitors.iter_mut().flatten().rev() {
            if let Some(mut own) = memory.split_off(Needs::of(monitor.property, &self.run.limits)) {
                act(monitor, &mut own, &scene);
            }
        }
    }

    pub(super) fn pass_time(&mut self, now: Time, seen: &dyn Readers, log: &dyn Log) {
        let now = now.saturating_sub(self.run.start);
        if now > self.run.now {
            let until = now.saturating_sub(1);
            self.for_each(seen, log, &|monitor, memory, scene| monitor.look_until(until, false, memory, scene));
            self.run.now = now;
        }
    }

    pub(super) fn note_end_of_step(&mut self, ended: Time) {
        self.run.acted_at = ended.saturating_sub(self.run.start);
    }

    pub(super) fn observe(&mut self, turn: Turn, seen: &dyn Readers, log: &dyn Log) -> Moment {
        let (repeats, goes_on) = (turn.number > 0, turn.goes_on);
        let moment = Moment { is_step: true, repeats, goes_on, ..Moment::look(self.run.now) };
        self.run.has_started = true;
        self.run.has_repeated |= repeats;
        self.for_each(seen, log, &|monitor, memory, scene| monitor.observe(moment, memory, scene));
        moment
    }

    pub(super) fn end(&mut self, now: Time, is_mid_instant: bool, seen: &dyn Readers, log: &dyn Log) {
        self.pass_time(now, seen, log);
        self.for_each(seen, log, &|monitor, memory, scene| {
            if !is_mid_instant {
                monitor.look_until(scene.run.now, true, memory, scene);
            }
            monitor.close(memory, scene);
        });
        self.run.has_ended = true;
    }

    pub(super) fn lose(&mut self, log: &dyn Log) {
        self.run.has_lost_message = true;
        log.log(self.log_time(), "the monitors", "have missed a message, and so perhaps a violation");
    }

    /// Why that monitor cannot say that its property held.
    fn doubt_of(&self, monitor: &Monitor) -> Option<&'static str> {
        if monitor.record.gave_up || self.run.has_lost_message {
            Some("it had more to keep than its memory holds")
        } else if !self.run.has_ended {
            Some("the run has not ended")
        } else {
            monitor.record.doubt(monitor.property.trigger.gate().is_some())
        }
    }

    pub(super) fn outcome(&self, check: usize, seen: &dyn Readers) -> Outcome {
        let mut sum = Outcome { verdict: Verdict::Pass, triggers: 0, violations: 0, first: None, gave_up: false };
        let (mut missing, mut doubt, mut is_watched) = (None, None, false);
        let places = self.properties.iter().zip(self.store.monitors()).enumerate().rev();
        for (number, (property, monitor)) in places.filter(|(_, (property, _))| property.check == check) {
            let is_partial = property.is_partial || monitor.is_none();
            if let Some(monitor @ Monitor { record, .. }) = monitor {
                is_watched = true;
                sum.gave_up |= record.gave_up || self.run.has_lost_message;
                if record.first.is_some() || seen.has_values_for(number) {
                    sum.triggers = sum.triggers.saturating_add(record.triggers);
                    sum.violations = sum.violations.saturating_add(record.violations);
                    sum.first = sum.first.into_iter().chain(record.first).min();
                    doubt = doubt.or(self.doubt_of(monitor));
                } else {
                    missing = Some("the run never showed a value that it needs");
                }
            }
            if is_partial {
                missing = Some("a piece of it has no monitor");
            }
        }
        match (sum.first, if is_watched { missing } else { Some("it has no monitor") }) {
            (Some(_), _) => Outcome { verdict: Verdict::Fail, ..sum },
            (None, Some(why)) => Outcome { verdict: Verdict::NotCheckable(why), triggers: 0, ..sum },
            (None, None) => Outcome { verdict: doubt.map_or(Verdict::Pass, Verdict::Inconclusive), ..sum },
        }
    }
}
