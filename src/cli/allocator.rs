//! Tunes the system's allocator for the commands that paint one picture after another.

/// By default glibc hands buffers of a frame's size back to the system as soon as they are freed,
/// and faulting them in again takes longer than painting them.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[allow(unsafe_code)]
pub(super) fn keep_freed_frames() {
    const LARGEST_FRAME_BYTES: libc::c_int = 12 << 20;
    // SAFETY: `mallopt` takes plain numbers, and only sets thresholds of the allocator.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, LARGEST_FRAME_BYTES);
        libc::mallopt(libc::M_TRIM_THRESHOLD, 2 * LARGEST_FRAME_BYTES);
    }
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub(super) fn keep_freed_frames() {}
