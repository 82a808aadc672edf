//! The kinds of corpus, and the metrics that each can give.

use std::path::Path;

use anyhow::{Context, Result, bail};
use clap::ValueEnum;
use corrigo::{Correction, corrected};
use corrigo_eval::{Documents, Gold, Labels, References, Sentences};

use crate::batch::find_in;
use crate::model::Model;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Metric {
    Spans,
    M2,
    Gleu,
    Detection,
    EditRate,
    Perplexity,
}

pub enum Corpus {
    Edits(Gold),
    Documents(Documents),
    References(References),
    Labels(Labels),
}

impl Corpus {
    pub fn read(path: &Path, documents: bool) -> Result<Self> {
        Ok(match (extension(path).as_str(), documents) {
            ("m2", true) => Self::Documents(Documents::read(path)?),
            (_, true) => bail!("--documents needs an .m2 file"),
            ("m2", _) => Self::Edits(Gold::read(path)?),
            ("src", _) => Self::References(References::read(path)?),
            ("tsv", _) => Self::Labels(Labels::read(path)?),
            _ => bail!("{} is not an .m2, .src or .tsv file", path.display()),
        })
    }

    pub fn every(&self, n: usize) -> Self {
        match self {
            Self::Edits(gold) => Self::Edits(gold.every(n)),
            Self::Documents(documents) => Self::Documents(documents.every(n)),
            Self::References(references) => Self::References(references.every(n)),
            Self::Labels(labels) => Self::Labels(labels.every(n)),
        }
    }

    pub fn sentences(&self) -> &Sentences {
        match self {
            Self::Edits(gold) => gold.sentences(),
            Self::Documents(documents) => documents.gold().sentences(),
            Self::References(references) => references.sentences(),
            Self::Labels(labels) => labels.sentences(),
        }
    }

    pub fn gold(&self) -> Result<&Gold> {
        match self {
            Self::Edits(gold) => Ok(gold),
            Self::Documents(documents) => Ok(documents.gold()),
            _ => bail!("spans and M² need an .m2 file"),
        }
    }

    pub fn references(&self) -> Result<&References> {
        match self {
            Self::References(references) => Ok(references),
            _ => bail!("GLEU needs an .src file"),
        }
    }

    pub fn labels(&self) -> Result<Labels> {
        match self {
            Self::Labels(labels) => Ok(labels.clone()),
            _ => self.gold().map(Labels::from_gold).ok().context("detection needs .m2 or .tsv"),
        }
    }

    /// The `asked` metrics, refused before the model runs if this corpus cannot give one.
    pub fn metrics(&self, asked: Vec<Metric>) -> Result<Vec<Metric>> {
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
    pub fn correct(&self, model: &Model) -> Result<Vec<String>> {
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

/// The extension before any `.zst`.
pub fn extension(path: &Path) -> String {
    let name = path.to_string_lossy().to_lowercase();
    name.trim_end_matches(".zst").rsplit('.').next().unwrap_or_default().into()
}
