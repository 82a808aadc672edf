//! The crate as its callers use it, with the shipped lexicon.

mod explain;
mod lexicon;
mod read;
mod read_properties;
mod tag_properties;
mod tags;

use std::sync::LazyLock;

use corrigo_text::{Dialect, Lexicon, tag::Language};
use proptest::{prelude::*, sample::Index, test_runner::RngSeed};

const LEXICON_FILE: &[u8] = include_bytes!("../../../../models/lexicon.bin");
static LEXICON: LazyLock<Lexicon> =
    LazyLock::new(|| Lexicon::from_bytes(LEXICON_FILE.to_vec()).unwrap());

fn american() -> Language<'static> {
    Language { lexicon: &LEXICON, dialect: Dialect::American }
}

/// `PROPTEST_CASES` overrides `cases`, for a long run.
fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..Default::default() }
}

/// `valid` with a few short stretches cut out, and `pieces` in their place.
fn mutations<T: Clone + std::fmt::Debug>(
    valid: Vec<T>,
    pieces: impl Strategy<Value = Vec<T>>,
) -> impl Strategy<Value = Vec<T>> {
    prop::collection::vec((any::<Index>(), 0..6usize, pieces), 1..12).prop_map(move |changes| {
        let mut items = valid.clone();
        for (at, cut, piece) in changes {
            let start = at.index(items.len() + 1);
            items.splice(start..items.len().min(start + cut), piece);
        }
        items
    })
}
