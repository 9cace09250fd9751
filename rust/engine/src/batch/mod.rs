//! Many games at once, on many threads.

mod seeds;
mod simulate;
mod survey;
mod threads;

pub use seeds::Seeds;
pub use simulate::{Outcomes, Simulation};
pub use survey::{Verdicts, survey};
pub use threads::{MOST_THREADS, Poll, threads_that_fit};
