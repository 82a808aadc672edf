//! Reads and matches the rules in `data/`. The head of `data/grammar.txt` gives their syntax.

use std::collections::HashMap;

use rand::Rng;
use rand::seq::IndexedRandom;

use crate::classes::{self, Classes};
use crate::rewrite::{Site, Source};
use crate::tagger::{Token, hash};
use crate::template::Template;
use crate::vocabulary::Vocabulary;

/// How many tokens a starred element matches at most.
const MAX_REPEATS: usize = 6;
/// People seldom reach for a word that they hardly know.
const OBSCURE: f32 = 0.4;

/// Holds for a token that is one of `words` or in one of `classes`, unless `negated`.
#[derive(Default)]
struct Test {
    words: Vec<u64>,
    classes: Classes,
    negated: bool,
}

impl Test {
    fn parse(source: &str) -> Self {
        let negated = source.len() > 1 && source.starts_with('!');
        let mut test = Self { negated, ..Self::default() };
        for choice in source[usize::from(negated)..].split('|') {
            match choice.strip_prefix('@') {
                Some(name) => test.classes |= classes::named(name),
                None => test.words.push(hash(choice)),
            }
        }
        test
    }

    fn holds(&self, token: &Token) -> bool {
        (token.is(self.classes) || self.words.contains(&token.key)) != self.negated
    }
}

struct Element {
    tests: Vec<Test>,
    repeats: bool,
}

fn parse_elements(source: &str) -> Vec<Element> {
    let parse = |element: &str| Element {
        tests: element.trim_end_matches('*').split('&').map(Test::parse).collect(),
        repeats: element.ends_with('*'),
    };
    source.split_whitespace().map(parse).collect()
}

/// How many of `tokens` the `elements` match, taking as few as will do.
fn matched<'a>(
    elements: &[Element],
    mut tokens: impl Iterator<Item = &'a Token> + Clone,
) -> Option<usize> {
    let Some((element, rest)) = elements.split_first() else { return Some(0) };
    let fits = |token: &&Token| element.tests.iter().all(|test| test.holds(token));
    if !element.repeats {
        tokens.next().filter(fits)?;
        return Some(1 + matched(rest, tokens)?);
    }
    for taken in 0..=MAX_REPEATS {
        if let Some(count) = matched(rest, tokens.clone()) {
            return Some(taken + count);
        }
        tokens.next().filter(fits)?;
    }
    None
}

pub struct Rule {
    weight: f32,
    checked: bool,
    /// Nearest first.
    before: Vec<Element>,
    target: Vec<Element>,
    after: Vec<Element>,
    templates: Vec<Template>,
}

impl Rule {
    fn parse(line: &str) -> Option<Self> {
        let (weight, rest) = line.split_once(' ')?;
        let (before, rest) = rest.split_once('[')?;
        let (inside, after) = rest.rsplit_once(']')?;
        let (target, templates) = inside.split_once('>')?;
        Some(Self {
            weight: weight.trim_end_matches('?').parse().ok()?,
            checked: weight.ends_with('?'),
            before: parse_elements(before).into_iter().rev().collect(),
            target: parse_elements(target),
            after: parse_elements(after),
            templates: templates.split(" / ").map(Template::parse).collect(),
        })
    }

    fn site(&self, tokens: &[Token], start: usize) -> Option<Site<'_>> {
        let end = start + matched(&self.target, tokens[start..tokens.len() - 1].iter())?;
        let before = matched(&self.before, tokens[..start].iter().rev())?.max(1);
        let after = matched(&self.after, tokens[end..].iter())?.max(1);
        Some(Site {
            source: Source::Rule(self),
            target: start..end,
            context: start - before..end + after,
            weight: self.weight,
            checked: self.checked,
        })
    }

    /// What the rule writes for `target`, if the words have the forms that it asks for.
    pub fn fill(
        &self,
        target: &[Token],
        vocabulary: &Vocabulary,
        rng: &mut impl Rng,
    ) -> Option<String> {
        self.templates.choose(rng)?.fill(target, vocabulary, rng)
    }
}

/// Rules, indexed by the first token of their target.
#[derive(Default)]
pub struct Rules {
    rules: Vec<Rule>,
    by_word: HashMap<u64, Vec<usize>>,
    by_class: Vec<(Classes, usize)>,
}

impl Rules {
    pub fn errors(vocabulary: &Vocabulary) -> Self {
        let mut rules = Self::default();
        let files = [include_str!("../data/grammar.txt"), include_str!("../data/mechanics.txt")];
        files.into_iter().flat_map(classes::lines).for_each(|line| rules.add(line));
        let confusables = [
            (include_str!("../data/confusables.txt"), 2.6),
            (include_str!("../data/slips.txt"), 0.6),
        ];
        for (file, weight) in confusables {
            for set in classes::lines(file).flat_map(|line| line.split(';')) {
                rules.add_confusable(set, weight, vocabulary);
            }
        }
        rules
    }

    pub fn variations() -> Self {
        let mut rules = Self::default();
        classes::lines(include_str!("../data/variations.txt")).for_each(|line| rules.add(line));
        rules
    }

    fn add(&mut self, line: &str) {
        let rule = Rule::parse(line).unwrap_or_else(|| panic!("`{line}` is not a rule"));
        let (first, index) = (&rule.target[0].tests[0], self.rules.len());
        assert!(!first.negated, "the target of `{line}` starts with a negation");
        for word in &first.words {
            self.by_word.entry(*word).or_default().push(index);
        }
        if first.classes != 0 {
            self.by_class.push((first.classes, index));
        }
        self.rules.push(rule);
    }

    /// Adds `a, b, c`, each written for the others, or `a > b, c`, where only `a` is replaced.
    fn add_confusable(&mut self, set: &str, weight: f32, vocabulary: &Vocabulary) {
        let phrases: Vec<&str> = set.split([',', '>']).map(str::trim).collect();
        let sources = if set.contains('>') { 1 } else { phrases.len() };
        for right in &phrases[..sources] {
            let wrong: Vec<&str> = phrases.iter().copied().filter(|other| other != right).collect();
            let is_obscure = |word: &&str| vocabulary.is_obscure(word);
            let damping = if wrong.iter().all(is_obscure) { OBSCURE } else { 1.0 };
            let weight = weight * damping * rarity_boost(right, vocabulary);
            self.add(&format!("{weight} [ {right} > {} ]", wrong.join(" / ")));
        }
    }

    pub fn sites(&self, tokens: &[Token]) -> Vec<Site<'_>> {
        let mut sites = Vec::new();
        for (at, token) in tokens.iter().enumerate().filter(|(_, token)| !token.opaque) {
            let by_word = self.by_word.get(&token.key).into_iter().flatten();
            let by_class = self.by_class.iter().filter(|(classes, _)| token.is(*classes));
            let indices = by_word.chain(by_class.map(|(_, index)| index));
            sites.extend(indices.filter_map(|index| self.rules[*index].site(tokens, at)));
        }
        sites
    }
}

/// Rare phrases are confused more often, so that the model meets each confusion often enough.
fn rarity_boost(phrase: &str, vocabulary: &Vocabulary) -> f32 {
    const TYPICAL: f32 = 1e-3;
    const EACH_FURTHER_WORD: f32 = 0.1;
    let frequencies = phrase.split(' ').map(|word| vocabulary.frequency(word).unwrap_or(TYPICAL));
    let frequency = frequencies.reduce(|a, b| a.min(b) * EACH_FURTHER_WORD).unwrap_or(TYPICAL);
    (TYPICAL / frequency).powf(0.55).min(16.0)
}
