//! The language model, which is too large to build in.

use std::env;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use corrigo::{Backend, Options, Scorer, SentenceScore};

use crate::batch::{Finder, Part};

#[derive(clap::Args)]
#[command(next_help_heading = "Model")]
pub struct LanguageModelArgs {
    /// The bundle that gives perplexities [default: corrigo/language-model in your cache folder]
    #[arg(long, value_name = "DIR", env = "CORRIGO_LANGUAGE_MODEL")]
    #[arg(value_hint = clap::ValueHint::DirPath)]
    language_model: Option<PathBuf>,
}

impl LanguageModelArgs {
    pub fn open(self, backend: Backend) -> Result<Scorer> {
        let folder = self.language_model.or_else(cached_folder);
        let folder = folder.context("there is no home folder, so give --language-model DIR")?;
        ensure!(
            folder.join("bundle.json").exists(),
            "there is no language model in {0}. To make it, run this in Corrigo's repository: \
             cargo run --release --bin language-model -- distilbert/distilgpt2 {0}",
            folder.display()
        );
        Ok(pollster::block_on(Scorer::new(&corrigo::read_language_folder(&folder)?, backend))?)
    }
}

/// The folder that `build.sh` fills.
fn cached_folder() -> Option<PathBuf> {
    let cache = env::var_os("XDG_CACHE_HOME").filter(|path| !path.is_empty()).map(PathBuf::from);
    Some(cache.or_else(|| Some(env::home_dir()?.join(".cache")))?.join("corrigo/language-model"))
}

impl Finder<SentenceScore> for Scorer {
    fn find(&self, texts: &[&str], part: Part) -> Result<Vec<Vec<SentenceScore>>> {
        let options = part.options(Options::default());
        texts.iter().map(|text| Ok(pollster::block_on(self.score(text, &options))?)).collect()
    }
}
