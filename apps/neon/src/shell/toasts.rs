//! Short messages that come and go by themselves.

use crate::paint::{Color, Font};
use crate::theme;
use crate::ui::{Align, Node};

const SECONDS: f32 = 2.6;
const FADING: f32 = 0.3;
const MOST: usize = 3;

struct Toast {
    text: String,
    color: Color,
    left: f32,
}

#[derive(Default)]
pub(crate) struct Toasts(Vec<Toast>);

impl Toasts {
    pub(super) fn push(&mut self, text: String, color: Color) {
        self.0.retain(|toast| toast.text != text);
        self.0.drain(..self.0.len().saturating_sub(MOST - 1));
        self.0.push(Toast { text, color, left: SECONDS });
    }

    pub(super) fn age(&mut self, seconds: f32) {
        self.0.iter_mut().for_each(|toast| toast.left -= seconds);
        self.0.retain(|toast| toast.left > 0.0);
    }

    #[cfg(feature = "testing")]
    pub(crate) fn texts(&self) -> impl Iterator<Item = &String> {
        self.0.iter().map(|toast| &toast.text)
    }

    pub(super) fn view(&self) -> Option<Node<()>> {
        let toasts = self.0.iter().map(|Toast { text, color, left }| {
            let strength = left / FADING;
            let text = Node::text(text, Font::Number, color.fade(strength)).lines(3);
            let fill = theme::BACKGROUND.mix(*color, 0.1).fade(strength);
            Node::row([text]).padding(16.0, 9.0).filled(fill, color.fade(strength))
        });
        let stack = Node::column(toasts).align(Align::Center).justify(Align::End).gap(6.0);
        (!self.0.is_empty()).then(|| stack.padding(12.0, 84.0))
    }
}
