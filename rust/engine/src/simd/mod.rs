//! Choosing vector code at run time, so that one wheel runs on every processor of its architecture.
//!
//! A hot loop is written once, in safe Rust, and [`VectorPath::run`] has it compiled once for each path.
//! The loops compute with integers only, so every path gives the same result. Where the compiler cannot find
//! the vector code, as for a permutation, a loop is written with `fearless_simd`'s vectors.

pub(crate) mod bytes;
pub(crate) mod lanes;

use std::sync::LazyLock;

use fearless_simd::Level;

/// An instruction set that this processor is known to have.
#[derive(Clone, Copy, Debug)]
pub struct VectorPath(pub(crate) Level);

impl VectorPath {
    /// Every path that this processor can run, slowest first.
    pub fn available() -> Vec<Self> {
        let best = Level::new();
        #[cfg(not(target_arch = "x86_64"))]
        let levels = [Some(best)];
        #[cfg(target_arch = "x86_64")]
        let levels = [
            Some(best.as_sse4_2().map_or(Level::baseline(), Level::Sse4_2)),
            best.as_avx2().map(Level::Avx2),
            best.as_avx512().map(Level::Avx512),
        ];
        levels.into_iter().flatten().map(Self).collect()
    }

    /// The path that `PAZIENZA_VECTOR_PATH` names, if this processor has it, or else the fastest.
    #[inline]
    pub fn chosen() -> Self {
        static CHOSEN: LazyLock<VectorPath> = LazyLock::new(|| {
            let (paths, wanted) =
                (VectorPath::available(), std::env::var("PAZIENZA_VECTOR_PATH").unwrap_or_default());
            *paths.iter().find(|path| path.name() == wanted).unwrap_or(&paths[paths.len() - 1])
        });
        *CHOSEN
    }

    /// `"portable"`, `"avx2"` or `"avx512"`.
    pub fn name(self) -> &'static str {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Level::Avx2(_) => "avx2",
            #[cfg(target_arch = "x86_64")]
            Level::Avx512(_) => "avx512",
            _ => "portable",
        }
    }

    /// Runs `work`. Only what is inlined into it uses the path, hence the many `#[inline(always)]`.
    #[inline(always)]
    pub(crate) fn run<T>(self, work: impl FnOnce() -> T) -> T {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Level::Avx2(simd) => fearless_simd::Simd::vectorize(simd, work),
            #[cfg(target_arch = "x86_64")]
            Level::Avx512(simd) => fearless_simd::Simd::vectorize(simd, work),
            _ => work(),
        }
    }
}

/// Asks for `count` values to be brought into the cache, where the processor has a way to ask. Any address
/// will do.
#[inline(always)]
#[allow(unsafe_code, unused_variables)]
pub(crate) fn prefetch<T>(first: *const T, count: usize) {
    #[cfg(target_arch = "x86_64")]
    for offset in (0..count * size_of::<T>()).step_by(64) {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        // SAFETY: every x86-64 processor has SSE, and a prefetch neither reads nor faults.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(first.cast::<i8>().wrapping_add(offset)) };
    }
}
