//! `bh check`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use bullet_heaven::Content;
use bullet_heaven::text::printable;
use bullet_heaven_dsl::{Dialect, FileSystem, Mistakes};

use crate::files::{self, ContentArgs};
use crate::results::say;
use crate::{UNUSABLE, scenarios};

/// Validates scenarios, content and patches, without running anything
#[derive(clap::Args)]
pub(crate) struct Check {
    /// .scn files, folders of them, and .json files. A .json file is a whole content if it has
    /// both enemies and weapons of its own, and otherwise a patch on the content in use
    #[arg(required_unless_present_any = ["content", "patch"], value_name = "FILE")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    content: ContentArgs,
}

impl Check {
    pub(crate) fn execute(self) -> Result<ExitCode> {
        let content = self.content.load()?;
        let (dialect, mut is_sound) = (Dialect::new(content.clone()), true);
        if self.paths.is_empty() {
            say("ok  the content and its patches")?;
        }
        for file in scenarios::find(&self.paths)? {
            let is_json =
                file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"));
            match if is_json {
                check_json(&file, &content)?
            } else {
                check_scenarios(&file, &dialect)
            } {
                Ok(what) => say(printable(&format!("ok  {}: {what}", file.display())))?,
                Err(mistakes) => {
                    eprintln!("{}\n", printable(&mistakes));
                    is_sound = false;
                }
            }
        }
        Ok(ExitCode::from(if is_sound { 0 } else { UNUSABLE }))
    }
}

/// What a sound file is, or what is wrong with it.
type Finding = Result<String, String>;

fn check_scenarios(file: &Path, dialect: &Dialect) -> Finding {
    let suite = dialect.load(file, &FileSystem).map_err(|mistakes| mistakes.to_string())?;
    let mut flaws: Vec<_> = suite.cases().iter().filter_map(|case| case.flaw()).collect();
    flaws.dedup();
    match suite.cases().len() {
        _ if !flaws.is_empty() => Err(Mistakes(flaws).to_string()),
        1 => Ok("1 case".to_owned()),
        count => Ok(format!("{count} cases")),
    }
}

fn check_json(file: &Path, content: &Content) -> Result<Finding> {
    let document = files::document(file)?;
    let Err(alone) = Content::load(document.clone(), []) else {
        return Ok(Ok("a whole content".to_owned()));
    };
    let is_partial = alone
        .problems()
        .iter()
        .any(|problem| matches!(problem.path.as_str(), "enemies" | "weapons"));
    Ok(match content.patched([document]) {
        Ok(_) if is_partial => Ok("a patch".to_owned()),
        Err(as_patch) if is_partial => Err(as_patch.to_string()),
        // Which was meant cannot be told, and a broken content must not pass for a patch.
        Ok(_) => Err(format!(
            "{alone}\nnote: it is sound as a patch; if that is what it is, check it with `--patch {}`",
            file.display()
        )),
        Err(_) => Err(alone.to_string()),
    })
}
