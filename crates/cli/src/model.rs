//! The model and the user's settings for it.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};
use std::{io, thread};

use anyhow::{Context, Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use corrigo::{Backend, Bundle, Correction, Corrector, Detection, Dialect, Options};
use include_dir::{Dir, include_dir};

use crate::batch::{Finder, Part};
use crate::input::Source;

/// It asks for huge pages. On small ones, faults take longer than unpacking the weights does.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

static EMBEDDED: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../models/corrigo");
/// How Linux offers a GPU: through DRM, NVIDIA's driver or WSL.
const GPU_DEVICES: &[&str] = &["/dev/dri", "/dev/nvidiactl", "/dev/dxg"];

#[derive(clap::Args)]
#[command(next_help_heading = "Model")]
pub struct BackendArgs {
    /// Where the model runs; `auto` takes a real GPU if there is one
    #[arg(long, default_value = "auto", value_parser = named::<Backend>(&["auto", "gpu", "cpu"]))]
    backend: Backend,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Model")]
pub struct ModelArgs {
    /// Use the bundle in this folder in place of the built-in one
    #[arg(long, value_name = "DIR", env = "CORRIGO_MODEL", value_hint = clap::ValueHint::DirPath)]
    model: Option<PathBuf>,
    #[command(flatten)]
    backend: BackendArgs,
    /// Never change the words in this file, which has one a line; may be repeated
    #[arg(long, value_name = "FILE")]
    dictionary: Vec<PathBuf>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Model")]
pub struct CorrectorArgs {
    #[command(flatten)]
    model: ModelArgs,
    /// From -1, which finds more errors, to 1, which raises fewer false alarms
    #[arg(long, value_name = "N", default_value = "0", allow_negative_numbers = true)]
    #[arg(value_parser = number_from(-1.0, 1.0))]
    caution: f32,
    /// Also make edits for fluency, where the default keeps to minimal corrections
    #[arg(long)]
    fluent: bool,
}

/// A corrector that is loaded when first needed, and never dropped.
pub struct Model {
    args: ModelArgs,
    pub options: Options,
    corrector: OnceCell<&'static Corrector>,
}

impl BackendArgs {
    /// Asking Vulkan for a GPU loads every driver, which is slow, so look for a device first.
    pub fn choose(&self) -> Backend {
        let no_gpu =
            cfg!(target_os = "linux") && !GPU_DEVICES.iter().any(|it| Path::new(it).exists());
        if self.backend == Backend::Auto && no_gpu { Backend::Cpu } else { self.backend }
    }
}

impl ModelArgs {
    pub fn open(self) -> Result<Model> {
        let read = |path: &PathBuf| Ok(Source::File(path.clone()).read()?.0);
        let lists: Vec<String> = self.dictionary.iter().map(read).collect::<Result<_>>()?;
        let entries = lists.iter().flat_map(|list| list.split(['\n', '\r']));
        let dictionary = entries.filter(|entry| !entry.starts_with('#')).collect();
        let options = Options { dictionary, ..Options::default() };
        Ok(Model { args: self, options, corrector: OnceCell::new() })
    }

    fn bundle(&self) -> Result<Bundle> {
        if let Some(folder) = &self.model {
            return Ok(corrigo::read_folder(folder)?);
        }
        let file = |name: &str| EMBEDDED.get_file(name).ok_or(io::ErrorKind::NotFound);
        Bundle::read_embedded(|name| Ok(file(name)?.contents().into()))
            .context("the built-in model cannot be used, so name one with --model")
    }
}

impl CorrectorArgs {
    pub fn open(self) -> Result<Model> {
        let mut model = self.model.open()?;
        model.options.caution = self.caution;
        model.options.fluent = self.fluent;
        Ok(model)
    }
}

impl Model {
    pub fn backend(&self) -> Backend {
        self.args.backend.choose()
    }

    pub fn corrector(&self) -> Result<&'static Corrector> {
        if let Some(corrector) = self.corrector.get() {
            return Ok(corrector);
        }
        let bundle = self.args.bundle()?;
        // The first misspelling builds an index, so start on it while the network loads.
        let (vocabulary, dialect) = (bundle.vocabulary.clone(), Dialect::default());
        thread::spawn(move || vocabulary.lexicon.candidates("teh", dialect));
        let corrector = pollster::block_on(Corrector::new(&bundle, self.backend()))?;
        // A server must refuse to start, rather than fail each request.
        ensure!(corrector.has_fluent() || !self.options.fluent, corrigo::Error::NoFluentHead);
        Ok(self.corrector.get_or_init(|| Box::leak(corrector.into())))
    }
}

impl Finder<Correction> for Model {
    fn find(&self, texts: &[&str], part: Part) -> Result<Vec<Vec<Correction>>> {
        let options = part.options(self.options.clone());
        Ok(pollster::block_on(self.corrector()?.check_all(texts, &options))?)
    }
}

impl Finder<Detection> for Model {
    fn find(&self, texts: &[&str], part: Part) -> Result<Vec<Vec<Detection>>> {
        let options = part.options(self.options.clone());
        Ok(pollster::block_on(self.corrector()?.detect_all(texts, &options))?)
    }
}

/// Parses one of `names` as the library's own serde names for `T`.
pub fn named<T>(names: &'static [&'static str]) -> impl TypedValueParser<Value = T>
where
    T: serde::de::DeserializeOwned + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(names).try_map(|name| serde_json::from_value(name.into()))
}

pub fn number_from(least: f32, most: f32) -> impl TypedValueParser<Value = f32> {
    move |text: &str| {
        let number = text.parse().ok().filter(|number| (least..=most).contains(number));
        number.ok_or(format!("expected a number from {least} to {most}"))
    }
}
