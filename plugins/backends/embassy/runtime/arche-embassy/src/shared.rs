use core::cell::Cell;

use critical_section::Mutex;

/// A small value that any task or interrupt may read and change. Not every Cortex-M has atomics for that.
pub struct Shared<T>(Mutex<Cell<T>>);

impl<T: Copy> Shared<T> {
    pub const fn new(value: T) -> Self {
        Self(Mutex::new(Cell::new(value)))
    }

    pub fn get(&self) -> T {
        self.change(|value| *value)
    }

    pub fn set(&self, to: T) {
        self.change(|value| *value = to);
    }

    /// Nothing else runs meanwhile.
    pub fn change<R>(&self, change: impl FnOnce(&mut T) -> R) -> R {
        critical_section::with(|section| {
            let cell = self.0.borrow(section);
            let mut value = cell.get();
            let result = change(&mut value);
            cell.set(value);
            result
        })
    }
}
