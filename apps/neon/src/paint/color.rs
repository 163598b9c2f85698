//! Colours that can cover or add.

use bytemuck::{Pod, Zeroable};

/// An sRGB colour, premultiplied by how much it covers. One that covers nothing is light, and adds to
/// what is beneath, so paint and glow share one draw call.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Color(pub(crate) [u8; 4]);

impl Color {
    /// Draws nothing.
    pub const CLEAR: Self = Self([0; 4]);
    /// Opaque black.
    pub const BLACK: Self = Self::hex(0x000000);
    /// Opaque white.
    pub const WHITE: Self = Self::hex(0xffffff);

    /// An opaque colour from `0xrrggbb`.
    pub const fn hex(rgb: u32) -> Self {
        Self([(rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8, 255])
    }

    /// A colour that content may have left out.
    pub fn of(color: Option<bullet_heaven::Color>, fallback: Self) -> Self {
        color.map_or(fallback, |bullet_heaven::Color([r, g, b])| Self([r, g, b, 255]))
    }

    /// At a share of its strength, from 0 to 1.
    #[inline]
    pub const fn fade(self, share: f32) -> Self {
        Self::CLEAR.mix(self, share)
    }

    /// As light, at a share of its strength.
    #[inline]
    pub const fn light(self, share: f32) -> Self {
        let [r, g, b, _] = self.fade(share).0;
        Self([r, g, b, 0])
    }

    /// A share of the way to another colour.
    #[inline]
    pub const fn mix(self, other: Self, share: f32) -> Self {
        const fn channel(from: u8, to: u8, share: u32) -> u8 {
            ((from as u32 * (256 - share) + to as u32 * share) >> 8) as u8
        }
        let share = (share.clamp(0.0, 1.0) * 256.0) as u32;
        let ([r, g, b, a], [s, t, u, v]) = (self.0, other.0);
        Self([
            channel(r, s, share),
            channel(g, t, share),
            channel(b, u, share),
            channel(a, v, share),
        ])
    }

    /// The colour that it was before it faded.
    pub(crate) fn opaque(self) -> Self {
        let cover = u32::from(self.0[3]).max(1);
        Self(self.0.map(|channel| (u32::from(channel) * 255 / cover).min(255) as u8))
    }

    /// How unlike another colour it is.
    pub fn distance(self, other: Self) -> u32 {
        self.0.into_iter().zip(other.0).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
    }
}
