//! The parameters of `/v2/check`.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use corrigo::{Options, Syntax};

use super::{Refusal, language::Language, marked::Marked};

/// How far `level=picky` lowers the caution.
const PICKINESS: f32 = 0.5;

pub struct Request {
    pub text: Marked,
    pub language: Language,
    pub filter: Filter,
    /// The client has marked the markup itself.
    annotated: bool,
    picky: bool,
    /// Some clients ask twice: for rules within paragraphs, and for rules across them.
    pub across_paragraphs_only: bool,
}

/// Which rules and categories a client wants, by their ids.
pub struct Filter {
    enabled_rules: HashSet<String>,
    disabled_rules: HashSet<String>,
    enabled_categories: HashSet<String>,
    disabled_categories: HashSet<String>,
    enabled_only: bool,
}

impl Request {
    /// Unknown parameters are ignored, as clients send many. Of two with one name, the last counts.
    pub fn parse(form: &[u8]) -> Result<Self, Refusal> {
        let form: HashMap<_, _> = form_urlencoded::parse(form).collect();
        let get = |name: &str| form.get(name).map(Cow::as_ref);
        let list = |name| {
            let items = get(name).unwrap_or_default().split(',');
            items.map(str::trim).filter(|item| !item.is_empty())
        };
        let ids = |name| list(name).map(str::to_uppercase).collect();
        let text = match (get("text"), get("data")) {
            (Some(text), None) => Marked::from_text(text),
            (None, Some(data)) => Marked::from_data(data)?,
            _ => return Err(Refusal::bad_request("send either `text` or `data`, form-encoded")),
        };
        let language = get("language")
            .ok_or_else(|| Refusal::bad_request("`language` is missing; use auto, en or en-*"))?;
        let filter = Filter {
            enabled_rules: ids("enabledRules"),
            disabled_rules: ids("disabledRules"),
            enabled_categories: ids("enabledCategories"),
            disabled_categories: ids("disabledCategories"),
            enabled_only: matches!(get("enabledOnly"), Some("true" | "yes")),
        };
        if filter.enabled_only && filter.enabled_rules.len() + filter.enabled_categories.len() == 0
        {
            return Err(Refusal::bad_request("`enabledOnly` needs enabled rules or categories"));
        }
        Ok(Self {
            text,
            language: Language::choose(language, list("preferredVariants"))?,
            filter,
            annotated: get("data").is_some(),
            picky: get("level") == Some("picky"),
            across_paragraphs_only: get("mode") == Some("textLevelOnly"),
        })
    }

    /// The server's options as this request changes them.
    pub fn options(&self, server: &Options, has_fluent: bool) -> Options {
        Options {
            syntax: if self.annotated { Syntax::Plain } else { server.syntax },
            caution: server.caution - if self.picky { PICKINESS } else { 0.0 },
            fluent: server.fluent || self.picky && has_fluent,
            dialect: self.language.dialect,
            ..server.clone()
        }
    }
}

impl Filter {
    pub fn allows(&self, rule: &str, category: &str) -> bool {
        let by_category = !self.disabled_categories.contains(category)
            && (!self.enabled_only || self.enabled_categories.contains(category));
        !self.disabled_rules.contains(rule) && (by_category || self.enabled_rules.contains(rule))
    }
}
