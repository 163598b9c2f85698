//! From documents to content: decode, parse, patch, read, and say where each fault is.

use serde_json::Value;

use super::compiled::Defs;
use super::directory::Directory;
use super::document::Document;
use super::json::Source;
use super::limits::{MAX_CONTENT_BYTES, MAX_PATCHES, MAX_PROBLEMS};
use super::problem::{ContentError, Fault, Faults, Problem};
use super::{implied, patch, read};

pub(super) struct Loaded {
    /// The content file, and then its patches.
    pub documents: Vec<Document>,
    pub directory: Directory,
    pub defs: Defs,
    pub extra: Value,
}

pub(super) fn load(documents: Vec<Document>) -> Result<Loaded, ContentError> {
    let only = |problem| ContentError(vec![problem]);
    check_size(&documents).map_err(only)?;
    let sources = documents.iter().map(Source::new).collect::<Result<Vec<_>, _>>().map_err(only)?;
    let mut problems = Vec::new();
    let Some(Value::Object(mut root)) = merged(&sources, &mut problems) else {
        return Err(capped(problems));
    };
    implied::add(&mut root);
    let extra = root.remove("extra").unwrap_or_default();

    let mut faults = Faults::default();
    let (directory, catalog) = read::definitions(root, &mut faults);
    problems.extend(faults.found.into_iter().map(|fault| locate(&sources, fault)));
    if !problems.is_empty() {
        return Err(capped(problems));
    }
    Ok(Loaded { defs: Defs::new(&directory, catalog), directory, extra, documents })
}

pub(super) fn capped(mut problems: Vec<Problem>) -> ContentError {
    problems.truncate(MAX_PROBLEMS);
    ContentError(problems)
}

pub(super) fn check_size(documents: &[Document]) -> Result<(), Problem> {
    let mut bytes = 0;
    for (patches, document) in documents.iter().enumerate() {
        bytes += document.bytes.len();
        if bytes > MAX_CONTENT_BYTES || patches > MAX_PATCHES {
            let megabytes = MAX_CONTENT_BYTES >> 20;
            let message = format!(
                "too large: content may be {megabytes} MiB in all, with up to {MAX_PATCHES} patches"
            );
            return Err(Problem {
                file: document.name.clone(),
                line: 1,
                path: String::new(),
                message,
            });
        }
    }
    Ok(())
}

/// The first document with the rest merged in, if all are JSON objects.
fn merged(sources: &[Source<'_>], problems: &mut Vec<Problem>) -> Option<Value> {
    let mut containers = 0;
    let parse =
        |source: &Source<'_>| source.parse("`enemies` and `weapons`", &mut containers, problems);
    let trees: Vec<Option<Value>> = sources.iter().map(parse).collect();
    let mut trees = trees.into_iter().collect::<Option<Vec<Value>>>()?.into_iter().zip(sources);
    let (mut content, _) = trees.next()?;
    for (tree, source) in trees {
        let mut faults = Faults::default();
        patch::apply(&mut content, &tree, &mut faults);
        let room = MAX_PROBLEMS.saturating_sub(problems.len());
        problems.extend(
            faults
                .found
                .into_iter()
                .take(room)
                .map(|fault| locate(std::slice::from_ref(source), fault)),
        );
    }
    Some(content)
}

/// Blames the document that has most of the path, and of those the last, since its word stood.
pub(super) fn locate(sources: &[Source<'_>], fault: Fault) -> Problem {
    let places = sources.iter().map(|source| (source, source.locate(&fault.path)));
    let (source, (_, line)) =
        places.max_by_key(|&(_, (depth, _))| depth).expect("there is always a content file");
    let is_patched_later = sources.last().is_some_and(|last| !std::ptr::eq(last, source));
    source.problem(
        line,
        &fault.path,
        fault.message + if is_patched_later { " (with the later patches applied)" } else { "" },
    )
}
