//! The statements and values that scenarios may use.

use std::fmt;
use std::sync::Arc;

use bullet_heaven::{Content, Refusal};
use strum::VariantNames;

use crate::args::Args;
use crate::form::{self, BadForm, Form, Piece, Slot};
use crate::play::Run;
use crate::sections;
use crate::stop::Stop;
use crate::value::{Type, Value};

pub(crate) type Action = Arc<dyn Fn(&mut Run, &Args<'_>) -> Result<(), Stop> + Send + Sync>;
pub(crate) type Reader = Arc<dyn Fn(&Run, &Args<'_>) -> Result<Value, Stop> + Send + Sync>;
pub(crate) type Hook = Arc<dyn Fn(&mut Run) -> Result<(), Stop> + Send + Sync>;

/// What a statement does.
#[derive(Clone)]
pub(crate) enum Meaning {
    Item(Item),
    SetUp(SetUp),
    Control(Control),
    Teaching(Teaching),
    Action(Action),
}

/// What stands at the top of a file.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Item {
    Scenario,
    Tutorial,
    Define,
    Include,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum SetUp {
    Seed,
    Mode,
    Difficulty,
    Stage,
    Ship,
    Pilots,
    Endless,
    Reshuffled,
    Depth,
    Story,
    Content,
    Patch,
    Set,
}

/// What takes time, checks, or bears on other statements.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Control {
    Let,
    Expect,
    Always,
    Until,
    Pin,
    Refuse,
    Wait,
    Idle,
    Goto,
    Repeat,
    Pilot,
}

/// What only a tutorial has.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Teaching {
    Lesson,
    Objective,
    Solve,
    Whenever,
}

/// Something that can be read: `kills`, `enemies(KIND)`, `offer.cards` or `NAME.hp`.
#[derive(Clone)]
pub(crate) struct Reading {
    /// What it is a field of, if it is one of a name.
    pub base: Option<Slot>,
    pub name: String,
    pub parameters: Vec<Slot>,
    pub result: Type,
    pub usage: String,
    pub read: Reader,
}

/// The language, with a game's content and any statements, values and per-tick logic of a host's own.
///
/// ```
/// use bullet_heaven::{Content, Edit};
/// use bullet_heaven_dsl::{Dialect, Type};
///
/// let mut dialect = Dialect::new(Content::bundled());
/// dialect.statement("pay <amount:whole>", |run, args| run.edit(Edit::TakeGold(args.get("amount")?)).map(drop))?;
/// dialect.value("is_rich", Type::Condition, |run, _| Ok((run.sim().gold() >= 100).into()))?;
///
/// let text = "scenario \"paying\" {\n give gold 150\n pay 60\n expect not is_rich\n refuse pay 100\n}";
/// for case in dialect.compile("shop.scn", text)?.cases() {
///     assert_eq!(case.run(Default::default()).failure(), None);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Dialect {
    pub(crate) content: Content,
    pub(crate) forms: Vec<Form>,
    /// One for each form.
    pub(crate) meanings: Vec<Meaning>,
    /// How many of the forms are the language's own.
    pub(crate) built_in: usize,
    pub(crate) readings: Vec<Reading>,
    pub(crate) reasons: Vec<String>,
    pub(crate) hooks: Vec<Hook>,
}

impl Dialect {
    pub(crate) fn empty(content: Content) -> Self {
        let reasons = Refusal::VARIANTS.iter().map(ToString::to_string).collect();
        Self {
            content,
            forms: Vec::new(),
            meanings: Vec::new(),
            built_in: 0,
            readings: Vec::new(),
            reasons,
            hooks: Vec::new(),
        }
    }

    /// Adds a statement, such as `teleport <who:target> to <place:point> [quietly]`. The manual's
    /// reference lists the kinds of slot. It is parsed, checked, formatted and explained from that form.
    pub fn statement(
        &mut self,
        form: &str,
        action: impl Fn(&mut Run, &Args<'_>) -> Result<(), Stop> + Send + Sync + 'static,
    ) -> Result<(), BadForm> {
        fn is_structural(piece: &Piece) -> bool {
            match piece {
                Piece::Slot(slot) => slot.kind.is_structural(),
                Piece::Options(groups) => groups.iter().flatten().any(is_structural),
                Piece::Keyword(_) => false,
            }
        }
        if Form::new(form)?.pieces.iter().any(is_structural) {
            return Err(BadForm(format!(
                "`{form}` has a slot that only the language's own statements can have"
            )));
        }
        self.add(form, Meaning::Action(Arc::new(action)))
    }

    pub(crate) fn add(&mut self, form: &str, meaning: Meaning) -> Result<(), BadForm> {
        let form = Form::new(form)?;
        if self.forms.iter().any(|known| known.usage == form.usage) {
            return Err(BadForm(format!("there is already a statement `{}`", form.usage)));
        }
        self.forms.push(form);
        self.meanings.push(meaning);
        Ok(())
    }

    /// Adds a value, such as `wave`, `price(<weapon>)`, `shop.cards` or `<it:foe>.bounty`.
    pub fn value(
        &mut self,
        form: &str,
        result: Type,
        read: impl Fn(&Run, &Args<'_>) -> Result<Value, Stop> + Send + Sync + 'static,
    ) -> Result<(), BadForm> {
        if let Type::Id(section) = result
            && sections::by_key(section).is_none()
        {
            return Err(BadForm(format!(
                "`{form}` gives an id of `{section}`, which is no section's key"
            )));
        }
        let (base, rest) = match form.split_once(">.") {
            Some((base, rest)) => (Some(Slot::new(&format!("{base}>"))?), rest),
            None => (None, form),
        };
        let (name, parameters) =
            rest.strip_suffix(')').and_then(|rest| rest.split_once('(')).unwrap_or((rest, ""));
        let parameters = parameters
            .split(',')
            .map(str::trim)
            .filter(|slot| !slot.is_empty())
            .map(Slot::new)
            .collect::<Result<Vec<_>, _>>()?;
        // `enemies in(<area>)` is how the operator `in` finds its reading.
        let usage = form::usage(form)?.replace(" in((x, y, w, h))", " in (x, y, w, h)");
        if self.readings.iter().any(|known| known.usage == usage)
            || parameters.iter().chain(&base).any(|slot| slot.kind.is_structural())
        {
            return Err(BadForm(format!(
                "`{usage}` is taken, or has a slot that a value cannot have"
            )));
        }
        self.readings.push(Reading {
            base,
            name: name.to_lowercase(),
            parameters,
            result,
            usage,
            read: Arc::new(read),
        });
        Ok(())
    }

    /// Lets `because` name a reason that the host's statements [refuse](Stop::refused) with.
    pub fn reason(&mut self, reason: &str) {
        let reason = reason.to_lowercase();
        if !self.reasons.contains(&reason) {
            self.reasons.push(reason);
        }
    }

    /// Runs the host's own logic after every tick, before any check. It reads the tick's events and answers with edits.
    /// Once the run has ended, an edit is refused, which stops the logic and fails nothing.
    pub fn each_tick(
        &mut self,
        logic: impl Fn(&mut Run) -> Result<(), Stop> + Send + Sync + 'static,
    ) {
        self.hooks.push(Arc::new(logic));
    }

    /// Every statement and value, as an author would write it.
    pub fn usages(&self) -> impl Iterator<Item = &str> {
        self.forms
            .iter()
            .map(|form| form.usage.as_str())
            .chain(self.readings.iter().map(|reading| reading.usage.as_str()))
    }
}

impl fmt::Debug for Dialect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Dialect")
            .field("content", &self.content)
            .field("usages", &self.usages().collect::<Vec<_>>())
            .finish()
    }
}
