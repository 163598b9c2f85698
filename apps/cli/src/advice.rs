//! What `bh` says when the content that it was given is not the whole of someone's game.

use bullet_heaven::text::printable;
use bullet_heaven::{Content, WeaponKind};
use bullet_heaven_lab::files::ContentArgs;

/// Only a host's own code delivers an external weapon, so here it does nothing.
pub(crate) fn warn_of_external_weapons(content: &Content) {
    let external =
        content.ids::<WeaponKind>().into_iter().filter(|&kind| content.is_external(kind));
    for key in external.filter_map(|kind| content.key(kind)) {
        eprintln!(
            "warning: `{}` is external, so under bh it fires and does nothing",
            printable(key)
        );
    }
}

/// An id that the bundled game lacks is most likely from a content that was not named.
pub(crate) fn suggest_content(arguments: &ContentArgs, complaint: &str) {
    if arguments.paths().next().is_none() && complaint.contains("there is no ") {
        eprintln!("note: this is with the bundled game; for your own, give --content FILE");
    }
}
