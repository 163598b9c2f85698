//! Finding the `.scn` files that a command names.

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use bullet_heaven_dsl::{FileSystem, Resolver, scenario_files};

/// Each file that is named, and each `.scn` file under a folder that is, once.
pub(crate) fn find(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let (mut files, mut seen) = (Vec::new(), BTreeSet::new());
    for path in paths {
        let found =
            scenario_files(path).with_context(|| format!("cannot read {}", path.display()))?;
        ensure!(!found.is_empty(), "there is no .scn file under {}", path.display());
        files.extend(found.into_iter().filter(|file| seen.insert(FileSystem.identity(file))));
    }
    Ok(files)
}
