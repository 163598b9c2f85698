//! The shop, the bay and the save's troubles, driven with no window.

#![cfg(test)]

mod saves;
mod shop;

use bullet_heaven::Content;
use bullet_heaven_neon::screens::Shop;
use bullet_heaven_neon::testing::Driver;
use bullet_heaven_neon::{App, Session, Step};

fn shop_of(content: Content, gold: u64) -> Driver {
    let mut session = Session::new(content);
    session.meta.deposit(gold);
    Driver::new(App::new(session, |session| Step::Root(Shop::new(session).into())))
}

fn shop(gold: u64) -> Driver {
    shop_of(Content::bundled(), gold)
}
