//! The engine is generic over the game and Python is not: this picks one of the three at run time.

use pazienza_engine::Game;
use pazienza_engine::games::gaps::{Montana, TrumpsRow};
use pazienza_engine::games::roman::Roman;

/// One value for each game.
#[derive(Clone, Copy)]
pub enum OneOf<R, T, M> {
    Roman(R),
    TrumpsRow(T),
    Montana(M),
}

pub type AnyRules = OneOf<Roman, TrumpsRow, Montana>;
pub type AnyGame = OneOf<Game<Roman>, Game<TrumpsRow>, Game<Montana>>;

/// Runs generic code on whichever value a [`OneOf`] holds.
macro_rules! each {
    ($one_of:expr, $value:pat => $body:expr) => {
        match $one_of {
            $crate::any::OneOf::Roman($value) => $body,
            $crate::any::OneOf::TrumpsRow($value) => $body,
            $crate::any::OneOf::Montana($value) => $body,
        }
    };
}

/// As [`each`], and wraps the result in the same variant.
macro_rules! map_each {
    ($one_of:expr, $value:pat => $body:expr) => {
        match $one_of {
            $crate::any::OneOf::Roman($value) => $crate::any::OneOf::Roman($body),
            $crate::any::OneOf::TrumpsRow($value) => $crate::any::OneOf::TrumpsRow($body),
            $crate::any::OneOf::Montana($value) => $crate::any::OneOf::Montana($body),
        }
    };
}

pub(crate) use {each, map_each};
