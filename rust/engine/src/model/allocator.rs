//! The system's allocator, which a thread can tell to give the memory that it frees back to Linux.
//!
//! glibc keeps some tens of MiB that a thread has freed for that thread alone, and `malloc_trim` does not reach them.
//! Threads that take turns at one budget would hold many times the budget between them.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::ops::Range;

/// A smaller block is not worth a system call, and glibc itself gives back a larger one.
const RELEASED_SIZES: Range<usize> = 1 << 16..1 << 25;

thread_local! {
    static RELEASES_PAGES: Cell<bool> = const { Cell::new(false) };
}

/// Sets whether the blocks that this thread frees go back to the system. Using their memory again is then slower.
pub(crate) fn release_freed_pages(release: bool) {
    RELEASES_PAGES.set(release);
}

fn is_released(block: Layout) -> bool {
    RELEASED_SIZES.contains(&block.size()) && RELEASES_PAGES.get()
}

/// Gives back the pages that lie wholly inside a block. They read as zeros afterwards.
#[cold]
unsafe fn release_pages(block: *mut u8, size: usize) {
    // SAFETY: the caller owns the block and has no more use for its bytes, and no byte outside it changes.
    unsafe {
        let page = libc::sysconf(libc::_SC_PAGESIZE) as usize;
        let before = block.addr().next_multiple_of(page) - block.addr();
        let pages = size.saturating_sub(before) / page;
        libc::madvise(block.wrapping_add(before).cast(), pages * page, libc::MADV_DONTNEED);
    }
}

struct Allocator;

#[global_allocator]
static ALLOCATOR: Allocator = Allocator;

// SAFETY: every block comes from `System` and goes back to it, with the caller's layout.
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller keeps the same contract.
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller keeps the same contract.
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the caller gives up the block, so it is ours until `System` has it.
        unsafe {
            if is_released(layout) {
                release_pages(block, layout.size());
            }
            System.dealloc(block, layout);
        }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: the caller promises that `size` makes a valid layout, and a new block cannot overlap the old one.
        unsafe {
            if !is_released(layout) {
                return System.realloc(block, layout, size);
            }
            let moved = self.alloc(Layout::from_size_align_unchecked(size, layout.align()));
            if !moved.is_null() {
                moved.copy_from_nonoverlapping(block, size.min(layout.size()));
                self.dealloc(block, layout);
            }
            moved
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SIZE: usize = 1 << 20;

    #[test]
    fn the_pages_inside_a_block_are_released_and_its_neighbours_keep_their_bytes() {
        for margin in [1, 16, 4095, 4096, 70_001] {
            let mut bytes = vec![1u8; SIZE];
            // SAFETY: the block lies inside `bytes`, for which zeros are valid.
            unsafe { release_pages(bytes[margin..].as_mut_ptr(), SIZE - 2 * margin) };
            assert!(bytes[..margin].iter().chain(&bytes[SIZE - margin..]).all(|&byte| byte == 1));
            assert!(bytes[SIZE / 4..SIZE / 2].iter().all(|&byte| byte == 0));
        }
    }

    #[test]
    fn a_buffer_keeps_its_items_as_it_grows_and_shrinks() {
        release_freed_pages(true);
        let mut numbers = Vec::new();
        (0..SIZE).for_each(|number| numbers.push(number));
        numbers.truncate(SIZE / 3);
        numbers.shrink_to_fit();
        assert!(numbers.into_iter().eq(0..SIZE / 3));
    }
}
