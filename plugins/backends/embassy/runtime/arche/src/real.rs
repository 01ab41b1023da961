//! The model's arithmetic on reals, to the last bit.

use core::cmp::Ordering;
use core::ops::{Range, RangeInclusive};

pub use libm::sqrt;

use crate::math::{self, Integer};
use crate::{Error, Host, Site};

const PAST_I64: f64 = 9_223_372_036_854_775_808.0;

/// A NaN wins.
pub fn min(a: f64, b: f64) -> f64 {
    if a <= b || a.is_nan() { a } else { b }
}

/// A NaN wins.
pub fn max(a: f64, b: f64) -> f64 {
    if a >= b || a.is_nan() { a } else { b }
}

/// Unlike [`f64::clamp`], it cannot panic.
pub fn clamp(value: f64, range: RangeInclusive<f64>) -> f64 {
    min(max(value, *range.start()), *range.end())
}

/// With the sign of `b`.
pub fn modulo(a: f64, b: f64) -> f64 {
    if !a.is_finite() || b.is_nan() || b == 0.0 {
        return f64::NAN;
    }
    let rest = remainder(a.abs(), b.abs()).copysign(a);
    if rest != 0.0 && (rest < 0.0) != (b < 0.0) { rest + b } else { rest }
}

/// By long division, in which each subtraction is exact. The library's has assertions, which are paths that panic.
fn remainder(mut rest: f64, divisor: f64) -> f64 {
    let mut part = divisor;
    while rest - part >= part {
        part *= 2.0;
    }
    while rest >= divisor {
        if rest >= part {
            rest -= part;
        }
        part *= 0.5;
    }
    rest
}

/// The nearest `f32`. A finite value stays finite.
pub fn single(value: f64) -> f32 {
    (if value.is_finite() { clamp(value, f32::MIN.into()..=f32::MAX.into()) } else { value }) as f32
}

/// The nearest whole number. A half goes away from zero, and there is no -0.
pub fn whole(value: f64) -> f64 {
    libm::round(value) + 0.0
}

/// For a cast: toward zero, and then into the range. A NaN is an error, and gives 0.
pub fn truncate<T: Integer + TryFrom<i128> + Default>(
    value: f64,
    range: RangeInclusive<T>,
    host: &impl Host,
    site: Site,
) -> T {
    if value.is_nan() {
        host.fail(Error::NotANumber, site);
    }
    saturate(value, range)
}

/// As [`truncate`], where a NaN is no error.
pub fn saturate<T: Integer + TryFrom<i128> + Default>(value: f64, range: RangeInclusive<T>) -> T {
    let (low, high) = range.into_inner();
    let nearest = if value.is_nan() { 0 } else { math::clamp(toward_zero(value), low.into()..=high.into()) };
    T::try_from(nearest).unwrap_or_default()
}

/// It saturates at what 64 bits can hold, which takes less code than 128.
fn toward_zero(value: f64) -> i128 {
    if value < 0.0 { (value as i64).into() } else { (value as u64).into() }
}

fn require_whole(whole: f64, range: &Range<f64>, host: &impl Host, site: Site) {
    if !range.contains(&whole) {
        host.fail(if whole.is_nan() { Error::NotANumber } else { Error::Overflow }, site);
    }
}

/// The nearest integer, as when a real becomes a duration.
pub fn round(value: f64, host: &impl Host, site: Site) -> i64 {
    require_whole(whole(value), &(-PAST_I64..PAST_I64), host, site);
    whole(value) as i64
}

/// For a store to a scaled field: the nearest of its raw values.
pub fn fit_raw(raw: f64, range: Range<f64>, host: &impl Host, site: Site) -> f64 {
    require_whole(whole(raw), &range, host, site);
    if raw.is_nan() { 0.0 } else { clamp(whole(raw), range.start..=range.end - 1.0) }
}

fn nearest_number(value: f64, range: RangeInclusive<f64>) -> f64 {
    clamp(if value.is_nan() { 0.0 } else { value }, range)
}

/// For a store to a place with a range, which holds no NaN.
pub fn fit(value: f64, range: RangeInclusive<f64>, host: &impl Host, site: Site) -> f64 {
    if !range.contains(&value) {
        host.fail(Error::Overflow, site);
    }
    nearest_number(value, range)
}

fn is_beyond_single(value: f64) -> bool {
    value.is_finite() && value.abs() > f32::MAX.into()
}

/// As [`fit`], for an `f32`. To be rounded is no error.
pub fn fit_single(value: f64, range: RangeInclusive<f64>, host: &impl Host, site: Site) -> f32 {
    if !(single(*range.start())..=single(*range.end())).contains(&single(value)) || is_beyond_single(value) {
        host.fail(Error::Overflow, site);
    }
    single(nearest_number(value, range))
}

/// For a store to an `f32` with no range.
pub fn store_single(value: f64, host: &impl Host, site: Site) -> f32 {
    if is_beyond_single(value) {
        host.fail(Error::Overflow, site);
    }
    single(value)
}

/// An integer that is compared with a real without being rounded.
#[derive(Clone, Copy, Debug)]
pub struct Exact<T>(pub T);

impl<T: Integer> PartialEq<f64> for Exact<T> {
    fn eq(&self, other: &f64) -> bool {
        self.partial_cmp(other) == Some(Ordering::Equal)
    }
}

impl<T: Integer> PartialOrd<f64> for Exact<T> {
    fn partial_cmp(&self, other: &f64) -> Option<Ordering> {
        let integer: i128 = self.0.into();
        // Where rounding makes them equal, the real is a whole number.
        Some((integer as f64).partial_cmp(other)?.then_with(|| integer.cmp(&(*other as i128))))
    }
}
