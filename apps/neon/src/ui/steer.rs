//! Where the focus goes when a direction is pressed.

use ggez::glam::Vec2;

use super::node::Role;
use super::page::{Page, Target};
use crate::paint::Rect;

/// The next target from one toward a unit vector along an axis. `shown` is the part of a target that
/// is on the screen.
///
/// Up and down never cross from one scrolling area to another, and a rail is always entered at its
/// open tab. So what lies at the foot of a rail is reached only by going down all of it.
pub(crate) fn next<'a, A>(
    page: &'a Page<A>,
    from: &Target<A>,
    toward: Vec2,
    shown: impl Fn(&Target<A>) -> Rect,
) -> Option<&'a Target<A>> {
    let area_of = |target: &Target<A>| page.item(target).area;
    let here = area_of(from);
    let near = page.stops().filter(|target| area_of(target) == here);
    let within = nearest(near, |target| cost(page.item(from).rect, page.item(target).rect, toward));
    if within.is_some() && here.is_some() {
        return within;
    }
    let may_cross = |target: &&Target<A>| match (here, area_of(target)) {
        (Some(here), Some(there)) => here != there && toward.y == 0.0,
        _ => true,
    };
    let is_shown = |target: &&Target<A>| shown(target).size().min_element() > 0.0;
    let candidates = page.stops().filter(may_cross).filter(is_shown);
    let found = nearest(candidates, |target| cost(shown(from), shown(target), toward))?;
    let open_tab = page.stops().find(|target| target.role == Role::OpenTab);
    Some(open_tab.filter(|&tab| area_of(tab) == area_of(found)).unwrap_or(found))
}

fn nearest<'a, A>(
    targets: impl Iterator<Item = &'a Target<A>>,
    cost: impl Fn(&Target<A>) -> Option<f32>,
) -> Option<&'a Target<A>> {
    let costs = targets.filter_map(|target| Some((cost(target)?, target)));
    costs.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, target)| target)
}

/// How far off a rectangle is, unless it does not lie that way.
fn cost(from: Rect, to: Rect, toward: Vec2) -> Option<f32> {
    let (offset, reach) = (to.center() - from.center(), (from.size() + to.size()) / 2.0);
    let ahead = offset.dot(toward) - reach.dot(toward.abs());
    let across = toward.perp().abs();
    let aside = offset.dot(across).abs();
    let is_in_line = aside < reach.dot(across);
    // Left and right keep to their row if they can. Up and down take the next row, however short.
    let detour = match (is_in_line, toward.y == 0.0) {
        (true, _) => 0.0,
        (false, true) => 1e4 + aside,
        (false, false) => 8.0,
    };
    (ahead > -1.0).then_some(ahead + detour + aside * 0.001)
}
