//! Values in the model's words, for `print`.

use core::fmt::{self, Display, Formatter, Write};

use crate::Time;

/// `True` or `False`.
#[derive(Clone, Copy, Debug)]
pub struct Truth(pub bool);

impl Display for Truth {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(if self.0 { "True" } else { "False" })
    }
}

/// With as few digits as read back the same: `0.1`, `3`, `1.5e-07`, `nan`.
#[derive(Clone, Copy, Debug)]
pub struct Real(pub f64);

impl Display for Real {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self(value) = *self;
        if value.is_nan() {
            return f.write_str("nan");
        }
        let is_plain = value == 0.0 || value.is_infinite() || (1e-4..1e16).contains(&value.abs());
        let shortest = spelt(value, is_plain, None)?;
        // Of two that are equally near, Rust takes the greater. Given the places, it takes the even one, as archec does.
        let places = shortest.split(['.', 'e']).nth(1).filter(|_| shortest.contains('.')).map_or(0, str::len);
        let nearest = spelt(value, is_plain, Some(places))?;
        let text = if nearest.parse() == Ok(value) { nearest } else { shortest };
        match text.split_once('e') {
            Some((digits, exponent)) => write!(f, "{digits}e{:+03}", exponent.parse::<i32>().map_err(|_| fmt::Error)?),
            None => f.write_str(&text),
        }
    }
}

/// With that many places after the point, or else as few as read back the same.
fn spelt(value: f64, is_plain: bool, places: Option<usize>) -> Result<heapless::String<32>, fmt::Error> {
    let mut text = heapless::String::new();
    match (is_plain, places) {
        (true, None) => write!(text, "{value}"),
        (true, Some(places)) => write!(text, "{value:.places$}"),
        (false, None) => write!(text, "{value:e}"),
        (false, Some(places)) => write!(text, "{value:.places$e}"),
    }?;
    Ok(text)
}

/// In its greatest unit up to seconds: `1.5ms`.
#[derive(Clone, Copy, Debug)]
pub struct Duration(pub Time);

impl Display for Duration {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let size = self.0.unsigned_abs();
        let (whole, mut fraction, mut places, unit): (_, _, usize, _) = match size {
            1..1_000 => (size, 0, 0, "ns"),
            1_000..1_000_000 => (size / 1_000, size % 1_000, 3, "us"),
            1_000_000_000.. => (size / 1_000_000_000, size % 1_000_000_000, 9, "s"),
            _ => (size / 1_000_000, size % 1_000_000, 6, "ms"),
        };
        write!(f, "{}{whole}", if self.0 < 0 { "-" } else { "" })?;
        if fraction != 0 {
            while fraction % 10 == 0 {
                fraction /= 10;
                places = places.saturating_sub(1);
            }
            write!(f, ".{fraction:0places$}")?;
        }
        f.write_str(unit)
    }
}
