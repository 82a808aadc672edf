//! Learning curves as SVG.

use std::fmt;

use anyhow::Result;
use plotters::prelude::*;

use super::mean;

const PANEL_SIZE: (u32, u32) = (420, 320);
const COLUMNS: usize = 2;
/// Okabe and Ito's, which colour-blind readers can tell apart.
const COLOURS: [RGBColor; 5] = [
    RGBColor(213, 94, 0),
    RGBColor(0, 114, 178),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(0, 0, 0),
];

pub struct Panel {
    pub title: String,
    pub curves: Vec<Vec<Point>>,
}

/// A mean and its range, at a size that is measured in two ways.
#[derive(Clone)]
pub struct Point {
    sizes: [f64; 2],
    low: f64,
    mean: f64,
    high: f64,
}

impl Point {
    pub fn new(sizes: [f64; 2], values: &[f64]) -> Self {
        let (low, high) = extremes(values.iter().copied());
        Self { sizes, low, mean: mean(values), high }
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { low, mean, high, .. } = self;
        write!(f, "{mean:.1}")?;
        if low < high { write!(f, " ({low:.1}–{high:.1})") } else { Ok(()) }
    }
}

fn extremes(values: impl Iterator<Item = f64>) -> (f64, f64) {
    values.fold((f64::MAX, f64::MIN), |(low, high), value| (low.min(value), high.max(value)))
}

/// The panels on common axes, against one `measure` of size. They must hold at least one point.
pub fn curves(panels: &[Panel], names: &[String], measure: usize, label: &str) -> Result<String> {
    let x = |point: &Point| point.sizes[measure].max(1.0);
    let points = || panels.iter().flat_map(|panel| panel.curves.iter().flatten());
    let (left, right) = extremes(points().map(x));
    let top = extremes(points().map(|point| point.high)).1 + 5.0;
    let (rows, columns) = (panels.len().div_ceil(COLUMNS), panels.len().min(COLUMNS));

    let mut svg = String::new();
    let size = (PANEL_SIZE.0 * columns as u32, PANEL_SIZE.1 * rows as u32);
    let page = SVGBackend::with_string(&mut svg, size).into_drawing_area();
    page.fill(&WHITE)?;
    for (panel, area) in panels.iter().zip(page.split_evenly((rows, columns))) {
        let mut chart = ChartBuilder::on(&area)
            .caption(&panel.title, ("sans-serif", 18))
            .margin(10)
            .x_label_area_size(40)
            .y_label_area_size(36)
            .build_cartesian_2d((left / 1.5..right * 1.5).log_scale(), 0.0..top)?;
        let whole = |value: &f64| format!("{value:.0}");
        let mut mesh = chart.configure_mesh();
        mesh.max_light_lines(0).x_label_formatter(&whole).y_label_formatter(&whole);
        mesh.label_style(("sans-serif", 14)).x_desc(label).draw()?;
        for ((curve, name), colour) in panel.curves.iter().zip(names).zip(COLOURS.iter().cycle()) {
            let line = colour.stroke_width(2);
            let range =
                |p: &Point| ErrorBar::new_vertical(x(p), p.low, p.mean, p.high, colour.filled(), 6);
            chart.draw_series(curve.iter().map(range))?;
            chart
                .draw_series(LineSeries::new(curve.iter().map(|p| (x(p), p.mean)), line))?
                .label(format!("trained on {name}"))
                .legend(move |(x, y)| PathElement::new([(x, y), (x + 16, y)], line));
        }
        let mut legend = chart.configure_series_labels();
        legend.position(SeriesLabelPosition::LowerRight).label_font(("sans-serif", 14)).draw()?;
    }
    page.present()?;
    drop(page);
    Ok(svg)
}
