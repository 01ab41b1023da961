//! The text of a frame, as `candump -L` writes it: `(1631416514.717133) can0 123#AABB`.

use arche::Time;
use embedded_can::{ExtendedId, Id, StandardId};

use crate::CanFrame;

const ERROR_FLAG: u32 = 0x2000_0000;

/// Why some text could not be read.
pub type Problem = &'static str;

pub struct Line {
    pub stamp: Time,
    pub channel: String,
    /// Nothing for a remote frame, and for an error frame.
    pub frame: Option<CanFrame>,
}

/// A decimal number of units that are each `unit` long. It passes through no float, so it keeps every digit.
pub fn time(text: &str, unit: Time) -> Option<Time> {
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    if !whole.bytes().chain(fraction.bytes()).all(|digit| digit.is_ascii_digit()) {
        return None;
    }
    let part = fraction.bytes().rev().fold(0, |part, digit| (part + Time::from(digit - b'0') * unit) / 10);
    whole.parse::<Time>().ok()?.checked_mul(unit)?.checked_add(part)
}

pub fn line(text: &str) -> Result<Line, Problem> {
    let words: Vec<&str> = text.split_ascii_whitespace().collect();
    let ([stamp, channel, word] | [stamp, channel, word, "R" | "T"]) = words[..] else {
        return Err("a line looks like `(0.050000) can0 123#AABB`");
    };
    let stamp = stamp.strip_prefix('(').and_then(|stamp| time(stamp.strip_suffix(')')?, arche::seconds(1)));
    let stamp = stamp.ok_or("a stamp is in seconds, as in `(0.050000)`")?;
    Ok(Line { stamp, channel: channel.to_owned(), frame: frame(word)? })
}

fn hex(digits: &str) -> Option<u32> {
    u32::from_str_radix(digits, 16).ok().filter(|_| !digits.starts_with('+'))
}

/// Nothing for an error frame's.
fn id(digits: &str) -> Result<Option<Id>, Problem> {
    let id = match (digits.len(), hex(digits)) {
        (3, Some(bits)) => StandardId::new(bits as u16).map(Id::Standard),
        (8, Some(bits)) if bits / ERROR_FLAG == 1 => return Ok(None),
        (8, Some(bits)) => ExtendedId::new(bits).map(Id::Extended),
        _ => return Err("an id has 3 hex digits, or 8 if it is extended"),
    };
    id.map(Some).ok_or("the id is too large")
}

fn bytes(text: &str) -> Result<Vec<u8>, Problem> {
    let pairs = text.split('.').flat_map(|run| (0..run.len()).step_by(2).map(|at| run.get(at..at + 2)));
    pairs.map(|pair| Some(hex(pair?)? as u8)).collect::<Option<_>>().ok_or("each byte has two hex digits")
}

/// `123#AABB`. Nothing for a remote frame, and for an error frame.
pub fn frame(word: &str) -> Result<Option<CanFrame>, Problem> {
    let (digits, data) = word.split_once('#').ok_or("a frame looks like `123#AABB`")?;
    let Some(id) = id(digits)? else { return Ok(None) };
    let frame = if let Some(flagged) = data.strip_prefix('#') {
        let data = flagged.strip_prefix(|flags: char| flags.is_ascii_hexdigit());
        CanFrame::fd(id, &bytes(data.ok_or("a digit of CAN FD flags follows `##`")?)?)
    } else if data.starts_with(['R', 'r']) {
        return Ok(None);
    } else {
        // One of 8 bytes may have had a length code of 9 to 15, which follows as `_C`.
        let coded = data.split_once('_').filter(|(_, code)| code.len() == 1 && hex(code) > Some(8));
        CanFrame::classic(id, &bytes(coded.map_or(data, |(data, _)| data))?)
    };
    frame.map(Some).ok_or("a frame has at most 8 bytes, or 64 after `##0`")
}
