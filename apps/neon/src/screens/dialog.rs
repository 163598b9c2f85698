//! Something to read, and a choice to make.

use crate::paint::{Color, Font};
use crate::shell::{Screen, Session, Step};
use crate::theme::{BAD, CYAN, TEXT};
use crate::ui::{Node, widgets};

struct Answer {
    label: String,
    color: Color,
    then: Box<dyn Fn(&mut Session) -> Step>,
}

/// A question. Its first answer must be harmless: it has the focus, and Escape gives it too.
pub struct Dialog {
    title: String,
    paragraphs: Vec<String>,
    answers: Vec<Answer>,
}

impl Dialog {
    /// With no answers yet.
    pub fn new(title: &str, paragraphs: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let paragraphs = paragraphs.into_iter().map(Into::into).collect();
        Self { title: title.to_owned(), paragraphs, answers: Vec::new() }
    }

    /// One that can only be closed.
    pub fn notice(title: &str, paragraphs: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self::new(title, paragraphs).cancel("OK")
    }

    /// Adds an answer that goes back.
    pub fn cancel(self, label: &str) -> Self {
        self.answer(label, |_| Step::Pop)
    }

    /// Adds an answer.
    pub fn answer(self, label: &str, then: impl Fn(&mut Session) -> Step + 'static) -> Self {
        self.with(Answer { label: label.to_owned(), color: CYAN, then: Box::new(then) })
    }

    /// Adds an answer that loses something.
    pub fn drastic(self, label: &str, then: impl Fn(&mut Session) -> Step + 'static) -> Self {
        self.with(Answer { label: label.to_owned(), color: BAD, then: Box::new(then) })
    }

    fn with(mut self, answer: Answer) -> Self {
        self.answers.push(answer);
        self
    }
}

impl Screen for Dialog {
    type Action = usize;

    fn view(&self, _: &Session) -> Node<usize> {
        let text = self.paragraphs.iter().map(|text| Node::text(text, Font::Body, TEXT));
        let answers = self.answers.iter().enumerate();
        let answers = answers.map(|(place, it)| widgets::tinted_button(&it.label, it.color, place));
        let title = Node::text(&self.title, Font::Heading, CYAN);
        widgets::sheet(
            title,
            560.0,
            Node::column(text).gap(10.0).padding(8.0, 0.0),
            answers.collect(),
        )
    }

    fn act(&mut self, place: usize, session: &mut Session) -> Step {
        (self.answers[place].then)(session)
    }

    fn back(&self) -> Option<usize> {
        (!self.answers.is_empty()).then_some(0)
    }
}
