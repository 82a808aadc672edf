//! Pairs the American and British spellings that SCOWL lists apart.

use corrigo_text::Dialect;
use corrigo_text::lexicon::{Contents, Link};

use crate::items;
use crate::scowl::{Listing, Listings};

/// Pieces of words, as `american>british`.
const DIFFERENCES: &str = include_str!("../lists/dialects.txt");

pub fn link(contents: &mut Contents, listed: &Listings) {
    let to_british: Vec<_> = items(DIFFERENCES).filter_map(|pair| pair.split_once('>')).collect();
    let to_american: Vec<_> =
        to_british.iter().map(|&(american, british)| (british, american)).collect();
    for (key, listing) in listed {
        let (own, other, rules) = match (listing.is_american, listing.is_british) {
            (true, false) => (Dialect::American, Dialect::British, &to_british),
            (false, true) => (Dialect::British, Dialect::American, &to_american),
            _ => continue,
        };
        let once = rewrites(key, rules);
        let twice: Vec<_> = once.iter().flat_map(|word| rewrites(word, rules)).collect();
        let partners = once.into_iter().chain(twice).filter_map(|word| {
            let listing = listed.get(&word).filter(|listing| belongs(listing, other))?;
            Some((belongs(listing, own), *contents.words.get(&word)?, word))
        });
        // A spelling that only the other dialect has is the surer match.
        let Some((is_shared, partner_entry, partner)) =
            partners.min_by_key(|(is_shared, ..)| *is_shared)
        else {
            continue;
        };
        let Some(entry) = contents.words.get_mut(key) else { continue };
        entry.dialect = Some(own);
        entry.is_telling = own == Dialect::British || !listing.is_oxford;
        if !is_shared {
            // The texts lean American, which says nothing about how common the word is.
            entry.frequency = entry.frequency.max(partner_entry.frequency);
            entry.is_suggested |= partner_entry.is_suggested;
        }
        contents.links.push((key.clone(), Link::Spelling(other), partner));
    }
}

fn belongs(listing: &Listing, dialect: Dialect) -> bool {
    match dialect {
        Dialect::American => listing.is_american,
        Dialect::British => listing.is_british,
    }
}

/// Every result of applying one rule at one place.
fn rewrites(word: &str, rules: &[(&str, &str)]) -> Vec<String> {
    let apply = |&(from, to): &(&str, &str)| -> Vec<String> {
        word.match_indices(from)
            .map(|(at, _)| format!("{}{to}{}", &word[..at], &word[at + from.len()..]))
            .collect()
    };
    rules.iter().flat_map(apply).collect()
}
