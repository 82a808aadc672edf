//! `corrigo eval`

use std::fmt::Display;
use std::fs;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::ValueEnum;
use corrigo::{Correction, Detection, corrected};
use corrigo_eval::{Counts, Documents, Gold, Labels, References, Sentences, read_lines};
use serde_json::{Map, Value};

use crate::Status;
use crate::batch::find_in;
use crate::detect::Threshold;
use crate::language_model::LanguageModelArgs;
use crate::model::{CorrectorArgs, Model};
use crate::perplexity::Perplexity;

#[derive(clap::Args)]
pub struct Args {
    /// NAME.m2, NAME.src beside NAME.ref0 and so on, or token labels in NAME.tsv
    corpus: PathBuf,
    /// Score this file in place of the model: one line a sentence, or token labels in a .tsv file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["documents", "save"])]
    system: Option<PathBuf>,
    /// Correct whole documents, which lie beside the M2 file, in place of lone sentences
    #[arg(long)]
    documents: bool,
    /// The scores to give, parted by commas [default: all that the corpus is made for, without perplexity]
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    metric: Vec<Metric>,
    /// Score only every Nth sentence or document
    #[arg(long, value_name = "N", default_value = "1")]
    every: NonZeroUsize,
    #[command(flatten)]
    threshold: Threshold,
    /// Also write the corrected sentences to this file
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Print the scores as a JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    corrector: CorrectorArgs,
    #[command(flatten)]
    language_model: LanguageModelArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Metric {
    Spans,
    M2,
    Gleu,
    Detection,
    EditRate,
    Perplexity,
}

enum Corpus {
    Edits(Gold),
    Documents(Documents),
    References(References),
    Labels(Labels),
}

impl Corpus {
    fn read(path: &Path, documents: bool) -> Result<Self> {
        Ok(match (extension(path).as_str(), documents) {
            ("m2", true) => Self::Documents(Documents::read(path)?),
            (_, true) => bail!("--documents needs an .m2 file"),
            ("m2", _) => Self::Edits(Gold::read(path)?),
            ("src", _) => Self::References(References::read(path)?),
            ("tsv", _) => Self::Labels(Labels::read(path)?),
            _ => bail!("{} is not an .m2, .src or .tsv file", path.display()),
        })
    }

    fn every(&self, n: usize) -> Self {
        match self {
            Self::Edits(gold) => Self::Edits(gold.every(n)),
            Self::Documents(documents) => Self::Documents(documents.every(n)),
            Self::References(references) => Self::References(references.every(n)),
            Self::Labels(labels) => Self::Labels(labels.every(n)),
        }
    }

    fn sentences(&self) -> &Sentences {
        match self {
            Self::Edits(gold) => gold.sentences(),
            Self::Documents(documents) => documents.gold().sentences(),
            Self::References(references) => references.sentences(),
            Self::Labels(labels) => labels.sentences(),
        }
    }

    fn gold(&self) -> Result<&Gold> {
        match self {
            Self::Edits(gold) => Ok(gold),
            Self::Documents(documents) => Ok(documents.gold()),
            _ => bail!("spans and M² need an .m2 file"),
        }
    }

    fn references(&self) -> Result<&References> {
        match self {
            Self::References(references) => Ok(references),
            _ => bail!("GLEU needs an .src file"),
        }
    }

    fn labels(&self) -> Result<Labels> {
        match self {
            Self::Labels(labels) => Ok(labels.clone()),
            _ => self.gold().map(Labels::from_gold).ok().context("detection needs .m2 or .tsv"),
        }
    }

    /// The `asked` metrics, refused before the model runs if this corpus cannot give one.
    fn metrics(&self, asked: Vec<Metric>) -> Result<Vec<Metric>> {
        for metric in &asked {
            match metric {
                Metric::Spans | Metric::M2 => _ = self.gold()?,
                Metric::Gleu => _ = self.references()?,
                Metric::Detection => _ = self.labels()?,
                Metric::EditRate | Metric::Perplexity => {}
            }
        }
        Ok(match self {
            _ if !asked.is_empty() => asked,
            Self::References(_) => vec![Metric::Gleu, Metric::EditRate],
            Self::Labels(_) => vec![Metric::Detection],
            _ => vec![Metric::Spans, Metric::M2, Metric::Detection, Metric::EditRate],
        })
    }

    /// The model's output for each sentence.
    fn correct(&self, model: &Model) -> Result<Vec<String>> {
        let correct = |texts: &[String]| -> Result<Vec<String>> {
            let found = texts.iter().zip(find_in::<Correction>(model, texts)?);
            Ok(found.map(|(text, corrections)| corrected(text, &corrections)).collect())
        };
        match self {
            Self::Documents(documents) => Ok(documents.split(&correct(documents.texts())?)),
            _ => correct(self.sentences().sources()),
        }
    }
}

/// Scores as tables and as JSON.
#[derive(Default)]
struct Report {
    tables: String,
    json: Map<String, Value>,
}

impl Report {
    fn add(
        &mut self,
        key: &str,
        title: &str,
        score: impl Display + serde::Serialize,
    ) -> Result<()> {
        self.tables += &format!("\n{title}\n{score}\n");
        self.json.insert(key.into(), serde_json::to_value(score)?);
        Ok(())
    }
}

pub fn run(args: Args) -> Result<Status> {
    let whole = Corpus::read(&args.corpus, args.documents)?;
    let corpus = whole.every(args.every.get());
    let (metrics, model) = (corpus.metrics(args.metric)?, args.corrector.open()?);
    // Opened first, so that its absence shows before the corpus is corrected.
    let scorer = metrics.contains(&Metric::Perplexity).then_some(args.language_model);
    let scorer = scorer.map(|args| args.open(model.backend())).transpose()?;
    let only_detection = metrics == [Metric::Detection];
    let label_file = args.system.as_deref().filter(|path| extension(path) == "tsv");
    let uses_detector = args.system.is_none() && !args.documents;

    let outputs = match &args.system {
        Some(_) if label_file.is_some() => {
            ensure!(only_detection, "token labels allow only --metric detection");
            ensure!(args.every.get() == 1, "token labels cannot be scored with --every");
            Vec::new()
        }
        Some(path) => {
            let lines = read_lines(path, whole.sentences().sources().len())?;
            lines.into_iter().step_by(args.every.get()).collect()
        }
        None if only_detection && uses_detector && args.save.is_none() => Vec::new(),
        None => corpus.correct(&model)?,
    };
    if let Some(path) = &args.save {
        fs::write(path, outputs.join("\n") + "\n")
            .with_context(|| format!("cannot write {}", path.display()))?;
    }

    let sentences = corpus.sentences().sources().len();
    let mut report = Report { tables: format!("Sentences: {sentences}\n"), ..Report::default() };
    report.json.insert("sentences".into(), sentences.into());
    for metric in metrics {
        match metric {
            Metric::Spans => report.add("spans", "Spans", corpus.gold()?.score_spans(&outputs)),
            Metric::M2 => report.add("m2", "M²", corpus.gold()?.score_m2(&outputs)),
            Metric::Gleu => report.add("gleu", "GLEU", corpus.references()?.score_gleu(&outputs)),
            Metric::EditRate => {
                report.add("edit_rate", "Edit rate", corpus.sentences().edit_rate(&outputs))
            }
            Metric::Perplexity => scorer.iter().try_for_each(|scorer| {
                let typed = corpus.sentences().as_typed(&outputs);
                report.add("perplexity", "Perplexity", Perplexity::measure(scorer, &typed)?)
            }),
            Metric::Detection => {
                let labels = corpus.labels()?;
                let (title, counts) = match label_file {
                    Some(path) => ("Detection, by labels", labels.score_file(path)?),
                    None if uses_detector => {
                        ("Detection, by the detector", detect(&labels, &model, &args.threshold)?)
                    }
                    None => ("Detection, by edited tokens", labels.score_corrections(&outputs)),
                };
                report.add("detection", title, counts)
            }
        }?;
    }
    match args.json {
        true => writeln!(io::stdout(), "{:#}", Value::Object(report.json))?,
        false => write!(io::stdout(), "{}", report.tables)?,
    }
    Ok(Status::Success)
}

fn detect(labels: &Labels, model: &Model, threshold: &Threshold) -> Result<Counts> {
    let pairs = |found: Vec<Detection>| found.iter().map(|it| (it.span, it.probability)).collect();
    let words: Vec<_> = find_in(model, labels.sources())?.into_iter().map(pairs).collect();
    Ok(labels.score(&labels.token_probabilities(&words), threshold.least))
}

/// The extension before any `.zst`.
fn extension(path: &Path) -> String {
    let name = path.to_string_lossy().to_lowercase();
    name.trim_end_matches(".zst").rsplit('.').next().unwrap_or_default().into()
}
