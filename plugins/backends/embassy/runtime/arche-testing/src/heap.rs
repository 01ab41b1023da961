//! Memory for monitors whose limits are too great for a stack.

use arche::monitor::{Cell, Claim, Memory, Monitor, Needs, Store};

#[derive(Debug)]
pub struct Heap {
    monitors: Vec<Option<Monitor>>,
    cells: Vec<Cell>,
    words: Vec<i64>,
    claims: Vec<Claim>,
    kept: Vec<Option<u64>>,
}

impl Heap {
    pub fn new(monitors: usize, needs: Needs) -> Self {
        Self {
            monitors: (0..monitors).map(|_| None).collect(),
            cells: vec![Cell::FRESH; needs.cells],
            words: vec![0; needs.words],
            claims: vec![Claim::default(); needs.claims],
            kept: vec![None; needs.kept],
        }
    }
}

impl Store for Heap {
    fn monitors(&self) -> &[Option<Monitor>] {
        &self.monitors
    }

    fn parts(&mut self) -> (&mut [Option<Monitor>], Memory<'_>) {
        let Self { monitors, cells, words, claims, kept } = self;
        (monitors, Memory { cells, words, claims, kept })
    }
}
