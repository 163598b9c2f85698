//! What a page keeps from frame to frame: the focus, how far things are scrolled, and a press.

use ggez::glam::Vec2;

use super::node::{FADE, Role};
use super::page::{Page, Placed, Target};
use super::steer;
use crate::input::Command;
use crate::paint::Rect;

/// A press that moves further than this is a drag, and chooses nothing.
const SLOP: f32 = 10.0;
/// How far a key or a notch of the wheel scrolls.
const STEP: f32 = 72.0;

#[derive(Clone, Copy, Default)]
struct Scroll {
    key: usize,
    goal: f32,
    at: f32,
}

struct Press<A> {
    start: Vec2,
    last: Vec2,
    /// What letting go will do.
    action: Option<A>,
    area: Option<usize>,
}

pub(crate) struct Cursor<A> {
    pub focus: Option<A>,
    scrolls: Vec<Scroll>,
    press: Option<Press<A>>,
}

impl<A> Default for Cursor<A> {
    fn default() -> Self {
        Self { focus: None, scrolls: Vec::new(), press: None }
    }
}

impl<A: Clone + PartialEq> Cursor<A> {
    /// Fits itself to a page that has just been laid out, and lets scrolling glide for so many seconds.
    pub(crate) fn settle(&mut self, page: &Page<A>, seconds: f32) {
        self.scrolls.resize_with(page.areas.len(), Scroll::default);
        for (scroll, area) in self.scrolls.iter_mut().zip(&page.areas) {
            if scroll.key != area.key {
                *scroll = Scroll { key: area.key, ..Scroll::default() };
            }
            scroll.goal = scroll.goal.clamp(0.0, area.reach);
            scroll.at += (scroll.goal - scroll.at) * (1.0 - (-18.0 * seconds).exp());
        }
        if self.focused(page).is_none() {
            let first = page.stops().find(|target| target.role == Role::First);
            self.focus = None;
            if let Some(first) = first.or_else(|| page.stops().next()) {
                self.focus_on(page, first);
            }
        }
    }

    pub(crate) fn focused<'a>(&self, page: &'a Page<A>) -> Option<&'a Target<A>> {
        page.stops().find(|target| Some(&target.action) == self.focus.as_ref())
    }

    /// Where an item is drawn.
    pub(crate) fn scrolled(&self, item: &Placed) -> Rect {
        item.rect.moved(Vec2::NEG_Y * item.area.map_or(0.0, |area| self.scrolls[area].at))
    }

    /// The part of an item that is on the screen.
    pub(crate) fn shown(&self, page: &Page<A>, item: &Placed) -> Rect {
        let rect = self.scrolled(item);
        item.area.map_or(rect, |area| rect.within(page.areas[area].rect))
    }

    /// Whether the pointer is down on something of the page's.
    pub(crate) fn is_pressing(&self) -> bool {
        self.press.as_ref().is_some_and(|press| press.action.is_some() || press.area.is_some())
    }

    /// Carries a command out, and returns the action that it chose.
    pub(crate) fn obey(&mut self, page: &Page<A>, command: Command) -> Option<A> {
        match command {
            Command::Move(toward) => self.go(page, toward.as_vec2()),
            Command::Confirm => self.focus.clone(),
            Command::Tab(step) => self.change_tab(page, step),
            Command::Point(at) => self.point(page, at),
            Command::Touch(at) => {
                let action = self.under(page, at).map(|target| target.action.clone());
                self.press = Some(Press { start: at, last: at, action, area: area_at(page, at) });
                None
            }
            Command::Lift => self.press.take()?.action,
            Command::Wheel(at, notches) => {
                let area = area_at(page, at).or(page.areas.len().checked_sub(1))?;
                self.scrolls[area].goal -= notches * STEP;
                None
            }
            Command::Back => None,
        }
    }

    fn go(&mut self, page: &Page<A>, toward: Vec2) -> Option<A> {
        let from = self.focused(page);
        if let Some(sides) =
            from.and_then(|from| from.sideways.as_ref()).filter(|_| toward.y == 0.0)
        {
            return Some(sides[usize::from(toward.x > 0.0)].clone());
        }
        let shown = |target: &Target<A>| self.shown(page, page.item(target));
        let next = from.and_then(|from| steer::next(page, from, toward, shown));
        let has_more_to_read = from.is_some_and(|from| self.overhang(page, from, toward.y) > 1.0);
        match next.filter(|_| !has_more_to_read) {
            Some(next) => self.focus_on(page, next),
            None => {
                self.scroll_on(page, from.and_then(|from| page.item(from).area), toward.y);
                None
            }
        }
    }

    /// How far a target that is higher than its area sticks out of it, upward (-1) or downward (1).
    fn overhang(&self, page: &Page<A>, target: &Target<A>, toward: f32) -> f32 {
        let Placed { rect, area: Some(area), .. } = *page.item(target) else { return 0.0 };
        let window = page.areas[area].rect.moved(Vec2::Y * self.scrolls[area].goal);
        let past = if toward > 0.0 { rect.max.y - window.max.y } else { window.min.y - rect.min.y };
        if toward != 0.0 && rect.size().y > window.size().y - 2.0 * FADE { past } else { 0.0 }
    }

    /// Scrolls the focus's own area or, if it is in none, those that hold nothing to focus on.
    fn scroll_on(&mut self, page: &Page<A>, own: Option<usize>, toward: f32) {
        let has_stops = |area| page.stops().any(|target| page.item(target).area == Some(area));
        for (area, scroll) in self.scrolls.iter_mut().enumerate() {
            if own == Some(area) || !has_stops(area) {
                scroll.goal += toward * STEP;
            }
        }
    }

    /// Moves the focus and scrolls it into view. Returns the action of a tab that this opens.
    fn focus_on(&mut self, page: &Page<A>, target: &Target<A>) -> Option<A> {
        self.focus = Some(target.action.clone());
        if let Placed { rect, area: Some(area), .. } = *page.item(target) {
            let (window, scroll) = (page.areas[area].rect, &mut self.scrolls[area]);
            // With room to spare, the heading above a card comes into view with it.
            let margin = ((window.size().y - rect.size().y) / 2.0).clamp(FADE, STEP);
            let least = rect.max.y + margin - window.max.y;
            scroll.goal = scroll.goal.max(least).min(rect.min.y - margin - window.min.y);
        }
        self.focus.clone().filter(|_| target.role == Role::Tab)
    }

    fn change_tab(&mut self, page: &Page<A>, step: isize) -> Option<A> {
        let is_tab = |target: &&Target<A>| matches!(target.role, Role::Tab | Role::OpenTab);
        let tabs: Vec<_> = page.stops().filter(is_tab).collect();
        let open = tabs.iter().position(|tab| tab.role == Role::OpenTab)?;
        let was_on_a_tab = self.focused(page).filter(is_tab).is_some();
        let next = (open as isize + step).rem_euclid(tabs.len() as isize);
        let action = self.focus_on(page, tabs[next as usize]);
        if !was_on_a_tab {
            self.focus = None;
        }
        action
    }

    fn point(&mut self, page: &Page<A>, at: Vec2) -> Option<A> {
        let Some(press) = &mut self.press else {
            let target = self.under(page, at).filter(|target| target.role != Role::Tap)?;
            self.focus = Some(target.action.clone());
            return None;
        };
        if at.distance(press.start) > SLOP {
            press.action = None;
        }
        if let Some(area) =
            press.area.filter(|&area| area < page.areas.len() && press.action.is_none())
        {
            let scroll = &mut self.scrolls[area];
            scroll.goal = (scroll.at + press.last.y - at.y).clamp(0.0, page.areas[area].reach);
            (scroll.at, press.last) = (scroll.goal, at);
        }
        None
    }

    fn under<'a>(&self, page: &'a Page<A>, at: Vec2) -> Option<&'a Target<A>> {
        page.targets.iter().rev().find(|target| self.shown(page, page.item(target)).contains(at))
    }
}

fn area_at<A>(page: &Page<A>, at: Vec2) -> Option<usize> {
    page.areas.iter().position(|area| area.rect.contains(at))
}
