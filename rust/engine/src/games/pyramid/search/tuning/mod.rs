//! Learns the files in `weights/`. The calibration builds on the policies, so it comes last.

mod calibration;
mod policy;

pub use self::calibration::tune_calibration;
pub use self::policy::tune_policy;
