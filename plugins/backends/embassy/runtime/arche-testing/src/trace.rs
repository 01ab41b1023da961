//! Writes a run down as the simulator does, byte for byte.

use std::io::{self, Write};

use arche::Time;

use crate::Part;
use crate::json::{Json, Record, ToJson};

/// `0.0015`, with at least three places.
struct Seconds(Time);

impl ToJson for Seconds {
    fn write(&self, json: &mut Json) {
        let fraction = format!("{:09}", self.0 % 1_000_000_000);
        json.literal(&format_args!("{}.{:0<3}", self.0 / 1_000_000_000, fraction.trim_end_matches('0')));
    }
}

/// What the trace last said of one part.
#[derive(Default)]
pub(crate) struct Shown {
    pub variables: Vec<Json>,
    pub states: Vec<&'static str>,
}

pub(crate) struct Trace {
    out: Box<dyn Write>,
    /// A move's line holds its choices and comes first, so the rest waits for the move's end.
    waiting: String,
    written: io::Result<()>,
    shown: Vec<Shown>,
}

fn line(now: Time, part: Option<&str>, members: &dyn Fn(&mut Json)) -> String {
    let json = Json::of(&Record(|json| {
        json.member("t", &Seconds(now));
        if let Some(part) = part {
            json.member("part", &part);
        }
        members(json);
    }));
    format!("{}\n", json.as_str())
}

impl Trace {
    /// It says which `case` it is of, or which `seed`.
    pub fn new(out: Box<dyn Write>, parts: usize, key: &str, value: &dyn ToJson) -> Self {
        let shown = (0..parts).map(|_| Shown::default()).collect();
        let mut trace = Self { out, waiting: String::new(), written: Ok(()), shown };
        trace.write(&line(0, None, &|json| _ = json.member("trace", &1).member(key, value)));
        trace
    }

    pub fn add(&mut self, now: Time, part: Option<&str>, members: &dyn Fn(&mut Json)) {
        self.waiting += &line(now, part, members);
    }

    /// Whatever differs from what it last said of that part.
    pub fn add_changes(&mut self, now: Time, number: usize, part: &Part, present: Shown) {
        let before = std::mem::take(&mut self.shown[number]);
        for (index, (name, value)) in part.component.variables.iter().zip(&present.variables).enumerate() {
            if before.variables.get(index) != Some(value) {
                self.add(now, Some(part.name), &|json| {
                    _ = json.member("vars", &Record(|json| _ = json.member(name, value)))
                });
            }
        }
        match present.states.as_slice() {
            same if same.is_empty() || same == before.states => {}
            [state] => self.add(now, Some(part.name), &|json| _ = json.member("state", state)),
            states => self.add(now, Some(part.name), &|json| _ = json.member("state", &states)),
        }
        self.shown[number] = present;
    }

    pub fn end_move(&mut self, now: Time, name: &str, choices: &[i64]) {
        self.write(&line(now, None, &|json| {
            json.member("move", &name);
            if !choices.is_empty() {
                json.member("choices", &choices);
            }
        }));
        let waiting = std::mem::take(&mut self.waiting);
        self.write(&waiting);
    }

    pub fn end(mut self, now: Time, is_mid_instant: bool) -> io::Result<()> {
        self.write(&line(now, None, &|json| {
            json.member("end", &true);
            if is_mid_instant {
                json.member("mid-instant", &true);
            }
        }));
        self.written.and_then(|()| self.out.flush())
    }

    fn write(&mut self, text: &str) {
        if self.written.is_ok() {
            self.written = self.out.write_all(text.as_bytes());
        }
    }
}
