//! The colour and silhouette of everything, from content.

use bullet_heaven::{
    Content, ContentId, DroneKind, ElementId, EnemyKind, Info, PickupKind, ReactionId, ShipId,
    Source, WeaponKind,
};
use bullet_heaven_neon::{Color, Silhouette, theme};

/// Okabe and Ito's colours, less the reddish purple that neutral enemies take, and with white.
const DISTINCT: [u32; 7] = [0xe69f00, 0x56b4e9, 0x009e73, 0xf0e442, 0x0072b2, 0xd55e00, 0xffffff];
const SEATS: [u32; 4] = [0x4de3ff, 0xffb84a, 0xb6ff5c, 0xc9a0ff];

pub(crate) struct Look {
    pub shape: Silhouette,
    pub color: Color,
}

/// A look for each id of a section.
pub(crate) struct Table<I>(Vec<Look>, std::marker::PhantomData<I>);

pub(crate) struct Looks {
    /// An enemy with no aura.
    pub neutral: Color,
    pub gem: Color,
    /// Hostile shots, zones and telegraphs.
    pub danger: Color,
    pub enemies: Table<EnemyKind>,
    pub ships: Table<ShipId>,
    pub weapons: Table<WeaponKind>,
    pub drones: Table<DroneKind>,
    pub pickups: Table<PickupKind>,
    pub elements: Table<ElementId>,
    pub reactions: Table<ReactionId>,
    is_color_blind: bool,
    /// A scenario or a reload can change the content under a field.
    rules: bullet_heaven::Checksum,
}

impl<I: ContentId> Table<I> {
    fn new(content: &Content, look: impl Fn(&Info, usize) -> Look) -> Self {
        let mut ids = content.ids::<I>();
        ids.sort();
        let looks = ids.into_iter().filter_map(|id| Some(look(content.info(id)?, id.index())));
        Self(looks.collect(), std::marker::PhantomData)
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    #[inline]
    pub(crate) fn of(&self, id: I) -> &Look {
        static UNKNOWN: Look = Look { shape: theme::CRYSTAL, color: Color::WHITE };
        self.0.get(id.index()).unwrap_or(&UNKNOWN)
    }
}

impl Looks {
    pub(crate) fn new(content: &Content, is_color_blind: bool) -> Self {
        let [neutral, gem, danger] = if is_color_blind {
            [0xcc79a7, 0x9ad9ff, 0xffb000]
        } else {
            [0xff5275, 0x80ff99, 0xff3b24]
        }
        .map(Color::hex);
        let body = |fallback| {
            move |info: &Info, index| Look {
                shape: Silhouette::of(info, index),
                color: Color::of(info.color, fallback),
            }
        };
        let mut elements = Table::new(content, item);
        if is_color_blind {
            make_distinct(&mut elements.0);
        }
        Self {
            neutral,
            gem,
            danger,
            enemies: Table::new(content, body(neutral)),
            ships: Table::new(content, body(theme::CYAN)),
            drones: Table::new(content, body(theme::CYAN)),
            weapons: Table::new(content, item),
            pickups: Table::new(content, item),
            reactions: reactions(content, &elements),
            elements,
            is_color_blind,
            rules: content.rules_hash(),
        }
    }

    pub(super) fn refresh(&mut self, content: &Content, is_color_blind: bool) {
        if (self.rules, self.is_color_blind) != (content.rules_hash(), is_color_blind) {
            *self = Self::new(content, is_color_blind);
        }
    }

    #[inline]
    pub(super) fn aura(&self, aura: Option<ElementId>) -> Color {
        aura.map_or(self.neutral, |element| self.elements.of(element).color)
    }

    /// The colour of a pilot's attack: its element's, or else that of what made it.
    pub(super) fn attack(&self, source: Source, element: Option<ElementId>) -> Color {
        match (element, source) {
            (Some(element), _) => self.elements.of(element).color,
            (None, Source::Weapon { kind, .. }) => self.weapons.of(kind).color,
            (None, Source::Drone(kind)) => self.drones.of(kind).color,
            (None, Source::Reaction(reaction)) => self.reactions.of(reaction).color,
            _ => theme::CYAN,
        }
    }
}

/// A reaction has the shape of one of its elements, and the colour of the other.
fn reactions(content: &Content, elements: &Table<ElementId>) -> Table<ReactionId> {
    let mut table = Table::new(content, item);
    for (reaction, [first, second]) in crate::words::pairs(content) {
        table.0[reaction.index()] =
            Look { shape: elements.of(first).shape.clone(), color: elements.of(second).color };
    }
    table
}

fn item(info: &Info, _: usize) -> Look {
    let (shape, color) = theme::look(info);
    Look { shape, color }
}

/// Gives each the nearest distinct colour that is left, the closest matches first.
fn make_distinct(looks: &mut [Look]) {
    let mut free = DISTINCT.map(Color::hex).to_vec();
    let mut waiting: Vec<&mut Look> = looks.iter_mut().collect();
    while let Some((look, color)) = (0..waiting.len())
        .flat_map(|look| (0..free.len()).map(move |color| (look, color)))
        .min_by_key(|&(look, color)| waiting[look].color.distance(free[color]))
    {
        waiting.swap_remove(look).color = free.swap_remove(color);
    }
}

pub(crate) fn seat_color(seat: usize) -> Color {
    Color::hex(SEATS[seat % SEATS.len()])
}
