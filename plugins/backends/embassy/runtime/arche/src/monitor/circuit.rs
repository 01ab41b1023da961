//! The part of a monitor that does not look ahead: a gate for each operator, each with a fixed memory.

use super::gate::Input;
use super::{Gate, Hush, Op, Operand, Reader, Reading, Truth};
use crate::{NEVER, Time};

/// One observation.
#[derive(Clone, Copy, Debug)]
pub struct Moment {
    /// From the start of the run.
    pub now: Time,
    /// Otherwise it is a look: a time has run out, no event holds, and no more steps come now.
    pub is_step: bool,
    /// A look that is dated back to the last observation, since nothing has followed that.
    pub starts_lull: bool,
    pub ends_run: bool,
    /// A step in which a message passes several times is observed for each, and this is not the first.
    pub repeats: bool,
    /// Nor the last.
    pub goes_on: bool,
}

impl Moment {
    pub const fn look(now: Time) -> Self {
        Self { now, is_step: false, starts_lull: false, ends_run: false, repeats: false, goes_on: false }
    }
}

/// What one observation showed, beside the outputs.
#[derive(Clone, Copy, Debug)]
pub struct Pass {
    /// When an output may change by itself.
    pub due: Time,
    pub has_edge: bool,
    /// After a step: if no other follows for this long, that quiet is itself judged.
    pub(super) lull: Time,
    /// An output may change at the next step, whatever that brings.
    pub(super) is_unsettled: bool,
    /// A `once` or a `since` is unknown only because of something unknown in the past.
    pub(super) is_clouded: bool,
    pub(super) hears: bool,
}

impl Pass {
    const CALM: Self =
        Self { due: NEVER, has_edge: false, lull: NEVER, is_unsettled: false, is_clouded: false, hears: false };

    /// Whether `now` is `length` after `since`; if not, the pass is due when it is.
    fn has_lasted(&mut self, since: Time, length: Time, now: Time) -> bool {
        let end = since.saturating_add(length);
        if now < end {
            self.due = self.due.min(end);
        }
        now >= end
    }
}

/// Gives what an expression reads at the present observation.
pub type Read<'a> = dyn FnMut(Reader, &Hush) -> Reading + 'a;

#[derive(Clone, Copy, Debug)]
pub struct Circuit {
    pub gates: &'static [Gate],
    /// The step after an event can change an output, whatever it brings.
    pub settles: bool,
    /// The shortest `for` that the quiet after an event can start, or [`NEVER`].
    pub lull: Time,
}

impl Circuit {
    /// Observes the gates that read nothing kept. There is a cell for each gate.
    pub fn observe(&self, cells: &mut [Cell], moment: &Moment, read: &mut Read<'_>) -> Pass {
        self.observe_with(cells, None, moment, read)
    }

    /// With the `shared` cells, it observes the other gates instead, for one trigger.
    pub(super) fn observe_with(
        &self,
        cells: &mut [Cell],
        shared: Option<&[Cell]>,
        moment: &Moment,
        read: &mut Read<'_>,
    ) -> Pass {
        let mut pass = Pass::CALM;
        for (number, gate) in self.gates.iter().enumerate() {
            let Some((earlier, [cell, ..])) = cells.split_at_mut_checked(number) else { break };
            if gate.reads_kept == shared.is_some() {
                cell.observe(gate.op, earlier, moment, read, &mut pass);
            } else if let Some(same) = shared.and_then(|shared| shared.get(number)) {
                (cell.value, cell.is_news) = (same.value, same.is_news);
            }
            pass.has_edge |= gate.op.is_edge() && cell.value == Truth::True;
        }
        if self.settles && (pass.has_edge || pass.hears) {
            pass.is_unsettled = true;
            pass.lull = self.lull;
        }
        pass
    }
}

/// What one gate remembers.
#[derive(Clone, Copy, Debug)]
pub struct Cell {
    pub value: Truth,
    /// Its latest reading met a run-time error.
    pub has_failed: bool,
    pub(super) is_news: bool,
    past: Past,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Past {
    /// When its operand came to be true, or last was.
    surely: Time,
    /// The same for true or unknown.
    possibly: Time,
    /// What `changes` read.
    bits: u64,
    /// Its operand as it was before, or its own result so far.
    held: Truth,
    has_started: bool,
    /// `held` stays so until the next observation.
    lasts: bool,
}

impl Cell {
    pub const FRESH: Self = Self {
        value: Truth::False,
        has_failed: false,
        is_news: false,
        past: Past { surely: NEVER, possibly: NEVER, bits: 0, held: Truth::False, has_started: false, lasts: false },
    };

    pub(super) fn at(cells: &[Self], gate: u16) -> &Self {
        cells.get(usize::from(gate)).unwrap_or(&Self { value: Truth::Unknown, ..Self::FRESH })
    }

    /// Whether it will give what the other gives from now on.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        self.value == other.value && self.past == other.past
    }

    fn observe(&mut self, op: Op, earlier: &[Self], moment: &Moment, read: &mut Read<'_>, pass: &mut Pass) {
        let (bits, left, right) = match op.input() {
            Input::Reader(reader) => {
                let hush = Hush::default();
                let reading = read(reader, &hush);
                (self.is_news, self.has_failed) = (reading.is_news, hush.error().is_some());
                pass.hears |= reading.hears;
                (reading.bits, reading.truth(), reading.truth())
            }
            Input::Gates(left, right) => {
                let (left, right) = (Self::at(earlier, left), Self::at(earlier, right));
                self.is_news = left.is_news || right.is_news;
                (None, left.value, right.value)
            }
        };
        // An edge is an event of its whole step, unless it is of a message that has just passed again.
        if moment.repeats && op.is_edge() && !self.is_news {
            return;
        }
        self.value = match op {
            Op::Atom(_) => left,
            Op::Changes(_) => bits.map_or(Truth::Unknown, |bits| self.past.changes(bits)),
            Op::Elapsed(_, length) => elapsed(bits, length, true, moment, pass),
            Op::Exceeded(_, length) => elapsed(bits, length, !moment.is_step && !moment.ends_run, moment, pass),
            Op::Not(_) => !left,
            Op::And(..) => left & right,
            Op::Or(..) => left | right,
            Op::Implies(..) => !left | right,
            Op::Surely(_) => (left == Truth::True).into(),
            Op::Rises(_) => self.past.turns(left, Truth::True),
            Op::Falls(_) => self.past.turns(left, Truth::False),
            Op::For(_, length) => self.past.held_for(left, length, moment.now, pass),
            Op::Previous(_) => self.previous(left, moment, pass),
            Op::Once(_) => self.past.since(Truth::True, left, pass),
            Op::OnceWithin(_, length, kind) => self.past.once_within(left, kind, length, moment, pass),
            Op::Since(..) => self.past.since(left, right, pass),
        };
    }

    fn previous(&mut self, operand: Truth, moment: &Moment, pass: &mut Pass) -> Truth {
        let value = if moment.repeats { self.value } else { self.past.held };
        if moment.is_step {
            self.past.held = operand;
        }
        pass.is_unsettled |= value != operand;
        value
    }
}

fn elapsed(start: Option<u64>, length: Time, is_over_at_end: bool, moment: &Moment, pass: &mut Pass) -> Truth {
    // What has not come yet is at least as old as the run.
    let end = start.map_or(0, u64::cast_signed).saturating_add(length);
    let is_over = moment.now > end || (moment.now == end && is_over_at_end);
    if !is_over && !moment.ends_run {
        pass.due = pass.due.min(end);
    }
    if is_over || start.is_some() { is_over.into() } else { Truth::Unknown }
}

impl Past {
    fn changes(&mut self, bits: u64) -> Truth {
        let differs = self.has_started && self.bits != bits;
        (self.bits, self.has_started) = (bits, true);
        differs.into()
    }

    fn turns(&mut self, operand: Truth, to: Truth) -> Truth {
        let before = self.held;
        if operand == Truth::Unknown {
            return operand;
        }
        self.held = operand;
        (operand == to && before != to).into()
    }

    fn since(&mut self, kept_up: Truth, began: Truth, pass: &mut Pass) -> Truth {
        self.held = began | (kept_up & self.held);
        pass.is_clouded |= self.held == Truth::Unknown && kept_up != Truth::Unknown && began != Truth::Unknown;
        self.held
    }

    fn held_for(&mut self, operand: Truth, length: Time, now: Time, pass: &mut Pass) -> Truth {
        // What is unknown from the start may have held for any time before it.
        if !self.has_started && operand == Truth::Unknown {
            self.possibly = length.saturating_neg();
        }
        self.has_started = true;
        self.surely = if operand == Truth::True { self.surely.min(now) } else { NEVER };
        self.possibly = if operand == Truth::False { NEVER } else { self.possibly.min(now) };
        match (pass.has_lasted(self.surely, length, now), pass.has_lasted(self.possibly, length, now)) {
            (true, _) => Truth::True,
            (false, true) => Truth::Unknown,
            (false, false) => Truth::False,
        }
    }

    fn note(&mut self, truth: Truth, time: Time) {
        for (latest, counts) in [(&mut self.surely, truth == Truth::True), (&mut self.possibly, truth != Truth::False)]
        {
            if counts && (*latest == NEVER || *latest < time) {
                *latest = time;
            }
        }
    }

    fn once_within(&mut self, operand: Truth, kind: Operand, length: Time, moment: &Moment, pass: &mut Pass) -> Truth {
        let is_steady = kind == Operand::Steady;
        // A condition held right up to the moment at which it is seen to have stopped; anything else until just before.
        if self.lasts {
            self.note(self.held, if is_steady { moment.now } else { moment.now.saturating_sub(1) });
        }
        self.note(operand, moment.now);
        // What a calm look finds lasts too, or each look would ask for another, however long the silence.
        let is_calm = !moment.is_step && !pass.has_edge;
        self.lasts = is_steady || is_calm || (kind == Operand::Edge && operand == Truth::Unknown);
        self.held = operand;
        // Each step at which such an operand still holds starts the window anew.
        pass.is_unsettled |= match kind {
            Operand::Steady => false,
            Operand::Message | Operand::Edge => operand == Truth::Unknown,
            Operand::Mixed => operand != Truth::False,
        };
        self.recall(length, moment.now, pass)
    }

    /// The most that its operand has been within `length`.
    fn recall(&self, length: Time, now: Time, pass: &mut Pass) -> Truth {
        let mut most = Truth::False;
        for (truth, latest) in [(Truth::Unknown, self.possibly), (Truth::True, self.surely)] {
            if latest != NEVER && now.saturating_sub(latest) <= length {
                most = truth;
                if !self.lasts || self.held < truth {
                    pass.due = pass.due.min(latest.saturating_add(length).saturating_add(1));
                }
            }
        }
        most
    }
}
