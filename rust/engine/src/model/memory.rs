//! Allocation that can fail. Rust aborts the process when an ordinary allocation does, so every buffer that
//! grows with a budget or a batch grows through here.

use crate::Failure;

/// What a large buffer must leave free, for the small allocations that cannot report a failure.
const HEADROOM: usize = 1 << 20;
const LARGE: usize = HEADROOM / 16;

/// Makes room for `more` items, growing as `Vec::reserve` does.
#[inline(always)]
pub fn reserve<T>(buffer: &mut Vec<T>, more: usize) -> Result<(), Failure> {
    if buffer.capacity() - buffer.len() >= more { Ok(()) } else { grow(buffer, more) }
}

#[cold]
fn grow<T>(buffer: &mut Vec<T>, more: usize) -> Result<(), Failure> {
    buffer.try_reserve(more)?;
    if buffer.capacity() * size_of::<T>() >= LARGE {
        check_headroom()?;
    }
    Ok(())
}

/// Makes room for `capacity` items in all, in a buffer that will be written from end to end.
pub(crate) fn reserve_to_fill<T>(buffer: &mut Vec<T>, capacity: usize) -> Result<(), Failure> {
    buffer.try_reserve_exact(capacity.saturating_sub(buffer.len()))?;
    let bytes = buffer.capacity() * size_of::<T>();
    #[cfg(target_os = "linux")]
    ask_for_huge_pages(buffer.as_ptr().addr(), bytes);
    if bytes >= LARGE { check_headroom() } else { Ok(()) }
}

/// Many systems give huge pages only on request, as NumPy makes it for its arrays. With small pages, the faults take
/// longer than the writing.
#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
fn ask_for_huge_pages(address: usize, bytes: usize) {
    const PAGE: usize = 1 << 12;
    const HUGE_PAGE: usize = 1 << 21;
    if bytes >= 2 * HUGE_PAGE {
        let before = address % PAGE;
        let first_page = std::ptr::without_provenance_mut(address - before);
        // SAFETY: this advice changes no byte and no permission. If the system refuses it, nothing happens.
        unsafe { libc::madvise(first_page, before + bytes, libc::MADV_HUGEPAGE) };
    }
}

/// Fails unless there is room for many more small allocations.
pub(crate) fn check_headroom() -> Result<(), Failure> {
    probe(HEADROOM).map(drop)
}

/// Takes `bytes` from the system without touching them, to learn whether they can be had.
pub(crate) fn probe(bytes: usize) -> Result<Vec<u8>, Failure> {
    let mut block = Vec::new();
    block.try_reserve_exact(bytes)?;
    // The compiler would otherwise remove an allocation that is never used.
    Ok(std::hint::black_box(block))
}

/// As `Vec::with_capacity`.
#[inline(always)]
pub fn with_capacity<T>(capacity: usize) -> Result<Vec<T>, Failure> {
    let mut buffer = Vec::new();
    reserve(&mut buffer, capacity).map(|()| buffer)
}

/// As `Iterator::collect`.
#[inline(always)]
pub fn collect<T>(items: impl ExactSizeIterator<Item = T>) -> Result<Vec<T>, Failure> {
    let mut buffer = with_capacity(items.len())?;
    buffer.extend(items);
    Ok(buffer)
}

/// As `Vec::push`.
#[inline(always)]
pub fn push<T>(buffer: &mut Vec<T>, item: T) -> Result<(), Failure> {
    reserve(buffer, 1).map(|()| buffer.push(item))
}

/// Lengthens `buffer` to at least `length`, with default values.
#[inline(always)]
pub(crate) fn pad<T: Clone + Default>(buffer: &mut Vec<T>, length: usize) -> Result<(), Failure> {
    if let Some(more) = length.checked_sub(buffer.len()) {
        reserve(buffer, more)?;
        buffer.resize(length, T::default());
    }
    Ok(())
}

/// So many default values.
#[inline(always)]
pub(crate) fn defaults<T: Clone + Default>(length: usize) -> Result<Vec<T>, Failure> {
    let mut buffer = Vec::new();
    pad(&mut buffer, length).map(|()| buffer)
}
