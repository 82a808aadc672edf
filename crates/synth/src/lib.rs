//! Synthetic errors for training: correct text in, text with known errors out.
//!
//! A paragraph is read as tagged tokens (`vocabulary`, `tagger`, `discourse`). Patterns learned
//! from real corpora (`learned`) and the rules in `data/` (`rules`, `template`) each propose sites,
//! with a weight. Sites are drawn by weight and rewritten (`rewrite`).

mod affix;
mod classes;
mod discourse;
mod learned;
mod misspellings;
mod real_word;
mod rewrite;
mod rules;
mod tagger;
mod template;
mod transform;
mod typo;
mod vary;
mod vocabulary;

use std::sync::Arc;

use corrigo_text::{Annotated, Lexicon};
use rand::{Rng, RngExt};

use learned::Learned;
pub use misspellings::{Misspellings, MisspellingsError};
use rewrite::{Change, Source};
use rules::Rules;
use tagger::Token;
use vocabulary::Vocabulary;

/// How many of its words `vary` changes at most.
const MOST_VARIATIONS: f32 = 0.06;

/// Makes errors in correct text. The same seed gives the same errors.
pub struct Corrupter {
    vocabulary: Vocabulary,
    learned: Learned,
    errors: Rules,
    variations: Rules,
}

impl Corrupter {
    /// Learns error patterns and word usage from `real`, which may be empty.
    pub fn new(lexicon: Arc<Lexicon>, real: &[Annotated], misspellings: &Misspellings) -> Self {
        let corrected: Vec<String> = real.iter().map(Annotated::corrected).collect();
        let vocabulary = Vocabulary::new(lexicon, misspellings.clone(), &corrected);
        Self {
            learned: Learned::new(real, &corrected, &vocabulary),
            errors: Rules::errors(&vocabulary),
            variations: Rules::variations(),
            vocabulary,
        }
    }

    /// `clean_paragraph` with about `errors_per_word` errors, and the edits that restore it exactly.
    pub fn corrupt(
        &self,
        clean_paragraph: &str,
        errors_per_word: f32,
        rng: &mut impl Rng,
    ) -> Annotated {
        let tokens = tagger::tag(clean_paragraph, &self.vocabulary);
        let mut sites = self.errors.sites(&tokens);
        self.learned.add_sites(&tokens, &mut sites);
        let changes = self.draw(clean_paragraph, &tokens, sites, errors_per_word, rng);
        rewrite::annotate(clean_paragraph, &changes)
    }

    /// `clean_paragraph`, still correct, with unusual names, terms, coinages, numbers and spellings.
    pub fn vary(&self, clean_paragraph: &str, rng: &mut impl Rng) -> String {
        let tokens = tagger::tag(clean_paragraph, &self.vocabulary);
        let text = vary::throughout(clean_paragraph, &tokens, &self.vocabulary, rng);
        let tokens = tagger::tag(&text, &self.vocabulary);
        let rate = rng.random_range(0.0..MOST_VARIATIONS);
        let changes = self.draw(&text, &tokens, self.variations.sites(&tokens), rate, rng);
        vary::typeset(rewrite::annotate(&text, &changes).text, rng)
    }

    /// Changes at `per_word` of the words, none touching the context that another relies on.
    fn draw(
        &self,
        text: &str,
        tokens: &[Token],
        sites: Vec<rewrite::Site>,
        per_word: f32,
        rng: &mut impl Rng,
    ) -> Vec<Change> {
        let words = tokens.iter().filter(|token| token.is(classes::WORD));
        let wanted = words.filter(|_| rng.random::<f32>() < per_word).count();
        let mut changes = Vec::new();
        let mut claims = rewrite::Claims::new(tokens.len());
        let mut race = rewrite::by_weight(&sites, rng);
        while changes.len() < wanted {
            let Some(site) = race.next() else { break };
            if !claims.allow(site) {
                continue;
            }
            let phrase = match site.source {
                Source::Learned(phrase) => Some(phrase.to_owned()),
                Source::Rule(rule) => {
                    rule.fill(&tokens[site.target.clone()], &self.vocabulary, rng)
                }
            };
            let change = phrase
                .filter(|phrase| {
                    !site.checked || !self.learned.attests(tokens, &site.target, phrase)
                })
                .and_then(|phrase| Change::new(text, tokens, &site.target, &phrase));
            if let Some(change) = change {
                claims.take(site);
                changes.push(change);
            }
        }
        changes.sort_by_key(|change| change.span.start);
        changes
    }
}
