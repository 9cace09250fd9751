//! Many games at once, on many threads.

mod origin;
mod policy;
mod record;
mod recording;
mod seeds;
mod sharing;
mod simulate;
mod survey;

pub use crate::model::threads::{MOST_THREADS, Poll, threads_that_fit};
pub use origin::Origin;
pub use policy::{Policy, PolicyError};
pub use record::Recorder;
pub use recording::Recording;
pub use seeds::Seeds;
pub use simulate::Outcomes;
pub use survey::{Verdicts, survey};
