//! Draws a page that has been laid out.

use std::f32::consts::PI;

use ggez::glam::Vec2;

use super::cursor::Cursor;
use super::node::{FADE, Look};
use super::page::{Area, Page, Placed};
use super::viewport::Viewport;
use crate::paint::{Color, Font, Lens, Painter, Quad, Rect, Silhouette};
use crate::theme::{self, CORNER};

pub(crate) fn draw<A: Clone + PartialEq>(
    painter: &mut Painter,
    page: &Page<A>,
    cursor: &Cursor<A>,
    viewport: &Viewport,
) {
    painter.lens = Lens::scaled(viewport.scale);
    let focused = cursor.focused(page).map(|target| target.item);
    for (index, item) in page.items.iter().enumerate() {
        let (rect, area) = (cursor.scrolled(item), item.area.map(|area| &page.areas[area]));
        if area.is_some_and(|area| !area.rect.overlaps(rect)) {
            continue;
        }
        painter.clip(area.map(|area| area.rect));
        if item.shade > 0.0 {
            let shade = theme::BACKGROUND.fade(item.shade);
            painter.draw(Quad::rect(viewport.whole().grown(1.0), 0.0).fill(shade));
        }
        draw_item(painter, item, rect);
        if focused == Some(index) {
            draw_focus(painter, item, rect);
        }
        if let Some(area) = area.filter(|_| is_scrolled_content(page, item)) {
            draw_scroll_bar(painter, area, rect);
        }
    }
    painter.clip(None);
}

fn is_scrolled_content<A>(page: &Page<A>, item: &Placed) -> bool {
    item.parent.is_some_and(|parent| matches!(page.items[parent].look, Look::Scroll { .. }))
}

fn draw_item(painter: &mut Painter, item: &Placed, rect: Rect) {
    match (&item.look, &item.block) {
        (&Look::Panel { fill, edge }, _) => {
            painter.draw(Quad::rect(snapped(painter, rect), CORNER).fill(fill).edge(edge, 1.0));
        }
        (&Look::Text { ref words, color, align, shown }, Some(block)) => {
            let align = align as u8 as f32 / 2.0;
            if matches!(words.font, Font::Banner | Font::Title) {
                let blur = if words.font == Font::Banner { 4.0 } else { 2.0 };
                for turn in 0..12 {
                    let offset = Vec2::from_angle(turn as f32 * PI / 6.0) * blur;
                    painter.write(block, rect.moved(offset), align, color.light(0.03), shown);
                }
            }
            painter.write(block, rect, align, color, shown);
        }
        (Look::Icon { silhouette, color }, _) => draw_icon(painter, silhouette, *color, rect),
        (&Look::Meter { share, color, steps }, _) => draw_meter(painter, share, color, steps, rect),
        (&Look::Dial { share, color }, _) => {
            let (center, radius) = (rect.center(), rect.size().x / 2.0);
            painter.draw(Quad::disc(center, radius).fill(theme::PANEL).edge(color.fade(0.7), 1.5));
            let middle = Vec2::from_angle(share * PI).rotate(Vec2::NEG_Y);
            painter.draw(Quad::sector(center, radius, middle, share * 360.0).fill(color.fade(0.6)));
        }
        _ => {}
    }
}

/// On whole pixels, so that a thin border is sharp.
fn snapped(painter: &Painter, rect: Rect) -> Rect {
    let snap = |point| painter.lens.unproject(painter.lens.project(point).round());
    Rect { min: snap(rect.min), max: snap(rect.max) }
}

fn draw_icon(painter: &mut Painter, silhouette: &Silhouette, color: Color, rect: Rect) {
    let radius = rect.size().x * 0.4;
    let outline = Quad::outline(painter.stencil(silhouette), rect.center(), radius);
    painter.halo(rect.center(), radius * 2.2, color.light(0.25));
    painter.draw(outline.fill(color.fade(0.22)).edge(color, 1.0 + radius * 0.06));
}

fn draw_meter(painter: &mut Painter, share: f32, color: Color, steps: u32, rect: Rect) {
    const GAP: f32 = 3.0;
    let size = Vec2::new((rect.size().x + GAP) / steps as f32 - GAP, rect.size().y);
    for step in 0..steps {
        let corner = rect.min + Vec2::X * (size.x + GAP) * step as f32;
        let track = Color::BLACK.mix(color, 0.22).fade(0.85);
        painter.draw(Quad::rect(Rect::new(corner, size), CORNER).fill(track));
        let filled = (share * steps as f32 - step as f32).min(1.0);
        if filled > 0.001 {
            let bar = Quad::rect(Rect::new(corner, [size.x * filled, size.y]), CORNER);
            painter.draw(bar.glow(color.light(0.3), 8.0));
            painter.draw(bar.fill(color));
        }
    }
}

fn draw_focus(painter: &mut Painter, item: &Placed, rect: Rect) {
    let color = match item.look {
        Look::Panel { edge, .. } if edge != Color::CLEAR => edge.opaque(),
        _ => theme::CYAN,
    };
    let frame = Quad::rect(snapped(painter, rect), CORNER);
    painter.draw(frame.glow(color.light(0.5), FADE));
    painter.draw(frame.fill(color.light(0.12)).edge(color.mix(Color::WHITE, 0.45), 2.0));
}

fn draw_scroll_bar(painter: &mut Painter, area: &Area, content: Rect) {
    if area.reach > 1.0 {
        let Rect { min, max } = area.rect;
        let along = |y: f32| min.y + (y - content.min.y) / content.size().y * area.rect.size().y;
        let [top, bottom] = [min.y, max.y].map(|y| Vec2::new(max.x, along(y)));
        painter.draw(Quad::line(top, bottom, 1.0).fill(theme::CYAN.fade(0.5)));
    }
}
