//! Finds the prose of a Markdown text.

use std::ops::Range;

use pulldown_cmark::{Event, LinkType, Options, Parser, Tag, TagEnd};

use super::{
    Paragraph,
    code_words::CodeWords,
    opaque::Opaque,
    prose::{LONGEST_OPAQUE, Prose},
};
use crate::case::is_among;

/// A heading's `{#id}` is read as a placeholder: with that extension on, pulldown-cmark 0.13 panics
/// on an underlined task that has no text.
const OPTIONS: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_FOOTNOTES)
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_TASKLISTS)
    .union(Options::ENABLE_YAML_STYLE_METADATA_BLOCKS)
    .union(Options::ENABLE_PLUSES_DELIMITED_METADATA_BLOCKS)
    .union(Options::ENABLE_MATH)
    .union(Options::ENABLE_GFM)
    .union(Options::ENABLE_WIKILINKS);

/// Inline HTML elements whose content is not prose.
const CODE_ELEMENTS: &[&str] = &["code", "kbd", "samp", "var", "tt", "script", "style"];

pub fn paragraphs(text: &str) -> Vec<Paragraph> {
    let body = text.trim_start_matches('\u{FEFF}');
    let offset = text.len() - body.len();
    let mut reader = Reader {
        source: text,
        prose: Prose::new(text),
        paragraphs: vec![],
        skipped_depth: 0,
        fragment_depth: 0,
        in_code_element: false,
    };
    // The parser overlooks a lone CR in places. A line feed has the same length.
    let lines: Vec<String> = body.split("\r\n").map(|part| part.replace('\r', "\n")).collect();
    let mut code_words = CodeWords::default();
    for (event, range) in Parser::new_ext(&lines.join("\r\n"), OPTIONS).into_offset_iter() {
        match &event {
            Event::Code(_) | Event::Start(Tag::CodeBlock(_)) => {
                code_words.add(&body[range.clone()])
            }
            Event::Start(Tag::Link { dest_url, .. }) => code_words.add(dest_url),
            _ => {}
        }
        reader.read(event, range.start + offset..range.end + offset);
    }
    code_words.mark(&mut reader.paragraphs);
    reader.paragraphs
}

struct Reader<'a> {
    source: &'a str,
    prose: Prose<'a>,
    paragraphs: Vec<Paragraph>,
    /// How many elements are open, counting from the outermost whose content is not read.
    skipped_depth: usize,
    /// How many headings, list items and table cells are open.
    fragment_depth: usize,
    in_code_element: bool,
}

impl Reader<'_> {
    fn read(&mut self, event: Event, range: Range<usize>) {
        match event {
            Event::Start(_) if self.skipped_depth > 0 => self.skipped_depth += 1,
            Event::End(_) if self.skipped_depth > 0 => self.skipped_depth -= 1,
            _ if self.skipped_depth > 0 => {}
            Event::Start(tag) => self.start(tag, range),
            Event::End(tag) => self.end(tag, range),
            Event::Text(text) => self.text(&text, range),
            Event::Code(_) => self.atom(range, Opaque::Code),
            Event::InlineMath(_) | Event::DisplayMath(_) => self.prose.atom(range, "$x$"),
            Event::FootnoteReference(_) => self.prose.atom(range, "[1]"),
            Event::InlineHtml(html) => {
                let mut names = html.split(|c: char| !c.is_alphanumeric());
                if names
                    .find(|name| !name.is_empty())
                    .is_some_and(|name| is_among(name, CODE_ELEMENTS))
                {
                    self.in_code_element = !html.starts_with("</");
                }
                self.atom(range, Opaque::Tag);
            }
            Event::SoftBreak => self.prose.line_break(),
            Event::HardBreak => {
                if self.source[range.start..].starts_with('\\') {
                    self.prose.close_markup(range.start + 1);
                }
                self.prose.line_break();
            }
            Event::Rule => self.end_paragraph(),
            Event::Html(_) | Event::TaskListMarker(_) => {}
        }
    }

    fn start(&mut self, tag: Tag, range: Range<usize>) {
        match tag {
            Tag::Emphasis
            | Tag::Strong
            | Tag::Strikethrough
            | Tag::Link { link_type: LinkType::Inline | LinkType::Reference, .. } => {
                self.prose.open_markup(range.start);
            }
            // The text of any other link is its target too, so that an edit would break it.
            Tag::Link { link_type, .. } | Tag::Image { link_type, .. } => {
                self.skipped_depth = 1;
                // The parser leaves an empty label out of the range, and accepts an escaped one.
                let label = ["[]", "\\[]"].into_iter().find(|label| {
                    link_type == LinkType::Collapsed && self.source[range.end..].starts_with(label)
                });
                let range = range.start..range.end + label.map_or(0, str::len);
                match link_type {
                    LinkType::Autolink => self.prose.atom(range, Opaque::Url.stand_in()),
                    LinkType::Email => self.prose.atom(range, Opaque::Email.stand_in()),
                    _ => self.atom(range, Opaque::Placeholder),
                }
            }
            Tag::CodeBlock(_) | Tag::HtmlBlock | Tag::MetadataBlock(_) => {
                self.end_paragraph();
                self.skipped_depth = 1;
            }
            _ => {
                self.end_paragraph();
                self.fragment_depth += usize::from(is_fragment(tag.to_end()));
            }
        }
    }

    fn end(&mut self, tag: TagEnd, range: Range<usize>) {
        match tag {
            TagEnd::Emphasis | TagEnd::Strong | TagEnd::Strikethrough | TagEnd::Link => {
                self.prose.close_markup(range.end);
            }
            _ => {
                self.end_paragraph();
                self.fragment_depth -= usize::from(is_fragment(tag));
            }
        }
    }

    fn text(&mut self, text: &str, mut range: Range<usize>) {
        let written = &self.source[range.clone()];
        // The parser leaves an escape's backslash out of every range, and both of `\\|` in a table.
        let backslashes = (0..range.start)
            .rev()
            .take_while(|&at| self.prose.is_unread(at) && self.source.as_bytes()[at] == b'\\');
        if let Some(start) = backslashes.last()
            && written.starts_with(|c: char| c.is_ascii_punctuation())
        {
            self.prose.encoded(start..range.start + 1, &written[..1]);
            range.start += 1;
        } else if written.starts_with('&') && written != text {
            return self.prose.encoded(range, text);
        }
        if self.in_code_element { self.atom(range, Opaque::Code) } else { self.prose.text(range) }
    }

    /// Markup that is read as it is written, if that is one plain word.
    fn atom(&mut self, range: Range<usize>, kind: Opaque) {
        let written = &self.source[range.clone()];
        let is_plain =
            written.len() <= LONGEST_OPAQUE && written.bytes().all(|byte| byte.is_ascii_graphic());
        self.prose
            .atom(range, if is_plain && !written.is_empty() { written } else { kind.stand_in() });
    }

    fn end_paragraph(&mut self) {
        let (words, fragment) = (self.prose.take_words(), self.fragment_depth > 0);
        self.paragraphs.extend(Paragraph::new(words, self.source, fragment, false));
        self.in_code_element = false;
    }
}

fn is_fragment(tag: TagEnd) -> bool {
    matches!(tag, TagEnd::Heading(_) | TagEnd::Item | TagEnd::TableCell)
}
