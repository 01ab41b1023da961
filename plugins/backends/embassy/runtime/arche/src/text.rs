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
        if value == 0.0 || value.is_infinite() || (1e-4..1e16).contains(&value.abs()) {
            return write!(f, "{value}");
        }
        let mut text = heapless::String::<32>::new();
        write!(text, "{value:e}")?;
        let (digits, exponent) = text.split_once('e').ok_or(fmt::Error)?;
        write!(f, "{digits}e{:+03}", exponent.parse::<i32>().map_err(|_| fmt::Error)?)
    }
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
