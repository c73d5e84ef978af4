//! A still picture as paths and text, with its legend. SVG and PNG draw the same one.

use super::style::{self, Colour};
use super::tracer::{Step, Tracer};
use super::view::View;
use super::{Scene, areas};
use crate::text::{counted, printable};
use crate::write::Kind;
use std::collections::HashSet;

/// Of the text, which has a fixed pitch.
pub const CHARACTER_WIDTH: f64 = 7.5;
const LINE_HEIGHT: f64 = 22.0;
const MARGIN: f64 = 12.0;
const SWATCH_WIDTH: f64 = 26.0;

const MOST_LAYERS_NAMED: usize = 16;
const LONGEST_NAME: usize = 60;

const MARKER_RADIUS: f64 = 4.0;

/// Lines and markers shrink so as to cover no more than about this share of the view.
const MOST_COVER: f64 = 0.25;

pub struct Mark {
    pub steps: Vec<Step>,
    pub colour: Colour,
    /// The width of the stroke, or `None` to fill.
    pub width: Option<f64>,
}

pub struct Figure {
    pub size: [f64; 2],
    /// From the bottom up.
    pub marks: Vec<Mark>,
    /// Each line of text, and the middle of its left side.
    pub texts: Vec<([f64; 2], String)>,
    /// Where the legend's next entry goes.
    cursor: [f64; 2],
}

fn markers(marker: usize, centres: &[[f64; 2]], radius: f64) -> Mark {
    let ((colour, corners), mut steps) = (style::marker(marker), Vec::new());
    // A marker of a pixel or two shows no more than four corners.
    let stride = if radius < 1.5 { corners.len().div_ceil(4) } else { 1 };
    for &[x, y] in centres {
        for (i, [dx, dy]) in corners.iter().step_by(stride).enumerate() {
            let corner = [x + radius * dx, y + radius * dy];
            steps.push(if i == 0 { Step::Move(corner) } else { Step::Line(corner) });
        }
        steps.push(Step::Close);
    }
    Mark { steps, colour, width: None }
}

fn line(from: [f64; 2], to: [f64; 2], colour: Colour, width: f64) -> Mark {
    Mark { steps: vec![Step::Move(from), Step::Line(to)], colour, width: Some(width) }
}

impl Figure {
    pub fn of(scene: &Scene<'_>) -> Self {
        let view = View::of(scene);
        let cursor = [MARGIN, view.size[1] + MARGIN + LINE_HEIGHT / 2.0];
        let mut figure = Self { size: view.size, marks: Vec::new(), texts: Vec::new(), cursor };
        figure.marks.extend(areas::marks(&scene.areas, &view));
        figure.add_curves(scene, &view);
        figure.add_points(scene, &view);
        figure.marks.push(line([0.0, view.size[1]], view.size, style::FRAME, 1.0));
        figure.add_legend(scene, &view);
        figure
    }

    fn add_curves(&mut self, scene: &Scene<'_>, view: &View) {
        let room = MOST_COVER * view.size[0] * view.size[1];
        let mut lines = Tracer::new(view);
        scene.lines.iter().for_each(|(curve, _)| curve.draw(&mut lines));
        let (colour, [thinnest, widest]) = scene.line_style();
        let width = Some((room / lines.ink).clamp(thinnest, widest));
        self.marks.push(Mark { steps: lines.steps, colour, width });
        let trace = |group| {
            let mut tracer = Tracer::new(view);
            scene.curves(group).for_each(|curve| curve.draw(&mut tracer));
            (tracer.steps, tracer.ink)
        };
        let groups = scene.groups();
        let traces: Vec<_> = groups.iter().map(trace).collect();
        let width =
            Some((room / traces.iter().fold(0.0, |sum, (_, ink)| sum + ink)).clamp(0.1, 1.0));
        let marks = traces.into_iter().enumerate().rev();
        self.marks.extend(marks.map(|(place, (steps, _))| Mark {
            steps,
            colour: style::layer_colour(place),
            width,
        }));
    }

    fn add_points(&mut self, scene: &Scene<'_>, view: &View) {
        // One marker of a kind to a pixel is all that can be seen.
        let centres = scene.point_kinds().rev().map(|(kind, _)| {
            let mut taken = HashSet::new();
            let pixels =
                scene.points.iter().filter(|row| row.0 == kind).map(|row| view.pixel(row.1));
            let in_view = pixels.filter(|&pixel| view.meets(pixel, pixel, 0.0));
            let centres: Vec<_> =
                in_view.filter(|pixel| taken.insert(pixel.map(|value| value as i16))).collect();
            (scene.marker(kind), centres)
        });
        let centres: Vec<_> = centres.collect();
        let room = MOST_COVER * view.size[0] * view.size[1]
            / centres.iter().map(|(_, centres)| centres.len()).sum::<usize>() as f64;
        let radius = (room.sqrt() / 6.0).clamp(0.6, MARKER_RADIUS);
        self.marks
            .extend(centres.iter().map(|(marker, centres)| markers(*marker, centres, radius)));
    }

    fn add_legend(&mut self, scene: &Scene<'_>, view: &View) {
        let groups = scene.groups();
        let swatch = |colour: Colour, width: f64| {
            move |[x, y]: [f64; 2]| line([x - 8.0, y], [x + 8.0, y], colour, width)
        };
        for (place, group) in groups.iter().enumerate().take(MOST_LAYERS_NAMED) {
            let prefix = if scene.files.len() == 2 { ["a: ", "b: "][group.file] } else { "" };
            self.add_entry(
                swatch(style::layer_colour(place), 2.0),
                format!("{prefix}{:.LONGEST_NAME$}", group.name),
            );
        }
        if groups.len() > MOST_LAYERS_NAMED {
            self.add_text(format!("and {} more layers", groups.len() - MOST_LAYERS_NAMED), 0.0);
        }
        self.end_line();
        for (kind, Kind { name, .. }) in scene.point_kinds() {
            let count = scene.points.iter().filter(|row| row.0 == kind).count();
            if count > 0 {
                self.add_entry(
                    |centre| markers(scene.marker(kind), &[centre], MARKER_RADIUS),
                    format!("{count} {name}"),
                );
            }
        }
        if let Some(name) = scene.line_name().filter(|_| !scene.lines.is_empty()) {
            let (colour, [_, widest]) = scene.line_style();
            self.add_entry(swatch(colour, widest), format!("{} {name}", scene.lines.len()));
        }
        if !scene.areas.is_empty() {
            self.add_entry(swatch(style::FILLS[0], 7.0), counted(scene.areas.len(), "area"));
        }
        let outside = scene
            .points
            .iter()
            .map(|row| view.pixel(row.1))
            .filter(|&pixel| !view.meets(pixel, pixel, 0.0))
            .count();
        if outside > 0 {
            self.add_text(format!("({outside} out of view)"), 0.0);
        }
        self.add_text(view.caption(), 0.0);
        self.size[1] = self.cursor[1] + LINE_HEIGHT / 2.0 + MARGIN;
    }

    fn add_entry(&mut self, swatch: impl FnOnce([f64; 2]) -> Mark, text: String) {
        let [x, y] = self.add_text(text, SWATCH_WIDTH);
        self.marks.push(swatch([x + 10.0, y]));
    }

    /// Gives the place of the gap of `indent` pixels that is left before it.
    fn add_text(&mut self, text: String, indent: f64) -> [f64; 2] {
        let text = printable(&text).into_owned();
        let width = indent + text.chars().count() as f64 * CHARACTER_WIDTH;
        if self.cursor[0] + width > self.size[0] - MARGIN {
            self.end_line();
        }
        let [x, y] = self.cursor;
        self.texts.push(([x + indent, y], text));
        self.cursor[0] += width + 2.0 * MARGIN;
        [x, y]
    }

    fn end_line(&mut self) {
        self.cursor = [MARGIN, self.cursor[1] + LINE_HEIGHT];
    }
}

impl Mark {
    /// Runs of whole subpaths. Renderers slow down on one huge path, and XML parsers refuse it.
    /// A fill is broken only after a [`Step::Close`], so that holes stay with their shell.
    pub fn batches(&self) -> impl Iterator<Item = &[Step]> {
        let mut length = 0;
        self.steps.chunk_by(move |last, next| {
            let may_break = self.width.is_some() || matches!(last, Step::Close);
            length = if length >= 2000 && may_break && matches!(next, Step::Move(_)) {
                0
            } else {
                length + 1
            };
            length > 0
        })
    }
}
