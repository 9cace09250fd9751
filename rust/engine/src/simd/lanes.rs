//! What the loops over many games side by side share.
//!
//! Such a loop runs over arrays with an entry, or *lane*, for each game. Its body has no branch and no
//! index of its own, which is what lets the compiler turn it into vector code.

/// As many bytes as the widest vector has, and as many bits as a mask of lanes.
pub(crate) const LANES: usize = 64;

/// One byte for each game.
pub(crate) type Lanes = [u8; LANES];

/// A bit for each lane that passes `test`.
#[inline(always)]
pub(crate) fn lane_mask(test: impl Fn(usize) -> bool) -> u64 {
    let mut flags = [0; LANES];
    for (lane, flag) in flags.iter_mut().enumerate() {
        *flag = u8::from(test(lane));
    }
    // The product gathers the low bits of eight bytes in its high byte.
    let gather = |eight: &[u8; 8]| u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    flags.as_chunks().0.iter().enumerate().fold(0, |mask, (at, eight)| mask | gather(eight) << (8 * at))
}

/// The lanes of a mask, lowest first.
#[inline(always)]
pub(crate) fn lanes_in(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        lane
    })
}
