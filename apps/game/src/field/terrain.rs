//! The ground: the grid, the arena's edge, and tiles.

use bullet_heaven::{Passage, TILE_SIZE, Tile};
use bullet_heaven_neon::{Color, Quad, Rect, Vec2, scenery, theme};

use super::fixtures::draw_edge;
use super::scene::Scene;
use super::{dungeon, map};

const PIT: Color = Color::hex(0x8a5cff);
const BARRICADE: Color = Color::hex(0xffb84a);

/// In the order in which one's edge hides another's.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Cell {
    Floor,
    Smoke,
    Pit,
    Barricade,
    Wall,
}

/// The tiles that are on the screen.
struct Cells {
    origin: Vec2,
    size: [usize; 2],
    cells: Vec<Cell>,
}

pub(super) fn draw(scene: &mut Scene<'_>) {
    let arena = scene
        .sim
        .rules()
        .arena_half_size
        .map(|half| Rect::around(Vec2::ZERO, Vec2::from(half) * 2.0));
    scenery::ground(scene.painter, scene.view, scene.tint);
    scenery::grid(
        scene.painter,
        arena.map_or(scene.view, |arena| scene.view.within(arena)),
        scene.tint,
    );
    if let Some(cells) = Cells::on_screen(scene) {
        cells.fill(scene);
        [0, 1].into_iter().for_each(|axis| cells.outline(scene, axis));
    }
    if let Some(arena) = arena {
        let Rect { min, max } = arena.within(scene.view.grown(100.0));
        let corners = [min, min.with_x(max.x), max, max.with_x(min.x), min];
        corners.windows(2).for_each(|side| draw_edge(scene, side[0], side[1], theme::CYAN));
    }
}

impl Cell {
    fn of(tile: Tile) -> Self {
        match [Passage::Movement, Passage::Shots, Passage::Sight]
            .map(|passage| tile.blocks(passage))
        {
            [true, true, true] => Self::Wall,
            [_, true, _] => Self::Barricade,
            [true, ..] => Self::Pit,
            [.., true] => Self::Smoke,
            _ => Self::Floor,
        }
    }

    /// Its inside, and its edge.
    fn colors(self, tint: Color) -> (Color, Color) {
        match self {
            Self::Floor => (Color::CLEAR, Color::CLEAR),
            Self::Smoke => (theme::DIM.fade(0.25), theme::DIM.fade(0.2)),
            Self::Pit => (Color::BLACK, PIT.fade(0.7)),
            Self::Barricade => (theme::BACKGROUND.mix(BARRICADE, 0.16), BARRICADE.fade(0.75)),
            Self::Wall => {
                (Color::hex(0x040408), if tint == theme::GRID { theme::CYAN } else { tint })
            }
        }
    }
}

impl Cells {
    /// `None` if all is floor.
    fn on_screen(scene: &Scene<'_>) -> Option<Self> {
        let (view, story) = (scene.view.grown(2.0 * TILE_SIZE), scene.sim.story());
        let mut tiles = scene.sim.terrain().tiles_in(view.min, view.size()).peekable();
        tiles.peek().map(drop).or(story.map(drop))?;

        let origin = (view.min / TILE_SIZE).floor() * TILE_SIZE;
        let size = ((view.max - origin) / TILE_SIZE).ceil().to_array().map(|side| side as usize);
        // Stories and dungeons show floor only where it is known to be, which keeps their secrets.
        let unknown =
            if story.is_some() || scene.dungeon.is_some() { Cell::Wall } else { Cell::Floor };
        let mut cells = Self { origin, size, cells: vec![unknown; size[0] * size[1]] };
        let known = story
            .into_iter()
            .flat_map(map::known_rooms)
            .chain(scene.dungeon.into_iter().flat_map(dungeon::known_areas));
        known.for_each(|floor| cells.change(floor, |_| Cell::Floor));
        for (corner, tile) in tiles {
            let over = |old| if old == Cell::Floor { Cell::of(tile) } else { old };
            cells.change(Rect::new(corner, Vec2::splat(TILE_SIZE)), over);
        }
        story
            .into_iter()
            .flat_map(map::known_doors)
            .for_each(|(_, door)| cells.change(door, |_| Cell::Floor));
        Some(cells)
    }

    fn change(&mut self, rect: Rect, change: impl Fn(Cell) -> Cell) {
        let cell = |at: Vec2| {
            [0, 1]
                .map(|axis| (((at - self.origin)[axis] / TILE_SIZE) as usize).min(self.size[axis]))
        };
        let (min, max) = (cell(rect.min), cell(rect.max));
        for row in self.cells.chunks_mut(self.size[0]).take(max[1]).skip(min[1]) {
            row[min[0]..max[0]].iter_mut().for_each(|cell| *cell = change(*cell));
        }
    }

    fn corner(&self, [x, y]: [usize; 2]) -> Vec2 {
        self.origin + Vec2::new(x as f32, y as f32) * TILE_SIZE
    }

    fn fill(&self, scene: &mut Scene<'_>) {
        for (y, row) in self.cells.chunks(self.size[0]).enumerate() {
            for (start, end, cell) in runs(row) {
                // Soft edges would leave seams between rows, so they overlap.
                let rect = Rect { min: self.corner([start, y]), max: self.corner([end, y + 1]) }
                    .grown(0.6);
                scene.painter.draw(Quad::rect(rect, 0.0).fill(cell.colors(scene.tint).0));
            }
        }
    }

    /// Draws the edges that run along an axis, each in one piece so that its glow is even.
    fn outline(&self, scene: &mut Scene<'_>, axis: usize) {
        let place = |along, across| if axis == 0 { [along, across] } else { [across, along] };
        let cell = |[x, y]: [usize; 2]| self.cells[y * self.size[0] + x];
        let mut edges = Vec::new();
        for across in 1..self.size[1 - axis] {
            edges.clear();
            edges.extend((0..self.size[axis]).map(|along| {
                let (a, b) = (cell(place(along, across - 1)), cell(place(along, across)));
                if a == b {
                    Cell::Floor
                } else if a > b {
                    a
                } else {
                    b
                }
            }));
            for (start, end, cell) in runs(&edges) {
                let [from, to] = [start, end].map(|along| self.corner(place(along, across)));
                draw_edge(scene, from, to, cell.colors(scene.tint).1);
            }
        }
    }
}

/// The start and end of each stretch of one sort of cell, floor aside.
fn runs(cells: &[Cell]) -> impl Iterator<Item = (usize, usize, Cell)> {
    let runs = cells.chunk_by(PartialEq::eq).scan(0, |end, run| {
        *end += run.len();
        Some((*end - run.len(), *end, run[0]))
    });
    runs.filter(|&(.., cell)| cell != Cell::Floor)
}
