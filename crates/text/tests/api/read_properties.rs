//! What holds for the words of any text at all.

use corrigo_text::{
    Syntax, Word,
    read::{paragraphs, words},
};
use proptest::{prelude::*, sample::select, strategy::Union};
use unicode_segmentation::UnicodeSegmentation;

use crate::{mutations, seeded};

/// Bits of prose, markup and awkward Unicode, parted by `¦`.
const PIECES: &str = " ¦ ¦ ¦\n¦\n¦\n\n¦\r\n¦\r¦\t¦    ¦a¦s¦I¦It¦word¦Mr¦e.g¦1¦20¦.¦.¦...¦,¦!¦?¦:¦;¦'¦’¦\"¦-¦--¦\
    - ¦1. ¦> ¦# ¦*¦**¦_¦~~¦`¦```¦$¦[¦]¦](u)¦![¦[[¦]]¦[^1]¦[a]: u¦[ ] ¦(¦)¦{¦}¦<¦>¦<b>¦<code>¦|¦\n|-|\n¦---¦\\¦/¦@¦#¦=¦\
    &amp;¦&nbsp;¦&#0;¦http://¦www.¦.com¦é¦\u{301}¦\u{93E}¦\u{600}¦\u{AD}¦\u{A0}¦\u{200B}¦\u{200D}¦\u{FE0F}¦\u{FEFF}¦\
    \0¦👩¦🇫¦я¦字";

/// Valid texts to damage.
const SAMPLES: [&str; 3] = [
    "Dear Dr. Li,\n\n\"Is it far?\" Ann asked. It's 3.5 km (see No. 2, e.g. at\nwww.a.org/b) \
     to the U.S. border... We're off!\n\n> - pens, ink etc.\n> 2. run -v a.rs :-)\n",
    "---\na: b\n---\n# A *title* {#id}\n\n> [!NOTE]\n> See [the **map**](a.md \"b\"), [c][] \
     and `x`s.[^n]\\\n> It's <kbd>up</kbd> &amp; \\*on.\n\n[c]: d\n[^n]: So $x$.\n",
    "| a | b \\| c |\n|---|:-:|\n| ~~d~~ | ![e](f) |\n\n1. [x] One.\n   - [[Two|too]]\n\n\
     \t  ```sh\n\t  ls\n\t  ```\n\n<div>\n\nEnd <a@b.org>\n===\n",
];

fn piece() -> impl Strategy<Value = String> {
    prop_oneof![
        15 => select(PIECES.split('¦').collect::<Vec<_>>()).prop_map(str::to_owned),
        1 => any::<char>().prop_map(String::from),
    ]
}

fn texts() -> impl Strategy<Value = String> {
    let damaged = |sample: &str| {
        let pieces = piece().prop_map(|piece| piece.chars().collect());
        mutations(sample.chars().collect::<Vec<_>>(), pieces).prop_map(String::from_iter)
    };
    prop_oneof![
        prop::collection::vec(piece(), 0..40).prop_map(|pieces| pieces.concat()),
        Union::new(SAMPLES.map(damaged)),
    ]
}

fn all_words(text: &str, syntax: Syntax) -> Vec<Word> {
    let paragraphs = paragraphs(text, syntax);
    for paragraph in &paragraphs {
        assert!(paragraph.words[0].starts_sentence && !paragraph.words[0].spaced);
    }
    paragraphs.into_iter().flat_map(|paragraph| paragraph.words).collect()
}

fn check_spans(text: &str, words: &[Word]) {
    let boundaries: Vec<_> =
        text.grapheme_indices(true).map(|(at, _)| at).chain([text.len()]).collect();
    let edges = |word: &Word| [word.outer.start, word.span.start, word.span.end, word.outer.end];
    assert!(words.iter().flat_map(edges).is_sorted(), "{words:?}");
    for word in words {
        assert!(edges(word).iter().all(|edge| boundaries.binary_search(edge).is_ok()), "{word:?}");
        assert!(!word.span.is_empty() && !word.text.is_empty(), "{word:?}");
        assert!(!word.text.contains(char::is_whitespace), "{word:?}");
        assert!(word.text.len() <= if word.opaque { 24 } else { 40 }, "{word:?}");
    }
}

fn check_no_letter_is_skipped(text: &str, words: &[Word]) {
    let letters = |text: &str| text.chars().filter(|c| c.is_alphabetic()).count();
    assert_eq!(words.iter().map(|word| letters(word.span.of(text))).sum::<usize>(), letters(text));
}

proptest! {
    #![proptest_config(seeded(10_000))]

    #[test]
    fn plain_words_are_ordered_and_cover_every_letter(text in texts()) {
        for words in [all_words(&text, Syntax::Plain), words(&text)] {
            check_spans(&text, &words);
            check_no_letter_is_skipped(&text, &words);
        }
    }

    #[test]
    fn markdown_words_are_ordered(text in texts()) {
        check_spans(&text, &all_words(&text, Syntax::Markdown));
    }

    #[test]
    fn only_blanks_and_line_prefixes_lie_between_markdown_words(text in texts()) {
        for paragraph in paragraphs(&text, Syntax::Markdown) {
            for pair in paragraph.words.windows(2) {
                let gap = &text[pair[0].outer.end..pair[1].outer.start];
                assert!(!gap.contains(|c: char| c.is_ascii_graphic() && c != '>'), "{gap:?}");
            }
        }
    }
}

/// Quadratic time or deep recursion would keep this from finishing.
#[test]
fn repetitive_texts_are_read() {
    let units = [
        "a", "a ", "a.", "a-", "a,", "A. ", "a'", "1.", "1,", ".", "-", "_", "/", "'", "\"", "`",
        "` ", "{", "<a", "a(", "[", "[1", ">", "> ", "- ", "*a ", "**a**", "@a", " -", "\"/",
        "a://", "a\n", "\u{301}", "🇫", "字", "\u{200B}", "\\*", "a.b,", "a..", "a=-", "@a.a", "*.",
        "🎉a",
    ];
    for unit in units {
        let text = unit.repeat(200_000 / unit.len()) + "a";
        for syntax in [Syntax::Plain, Syntax::Markdown] {
            check_spans(&text, &all_words(&text, syntax));
        }
    }
}
