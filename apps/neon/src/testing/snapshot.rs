//! A page, for a test to read and to check.

use ggez::glam::Vec2;

use crate::paint::{Fonts, Rect, Words};
use crate::theme::TARGET;
use crate::ui::{Cursor, Look, Page, Placed, Viewport, steer};

/// Layout is in floats, so edges that touch may cross by this much.
const TOLERANCE: f32 = 0.1;

pub(crate) struct Snapshot {
    pub items: Vec<Placed>,
    /// The part of each item that is on the screen.
    pub shown: Vec<Rect>,
    pub targets: Vec<usize>,
    pub focus: Option<usize>,
    /// The targets that no presses of the arrows lead to.
    unreachable: Vec<usize>,
}

impl Snapshot {
    pub(crate) fn of<A: Clone + PartialEq>(page: &Page<A>, cursor: &Cursor<A>) -> Self {
        let mut reached = Vec::from_iter(cursor.focused(page));
        let mut place = 0;
        while let Some(&from) = reached.get(place) {
            let ways = [Vec2::Y, Vec2::NEG_Y, Vec2::X, Vec2::NEG_X];
            for toward in ways.into_iter().take(if from.sideways.is_some() { 2 } else { 4 }) {
                let next =
                    steer::next(page, from, toward, |target| cursor.shown(page, page.item(target)));
                reached.extend(next.filter(|next| reached.iter().all(|it| it.item != next.item)));
            }
            place += 1;
        }
        let stops = page.stops().map(|target| target.item);
        Self {
            items: page.items.clone(),
            shown: page.items.iter().map(|item| cursor.shown(page, item)).collect(),
            targets: page.targets.iter().map(|target| target.item).collect(),
            focus: cursor.focused(page).map(|target| target.item),
            unreachable: stops.filter(|&item| reached.iter().all(|it| it.item != item)).collect(),
        }
    }

    pub(super) fn words(&self, item: usize) -> Option<&Words> {
        if let Look::Text { words, .. } = &self.items[item].look { Some(words) } else { None }
    }

    pub(super) fn all_words(&self) -> impl Iterator<Item = (usize, &Words)> {
        (0..self.items.len()).filter_map(|item| Some((item, self.words(item)?)))
    }

    pub(super) fn is_within(&self, item: usize, holder: usize) -> bool {
        std::iter::successors(Some(item), |&item| self.items[item].parent).any(|it| it == holder)
    }

    /// All the text in an item.
    pub(super) fn text_of(&self, holder: usize) -> String {
        let within = self.all_words().filter(|&(item, _)| self.is_within(item, holder));
        within.map(|(_, words)| words.text.as_str()).collect::<Vec<_>>().join(" | ")
    }

    pub(super) fn faults(&self, viewport: &Viewport) -> Vec<String> {
        let fault = |item: usize, what: &str| {
            let Placed { rect, block, .. } = &self.items[item];
            let needs = block
                .as_ref()
                .map_or_else(String::new, |block| format!(", needing {}", block.size));
            format!("{what}: {:.30} at {} in {}{needs}", self.text_of(item), rect.min, rect.size())
        };
        let alone = (0..self.items.len())
            .filter_map(|item| Some(fault(item, self.fault_of(item, viewport)?)));
        let texts: Vec<usize> = self.all_words().map(|(item, _)| item).collect();
        let overlaps = [&texts, &self.targets].into_iter().flat_map(|items| {
            items
                .iter()
                .flat_map(|&a| items.iter().map(move |&b| (a, b)))
                .filter(|&(a, b)| a < b && self.overlap(a, b))
        });
        alone
            .chain(overlaps.map(|(a, b)| fault(a, &format!("overlaps {:.30}", self.text_of(b)))))
            .collect()
    }

    fn fault_of(&self, index: usize, viewport: &Viewport) -> Option<&'static str> {
        let item = &self.items[index];
        let (size, parent) =
            (item.rect.size() + TOLERANCE, item.parent.map(|parent| &self.items[parent]));
        let mut room = parent.map_or(viewport.safe, |parent| parent.rect).grown(TOLERANCE);
        let is_scrolled = parent.is_some_and(|parent| matches!(parent.look, Look::Scroll { .. }));
        let is_cramped = is_scrolled && size.y > room.size().y && room.size().y < 1.5 * TARGET;
        if is_scrolled {
            room.max.y = f32::INFINITY;
        }
        let faults = [
            (item.rect.within(room) != item.rect, "sticks out of what holds it"),
            (is_cramped, "scrolls in too little room"),
            (
                item.block.as_ref().is_some_and(|block| block.size.cmpgt(size + 1.0).any()),
                "is clipped",
            ),
            (
                self.words(index).is_some_and(|words| words.text.contains('\u{2014}')),
                "has an em dash",
            ),
            (self.targets.contains(&index) && size.min_element() < TARGET, "is too small to tap"),
            (self.unreachable.contains(&index), "cannot be reached by keys"),
        ];
        faults.into_iter().find_map(|(is_so, fault)| is_so.then_some(fault))
    }

    fn overlap(&self, a: usize, b: usize) -> bool {
        let scroll_together = self.items[a].area == self.items[b].area;
        let [first, second] = [a, b]
            .map(|item| if scroll_together { self.items[item].rect } else { self.shown[item] });
        first.within(second).size().min_element() > TOLERANCE && !self.is_within(b, a)
    }

    pub(super) fn broken_words(&self, fonts: &mut Fonts) -> Vec<String> {
        let mut is_broken = |item: usize, words: &Words| {
            fonts.longest_word(words) > self.items[item].rect.size().x + TOLERANCE
        };
        let broken = self.all_words().filter(|&(item, words)| is_broken(item, words));
        broken.map(|(_, words)| format!("a word is broken: {}", words.text)).collect()
    }
}
