//! Whatever permitted tags a model chooses, the text around them comes to no harm.

use corrigo_text::tag::{Apostrophe, Draft, Op, WINDOW_SIZE, net_edits, windows};
use corrigo_text::{Edit, Syntax, Word, apply, explain::explain, read};
use proptest::{prelude::*, sample::select};
use pulldown_cmark::{Event, Options, Parser};
use unicode_segmentation::UnicodeSegmentation;

use crate::{LEXICON, american, seeded};

/// Each list is parted by `¦`.
const TAG_WORDS: &str = "the¦a¦I¦it's¦of the¦.¦,¦!¦?¦:¦;¦-¦, and¦. The¦so ,";
const PROSE: &str = "cat¦The¦dogs¦my¦self¦it's¦ran¦1¦20¦1.¦word.¦so,¦Note:¦,¦.¦!¦-¦--¦well-known¦\
    \"a b\"¦(a b)¦a,b¦café¦cafe\u{301}¦co\u{AD}op¦👩‍👧¦я¦www.a.com¦a_b";
const MARKUP: &str = "*a*¦**a b**¦_a b c_¦__a__,¦~~a b~~¦**Note:**¦*\"a\"*¦***a** b.*¦`a b`¦[a b](u)¦\
    [a][r]¦[r]¦![a](u)¦<b>¦</b>¦<div>¦<http://a.b>¦$x$¦[^1]¦&amp;¦&amp¦\\*¦#¦##¦+¦*¦>¦=¦---¦|¦$5¦a<b";
const GAPS: &str = " ¦ ¦ ¦ ¦ ¦ ¦ ¦ ¦  ¦\u{A0}¦\n¦\n¦\r\n¦  \n¦\\\n¦\n\n¦\n> ¦\n- ¦\n1. ¦\n# ¦\n  ";
const ODDITIES: &str =
    "¦¦\r¦\t¦\0¦\u{301}¦\u{600}¦\u{200B}¦\u{200D}¦\u{FEFF}¦\u{2028}¦🇫¦字¦ß¦İ¦\\¦[¦'";

fn one_of(lists: &[&'static str]) -> impl Strategy<Value = String> + use<> {
    select(lists.iter().flat_map(|list| list.split('¦')).collect::<Vec<_>>()).prop_map_into()
}

fn markdown() -> impl Strategy<Value = String> {
    let piece = (one_of(&[PROSE, PROSE, MARKUP]), one_of(&[GAPS])).prop_map(|(a, b)| a + &b);
    prop::collection::vec(piece, 1..12).prop_map(|pieces| pieces.concat() + "\n\n[r]: u\n\n[^1]: x")
}

fn unicode() -> impl Strategy<Value = String> {
    let piece = prop_oneof![
        15 => one_of(&[PROSE, MARKUP, GAPS, GAPS, ODDITIES]),
        1 => any::<char>().prop_map(String::from),
    ];
    prop::collection::vec(piece, 0..30).prop_map(|pieces| pieces.concat())
}

/// What to try at one slot after another.
fn choices() -> impl Strategy<Value = Vec<(Op, String)>> {
    let op = prop_oneof![
        6 => Just(Op::Keep),
        3 => select(&[Op::Delete, Op::Replace, Op::Append, Op::Merge, Op::Space, Op::Swap][..]),
        1 => select(&Op::ALL[..]).prop_filter("needs a candidate", |op| *op != Op::Spell),
    ];
    prop::collection::vec((op, one_of(&[TAG_WORDS])), 1..40)
}

/// The words of `text`, and the edits that three passes of `choices` make.
fn edited(text: &str, syntax: Syntax, choices: &[(Op, String)]) -> (Vec<Word>, Vec<Edit>) {
    let language = american();
    let (mut all_words, mut edits, mut choices) = (vec![], vec![], choices.iter().cycle());
    for paragraph in read::paragraphs(text, syntax) {
        for window in windows(&paragraph.words, WINDOW_SIZE) {
            let mut draft = Draft::new(&paragraph.words, &window, paragraph.fragment);
            for _ in 0..3 {
                let tags: Vec<_> = (draft.slots(draft.all()).zip(&mut choices))
                    .filter_map(|(slot, (op, word))| {
                        Some((slot, draft.tag(slot, *op, word, language)?))
                    })
                    .collect();
                draft.apply(tags, language);
            }
            let words = &paragraph.words[window.read];
            for net in net_edits(&draft, words, text, Apostrophe::of(text)) {
                assert!(!explain(&net, words, text, &LEXICON).kinds.is_empty());
                edits.push(net.edit);
            }
        }
        all_words.extend(paragraph.words);
    }
    (all_words, edits)
}

/// Everything that a Markdown parser finds, but for the prose and its wrapping.
fn structure(text: &str) -> Vec<Event<'_>> {
    let options = Options::ENABLE_TABLES
        | Options::ENABLE_FOOTNOTES
        | Options::ENABLE_STRIKETHROUGH
        | Options::ENABLE_MATH;
    let is_prose = |event: &Event| matches!(event, Event::Text(_) | Event::SoftBreak);
    Parser::new_ext(text, options).filter(|event| !is_prose(event)).collect()
}

proptest! {
    #![proptest_config(seeded(10_000))]

    #[test]
    fn edits_are_ordered_on_graphemes_and_spare_opaque_words(
        text in unicode(),
        syntax in select(&[Syntax::Plain, Syntax::Markdown][..]),
        choices in choices(),
    ) {
        let (words, edits) = edited(&text, syntax, &choices);
        let edges: Vec<_> = edits.iter().flat_map(|e| [e.span.start, e.span.end]).collect();
        let starts: Vec<_> = text.grapheme_indices(true).map(|(at, _)| at).collect();
        prop_assert!(edges.is_sorted(), "{edits:?}");
        prop_assert!(edges.iter().all(|at| *at == text.len() || starts.contains(at)), "{edits:?}");

        let result = apply(&text, &edits);
        let mut rest = result.as_str();
        for word in words.iter().filter(|word| word.opaque) {
            let found = rest.split_once(word.outer.of(&text).trim_end_matches('\\'));
            prop_assert!(found.is_some(), "{word:?} is not in {result:?}");
            rest = found.unwrap().1;
        }
    }

    #[test]
    fn markdown_keeps_its_structure_under_all_edits_and_each_alone(
        text in markdown(),
        choices in choices(),
    ) {
        let (_, edits) = edited(&text, Syntax::Markdown, &choices);
        for chosen in edits.chunks(1).chain([edits.as_slice()]) {
            let result = apply(&text, chosen);
            prop_assert!(structure(&result) == structure(&text), "{text:?} became {result:?}");
        }
    }
}
