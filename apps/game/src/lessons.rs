//! Where a tutorial comes from.

use std::path::PathBuf;

use anyhow::{Context, Result};
use bullet_heaven::{BUNDLED_TUTORIAL, Content, Meta};
use bullet_heaven_dsl::{Case, Dialect, FileSystem, Suite, Tutorial};

use crate::feeds::{Cases, Feed};

#[derive(Clone, PartialEq)]
pub(crate) enum Lessons {
    /// The game's own, whose progress is kept in the save.
    Bundled,
    /// From `--scenario`.
    File(PathBuf),
}

impl Lessons {
    pub(crate) fn suite(&self, content: &Content) -> Result<Suite> {
        let dialect = Dialect::new(content.clone());
        Ok(match self {
            Self::Bundled => dialect.compile("tutorial.scn", BUNDLED_TUTORIAL)?,
            Self::File(path) => dialect.load(path, &FileSystem)?,
        })
    }

    /// The tutorial for one pilot, at the lesson that the player has reached.
    pub(crate) fn begin(&self, content: &Content, meta: &Meta) -> Result<Tutorial> {
        let (suite, fresh) = (self.suite(content)?, Meta::default());
        let case = suite.cases().iter().find(|case| Case::is_tutorial(case));
        let progress = if *self == Self::Bundled { meta } else { &fresh };
        Ok(Tutorial::new(case.context("the file has no tutorial")?, 1, progress)?)
    }

    /// Every case, played by itself.
    pub(crate) fn demonstration(&self, content: &Content) -> Result<Box<dyn Feed>> {
        Ok(Box::new(Cases::new(self.suite(content)?)?))
    }
}
