//! A page that needs no other file. The scene goes into it as JSON, with every digit.

use super::Scene;
use super::style::{self, hex};
use super::view::View;
use crate::text::Number;
use crate::write::{Feature, Labels};
use serde_json::{Value, json};
use std::io::{self, Write};
use toleft::{Curve, CurveId, Pen, Point, Search, SweepStep};

const PAGE: &str = include_str!("page.html");
const SCRIPT: &str = include_str!("page.js");

/// The most pieces, and the most events, of a sweep that can be stepped through.
const MOST_STEPS: usize = 1000;

/// Each stroke is a list: a letter for its kind, and then its numbers.
struct Strokes(Vec<Value>);

impl Strokes {
    fn of(curve: &Curve) -> Value {
        let mut strokes = Self(Vec::new());
        curve.draw(&mut strokes);
        strokes.0.into()
    }
}

impl Pen for Strokes {
    fn chain(&mut self, points: &[Point]) {
        let numbers = points.iter().flat_map(|point| [point.x, point.y]).map(Value::from);
        self.0.push(["c".into()].into_iter().chain(numbers).collect());
    }

    fn arc(&mut self, start: Point, [a, b]: [[f64; 2]; 2], sweep: f64) {
        self.0.push(json!(["a", start.x, start.y, a[0], a[1], b[0], b[1], sweep]));
    }

    fn ray(&mut self, origin: Point, [x, y]: [f64; 2]) {
        self.0.push(json!(["r", origin.x, origin.y, x, y]));
    }
}

/// With no `<`, nothing in a label can end the element that holds the JSON.
fn embedded(value: &Value) -> String {
    value.to_string().replace('<', "\\u003c")
}

/// Items are written as they come, since a tree of them all would take many times their size.
fn write_list(
    out: &mut impl Write,
    name: &str,
    items: impl Iterator<Item = Value>,
) -> io::Result<()> {
    write!(out, ",\n\"{name}\":[")?;
    for (i, item) in items.enumerate() {
        write!(out, "{}{}", if i == 0 { "" } else { "," }, embedded(&item))?;
    }
    write!(out, "]")
}

/// JSON has no infinity, so the page reads such a coordinate from text.
fn position(point: Point) -> Value {
    let coordinate = |value: f64| {
        if value.is_finite() { value.into() } else { Value::from(Number(value).to_string()) }
    };
    json!([coordinate(point.x), coordinate(point.y)])
}

pub fn write(
    scene: &Scene<'_>,
    search: Option<&Search<'_>>,
    out: &mut impl Write,
) -> io::Result<()> {
    let (view, groups, labels) = (View::of(scene), scene.groups(), Labels::of(scene.files));
    let (head, tail) = PAGE.split_once("SCENE").expect("the page has a place for the scene");
    let setting = json!({
        "centre": position(view.centre),
        "scale": view.scale,
        "size": view.size,
        "title": scene.layout.title,
        "lineKind": {"name": scene.line_name(), "colour": hex(scene.line_style().0), "width": scene.line_style().1[1]},
        "fills": style::FILLS.map(hex),
        "boundary": hex(style::BOUNDARY),
        "mostSteps": search.map(|_| MOST_STEPS),
    });
    write!(out, "{head}{{\"view\":{}", embedded(&setting))?;
    let layers = groups.iter().enumerate();
    write_list(
        out,
        "layers",
        layers.clone().map(
            |(place, group)| json!({"name": group.name, "colour": hex(style::layer_colour(place))}),
        ),
    )?;
    let kinds =
        scene.point_kinds().map(|(index, kind)| (kind.name, style::marker(scene.marker(index))));
    write_list(out, "kinds", kinds.map(|(name, (colour, corners))| json!({"name": name, "colour": hex(colour), "corners": corners})))?;

    // Curves go in the order of their numbers, which is how the sweep's steps refer to them.
    let first_of = |file: usize| file * scene.files[0].curves().len();
    let mut layer_of = vec![0; scene.files.iter().map(|file| file.curves().len()).sum()];
    for (place, group) in layers {
        group.features.iter().for_each(|feature| layer_of[first_of(group.file) + feature] = place);
    }
    let curves = scene.files.iter().enumerate().flat_map(|(file, data)| {
        data.curves().iter().enumerate().map(move |(index, curve)| (file, index, curve))
    });
    write_list(
        out,
        "curves",
        curves.zip(layer_of).map(|((file, index, curve), layer)| {
            json!([labels.name(Feature { file, index }), layer, Strokes::of(curve)])
        }),
    )?;
    write_list(
        out,
        "lines",
        scene.lines.iter().map(|(curve, list)| json!([list, Strokes::of(curve)])),
    )?;
    let areas = scene.areas.iter().map(|area| {
        let rings = area.polygons.iter().flat_map(Curve::parts);
        json!([area.details, rings.map(Strokes::of).collect::<Value>()])
    });
    write_list(out, "areas", areas)?;
    write_list(
        out,
        "points",
        scene.points.iter().map(|(kind, point, list)| {
            json!([scene.layout.kinds[*kind].name, position(*point), list])
        }),
    )?;

    let numbers = |curves: &[CurveId]| {
        curves
            .iter()
            .map(|&curve| first_of(Feature::from(curve).file) + curve.index())
            .collect::<Value>()
    };
    let step = |step: SweepStep| {
        let meetings: Value = step.meetings().iter().copied().map(position).collect();
        json!({"point": position(step.point()), "curves": numbers(step.curves()), "status": numbers(step.status()), "meetings": meetings})
    };
    write_list(
        out,
        "steps",
        search.and_then(|search| search.record_sweep(MOST_STEPS)).into_iter().flatten().map(step),
    )?;
    write!(out, "}}{}", tail.replace("SCRIPT", SCRIPT))
}
