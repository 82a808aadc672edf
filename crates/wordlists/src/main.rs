//! Remakes the lexicon from word lists, and measures it: see docs/lexicon.md.

mod corpus;
mod dialects;
mod inflections;
mod measure;
mod scowl;
mod vocabulary;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Parser;
use corrigo_text::Lexicon;

use corpus::Corpus;

#[derive(Parser)]
#[command(about)]
enum Command {
    /// Write a lexicon
    Build {
        /// The folder of SCOWL's word lists
        #[arg(long, default_value = "/usr/share/dict/scowl")]
        scowl: PathBuf,
        /// LemmInflect's infl_lu.csv, unpacked
        #[arg(long)]
        inflections: PathBuf,
        /// CSpell's softwareTerms.txt, unpacked
        #[arg(long)]
        terms: PathBuf,
        #[arg(long, default_value = "models/lexicon.bin")]
        output: PathBuf,
        /// Edited text to count words in, compressed with zstd
        #[arg(required = true)]
        texts: Vec<PathBuf>,
    },
    /// Report how often the right word is among the candidates
    Measure {
        #[arg(long, default_value = "models/lexicon.bin")]
        lexicon: PathBuf,
        /// TOEFL-Spell's table (.tsv), or lists in which misspellings follow a line `$word`
        #[arg(required = true)]
        lists: Vec<PathBuf>,
    },
}

fn main() -> Result<()> {
    match Command::parse() {
        Command::Build { scowl, inflections, terms, output, texts } => {
            build(&scowl, &inflections, &terms, &texts, &output)
        }
        Command::Measure { lexicon, lists } => {
            let bytes =
                fs::read(&lexicon).with_context(|| format!("cannot read {}", lexicon.display()))?;
            let lexicon = Lexicon::from_bytes(bytes)?;
            lists.iter().try_for_each(|list| measure::report(&lexicon, list))
        }
    }
}

fn build(
    scowl: &Path,
    inflections: &Path,
    terms: &Path,
    texts: &[PathBuf],
    output: &Path,
) -> Result<()> {
    let listed = scowl::read(scowl)?;
    let table = read_text(inflections)?;
    let corpus = Corpus::count(texts)?;
    let mut contents = vocabulary::choose(&listed, &read_text(terms)?, &corpus);
    dialects::link(&mut contents, &listed);
    inflections::link(&mut contents, &table, &corpus);
    contents.pairs = corpus.common_pairs(&contents.words);
    let bytes = contents.to_bytes();
    fs::write(output, &bytes).with_context(|| format!("cannot write {}", output.display()))?;
    println!(
        "{} words ({} suggested), {} links and {} pairs in {} bytes",
        contents.words.len(),
        contents.words.values().filter(|entry| entry.is_suggested).count(),
        contents.links.len(),
        contents.pairs.len(),
        bytes.len()
    );
    Ok(())
}

fn read_text(path: &Path) -> Result<String> {
    fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))
}

/// The items of one of the files in `lists/`, without its comments.
fn items(list: &str) -> impl Iterator<Item = &str> {
    list.lines().filter(|line| !line.starts_with('#')).flat_map(str::split_whitespace)
}
