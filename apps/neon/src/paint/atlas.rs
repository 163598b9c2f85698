//! The one texture, into which the halo, silhouettes and glyphs are drawn when first needed.

use std::collections::HashMap;

use cosmic_text::{CacheKey, SwashCache, SwashContent};
use etagere::{BucketedAtlasAllocator, size2};
use ggez::glam::{IVec2, UVec2, Vec2};

use super::fonts::Fonts;
use super::quad::Stencil;
use super::silhouette::Silhouette;

const HALO_SIDE: u32 = 128;

/// Texels that the GPU has yet to be given. Each has two channels.
pub(crate) struct Patch {
    pub corner: UVec2,
    pub size: UVec2,
    pub texels: Vec<[u8; 2]>,
}

#[derive(Clone, Copy)]
pub(super) struct Glyph {
    pub stencil: Stencil,
    /// From the pen to its top left corner, in pixels.
    pub offset: Vec2,
    pub size: Vec2,
}

pub(crate) struct Atlas {
    shelves: BucketedAtlasAllocator,
    pub patches: Vec<Patch>,
    pub(super) halo: Stencil,
    outlines: HashMap<Silhouette, Stencil>,
    glyphs: HashMap<CacheKey, Option<Glyph>>,
    rasteriser: SwashCache,
    /// Quads of this frame point into it, so it is emptied only before the next.
    pub(super) is_full: bool,
}

impl Atlas {
    pub(crate) const SIDE: u32 = 2048;

    pub(super) fn new() -> Self {
        let mut atlas = Self {
            shelves: BucketedAtlasAllocator::new(size2(Self::SIDE as i32, Self::SIDE as i32)),
            patches: Vec::new(),
            halo: Stencil::default(),
            outlines: HashMap::new(),
            glyphs: HashMap::new(),
            rasteriser: SwashCache::new(),
            is_full: false,
        };
        atlas.halo = atlas.place(UVec2::splat(HALO_SIDE), halo).unwrap_or_default();
        atlas
    }

    pub(super) fn outline(&mut self, silhouette: &Silhouette) -> Option<Stencil> {
        if let Some(&stencil) = self.outlines.get(silhouette) {
            return Some(stencil);
        }
        let stencil = self.place(UVec2::splat(Silhouette::SIDE), silhouette.distances())?;
        self.outlines.insert(silhouette.clone(), stencil);
        Some(stencil)
    }

    pub(super) fn glyph(&mut self, fonts: &mut Fonts, key: CacheKey) -> Option<Glyph> {
        if let Some(&glyph) = self.glyphs.get(&key) {
            return glyph;
        }
        let glyph = self.rasterise(fonts, key);
        self.glyphs.insert(key, glyph);
        glyph
    }

    fn rasterise(&mut self, fonts: &mut Fonts, key: CacheKey) -> Option<Glyph> {
        let image = self.rasteriser.get_image_uncached(&mut fonts.system, key)?;
        let (place, data) = (image.placement, &image.data);
        let size = (!data.is_empty()).then_some(UVec2::new(place.width, place.height))?;
        // Of a coloured glyph, such as an emoji, only the alpha is kept.
        let stride = if image.content == SwashContent::Mask { 1 } else { 4 };
        let coverage = |at: UVec2| [data[((at.y * size.x + at.x + 1) * stride - 1) as usize], 0];
        let offset = IVec2::new(place.left, -place.top).as_vec2();
        Some(Glyph { stencil: self.place(size, coverage)?, offset, size: size.as_vec2() })
    }

    /// Finds room for a picture, and for a blank border that keeps its neighbours from bleeding in.
    fn place(&mut self, size: UVec2, texel: impl Fn(UVec2) -> [u8; 2]) -> Option<Stencil> {
        let bordered = size + 2;
        let room = self.shelves.allocate(size2(bordered.x as i32, bordered.y as i32));
        self.is_full |= room.is_none();
        let corner = IVec2::from(room?.rectangle.min.to_array()).as_uvec2();
        let texels = (0..bordered.y)
            .flat_map(|y| (0..bordered.x).map(move |x| UVec2::new(x, y).wrapping_sub(UVec2::ONE)))
            .map(|at| if at.cmplt(size).all() { texel(at) } else { [0; 2] })
            .collect();
        self.patches.push(Patch { corner, size: bordered, texels });
        let (min, max) = (corner + 1, corner + 1 + size);
        Some(Stencil([min.x, min.y, max.x, max.y].map(|texel| texel as u16)))
    }
}

fn halo(at: UVec2) -> [u8; 2] {
    let out = ((at.as_vec2() + 0.5) / HALO_SIDE as f32 * 2.0 - 1.0).length();
    [((1.0 - out).max(0.0).powi(2) * 255.0).round() as u8, 0]
}
