//! The results as an SVG line chart, with failures on a logarithmic scale.

use super::{CONSTRAINTS, INSTANCES, Point, VALUES, VARIABLES};

const LEFT: f64 = 64.0;
const RIGHT: f64 = 700.0;
const TOP: f64 = 50.0;
const BOTTOM: f64 = 350.0;
const COLOURS: [&str; 4] = ["#d55e00", "#cc79a7", "#0072b2", "#009e73"];
const SHADE: &str = "#e9edf2";

pub(crate) fn svg(names: &[&str], points: &[Point]) -> String {
    let (loosest, tightest) = (points[0].tightness, points[points.len() - 1].tightness);
    let decades = points.iter().flat_map(|point| point.median_failures).max().unwrap_or(0).max(1).ilog10() + 1;
    let x = |point: &Point| LEFT + (RIGHT - LEFT) * (point.tightness - loosest) / (tightest - loosest);
    let y = |share: f64| BOTTOM - (BOTTOM - TOP) * share;
    let curve = |share: &dyn Fn(&Point) -> f64| -> String {
        points.iter().map(|point| format!("{:.1},{:.1} ", x(point), y(share(point)))).collect()
    };

    let satisfiable = curve(&|point| point.satisfiable);
    let mut parts = vec![
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 760 410" font-family="sans-serif" font-size="12">"#
            .into(),
        r#"<rect width="760" height="410" fill="white"/>"#.into(),
        format!(r#"<polygon points="{LEFT},{BOTTOM} {satisfiable}{RIGHT},{BOTTOM}" fill="{SHADE}"/>"#),
        text(LEFT, 20.0, "start", &format!("Median failures on {INSTANCES} random problems at each tightness")),
        text(LEFT, 36.0, "start", &format!("{VARIABLES} variables, {VALUES} values, {CONSTRAINTS} binary constraints")),
        text((LEFT + RIGHT) / 2.0, 394.0, "middle", "tightness: the share of pairs that a constraint forbids"),
    ];
    for decade in 0..=decades {
        let level = y(f64::from(decade) / f64::from(decades));
        parts.push(format!(r##"<path d="M{LEFT} {level:.1}H{RIGHT}" stroke="#ccc"/>"##));
        let label = if decade == 0 { "≤ 1".to_owned() } else { 10u64.pow(decade).to_string() };
        parts.push(text(LEFT - 8.0, level + 4.0, "end", &label));
    }
    for percent in [0, 50, 100] {
        parts.push(text(RIGHT + 8.0, y(f64::from(percent) / 100.0) + 4.0, "start", &format!("{percent}%")));
    }
    for point in points.iter().step_by(2) {
        parts.push(text(x(point), BOTTOM + 20.0, "middle", &format!("{:.2}", point.tightness)));
    }

    let mut legend = Vec::new();
    for (contender, (name, colour)) in names.iter().zip(COLOURS).enumerate() {
        let line = curve(&|point| (point.median_failures[contender].max(1) as f64).log10() / f64::from(decades));
        parts.push(format!(r#"<polyline points="{line}" fill="none" stroke="{colour}" stroke-width="2"/>"#));
        legend.push((*name, colour, 2));
    }
    legend.push(("satisfiable (right axis)", SHADE, 12));
    parts.push(r##"<rect x="468" y="56" width="226" height="100" fill="white" stroke="#ccc"/>"##.into());
    for ((name, colour, width), level) in legend.into_iter().zip((70..).step_by(18)) {
        parts.push(format!(r#"<path d="M476 {level}h20" stroke="{colour}" stroke-width="{width}"/>"#));
        parts.push(text(502.0, f64::from(level) + 4.0, "start", name));
    }
    parts.join("\n") + "\n</svg>\n"
}

fn text(x: f64, y: f64, anchor: &str, words: &str) -> String {
    format!(r#"<text x="{x:.1}" y="{y:.1}" text-anchor="{anchor}">{words}</text>"#)
}
