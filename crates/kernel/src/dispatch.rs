//! Puts the machine's vector units and cores to use.

use rten_simd::{Isa, SimdOp};

/// Runs `work` compiled for the widest vectors that this CPU has. Only inlined code gains, so the
/// closure and what it calls are marked `#[inline(always)]`.
pub fn vectorised<T>(work: impl FnOnce() -> T) -> T {
    struct Work<F>(F);

    impl<T, F: FnOnce() -> T> SimdOp for Work<F> {
        type Output = T;

        #[inline(always)]
        fn eval<I: Isa>(self, _: I) -> T {
            self.0()
        }
    }

    Work(work).dispatch()
}

/// Does every job, on all cores where there are threads.
pub fn for_each<T: Send>(jobs: impl Iterator<Item = T>, work: impl Fn(T) + Send + Sync) {
    #[cfg(target_family = "wasm")]
    jobs.for_each(work);
    #[cfg(not(target_family = "wasm"))]
    {
        use rayon::prelude::*;
        jobs.collect::<Vec<_>>().into_par_iter().for_each(work);
    }
}
