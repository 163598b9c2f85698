//! Reading a real screenshot.

use ggez::glam::{IVec2, Vec2};
use strum::IntoEnumIterator;

use crate::paint::{Color, Font, Painter, Rect, Words};

/// How closely a patch of the screen must follow the shape of the letters.
const LIKENESS: f32 = 0.88;

/// The pixels of a window, at a scale of 1.
pub struct Screenshot {
    size: IVec2,
    pixels: Vec<[u8; 3]>,
}

/// The ink of a text, pixel by pixel.
struct Template {
    size: IVec2,
    ink: Vec<f32>,
    /// Pairs of a pixel with ink and one without, which rule out most places quickly.
    probes: Vec<(IVec2, IVec2)>,
}

impl Screenshot {
    /// From rows of red, green and blue.
    pub fn new(width: usize, pixels: Vec<[u8; 3]>) -> Self {
        Self { size: IVec2::new(width as i32, (pixels.len() / width) as i32), pixels }
    }

    /// The middle of a place where a line begins with this text, in any font, light on dark.
    pub fn find(&self, text: &str) -> Option<IVec2> {
        let mut painter = Painter::new();
        Font::iter().find_map(|font| {
            let template = Template::new(&mut painter, text, font);
            let mut corners = places(self.size - template.size);
            Some(corners.find(|&corner| self.matches(&template, corner))? + template.size / 2)
        })
    }

    /// How many pixels are near a colour.
    pub fn count(&self, color: Color) -> usize {
        self.pixels
            .iter()
            .filter(|&&[r, g, b]| Color([r, g, b, 255]).distance(color) < 3_000)
            .count()
    }

    fn brightness(&self, at: IVec2) -> f32 {
        let [r, g, b] = self.pixels[(at.y * self.size.x + at.x) as usize];
        r.max(g).max(b).into()
    }

    fn matches(&self, template: &Template, corner: IVec2) -> bool {
        let stands_out = |&(inked, blank): &(IVec2, IVec2)| {
            self.brightness(corner + inked) > self.brightness(corner + blank) + 20.0
        };
        template.probes.iter().filter(|probe| !stands_out(probe)).nth(1).is_none() && {
            let patch: Vec<f32> =
                places(template.size).map(|at| self.brightness(corner + at)).collect();
            // Each part must match, or one wrong letter in a long text would pass.
            let parts = (0..template.size.x - 8).step_by(4).map(|left| {
                let part = places(template.size.with_x(12.min(template.size.x - left)));
                part.map(move |at| (at.y * template.size.x + at.x + left) as usize)
            });
            parts
                .map(|part| correlation(part.map(|pixel| (template.ink[pixel], patch[pixel]))))
                .all(|it| it.is_none_or(|it| it > LIKENESS))
        }
    }
}

fn places(size: IVec2) -> impl Iterator<Item = IVec2> + Clone {
    (0..size.y).flat_map(move |y| (0..size.x).map(move |x| IVec2::new(x, y)))
}

/// `None` where there is too little ink to tell.
fn correlation(pairs: impl Iterator<Item = (f32, f32)> + Clone) -> Option<f32> {
    let pairs = pairs.map(Vec2::from);
    let mean = pairs.clone().sum::<Vec2>() / pairs.clone().count() as f32;
    let spread: Vec2 = pairs.clone().map(|pair| (pair - mean).powf(2.0)).sum();
    let together: f32 = pairs.map(|pair| (pair - mean).element_product()).sum();
    (mean.x > 15.0).then(|| together / spread.element_product().sqrt().max(1.0))
}

impl Template {
    fn new(painter: &mut Painter, text: &str, font: Font) -> Self {
        painter.begin_frame();
        let block =
            painter.fonts.block(&Words { text: text.into(), font, max_lines: None }, f32::INFINITY);
        painter.write(&block, Rect::new(Vec2::ZERO, block.size), 0.0, Color::WHITE, usize::MAX);
        let size = block.size.as_ivec2();
        let mut ink = vec![0.0; size.element_product() as usize];
        for quad in painter.quads() {
            let corner = IVec2::new(quad.stencil.0[0].into(), quad.stencil.0[1].into()) - 1;
            let patch =
                painter.atlas.patches.iter().find(|patch| patch.corner.as_ivec2() == corner);
            let patch = patch.expect("no GPU has taken the patches");
            let origin = (quad.center - patch.size.as_vec2() / 2.0).round().as_ivec2();
            for (at, texel) in
                places(patch.size.as_ivec2()).map(|at| origin + at).zip(&patch.texels)
            {
                if at.cmpge(IVec2::ZERO).all() && at.cmplt(size).all() {
                    ink[(at.y * size.x + at.x) as usize] += f32::from(texel[0]);
                }
            }
        }
        let with = |wanted: fn(f32) -> bool| {
            places(size).zip(&ink).filter(move |&(_, &ink)| wanted(ink)).map(|(at, _)| at)
        };
        let blank_near =
            |inked: IVec2| with(|ink| ink == 0.0).min_by_key(|blank| blank.distance_squared(inked));
        let inked: Vec<IVec2> = with(|ink| ink > 170.0).collect();
        let probes = inked
            .iter()
            .step_by((inked.len() / 16).max(1))
            .filter_map(|&at| Some((at, blank_near(at)?)))
            .collect();
        Self { size, ink, probes }
    }
}
