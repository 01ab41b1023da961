//! Whether what a case expects holds, after each step and between steps.

use std::cell::{Cell, RefCell};
use std::ops::Range;
use std::rc::Rc;

use arche::monitor::{self, Circuit, Hush, Moment, Reader, Truth};
use arche::{Error, NEVER, Time};

use crate::clause::all;
use crate::{Clause, Piece, Read, Snapshot, World};

/// Only a livelock has so many, and it must not eat the memory.
const MOST_RECENT: usize = 100_000;

/// What one observation showed of a piece that is followed.
#[derive(Clone, Copy)]
pub(crate) struct Finding {
    pub truth: Truth,
    has_edge: bool,
}

struct Followed {
    circuit: Circuit,
    output: usize,
    cells: Vec<monitor::Cell>,
    /// When its truth may change by itself.
    due: Time,
    /// These two are of the latest observation.
    at_step: Finding,
    stepped_at: Option<Time>,
}

impl Followed {
    fn new(circuit: Circuit, output: usize) -> Self {
        let cells = vec![monitor::Cell::FRESH; circuit.gates.len()];
        let at_step = Finding { truth: Truth::False, has_edge: false };
        Self { circuit, output, cells, due: NEVER, at_step, stepped_at: None }
    }

    fn update(&mut self, world: &World, read: Read, seen: &dyn Snapshot, moment: &Moment) -> Finding {
        let read = &mut |reader: Reader, host: &Hush| read(reader, seen, moment.now, host, world);
        let pass = self.circuit.observe(&mut self.cells, moment, read);
        self.due = if moment.is_step { pass.due } else { pass.due.max(moment.now.saturating_add(1)) };
        Finding { truth: self.cells[self.output].value, has_edge: pass.has_edge }
    }
}

/// An observation of the present instant, since a line may ask about an event that the one before set off.
pub(crate) struct Recent {
    pub seen: Box<dyn Snapshot>,
    /// For each clause that is followed.
    pub findings: Vec<Option<Finding>>,
    /// The sameness of each clause to which it has been the answer.
    pub answered: RefCell<Vec<usize>>,
    /// Of its step in the instant.
    pub number: usize,
    /// Where a step is observed once for each of its sends.
    earlier: Option<Rc<Recent>>,
}

pub(crate) struct Conditions {
    pub clauses: &'static [Clause],
    read: Read,
    /// For each clause, as long as it is followed.
    followed: RefCell<Vec<Option<Followed>>>,
    recent: RefCell<Vec<Rc<Recent>>>,
    /// Of those.
    instant: Cell<Time>,
    /// Whether the last of them is the latest observation.
    has_kept_latest: Cell<bool>,
    /// That judging has met.
    pub error: Cell<Option<&'static str>>,
}

impl Conditions {
    pub fn new(clauses: &'static [Clause], read: Read) -> Self {
        let follow = |clause: &Clause| match clause.piece {
            Some(Piece::Followed(circuit, output)) => Some(Followed::new(circuit, output)),
            _ => None,
        };
        let followed = RefCell::new(clauses.iter().map(follow).collect());
        let (recent, instant, has_kept_latest, error) = Default::default();
        Self { clauses, read, followed, recent, instant, has_kept_latest, error }
    }

    pub fn observe(&self, world: &World, moment: &Moment) {
        let seen = world.present();
        let mut has_event = self.clauses.iter().flat_map(|clause| clause.reads).any(|value| seen.has_come(*value));
        for followed in self.followed.borrow_mut().iter_mut().flatten() {
            followed.at_step = followed.update(world, self.read, &*seen, moment);
            followed.stepped_at = Some(moment.now);
            has_event |= followed.at_step.has_edge;
        }
        self.has_kept_latest.set(has_event || moment.goes_on);
        if self.has_kept_latest.get() {
            self.keep(seen, moment);
        }
    }

    /// `at_step`: as the latest observation had it. Otherwise it is looked at anew.
    pub fn holds(&self, world: &World, index: usize, at_step: bool) -> Truth {
        let clause = &self.clauses[index];
        let own = if clause.piece.is_some() { self.piece_now(world, index, at_step) } else { Truth::True };
        clause.signed(all(clause.terms.clone(), own, &mut |term| self.holds(world, term, at_step)))
    }

    /// A clause's piece now, apart from any event.
    pub fn at_rest(&self, world: &World, index: usize) -> Truth {
        let clause = &self.clauses[index];
        let latest =
            self.followed.borrow()[index].as_ref().map(|followed| (followed.at_step.truth, followed.stepped_at));
        match latest.filter(|_| !clause.is_steady) {
            None => self.piece_now(world, index, false),
            Some((at_step, _)) if clause.is_momentary => {
                if at_step == Truth::Unknown {
                    at_step
                } else {
                    Truth::False
                }
            }
            Some((_, stepped_at)) => self.piece_now(world, index, stepped_at == Some(world.now())),
        }
    }

    /// A timeless piece, by those values alone.
    pub fn evaluate(&self, world: &World, index: usize, seen: &dyn Snapshot) -> Truth {
        let Some(Piece::Timeless(reader)) = self.clauses[index].piece else {
            unreachable!("any other is followed for as long as it is asked about")
        };
        let host = &Hush::default();
        let reading = (self.read)(reader, seen, world.now(), host, world);
        self.error.set(host.error().map(Error::text).or(self.error.get()));
        reading.truth()
    }

    pub fn steps_at(&self, now: Time) -> Vec<Rc<Recent>> {
        if self.instant.get() == now { self.recent.borrow().clone() } else { Vec::new() }
    }

    pub fn has_event(&self, step: &Recent, index: usize) -> bool {
        step.findings[index].is_some_and(|finding| finding.has_edge)
            || self.clauses[index].reads.iter().any(|value| step.seen.has_come(*value))
    }

    /// The observation that brought the event, which then lasts through its step.
    pub fn first_with<'a>(&self, mut step: &'a Rc<Recent>, index: usize) -> &'a Rc<Recent> {
        let is_news = |step: &Recent| self.clauses[index].reads.iter().any(|value| step.seen.is_news(*value));
        while let Some(earlier) = step.earlier.as_ref().filter(|each| self.has_event(each, index) && !is_news(step)) {
            step = earlier;
        }
        step
    }

    pub fn mark_answered(&self, step: &Recent, index: usize) {
        step.answered.borrow_mut().push(self.clauses[index].sameness);
    }

    /// The latest observation has answered those clauses.
    pub fn use_up(&self, clauses: Range<usize>) {
        if let Some(latest) = self.recent.borrow().last().filter(|_| self.has_kept_latest.get()) {
            for index in clauses.filter(|index| self.clauses[*index].is_event && self.has_event(latest, *index)) {
                self.mark_answered(self.first_with(latest, index), index);
            }
        }
    }

    pub fn retire(&self, clauses: Range<usize>) {
        self.followed.borrow_mut()[clauses].fill_with(|| None);
    }

    pub fn forget_events(&self) {
        self.keep_only(0);
        for followed in self.followed.borrow_mut().iter_mut().flatten() {
            followed.stepped_at = None;
        }
    }

    /// When a piece that counts time may next turn by itself.
    pub fn next_turn(&self) -> Time {
        self.followed.borrow().iter().flatten().map(|followed| followed.due).min().unwrap_or(NEVER)
    }

    fn piece_now(&self, world: &World, index: usize, at_step: bool) -> Truth {
        let present = world.present();
        if let Some(followed) = &mut self.followed.borrow_mut()[index] {
            let look = Moment::look(world.now());
            let Finding { truth, .. } =
                if at_step { followed.at_step } else { followed.update(world, self.read, &*present, &look) };
            if followed.cells.iter().any(|cell| cell.has_failed) {
                self.error.set(Some("a run-time error"));
            }
            return truth;
        }
        self.evaluate(world, index, &*present)
    }

    /// The newest go first, or dropping one would drop all the earlier ones of its step in a deep recursion.
    fn keep_only(&self, count: usize) {
        let mut recent = self.recent.borrow_mut();
        while recent.len() > count {
            recent.pop();
        }
    }

    fn keep(&self, seen: Box<dyn Snapshot>, moment: &Moment) {
        self.keep_only(if self.instant.replace(moment.now) == moment.now { MOST_RECENT - 1 } else { 0 });
        let mut recent = self.recent.borrow_mut();
        let earlier = recent.last().filter(|_| moment.repeats).cloned();
        let step = Recent {
            seen,
            findings: self.followed.borrow().iter().map(|each| Some(each.as_ref()?.at_step)).collect(),
            answered: RefCell::default(),
            number: earlier.as_ref().map_or(recent.len() + 1, |earlier| earlier.number),
            earlier,
        };
        recent.push(Rc::new(step));
    }
}
