//! Parsing alone, for the formatter.

use std::fmt;
use std::path::Path;

use crate::diagnostic::{Mistake, Mistakes};
use crate::dialect::Dialect;
use crate::source::{SourceFile, Sources};
use crate::syntax::{self, tree::Block};

/// A parsed file. It prints in the one canonical layout, comments included, and two are equal if
/// they differ only in layout.
///
/// ```
/// let tree = bullet_heaven_dsl::Dialect::default().parse("a.scn", "SCENARIO \"a\"{wait 1S # why\n}")?;
/// assert_eq!(tree.to_string(), "scenario \"a\" {\n    wait 1s # why\n}\n");
/// # Ok::<(), bullet_heaven_dsl::Mistakes>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Tree(Block);

impl fmt::Display for Tree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Dialect {
    /// Parses a file, without following its includes or checking its ids. `path` is for messages.
    pub fn parse(&self, path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) -> Result<Tree, Mistakes> {
        let path = path.as_ref();
        let file = SourceFile::decode(path, path.to_owned(), bytes.as_ref())
            .map_err(|(line, message)| Mistake::in_file(path, line, message))?;
        let mut mistakes = Vec::new();
        let tree = syntax::parse(&file.text, 0, &self.forms, &mut mistakes);
        mistakes.dedup();
        if mistakes.is_empty() {
            Ok(Tree(tree))
        } else {
            Err(Mistakes::show(&mistakes, &Sources(vec![file])))
        }
    }
}
