//! What is due next, and the moves that a run is made of.

use arche::{NEVER, Time, later};

use crate::{Action, World};

/// A place in the one order of all that is scheduled.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Turn {
    pub due: Time,
    pub comes_last: bool,
    pub order: u64,
}

#[derive(Clone, Copy)]
pub(crate) enum Pending {
    PartTimer { part: usize, timer: usize },
    RigTimer(usize),
    Queue(usize),
}

impl World {
    pub fn start_timer(&self, timer: usize, delay: Time) {
        let turn = Turn { comes_last: self.rig.timers[timer].fires_last, ..self.schedule(delay) };
        self.timers[timer].set(Some(turn));
    }

    pub fn stop_timer(&self, timer: usize) {
        self.timers[timer].set(None);
    }

    pub(crate) fn next_order(&self) -> u64 {
        self.scheduled.replace(self.scheduled.get() + 1)
    }

    pub(crate) fn schedule(&self, delay: Time) -> Turn {
        Turn { due: later(self.now(), delay), comes_last: false, order: self.next_order() }
    }

    /// What has waited for a suspended part is due now.
    pub(crate) fn next(&self) -> Option<(Time, Pending)> {
        let mut first: Option<(Turn, Pending)> = None;
        let mut offer = |turn: Option<Turn>, pending| {
            if let Some(turn) = turn.filter(|turn| first.is_none_or(|(earliest, _)| *turn < earliest)) {
                first = Some((turn, pending));
            }
        };
        for (part, running) in self.parts.iter().enumerate() {
            if let Some((turn, timer)) = running.first_timer() {
                offer(Some(turn), Pending::PartTimer { part, timer });
            }
        }
        for (timer, turn) in self.timers.iter().enumerate() {
            offer(turn.get(), Pending::RigTimer(timer));
        }
        for (number, queue) in self.queues.borrow().0.iter().enumerate() {
            offer(self.turn_of(queue), Pending::Queue(number));
        }
        first.map(|(turn, pending)| (turn.due.max(self.now()), pending))
    }

    pub(crate) fn next_due(&self) -> Time {
        self.next().map_or(NEVER, |(due, _)| due)
    }

    pub(crate) fn take(&self, pending: Pending) {
        match pending {
            Pending::Queue(queue) => {
                self.deliver(queue);
                let name = self.queue(queue).name.clone();
                self.end_move(&name);
            }
            Pending::RigTimer(timer) => {
                self.stop_timer(timer);
                self.act(self.rig.timers[timer].name, self.rig.timers[timer].expire);
            }
            Pending::PartTimer { part, timer } => {
                self.time_out(part);
                let part = &self.model.parts[part];
                self.end_move(&format_args!("timer of {}: {}", part.name, part.component.timers[timer]));
            }
        }
    }

    pub(crate) fn act(&self, name: &str, action: Action) {
        action(self);
        self.end_move(&name);
    }

    /// Gives whether it was a move: it fired, or its guard met an error.
    pub(crate) fn attempt(&self, attempt: &crate::Attempt) -> bool {
        if self.is_suspended(attempt.part) {
            return false;
        }
        let errors = self.account.borrow().errors;
        if !(attempt.fire)(self) && self.account.borrow().errors == errors {
            self.choices.borrow_mut().made.clear();
            return false;
        }
        self.note_step(attempt.part);
        self.end_move(&attempt.name);
        true
    }
}
