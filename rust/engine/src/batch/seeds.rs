//! The seeds of a batch.

use std::ops::Range;

use crate::{Failure, Seed, memory};

/// A sequence of seeds. Its length is that of the arrays that it fills.
#[derive(Clone, Copy, Debug)]
pub enum Seeds<'a> {
    /// `first`, `first + step`, and so on, modulo 2^64.
    Range {
        /// The first seed.
        first: u64,
        /// What is added for each next one.
        step: u64,
    },
    /// Integer seeds.
    Integers(&'a [u64]),
    /// Seeds of any kind.
    Mixed(&'a [Seed]),
}

impl Seeds<'_> {
    /// The seed at this place.
    #[inline]
    pub fn get(&self, index: usize) -> Seed {
        match *self {
            Self::Range { first, step } => Seed::Integer(first.wrapping_add(step.wrapping_mul(index as u64))),
            Self::Integers(seeds) => Seed::Integer(seeds[index]),
            Self::Mixed(seeds) => seeds[index],
        }
    }

    /// These seeds as integers, if they all are.
    pub(super) fn integers(&self, indices: Range<usize>) -> Result<Option<Vec<u64>>, Failure> {
        let mut integers = memory::with_capacity(indices.len())?;
        for index in indices {
            let Seed::Integer(seed) = self.get(index) else { return Ok(None) };
            integers.push(seed);
        }
        Ok(Some(integers))
    }
}
