//! The command line.

use arche::{Time, micros, millis, seconds};

use super::candump;
use crate::Binary;

const GREATEST_SLOWNESS: u32 = 1_000_000;

pub struct Options {
    pub end: Option<Time>,
    pub slowness: u32,
    pub replays: bool,
}

pub enum Request {
    Run(Options),
    Help,
}

impl Options {
    /// A value follows `=`, or is the next word.
    pub fn read(mut words: impl Iterator<Item = String>) -> Result<Request, String> {
        let mut options = Self { end: None, slowness: 1, replays: false };
        while let Some(word) = words.next() {
            let (name, joined) = word.split_once('=').map_or((&*word, None), |(name, value)| (name, Some(value)));
            let mut value = || joined.map(str::to_owned).or_else(|| words.next()).unwrap_or_default();
            match (name, joined) {
                ("--for", _) => options.end = Some(duration(&value())?),
                ("--slow", _) => options.slowness = slowness(&value())?,
                ("--replay", None) => options.replays = true,
                ("--help", None) => return Ok(Request::Help),
                _ => return Err(format!("there is no option `{word}`; --help lists them")),
            }
        }
        if options.replays && options.slowness != 1 {
            return Err("--replay has no real time, so it cannot go with --slow".to_owned());
        }
        Ok(Request::Run(options))
    }
}

fn duration(text: &str) -> Result<Time, String> {
    let units = [
        ("ns", 1),
        ("us", micros(1)),
        ("ms", millis(1)),
        ("s", seconds(1)),
        ("min", seconds(60)),
        ("h", seconds(3600)),
    ];
    let length = units.into_iter().find_map(|(name, unit)| candump::time(text.strip_suffix(name)?, unit));
    length.ok_or_else(|| format!("--for takes a duration such as 500ms or 2s, not `{text}`"))
}

fn slowness(text: &str) -> Result<u32, String> {
    let number = text.parse().ok().filter(|number| (1..=GREATEST_SLOWNESS).contains(number));
    number.ok_or_else(|| format!("--slow takes a whole number from 1 to {GREATEST_SLOWNESS}, not `{text}`"))
}

pub fn help(binary: &Binary) -> String {
    let buses: Vec<String> = binary
        .buses
        .iter()
        .map(|bus| format!("\n  {}, on {}", bus.name, bus.channel.unwrap_or("any channel")))
        .collect();
    format!(
        "Usage: {} [OPTION]...
Frames are read from standard input and written to standard output, as lines of `candump -L`.

  --for DURATION  end after this long, such as 500ms or 2s
  --slow N        run the clock, and the stamps, N times slower
  --replay        take the time from the input's stamps
  --help          print this

Buses:{}
",
        binary.name,
        if buses.is_empty() { " none".to_owned() } else { buses.concat() }
    )
}
