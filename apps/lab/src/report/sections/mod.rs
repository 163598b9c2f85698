//! What a report says.

mod builds;
mod outcomes;

use super::groups::Groups;
use super::table::Section;

/// Every section that has something to say.
pub(super) fn all(groups: &Groups<'_>) -> Vec<Section> {
    let sections = [
        outcomes::wins,
        outcomes::survival,
        outcomes::rivals,
        outcomes::deaths,
        builds::weapons,
        builds::evolutions,
        builds::cards,
        outcomes::gold,
        outcomes::depths,
        outcomes::careers,
    ];
    let mut sections = Vec::from(sections.map(|section| section(groups)));
    sections.iter_mut().for_each(|section| section.tables.retain(|table| !table.rows.is_empty()));
    sections.retain(|section| !section.tables.is_empty());
    sections
}
