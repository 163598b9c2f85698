//! Lines and blocks. A bad line is reported and passed over, so that it does not hide the next.

use nom::Input as _;

use super::hints;
use super::statement::{Opening, statement};
use super::tokens::{
    Input, Stuck, after, between, comment, is_line_end, literally, skip_spaces, split_while, word,
};
use super::tree::{Block, Line, Statement};
use crate::diagnostic::Diagnostic;
use crate::form::Form;
use crate::limits::{MAX_MISTAKES, MAX_NESTING};
use crate::source::Span;

/// Statements that stand only at the top of a file. One met in a block shows that a brace is missing.
const TOP_LEVEL: [&str; 2] = ["scenario", "define"];

/// A file's lines. They are whole only if no mistake was added.
pub(crate) fn parse(
    text: &str,
    file: usize,
    forms: &[Form],
    mistakes: &mut Vec<Diagnostic>,
) -> Block {
    let mut parser = Lines { input: Input::new_extra(text, file), forms, mistakes, depth: 0 };
    let mut lines = parser.lines();
    // A blank line always parts the items of a file, so whether one was written is no part of the tree.
    for place in 1..lines.len() {
        lines[place].is_spaced |=
            lines[place - 1].statement.as_ref().is_some_and(super::layout::has_block);
    }
    Block { comment: None, lines }
}

struct Lines<'a, 'p> {
    input: Input<'a>,
    forms: &'p [Form],
    mistakes: &'p mut Vec<Diagnostic>,
    depth: usize,
}

impl Lines<'_, '_> {
    /// Lines up to a closing brace, the next item of the file, or the end.
    fn lines(&mut self) -> Vec<Line> {
        let mut lines = Vec::new();
        while self.mistakes.len() < MAX_MISTAKES {
            let (start, gap) = split_while(self.input, |c| c.is_whitespace() || c == '\u{200b}');
            let is_item = || TOP_LEVEL.iter().any(|item| after(start, item).is_some());
            if start.is_empty() || (self.depth > 0 && (start.starts_with('}') || is_item())) {
                break;
            }
            let is_spaced =
                !lines.is_empty() && gap.matches('\n').count().max(gap.matches('\r').count()) > 1;
            self.input = start;
            let statement = if start.starts_with('#') { None } else { self.statement() };
            lines.push(Line { is_spaced, statement, comment: self.comment() });
        }
        lines
    }

    fn comment(&mut self) -> Option<String> {
        let (rest, text) = comment(self.input).ok()?;
        self.input = rest;
        Some(text)
    }

    fn statement(&mut self) -> Option<Statement> {
        let start = self.input;
        let mistake = match statement(start, self.forms, 0) {
            _ if start.starts_with('}') => {
                Diagnostic::new(between(start, start.take_from(1)), "this `}` closes nothing")
                    .help("remove it, or add the `{` that it should close")
            }
            Ok((rest, statement)) => return self.finish(Opening { statement, rest }),
            Err(nom::Err::Error(stuck) | nom::Err::Failure(stuck)) => match stuck {
                Stuck::Expected(at, wanted) => hints::unexpected(start, at, &wanted, self.forms),
                Stuck::Wrong(diagnostic) => diagnostic,
            },
            Err(nom::Err::Incomplete(_)) => unreachable!("the input is complete"),
        };
        self.mistakes.push(mistake);
        self.pass_over();
        None
    }

    /// Skips a bad line. A block that it opens or closes still is, so that no brace is blamed too.
    fn pass_over(&mut self) {
        let (end, line) = split_while(self.input, |c| !is_line_end(c));
        let code = line.split('#').next().unwrap_or_default().trim_end();
        let opens = line.trim_end().ends_with('{') || code.ends_with('{');
        let head = between(self.input, end);
        let closes = self.depth > 0
            && code.ends_with('}')
            && code.matches('}').count() > code.matches('{').count();
        self.input = if closes { self.input.take_from(code.len() - 1) } else { end };
        if opens {
            self.block(head, head);
        }
    }

    fn finish(&mut self, mut opening: Opening<'_>) -> Option<Statement> {
        let head = opening.statement.span;
        self.input =
            self.input.take_from(opening.rest.location_offset() - self.input.location_offset());
        if let Some(block) = opening.block() {
            let comment = self.comment();
            let brace = split_while(self.input, char::is_whitespace).0;
            if let Ok((rest, ())) = literally(brace, "{") {
                self.input = rest;
            } else {
                self.mistakes.push(Diagnostic::new(head, "this needs a block").help(
                    "put `{` at the end of this line, and `}` after the last line of the block",
                ));
            }
            *block = self.block(
                head,
                if brace.starts_with('{') { between(brace, self.input) } else { Span::default() },
            );
            block.comment = [comment, block.comment.take()]
                .into_iter()
                .flatten()
                .reduce(|first, second| format!("{first} #{second}"));
        }
        Some(opening.statement)
    }

    /// The lines after an opening brace, and the closing one. `brace` is empty if there was none.
    fn block(&mut self, head: Span, brace: Span) -> Block {
        if self.depth == MAX_NESTING {
            let mistake =
                Diagnostic::new(head, format!("blocks are nested more than {MAX_NESTING} deep"))
                    .help("multiply the counts into one `repeat`");
            self.mistakes.resize(MAX_MISTAKES.max(self.mistakes.len() + 1), mistake);
            return Block::default();
        }
        self.depth += 1;
        let block = Block { comment: self.comment(), lines: self.lines() };
        self.depth -= 1;
        let next = split_while(self.input, char::is_whitespace).0;
        if next.starts_with('}') {
            self.input = next.take_from(1);
        } else if brace != Span::default() && self.mistakes.len() < MAX_MISTAKES {
            let mistake = Diagnostic::new(brace, "this `{` is never closed")
                .help("add a `}` after the last line of its block");
            self.mistakes.push(
                word(skip_spaces(next)).into_iter().fold(mistake, |mistake, (_, item)| {
                    mistake.context(item.span, "it must be closed before this")
                }),
            );
        }
        block
    }
}
