//! The parts of a run: their steps, their own clocks, and their being suspended or restarted.

use std::any::Any;
use std::cell::{Cell, RefCell, RefMut};
use std::fmt;

use arche::{Error, Host, Site, Time, later};

use crate::agenda::Turn;
use crate::{Draft, Gate, Instance, Message, Part, World};

pub(crate) struct RunningPart {
    /// Nothing until its first step has ended.
    instance: RefCell<Option<Box<dyn Instance>>>,
    /// For each of its timers, when that was last started.
    orders: Vec<Cell<u64>>,
    suspensions: Cell<i32>,
    /// Its own clock stands still while it is suspended, so its timers keep the time that they have left.
    stopped_at: Cell<Time>,
    lag: Cell<Time>,
}

impl RunningPart {
    pub fn new(part: &Part) -> Self {
        Self {
            instance: RefCell::default(),
            orders: vec![Cell::default(); part.component.timers.len()],
            suspensions: Cell::default(),
            stopped_at: Cell::default(),
            lag: Cell::default(),
        }
    }

    pub fn first_timer(&self) -> Option<(Turn, usize)> {
        let due = self.instance.borrow().as_ref().filter(|_| !self.is_suspended())?.first_timer()?;
        let order = self.orders[due.timer.number].get();
        Some((Turn { due: later(due.time, self.lag.get()), comes_last: due.timer.fires_last, order }, due.timer.number))
    }

    fn is_suspended(&self) -> bool {
        self.suspensions.get() > 0
    }

    fn time_at(&self, now: Time) -> Time {
        (if self.is_suspended() { self.stopped_at.get() } else { now }) - self.lag.get()
    }
}

/// All that is outside a part. Each component's `Ports` is implemented for it.
pub struct Outside<'a> {
    pub world: &'a World,
    pub part: usize,
    /// By the part's own clock.
    pub now: Time,
}

impl Host for Outside<'_> {
    fn fail(&self, error: Error, site: Site) {
        self.world.fail(error, site);
    }

    fn print(&self, line: fmt::Arguments<'_>) {
        self.world.print(line);
    }

    fn timer_started(&self, timer: usize) {
        self.world.parts[self.part].orders[timer].set(self.world.next_order());
    }
}

impl World {
    /// Runs code of that part, which is of the component `C`.
    pub fn call<C: Instance, R>(&self, part: usize, code: impl FnOnce(&mut C, &mut Outside<'_>) -> R) -> R {
        let caller = self.speaker.replace(Some(part));
        let outside = &mut self.outside(part);
        self.instance(part).set_clock(outside.now);
        let result = code(&mut self.typed(part), outside);
        self.speaker.set(caller);
        result
    }

    /// A copy, for reading its variables.
    pub fn part<C: Instance + Clone>(&self, part: usize) -> C {
        self.typed::<C>(part).clone()
    }

    pub fn edit_part<C: Instance + Clone>(&self, part: usize) -> Draft<'_, C> {
        Draft::new(self.part(part), move |edited| self.typed::<C>(part).clone_from(edited))
    }

    /// A step in which it only makes the moves that are left.
    pub fn settle(&self, part: usize) {
        self.step(part, &mut |outside| {
            if !self.is_suspended(part) {
                self.instance(part).set_clock(outside.now);
                self.instance(part).finish_step(outside);
            }
        });
    }

    /// With the parts inside it, as are the next two.
    pub fn suspend(&self, outer: usize) {
        for part in self.model.parts_in(outer).map(|part| &self.parts[part]) {
            if part.suspensions.replace(part.suspensions.get() + 1) == 0 {
                part.stopped_at.set(self.now());
            }
        }
    }

    pub fn resume(&self, outer: usize) {
        for number in self.model.parts_in(outer) {
            let part = &self.parts[number];
            if part.suspensions.replace(part.suspensions.get() - 1) != 1 {
                continue;
            }
            part.lag.set(part.lag.get() + (self.now() - part.stopped_at.get()));
            // A case may have set its variables meanwhile.
            if self.model.parts[number].component.settles {
                self.settle(number);
            }
        }
    }

    pub fn restart(&self, outer: usize) {
        self.model.parts_in(outer).for_each(|part| self.start_part(part));
    }

    pub(crate) fn is_suspended(&self, part: usize) -> bool {
        self.parts[part].is_suspended()
    }

    pub(crate) fn instance(&self, part: usize) -> RefMut<'_, dyn Instance> {
        RefMut::map(self.parts[part].instance.borrow_mut(), |instance| {
            instance.as_deref_mut().expect("every part starts before anything else happens")
        })
    }

    pub(crate) fn start_part(&self, part: usize) {
        self.step(part, &mut |outside| {
            let started = (self.model.parts[part].component.start)(outside);
            self.parts[part].instance.replace(Some(started));
        });
    }

    pub(crate) fn react(&self, at: Gate, message: &dyn Message) {
        self.step(at.part, &mut |outside| self.instance(at.part).take_message(at.port, message, outside));
    }

    pub(crate) fn time_out(&self, part: usize) {
        self.step(part, &mut |outside| self.instance(part).take_timer(outside));
    }

    fn typed<C: Instance>(&self, part: usize) -> RefMut<'_, C> {
        RefMut::map(self.instance(part), |instance| {
            (instance as &mut dyn Any).downcast_mut().expect("a part keeps its component")
        })
    }

    fn outside(&self, part: usize) -> Outside<'_> {
        Outside { world: self, part, now: self.parts[part].time_at(self.now()) }
    }

    fn step(&self, part: usize, code: &mut dyn FnMut(&mut Outside<'_>)) {
        self.note_step(part);
        let caller = self.speaker.replace(Some(part));
        code(&mut self.outside(part));
        self.speaker.set(caller);
    }
}
