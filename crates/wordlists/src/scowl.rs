//! Reads SCOWL's lists, whose names are `SPELLING-KIND.SIZE`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use corrigo_text::lexicon::key_of;
use unicode_normalization::UnicodeNormalization;

/// Larger lists are mostly words that nobody writes on purpose.
const LARGEST_SIZE: u8 = 70;
/// Variants beyond the first level are mostly seen as misspellings: "publically".
const SPELLINGS: [&str; 6] =
    ["english", "american", "british", "british_z", "variant_1", "british_variant_1"];

/// What the lists say about one word, whatever its case.
#[derive(Default)]
pub struct Listing {
    /// The smallest list that has it: from 10, the commonest words, to 70.
    pub size: u8,
    pub casings: BTreeSet<String>,
    pub is_american: bool,
    pub is_british: bool,
    /// Right in British English with Oxford's -ize.
    pub is_oxford: bool,
    pub is_abbreviation: bool,
}

pub type Listings = BTreeMap<String, Listing>;

pub fn read(folder: &Path) -> Result<Listings> {
    let mut listings = Listings::new();
    for file in folder.read_dir().with_context(|| format!("cannot read {}", folder.display()))? {
        let path = file?.path();
        let Some((spelling, kind, size)) = describe(&path) else { continue };
        for word in crate::read_text(&path)?.lines() {
            // "café" is also written "cafe".
            for word in [word.to_owned(), word.nfd().filter(char::is_ascii).collect()] {
                let listing = listings.entry(key_of(&word)).or_insert_with(|| Listing {
                    size,
                    is_abbreviation: true,
                    ..Listing::default()
                });
                listing.size = listing.size.min(size);
                listing.is_abbreviation &= kind == "abbreviations";
                // The name "Gray" does not make "gray" British.
                let is_shared = spelling == "english" && matches!(kind, "words" | "contractions");
                listing.is_american |= is_shared || spelling == "american";
                listing.is_british |= is_shared || spelling == "british";
                listing.is_oxford |= spelling == "british_z";
                listing.casings.insert(word);
            }
        }
    }
    ensure!(!listings.is_empty(), "{} holds none of SCOWL's lists", folder.display());
    Ok(listings)
}

/// The spelling, kind and size of a list that is wanted.
fn describe(path: &Path) -> Option<(&str, &str, u8)> {
    let (spelling, kind) = path.file_stem()?.to_str()?.split_once('-')?;
    let size = path.extension()?.to_str()?.parse().ok()?;
    (SPELLINGS.contains(&spelling) && size <= LARGEST_SIZE).then_some((spelling, kind, size))
}
