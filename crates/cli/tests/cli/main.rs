//! Runs the `corrigo` binary with its built-in model. Each test starts the model once or twice.

mod bad_input;
mod eval;
mod findings;
mod fix;
mod folder;
mod limits;
mod pipes;
mod score;
mod serve;

const WRONG: &str = "I will recieve teh parcel tomorrow.";
const RIGHT: &str = "I will receive the parcel tomorrow.";
