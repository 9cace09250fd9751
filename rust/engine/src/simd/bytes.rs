//! Work on a few bytes at once, which the compiler does not find by itself.

/// Eight bytes, read at once. Many cloud hosts keep a load from passing a store whose address is not yet known.
/// A loop that loads each address and stores to it then takes five cycles a turn, and two with this.
#[inline(always)]
pub(crate) fn load_eight(byte: impl Fn(usize) -> u8) -> impl Fn(usize) -> u8 {
    let word = std::hint::black_box(u64::from_le_bytes(std::array::from_fn(byte)));
    move |at| (word >> (8 * at)) as u8
}

/// A bit for each of sixteen places that passes `test`.
#[inline(always)]
pub(crate) fn mask_of_16(test: impl Fn(usize) -> bool) -> u16 {
    let mut flags = [0u8; 16];
    for (place, flag) in flags.iter_mut().enumerate() {
        *flag = u8::from(test(place)).wrapping_neg();
    }
    #[cfg(target_arch = "x86_64")]
    #[allow(unsafe_code)]
    {
        use std::arch::x86_64::{_mm_loadu_si128, _mm_movemask_epi8};
        // SAFETY: every x86-64 processor has SSE2, and the load reads the sixteen bytes of `flags`.
        unsafe { _mm_movemask_epi8(_mm_loadu_si128(flags.as_ptr().cast())) as u16 }
    }
    #[cfg(not(target_arch = "x86_64"))]
    high_bits(flags)
}

#[cfg(any(test, not(target_arch = "x86_64")))]
#[inline(always)]
fn high_bits(bytes: [u8; 16]) -> u16 {
    // The product gathers the high bits of eight bytes in its high byte.
    let gather =
        |eight: u64| ((eight & 0x8080_8080_8080_8080).wrapping_mul(0x0002_0408_1020_4081) >> 56) as u16;
    let bytes = u128::from_le_bytes(bytes);
    gather(bytes as u64) | gather((bytes >> 64) as u64) << 8
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_mask_comes_back_on_every_architecture() {
        for mask in 0..=u16::MAX {
            let is_set = |place: usize| mask >> place & 1 != 0;
            let flags = std::array::from_fn(|place| if is_set(place) { u8::MAX } else { 0 });
            assert_eq!((mask_of_16(is_set), high_bits(flags)), (mask, mask));
        }
    }
}
