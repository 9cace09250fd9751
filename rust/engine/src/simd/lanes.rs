//! What the loops over many games side by side share.
//!
//! Such a loop runs over arrays with an entry, or *lane*, for each game. Its body has no branch and no
//! index of its own, which is what lets the compiler turn it into vector code.

use super::bytes::mask_of_16;

/// As many bytes as the widest vector has, and as many bits as a mask of lanes.
pub(crate) const LANES: usize = 64;

/// One byte for each game.
pub(crate) type Lanes = [u8; LANES];

/// A bit for each lane that passes `test`.
#[inline(always)]
pub(crate) fn lane_mask(test: impl Fn(usize) -> bool) -> u64 {
    let mut mask = 0;
    for quarter in 0..LANES / 16 {
        mask |= u64::from(mask_of_16(
            #[inline(always)]
            |lane| test(16 * quarter + lane),
        )) << (16 * quarter);
    }
    mask
}
