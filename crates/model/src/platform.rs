//! Zstandard and parallel work, which differ between platforms.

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
