use corrigo_model::{Backend, Bundle, Tagger, Thresholds};
use corrigo_text::Lexicon;
use corrigo_text::tag::{Lock, Slot};

use crate::correction::Found;
use crate::device::{self, KnownAnswer};
use crate::job::{Job, Planner};
use crate::prose::LastText;
use crate::readings::Reader;
use crate::{Correction, Detection, Error, Neighbours, Options, check_length, passes};

/// The windows that are corrected together. It bounds memory and changes no result.
const JOBS_AT_ONCE: usize = 1024;
/// In logits.
const KNOWN_ANSWER_TOLERANCE: f32 = 1.0;

/// Corrects texts. It remembers what it has read, so that checking a text again after a small
/// change costs little.
pub struct Corrector {
    reader: Reader,
    fluent: Option<(Reader, Thresholds)>,
    last_text: LastText,
    pub thresholds: Thresholds,
    /// For a model that was trained to tag one sentence at a time, with these around it.
    pub context: Option<Neighbours>,
}

impl Corrector {
    pub async fn new(bundle: &Bundle, backend: Backend) -> Result<Self, Error> {
        let known = KnownAnswer { values: &bundle.known_answer, tolerance: KNOWN_ANSWER_TOLERANCE };
        let make = |compute| Tagger::new(bundle, compute);
        let tagger = device::load(backend, make, Tagger::known_answer, known).await?;
        Ok(Self::from_tagger(tagger, bundle.thresholds))
    }

    pub fn from_tagger(tagger: Tagger, thresholds: Thresholds) -> Self {
        let fluent = tagger.fluent().map(|(tagger, thresholds)| (Reader::new(tagger), thresholds));
        Self {
            reader: Reader::new(tagger),
            fluent,
            last_text: LastText::default(),
            thresholds,
            context: None,
        }
    }

    /// Whether the model can honour [`Options::fluent`].
    pub fn has_fluent(&self) -> bool {
        self.fluent.is_some()
    }

    /// The corrections to `text`, ordered and disjoint.
    pub async fn check(&self, text: &str, options: &Options) -> Result<Vec<Correction>, Error> {
        Ok(self.check_all(&[text], options).await?.remove(0))
    }

    /// As [`check`](Self::check) for each text, but faster for many short ones.
    pub async fn check_all(
        &self,
        texts: &[&str],
        options: &Options,
    ) -> Result<Vec<Vec<Correction>>, Error> {
        let (reader, thresholds) = match (options.fluent, &self.fluent) {
            (false, _) => (&self.reader, self.thresholds),
            (true, Some((reader, thresholds))) => (reader, *thresholds),
            (true, None) => return Err(Error::NoFluentHead),
        };
        let mut found = vec![Found::default(); texts.len()];
        for mut group in self.groups(texts, options)? {
            group.retain(|job| job.draft.tokens.iter().any(|token| token.lock != Lock::Context));
            passes::correct(reader, &mut group, options.adjust(thresholds)).await?;
            for job in group.iter().filter(|job| !job.draft.changes.is_empty()) {
                let text = texts[job.text];
                found[job.text].add(job, text, self.lexicon(), thresholds.confidence_power);
            }
        }
        Ok(found.into_iter().map(|found| found.corrections).collect())
    }

    /// Each word and mark of `text`, in order, with its probability of being wrong.
    pub async fn detect(&self, text: &str, options: &Options) -> Result<Vec<Detection>, Error> {
        Ok(self.detect_all(&[text], options).await?.remove(0))
    }

    pub async fn detect_all(
        &self,
        texts: &[&str],
        options: &Options,
    ) -> Result<Vec<Vec<Detection>>, Error> {
        let mut detections = vec![Vec::new(); texts.len()];
        for mut group in self.groups(texts, options)? {
            group.retain(|job| job.in_range);
            let questions: Vec<_> = group.iter().map(|job| job.question(job.draft.all())).collect();
            for (job, reading) in group.iter().zip(self.reader.read(&questions).await?) {
                for (slot, &wrong) in job.draft.slots(job.draft.all()).zip(&reading.wrong) {
                    if let Slot::Token(index) = slot
                        && job.tagged.contains(&index)
                    {
                        let locked = job.draft.tokens[index].lock >= Lock::Fixed;
                        let probability = if locked { 0.0 } else { wrong };
                        detections[job.text]
                            .push(Detection { span: job.words[index].span, probability });
                    }
                }
            }
        }
        Ok(detections)
    }

    fn groups<'a>(
        &'a self,
        texts: &'a [&str],
        options: &'a Options,
    ) -> Result<impl Iterator<Item = Vec<Job>>, Error> {
        texts.iter().try_for_each(|text| check_length(text))?;
        let planner = Planner { texts, options, context: self.context, lexicon: self.lexicon() };
        let jobs = move |n| planner.jobs(n, self.last_text.read(texts[n], options));
        let mut jobs = (0..texts.len()).flat_map(jobs);
        Ok(std::iter::from_fn(move || {
            let group: Vec<Job> = jobs.by_ref().take(JOBS_AT_ONCE).collect();
            (!group.is_empty()).then_some(group)
        }))
    }

    fn lexicon(&self) -> &Lexicon {
        &self.reader.tagger.vocabulary.lexicon
    }
}
