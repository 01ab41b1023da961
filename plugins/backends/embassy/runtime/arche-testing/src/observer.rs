//! What a run shows to the monitors, to its trace and to its account.

use std::any::Any;
use std::fmt::{self, Display};
use std::mem;

use arche::monitor::Passing;
use arche::text::Duration;
use arche::{Error, Host, Site, Time};

use crate::json::Record;
use crate::trace::Shown;
use crate::{Gate, Json, Message, Snapshot, World};

const MOST_LINES_PRINTED: usize = 1000;

/// What has happened since the last observation.
#[derive(Default)]
pub(crate) struct News {
    pub has_any: bool,
    stepped: Vec<usize>,
}

/// What a verdict tells of a run.
#[derive(Default)]
pub(crate) struct Account {
    pub output: Vec<String>,
    pub losses: Vec<String>,
    pub errors: u64,
    pub first_error: Option<(Site, String)>,
    pub last_error_at: Option<Time>,
}

impl Host for World {
    fn fail(&self, error: Error, site: Site) {
        self.note_error(error.text(), site);
    }

    fn print(&self, line: fmt::Arguments<'_>) {
        let output = &mut self.account.borrow_mut().output;
        match output.len() {
            ..MOST_LINES_PRINTED => output.push(format!("{} {}: {line}", Duration(self.now()), self.speaker_name())),
            MOST_LINES_PRINTED => output.push("and more lines, which ARCHE_TRACE=1 shows".into()),
            _ => {}
        }
        self.add_to_trace(self.speaker.get(), &|json| _ = json.member("print", &line.to_string()));
    }
}

impl World {
    /// A copy of what formulas read of the run by now, which is an `S`.
    pub fn seen<S: Snapshot>(&self) -> Box<S> {
        (self.present() as Box<dyn Any>).downcast().expect("a model has one such type")
    }

    /// Gives back a value that a case's action reads. That it is unknown is a run-time error.
    pub fn needed<T>(&self, value: T, is_known: bool, name: &str, site: Site) -> T {
        if !is_known {
            self.note_error(&format!("`{name}` is needed, and unknown"), site);
        }
        value
    }

    pub(crate) fn present(&self) -> Box<dyn Snapshot> {
        self.monitors.borrow().seen().copy()
    }

    pub(crate) fn states_of(&self, part: usize) -> Vec<&'static str> {
        let mut states = Vec::new();
        self.instance(part).show_states(&mut |state| states.push(state));
        states
    }

    pub(crate) fn note_step(&self, part: usize) {
        let mut news = self.news.borrow_mut();
        news.has_any = true;
        news.stepped.push(part);
    }

    pub(crate) fn note_passing(&self, how: Passing, at: Gate, message: &dyn Message) {
        self.news.borrow_mut().has_any = true;
        self.monitors.borrow_mut().see_message(how, message);
        self.add_to_trace((how != Passing::Publishes).then_some(at.part), &|json| {
            if how == Passing::Publishes {
                json.member("message", &message.name());
            } else {
                let verb = if matches!(how, Passing::Sends(_) | Passing::SendsOn(_)) { "sends" } else { "receives" };
                json.member("port", &self.model.port_at(at)).member(verb, &message.name());
            }
            json.member("fields", &Record(|json| message.write_fields(json)));
            if matches!(how, Passing::PassesOn(_)) {
                json.member("passes-on", &true);
            }
        });
    }

    pub(crate) fn note_drop(&self, at: Gate, message: &dyn Message, cause: &str) {
        self.add_to_trace(Some(at.part), &|json| {
            json.member("port", &self.model.port_at(at)).member("dropped", &message.name()).member("cause", &cause);
            json.member("fields", &Record(|json| message.write_fields(json)));
        });
    }

    /// Ends a step, if there has been one.
    pub(crate) fn observe(&self) {
        if !mem::take(&mut self.news.borrow_mut().has_any) {
            return;
        }
        let stepped = mem::take(&mut self.news.borrow_mut().stepped);
        for part in stepped {
            self.trace_changes(part);
            self.monitors.borrow_mut().see_part(part, &*self.instance(part));
        }
        self.end_step();
        self.add_to_trace(None, &|json| _ = json.member("step", &true));
    }

    pub(crate) fn end_move(&self, name: &dyn Display) {
        self.observe();
        self.moves.add_one();
        let choices = mem::take(&mut self.choices.borrow_mut().made);
        if let Some(trace) = self.trace.borrow_mut().as_mut() {
            trace.end_move(self.now(), &name.to_string(), &choices);
        }
    }

    /// A step in which a message passes several times is observed for each.
    fn end_step(&self) {
        let turns = self.monitors.borrow_mut().turns(self.now());
        for turn in turns {
            let moment = self.monitors.borrow_mut().observe(turn);
            if let Some(referee) = &self.referee {
                referee.observe(self, &moment);
            }
            self.monitors.borrow_mut().pass(turn);
        }
    }

    fn speaker_name(&self) -> &'static str {
        self.speaker.get().map_or(self.rig.name, |part| self.model.parts[part].name)
    }

    fn note_error(&self, what: &str, site: Site) {
        let mut account = self.account.borrow_mut();
        account.errors += 1;
        account.last_error_at = Some(self.now());
        account.first_error.get_or_insert_with(|| {
            (site, format!("at {}, {} met a run-time error: {what}", Duration(self.now()), self.speaker_name()))
        });
        self.add_to_trace(self.speaker.get(), &|json| _ = json.member("error", &what));
    }

    fn add_to_trace(&self, part: Option<usize>, members: &dyn Fn(&mut Json)) {
        if let Some(trace) = self.trace.borrow_mut().as_mut() {
            trace.add(self.now(), part.map(|part| self.model.parts[part].name), members);
        }
    }

    fn trace_changes(&self, part: usize) {
        if let Some(trace) = self.trace.borrow_mut().as_mut() {
            let mut variables = Vec::new();
            self.instance(part).show_variables(&mut |value| variables.push(Json::of(value)));
            trace.add_changes(
                self.now(),
                part,
                &self.model.parts[part],
                Shown { variables, states: self.states_of(part) },
            );
        }
    }
}
