//! The crate as its callers use it, on tiny models.

mod damaged;
mod fuzzed;
mod random;
#[cfg(feature = "gpu")]
mod shaders;

use std::collections::BTreeMap;
use std::sync::LazyLock;

use random::{language_model, sizes, tagger};

type Files = BTreeMap<String, Vec<u8>>;

static TAGGER: LazyLock<Files> =
    LazyLock::new(|| tagger(sizes(8, 2, 4)).to_files().unwrap().into_iter().collect());
static LANGUAGE: LazyLock<Files> =
    LazyLock::new(|| language_model(sizes(4, 2, 4)).to_files().unwrap().into_iter().collect());
