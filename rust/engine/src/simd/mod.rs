//! Choosing vector code at run time, so that one wheel runs on every processor of its architecture.
//!
//! A hot loop is written once, in safe Rust, and [`VectorPath::run`] has it compiled once for each path.
//! The loops compute with integers only, so every path gives the same result.

pub(crate) mod bytes;
pub(crate) mod lanes;

use std::sync::LazyLock;

/// An instruction set that this processor is known to have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct VectorPath(Level);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Level {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

impl VectorPath {
    /// Every path that this processor can run, slowest first.
    pub fn available() -> Vec<Self> {
        let levels = [Level::Portable].into_iter();
        #[cfg(target_arch = "x86_64")]
        let levels = levels
            .chain(x86::has_avx2().then_some(Level::Avx2))
            .chain(x86::has_avx512().then_some(Level::Avx512));
        levels.map(Self).collect()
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
            Level::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 => "avx2",
            #[cfg(target_arch = "x86_64")]
            Level::Avx512 => "avx512",
        }
    }

    /// Runs `work`. Only what is inlined into it uses the path, hence the many `#[inline(always)]`.
    #[inline(always)]
    #[allow(unsafe_code)]
    pub(crate) fn run<T>(self, work: impl FnOnce() -> T) -> T {
        match self.0 {
            Level::Portable => work(),
            // SAFETY: only `available` makes this value, after detecting the features that the callee
            // enables.
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 => unsafe { x86::with_avx2(work) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Level::Avx512 => unsafe { x86::with_avx512(work) },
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

#[cfg(target_arch = "x86_64")]
mod x86 {
    /// Makes the test and the function from one list, so that they cannot disagree.
    macro_rules! path {
        ($has:ident, $with:ident, $($feature:tt),+) => {
            pub(super) fn $has() -> bool {
                $(is_x86_feature_detected!($feature))&&+
            }

            $(#[target_feature(enable = $feature)])+
            pub(super) fn $with<T>(work: impl FnOnce() -> T) -> T {
                work()
            }
        };
    }

    path!(has_avx2, with_avx2, "avx2", "bmi1", "bmi2", "lzcnt", "popcnt");
    path!(
        has_avx512,
        with_avx512,
        "avx2",
        "bmi1",
        "bmi2",
        "lzcnt",
        "popcnt",
        "avx512f",
        "avx512bw",
        "avx512cd",
        "avx512dq",
        "avx512vl",
        "avx512vbmi",
        "avx512vbmi2",
        "avx512vpopcntdq"
    );
}
