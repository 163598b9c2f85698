//! Checking the use of a `define`, whose statements are copied into place.

use bullet_heaven::text::nearest;

use super::{CaseChecker, Context, not_refusable};
use crate::check::scope::Scope;
use crate::diagnostic::Diagnostic;
use crate::form::Form;
use crate::limits::MAX_NESTING;
use crate::source::Span;
use crate::syntax::tree::{Expr, Name, Term};

impl CaseChecker<'_, '_> {
    pub(super) fn call<'a>(
        &mut self,
        call: &'a Expr,
        context: &Context<'a>,
    ) -> Result<(), Diagnostic> {
        let Term::Word { name, args, .. } = &call.it else { return Ok(()) };
        let (items, args) = (self.shared.items, args.as_deref().unwrap_or_default());
        let define = items.defines.get(&name.it).ok_or_else(|| self.unknown(name))?;
        let (name, parameters) = (&name.it, &define.parameters);
        if args.len() != parameters.len() {
            let (given, wanted) = (args.len(), parameters.len());
            let message = format!("`{name}` is given {given} for its {wanted} parameters");
            return Err(Diagnostic::new(call.span, message)
                .context(define.span, "defined here")
                .help(format!("write `{name}({})`", parameters.join(", ").to_uppercase())));
        }
        if context.refusal.is_some() {
            return Err(not_refusable(call.span));
        }
        self.check_depth(name, call.span, context)?;
        let bindings: Vec<_> = parameters.iter().cloned().zip(args).collect();
        let scope = Scope { bindings: &bindings, outer: Some(&context.scope) };
        let via = context.via.iter().copied().chain([call.span]).collect();
        self.block(&define.body, &Context { scope, via, ..context.deeper() });
        Ok(())
    }

    fn check_depth(
        &mut self,
        name: &str,
        call: Span,
        context: &Context<'_>,
    ) -> Result<(), Diagnostic> {
        let is_too_deep = context.depth >= 2 * MAX_NESTING || context.via.len() >= MAX_NESTING;
        if !is_too_deep && !context.via.contains(&call) {
            return Ok(());
        }
        let mistake = Diagnostic::new(call, format!("`{name}` uses itself, or is nested too deep"))
            .help("a `define` is copied into place, so it cannot recur; use `repeat`");
        Err(self.shared.findings.abandon(mistake))
    }

    fn unknown(&self, name: &Name) -> Diagnostic {
        let defines = self.shared.items.defines.keys().map(|name| &**name);
        let known = defines.chain(self.shared.dialect.forms.iter().map(Form::head));
        let help = nearest(&name.it, known).map_or_else(
            || format!("add `define {} {{ … }}`, or include the file that has it", name.it),
            |close| format!("did you mean `{close}`?"),
        );
        Diagnostic::new(name.span, format!("unknown statement `{}`", name.it)).help(help)
    }
}
