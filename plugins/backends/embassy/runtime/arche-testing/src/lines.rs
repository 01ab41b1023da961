//! What the lines of a case can do.

use std::ops::Range;

use arche::monitor::{Moment, Truth};
use arche::text::Duration;
use arche::{Time, later, millis};

use crate::outcome::Ending;
use crate::referee::{Expectation, Referee};
use crate::{Action, Attempt, World};

const TIME_AFTER_LAST_LINE: Time = millis(10);

/// When a condition is expected to hold. Times count from the start of its step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum When {
    Now,
    At(Time),
    Within(Time),
    /// With the case's timeout.
    Eventually(Time),
    Never,
    Always,
}

/// Once the case has stopped, its lines do nothing.
pub struct Lines<'a> {
    world: &'a World,
    referee: &'a Referee,
    /// These two are of the step that is running.
    place: &'static str,
    began: Time,
    /// When the stimulus began that more lines may add to, since nothing has been expected of it yet.
    acting_since: Option<Time>,
    pub(crate) expectations: usize,
}

impl<'a> Lines<'a> {
    pub(crate) fn new(world: &'a World, referee: &'a Referee) -> Self {
        Self { world, referee, place: "", began: 0, acting_since: None, expectations: 0 }
    }

    pub fn step(&mut self, place: &'static str) -> &mut Self {
        self.place = place;
        self.began = self.world.now();
        self
    }

    /// Runs all that is due before that time, at which the step then begins.
    pub fn begin_at(&mut self, time: Time) {
        if self.reaches(time, self.place) {
            self.run_to(time, false);
        }
        self.began = self.world.now();
    }

    /// Lines that act one after another are one stimulus, and what follows asks about that.
    pub fn stimulate(&mut self) {
        if self.acting_since.replace(self.began) != Some(self.began) {
            self.referee.conditions.forget_events();
        }
    }

    /// A fault or a stimulus, as a move of that name.
    pub fn act(&mut self, name: &str, action: Action) {
        self.stimulate();
        if !self.has_stopped() {
            self.world.act(name, action);
        }
    }

    /// The first of that part's transitions that is enabled.
    pub fn fire(&mut self, place: &'static str, part: usize, attempts: &[Attempt]) {
        self.stimulate();
        if !self.has_stopped() && !attempts.iter().any(|attempt| self.world.attempt(attempt)) {
            let name = self.world.model.parts[part].name;
            let is = if self.world.is_suspended(part) {
                "frozen"
            } else {
                "not where it starts, or it is not enabled there"
            };
            self.stop_in_error(place, &format!("at {}, this cannot fire: {name} is {is}", self.now()));
        }
    }

    pub fn wait(&mut self, duration: Time) {
        self.run_to(later(self.world.now(), duration), false);
    }

    pub fn expect(&mut self, place: &'static str, text: &'static str, when: When, clauses: Range<usize>) {
        if self.has_stopped() {
            return;
        }
        self.acting_since = None;
        self.expectations += 1;
        let expectation = Expectation { place, text, clauses: clauses.clone() };
        let end = match when {
            When::Never | When::Always => return self.referee.watch(self.world, expectation, when == When::Never),
            When::Now => self.world.now(),
            When::At(duration) | When::Within(duration) | When::Eventually(duration) => later(self.began, duration),
        };
        match when {
            _ if !self.reaches(end, place) => {}
            When::Within(duration) => self.wait_for(&expectation, end, &format!("within {}", Duration(duration))),
            When::Eventually(_) => self.wait_for(&expectation, end, "eventually"),
            _ => self.ask(&expectation, end),
        }
        self.referee.conditions.retire(clauses);
    }

    /// After the last line of the case at that place.
    pub(crate) fn end(&mut self, place: &'static str) {
        self.place = place;
        self.run_to(later(self.world.now(), TIME_AFTER_LAST_LINE), true);
        if !self.has_stopped() {
            self.referee.look_between_steps(self.world);
        }
    }

    fn now(&self) -> Duration {
        Duration(self.world.now())
    }

    fn has_stopped(&self) -> bool {
        self.referee.has_stopped(self.world)
    }

    fn stop_in_error(&self, place: &'static str, why: &str) {
        self.referee.stop(self.world, Ending::Error, place, why);
    }

    fn reaches(&self, time: Time, place: &'static str) -> bool {
        if time < self.world.now() {
            self.stop_in_error(
                place,
                &format!("{} is already past: the lines before this ran until {}", Duration(time), self.now()),
            );
        }
        time >= self.world.now()
    }

    /// Runs all that is due before `time`, or `through` that instant. It ends early once the case has what it awaits.
    fn run_to(&self, time: Time, through: bool) {
        let (world, last) = (self.world, if through { time } else { time - 1 });
        while !self.has_stopped() && !self.referee.has_come.get() {
            let turn = self.referee.conditions.next_turn().max(world.now());
            let next = world.next().filter(|(due, _)| *due <= turn);
            let due = next.map_or(turn, |(due, _)| due);
            if due > last {
                return world.pass_time(time);
            }
            world.pass_time(due);
            match next {
                None => self.turn(),
                Some((_, pending)) if world.may_move() => world.take(pending),
                Some(_) => {
                    let (now, steps) = (self.now(), world.most_moves);
                    self.stop_in_error(
                        self.place,
                        &format!("at {now}, it had taken {steps} steps, which is the limit of ARCHE_MAX_STEPS"),
                    );
                }
            }
        }
    }

    /// Time alone may have turned a condition.
    fn turn(&self) {
        self.referee.observe(self.world, &Moment::look(self.world.now()));
        self.referee.look_between_steps(self.world);
    }

    fn wait_for(&self, expectation: &Expectation, deadline: Time, when: &str) {
        let (world, referee, from) = (self.world, self.referee, self.now());
        if referee.holds_in_instant(world, expectation).0 == Truth::True {
            return;
        }
        referee.awaited.replace(Some(expectation.clone()));
        self.run_to(deadline, true);
        if !referee.has_come.get() && !self.has_stopped() {
            referee.look_between_steps(world);
        }
        referee.awaited.take();
        if !referee.has_come.take() {
            let why = format!(
                "expected {} {when}, but it did not hold from {from} to {}",
                expectation.text,
                Duration(deadline)
            );
            referee.fail(world, expectation, &why, &*world.present());
        }
    }

    fn ask(&self, expectation: &Expectation, time: Time) {
        self.run_to(time, true);
        if self.has_stopped() {
            return;
        }
        let (found, read) = match self.referee.holds_in_instant(self.world, expectation) {
            (Truth::True, _) => return,
            (Truth::False, read) => ("does not hold", read),
            (Truth::Unknown, read) => ("is unknown", read),
        };
        let why = format!("expected {}, but at {} it {found}", expectation.text, self.now());
        self.referee.fail(self.world, expectation, &why, &*read);
    }
}
