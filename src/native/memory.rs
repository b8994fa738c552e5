//! How much memory a program may use.

use crate::{Error, Result};

/// The bytes that are free, within the limits of the container and of `ulimit -v`.
pub fn available() -> u64 {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    let container = system.cgroup_limits().map_or(u64::MAX, |limits| limits.total_memory);
    system.available_memory().min(container).min(address_space())
}

/// Refuses work of `needed` bytes that does not fit in those.
pub fn check(needed: u64, advice: &str) -> Result<()> {
    // Asking the system for each of many small files would take longer than reading them.
    if needed < 50_000_000 { Ok(()) } else { Error::check_memory(needed, available(), advice) }
}

/// Makes glibc reuse the buffers of one picture or batch for the next. It hands freed memory back to the system,
/// at a page fault for each 4 KB that is needed again, until it has seen a larger block freed: see mallopt(3).
pub fn keep_freed_buffers() {
    drop(std::hint::black_box(Vec::<u8>::with_capacity(16 << 20)));
}

#[cfg(unix)]
fn address_space() -> u64 {
    /// The program itself, with its threads' stacks and heaps.
    const TAKEN: u64 = 300_000_000;
    rlimit::Resource::AS.get_soft().map_or(u64::MAX, |limit| limit.saturating_sub(TAKEN))
}

#[cfg(not(unix))]
fn address_space() -> u64 {
    u64::MAX
}
