//! One run, from its start to its end.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::io;

use arche::Time;

use crate::agenda::Turn;
use crate::choices::Choices;
use crate::links::Journey;
use crate::observer::{Account, News};
use crate::parts::RunningPart;
use crate::queue::Queues;
use crate::referee::Referee;
use crate::trace::Trace;
use crate::watchdog::Moves;
use crate::{Model, Monitors, Rig, cast};

pub struct World {
    pub(crate) model: &'static Model,
    pub(crate) rig: &'static Rig,
    variables: Box<dyn Any>,
    now: Cell<Time>,
    pub(crate) moves: Moves,
    pub(crate) most_moves: u64,
    pub(crate) scheduled: Cell<u64>,
    /// The rig's.
    pub(crate) timers: Vec<Cell<Option<Turn>>>,
    pub(crate) parts: Vec<RunningPart>,
    /// The part whose code is running.
    pub(crate) speaker: Cell<Option<usize>>,
    pub(crate) queues: RefCell<Queues>,
    /// Of the message that a fault is acting on.
    pub(crate) journey: Cell<Journey>,
    pub(crate) choices: RefCell<Choices>,
    pub(crate) news: RefCell<News>,
    pub(crate) account: RefCell<Account>,
    pub(crate) monitors: RefCell<Box<dyn Monitors>>,
    pub(crate) trace: RefCell<Option<Trace>>,
    /// Only a case has one.
    pub(crate) referee: Option<Referee>,
}

impl World {
    pub(crate) fn new(model: &'static Model, rig: &'static Rig, moves: Moves, most_moves: u64) -> Self {
        Self {
            model,
            rig,
            variables: (rig.variables)(),
            now: Cell::default(),
            moves,
            most_moves,
            scheduled: Cell::default(),
            timers: vec![Cell::default(); rig.timers.len()],
            parts: model.parts.iter().map(RunningPart::new).collect(),
            speaker: Cell::default(),
            queues: RefCell::new(Queues::new(model, rig.faults)),
            journey: Cell::default(),
            choices: RefCell::default(),
            news: RefCell::default(),
            account: RefCell::default(),
            monitors: RefCell::new((model.monitors)()),
            trace: RefCell::default(),
            referee: None,
        }
    }

    pub fn now(&self) -> Time {
        self.now.get()
    }

    /// Those of its rig.
    pub fn variables<V: Any>(&self) -> &V {
        cast(&*self.variables)
    }

    pub(crate) fn referee(&self) -> &Referee {
        self.referee.as_ref().expect("only a case has expectations")
    }

    pub(crate) fn start(&self) {
        (0..self.parts.len()).for_each(|part| self.start_part(part));
        self.news.borrow_mut().has_any = true;
        self.end_move(&"start");
    }

    pub(crate) fn may_move(&self) -> bool {
        self.moves.count() < self.most_moves
    }

    pub(crate) fn pass_time(&self, time: Time) {
        self.now.set(time);
        self.monitors.borrow_mut().time(time);
    }

    /// If the last instant is cut short, by an error or with more due, a deadline in it has not run out. Gives whether
    /// its trace could be written.
    pub(crate) fn end(&self) -> io::Result<()> {
        let now = self.now();
        let is_mid_instant = self.account.borrow().last_error_at == Some(now) || self.next_due() == now;
        self.monitors.borrow_mut().end(now, is_mid_instant);
        self.trace.take().map_or(Ok(()), |trace| trace.end(now, is_mid_instant))
    }
}
