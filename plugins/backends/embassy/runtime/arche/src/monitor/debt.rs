//! What a run still owes to a formula that looks ahead: a choice of ways to pay.
//!
//! A way has a number for each of the formula's terms, which says how strongly that is owed. So two ways are both paid
//! by their greater numbers, and a way that is nowhere less than another adds nothing to the choice.

use core::iter;

/// Debts lie side by side in one slice, and are worked out from each other.
pub(super) type Word = core::cell::Cell<i64>;

pub(super) const NOT_OWED: i64 = i64::MIN;

/// It has needed more ways than it has room for, and cannot be trusted.
#[derive(Clone, Copy, Debug)]
pub(super) struct Overflow;

/// How strongly each term is owed.
#[derive(Clone, Copy, Debug)]
pub(super) struct Way<'a>(&'a [Word]);

impl<'a> Way<'a> {
    pub fn strengths(self) -> impl Iterator<Item = i64> + Clone + 'a {
        self.0.iter().map(Word::get)
    }

    pub fn owed(self, term: u16) -> Option<i64> {
        self.0.get(usize::from(term)).map(Word::get).filter(|&strength| strength != NOT_OWED)
    }

    pub fn owe(self, term: u16, strength: i64) {
        if let Some(word) = self.0.get(usize::from(term)) {
            word.set(strength);
        }
    }

    fn set(self, strengths: impl Iterator<Item = i64>) {
        self.0.iter().zip(strengths).for_each(|(word, strength)| word.set(strength));
    }
}

fn asks_no_more(way: impl Iterator<Item = i64>, than: impl Iterator<Item = i64>) -> bool {
    way.zip(than).all(|(one, other)| one <= other)
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Debt<'a> {
    /// How many ways it has.
    pub count: &'a Word,
    pub room: &'a [Word],
    pub terms: usize,
}

impl<'a> Debt<'a> {
    pub fn ways(self) -> impl Iterator<Item = Way<'a>> {
        self.places().take(self.count.get().try_into().unwrap_or(0))
    }

    fn places(self) -> impl Iterator<Item = Way<'a>> {
        let mut rest = self.room;
        iter::from_fn(move || rest.split_off(..self.terms).map(Way))
    }

    /// Paid, or else never to be.
    pub fn settle(self, is_paid: bool) {
        self.owe_only(0, NOT_OWED);
        self.count.set(is_paid.into());
    }

    pub fn owe_only(self, term: u16, strength: i64) {
        self.count.set(1);
        for way in self.ways() {
            way.set(iter::repeat(NOT_OWED));
            way.owe(term, strength);
        }
    }

    pub fn copy(self, from: Self) {
        self.count.set(from.count.get());
        self.places().zip(from.ways()).for_each(|(place, way)| place.set(way.strengths()));
    }

    /// Becomes itself or the other.
    pub fn or(self, other: Self) -> Result<(), Overflow> {
        other.ways().try_for_each(|way| self.add(way, way))
    }

    /// Becomes itself and the other.
    pub fn and(self, other: Self, spare: Self) -> Result<(), Overflow> {
        spare.count.set(0);
        other.ways().try_for_each(|its| self.ways().try_for_each(|own| spare.add(own, its)))?;
        self.copy(spare);
        Ok(())
    }

    /// Adds the way that pays both of these, unless another makes it needless; and drops those that it makes so.
    fn add(self, one: Way<'_>, other: Way<'_>) -> Result<(), Overflow> {
        let new = one.strengths().zip(other.strengths()).map(|(one, other)| one.max(other));
        if self.ways().any(|way| asks_no_more(way.strengths(), new.clone())) {
            return Ok(());
        }
        let mut places = self.places().zip(1..=i64::MAX);
        for way in self.ways().filter(|way| !asks_no_more(new.clone(), way.strengths())) {
            places.next().ok_or(Overflow)?.0.set(way.strengths());
        }
        let (place, count) = places.next().ok_or(Overflow)?;
        place.set(new);
        self.count.set(count);
        Ok(())
    }

    /// The order of their ways does not matter.
    pub fn is_same_as(self, other: Self) -> bool {
        self.count == other.count && self.ways().all(|own| other.ways().any(|its| own.0 == its.0))
    }
}
