//! Lists of legal moves, used again once Python has let go of them.
//!
//! Allocating and freeing a list is a third of what a move costs from Python. CPython's own `zip` and
//! `enumerate` reuse their tuples in the same way. Only the GIL makes that safe, so a free-threaded build goes without.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use pazienza_engine::{LegalMoves, MOST_LEGAL_MOVES};
use pyo3::PyTypeInfo;
use pyo3::prelude::*;
use pyo3::types::PyList;

/// Longer lists are rare, and are made anew.
const LONGEST: usize = 11;

/// Two lists of each length, because a loop still holds the last one when it asks for the next.
pub struct MoveLists {
    by_length: Vec<[Py<PyList>; 2]>,
    turn: AtomicBool,
}

impl MoveLists {
    pub fn new(py: Python<'_>) -> PyResult<Self> {
        let list = |length| PyList::new(py, (0..length).map(|_| py.None())).map(Bound::unbind);
        (0..=LONGEST)
            .map(|length| Ok([list(length)?, list(length)?]))
            .collect::<PyResult<_>>()
            .map(|by_length| Self { by_length, turn: AtomicBool::new(false) })
    }

    /// A list of `legal` that nobody else holds. `objects` has one for each id.
    #[inline(always)]
    pub fn list<'py, T: PyTypeInfo>(
        &self,
        py: Python<'py>,
        legal: LegalMoves,
        objects: &[Py<T>],
    ) -> PyResult<Bound<'py, PyList>> {
        // Counted in the loop, not by `len`: the processor can predict the loop, but must wait for a bit
        // count.
        let (mut ids, mut length) = ([0; MOST_LEGAL_MOVES], 0);
        legal.for_each(|mv| {
            // The remainder only spares a bounds check.
            ids[length % MOST_LEGAL_MOVES] = mv.0;
            length += 1;
        });
        let moves = ids[..length].iter().map(|&id| &objects[usize::from(id)]);
        let turn = !self.turn.load(Relaxed);
        self.turn.store(turn, Relaxed);
        if let Some(lists) = self.by_length.get(length) {
            let list = lists[usize::from(turn)].bind(py);
            if is_unused(list) {
                // Held before it is written: dropping an item that a user put there can run any code.
                let list = list.clone();
                if list.len() != length {
                    list.set_slice(
                        0,
                        usize::MAX >> 1,
                        PyList::new(py, (0..length).map(|_| py.None()))?.as_any(),
                    )?;
                }
                for (at, mv) in moves.enumerate() {
                    list.set_item(at, mv)?;
                }
                return Ok(list);
            }
        }
        PyList::new(py, moves)
    }
}

#[inline(always)]
#[allow(unsafe_code)]
fn is_unused(list: &Bound<'_, PyList>) -> bool {
    // SAFETY: a `Bound` points to a live object, and the thread holds the GIL.
    unsafe { pyo3::ffi::Py_REFCNT(list.as_ptr()) == 1 }
}
