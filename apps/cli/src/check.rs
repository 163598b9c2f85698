//! `bh check`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use bullet_heaven::text::printable;
use bullet_heaven::{Content, ContentError, Document, Outcome, RunConfig, Sim};
use bullet_heaven_dsl::{Dialect, FileSystem};
use bullet_heaven_lab::figures::clock;
use bullet_heaven_lab::files::{self, ContentArgs};
use bullet_heaven_lab::play_story;

use crate::advice;
use crate::output::{UNUSABLE, say};
use crate::scenarios;

/// Validates scenarios, content, patches and stories, without running anything
#[derive(clap::Args)]
pub(crate) struct Check {
    /// .scn files, folders of them, and .json files. A .json file with `rooms` or a `schema_version` is a
    /// story. Another is a whole content if it has both enemies and weapons of its own, and otherwise a
    /// patch on the content in use
    #[arg(required_unless_present_any = ["content", "patch", "story", "play"], value_name = "FILE")]
    paths: Vec<PathBuf>,
    /// Also have the bot play each story, or else the one in use. A win proves that it can be won; a
    /// loss is only reported
    #[arg(long)]
    play: bool,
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
        if self.paths.is_empty() && (self.play || self.content.has_story()) {
            say(printable(&format!("ok  {}", self.describe_story(&content)?)))?;
        }
        for file in scenarios::find(&self.paths)? {
            let is_json =
                file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"));
            match if is_json {
                self.check_json(&file, &content)?
            } else {
                check_scenarios(&file, &dialect)
            } {
                Ok(what) => say(printable(&format!("ok  {}: {what}", file.display())))?,
                Err(mistakes) => {
                    eprintln!("{}\n", printable(&mistakes));
                    if is_sound && !is_json {
                        advice::suggest_content(&self.content, &mistakes);
                    }
                    is_sound = false;
                }
            }
        }
        Ok(ExitCode::from(if is_sound { 0 } else { UNUSABLE }))
    }

    fn check_json(&self, file: &Path, content: &Content) -> Result<Finding> {
        let document = files::document(file)?;
        let Err(alone) = Content::load(document.clone(), []) else {
            return Ok(Ok("a whole content".to_owned()));
        };
        if !complains_of(&alone, ["rooms", "schema_version"]) {
            return Ok(check_patch(document, content, &alone));
        }
        match content.with_story(document) {
            Ok(content) => self.describe_story(&content).map(Ok),
            Err(error) => Ok(Err(error.to_string())),
        }
    }

    fn describe_story(&self, content: &Content) -> Result<String> {
        let rooms = content.story()?.rooms().count();
        let played = self.play.then(|| play_story(content, RunConfig::story(1))).transpose()?;
        let verdict = played.map(|sim| format!("; {}", verdict(&sim))).unwrap_or_default();
        Ok(format!("a story of {rooms} room{}{verdict}", if rooms == 1 { "" } else { "s" }))
    }
}

fn verdict(sim: &Sim) -> String {
    let room = sim.story().and_then(|story| sim.content().info(story.room()));
    let (room, time) = (room.map_or("", |room| &room.id), clock(sim.time()));
    match (sim.outcome(), sim.summary().killed_by) {
        (Some(Outcome::Victory), _) => format!("the bot won it in {time}"),
        (_, Some(killer)) => {
            format!("not proved winnable: the bot fell to `{killer}` in `{room}` at {time}")
        }
        _ => format!(
            "not proved winnable: the bot stuck in `{room}` at {time}, with {} enemies and {} waves left",
            sim.enemy_count(),
            sim.story().map_or(0, |story| story.waves_left())
        ),
    }
}

fn complains_of(error: &ContentError, sections: [&str; 2]) -> bool {
    error.problems().iter().any(|problem| sections.contains(&problem.path.as_str()))
}

/// What a sound file is, or what is wrong with it.
type Finding = Result<String, String>;

fn check_scenarios(file: &Path, dialect: &Dialect) -> Finding {
    let suite = dialect.load(file, &FileSystem).map_err(|mistakes| mistakes.to_string())?;
    suite.flaws().map_or(Ok(()), |flaws| Err(flaws.to_string()))?;
    match suite.cases().len() {
        1 => Ok("1 case".to_owned()),
        count => Ok(format!("{count} cases")),
    }
}

/// `alone` is what is wrong with it as a whole content.
fn check_patch(document: Document, content: &Content, alone: &ContentError) -> Finding {
    let (is_partial, file) =
        (complains_of(alone, ["enemies", "weapons"]), document.name().to_owned());
    match content.patched([document]) {
        Ok(_) if is_partial => Ok("a patch".to_owned()),
        Err(as_patch) if is_partial => Err(as_patch.to_string()),
        // Which was meant cannot be told, and a broken content must not pass for a patch.
        Ok(_) => Err(format!(
            "{alone}\nnote: it is sound as a patch; if that is what it is, check it with `--patch {file}`"
        )),
        Err(_) => Err(alone.to_string()),
    }
}
