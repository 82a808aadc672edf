//! Zstandard, parallel work and large buffers, which differ between platforms.

use std::io;

#[cfg(not(target_family = "wasm"))]
mod this {
    pub use rayon::join;
    use rayon::prelude::*;
    use zstd::zstd_safe::CParameter;

    use super::io;

    /// Weights have no repeats to find, and looking for them spoils the entropy coding.
    pub fn compress(bytes: &[u8], repeats: bool) -> io::Result<Vec<u8>> {
        let mut compressor = zstd::bulk::Compressor::new(if repeats { 19 } else { 1 })?;
        if !repeats {
            compressor.set_parameter(CParameter::MinMatch(7))?;
            compressor.set_parameter(CParameter::HashLog(6))?;
        }
        compressor.compress(bytes)
    }

    pub fn decompress_into(bytes: &[u8], output: &mut [u8]) -> io::Result<usize> {
        zstd::bulk::decompress_to_buffer(bytes, output)
    }

    pub fn map_all<T: Send, R: Send, E: Send>(
        items: Vec<T>,
        work: impl Fn(T) -> Result<R, E> + Sync + Send,
    ) -> Result<Vec<R>, E> {
        items.into_par_iter().map(work).collect()
    }
}

#[cfg(target_family = "wasm")]
mod this {
    use super::io;

    pub fn decompress_into(bytes: &[u8], output: &mut [u8]) -> io::Result<usize> {
        ruzstd::decoding::FrameDecoder::new().decode_all(bytes, output).map_err(io::Error::other)
    }

    pub fn join<A, B>(a: impl FnOnce() -> A, b: impl FnOnce() -> B) -> (A, B) {
        (a(), b())
    }

    pub fn map_all<T, R, E>(items: Vec<T>, work: impl Fn(T) -> Result<R, E>) -> Result<Vec<R>, E> {
        items.into_iter().map(work).collect()
    }
}

pub(crate) use this::*;

/// Zeros that are about to be overwritten. On small pages, faults take longer than the writing.
pub(crate) fn large_buffer<Byte: Copy + Default>(length: usize) -> Vec<Byte> {
    let buffer = vec![Byte::default(); length];
    #[cfg(target_os = "linux")]
    {
        unsafe extern "C" {
            fn madvise(start: *const u8, length: usize, advice: i32) -> i32;
        }
        const HUGE_PAGE: usize = 2 << 20;
        const MADV_HUGEPAGE: i32 = 14;
        if let Some(aligned) = buffer.get(buffer.as_ptr().align_offset(HUGE_PAGE)..) {
            let whole_pages = size_of_val(aligned) / HUGE_PAGE * HUGE_PAGE;
            // SAFETY: the range lies in `buffer`, and this advice changes no contents.
            unsafe { madvise(aligned.as_ptr().cast(), whole_pages, MADV_HUGEPAGE) };
        }
    }
    buffer
}
