//! One judgement of a condition over the steps of the present instant. It may join events that came at different steps,
//! and each of its values is read at the event that it stands beside.

use std::rc::Rc;

use arche::monitor::Truth;

use crate::clause::all;
use crate::conditions::{Conditions, Recent};
use crate::{Clause, Snapshot, World};

/// An event whose terms are being judged, and where it came.
struct Occasion {
    event: usize,
    step: Rc<Recent>,
    /// As `A` is in `A implies B`.
    is_premise: bool,
}

struct Answer {
    event: usize,
    step: Rc<Recent>,
    /// Where the event that it stands beside came.
    asker: Option<*const Recent>,
}

struct Instant<'a> {
    world: &'a World,
    conditions: &'a Conditions,
    steps: &'a [Rc<Recent>],
    /// The innermost is last.
    occasions: Vec<Occasion>,
    answers: Vec<Answer>,
    values: Box<dyn Snapshot>,
}

/// As [`Conditions::holds`] between steps; but where it speaks of events, whether they came in this instant. Gives the
/// values that it last read too.
pub(crate) fn holds(world: &World, conditions: &Conditions, clause: usize) -> (Truth, Box<dyn Snapshot>) {
    let moves = world.moves.count();
    let steps = &conditions.steps_at(world.now());
    let values = world.present();
    let mut instant = Instant { world, conditions, steps, occasions: Vec::new(), answers: Vec::new(), values };
    let truth = instant.judge(clause, Truth::True);
    for answer in instant.answers.iter().filter(|_| truth == Truth::True) {
        conditions.mark_answered(&answer.step, answer.event);
    }
    // A function that it calls may be a step.
    (truth, if world.moves.count() == moves { instant.values } else { world.present() })
}

impl Instant<'_> {
    fn clause(&self, index: usize) -> &'static Clause {
        &self.conditions.clauses[index]
    }

    fn judge(&mut self, index: usize, wanted: Truth) -> Truth {
        let clause = self.clause(index);
        clause.signed(match clause.piece {
            Some(_) if clause.is_event => self.came(index, clause.signed(wanted)),
            Some(_) => self.value_of(index),
            None => self.all_terms(index, Truth::True, clause.signed(wanted)),
        })
    }

    fn all_terms(&mut self, index: usize, so_far: Truth, wanted: Truth) -> Truth {
        all(self.clause(index).terms.clone(), so_far, &mut |term| self.judge(term, wanted))
    }

    /// Whether the event came at a step at which its terms hold.
    fn came(&mut self, event: usize, wanted: Truth) -> Truth {
        let mut truth = match self.conditions.at_rest(self.world, event) {
            Truth::Unknown => self.all_terms(event, Truth::Unknown, wanted),
            _ => Truth::False,
        };
        for step in self.steps {
            if truth == Truth::True {
                break;
            }
            if self.conditions.has_event(step, event) && (wanted != Truth::True || self.can_answer(event, step)) {
                truth = truth | self.came_at(event, step, wanted);
            }
        }
        truth
    }

    fn came_at(&mut self, event: usize, step: &Rc<Recent>, wanted: Truth) -> Truth {
        let earlier_answers = self.answers.len();
        let own = self.at_step(event, step);
        self.occasions.push(Occasion { event, step: Rc::clone(step), is_premise: wanted == Truth::False });
        let truth = self.all_terms(event, own, wanted);
        self.occasions.pop();
        if truth != wanted {
            self.answers.truncate(earlier_answers);
        } else if truth == Truth::True {
            let step = Rc::clone(self.conditions.first_with(step, event));
            self.answers.push(Answer { event, step, asker: self.asker() });
        }
        truth
    }

    fn asker(&self) -> Option<*const Recent> {
        self.occasions.last().map(|occasion| Rc::as_ptr(self.conditions.first_with(&occasion.step, occasion.event)))
    }

    /// An event answers a condition once. So in `A implies B` each `A` needs a `B` of its own, unless they share a step.
    fn can_answer(&self, event: usize, step: &Rc<Recent>) -> bool {
        let first = self.conditions.first_with(step, event);
        if !self.can_follow_premise(step) || first.answered.borrow().contains(&self.clause(event).sameness) {
            return false;
        }
        let is_shared =
            !Rc::ptr_eq(first, step) && self.occasions.last().is_some_and(|last| Rc::ptr_eq(&last.step, step));
        let is_taken =
            |answer: &Answer| Rc::ptr_eq(&answer.step, first) && answer.event == event && answer.asker != self.asker();
        is_shared || !self.answers.iter().any(is_taken)
    }

    /// In `A implies B`, a `B` is no answer to an `A` that came after it; and at the step of an `A`, it is that one's.
    fn can_follow_premise(&self, step: &Recent) -> bool {
        let mut premises = self.occasions.iter().filter(|each| each.is_premise && each.step.number != step.number);
        premises.all(|premise| step.number > premise.step.number && !self.conditions.has_event(step, premise.event))
    }

    fn value_of(&mut self, index: usize) -> Truth {
        let clause = self.clause(index);
        match self.occasions.last().map(|occasion| Rc::clone(&occasion.step)) {
            // What looks back does so from the event that it stands beside.
            Some(step) if !clause.is_timeless() => self.at_step(index, &step),
            _ if !clause.is_steady => self.unless_a_step_decides(index),
            None => self.conditions.at_rest(self.world, index),
            Some(_) => {
                clause.reads.iter().for_each(|value| self.take_closest(*value));
                self.evaluate(index)
            }
        }
    }

    /// From the event that has most to do with it, or else from the present. Of equals, the innermost is taken.
    fn take_closest(&mut self, value: usize) {
        let kinship = |occasion: &&Occasion| self.conditions.clauses[occasion.event].kinship(value);
        match self.occasions.iter().max_by_key(kinship).filter(|closest| kinship(closest) > 0) {
            Some(closest) => self.values.take(value, &*closest.step.seen),
            None => self.values.take(value, &*self.world.present()),
        }
    }

    /// For an event inside a comparison, or under `for` or the like.
    fn unless_a_step_decides(&mut self, index: usize) -> Truth {
        let at_rest = self.conditions.at_rest(self.world, index);
        let deciding = Truth::from(self.clause(index).is_timeless() && at_rest == Truth::False);
        let steps = self.steps;
        let decides =
            |step: &Rc<Recent>| self.conditions.has_event(step, index) && self.with_all_events(index, step) == deciding;
        if steps.iter().any(decides) { deciding } else { at_rest }
    }

    /// So `(p sends M) == (q receives M)` compares what came in the instant, at whichever steps.
    fn with_all_events(&mut self, index: usize, step: &Recent) -> Truth {
        if !self.clause(index).is_timeless() {
            return self.at_step(index, step);
        }
        for value in self.clause(index).reads {
            let latest = self.steps.iter().rfind(|other| other.seen.has_come(*value));
            self.values.take(*value, &*latest.map_or(step, |latest| latest).seen);
        }
        self.evaluate(index)
    }

    fn at_step(&mut self, index: usize, step: &Recent) -> Truth {
        for value in self.clause(index).reads {
            self.values.take(*value, &*step.seen);
        }
        step.findings[index].map_or_else(|| self.evaluate(index), |finding| finding.truth)
    }

    fn evaluate(&self, index: usize) -> Truth {
        self.conditions.evaluate(self.world, index, &*self.values)
    }
}
