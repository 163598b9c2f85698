//! The box that a line is typed into.

use bullet_heaven::LineView;
use bullet_heaven_neon::{Align, Color, Font, Node, Viewport, theme, widgets};

/// Letters a second.
pub(crate) const TYPING: f32 = 55.0;

/// `prompt` is what goes on to the next line.
pub(crate) fn view<A>(
    line: LineView<'_>,
    letters: usize,
    prompt: &str,
    viewport: &Viewport,
) -> Node<A> {
    let color = Color::of(line.color(), theme::DIM);
    let is_small = viewport.is_small();
    let portrait = line.speaker_info().map(|speaker| {
        let icon = Node::icon(theme::look(speaker).0, color, if is_small { 44.0 } else { 76.0 });
        Node::row([icon]).padding(8.0, 8.0).filled(color.fade(0.08), color.fade(0.4)).rigid()
    });
    let font = if is_small { Font::Body } else { Font::Speech };
    let name = Node::text(line.speaker().to_uppercase(), Font::Label, color).lines(1).grow();
    let words = Node::column([
        Node::row([name])
            .with((!prompt.is_empty()).then(|| widgets::chip(prompt, theme::GOLD).rigid()))
            .gap(8.0),
        Node::scroll(line.text().len(), Node::text(line.text(), font, theme::TEXT).typed(letters)),
    ]);
    let panel =
        Node::row(portrait).with([words.share().at_most(f32::MAX, viewport.safe.size().y * 0.34)]);
    let panel = panel.align(Align::Start).gap(14.0).padding(12.0, 12.0).up_to(860.0).rigid();
    panel.filled(Color::BLACK.fade(0.85), color.fade(0.7))
}
