//! `bh-shop`: [`Meta`](bullet_heaven::Meta) and the store alone, with no game round them.

#![forbid(unsafe_code)]

mod damage;
mod desk;
mod workshop;

use std::path::Path;
use std::rc::Rc;

use bullet_heaven::Content;
use bullet_heaven_neon::screens::open_save;
use bullet_heaven_neon::{App, Session, Step};

use crate::desk::Desk;

/// Not the game's name for its save, so that no folder can make this damage a real one.
const SAVE: &str = "shop-demo.json";

/// The demo, on a scratch save in a folder.
pub fn app(folder: &Path) -> App {
    let desk = Rc::new(|_: &mut Session| Step::Root(Desk::default().into()));
    App::new(Session::new(Content::bundled()), |session| {
        open_save(session, folder.join(SAVE), desk)
    })
}
