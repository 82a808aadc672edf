//! Links each form of a noun, verb or adjective to the others, wrong regular forms included.

use std::collections::{BTreeMap, BTreeSet};

use corrigo_text::lexicon::{Contents, Entry, Link, key_of};
use corrigo_text::{Dialect, Form};

use crate::corpus::Corpus;
use crate::items;

/// Rows in LemmInflect's format that replace its own.
const CORRECTIONS: &str = include_str!("../lists/inflections.txt");
const NOUN_FORMS: [Form; 2] = [Form::Singular, Form::Plural];
/// In the order of LemmInflect's columns.
const VERB_FORMS: [Form; 5] =
    [Form::Base, Form::Past, Form::Participle, Form::Gerund, Form::ThirdPerson];

type Known = BTreeMap<String, Entry>;
/// The columns that follow each lemma of one part of speech.
type Rows<'a> = BTreeMap<String, Vec<&'a str>>;

/// The forms of one lemma.
struct Paradigm {
    /// The spellings of each form, best first.
    forms: Vec<Vec<String>>,
    /// Words that lead to the lemma without being any of those forms: "goed", "are".
    strays: Vec<String>,
    /// The uses of its words, which decide between the lemmas of an ambiguous one.
    weight: u32,
}

pub fn link(contents: &mut Contents, table: &str, corpus: &Corpus) {
    let rows = |part: &str| -> Rows {
        let row = |line| {
            let columns: Vec<_> = str::split(line, ',').collect();
            (columns.get(1) == Some(&part)).then(|| (key_of(columns[0]), columns[2..].to_vec()))
        };
        table.lines().chain(items(CORRECTIONS)).filter_map(row).collect()
    };
    let (noun_rows, verb_rows) = (rows("noun"), rows("verb"));
    let known = &contents.words;
    let nouns: Vec<_> =
        known.keys().filter_map(|lemma| noun(lemma, noun_rows.get(lemma), known, corpus)).collect();
    let verbs: Vec<_> =
        known.keys().filter_map(|lemma| verb(lemma, verb_rows.get(lemma), known, corpus)).collect();
    let adjectives = rows("adj");
    let is_noun_or_verb = |word: &str| noun_rows.contains_key(word) || verb_rows.contains_key(word);
    let adverbs: Vec<_> = known
        .keys()
        .filter(|word| {
            adjectives.get(*word).is_some_and(|row| !row.is_empty())
                || word.len() > 4 && !is_noun_or_verb(word)
        })
        .filter_map(|word| with_adverb(word, known, corpus))
        .filter(|paradigm| {
            !verb_rows.contains_key(&paradigm.forms[1][0]) || paradigm.forms[0][0] == "good"
        })
        .collect();

    link_forms(contents, &nouns, &NOUN_FORMS);
    link_forms(contents, &verbs, &VERB_FORMS);
    link_forms(contents, &adverbs, &[Form::Adjective, Form::Adverb]);
    for Paradigm { forms, .. } in nouns.iter().filter(|noun| noun.weight > 0) {
        let can_own = contents.words[&forms[0][0]].can_own;
        for plural in &forms[1] {
            contents
                .words
                .entry(plural.clone())
                .and_modify(|entry| entry.can_own |= can_own && forms[0][0].len() > 2);
        }
    }
}

fn link_forms(contents: &mut Contents, paradigms: &[Paradigm], forms: &[Form]) {
    let mut readings: BTreeMap<&str, ((bool, u32), &Paradigm)> = BTreeMap::new();
    for paradigm in paradigms {
        let proper = paradigm.forms.iter().flatten().map(|word| (word, true));
        for (word, is_proper) in proper.chain(paradigm.strays.iter().map(|word| (word, false))) {
            let rank = (is_proper, paradigm.weight);
            if readings.get(word.as_str()).is_none_or(|(best, _)| rank > *best) {
                readings.insert(word, (rank, paradigm));
            }
        }
    }
    for (word, (_, paradigm)) in readings {
        for (&form, spellings) in forms.iter().zip(&paradigm.forms) {
            let target = match (word, form) {
                ("are", Form::Past) => Some("were"),
                _ => spellings.first().map(String::as_str),
            };
            let is_new = spellings.iter().all(|spelling| spelling != word);
            // A common word does not turn into an obscure one: "friendlily".
            let is_common = |word: &str| contents.words.get(word).map(|entry| entry.is_suggested);
            let is_fit =
                |target: &&str| is_common(target) == Some(true) || is_common(word) == Some(false);
            if let Some(target) = target.filter(|_| is_new).filter(is_fit) {
                contents.links.push((word.to_owned(), Link::Form(form), target.to_owned()));
            }
        }
    }
}

fn noun(lemma: &str, row: Option<&Vec<&str>>, known: &Known, corpus: &Corpus) -> Option<Paradigm> {
    let regular = with_s(lemma);
    let mut plurals = match row {
        Some(row) => spellings(row.first()?, known, corpus),
        None if known[lemma].can_own
            && lemma.len() > 2
            && !lemma.ends_with('s')
            && known.contains_key(&regular) =>
        {
            vec![regular.clone()]
        }
        None => return None,
    };
    // The table gives most nouns an unchanged plural too, for their uncountable senses.
    if plurals.iter().any(|plural| plural != lemma) {
        plurals.retain(|plural| plural != lemma);
    }
    let mut strays = vec![regular, format!("{lemma}s")];
    strays.extend(
        plurals.iter().filter(|plural| !plural.ends_with('s')).map(|plural| format!("{plural}s")),
    );
    // "leaves" goes to "leaf", although "leave" is commoner, by counting uses after an article.
    let weight = ["a", "an", "the"].iter().map(|article| corpus.pair_uses(article, lemma)).sum();
    strays.retain(|stray| {
        !stray.ends_with("ss")
            && (!known.contains_key(stray) || plurals.iter().all(|plural| plural == lemma))
    });
    (lemma.len() > 1).then(|| Paradigm {
        forms: vec![vec![lemma.to_owned()], plurals],
        strays,
        weight,
    })
}

fn verb(lemma: &str, row: Option<&Vec<&str>>, known: &Known, corpus: &Corpus) -> Option<Paradigm> {
    let (pasts, gerunds) = (with_ending(lemma, "ed"), with_ending(lemma, "ing"));
    let [past, participle, gerund, third] = match row {
        Some(row) => {
            let [past, participle, gerund, third] = *row.first_chunk()?;
            // "learnt" stands alone in its column, but "learned" is a participle too.
            let is_like_past = participle.is_empty()
                || participle.ends_with('t') && past.ends_with(&format!("ed/{participle}"));
            [past, if is_like_past { past } else { participle }, gerund, third].map(str::to_owned)
        }
        None => [pasts[0].clone(), pasts[0].clone(), gerunds[0].clone(), with_s(lemma)],
    };
    let doubled = format!("{lemma}{}", lemma.chars().last()?);
    // The table lacks some doubled consonants: it has "programed" but not "programmed".
    let with_doubled = |column: &str| match column.strip_prefix(lemma) {
        Some(ending @ ("ed" | "ing")) if lemma.len() > 4 => format!("{column}/{doubled}{ending}"),
        _ => column.to_owned(),
    };
    let forms = [lemma, &past, &participle, &gerund, &third]
        .map(|column| spellings(&with_doubled(column), known, corpus))
        .to_vec();
    if row.is_none() && (lemma.len() < 4 || forms.iter().any(Vec::is_empty)) {
        return None;
    }
    let words: BTreeSet<_> = forms.iter().flatten().collect();
    let weight =
        if row.is_some() { words.iter().map(|word| corpus.uses(word) + 1).sum() } else { 0 };
    let mut strays = [pasts, vec![with_s(lemma), format!("{lemma}s")]].concat();
    strays.extend((!past.ends_with("ed")).then(|| format!("{doubled}ed")));
    strays.retain(|stray| !known.contains_key(stray));
    if lemma == "be" {
        strays = vec!["am".to_owned(), "are".to_owned()];
    }
    Some(Paradigm { forms, strays, weight })
}

fn with_adverb(adjective: &str, known: &Known, corpus: &Corpus) -> Option<Paradigm> {
    const ENDINGS: [(&str, &str); 8] = [
        ("good", "well"),
        ("ic", "ically"),
        ("y", "ily"),
        ("", "ly"),
        ("ll", "lly"),
        ("le", "ly"),
        ("ue", "uly"),
        ("whole", "wholly"),
    ];
    let adverb = ENDINGS
        .iter()
        .filter_map(|(from, to)| Some(format!("{}{to}", adjective.strip_suffix(from)?)))
        .filter(|adverb| known.contains_key(adverb))
        .max_by_key(|adverb| corpus.uses(adverb))?;
    Some(Paradigm {
        forms: vec![vec![adjective.to_owned()], vec![adverb]],
        strays: Vec::new(),
        weight: corpus.uses(adjective),
    })
}

/// The real words among the alternatives of one column: American first, then the commonest.
fn spellings(column: &str, known: &Known, corpus: &Corpus) -> Vec<String> {
    let mut words: Vec<_> =
        column.split('/').map(key_of).filter(|word| known.contains_key(word)).collect();
    words.sort_by_key(|word| {
        (known[word].dialect == Some(Dialect::British), std::cmp::Reverse(corpus.uses(word)))
    });
    words
}

/// `word` without a final y that follows a consonant.
fn before_consonant_y(word: &str) -> Option<&str> {
    word.strip_suffix('y').filter(|stem| !stem.ends_with(['a', 'e', 'o', 'u']))
}

fn with_s(word: &str) -> String {
    match before_consonant_y(word) {
        Some(stem) => format!("{stem}ies"),
        None if ["s", "x", "z", "ch", "sh"].iter().any(|hiss| word.ends_with(hiss)) => {
            format!("{word}es")
        }
        None => format!("{word}s"),
    }
}

/// The regular spelling with "ed" or "ing", then the one that ignores the rule for y.
fn with_ending(word: &str, ending: &str) -> Vec<String> {
    let plain = format!("{}{ending}", word.strip_suffix('e').unwrap_or(word));
    before_consonant_y(word)
        .filter(|_| ending == "ed")
        .map(|stem| format!("{stem}ied"))
        .into_iter()
        .chain([plain])
        .collect()
}
