//! Gathering the statements that come before a run begins.

use std::sync::Arc;

use bullet_heaven::limits::{MAX_DEPTH, MAX_PILOTS};
use bullet_heaven::text::advice;
use bullet_heaven::{Content, Mode, RunConfig};
use serde_json::{Value as Json, json};

use super::contents::{Contents, Layer};
use super::literals::{check_word, constant_number};
use super::scope::Scope;
use crate::diagnostic::Diagnostic;
use crate::dialect::SetUp;
use crate::sections::{Section, by_key, by_noun};
use crate::source::{Sources, Span};
use crate::syntax::tree::{Expr, Filling, Part, Term, filling};

/// How many values one `set` may hold once its variables are followed.
const MAX_SET_VALUES: usize = 1000;

type Id = Option<(Arc<str>, Span)>;

#[derive(Default)]
pub(super) struct Settings {
    pub seed: Option<u64>,
    pub mode: Mode,
    /// What chose the mode.
    pub mode_span: Option<Span>,
    pilots: Option<usize>,
    endless: Option<Span>,
    reshuffled: Option<Span>,
    depth: Option<(u32, Span)>,
    /// Whether the matrix has given the seed.
    pub is_seeded: bool,
    difficulty: Id,
    stage: Id,
    /// By seat.
    ships: [Id; MAX_PILOTS],
    layers: Vec<(Layer, Span)>,
    /// Definitions of which `set` changes a field, and those that it writes whole.
    changed: Vec<(&'static Section, Arc<str>, Span)>,
    written: Vec<(&'static str, Arc<str>)>,
}

/// Where a set-up statement stands.
#[derive(Clone, Copy)]
pub(super) struct Place<'a> {
    pub span: Span,
    pub scope: Scope<'a>,
    pub seat: Option<usize>,
    pub sources: &'a Sources,
}

impl Settings {
    pub(super) fn add<'a>(
        &mut self,
        kind: SetUp,
        parts: &'a [Part],
        place: Place<'a>,
    ) -> Result<(), Diagnostic> {
        if place.seat.is_some() && kind != SetUp::Ship {
            return Err(Diagnostic::new(
                place.span,
                "this is set up for the whole run, and not for one pilot",
            )
            .help("leave out `pilot N:`"));
        }
        match parts {
            _ if kind == SetUp::Set => self.set(parts, place.span, place.scope),
            [_, Part::Slot(_, Filling::Expr(expr))] => self.add_simple(kind, expr, place),
            _ => {
                *if kind == SetUp::Endless { &mut self.endless } else { &mut self.reshuffled } =
                    Some(place.span);
                Ok(())
            }
        }
    }

    fn add_simple<'a>(
        &mut self,
        kind: SetUp,
        expr: &'a Expr,
        place: Place<'a>,
    ) -> Result<(), Diagnostic> {
        let Place { span, scope, seat, sources } = place;
        let (id, path) = (
            || scope.word(expr, "an id").map(Some),
            || scope.text(expr).map(|path| sources.beside(span, &path)),
        );
        match kind {
            SetUp::Seed if self.is_seeded && self.seed != Some(seed(expr, scope)?) => {
                let mistake =
                    Diagnostic::new(span, "the variable `seed` has already seeded this case");
                return Err(mistake.help("remove this line, or rename the variable"));
            }
            SetUp::Seed => self.seed = Some(seed(expr, scope)?),
            SetUp::Mode => {
                let (mode, span) = scope.word(expr, "a mode")?;
                let unknown = Diagnostic::new(span, format!("there is no mode `{mode}`"))
                    .help(advice(&mode, ["sandbox", "survival", "story", "dungeon"]));
                self.mode = serde_json::from_value(json!(*mode)).map_err(|_| unknown)?;
                self.mode_span = Some(span);
            }
            SetUp::Pilots => self.pilots = Some(seat_number(expr, scope)?),
            SetUp::Depth => {
                self.depth = Some((counted_to(MAX_DEPTH, "depths", expr, scope)?, span))
            }
            SetUp::Difficulty => self.difficulty = id()?,
            SetUp::Stage => self.stage = id()?,
            SetUp::Ship => self.ships[seat.unwrap_or(0)] = id()?,
            SetUp::Patch => self.layers.push((Layer::Patch(path()?), span)),
            SetUp::Content => {
                self.layers.retain(|(layer, _)| !matches!(layer, Layer::Base(_)));
                self.layers.insert(0, (Layer::Base(path()?), span));
            }
            SetUp::Story => self.layers.push((Layer::Story(path()?), span)),
            SetUp::Set | SetUp::Endless | SetUp::Reshuffled => {}
        }
        Ok(())
    }

    fn set<'a>(
        &mut self,
        parts: &'a [Part],
        span: Span,
        scope: Scope<'a>,
    ) -> Result<(), Diagnostic> {
        let Some(Filling::Path(keys)) = filling(parts, "path") else { return Ok(()) };
        let keys = keys
            .iter()
            .map(|key| scope.follow(key).map(|(key, _)| (key.it.to_string(), key.span)))
            .collect::<Result<Vec<_>, _>>()?;
        let value = match filling(parts, "value") {
            Some(Filling::Expr(expr)) => to_json(expr, scope, &mut { MAX_SET_VALUES })?.to_string(),
            Some(Filling::Json(json)) => json.it.to_string(),
            _ => return Ok(()),
        };
        if let [(section, _), (id, id_span), fields @ ..] = &keys[..]
            && let Some(section) = by_key(section)
        {
            match fields {
                [] => self.written.push((section.key, id.as_str().into())),
                _ => self.changed.push((section, id.as_str().into(), *id_span)),
            }
        }
        // Built as text, so that the loader sees the author's own JSON, duplicate keys and all.
        let patch =
            keys.iter().rev().fold(value, |inner, (key, _)| format!("{{{}:{inner}}}", json!(key)));
        self.layers.push((Layer::Set(patch), span));
        Ok(())
    }

    pub(super) fn content(&self, contents: &mut Contents<'_>) -> Result<Content, Vec<Diagnostic>> {
        // A merge patch would take a misspelt id for a new definition, and the case would test the old one.
        let is_written =
            |section: &Section, id: &Arc<str>| self.written.contains(&(section.key, id.clone()));
        let files: Vec<_> = self
            .layers
            .iter()
            .filter(|(layer, _)| !matches!(layer, Layer::Set(_)))
            .cloned()
            .collect();
        if let Ok(before) = contents.load(&files) {
            let changed = self.changed.iter().filter(|(section, id, _)| !is_written(section, id));
            let unknown = changed.filter_map(|(section, id, span)| {
                let mistake = check_word(&before, &[section], &[], id, *span).err()?;
                Some(mistake.note(
                    "note",
                    format!("to add one, first write `set {}.{id} = {{}}`", section.key),
                ))
            });
            if let unknown @ [_, ..] = &unknown.collect::<Vec<_>>()[..] {
                return Err(unknown.to_vec());
            }
        }
        contents.load(&self.layers)
    }

    pub(super) fn config(&self, content: &Content) -> Result<RunConfig, Diagnostic> {
        let checked = |noun: &str, id: &Id| -> Result<Option<String>, Diagnostic> {
            let sections: Vec<_> = by_noun(noun).into_iter().collect();
            id.as_ref()
                .map(|(id, span)| {
                    check_word(content, &sections, &[], id, *span).map(|()| id.to_string())
                })
                .transpose()
        };
        let pilots = self.pilots.unwrap_or(1);
        if let Some((_, span)) = self.ships[pilots..].iter().flatten().next() {
            return Err(Diagnostic::new(
                *span,
                "this ship is for a pilot that the run does not have",
            )
            .help("raise `pilots`"));
        }
        let told =
            self.mode_span.filter(|_| self.mode == Mode::Story).map(|span| (span, content.story()));
        if let Some((span, Err(error))) = told {
            return Err(Diagnostic::new(span, format!("this needs a story: {error}"))
                .help("name one with `story \"file\"`, or choose another `mode`"));
        }
        if let Some(span) =
            self.mode_span.filter(|_| self.mode == Mode::Dungeon && !content.has_dungeon())
        {
            return Err(Diagnostic::new(span, "the content has no `dungeon`")
                .help("give it one, or choose another `mode`"));
        }
        let of_survival = self.stage.as_ref().map(|&(_, span)| span).or(self.endless);
        for (mode, span) in [
            (Mode::Survival, of_survival),
            (Mode::Story, self.reshuffled),
            (Mode::Dungeon, self.depth.map(|(_, span)| span)),
        ] {
            if let Some(span) = span.filter(|_| self.mode != mode) {
                return Err(Diagnostic::new(
                    span,
                    format!("this would do nothing in a {} run", self.mode),
                )
                .help(format!("add `mode {mode}`")));
            }
        }
        let mut config = RunConfig::new(self.mode, self.seed.unwrap_or(1))
            .pilots(pilots)
            .endless(self.endless.is_some());
        config = self.reshuffled.map(|_| true).into_iter().fold(config, RunConfig::reshuffled);
        config = self.depth.map(|(depth, _)| depth).into_iter().fold(config, RunConfig::depth);
        config = checked("difficulty", &self.difficulty)?
            .into_iter()
            .fold(config, RunConfig::difficulty);
        config = checked("stage", &self.stage)?.into_iter().fold(config, RunConfig::stage);
        config = checked("ship", &self.ships[0])?.into_iter().fold(config, RunConfig::ship);
        for (seat, ship) in self.ships.iter().enumerate().take(pilots).skip(1) {
            config = checked("ship", ship)?
                .into_iter()
                .fold(config, |config, ship| config.ship_of(seat, ship));
        }
        Ok(config)
    }
}

/// A seed is read from its digits, since not every one is exact as a float.
pub(super) fn seed<'a>(expr: &'a Expr, scope: Scope<'a>) -> Result<u64, Diagnostic> {
    let written = match &scope.follow(expr)?.0.it {
        Term::Number(digits, _) => digits.replace('_', "").parse().ok(),
        _ => None,
    };
    let computed = || {
        constant_number(expr, scope)
            .filter(|seed| seed.fract() == 0.0 && (0.0..9e15).contains(seed))
            .map(|seed| seed as u64)
    };
    written.or_else(computed).ok_or_else(|| {
        Diagnostic::new(expr.span, "a seed is a whole number from 0")
            .help("write one such as `seed 7`")
    })
}

/// A count of pilots, or the number of one.
pub(super) fn seat_number<'a>(expr: &'a Expr, scope: Scope<'a>) -> Result<usize, Diagnostic> {
    counted_to(MAX_PILOTS as u32, "pilots", expr, scope).map(|number| number as usize)
}

fn counted_to<'a>(
    most: u32,
    things: &str,
    expr: &'a Expr,
    scope: Scope<'a>,
) -> Result<u32, Diagnostic> {
    let number = constant_number(expr, scope)
        .filter(|number| number.fract() == 0.0 && (1.0..=most.into()).contains(number));
    let wrong = || {
        Diagnostic::new(expr.span, format!("{things} are counted from 1 to {most}"))
            .help("write a plain number in that range")
    };
    number.map(|number| number as u32).ok_or_else(wrong)
}

/// A duration becomes seconds, and a word text.
fn to_json<'a>(expr: &'a Expr, scope: Scope<'a>, budget: &mut usize) -> Result<Json, Diagnostic> {
    let (expr, scope) = scope.follow(expr)?;
    *budget = budget.checked_sub(1).ok_or_else(|| {
        Diagnostic::new(expr.span, "this value is too large").help("put it in a patch file")
    })?;
    Ok(match (&expr.it, expr.it.bare_word().map(|word| &**word)) {
        (_, Some("null")) => Json::Null,
        (_, Some(flag @ ("true" | "false"))) => json!(flag == "true"),
        (_, Some(word)) => json!(word),
        (Term::Text(text), _) => json!(**text),
        (Term::List(items), _) => {
            items.iter().map(|item| to_json(item, scope, budget)).collect::<Result<_, _>>()?
        }
        _ => json!(constant_number(expr, scope).ok_or_else(|| {
            Diagnostic::new(expr.span, "`set` takes a value that is known before the run")
                .help("write a number, a word, text, a `[list]` or a JSON `{ object }`")
        })?),
    })
}
