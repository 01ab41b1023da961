//! The method for any formula that looks ahead: each trigger makes a claim, whose debt is kept until it is settled.

use core::ops::Range;

use super::debt::Overflow;
use super::judge::{Hearing, Wake};
use super::ledger::{Ledger, Standing};
use super::record::Record;
use super::{Cell, Future, Hush, Kept, Memory, Moment, Pass};
use crate::{NEVER, Time};

/// What is claimed at one observation, or at several in a row that are owed the same.
#[derive(Clone, Copy, Debug, Default)]
pub struct Claim {
    /// What its failing adds to the violations. Under a condition, a stretch counts once.
    weight: i64,
    /// Which of the debts, the kept values and the cells are its own.
    room: usize,
    follows_previous: bool,
}

impl Claim {
    fn add_weight(&mut self, weight: i64) {
        self.weight = self.weight.saturating_add(weight);
    }
}

/// What each claim has for itself. It has cells and kept values only if `trigger()` is used.
struct Rooms<'a> {
    future: &'static Future,
    ledger: Ledger<'a>,
    shared: &'a [Cell],
    cells: &'a mut [Cell],
    kept: &'a mut [Option<u64>],
}

fn range_of(room: usize, size: usize) -> Range<usize> {
    let start = room.saturating_mul(size);
    start..start.saturating_add(size)
}

impl Rooms<'_> {
    fn own(&self, room: usize) -> (&[Cell], &[Option<u64>]) {
        let cells = self.cells.get(range_of(room, self.shared.len()));
        (cells.unwrap_or_default(), self.kept.get(range_of(room, self.future.keepers.len())).unwrap_or_default())
    }

    fn own_mut(&mut self, room: usize) -> (&mut [Cell], &mut [Option<u64>]) {
        let cells = self.cells.get_mut(range_of(room, self.shared.len()));
        (cells.unwrap_or_default(), self.kept.get_mut(range_of(room, self.future.keepers.len())).unwrap_or_default())
    }

    fn move_in(&mut self, room: usize, hearing: &mut Hearing<'_>) {
        let (keepers, hush) = (self.future.keepers, Hush::default());
        let (cells, kept) = self.own_mut(room);
        cells.fill(Cell::FRESH);
        for (kept, &keeper) in kept.iter_mut().zip(keepers) {
            *kept = hearing.scene.seen.read(keeper, hearing.moment.now, Kept::default(), &hush).bits;
        }
        hearing.record.has_failed |= hush.error().is_some();
    }

    /// Observes the gates that are the claim's own, and gives what those ask for.
    fn observe(&mut self, room: usize, moment: &Moment, hearing: &mut Hearing<'_>) -> Pass {
        let (shared, seen) = (self.shared, hearing.scene.seen);
        let (cells, kept) = self.own_mut(room);
        let read = &mut |reader, hush: &Hush| seen.read(reader, moment.now, Kept(kept), hush);
        let pass = hearing.property.circuit.observe_with(cells, Some(shared), moment, read);
        hearing.note_errors(cells, true);
        pass
    }

    /// What its own gates ask for is added to the hearing's pass.
    fn advance(
        &mut self,
        room: usize,
        is_new: bool,
        echoes: bool,
        hearing: &mut Hearing<'_>,
    ) -> Result<Standing, Overflow> {
        let moment = Moment { repeats: hearing.moment.repeats && !is_new, ..hearing.moment };
        let own = (!self.future.keepers.is_empty()).then(|| self.observe(room, &moment, hearing));
        self.ledger.unfold(if own.is_some() { self.own(room).0 } else { self.shared }, &moment)?;
        if is_new {
            self.ledger.start(room);
        } else {
            self.ledger.advance(room, &moment, echoes)?;
        }
        let standing = self.ledger.standing(room);
        if let (Standing::Open, Some(own)) = (standing, own) {
            hearing.pass.due = hearing.pass.due.min(own.due);
            hearing.pass.is_unsettled |= own.is_unsettled;
        }
        Ok(standing)
    }

    fn are_alike(&self, room: usize, other: usize) -> bool {
        let ((cells, kept), (its_cells, its_kept)) = (self.own(room), self.own(other));
        self.ledger.are_owed_the_same(room, other)
            && kept == its_kept
            && cells.iter().zip(its_cells).all(|(cell, its)| cell.is_like(its))
    }

    /// Keeps the last of these as the next of the `kept` that stay open, or as part of the last of those. Gives their
    /// number.
    fn keep(&self, claims: &mut [Claim], kept: usize) -> usize {
        match claims.split_at_mut_checked(kept) {
            Some(([.., previous], [.., claim])) if self.are_alike(previous.room, claim.room) => {
                previous.add_weight(claim.weight.saturating_sub(claim.follows_previous.into()));
                return kept;
            }
            Some((_, [settled, .., claim])) => core::mem::swap(settled, claim),
            _ => {}
        }
        kept.saturating_add(1)
    }
}

fn note(record: &mut Record, standing: Standing) {
    record.is_awaiting |= standing == Standing::Open;
    record.was_unknown |= standing == Standing::Unanswerable;
    record.has_held |= standing == Standing::Held;
}

/// The code of this method. It is large, and only tables lead to it, so it is linked only for a model that needs it.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    pub(super) judge: fn(&mut Claims, &mut Hearing<'_>, &mut Memory<'_>) -> Wake,
    pub(super) close: fn(&Claims, &mut Record, &mut Memory<'_>, usize),
}

impl Progress {
    pub(super) const CODE: Self = Self { judge: Claims::judge, close: Claims::close };
}

#[derive(Debug)]
pub(super) struct Claims {
    pub future: &'static Future,
    /// The earliest of the open claims.
    pub deadline: Time,
    /// So many of the first are open. The others only hold rooms that are free.
    open: usize,
    /// Of the last claim under a condition that has held since.
    latest: Standing,
    circuit_due: Time,
    /// The earliest look for any other reason than the deadline.
    other_due: Time,
    calm_since: Time,
    dozes_since: Option<Time>,
}

impl Claims {
    pub fn new(future: &'static Future, claims: &mut [Claim]) -> Self {
        claims.iter_mut().enumerate().for_each(|(room, claim)| claim.room = room);
        Self {
            future,
            deadline: NEVER,
            open: 0,
            latest: Standing::Held,
            circuit_due: NEVER,
            other_due: NEVER,
            calm_since: NEVER,
            dozes_since: None,
        }
    }

    fn judge(&mut self, hearing: &mut Hearing<'_>, memory: &mut Memory<'_>) -> Wake {
        let Hearing { property, moment, pass, trigger, .. } = *hearing;
        let (shared, cells) = memory.cells.split_at_mut_checked(property.circuit.gates.len()).unwrap_or_default();
        let ledger = Ledger::new(self.future, memory.words, hearing.scene.run.limits.ways);
        let rooms = &mut Rooms { future: self.future, ledger, shared, cells, kept: memory.kept };
        let echoes = moment.repeats && (pass.has_edge || pass.hears);
        let older = self.open;
        self.end_doze(moment.now, memory.claims, &rooms.ledger);
        if trigger.holds && self.makes_claim(hearing, echoes, rooms) {
            self.open_claim(hearing, memory.claims, rooms);
        }
        self.circuit_due = pass.due;
        hearing.note_errors(rooms.shared, self.open > 0);
        let open = self.advance_all(older, echoes, hearing, memory.claims, rooms);
        let open = open.ok().filter(|&open| open <= hearing.scene.run.limits.claims);
        hearing.record.gave_up = open.is_none();
        self.open = open.unwrap_or(0);
        if !trigger.holds || property.trigger.is_event() {
            self.latest = Standing::Held;
        }
        Wake { at: self.next_look(hearing, memory.claims, &rooms.ledger), lull: self.lull(hearing) }
    }

    fn close(&self, record: &mut Record, memory: &mut Memory<'_>, ways: usize) {
        let ledger = Ledger::new(self.future, memory.words, ways);
        self.rooms_in_use(memory.claims).for_each(|room| note(record, ledger.standing_at_end(room)));
    }

    fn rooms_in_use<'a>(&self, claims: &'a [Claim]) -> impl Iterator<Item = usize> + use<'a> {
        claims.iter().take(self.open).map(|claim| claim.room)
    }

    /// Goes on as if the last look had been just now.
    fn end_doze(&mut self, now: Time, claims: &[Claim], ledger: &Ledger<'_>) {
        if let Some(since) = self.dozes_since.take() {
            let slept = now.saturating_sub(1).saturating_sub(since).max(0);
            self.rooms_in_use(claims).for_each(|room| ledger.postpone(room, slept));
            self.deadline = NEVER;
        }
    }

    /// Where its trigger holds.
    fn makes_claim(&self, hearing: &Hearing<'_>, echoes: bool, rooms: &Rooms<'_>) -> bool {
        let Hearing { property, moment, trigger, .. } = *hearing;
        if echoes {
            return trigger.is_new || rooms.ledger.find_news(rooms.shared);
        }
        // A look at a deadline makes no new claim under a condition that goes on holding, or each would bring the next.
        let goes_on = trigger.held_before && !property.trigger.is_event();
        !goes_on || moment.is_step || moment.starts_lull || self.circuit_due == moment.now
    }

    fn open_claim(&mut self, hearing: &mut Hearing<'_>, claims: &mut [Claim], rooms: &mut Rooms<'_>) {
        if let Some(claim) = claims.get_mut(self.open) {
            claim.weight = (self.latest != Standing::Broken).into();
            claim.follows_previous = self.latest == Standing::Open;
            rooms.move_in(claim.room, hearing);
        }
        self.open = self.open.saturating_add(1);
        self.latest = Standing::Open;
    }

    /// The first `older` were made before this observation. Gives how many stay open.
    fn advance_all(
        &mut self,
        older: usize,
        echoes: bool,
        hearing: &mut Hearing<'_>,
        claims: &mut [Claim],
        rooms: &mut Rooms<'_>,
    ) -> Result<usize, Overflow> {
        let (mut standing, mut kept) = (Standing::Held, 0);
        for number in 0..self.open {
            let so_far = claims.get_mut(..=number).ok_or(Overflow)?;
            let (claim, earlier) = so_far.split_last_mut().ok_or(Overflow)?;
            if claim.follows_previous && standing == Standing::Broken {
                claim.add_weight(-1);
            }
            claim.follows_previous &= standing == Standing::Open;
            standing = rooms.advance(claim.room, number >= older, echoes, hearing)?;
            match standing {
                Standing::Open => kept = rooms.keep(so_far, kept),
                Standing::Broken => {
                    if let (true, Some([.., previous])) = (claim.follows_previous, earlier.get_mut(..kept)) {
                        previous.add_weight(-1);
                    }
                    hearing.violate(claim.weight);
                }
                Standing::Held | Standing::Unanswerable => note(hearing.record, standing),
            }
        }
        if self.latest == Standing::Open {
            self.latest = standing;
        }
        Ok(kept)
    }

    /// The lack of steps can add to what is owed, too.
    fn lull(&self, hearing: &Hearing<'_>) -> Time {
        let Hearing { property, pass, .. } = *hearing;
        let grows = self.open > 0 && self.future.counts_steps;
        let recurs = !property.trigger.is_event() && !property.is_only_at_start;
        if pass.is_unsettled && (grows || recurs) { pass.lull.min(self.future.shortest_length) } else { pass.lull }
    }

    /// Under `always` or `until`, each look at a deadline starts the next. Once all have run out with nothing else
    /// happening, the rest of the silence can only repeat that, and the monitor dozes through it.
    fn next_look(&mut self, hearing: &Hearing<'_>, claims: &[Claim], ledger: &Ledger<'_>) -> Time {
        let Moment { now, is_step, .. } = hearing.moment;
        let is_only_deadline = !is_step && now == self.deadline && now < self.other_due;
        self.calm_since = if is_only_deadline { self.calm_since.min(now) } else { NEVER };
        self.other_due = hearing.pass.due;
        self.deadline = self.rooms_in_use(claims).map(|room| ledger.deadline(room)).min().unwrap_or(NEVER);
        let dozes = now > self.calm_since.saturating_add(self.future.all_lengths);
        self.dozes_since = dozes.then_some(now);
        if dozes { self.other_due } else { self.other_due.min(self.deadline) }
    }
}
