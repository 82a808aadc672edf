//! How texts split into words, sentences and paragraphs.

use corrigo_text::{
    Syntax, Word,
    read::{paragraphs, words},
};

/// Words joined by a space, or by `·` where unspaced; `|` parts sentences and `‹›` is opaque.
fn show(words: &[Word]) -> String {
    let show_word = |(index, word): (usize, &Word)| {
        let gap = match (index, word.starts_sentence, word.spaced) {
            (0, ..) => "",
            (_, true, true) => " | ",
            (_, true, false) => "|",
            (_, false, true) => " ",
            (_, false, false) => "·",
        };
        let (open, close) = if word.opaque { ("‹", "›") } else { ("", "") };
        format!("{gap}{open}{}{close}", word.text)
    };
    words.iter().enumerate().map(show_word).collect()
}

/// As `show`, with `¶` between paragraphs and `~` before a fragment.
fn show_paragraphs(text: &str, syntax: Syntax) -> String {
    let shown: Vec<_> = paragraphs(text, syntax)
        .iter()
        .map(|paragraph| {
            format!("{}{}", if paragraph.fragment { "~" } else { "" }, show(&paragraph.words))
        })
        .collect();
    shown.join(" ¶ ")
}

#[track_caller]
fn check(text: &str, expected: &str) {
    assert_eq!(show_paragraphs(text, Syntax::Plain), expected);
}

#[track_caller]
fn check_markdown(text: &str, expected: &str) {
    assert_eq!(show_paragraphs(text, Syntax::Markdown), expected);
}

#[track_caller]
fn check_outer(text: &str, expected: &[&str]) {
    let words =
        paragraphs(text, Syntax::Markdown).into_iter().flat_map(|paragraph| paragraph.words);
    assert_eq!(words.map(|word| word.outer.of(text)).collect::<Vec<_>>(), expected);
}

#[test]
fn apostrophes() {
    check("I don’t know John's o'clock", "I don't know John's o'clock");
    check("my brothers' car", "my brothers' car");
    check("the 'brothers' car and the boys' bus", "the '·brothers·' car and the boys' bus");
    check("get 'em in the '90s, the boys' era", "get 'em in the '90s·, the boys' era");
    check("I don´t and can`t or won`t", "I don't and can't or won't");
    check("the kids` toys, the girls´ and boys` too", "the kids' toys·, the girls' and boys' too");
}

#[test]
fn punctuation() {
    check("well-known--really... no", "well·-·known·--·really·... no");
    check("one,two and/or (three)", "one·,·two and·/·or (·three·)");
    check("“Wait—no”, R&D", "\"·Wait·—·no·\"·, R&D");
    check("the end.Next one.so on", "the end·.|Next one·.|so on");
}

#[test]
fn numbers() {
    check(
        "3.5 at 6:30 on 1/2/2020, 1,000 21st v1.2.3",
        "3.5 at 6:30 on 1/2/2020·, 1,000 21st v1.2.3",
    );
    check("$5.50, 10%, 1,2 or .5.", "$·5.50·, 10·%·, 1·,·2 or .5·.");
    check("It was 1999. Then 5.Next", "It was 1999·. | Then 5·.|Next");
}

#[test]
fn abbreviations() {
    check(
        "Mr. Li, e.g. Dr. Wu et al. in the U.S. Army",
        "Mr. Li·, e.g. Dr. Wu et al. in the U.S. Army",
    );
    check("at 5 p.m. We met at 6:30p.m. on Monday", "at 5 p.m. | We met at 6:30p.m. on Monday");
    check("pens etc. and ink, etc. Paper too", "pens etc. and ink·, etc. | Paper too");
    check("J. A. Smith and J.K. Lee, Ph.D.", "J. A. Smith and J.K. Lee·, Ph.D.");
    check("Plan B. It failed. So did I. Tom won", "Plan B·. | It failed·. | So did I·. | Tom won");
    check("See No. 5. I said no. Go", "See No. 5·. | I said no·. | Go");
    check("the U.S economy", "the U.S economy");
}

#[test]
fn sentences() {
    check("I ran. he sat! why?! No", "I ran·. | he sat·! | why·?·! | No");
    check(
        "\"Really?\" she asked. \"Yes.\" He left",
        "\"·Really·?·\" she asked·. | \"·Yes·.·\" | He left",
    );
    check("\"Why?\" Ann asked.", "\"·Why·?·\" Ann asked·.");
    check("Go. (It is late.) Now", "Go·. | (·It is late·.·) | Now");
    check("Well... maybe... Yes", "Well·... maybe·... | Yes");
    check("Done! 🎉 Next.[1] Last", "Done·! ‹🎉› | Next·.·‹[1]› | Last");
    check("I ran . He sat .", "I ran . | He sat .");
}

#[test]
fn addresses() {
    check("(see https://a.org/b_(c)?d=1).", "(·see ‹https://a.org/b_(c)?d=1›·)·.");
    check("Link:https://example.org/a/very/long/path, ok", "Link·:·‹example.com›·, ok");
    check("at example.com, main.rs or Node.js.", "at ‹example.com›·, ‹main.rs› or ‹Node.js›·.");
    check("Mail ann.lee@mail.de.", "Mail ‹ann.lee@mail.de›·.");
    check(r"in /usr/bin, ../a, ~/b or C:\c", r"in ‹/usr/bin›·, ‹../a›·, ‹~/b› or ‹C:\c›");
    check("o'neil@mail.de, @ann.lee, *.rs", "‹o'neil@mail.de›·, ‹@ann.lee›·, *·‹.rs›");
    check("ask @ann's #team", "ask ‹@ann's› ‹#team›");
}

#[test]
fn code() {
    check("use --dry-run or -v, C++", "use ‹--dry-run› or ‹-v›·, ‹C++›");
    check("a_b, getValue and run().", "‹a_b›·, ‹getValue› and ‹run()›·.");
    check("Hi {name}, <b>go</b> if a < b", "Hi ‹{name}›·, ‹<b>›·go·‹</b>› if a < b");
    check("run `ls` or `it are bad`", "run ‹`ls`› or ‹`code`›");
    check("in 3.x or v1.2.x, not 3.xylophone", "in ‹3.x› or ‹v1.2.x›·, not 3·.|xylophone");
    check("set config.maxDepth", "set ‹config.maxDepth›");
    check("a .blend file .then more", "a ‹.blend› file .|then more");
    check("Paris(France) is big", "Paris·(·France·) is big");
}

#[test]
fn other_scripts_and_pictures() {
    check("a café in Москва or 東京", "a café in ‹Москва› or ‹東京›");
    check("ok👍🏽🇫🇷 :-) fine", "ok·‹👍🏽›·‹🇫🇷› ‹:-)› fine");
    check(&"ab".repeat(21), "‹abababababab›");
}

#[test]
fn saved_forms_read_as_the_clean_text() {
    let clean = "The café that we all like is well-known in the town. It don't open on \
                 Sundays, and Mr. Li is often away.";
    let wrapped = "The café that we all like is well-known in the town.\n\
                   It don't open on Sundays, and Mr. Li is often away.";
    for saved in [
        format!("\u{FEFF}{clean}\r\n"),
        clean.replace(' ', "\u{A0}"),
        clean.replace(' ', " \t "),
        clean.replace('é', "e\u{301}"),
        clean.replace('n', "n\u{AD}").replace('e', "\u{200B}e\u{200D}"),
        clean.replace("well-", "well-\n").replace("Mr. ", "Mr.\n"),
        wrapped.replace('\n', "\r\n"),
        format!("> > {}", wrapped.replace('\n', "\n> > ")),
    ] {
        check(&saved, &show(&words(clean)));
    }
}

#[test]
fn plain_paragraphs() {
    check("It rains.\n \nWe stay in.", "It rains·. ¶ We stay in·.");
    check("We went to the\nshop with\nAnn today.", "We went to the shop with Ann today·.");
    check("Hi Ann,\nsee you.\nBest wishes,\nBo", "~Hi Ann·, ¶ see you·. ¶ ~Best wishes·, ¶ ~Bo");
    check("My town\nIt is small.", "~My town ¶ It is small·.");
    check("Buy:\n- red eggs\n2. some\n   milk", "~Buy·: ¶ ~red eggs ¶ ~some milk");
    check("eggs\nmilk", "~eggs ¶ ~milk");
    check("- my town\n", "my town");
    check("> Is it far?\nno.", "Is it far·? ¶ no·.");
}

#[test]
fn long_lines_are_paragraphs() {
    let line = "It rains a lot here. ".repeat(8);
    assert_eq!(paragraphs(&[&*line; 3].join("\n"), Syntax::Plain).len(), 3);
}

#[test]
fn words_ignores_layout() {
    assert_eq!(show(&words("Title\n\n- one")), "Title - one");
}

#[test]
fn markdown_blocks() {
    check_markdown("```\rteh code\r```\rIt works.", "It works·.");
    check_markdown(
        "\u{FEFF}---\na: b\n---\n# Title\n\n```\nx\n```\n<div>\ny\n</div>\n\nText",
        "~Title ¶ Text",
    );
    check_markdown("- [x] one\n  - two\n\n> three\n> four", "~one ¶ ~two ¶ three four");
    check_markdown("# Title {#id .wide}", "~Title ‹{name}›");
    check_markdown("- [x] \\\n  -\n\nText", "~\\ ¶ Text");
    check_markdown("| a | b c |\n|---|---|\n| d | |", "~a ¶ ~b c ¶ ~d");
}

#[test]
fn markdown_inlines() {
    check_markdown("It **is _so_** [good](a.md \"b\"). Yes", "It is so good·. | Yes");
    check_markdown("`a b`s and $x + y$, [[Page]]", "‹`code`s› and ‹$x$›·, ‹[[Page]]›");
    check_markdown("<http://a.b> ![an old map](m.png)", "‹example.com› ‹{name}›");
    check_markdown("So.[^n] Yes\n\n[^n]: A note.", "So·.·‹[1]› | Yes ¶ A note·.");
    check_markdown(r"don&rsquo;t &amp; \*not\* un**real**", r"‹don't› ‹&› ‹*›·not·‹*› ‹unreal›");
    check_markdown("See [docs] or [docs][].\n\n[docs]: a", "See ‹[docs]› or ‹[docs][]›·.");
    check_markdown("Hit <kbd>it are</kbd>", "Hit ‹<kbd>›·‹`code`›·‹</kbd>›");
}

#[test]
fn markup_lies_in_outer_spans() {
    check_outer("a ***b c*** [d](e).", &["a", "***b", "c***", "[d](e)", "."]);
    check_outer("| a \\\\| b |\n|-|", &["a", "\\\\|", "b"]);
    check_outer("[a]\\[] b\n\n[a]: c", &["[a]\\[]", "b"]);
    check_outer("a\\\nb ~~c~~ **d**e", &["a\\", "b", "~~c~~", "**d**e"]);
}
