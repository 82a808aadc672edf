//! Scores on the dev sets, and the choice of thresholds.

use anyhow::Result;
use corrigo::{Correction, Corrector, Options, Thresholds, corrected};
use corrigo_eval::corpus::read_annotated;
use corrigo_eval::{Gold, SpanScore};
use corrigo_model::Vocabulary;
use corrigo_text::tag::{Apostrophe, Draft, Language, Window, labels, net_edits};
use corrigo_text::{Annotated, apply, read};

use crate::calibration;
use crate::recipe::DevSet;

/// A threshold, and the values that tuning tries for it.
pub type Axis = (fn(&mut Thresholds) -> &mut f32, &'static [f32]);
const AXES: [Axis; 3] = [
    (|t| &mut t.edit, &[0.35, 0.4, 0.425, 0.45, 0.475, 0.5, 0.525, 0.55, 0.6, 0.65, 0.7]),
    (|t| &mut t.sentence_error, &[0.0, 0.5, 0.6, 0.65, 0.7, 0.75, 0.8, 0.85]),
    (|t| &mut t.keep_bias, &[-0.2, 0.0, 0.1, 0.2, 0.3]),
];
/// What a percentage point of correct sentences changed, past a set's limit, costs in F0.5.
const OVER_LIMIT_COST: f64 = 10.0;

pub struct DevSets(Vec<(DevSet, Gold)>);

impl DevSets {
    pub fn read(sets: &[DevSet]) -> Result<Self> {
        let read =
            |set: &DevSet| Ok((set.clone(), Gold::read(&set.m2)?.every(set.every.unwrap_or(1))));
        sets.iter().map(read).collect::<Result<_>>().map(Self)
    }

    pub fn report(&self, corrector: &Corrector) -> Result<()> {
        for (set, gold) in &self.0 {
            print(set, &score(corrector, gold)?);
        }
        Ok(())
    }

    /// Searches for the best F0.5 over all sets, weighted by their errors, and calibrates.
    pub fn tune(&self, corrector: &mut Corrector) -> Result<Thresholds> {
        let axes = AXES.iter().chain(&AXES[..1]);
        let best = search(corrector, axes, |corrector| self.merit(corrector))?;
        self.report(corrector)?;
        let golds = Vec::from_iter(self.0.iter().map(|(_, gold)| gold));
        Ok(Thresholds { confidence_power: calibration::power(corrector, &golds)?, ..best })
    }

    fn merit(&self, corrector: &Corrector) -> Result<f64> {
        let (mut weighted, mut errors, mut excess) = (0.0, 0.0, 0.0);
        for (set, gold) in &self.0 {
            let score = score(corrector, gold)?;
            let weight = (score.tp + score.fn_) as f64;
            (weighted, errors) = (weighted + weight * score.f05(), errors + weight);
            let limit = set.max_correct_changed.unwrap_or(100.0);
            excess += (score.correct_changed - limit).max(0.0);
        }
        Ok(weighted / errors.max(1.0) - OVER_LIMIT_COST * excess)
    }
}

/// Tries one threshold at a time, and leaves `corrector` with those of the greatest merit.
pub fn search<'a>(
    corrector: &mut Corrector,
    axes: impl IntoIterator<Item = &'a Axis>,
    merit: impl Fn(&Corrector) -> Result<f64>,
) -> Result<Thresholds> {
    let mut best = (f64::MIN, Thresholds::default());
    for (field, values) in axes {
        let base = best.1;
        for &value in *values {
            corrector.thresholds = base;
            *field(&mut corrector.thresholds) = value;
            let merit = merit(corrector)?;
            if merit > best.0 {
                best = (merit, corrector.thresholds);
            }
        }
    }
    corrector.thresholds = best.1;
    eprintln!("tuned {:?}", best.1);
    Ok(best.1)
}

pub fn as_strs(texts: &[String]) -> Vec<&str> {
    texts.iter().map(String::as_str).collect()
}

pub fn corrections(corrector: &Corrector, texts: &[String]) -> Result<Vec<Vec<Correction>>> {
    Ok(pollster::block_on(corrector.check_all(&as_strs(texts), &Options::default()))?)
}

pub fn applied(texts: &[String], corrections: &[Vec<Correction>]) -> Vec<String> {
    texts.iter().zip(corrections).map(|(text, found)| corrected(text, found)).collect()
}

pub fn outputs(corrector: &Corrector, texts: &[String]) -> Result<Vec<String>> {
    Ok(applied(texts, &corrections(corrector, texts)?))
}

pub fn score(corrector: &Corrector, gold: &Gold) -> Result<SpanScore> {
    Ok(gold.score_spans(&outputs(corrector, gold.sources())?))
}

fn print(set: &DevSet, score: &SpanScore) {
    eprintln!(
        "{}: P {:.1}, R {:.1}, F0.5 {:.2}; {:.1}% of correct sentences changed",
        set.m2.display(),
        score.precision(),
        score.recall(),
        score.f05(),
        score.correct_changed
    );
}

/// Scores perfect tags against the gold edits, and against the corrected sentences as the scorer
/// itself divides them into edits. The second leaves out what no system could match.
pub fn report_oracle(set: &DevSet, vocabulary: &Vocabulary) -> Result<()> {
    let (gold, sentences) = (Gold::read(&set.m2)?, read_annotated(&set.m2)?);
    let outputs: Vec<String> =
        sentences.iter().map(|one| perfectly_tagged(one, vocabulary)).collect();
    let references: Vec<String> = sentences.iter().map(Annotated::corrected).collect();
    eprint!("perfect tags, ");
    print(set, &gold.score_spans(&outputs));
    eprint!("the corpus's own corrections, ");
    print(set, &gold.score_spans(&references));
    outputs.iter().for_each(|line| println!("{line}"));
    Ok(())
}

fn perfectly_tagged(sentence: &Annotated, vocabulary: &Vocabulary) -> String {
    let (words, target) = (read::words(&sentence.text), read::words(&sentence.corrected()));
    let lexicon = &vocabulary.lexicon;
    let dialect = lexicon.dialect(target.iter().map(|word| word.text.as_str()));
    let language = Language { lexicon, dialect };
    let mut draft = Draft::new(&words, &Window::whole(0..words.len()), false);
    for _ in 0..corrigo::MAX_PASSES {
        let labels =
            labels(&draft, &target, language, &|word| vocabulary.tag_word_id(word).is_some());
        draft.apply(labels.into_iter().map(|label| (label.slot, label.tag)), language);
    }
    let edits = net_edits(&draft, &words, &sentence.text, Apostrophe::of(&sentence.text));
    apply(&sentence.text, edits.iter().map(|net| &net.edit))
}
