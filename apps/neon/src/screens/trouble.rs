//! Opening the save, and telling the player when something is wrong with it.

use std::path::PathBuf;
use std::rc::Rc;

use anyhow::{Context, Result};
use bullet_heaven::StoreError;
use directories::ProjectDirs;

use super::dialog::Dialog;
use crate::shell::{Session, Step};

const NOTHING_LOST: &str =
    "The save on disk is as it was, and what you have done since is still here.";

/// Where this platform keeps the game's data.
pub fn default_save_folder() -> Result<PathBuf> {
    let folders = ProjectDirs::from("", "", "bullet_heaven")
        .context("there is no home folder to keep the save in; name one with --save-dir")?;
    Ok(folders.data_dir().to_owned())
}

/// Opens a save, has the player read about any trouble with it, and goes on. `then` must give a [`Step::Root`].
pub fn open_save(
    session: &mut Session,
    path: PathBuf,
    then: Rc<dyn Fn(&mut Session) -> Step>,
) -> Step {
    let dialog = match session.open_save(&path) {
        Ok(notes) if notes.is_empty() => return then(session),
        Ok(mut notes) => {
            notes.push(format!(
                "Before {} is written again, it will be copied to a .corrupt file beside it.",
                path.display()
            ));
            Dialog::new("Your save was damaged", notes)
                .answer("Go on", move |session| then(session))
        }
        Err(error) => {
            let (again, unsaved) = ((path.clone(), then.clone()), (path, then));
            Dialog::new("Your save cannot be opened", [sentence(&error), advice(&error).to_owned()])
                .answer("Try again", move |session| {
                    open_save(session, again.0.clone(), again.1.clone())
                })
                .answer("Go on without saving", move |session| {
                    session.peek_save(&unsaved.0);
                    unsaved.1(session)
                })
                .answer("Quit", |_| Step::Exit)
        }
    };
    Step::Root(dialog.into())
}

fn advice(error: &StoreError) -> &'static str {
    match error {
        StoreError::InUse(_) => {
            "Close the other window, and try again. The save has not been touched."
        }
        StoreError::Untouchable { .. } => {
            "The save has not been touched. Update the game, or move the file away to start afresh."
        }
        _ => {
            "The save has not been touched. Check that its folder is a folder, and can be read and written."
        }
    }
}

pub(crate) fn cannot_save(why: &str) -> Step {
    let next = "The game tries again whenever it has something to save, and when you quit.";
    Step::Push(Dialog::notice("The game cannot save", [&sentence(why), NOTHING_LOST, next]).into())
}

pub(crate) fn cannot_quit(why: &str) -> Step {
    let dialog = Dialog::new("The game cannot save", [&sentence(why), NOTHING_LOST])
        .cancel("Stay")
        .answer("Try again", |_| Step::Quit)
        .drastic("Quit without saving", |_| Step::Exit);
    Step::Push(dialog.into())
}

/// An error's message, with a full stop, and with a capital unless it begins with a path.
pub fn sentence(error: impl ToString) -> String {
    let mut message = error.to_string() + ".";
    if message
        .split(' ')
        .next()
        .is_some_and(|word| word.bytes().all(|letter| letter.is_ascii_lowercase()))
    {
        message[..1].make_ascii_uppercase();
    }
    message
}
