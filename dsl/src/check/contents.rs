//! Loading the content that a case sets up, once for all the cases that share it.

use std::collections::BTreeMap;
use std::path::PathBuf;

use bullet_heaven::{Content, ContentError, Document};

use super::files::read_named;
use crate::diagnostic::Diagnostic;
use crate::limits::MAX_CONTENTS;
use crate::resolver::Resolver;
use crate::source::Span;

/// The names of patches that `set` makes begin with this, and end with their place among the layers.
const SET: &str = "set ";

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Layer {
    Base(PathBuf),
    Patch(PathBuf),
    Story(PathBuf),
    /// A patch, as JSON.
    Set(String),
}

pub(super) struct Contents<'a> {
    pub default: &'a Content,
    pub resolver: &'a dyn Resolver,
    pub loaded: BTreeMap<Vec<Layer>, Result<Content, ContentError>>,
}

impl Contents<'_> {
    /// A base, if there is one, comes first.
    pub(super) fn load(&mut self, layers: &[(Layer, Span)]) -> Result<Content, Vec<Diagnostic>> {
        let Some(&(_, last)) = layers.last() else { return Ok(self.default.clone()) };
        let key: Vec<Layer> = layers.iter().map(|(layer, _)| layer.clone()).collect();
        let loaded = match self.loaded.get(&key) {
            Some(loaded) => loaded.clone(),
            None if self.loaded.len() >= MAX_CONTENTS => {
                let message =
                    format!("the file sets up more than {MAX_CONTENTS} different contents");
                return Err(vec![
                    Diagnostic::new(last, message).help("use a smaller matrix, or split the file"),
                ]);
            }
            None => {
                let loaded = self.read(layers).map_err(|mistake| vec![mistake])?;
                self.loaded.entry(key).or_insert(loaded).clone()
            }
        };
        loaded.map_err(|error| {
            error.problems().iter().map(|problem| blame(problem, layers, last)).collect()
        })
    }

    fn read(&self, layers: &[(Layer, Span)]) -> Result<Result<Content, ContentError>, Diagnostic> {
        let document = |(place, (layer, span)): (usize, &(Layer, Span))| match layer {
            Layer::Base(path) | Layer::Patch(path) | Layer::Story(path) => {
                Ok(Document::new(path.to_string_lossy(), read_named(self.resolver, path, *span)?))
            }
            Layer::Set(json) => Ok(Document::new(format!("{SET}{place}"), json.as_str())),
        };
        let (stories, rest): (Vec<_>, Vec<_>) =
            layers.iter().enumerate().partition(|(_, (layer, _))| matches!(layer, Layer::Story(_)));
        let mut documents =
            rest.into_iter().map(document).collect::<Result<Vec<_>, Diagnostic>>()?;
        let story = stories.last().copied().map(document).transpose()?;
        let content = match layers[0].0 {
            Layer::Base(_) => Content::load(documents.remove(0), documents),
            _ => self.default.patched(documents),
        };
        Ok(content.and_then(|content| {
            story.into_iter().try_fold(content, |content, story| content.with_story(story))
        }))
    }
}

/// Puts a problem of content at the statement that brought it in.
fn blame(problem: &bullet_heaven::Problem, layers: &[(Layer, Span)], last: Span) -> Diagnostic {
    if let Some((_, span)) =
        problem.file.strip_prefix(SET).and_then(|place| layers.get(place.parse::<usize>().ok()?))
    {
        return Diagnostic::new(*span, format!("{}: {}", problem.path, problem.message))
            .help("the content reference lists every field and its range");
    }
    let names = |layer: &Layer| matches!(layer, Layer::Base(path) | Layer::Patch(path) | Layer::Story(path) if path.to_string_lossy() == problem.file);
    let span = layers.iter().find(|(layer, _)| names(layer)).map_or(last, |&(_, span)| span);
    Diagnostic::new(span, problem.to_string())
        .help("mend the content file, or the patch that breaks it")
}
