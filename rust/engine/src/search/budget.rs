//! What a search may spend, and the meter that enforces it.

use std::time::Instant;

use super::pool::Share;
use crate::{Failure, Stop};

/// The limits of one search.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    /// How many positions it may look at.
    pub max_nodes: u64,
    /// How many bytes its tables may hold.
    pub max_memory: usize,
    /// When it must end. Only this makes a result depend on the machine.
    pub deadline: Option<Instant>,
    /// How many threads it may use. They change no result.
    pub threads: usize,
}

impl Budget {
    /// One thread, and no other limit.
    pub const UNLIMITED: Self =
        Self { max_nodes: u64::MAX, max_memory: usize::MAX, deadline: None, threads: 1 };
}

/// Why a search ended without an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    /// Its budget ran out.
    OverBudget,
    /// The searches beside it left it too little memory, and it must run again when there is more.
    OverShare,
    /// It was interrupted, or the system refused memory.
    Failed(Failure),
}

impl Halt {
    /// For a search without a budget, whose only limit is what its tables can address.
    pub(crate) fn into_failure(self) -> Failure {
        match self {
            Self::Failed(failure) => failure,
            Self::OverBudget | Self::OverShare => Failure::OutOfMemory,
        }
    }
}

impl From<Failure> for Halt {
    fn from(failure: Failure) -> Self {
        Self::Failed(failure)
    }
}

/// The result of a search, or `None` if its budget ran out.
pub(crate) fn within_budget<T>(result: Result<T, Halt>) -> Result<Option<T>, Failure> {
    match result {
        Err(Halt::OverBudget) => Ok(None),
        _ => result.map(Some).map_err(Halt::into_failure),
    }
}

/// Counts one search's nodes, and watches the clock and the [`Stop`].
pub struct Meter<'a> {
    budget: Budget,
    share: Option<&'a Share<'a>>,
    other_bytes: usize,
    pub(crate) stop: Stop<'a>,
    nodes: u64,
    next_check: u64,
}

impl<'a> Meter<'a> {
    /// Well under a millisecond of any search.
    const NODES_BETWEEN_CHECKS: u64 = 4096;

    /// A meter for a search that has the whole budget to itself.
    #[inline]
    pub fn new(budget: Budget, stop: Stop<'a>) -> Self {
        Self {
            budget,
            share: None,
            other_bytes: 0,
            stop,
            nodes: 0,
            next_check: budget.max_nodes.min(Self::NODES_BETWEEN_CHECKS),
        }
    }

    /// The search behaves as with the whole budget, but halts as [`Halt::OverShare`] if its `share` cannot grow.
    #[inline]
    pub(crate) fn sharing(budget: Budget, share: &'a Share<'a>, stop: Stop<'a>) -> Self {
        Self { share: Some(share), ..Self::new(budget, stop) }
    }

    /// The nodes spent so far.
    #[inline]
    pub fn nodes(&self) -> u64 {
        self.nodes.min(self.budget.max_nodes)
    }

    pub(crate) fn threads(&self) -> usize {
        self.share.map_or(self.budget.threads, Share::threads)
    }

    /// Counts nodes, and now and then calls [`Self::check`].
    #[inline(always)]
    pub(crate) fn spend(&mut self, nodes: u64) -> Result<(), Halt> {
        self.nodes += nodes;
        if self.nodes > self.next_check { self.check() } else { Ok(()) }
    }

    /// Halts the search if it must stop. Long work that counts no nodes calls this itself.
    #[cold]
    pub(crate) fn check(&mut self) -> Result<(), Halt> {
        if (self.stop)() {
            return Err(Failure::Interrupted.into());
        }
        if self.nodes > self.budget.max_nodes || self.budget.deadline.is_some_and(|end| Instant::now() >= end)
        {
            return Err(Halt::OverBudget);
        }
        self.next_check = self.budget.max_nodes.min(self.nodes + Self::NODES_BETWEEN_CHECKS);
        Ok(())
    }

    /// Runs a search on half of the nodes and the time that are left. Gives `None` if they run out.
    pub(crate) fn try_with_half<T>(
        &mut self,
        search: impl FnOnce(&mut Self) -> Result<T, Halt>,
    ) -> Result<Option<T>, Failure> {
        let now = Instant::now();
        let max_nodes = (self.budget.max_nodes - self.nodes()) / 2;
        let deadline = self.budget.deadline.map(|end| now + end.saturating_duration_since(now) / 2);
        let mut half = Self::new(Budget { max_nodes, deadline, ..self.budget }, self.stop);
        let result = search(&mut half);
        self.nodes += half.nodes();
        within_budget(result)
    }

    /// Counts `bytes`, which a paused part of the search keeps, into every later [`Self::check_memory`].
    pub(crate) fn set_other_bytes(&mut self, bytes: usize) {
        self.other_bytes = bytes;
    }

    /// Halts the search unless the budget allows its tables to grow to `bytes` in all.
    #[inline]
    pub(crate) fn check_memory(&self, bytes: usize) -> Result<(), Halt> {
        let bytes = bytes.saturating_add(self.other_bytes);
        if bytes > self.budget.max_memory {
            return Err(Halt::OverBudget);
        }
        self.share.map_or(Ok(()), |share| share.claim(bytes, self.stop))
    }
}
