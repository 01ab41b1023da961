//! How a rig's code reads and writes variables. It works on copies, so that it holds no borrow while it calls anything.

use std::cell::Cell;
use std::ops::{Deref, DerefMut};

/// A copy that takes the place of its original when it is dropped, at the end of the statement that changes it.
pub struct Draft<'a, T> {
    copy: T,
    keep: Box<dyn Fn(&T) + 'a>,
}

impl<'a, T> Draft<'a, T> {
    pub(crate) fn new(copy: T, keep: impl Fn(&T) + 'a) -> Self {
        Self { copy, keep: Box::new(keep) }
    }
}

impl<T> Deref for Draft<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.copy
    }
}

impl<T> DerefMut for Draft<'_, T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.copy
    }
}

impl<T> Drop for Draft<'_, T> {
    fn drop(&mut self) {
        (self.keep)(&self.copy);
    }
}

/// One of a rig's.
pub struct Variable<T>(Cell<T>);

impl<T: Copy> Variable<T> {
    pub const fn new(first: T) -> Self {
        Self(Cell::new(first))
    }

    pub fn get(&self) -> T {
        self.0.get()
    }

    pub fn edit(&self) -> Draft<'_, T> {
        Draft::new(self.get(), |value| self.0.set(*value))
    }
}
