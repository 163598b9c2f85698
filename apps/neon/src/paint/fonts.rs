//! Shaping and wrapping text. Layout and drawing share the result, so they cannot disagree.

use std::collections::{BTreeMap, HashMap};
use std::mem;
use std::rc::Rc;

use cosmic_text::{
    Attrs, Buffer, Ellipsize, EllipsizeHeightLimit, Family, FontSystem, LayoutGlyph, Metrics,
    Shaping, Weight, Wrap, fontdb,
};
use ggez::glam::Vec2;

const FACES: [&[u8]; 4] = [
    include_bytes!("../../fonts/Orbitron_600SemiBold.ttf"),
    include_bytes!("../../fonts/Orbitron_900Black.ttf"),
    include_bytes!("../../fonts/JetBrainsMono_400Regular.ttf"),
    include_bytes!("../../fonts/JetBrainsMono_700Bold.ttf"),
];

/// Text that has not been asked for since so many other texts were new is forgotten.
const REMEMBERED: usize = 1_024;

/// A typeface at a size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::EnumIter)]
pub enum Font {
    /// The game's name.
    Banner,
    /// A screen's title.
    Title,
    /// The name on a large card.
    Heading,
    /// Buttons and names.
    Label,
    /// Tags and small headings.
    Caption,
    /// Spoken lines.
    Speech,
    /// Running text.
    Body,
    /// Numbers.
    Number,
    /// Numbers that stand alone.
    Figure,
}

impl Font {
    fn style(self) -> (Attrs<'static>, Metrics) {
        let (family, weight, size, line, spacing) = match self {
            Self::Banner => ("Orbitron", 900, 52.0, 58.0, 0.06),
            Self::Title => ("Orbitron", 900, 24.0, 32.0, 0.06),
            Self::Heading => ("Orbitron", 600, 18.0, 24.0, 0.03),
            Self::Label => ("Orbitron", 600, 14.0, 20.0, 0.04),
            Self::Caption => ("Orbitron", 600, 11.0, 16.0, 0.05),
            Self::Speech => ("JetBrains Mono", 400, 16.0, 24.0, 0.0),
            Self::Body => ("JetBrains Mono", 400, 13.0, 18.0, 0.0),
            Self::Number => ("JetBrains Mono", 700, 14.0, 18.0, 0.0),
            Self::Figure => ("JetBrains Mono", 700, 26.0, 32.0, 0.0),
        };
        let attrs = Attrs::new().family(Family::Name(family)).weight(Weight(weight));
        (attrs.letter_spacing(spacing), Metrics::new(size, line))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Words {
    pub text: String,
    pub font: Font,
    /// Past so many lines, it ends in an ellipsis.
    pub max_lines: Option<usize>,
}

/// Text broken into lines.
#[derive(Debug)]
pub(crate) struct Block {
    pub size: Vec2,
    pub lines: Vec<Line>,
}

#[derive(Debug)]
pub(crate) struct Line {
    pub baseline: f32,
    pub width: f32,
    pub is_right_to_left: bool,
    /// From the line's own left end.
    pub glyphs: Vec<LayoutGlyph>,
}

struct Shaped {
    buffer: Buffer,
    unwrapped: Rc<Block>,
    longest_word: Option<f32>,
    by_width: BTreeMap<u32, Rc<Block>>,
}

pub(crate) struct Fonts {
    pub(super) system: FontSystem,
    has_installed_fonts: bool,
    recent: HashMap<Words, Shaped>,
    older: HashMap<Words, Shaped>,
}

impl Fonts {
    pub(super) fn new() -> Self {
        let mut faces = fontdb::Database::new();
        FACES.into_iter().for_each(|face| faces.load_font_data(face.to_vec()));
        Self {
            system: FontSystem::new_with_locale_and_db("en-US".into(), faces),
            has_installed_fonts: false,
            recent: HashMap::new(),
            older: HashMap::new(),
        }
    }

    /// The words in lines no wider than this.
    pub(crate) fn block(&mut self, words: &Words, width: f32) -> Rc<Block> {
        self.with_shaped(words, |shaped, system| {
            let width = (width + 0.01).floor();
            if width >= shaped.unwrapped.size.x {
                return shaped.unwrapped.clone();
            }
            // Dragging a window's edge would otherwise keep a block for every width.
            if shaped.by_width.len() > 16 {
                shaped.by_width.clear();
            }
            let wrap = || Rc::new(fit(&mut shaped.buffer, system, width));
            shaped.by_width.entry(width as u32).or_insert_with(wrap).clone()
        })
    }

    /// The least width at which no word is broken.
    pub(crate) fn longest_word(&mut self, words: &Words) -> f32 {
        self.with_shaped(words, |Shaped { buffer, longest_word, .. }, system| {
            *longest_word.get_or_insert_with(|| {
                let ellipsis = buffer.ellipsize();
                buffer.set_ellipsize(Ellipsize::None);
                let width = wrap(buffer, system, Wrap::Word, Some(0.0)).size.x;
                buffer.set_ellipsize(ellipsis);
                width
            })
        })
    }

    fn with_shaped<T>(
        &mut self,
        words: &Words,
        read: impl FnOnce(&mut Shaped, &mut FontSystem) -> T,
    ) -> T {
        if let Some(shaped) = self.recent.get_mut(words) {
            return read(shaped, &mut self.system);
        }
        let shaped = self.older.remove(words).unwrap_or_else(|| self.shape(words));
        if self.recent.len() >= REMEMBERED {
            self.older = mem::take(&mut self.recent);
        }
        read(self.recent.entry(words.clone()).or_insert(shaped), &mut self.system)
    }

    fn shape(&mut self, words: &Words) -> Shaped {
        let (attrs, metrics) = words.font.style();
        let mut buffer = Buffer::new_empty(metrics);
        buffer.set_text(&words.text, &attrs, Shaping::Advanced, None);
        let limit = words.max_lines.map(EllipsizeHeightLimit::Lines);
        buffer.set_ellipsize(limit.map_or(Ellipsize::None, Ellipsize::End));
        let unwrapped = Rc::new(wrap(&mut buffer, &mut self.system, Wrap::WordOrGlyph, None));

        // Listing the machine's fonts can take a second, so it waits for a script that ours lack.
        let mut glyphs = unwrapped.lines.iter().flat_map(|line| &line.glyphs);
        if !self.has_installed_fonts && glyphs.any(|glyph| glyph.glyph_id == 0) {
            self.has_installed_fonts = true;
            self.system.db_mut().load_system_fonts();
            return self.shape(words);
        }
        Shaped { buffer, unwrapped, longest_word: None, by_width: BTreeMap::new() }
    }
}

/// Where cosmic-text breaks a word it can overrun by a space, so then it is asked for a little less.
fn fit(buffer: &mut Buffer, system: &mut FontSystem, width: f32) -> Block {
    let mut asked = width;
    loop {
        let block = wrap(buffer, system, Wrap::WordOrGlyph, Some(asked));
        if block.size.x <= width || asked < width - buffer.metrics().font_size {
            return block;
        }
        asked -= 4.0;
    }
}

fn wrap(buffer: &mut Buffer, system: &mut FontSystem, wrap: Wrap, width: Option<f32>) -> Block {
    buffer.set_wrap(wrap);
    buffer.set_size(width, None);
    buffer.shape_until_scroll(system, false);
    let line = |run: cosmic_text::LayoutRun<'_>| {
        let left = run.glyphs.iter().map(|glyph| glyph.x).fold(f32::INFINITY, f32::min);
        let moved = |glyph: &LayoutGlyph| LayoutGlyph { x: glyph.x - left, ..glyph.clone() };
        let glyphs = run.glyphs.iter().map(moved).collect();
        Line { baseline: run.line_y, width: run.line_w, is_right_to_left: run.rtl, glyphs }
    };
    let lines: Vec<Line> = buffer.layout_runs().map(line).collect();
    let widest = lines.iter().map(|line| line.width).fold(0.0, f32::max);
    let size = Vec2::new(widest.ceil(), lines.len() as f32 * buffer.metrics().line_height);
    Block { size, lines }
}
