//! What the monitor of one property does, whatever its method.

use super::claims::Claims;
use super::gate::BlindSpot;
use super::invariant::Invariant;
use super::record::Record;
use super::watch::Scene;
use super::window::Window;
use super::{Cell, Hush, Kept, Memory, Method, Moment, Pass, Progress, Property, Reader, Trigger, Truth};
use crate::{NEVER, Time};

/// When a monitor must look again, if no step comes first.
#[derive(Clone, Copy, Debug)]
pub(super) struct Wake {
    pub at: Time,
    /// After a step: if no other follows for this long, that quiet is itself judged.
    pub lull: Time,
}

/// How its trigger stands at the latest observation.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Triggering {
    pub holds: bool,
    pub held_before: bool,
    /// It is another event, or the start of a stretch of a condition.
    pub is_new: bool,
    has_started: bool,
}

/// One observation, as a method gets it once the circuit has been through it.
pub(super) struct Hearing<'a> {
    pub scene: &'a Scene<'a>,
    pub property: &'a Property,
    pub moment: Moment,
    pub pass: Pass,
    pub trigger: Triggering,
    pub record: &'a mut Record,
}

impl Hearing<'_> {
    pub fn violate(&mut self, count: i64) {
        if self.record.first.is_none() || count > 0 {
            self.scene.tell(self.moment.now, self.property.id, "is violated");
        }
        self.record.violations = self.record.violations.saturating_add_signed(count);
        self.record.first = Some(self.record.first.unwrap_or(NEVER).min(self.moment.now));
    }

    /// An error counts only in the trigger, or where the claim matters.
    pub fn note_errors(&mut self, cells: &[Cell], claim_matters: bool) {
        let count = match self.property.trigger {
            trigger @ (Trigger::Event(_) | Trigger::Condition(_)) if !claim_matters => trigger.gate_count(),
            _ => self.property.circuit.gates.len(),
        };
        self.record.has_failed |= cells.iter().take(count).any(|cell| cell.has_failed);
    }
}

#[derive(Debug)]
enum Judge {
    Invariant(Invariant),
    Window(Window),
    Claims(Claims, &'static Progress),
}

/// Judges one property.
#[derive(Debug)]
pub struct Monitor {
    pub(super) property: &'static Property,
    pub(super) record: Record,
    judge: Judge,
    trigger: Triggering,
    observed_at: Time,
    lull_at: Time,
    due: Time,
}

impl Monitor {
    pub(super) fn new(property: &'static Property, memory: Memory<'_>) -> Self {
        memory.cells.fill(Cell::FRESH);
        let judge = match property.method {
            Method::Invariant { claim, counts_each, needs_every_answer } => {
                Judge::Invariant(Invariant::new(claim, counts_each, needs_every_answer))
            }
            Method::Window { answer, length, awaits } => Judge::Window(Window::new(answer, length, awaits)),
            Method::Progression(future, ref code) => Judge::Claims(Claims::new(future, memory.claims), code),
        };
        let (record, trigger) = Default::default();
        Self { property, record, judge, trigger, observed_at: 0, lull_at: NEVER, due: NEVER }
    }

    pub(super) fn observe(&mut self, moment: Moment, memory: &mut Memory<'_>, scene: &Scene<'_>) {
        let wake =
            if self.record.gave_up { Wake { at: NEVER, lull: NEVER } } else { self.judge(moment, memory, scene) };
        self.observed_at = moment.now;
        if moment.is_step {
            self.lull_at = moment.now.saturating_add(wake.lull);
        }
        self.due = wake.at.min(self.lull_at);
    }

    fn judge(&mut self, moment: Moment, memory: &mut Memory<'_>, scene: &Scene<'_>) -> Wake {
        let property = self.property;
        let read = &mut |reader, hush: &Hush| scene.seen.read(reader, moment.now, Kept::default(), hush);
        let pass = property.circuit.observe(memory.cells, &moment, read);
        self.note_trigger(memory.cells, &moment);
        self.note_blind_spots(memory.cells, pass.hears);
        if moment.is_step && !moment.repeats && scene.run.acted_at > moment.now {
            self.note_lateness(moment.now, scene);
        }
        let hearing = &mut Hearing { scene, property, moment, pass, trigger: self.trigger, record: &mut self.record };
        let wake = match &mut self.judge {
            Judge::Invariant(invariant) => invariant.judge(hearing, memory.cells),
            Judge::Window(window) => window.judge(hearing, memory.cells, memory.words),
            Judge::Claims(claims, code) => (code.judge)(claims, hearing, memory),
        };
        if self.record.gave_up {
            scene.tell(moment.now, property.id, "is no longer monitored: it has more to keep than its memory holds");
        }
        wake
    }

    /// Counts each event, or each unbroken stretch of a condition.
    fn note_trigger(&mut self, cells: &[Cell], moment: &Moment) {
        let cell = self.property.trigger.gate().map(|gate| Cell::at(cells, gate));
        let is_over = self.property.is_only_at_start && self.trigger.has_started;
        let holds = !is_over && cell.is_none_or(|cell| cell.value == Truth::True);
        let comes_again = self.property.trigger.is_event() && (!moment.repeats || cell.is_some_and(|it| it.is_news));
        let held_before = self.trigger.holds;
        let is_new = holds && (!held_before || comes_again);
        self.trigger = Triggering { holds, held_before, is_new, has_started: true };
        if is_new && cell.is_some() {
            self.record.triggers = self.record.triggers.saturating_add(1);
        }
    }

    fn note_blind_spots(&mut self, cells: &[Cell], hears: bool) {
        if !self.trigger.holds {
            return;
        }
        let mut is_clear = true;
        for (gate, cell) in self.property.circuit.gates.iter().zip(cells).skip(self.property.trigger.gate_count()) {
            let sight = match gate.blind_spot.filter(|_| cell.value == Truth::Unknown) {
                Some(BlindSpot::Anywhere) => &mut self.record.of_claim,
                Some(BlindSpot::AtMessages) => &mut self.record.of_messages,
                None => continue,
            };
            sight.was_hidden = true;
            is_clear = false;
        }
        self.record.of_claim.was_clear |= is_clear;
        self.record.of_messages.was_clear |= is_clear && hears;
    }

    /// A step counts as taken at its own time, but what it does is done only when its thread gets to it.
    fn note_lateness(&mut self, now: Time, scene: &Scene<'_>) {
        let (length, earliest) = match &self.judge {
            Judge::Window(window) if window.awaits => (window.length, window.deadline),
            Judge::Claims(claims, _) => (claims.future.shortest_length, claims.deadline),
            Judge::Window(_) | Judge::Invariant(_) => return,
        };
        let deadline = if self.trigger.is_new { earliest.min(now.saturating_add(length)) } else { earliest };
        if length > 0 && deadline < scene.run.acted_at {
            self.record.was_late = true;
            scene.tell(deadline, self.property.id, "may be violated: its thread ran past this deadline");
        }
    }

    /// Takes each look that is due by `until`, which may be the end of the run.
    pub(super) fn look_until(&mut self, until: Time, is_end: bool, memory: &mut Memory<'_>, scene: &Scene<'_>) {
        // Arithmetic on `age` or `time` gives no deadline, so it is looked at when the ages are greatest.
        let reads_clock = self.property.clock_tests.is_some();
        let latest = if is_end { self.observed_at } else { scene.run.now };
        if reads_clock && scene.run.has_started && until > latest {
            self.due = self.due.min(until);
        }
        while self.due <= until && self.due != NEVER {
            let starts_lull = self.due == self.lull_at;
            let now = if starts_lull { self.observed_at } else { self.first_turn(scene) };
            if starts_lull {
                self.lull_at = NEVER;
            }
            self.observe(Moment { starts_lull, ends_run: is_end && now == until, ..Moment::look(now) }, memory, scene);
            if reads_clock && self.observed_at < until {
                self.due = self.due.min(until);
            }
        }
    }

    /// When one of its clock tests first differs from its last observation, or else when it is due.
    fn first_turn(&self, scene: &Scene<'_>) -> Time {
        let tests = self.property.clock_tests.unwrap_or_default();
        tests.iter().fold(self.due, |latest, &test| self.turn_of(test, latest, scene))
    }

    fn turn_of(&self, test: Reader, latest: Time, scene: &Scene<'_>) -> Time {
        // It is tried even where an `and` or an `or` around it would spare it, so its errors do not count.
        let truth_at = |time| scene.seen.read(test, time, Kept::default(), &Hush::default()).truth();
        let before = truth_at(self.observed_at);
        if truth_at(latest) == before {
            return latest;
        }
        let (mut same, mut turned) = (self.observed_at, latest);
        while turned.saturating_sub(same) > 1 {
            let middle = same.midpoint(turned);
            (same, turned) = if truth_at(middle) == before { (middle, turned) } else { (same, middle) };
        }
        turned
    }

    /// When the run has ended.
    pub(super) fn close(&mut self, memory: &mut Memory<'_>, scene: &Scene<'_>) {
        match &self.judge {
            Judge::Invariant(_) => {}
            Judge::Window(window) => window.close(&mut self.record),
            Judge::Claims(claims, code) => (code.close)(claims, &mut self.record, memory, scene.run.limits.ways),
        }
    }
}
