//! Checking the words of an expression: names, values and fields.

use bullet_heaven::text::{advice, nearest};

use super::{Typer, accepts, constant};
use crate::check::scope::Scope;
use crate::diagnostic::Diagnostic;
use crate::dialect::Reading;
use crate::program::{Formula, Node};
use crate::source::Span;
use crate::syntax::tree::{Expr, Name};
use crate::value::Type;

impl<'t> Typer<'t> {
    /// The readings that are not fields of a name.
    fn globals(&self) -> impl Iterator<Item = (usize, &'t Reading)> + Clone + use<'t> {
        self.dialect.readings.iter().enumerate().filter(|(_, reading)| reading.base.is_none())
    }

    pub(in crate::check) fn is_known(&self, word: &str) -> bool {
        matches!(word, "true" | "false")
            || self.locals.contains_key(word)
            || self.globals().any(|(_, reading)| reading.name == word)
    }

    /// A word that stands alone: a local, or a value such as `kills` or `enemies(tank)`.
    pub(super) fn word<'a>(
        &mut self,
        span: Span,
        name: &Name,
        args: Option<&'a [Expr]>,
        scope: Scope<'a>,
    ) -> Result<Node, Diagnostic> {
        match (&*name.it, self.locals.get(&name.it), args) {
            (flag @ ("true" | "false"), _, None) => {
                Ok(constant(span, Type::Condition, flag == "true"))
            }
            (_, Some(local), None) => {
                local.clone().map(|(number, of)| Node { span, of, is: Formula::Local(number) })
            }
            (word, ..) => {
                let named: Vec<_> =
                    self.globals().filter(|(_, reading)| reading.name == word).collect();
                self.read(span, &named, None, args, scope)
                    .unwrap_or_else(|| Err(self.unknown(name, scope)))
            }
        }
    }

    /// A word after a dot.
    pub(super) fn field<'a>(
        &mut self,
        span: Span,
        base: &'a Expr,
        name: &Name,
        args: Option<&'a [Expr]>,
        scope: Scope<'a>,
    ) -> Result<Node, Diagnostic> {
        // `offer.cards` is one name, unless a local has taken `offer`.
        let prefix = scope
            .follow(base)?
            .0
            .it
            .bare_word()
            .filter(|&word| !self.locals.contains_key(word))
            .map(|word| format!("{word}."));
        let group = self.globals().filter_map(|(index, reading)| {
            Some((index, reading, reading.name.strip_prefix(prefix.as_deref()?)?))
        });
        let (mut fields, mut owner): (Vec<_>, _) = (group.collect(), None);
        if fields.is_empty() {
            let node = self.node(base, scope)?;
            let has = |(_, reading): &(usize, &Reading)| {
                reading.base.as_ref().is_some_and(|slot| accepts(&slot.kind, node.of))
            };
            fields = self
                .dialect
                .readings
                .iter()
                .enumerate()
                .filter(has)
                .map(|(index, reading)| (index, reading, reading.name.as_str()))
                .collect();
            owner = Some(node);
        }
        let named: Vec<_> = fields
            .iter()
            .filter(|(.., field)| **field == *name.it)
            .map(|&(index, reading, _)| (index, reading))
            .collect();
        let what =
            owner.as_ref().map_or_else(|| format!("`{}`", base.it), |owner| owner.of.to_string());
        self.read(span, &named, owner, args, scope).unwrap_or_else(|| {
            let help = if fields.is_empty() {
                "leave the field out".to_owned()
            } else {
                advice(&name.it, fields.iter().map(|&(.., field)| field))
            };
            Err(Diagnostic::new(name.span, format!("{what} has no field `{}`", name.it)).help(help))
        })
    }

    /// `enemies in (x, y, w, h)` and its like.
    pub(super) fn count_in<'a>(
        &mut self,
        span: Span,
        left: &'a Expr,
        area: &'a Expr,
        scope: Scope<'a>,
    ) -> Result<Node, Diagnostic> {
        let name = format!("{} in", scope.follow(left)?.0.it);
        let named: Vec<_> = self.globals().filter(|(_, reading)| reading.name == name).collect();
        let wrong = Diagnostic::new(span, "`in` counts what is in a rectangle")
            .help("write `enemies in (x, y, w, h)`, or the same with `shots` or `pickups`");
        self.read(span, &named, None, Some(std::slice::from_ref(area)), scope).unwrap_or(Err(wrong))
    }

    /// The one of some readings of the same name that takes so many arguments. `None` if there are no readings.
    fn read<'a>(
        &mut self,
        span: Span,
        named: &[(usize, &Reading)],
        owner: Option<Node>,
        args: Option<&'a [Expr]>,
        scope: Scope<'a>,
    ) -> Option<Result<Node, Diagnostic>> {
        let (args, name) = (args.unwrap_or_default(), &named.first()?.1.name);
        let Some(&(index, reading)) =
            named.iter().find(|(_, reading)| reading.parameters.len() == args.len())
        else {
            let usages: Vec<&str> =
                named.iter().map(|(_, reading)| reading.usage.as_str()).collect();
            let message = format!(
                "`{name}` does not take {} argument{}",
                args.len(),
                if args.len() == 1 { "" } else { "s" }
            );
            return Some(Err(
                Diagnostic::new(span, message).help(format!("write `{}`", usages.join("` or `")))
            ));
        };
        let base =
            reading.base.as_ref().zip(owner).map(|(slot, owner)| Ok((slot.name.clone(), owner)));
        let rest = reading
            .parameters
            .iter()
            .zip(args)
            .map(|(slot, arg)| Ok((slot.name.clone(), self.slot(&slot.kind, arg, scope)?)));
        Some(base.into_iter().chain(rest).collect::<Result<_, _>>().map(|arguments| Node {
            span,
            of: reading.result,
            is: Formula::Read(index, arguments),
        }))
    }

    fn unknown(&self, name: &Name, scope: Scope<'_>) -> Diagnostic {
        let word = &*name.it;
        let values =
            self.globals().filter_map(|(_, reading)| reading.name.split([' ', '.']).next());
        let help = match nearest(word, self.locals.keys().map(|local| &**local).chain(values)) {
            _ if scope.has(word) => format!("a variable takes a `$`: write `${word}`"),
            Some(close) if close == word => {
                format!("read one of its fields; the manual lists those of `{word}`")
            }
            _ if self.content.id::<bullet_heaven::EnemyKind>(word).is_ok() => {
                format!(
                    "`{word}` is a kind; name one with `spawn {word} at (x, y) as NAME`, or count them with `enemies({word})`"
                )
            }
            Some(close) => format!("did you mean `{close}`?"),
            None => "give the name first, with `as NAME` or `let NAME = …`".to_owned(),
        };
        Diagnostic::new(name.span, format!("there is no name or value `{word}`")).help(help)
    }
}
