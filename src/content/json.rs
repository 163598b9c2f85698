//! Reading a document into a tree, and finding the line of a path in it.
//!
//! `Value`'s own parser would keep the last of duplicate keys without a word, so the tree is built
//! from `RawValue`s, which also know where in the text they are.

use std::borrow::Cow;
use std::fmt;

use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Map, Value};

use super::document::Document;
use super::limits::{MAX_CONTAINERS, MAX_KEYS, MAX_NESTING, MAX_PROBLEMS};
use super::problem::Problem;
use crate::base::json::{members, syntax_fault, without_place};
use crate::base::text::decode;

/// A decoded document.
pub(super) struct Source<'a> {
    name: &'a str,
    text: Cow<'a, str>,
}

impl<'a> Source<'a> {
    pub(super) fn new(document: &'a Document) -> Result<Self, Problem> {
        match decode(&document.bytes) {
            Ok(text) => Ok(Self { name: &document.name, text }),
            Err(error) => Err(problem(&document.name, error.line, &[], error.to_string())),
        }
    }

    pub(super) fn problem(&self, line: usize, path: &[String], message: String) -> Problem {
        problem(self.name, line, path, message)
    }

    /// The document's object, with every key outside `extra` in lower case.
    /// `containers` counts the objects and lists of all the documents of a load.
    pub(super) fn parse(
        &self,
        sections: &str,
        containers: &mut usize,
        problems: &mut Vec<Problem>,
    ) -> Option<Value> {
        let root: &RawValue = serde_json::from_str(&self.text)
            .map_err(|error| {
                problems.push(self.problem(error.line().max(1), &[], self.syntax_message(&error)))
            })
            .ok()?;
        let mut reader = Reader { source: self, path: Vec::new(), containers, problems };
        if !root.get().starts_with('{') {
            reader
                .report(root, format_args!("expected an object with sections such as {sections}"));
            return None;
        }
        reader.value(root).filter(|_| *reader.containers <= MAX_CONTAINERS)
    }

    /// How many keys of a path the document has, and the line of the last of those.
    pub(super) fn locate(&self, path: &[String]) -> (usize, usize) {
        let Ok(mut raw) = serde_json::from_str::<&RawValue>(&self.text) else { return (0, 1) };
        let mut depth = 0;
        while let Some(found) = path.get(depth).and_then(|key| child(raw, key)) {
            (raw, depth) = (found, depth + 1);
        }
        (depth, self.line_of(raw))
    }

    fn line_of(&self, raw: &RawValue) -> usize {
        let offset = raw.get().as_ptr().addr() - self.text.as_ptr().addr();
        self.text[..offset].matches('\n').count() + 1
    }

    fn syntax_message(&self, error: &serde_json::Error) -> String {
        if self.text.trim().is_empty() {
            return "the file is empty; expected a JSON object".to_owned();
        }
        syntax_fault(&self.text, error)
    }
}

fn problem(file: &str, line: usize, path: &[String], message: String) -> Problem {
    Problem { file: file.to_owned(), line, path: path.join("."), message }
}

fn child<'a>(parent: &'a RawValue, key: &str) -> Option<&'a RawValue> {
    match members(parent.get(), MAX_KEYS) {
        Ok(entries) => {
            entries?.into_iter().find(|(name, _)| name.to_lowercase() == key).map(|(_, raw)| raw)
        }
        Err(_) => serde_json::from_str::<Vec<&RawValue>>(parent.get())
            .ok()?
            .get(key.parse::<usize>().ok()?)
            .copied(),
    }
}

/// Whether a path leads into the host's `extra`, where keys are not ids and keep their case.
pub(super) fn is_hosts(path: &[String]) -> bool {
    [path.first(), path.get(2)].into_iter().flatten().any(|key| key == "extra")
}

struct Reader<'a> {
    source: &'a Source<'a>,
    path: Vec<String>,
    containers: &'a mut usize,
    problems: &'a mut Vec<Problem>,
}

impl Reader<'_> {
    fn report(&mut self, raw: &RawValue, message: impl fmt::Display) {
        if self.problems.len() < MAX_PROBLEMS {
            self.problems.push(self.source.problem(
                self.source.line_of(raw),
                &self.path,
                message.to_string(),
            ));
        }
    }

    fn parsed<'r, T: Deserialize<'r>>(&mut self, raw: &'r RawValue) -> Option<T> {
        serde_json::from_str(raw.get())
            .map_err(|error| self.report(raw, without_place(&error)))
            .ok()
    }

    fn value(&mut self, raw: &RawValue) -> Option<Value> {
        if self.path.len() > MAX_NESTING {
            self.report(raw, format_args!("nested more than {MAX_NESTING} deep"));
            return None;
        }
        match raw.get().as_bytes()[0] {
            b'{' | b'[' if !self.has_room_for(raw) => None,
            b'{' => self.object(raw),
            b'[' => {
                let items: Vec<&RawValue> = self.parsed(raw)?;
                items
                    .into_iter()
                    .enumerate()
                    .map(|(index, item)| self.child(index.to_string(), item))
                    .collect()
            }
            // Checked here because serde_json takes `1e999` under `arbitrary_precision` alone.
            _ if raw.get().parse().is_ok_and(f64::is_infinite) => {
                self.report(raw, "the number is too large");
                None
            }
            _ => self.parsed(raw),
        }
    }

    /// Counts an object or a list. Only the first one too many is reported.
    fn has_room_for(&mut self, raw: &RawValue) -> bool {
        *self.containers += 1;
        if *self.containers == MAX_CONTAINERS + 1 {
            self.report(
                raw,
                format_args!("too large: the limit is {MAX_CONTAINERS} objects and lists in all"),
            );
        }
        *self.containers <= MAX_CONTAINERS
    }

    fn object(&mut self, raw: &RawValue) -> Option<Value> {
        let entries = members(raw.get(), MAX_KEYS).map_err(|error| without_place(&error));
        let entries = entries.and_then(|entries| {
            entries.ok_or(format!("an object may have at most {MAX_KEYS} keys"))
        });
        let entries = entries.map_err(|message| self.report(raw, message)).ok()?;
        let mut object = Map::new();
        for (written, raw) in entries {
            let key = if is_hosts(&self.path) { written.clone() } else { written.to_lowercase() };
            if object.contains_key(&key) {
                let aside = if key == written { "" } else { " (letter case makes no difference)" };
                self.report(raw, format_args!("`{written}` is given twice{aside}; keep one"));
            } else if let Some(value) = self.child(key.clone(), raw) {
                object.insert(key, value);
            }
        }
        Some(Value::Object(object))
    }

    fn child(&mut self, key: String, raw: &RawValue) -> Option<Value> {
        self.path.push(key);
        let value = self.value(raw);
        self.path.pop();
        value
    }
}
