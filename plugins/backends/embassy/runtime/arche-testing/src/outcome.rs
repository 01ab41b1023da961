//! What comes of a run, for people and for archec.

use arche::Time;
use arche::monitor;

use crate::json::Record;
use crate::{Json, ToJson, World};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Ending {
    #[default]
    Passed,
    Failed,
    Error,
    /// It held, but the model is incomplete.
    Inconclusive,
    Skipped,
}

impl Ending {
    const fn word(self) -> &'static str {
        match self {
            Self::Passed => "pass",
            Self::Failed => "fail",
            Self::Error => "error",
            Self::Inconclusive => "inconclusive",
            Self::Skipped => "skip",
        }
    }
}

struct Standing {
    found: monitor::Outcome,
    /// Its monitors have judged all that the simulator's do.
    is_whole: bool,
    is_counted: bool,
}

impl ToJson for Standing {
    fn write(&self, json: &mut Json) {
        let monitor::Outcome { verdict, triggers, violations, first, .. } = self.found;
        json.record(&|json| {
            json.member("verdict", &verdict.word()).member("why", &verdict.why().unwrap_or_default());
            json.member("triggers", &triggers).member("violations", &violations).member("first", &first.unwrap_or(-1));
            json.member("is-whole", &self.is_whole).member("is-counted", &self.is_counted);
        });
    }
}

#[derive(Default)]
pub(crate) struct Outcome {
    pub ending: Ending,
    pub judged_anything: bool,
    /// These two are of the first reason for its ending.
    place: &'static str,
    at: Time,
    /// These three are whole lines.
    output: String,
    reasons: String,
    notes: String,
    steps: u64,
    checks: Vec<Standing>,
}

impl Outcome {
    pub fn not_run(ending: Ending, why: &str) -> Self {
        Self { ending, reasons: format!("{why}\n"), ..Self::default() }
    }

    /// The first failure or error decides.
    pub fn conclude(&mut self, ending: Ending, place: &'static str, at: Time, why: &str) {
        if matches!(self.ending, Ending::Passed | Ending::Skipped) {
            (self.ending, self.place, self.at) = (ending, place, at);
        }
        self.reasons += &format!("{place}: {why}\n");
    }

    /// It can no longer pass.
    pub fn withhold(&mut self, ending: Ending, why: &str) {
        if self.ending == Ending::Passed {
            self.ending = ending;
        }
        self.reasons += &format!("{why}\n");
    }

    pub fn note(&mut self, note: &str) {
        self.notes += &format!("note: {note}\n");
    }

    /// Once the run has ended.
    pub fn add_account(&mut self, world: &World) {
        let monitors = world.monitors.borrow();
        self.steps = world.moves.count();
        self.output = world.account.borrow().output.iter().flat_map(|line| [line, "\n"]).collect();
        for (number, check) in world.model.checks.iter().enumerate() {
            let found = monitors.result_at(number);
            let is_whole = !found.gave_up && check.gap.is_none();
            // The simulator's monitors sleep through a step's further sends unless those turn something, and so may
            // count less.
            self.checks.push(Standing { found, is_whole, is_counted: is_whole && !monitors.has_repeated() });
        }
    }

    /// Further lines are indented, so that no text of the model can pass for a line of the report.
    pub fn report(&self, name: &str, title: &str) -> String {
        let heading = format!("{} {name} {title}", self.ending.word().to_uppercase());
        let text = format!("{}\n{}{}{}", heading.trim_end_matches(' '), self.output, self.reasons, self.notes);
        let is_control = |letter: char| letter < ' ' && letter != '\n' && letter != '\t';
        text.strip_suffix('\n').unwrap_or(&text).replace(is_control, "?").replace('\n', "\n    ")
    }

    /// A line for archec.
    pub fn record(&self, name: &str) -> String {
        let json = Json::of(&Record(|json| {
            json.member("run", &name).member("verdict", &self.ending.word());
            json.member("reasons", &self.reasons).member("notes", &self.notes).member("output", &self.output);
            json.member("where", &self.place).member("at", &self.at).member("steps", &self.steps);
            json.member("judged-anything", &self.judged_anything).member("checks", &self.checks.as_slice());
        }));
        format!("{}\n", json.as_str())
    }
}
