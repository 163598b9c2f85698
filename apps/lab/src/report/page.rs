//! The page. maud escapes all that comes from a log, and plotters all that is in a chart.

use maud::{DOCTYPE, Html, html};
use plotters::style::RGBColor;

use super::charts::{COLORS, Chart};
use super::table::{Section, Table};

pub(super) const TITLE: &str = "Balance report";

const STYLE: &str = "
body { background: #0d0f18; color: #dfe6f5; font: 15px/1.5 system-ui, sans-serif; max-width: 940px; margin: 2em auto; padding: 0 1em }
h1, h2, a { color: #7df9ff } h2 { margin: 2em 0 0 } p, summary { color: #9aa9c7 } nav a { margin-right: 1em; display: inline-block }
summary { cursor: pointer; margin: .4em 0 } .note { color: #ffd54a } .wide { overflow-x: auto } svg { display: block }
table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums; margin: .6em 0 }
th, td { padding: .2em .6em; text-align: right; white-space: nowrap; border-bottom: 1px solid #222a3d }
th:first-child { text-align: left; white-space: normal; overflow-wrap: anywhere; min-width: 9em } tbody th { font-weight: normal }
.key { display: inline-block; margin-right: 1.5em } .key i { display: inline-block; width: 1.2em; height: .25em; margin: 0 .4em .25em 0 }";

pub(super) fn html(runs: usize, notes: &[String], sections: &[Section]) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (TITLE) }
                style { (Html::from_already_escaped_const(STYLE)) }
            }
            body {
                h1 { (TITLE) }
                p { (runs) " runs. Intervals are at 95%." }
                @for note in notes { p.note { (note) } }
                nav { @for (place, section) in sections.iter().enumerate() { a href={ "#s" (place) } { (section.title) } } }
                @for (place, section) in sections.iter().enumerate() {
                    h2 id={ "s" (place) } { (section.title) }
                    p { (section.about) }
                    @for (place, it) in section.tables.iter().enumerate() {
                        @if it.of.is_empty() { (table(it)) } @else { details open[place == 0] { summary { (it.of) } (table(it)) } }
                    }
                }
            }
        }
    };
    page.into_string()
}

fn table(table: &Table) -> Html {
    html! {
        @if let Some(chart) = &table.chart { div.wide { (Html::from_already_escaped(chart.svg())) } (legend(chart)) }
        div.wide { table {
            thead { tr { @for column in &table.columns { th { (column) } } } }
            tbody { @for (name, cells) in &table.rows { tr { th { (name) } @for cell in cells { td { (cell) } } } } }
        } }
    }
}

fn legend(chart: &Chart) -> Html {
    html! {
        @if let Chart::Lines { lines, .. } = chart {
            @for ((name, _), RGBColor(r, g, b)) in lines.iter().zip(COLORS) {
                span.key { i style={ "background: rgb(" (r) "," (g) "," (b) ")" } {} (name) }
            }
            @if lines.len() > COLORS.len() { span.key { "and " (lines.len() - COLORS.len()) " more, in the table" } }
        }
    }
}
