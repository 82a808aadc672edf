/// Why a model cannot be loaded or run.
#[derive(Debug, thiserror::Error)]
pub enum ModelError {
    #[error("cannot read {file}: {cause}")]
    Unreadable { file: String, cause: std::io::Error },
    #[error("{file} is damaged: {cause}")]
    Damaged { file: String, cause: String },
    #[error("bundle.json has format {0}, which needs a newer Corrigo")]
    NewerFormat(u32),
    #[error("bundle.json does not describe {kind}: {cause}")]
    WrongKind { kind: &'static str, cause: String },
    #[error("the weights do not fit the model: {name} {cause}")]
    Weight { name: String, cause: String },
    #[error("the tokenizer failed: {0}")]
    Tokenizer(String),
    #[error("no GPU is available: {0}")]
    NoGpu(String),
    #[error("the device failed: {0}")]
    Device(String),
}

impl ModelError {
    pub(crate) fn damaged(file: &str, cause: impl ToString) -> Self {
        Self::Damaged { file: file.into(), cause: cause.to_string() }
    }
}
