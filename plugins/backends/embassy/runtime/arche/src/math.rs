//! The model's arithmetic on integers, where ranges cannot rule an error out. An operand is any integer of up to 64
//! bits, so each exact result but a product's fits an `i128`. It is then held to an `i64`.

use core::ops::RangeInclusive;

use crate::{Error, Host, Site};

/// An integer of up to 64 bits, with a sign or without.
pub trait Integer: Copy + Into<i128> {}

impl Integer for i8 {}
impl Integer for i16 {}
impl Integer for i32 {}
impl Integer for i64 {}
impl Integer for u8 {}
impl Integer for u16 {}
impl Integer for u32 {}
impl Integer for u64 {}

/// Unlike [`Ord::clamp`], it cannot panic.
#[inline]
pub fn clamp<T: Ord>(value: T, range: RangeInclusive<T>) -> T {
    let (low, high) = range.into_inner();
    value.max(low).min(high)
}

/// For a store: the nearest value in the range, and an error if that is another.
#[inline]
pub fn fit<T: Ord>(value: T, range: RangeInclusive<T>, host: &impl Host, site: Site) -> T {
    if !range.contains(&value) {
        host.fail(Error::Overflow, site);
    }
    clamp(value, range)
}

/// The nearest index into an array of that length, and an error if that is another.
#[inline]
pub fn index(position: impl Integer, length: usize, host: &impl Host, site: Site) -> usize {
    let position = position.into();
    let nearest = clamp(position, 0..=length.saturating_sub(1) as i128);
    if nearest != position {
        host.fail(Error::Index, site);
    }
    nearest as usize
}

/// The items of an array, by an index that is known or checked to be inside it. Any other gives the last item.
pub trait Items<T> {
    fn at(&self, index: usize) -> &T;
    fn at_mut(&mut self, index: usize) -> &mut T;
}

const fn inside<const N: usize>(index: usize) -> usize {
    // An empty array does not compile.
    let last = const { N - 1 };
    if index < last { index } else { last }
}

#[expect(clippy::indexing_slicing, reason = "`inside` is below N")]
impl<T, const N: usize> Items<T> for [T; N] {
    #[inline]
    fn at(&self, index: usize) -> &T {
        &self[inside::<N>(index)]
    }

    #[inline]
    fn at_mut(&mut self, index: usize) -> &mut T {
        &mut self[inside::<N>(index)]
    }
}

#[inline]
fn held(exact: i128, host: &impl Host, site: Site) -> i64 {
    fit(exact, i64::MIN.into()..=i64::MAX.into(), host, site) as i64
}

#[inline]
fn refused(error: Error, host: &impl Host, site: Site) -> i64 {
    host.fail(error, site);
    0
}

/// Dividing these takes no routine for 128 bits, which is large on a small processor.
#[inline]
fn size(value: i128) -> u64 {
    value.unsigned_abs() as u64
}

#[inline]
fn signed(size: u64, is_negative: bool) -> i128 {
    if is_negative { i128::from(size).wrapping_neg() } else { size.into() }
}

#[inline]
pub fn add(a: impl Integer, b: impl Integer, host: &impl Host, site: Site) -> i64 {
    held(a.into().wrapping_add(b.into()), host, site)
}

#[inline]
pub fn subtract(a: impl Integer, b: impl Integer, host: &impl Host, site: Site) -> i64 {
    held(a.into().wrapping_sub(b.into()), host, site)
}

#[inline]
pub fn multiply(a: impl Integer, b: impl Integer, host: &impl Host, site: Site) -> i64 {
    let (a, b) = (a.into(), b.into());
    held(signed(size(a).saturating_mul(size(b)), (a < 0) != (b < 0)), host, site)
}

/// Toward zero.
#[inline]
pub fn divide(a: impl Integer, b: impl Integer, host: &impl Host, site: Site) -> i64 {
    let (a, b) = (a.into(), b.into());
    match size(a).checked_div(size(b)) {
        Some(quotient) => held(signed(quotient, (a < 0) != (b < 0)), host, site),
        None => refused(Error::Division, host, site),
    }
}

/// With the sign of `b`.
#[inline]
pub fn modulo(a: impl Integer, b: impl Integer, host: &impl Host, site: Site) -> i64 {
    let (a, b) = (a.into(), b.into());
    match size(a).checked_rem(size(b)) {
        Some(rest) if rest != 0 && (a < 0) != (b < 0) => held(signed(size(b).wrapping_sub(rest), b < 0), host, site),
        Some(rest) => held(signed(rest, b < 0), host, site),
        None => refused(Error::Division, host, site),
    }
}

#[inline]
pub fn abs(a: impl Integer, host: &impl Host, site: Site) -> i64 {
    held(size(a.into()).into(), host, site)
}

#[inline]
pub fn and(a: impl Integer, b: impl Integer, host: &impl Host, site: Site) -> i64 {
    held(a.into() & b.into(), host, site)
}

#[inline]
pub fn or(a: impl Integer, b: impl Integer, host: &impl Host, site: Site) -> i64 {
    held(a.into() | b.into(), host, site)
}

#[inline]
pub fn xor(a: impl Integer, b: impl Integer, host: &impl Host, site: Site) -> i64 {
    held(a.into() ^ b.into(), host, site)
}

#[inline]
pub fn shift_left(a: impl Integer, by: impl Integer, host: &impl Host, site: Site) -> i64 {
    match by.into() {
        by @ 0..64 => held(a.into().wrapping_shl(by as u32), host, site),
        _ => refused(Error::Shift, host, site),
    }
}

/// It rounds down.
#[inline]
pub fn shift_right(a: impl Integer, by: impl Integer, host: &impl Host, site: Site) -> i64 {
    match by.into() {
        by @ 0..64 => held(a.into().wrapping_shr(by as u32), host, site),
        _ => refused(Error::Shift, host, site),
    }
}
