//! The TMU-GFM data set (Yoshimura, Kaneko, Kajiwara and Komachi 2020).

use std::path::Path;

use serde::Deserialize;

use crate::{CorpusError, read_text};

/// A system's correction with the mean of five people's ratings, each from 0 to 4.
/// Several corrections share a source, so hold data out by source.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Rating {
    pub source: String,
    pub output: String,
    #[serde(rename = "ave_g")]
    pub grammaticality: f32,
    #[serde(rename = "ave_f")]
    pub fluency: f32,
    #[serde(rename = "ave_m")]
    pub meaning: f32,
}

/// Reads `tmu-gfm-dataset.csv`.
pub fn read_ratings(path: &Path) -> Result<Vec<Rating>, CorpusError> {
    let text = read_text(path)?;
    let ratings: Result<_, _> = csv::Reader::from_reader(text.as_bytes()).deserialize().collect();
    // The CSV library's message names the line.
    ratings.map_err(|cause| CorpusError::file(path, cause))
}
