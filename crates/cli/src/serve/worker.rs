//! The one thread that runs the model, and the bounded queue before it.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::thread;

use axum::http::StatusCode;
use corrigo::{Corrector, Options};
use tokio::sync::{mpsc, oneshot};

use super::{Refusal, request::Request, response::answer};

/// The requests that may be arriving or waiting at once.
const QUEUE_LENGTH: usize = 64;

struct Task {
    /// It waits unparsed, since a parsed form can take many times the memory.
    form: Vec<u8>,
    reply: oneshot::Sender<Result<String, Refusal>>,
}

#[derive(Clone)]
pub struct Worker(mpsc::Sender<Task>);

/// A place in the queue.
pub struct Place<'a>(mpsc::Permit<'a, Task>);

impl Worker {
    pub fn start(corrector: &'static Corrector, options: Options) -> Self {
        let (sender, mut queue) = mpsc::channel(QUEUE_LENGTH);
        thread::spawn(move || {
            while let Some(Task { form, reply }) = queue.blocking_recv() {
                // An editor hangs up on a request once the user has typed on.
                if reply.is_closed() {
                    continue;
                }
                // A panic drops `reply`, which fails this request and no other.
                let work = || reply.send(check(corrector, &form, &options));
                let _ = catch_unwind(AssertUnwindSafe(work));
            }
        });
        Self(sender)
    }

    pub fn reserve(&self) -> Result<Place<'_>, Refusal> {
        let busy = |_| Refusal(StatusCode::SERVICE_UNAVAILABLE, "too many requests wait".into());
        self.0.try_reserve().map(Place).map_err(busy)
    }
}

impl Place<'_> {
    /// The answer as JSON.
    pub async fn check(self, form: Vec<u8>) -> Result<String, Refusal> {
        let (reply, answer) = oneshot::channel();
        self.0.send(Task { form, reply });
        answer.await.map_err(|_| failure("the check failed"))?
    }
}

fn check(corrector: &Corrector, form: &[u8], server: &Options) -> Result<String, Refusal> {
    let request = Request::parse(form)?;
    let options = request.options(server, corrector.has_fluent());
    let corrections = match request.across_paragraphs_only {
        true => Vec::new(),
        false => {
            pollster::block_on(corrector.check(&request.text.prose, &options)).map_err(failure)?
        }
    };
    Ok(answer(&request, &corrections, options.syntax))
}

fn failure(cause: impl ToString) -> Refusal {
    Refusal(StatusCode::INTERNAL_SERVER_ERROR, cause.to_string())
}
