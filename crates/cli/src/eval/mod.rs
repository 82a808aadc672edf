//! `corrigo eval`

mod corpus;
mod perplexity;
mod report;

use std::fs;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use corrigo::Detection;
use corrigo_eval::{Counts, Labels, read_lines};

use self::corpus::{Corpus, Metric, extension};
use self::{perplexity::Perplexity, report::Report};
use crate::Status;
use crate::batch::find_in;
use crate::detect::Threshold;
use crate::language_model::LanguageModelArgs;
use crate::model::{CorrectorArgs, Model};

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

    let mut report = Report::new(corpus.sentences().sources().len());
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
    report.print(args.json)?;
    Ok(Status::Success)
}

fn detect(labels: &Labels, model: &Model, threshold: &Threshold) -> Result<Counts> {
    let pairs = |found: Vec<Detection>| found.iter().map(|it| (it.span, it.probability)).collect();
    let words: Vec<_> = find_in(model, labels.sources())?.into_iter().map(pairs).collect();
    Ok(labels.score(&labels.token_probabilities(&words), threshold.least))
}
