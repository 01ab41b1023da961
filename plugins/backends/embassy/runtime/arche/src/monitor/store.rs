//! The memory of all the monitors of one run.

use super::{Cell, Claim, Method, Monitor, Property, ledger};
use crate::NEVER;

/// A monitor that has reached one of these may be inconclusive, but never passes what it would otherwise fail.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// Of `A leads to B within D` and its opposite: the open triggers that are told apart. More are counted as one.
    pub triggers: usize,
    /// The open triggers of any other formula that looks ahead. With more, its monitor gives up.
    pub claims: usize,
    /// The ways in which one of those may still be met. With more, the same.
    pub ways: usize,
    /// Two for each time that one step may send one message again. With more, no monitor can pass.
    pub passings: usize,
}

impl Limits {
    /// The number in an `option_env!`, or `usual` if that is not set. Anything else gives 0, which is not usable.
    pub const fn setting(text: Option<&str>, usual: usize) -> usize {
        let Some(text) = text else { return usual };
        match usize::from_str_radix(text, 10) {
            Ok(number) => number,
            Err(_) => 0,
        }
    }

    /// A verdict needs the oldest open trigger and the newest.
    pub const fn are_usable(&self) -> bool {
        self.triggers >= 2 && self.claims >= 1 && self.ways >= 1 && self.passings >= 1
    }
}

/// The length of each slice of a [`Memory`].
#[derive(Clone, Copy, Debug)]
pub struct Needs {
    pub cells: usize,
    pub words: usize,
    pub claims: usize,
    pub kept: usize,
}

impl Needs {
    pub const fn of_all(mut properties: &[&Property], limits: &Limits) -> Self {
        let mut sum = Self { cells: 0, words: 0, claims: 0, kept: 0 };
        while let [property, rest @ ..] = properties {
            let one = Self::of(property, limits);
            sum.cells = sum.cells.saturating_add(one.cells);
            sum.words = sum.words.saturating_add(one.words);
            sum.claims = sum.claims.saturating_add(one.claims);
            sum.kept = sum.kept.saturating_add(one.kept);
            properties = rest;
        }
        sum
    }

    pub(super) const fn of(property: &Property, limits: &Limits) -> Self {
        let plain = Self { cells: property.circuit.gates.len(), words: 0, claims: 0, kept: 0 };
        match property.method {
            Method::Invariant { .. } | Method::Window { length: NEVER, .. } => plain,
            Method::Window { .. } => Self { words: limits.triggers, ..plain },
            Method::Progression(future, _) => {
                // The newest may yet be settled at once, or join another.
                let claims = limits.claims.saturating_add(1);
                let circuits = if future.keepers.is_empty() { 1 } else { claims.saturating_add(1) };
                Self {
                    cells: plain.cells.saturating_mul(circuits),
                    words: ledger::words_for(future, claims, limits.ways),
                    claims,
                    kept: claims.saturating_mul(future.keepers.len()),
                }
            }
        }
    }
}

/// What the monitors share out among themselves. It need not start with any particular values.
#[derive(Debug)]
pub struct Memory<'a> {
    pub cells: &'a mut [Cell],
    pub words: &'a mut [i64],
    pub claims: &'a mut [Claim],
    pub kept: &'a mut [Option<u64>],
}

impl Memory<'_> {
    pub(super) fn split_off(&mut self, needs: Needs) -> Option<Self> {
        Some(Self {
            cells: self.cells.split_off_mut(..needs.cells)?,
            words: self.words.split_off_mut(..needs.words)?,
            claims: self.claims.split_off_mut(..needs.claims)?,
            kept: self.kept.split_off_mut(..needs.kept)?,
        })
    }
}

/// Owns a place for the monitor of each property, and the memory that they all need.
pub trait Store {
    fn monitors(&self) -> &[Option<Monitor>];
    fn parts(&mut self) -> (&mut [Option<Monitor>], Memory<'_>);
}

/// A store of arrays.
#[derive(Debug)]
pub struct Fixed<const MONITORS: usize, const CELLS: usize, const WORDS: usize, const CLAIMS: usize, const KEPT: usize>
{
    monitors: [Option<Monitor>; MONITORS],
    cells: [Cell; CELLS],
    words: [i64; WORDS],
    claims: [Claim; CLAIMS],
    kept: [Option<u64>; KEPT],
}

impl<const MONITORS: usize, const CELLS: usize, const WORDS: usize, const CLAIMS: usize, const KEPT: usize> Default
    for Fixed<MONITORS, CELLS, WORDS, CLAIMS, KEPT>
{
    fn default() -> Self {
        Self {
            monitors: [const { None }; MONITORS],
            cells: [Cell::FRESH; CELLS],
            words: [0; WORDS],
            claims: [Claim::default(); CLAIMS],
            kept: [None; KEPT],
        }
    }
}

impl<const MONITORS: usize, const CELLS: usize, const WORDS: usize, const CLAIMS: usize, const KEPT: usize> Store
    for Fixed<MONITORS, CELLS, WORDS, CLAIMS, KEPT>
{
    fn monitors(&self) -> &[Option<Monitor>] {
        &self.monitors
    }

    fn parts(&mut self) -> (&mut [Option<Monitor>], Memory<'_>) {
        let Self { monitors, cells, words, claims, kept } = self;
        (monitors, Memory { cells, words, claims, kept })
    }
}
