//! What a screen shows, before it has been given a size.

use taffy::prelude::{
    AlignContent, AlignItems, Display, FlexDirection, FlexWrap, Position, Size, Style, fr, length,
    minmax, percent,
};

use crate::paint::{Color, Font, Silhouette, Words};
use crate::theme;

/// The points over which a scrolling area fades at each end. Its content has as much padding.
pub(super) const FADE: f32 = 14.0;

/// Where along an axis things are put.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Align {
    /// Left, or top.
    Start,
    /// In the middle.
    Center,
    /// Right, or bottom.
    End,
}

#[derive(Clone, Debug)]
pub(crate) enum Look {
    Nothing,
    Panel { fill: Color, edge: Color },
    Text { words: Words, color: Color, align: Align, shown: usize },
    Icon { silhouette: Silhouette, color: Color },
    Meter { share: f32, color: Color, steps: u32 },
    Dial { share: f32, color: Color },
    Scroll { key: usize },
}

/// How a target takes part in moving the focus.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Role {
    #[default]
    Plain,
    /// Has the focus when nothing else does.
    First,
    /// Is for the pointer alone.
    Tap,
    /// Acts as soon as the focus comes to it.
    Tab,
    /// The tab that is open, where the focus lands on coming into the rail.
    OpenTab,
}

/// A box in a flexbox layout. `A` is what choosing it does.
pub struct Node<A> {
    pub(super) style: Style,
    pub(super) look: Look,
    pub(super) action: Option<A>,
    /// What left and right do while it has the focus.
    pub(super) sideways: Option<[A; 2]>,
    pub(super) role: Role,
    /// How much it darkens all of the window beneath it.
    pub(super) shade: f32,
    pub(super) children: Vec<Self>,
    holds_a_scroll: bool,
}

/// Making one.
impl<A> Node<A> {
    fn leaf(look: Look) -> Self {
        Self {
            style: Style::DEFAULT,
            look,
            action: None,
            sideways: None,
            role: Role::Plain,
            shade: 0.0,
            children: Vec::new(),
            holds_a_scroll: false,
        }
    }

    fn styled(mut self, change: impl FnOnce(&mut Style)) -> Self {
        change(&mut self.style);
        self
    }

    /// Side by side, level with each other.
    pub fn row(children: impl IntoIterator<Item = Self>) -> Self {
        Self::leaf(Look::Nothing).align(Align::Center).with(children)
    }

    /// One beneath another, each as wide as the column.
    pub fn column(children: impl IntoIterator<Item = Self>) -> Self {
        let column = Self::leaf(Look::Nothing).with(children);
        column.styled(|style| style.flex_direction = FlexDirection::Column)
    }

    /// In equal cells, each as high as the highest. A short last row is centred.
    pub fn grid(columns: u16, cells: impl IntoIterator<Item = Self>) -> Self {
        let mut grid = Self::leaf(Look::Nothing).with(cells).styled(|style| {
            style.display = Display::Grid;
            // A cell spans two tracks, so that a row can be indented by half a cell.
            style.grid_template_columns = vec![minmax(length(0), fr(1)); 2 * usize::from(columns)];
            style.grid_auto_rows = vec![fr(1)];
        });
        let in_last_row = grid.children.len() % usize::from(columns);
        let last_row = grid.children.len() - in_last_row;
        for (place, cell) in grid.children.iter_mut().enumerate() {
            cell.style.grid_column.end = taffy::prelude::span(2);
            if place == last_row {
                cell.style.grid_column.start =
                    taffy::prelude::line(1 + columns as i16 - in_last_row as i16);
            }
        }
        grid
    }

    /// A column that scrolls if there is too little room. It goes back to its top when its key changes.
    pub fn scroll(key: usize, content: Self) -> Self {
        let content = Self::column([content]).padding(4.0, FADE).rigid();
        let mut area = Self::column([content]).styled(|style| {
            style.overflow =
                taffy::Point { x: taffy::Overflow::Hidden, y: taffy::Overflow::Scroll };
        });
        (area.look, area.holds_a_scroll) = (Look::Scroll { key }, true);
        area
    }

    /// Text, which wraps.
    pub fn text(text: impl Into<String>, font: Font, color: Color) -> Self {
        let words = Words { text: text.into(), font, max_lines: None };
        Self::leaf(Look::Text { words, color, align: Align::Start, shown: usize::MAX })
    }

    /// A silhouette in a square.
    pub fn icon(silhouette: Silhouette, color: Color, side: f32) -> Self {
        Self::leaf(Look::Icon { silhouette, color }).width(side).height(side)
    }

    /// A bar that is filled to a share.
    pub fn meter(share: f32, color: Color, height: f32) -> Self {
        Self::leaf(Look::Meter { share, color, steps: 1 }).height(height)
    }

    /// A bar in steps, so many of which are filled.
    pub(crate) fn pips(filled: u32, steps: u32, color: Color) -> Self {
        const MOST: u32 = 12;
        let share = filled as f32 / steps.max(1) as f32;
        let steps = if steps > MOST { 1 } else { steps.max(1) };
        Self::leaf(Look::Meter { share, color, steps }).height(4.0)
    }

    /// A disc that is filled clockwise to a share, with something in its middle.
    pub fn dial(share: f32, color: Color, side: f32, middle: Self) -> Self {
        let dial = Self::row([middle]).justify(Align::Center).width(side).height(side);
        Self { look: Look::Dial { share, color }, ..dial }
    }

    /// Takes up the room that is left over.
    pub fn spacer() -> Self {
        Self::leaf(Look::Nothing).grow()
    }

    /// With more children.
    pub fn with(mut self, children: impl IntoIterator<Item = Self>) -> Self {
        self.children.extend(children);
        if self.children.iter().any(|child| child.holds_a_scroll) {
            // It may be smaller than its content, since that scrolls.
            (self.holds_a_scroll, self.style.min_size) = (true, length(0));
        }
        self
    }
}

/// Its size and place.
impl<A> Node<A> {
    /// Room between its children.
    pub fn gap(self, points: f32) -> Self {
        self.styled(|style| style.gap = length(points))
    }

    /// Room between its children along a row, and between rows.
    pub fn gaps(self, x: f32, y: f32) -> Self {
        self.styled(|style| style.gap = Size { width: length(x), height: length(y) })
    }

    /// Room inside its sides, and inside its top and bottom.
    pub fn padding(self, x: f32, y: f32) -> Self {
        let (x, y) = (length(x), length(y));
        self.styled(|style| style.padding = taffy::Rect { left: x, right: x, top: y, bottom: y })
    }

    /// Exactly this wide.
    pub fn width(self, points: f32) -> Self {
        self.styled(|style| {
            (style.size.width, style.min_size.width) = (length(points), length(points))
        })
    }

    /// Exactly this high.
    pub fn height(self, points: f32) -> Self {
        self.styled(|style| {
            (style.size.height, style.min_size.height) = (length(points), length(points))
        })
    }

    /// As wide as its parent, up to this.
    pub fn up_to(self, points: f32) -> Self {
        self.styled(|style| (style.size.width, style.max_size.width) = (percent(1), length(points)))
    }

    /// Never narrower than this.
    pub fn at_least(self, width: f32) -> Self {
        self.styled(|style| style.min_size.width = length(width))
    }

    /// Never wider or higher than this.
    pub fn at_most(self, width: f32, height: f32) -> Self {
        self.styled(|style| style.max_size = Size { width: length(width), height: length(height) })
    }

    /// Takes what room its siblings leave.
    pub fn grow(self) -> Self {
        self.styled(|style| style.flex_grow = 1.0)
    }

    /// Takes an equal share of what room its siblings leave, whatever it holds.
    pub fn share(self) -> Self {
        self.grow().styled(|style| style.flex_basis = length(0))
    }

    /// Never gives up room to its siblings.
    pub fn rigid(self) -> Self {
        self.styled(|style| style.flex_shrink = 0.0)
    }

    /// Lets a row go on in another.
    pub fn wrap(self) -> Self {
        self.styled(|style| style.flex_wrap = FlexWrap::Wrap)
    }

    /// Where its children go along it.
    pub fn justify(self, align: Align) -> Self {
        let places = [AlignContent::START, AlignContent::CENTER, AlignContent::END];
        self.styled(|style| style.justify_content = places[align as usize])
    }

    /// Where its children go across it or, for text, where its lines go.
    pub fn align(mut self, to: Align) -> Self {
        if let Look::Text { align, .. } = &mut self.look {
            *align = to;
        }
        let places = [AlignItems::START, AlignItems::CENTER, AlignItems::END];
        self.styled(|style| style.align_items = places[to as usize])
    }

    /// Makes a row's children all as high as the row.
    pub fn stretch(self) -> Self {
        self.styled(|style| style.align_items = AlignItems::STRETCH)
    }

    /// Covers its parent, and takes no room from its siblings.
    pub fn overlay(self) -> Self {
        self.styled(|style| (style.position, style.inset) = (Position::Absolute, length(0)))
    }
}

/// Its look.
impl<A> Node<A> {
    /// On a panel with a border of this colour.
    pub fn panel(self, edge: Color) -> Self {
        self.filled(theme::PANEL, edge)
    }

    /// On a panel of another colour.
    pub fn filled(self, fill: Color, edge: Color) -> Self {
        Self { look: Look::Panel { fill, edge }, ..self }
    }

    /// Darkens the whole window beneath it, by a share.
    pub fn shaded(self, shade: f32) -> Self {
        Self { shade, ..self }
    }

    /// Ends text with an ellipsis after so many lines.
    pub fn lines(mut self, most: usize) -> Self {
        if let Look::Text { words, .. } = &mut self.look {
            words.max_lines = Some(most);
            words.text = words.text.replace('\n', " ");
        }
        self
    }

    /// Shows only the first so many letters of text, in the room that all of it takes.
    pub fn typed(mut self, letters: usize) -> Self {
        if let Look::Text { shown, .. } = &mut self.look {
            *shown = letters;
        }
        self
    }
}

/// What it does.
impl<A> Node<A> {
    /// Makes it a target. Its action also tells it from the others, from one frame to the next.
    pub fn on(self, action: A) -> Self {
        Self { action: Some(action), ..self }.styled(|style| {
            let at_least = |side: &mut taffy::LengthPercentageAuto| {
                if side.is_auto() {
                    *side = length(theme::TARGET);
                }
            };
            at_least(&mut style.min_size.width);
            at_least(&mut style.min_size.height);
        })
    }

    /// Keeps the focus off it: keys and gamepads have another way to do this.
    pub fn tap_only(self) -> Self {
        Self { role: Role::Tap, ..self }
    }

    /// Gives it the focus when the screen opens, if a condition holds.
    pub fn first(self, is_first: bool) -> Self {
        if is_first { Self { role: Role::First, ..self } } else { self }
    }

    /// Has left and right act, and not move the focus.
    pub(crate) fn sideways(self, left: A, right: A) -> Self {
        Self { sideways: Some([left, right]), ..self }
    }

    pub(super) fn tab(self, is_open: bool) -> Self {
        Self { role: if is_open { Role::OpenTab } else { Role::Tab }, ..self }
    }
}
