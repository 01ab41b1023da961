//! Buses as lines on standard input and output.

use std::io::{self, BufRead, Write};

use super::candump::{self, Line};
use super::{clock, give_up, say};
use crate::{Binary, Bus, CanFrame};

fn channel_of(bus: &Bus) -> &str {
    bus.channel.unwrap_or(bus.name)
}

/// Those that hold a frame. It tells of each that it cannot read.
pub fn read() -> impl Iterator<Item = Line> {
    io::stdin().lock().split(b'\n').zip(1_u64..).filter_map(|(bytes, number)| {
        let bytes = bytes.unwrap_or_else(|error| give_up(1, format_args!("cannot read standard input: {error}")));
        let text = String::from_utf8_lossy(&bytes);
        let text = text.trim_start_matches('\u{feff}').trim();
        if text.is_empty() || text.starts_with('#') {
            return None;
        }
        candump::line(text)
            .map_err(|problem| say(format_args!("line {number} of the input is skipped: {problem}")))
            .ok()
    })
}

/// To each bus that writes on its channel, or else to each that has no channel.
pub fn deliver(binary: &Binary, line: &Line) {
    let Some(frame) = &line.frame else { return };
    let is_claimed = binary.buses.iter().any(|bus| channel_of(bus) == line.channel);
    for bus in binary.buses {
        if if is_claimed { channel_of(bus) == line.channel } else { bus.channel.is_none() } {
            bus.receive(frame);
        }
    }
}

pub fn write(bus: &Bus, frame: &CanFrame) {
    let micros = clock::stamp() / 1_000;
    let line = format!("({}.{:06}) {} {frame}\n", micros / 1_000_000, micros % 1_000_000, channel_of(bus));
    if let Err(error) = io::stdout().write_all(line.as_bytes()) {
        give_up(1, format_args!("cannot write to standard output: {error}"));
    }
}
