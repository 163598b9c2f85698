//! Layout: a pure function of a tree of nodes and a viewport.

use std::rc::Rc;

use ggez::glam::Vec2;
use taffy::prelude::{AvailableSpace, NodeId, Size, TaffyTree, length};

use super::node::{Look, Node, Role};
use super::viewport::Viewport;
use crate::paint::{Block, Fonts, Rect, Words};

/// A word that is wider than this breaks, rather than push its neighbours off the screen.
const LONGEST_WORD: f32 = 120.0;

/// A node, given its place.
#[derive(Clone)]
pub(crate) struct Placed {
    /// As if nothing were scrolled.
    pub rect: Rect,
    pub look: Look,
    pub block: Option<Rc<Block>>,
    pub shade: f32,
    /// The item that holds it.
    pub parent: Option<usize>,
    /// The scrolling area that it is in.
    pub area: Option<usize>,
}

pub(crate) struct Target<A> {
    pub item: usize,
    pub action: A,
    pub sideways: Option<[A; 2]>,
    pub role: Role,
}

pub(crate) struct Area {
    pub rect: Rect,
    pub key: usize,
    /// How far it can be scrolled.
    pub reach: f32,
}

pub(crate) struct Page<A> {
    /// Parents before their children, in the order drawn.
    pub items: Vec<Placed>,
    pub targets: Vec<Target<A>>,
    pub areas: Vec<Area>,
}

impl<A> Default for Page<A> {
    fn default() -> Self {
        Self { items: Vec::new(), targets: Vec::new(), areas: Vec::new() }
    }
}

impl<A> Page<A> {
    /// The root fills the safe area.
    pub(crate) fn lay_out(mut root: Node<A>, viewport: &Viewport, fonts: &mut Fonts) -> Self {
        let room = viewport.safe.size();
        root.style.size = Size { width: length(room.x), height: length(room.y) };
        let (mut page, mut tree, mut boxes) = (Self::default(), TaffyTree::new(), Vec::new());
        tree.disable_rounding();
        let root = page.add(root, None, &mut tree, &mut boxes);

        let room = Size { width: room.x, height: room.y }.map(AvailableSpace::Definite);
        tree.compute_layout_with_measure(root, room, |inputs, _, item, style| {
            let measure = |known, room| match item.map(|item: &mut usize| &page.items[*item].look) {
                Some(Look::Text { words, .. }) => measure(fonts, words, known, room),
                _ => Size::ZERO,
            };
            taffy::compute_leaf_layout(inputs, style, |_, _| 0.0, measure)
        })
        .expect("the root is in the tree");

        for (item, id) in boxes.into_iter().enumerate() {
            let layout = tree.layout(id).expect("each box is in the tree");
            let corner = Vec2::new(layout.location.x, layout.location.y);
            let rect = Rect::new(corner, [layout.size.width, layout.size.height]);
            page.place(item, rect, viewport.safe.min, fonts);
        }
        page
    }

    fn add(
        &mut self,
        node: Node<A>,
        parent: Option<usize>,
        tree: &mut TaffyTree<usize>,
        boxes: &mut Vec<NodeId>,
    ) -> NodeId {
        let Node { style, look, action, sideways, role, shade, children, .. } = node;
        let item = self.items.len();
        let id = tree.new_leaf_with_context(style, item).expect("a leaf can always be made");
        boxes.push(id);
        self.items.push(Placed {
            rect: Rect::default(),
            look,
            block: None,
            shade,
            parent,
            area: None,
        });
        self.targets.extend(action.map(|action| Target { item, action, sideways, role }));
        for child in children {
            let child = self.add(child, Some(item), tree, boxes);
            tree.add_child(id, child).expect("both are in the tree");
        }
        id
    }

    /// Places an item, given where it is within its parent, which has been placed.
    fn place(&mut self, item: usize, rect: Rect, origin: Vec2, fonts: &mut Fonts) {
        let parent = self.items[item].parent.map(|parent| &self.items[parent]);
        let rect = rect.moved(parent.map_or(origin, |parent| parent.rect.min));
        let area = match parent {
            Some(&Placed { look: Look::Scroll { key }, rect: window, .. }) => {
                let reach = (rect.size().y - window.size().y).max(0.0);
                self.areas.push(Area { rect: window, key, reach });
                Some(self.areas.len() - 1)
            }
            _ => parent.and_then(|parent| parent.area),
        };
        let item = &mut self.items[item];
        (item.rect, item.area) = (rect, area);
        if let Look::Text { words, .. } = &item.look {
            item.block = Some(fonts.block(words, rect.size().x));
        }
    }

    pub(crate) fn item(&self, target: &Target<A>) -> &Placed {
        &self.items[target.item]
    }

    /// The targets that can have the focus.
    pub(crate) fn stops(&self) -> impl Iterator<Item = &Target<A>> + Clone {
        self.targets.iter().filter(|target| target.role != Role::Tap)
    }
}

fn measure(
    fonts: &mut Fonts,
    words: &Words,
    known: Size<Option<f32>>,
    room: Size<AvailableSpace>,
) -> Size<f32> {
    let width = known.width.unwrap_or_else(|| match room.width {
        AvailableSpace::MinContent => fonts.longest_word(words).min(LONGEST_WORD),
        AvailableSpace::MaxContent => f32::INFINITY,
        AvailableSpace::Definite(width) => width,
    });
    let size = fonts.block(words, width).size;
    // Once it wraps it takes all the room, so that wrapping it again there gives the same lines.
    let unwrapped = fonts.block(words, f32::INFINITY).size.x;
    Size { width: unwrapped.min(width), height: size.y }
}
