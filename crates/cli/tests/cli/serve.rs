use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, ChildStderr};
use std::thread;

use serde_json::{Value, json};
use ureq::http::Response;

use crate::WRONG;
use crate::folder::Folder;

struct Server {
    process: Child,
    log: BufReader<ChildStderr>,
    address: String,
    agent: ureq::Agent,
}

type Pairs<'a> = &'a [(&'a str, &'a str)];

impl Server {
    fn start(options: &str) -> Self {
        let arguments = format!("serve --port 0 --backend cpu {options}");
        let mut process = Folder::with(&[]).command(arguments.trim()).spawn().unwrap();
        let (mut log, mut line) = (BufReader::new(process.stderr.take().unwrap()), String::new());
        log.read_line(&mut line).unwrap();
        let agent = ureq::config::Config::builder().http_status_as_error(false).proxy(None);
        let address = line.split('/').nth(2).unwrap_or_default().into();
        let server = Self { process, log, address, agent: agent.build().into() };
        assert!(line.starts_with("Listening on http://127.0.0.1:"), "{line}");
        server
    }

    fn url(&self) -> String {
        format!("http://{}/v2/check", self.address)
    }

    fn post(&self, headers: Pairs, form: Pairs) -> Response<String> {
        let request = self.agent.post(self.url());
        let request =
            headers.iter().fold(request, |request, &(key, value)| request.header(key, value));
        let response = request.send_form(form.iter().copied()).unwrap();
        response.map(|mut body| body.read_to_string().unwrap())
    }

    fn check(&self, form: Pairs) -> Value {
        let response = self.post(&[], &[&[("language", "en-US")], form].concat());
        assert_eq!(response.status(), 200, "{response:?}");
        response.body().parse().unwrap()
    }

    /// Each match is its offset, its length and its first replacement.
    #[track_caller]
    fn check_matches(&self, form: Pairs, expected: Value) {
        let answer = self.check(form);
        let brief =
            |it: &Value| json!([it["offset"], it["length"], it["replacements"][0]["value"]]);
        assert_eq!(
            answer["matches"].as_array().unwrap().iter().map(brief).collect::<Value>(),
            expected
        );
    }

    #[track_caller]
    fn check_refusal(&self, form: Pairs, status: u16, cause: &str) {
        let response = self.post(&[], form);
        assert!(response.status() == status && response.body().contains(cause), "{response:?}");
    }

    #[track_caller]
    fn check_access(&self, header: &str, value: &str, status: u16) {
        let response = self.post(&[(header, value)], &[("language", "en"), ("text", "")]);
        assert_eq!(response.status(), status);
        let allowed = response.headers().get("access-control-allow-origin");
        assert_eq!(
            allowed.is_some_and(|origin| origin == value),
            header == "Origin" && status == 200
        );
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

#[test]
fn matches_count_utf16_and_obey_the_request() {
    let mut server = Server::start("");
    let text = ("text", &*format!("🎉 {WRONG}"));
    let both = json!([[10, 7, "receive"], [18, 3, "the"]]);
    server.check_matches(&[text], both.clone());
    server.check_matches(&[text, ("level", "picky"), ("disabledCategories", "CASING")], both);
    server.check_matches(&[text, ("mode", "textLevelOnly")], json!([]));

    let typo = ("text", "I will recieve it tomorrow.");
    let found = &server.check(&[typo])["matches"][0];
    assert_eq!(found["context"], json!({"text": typo.1, "offset": 7, "length": 7}));
    assert_eq!([&found["sentence"], &found["rule"]["issueType"]], [typo.1, "misspelling"]);
    let (rule, only) = (found["rule"]["id"].as_str().unwrap(), ("enabledOnly", "true"));
    server.check_matches(&[typo, ("disabledRules", &format!("OTHER,{rule}"))], json!([]));
    server.check_matches(&[typo, ("disabledCategories", "TYPOS")], json!([]));
    server.check_matches(&[typo, only, ("enabledCategories", "GRAMMAR")], json!([]));
    server.check_matches(&[typo, only, ("enabledRules", rule)], json!([[7, 7, "receive"]]));

    let data = json!({"annotation": [
        {"markup": "<p id='teh🎉'>", "interpretAs": "\n\n"}, {"text": "I will "},
        {"markup": "<b>"}, {"text": "recieve"}, {"markup": "</b>"}, {"text": " it tomorrow."},
    ]});
    server.check_matches(&[("data", &data.to_string())], json!([[24, 7, "receive"]]));

    server.process.kill().unwrap();
    let mut log = String::new();
    server.log.read_to_string(&mut log).unwrap();
    assert_eq!(log, "");
}

#[test]
fn many_clients_each_get_their_own_answer() {
    let server = &Server::start("");
    thread::scope(|scope| {
        for n in 0..32 {
            let text = "\n".repeat(n) + WRONG;
            let expected = json!([[n + 7, 7, "receive"], [n + 15, 3, "the"]]);
            scope.spawn(move || server.check_matches(&[("text", &text)], expected));
        }
    });
}

#[test]
fn only_english_requests_from_this_machines_programs_are_served() {
    let server = Server::start("--allow-host desk.test --allow-origin https://notes.test");
    let (english, text) = (("language", "en"), ("text", "Hallo."));
    server.check_refusal(&[("language", "de-DE"), text], 400, "only English");
    server.check_refusal(&[text], 400, "`language` is missing");
    server.check_refusal(&[english], 400, "either `text` or `data`");
    server.check_refusal(&[english, ("data", r#"{"annotation":[{}]}"#)], 400, "part 0 needs");
    server.check_refusal(&[english, ("text", &"a".repeat(9 << 20))], 413, "over the limit");
    let auto = [("language", "auto"), ("preferredVariants", "de-DE,en-GB"), ("text", "")];
    assert_eq!(server.check(&auto)["language"]["code"], "en-GB");

    let mut by_query = server.agent.get(server.url() + "?language=en-NZ&text=").call().unwrap();
    assert!(by_query.body_mut().read_to_string().unwrap().contains("New Zealand"));

    server.check_access("Host", "localhost:8081", 200);
    server.check_access("Host", "desk.test:8081", 200);
    server.check_access("Host", "localhost.other.test", 403);
    server.check_access("Origin", "moz-extension://0a1b", 200);
    server.check_access("Origin", "https://notes.test", 200);
    server.check_access("Origin", "https://notes.test.other.test", 403);
    server.check_access("Origin", "null", 403);
    server.check_access("Sec-Fetch-Site", "cross-site", 403);
}

#[test]
fn a_full_queue_refuses_at_once() {
    let server = Server::start("");
    let head = "POST /v2/check HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\
                Expect: 100-continue\r\n\r\n";
    let hold_a_place = |_| {
        let mut stream = TcpStream::connect(&server.address).unwrap();
        stream.write_all(head.as_bytes()).unwrap();
        // The server asks for the body once the request has its place.
        stream.read_exact(&mut [0]).unwrap();
        stream
    };
    let _waiting: Vec<_> = (0..64).map(hold_a_place).collect();
    server.check_refusal(&[("language", "en"), ("text", "")], 503, "too many requests");
}
