//! Charts, drawn by plotters as SVG.

use bullet_heaven::text::printable;
use plotters::prelude::*;

use super::stats::Estimate;
use super::unit::Unit;

/// Okabe and Ito's colours. A chart of lines has at most so many.
pub(super) const COLORS: [RGBColor; 8] = [
    RGBColor(0x56, 0xb4, 0xe9),
    RGBColor(0xe6, 0x9f, 0x00),
    RGBColor(0x00, 0x9e, 0x73),
    RGBColor(0xcc, 0x79, 0xa7),
    RGBColor(0xf0, 0xe4, 0x42),
    RGBColor(0xd5, 0x5e, 0x00),
    RGBColor(0x00, 0x72, 0xb2),
    RGBColor(0xdd, 0xdd, 0xdd),
];
const INK: RGBColor = RGBColor(0xc8, 0xd2, 0xe6);
const WIDTH: u32 = 900;
const MOST_BARS: usize = 40;
const LONGEST_LABEL: usize = 38;

pub(super) enum Chart {
    /// Named lines, under the name of the x axis.
    Lines { across: &'static str, unit: Unit, lines: Vec<(String, Vec<(f64, f64)>)> },
    /// Named bars, each with an interval that may be empty.
    Bars { unit: Unit, bars: Vec<(String, Estimate)> },
}

type Drawn = Result<(), Box<dyn std::error::Error>>;

impl Chart {
    pub(super) fn svg(&self) -> String {
        let mut svg = String::new();
        let drawn = match self {
            Self::Lines { across, unit, lines } => {
                draw_lines(&mut svg, across, *unit, &lines[..lines.len().min(COLORS.len())])
            }
            Self::Bars { unit, bars } => {
                draw_bars(&mut svg, *unit, &bars[..bars.len().min(MOST_BARS)])
            }
        };
        drawn.map(|()| svg).unwrap_or_default()
    }
}

/// A range of an axis that takes in zero and every value, and is never empty.
fn span(values: impl Iterator<Item = f64>) -> std::ops::Range<f64> {
    let finite = values.filter(|value| value.is_finite()).map(|value| value.clamp(-1e15, 1e15));
    let (least, most) = finite.fold((0.0, 1e-3), |(least, most), value| {
        (if value < least { value } else { least }, if value > most { value } else { most })
    });
    least * 1.03..most * 1.03
}

fn font() -> TextStyle<'static> {
    ("sans-serif", 16).into_font().color(&INK)
}

fn draw_lines(
    svg: &mut String,
    across: &str,
    unit: Unit,
    lines: &[(String, Vec<(f64, f64)>)],
) -> Drawn {
    let area = SVGBackend::with_string(svg, (WIDTH, 340)).into_drawing_area();
    let points = || lines.iter().flat_map(|(_, points)| points);
    let mut chart = ChartBuilder::on(&area)
        .margin(12)
        .x_label_area_size(44)
        .y_label_area_size(64)
        .build_cartesian_2d(
            span(points().map(|point| point.0)),
            span(points().map(|point| point.1)),
        )?;
    chart
        .configure_mesh()
        .x_desc(across)
        .x_label_formatter(&|value| format!("{}", (value * 100.0).round() / 100.0))
        .y_label_formatter(&|&value| unit.show(value))
        .label_style(font())
        .axis_style(INK.mix(0.5))
        .bold_line_style(INK.mix(0.1))
        .max_light_lines(0)
        .draw()?;
    for ((_, points), color) in lines.iter().zip(COLORS) {
        chart.draw_series(LineSeries::new(points.iter().copied(), color.stroke_width(2)))?;
    }
    Ok(area.present()?)
}

fn draw_bars(svg: &mut String, unit: Unit, bars: &[(String, Estimate)]) -> Drawn {
    // What tells one setting from the next is at the end of its name.
    let label = |name: &String| match name.chars().count().checked_sub(LONGEST_LABEL) {
        Some(surplus @ 1..) => {
            printable(&"…".chars().chain(name.chars().skip(surplus)).collect::<String>())
        }
        _ => printable(name),
    };
    let labels: Vec<String> = bars.iter().map(|(name, _)| label(name)).collect();
    let longest = labels.iter().map(|label| label.chars().count()).max().unwrap_or(0) as u32;
    let area =
        SVGBackend::with_string(svg, (WIDTH, 50 + 22 * bars.len() as u32)).into_drawing_area();
    let reach = span(bars.iter().flat_map(|&(_, estimate)| estimate));
    let mut chart = ChartBuilder::on(&area)
        .margin(12)
        .margin_left(20 + 8 * longest)
        .margin_right(30)
        .x_label_area_size(26)
        .build_cartesian_2d(reach.clone(), bars.len() as f64..0.0)?;
    chart
        .configure_mesh()
        .disable_y_mesh()
        .x_labels(8)
        .x_label_formatter(&|&value| unit.show(value))
        .label_style(font())
        .axis_style(INK.mix(0.5))
        .bold_line_style(INK.mix(0.1))
        .max_light_lines(0)
        .draw()?;
    let end = plotters::style::text_anchor::Pos::new(
        plotters::style::text_anchor::HPos::Right,
        plotters::style::text_anchor::VPos::Center,
    );
    for (place, (&(_, [value, least, most]), label)) in bars.iter().zip(labels).enumerate() {
        let (top, middle) = (place as f64, place as f64 + 0.5);
        chart.draw_series([Rectangle::new(
            [(0.0, top + 0.15), (value, top + 0.85)],
            COLORS[0].mix(0.7).filled(),
        )])?;
        chart.draw_series([PathElement::new(
            [(least, middle), (most, middle)],
            WHITE.stroke_width(2),
        )])?;
        let (x, y) = chart.backend_coord(&(reach.start, middle));
        area.draw_text(&label, &font().pos(end), (x - 8, y))?;
    }
    Ok(area.present()?)
}
