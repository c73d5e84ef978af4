//! Pictures of the curves and the rows.

mod areas;
mod figure;
mod html;
mod png;
mod style;
mod svg;
mod tracer;
mod view;

use crate::write::{Destination, Holds, Kind, Labels, Layout, Row, Shape};
use anyhow::{Context, Result, bail, ensure};
use areas::Area;
use figure::Figure;
use std::path::{Path, PathBuf};
use toleft::{Aabb, Curve, Point, Polyline, Search};
use toleft_io::Dataset;

#[derive(Clone, Copy, PartialEq)]
enum Medium {
    Svg,
    Png,
    Html,
}

/// The file that a plot will go to. It is opened first, so that a bad name costs no search.
pub struct Picture {
    medium: Medium,
    out: Destination,
}

impl Picture {
    pub fn open(path: &Path, inputs: &[&PathBuf], rows: &Destination) -> Result<Self> {
        let out = Destination::open(Some(path), inputs)?;
        let medium = match out.extension().as_deref() {
            Some("svg") => Medium::Svg,
            Some("png") => Medium::Png,
            Some("html" | "htm") => Medium::Html,
            _ => bail!("{}: the name of a plot must end in .svg, .png or .html", path.display()),
        };
        ensure!(!out.collides_with(rows), "{}: the plot would replace the output", path.display());
        Ok(Self { medium, out })
    }

    pub fn destination(&self) -> &Destination {
        &self.out
    }
}

/// What is to be drawn.
pub struct Scene<'a> {
    pub files: &'a [Dataset],
    pub window: Option<Aabb>,
    pub layout: &'a Layout,
    /// Each row has its kind, and its details only if the medium can show them.
    pub points: Vec<(usize, Point, Box<str>)>,
    pub lines: Vec<(Curve, Box<str>)>,
    pub areas: Vec<Area>,
}

/// Curves of one colour.
struct Group<'a> {
    name: &'a str,
    file: usize,
    features: Vec<usize>,
}

impl<'a> Scene<'a> {
    /// The layers of a single file that has several; else the files.
    fn groups(&self) -> Vec<Group<'a>> {
        let layers = self.files[0].layers().filter(|(_, features)| !features.is_empty());
        if self.files.len() == 1 && layers.clone().count() > 1 {
            let mut groups: Vec<_> = layers
                .map(|(name, features)| Group { name, file: 0, features: features.to_vec() })
                .collect();
            groups.sort_by_key(|group| std::cmp::Reverse(group.features.len()));
            return groups;
        }
        let whole = |(file, data): (usize, &'a Dataset)| {
            let name = data.name().rsplit(['/', '\\']).next().unwrap_or_default();
            Group { name, file, features: (0..data.curves().len()).collect() }
        };
        self.files.iter().enumerate().map(whole).collect()
    }

    /// In the order of the legend, each after its place. The first is drawn last, on top.
    fn point_kinds(&self) -> impl DoubleEndedIterator<Item = (usize, &'a Kind)> {
        self.layout.kinds.iter().enumerate().filter(|(_, kind)| !kind.is_line)
    }

    /// The number of the marker for the kind with this index.
    fn marker(&self, kind: usize) -> usize {
        self.layout.kinds[kind].marker.unwrap_or(kind)
    }

    pub fn to_png(&self) -> std::io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        png::write(&Figure::of(self), &mut bytes).map(|()| bytes)
    }

    /// All lines have one colour, and so one name.
    fn line_name(&self) -> Option<&'static str> {
        self.layout.kinds.iter().find(|kind| kind.is_line).map(|kind| kind.name)
    }

    /// The colour of the rows that are lines, and their least and greatest width. The outlines of
    /// areas fill the view, so they are thin.
    fn line_style(&self) -> (style::Colour, [f64; 2]) {
        if self.layout.has_areas() {
            (style::MESH, [0.1, 0.7])
        } else {
            (style::HIGHLIGHT, [1.5, 5.0])
        }
    }

    fn curves(&self, group: &Group<'_>) -> impl Iterator<Item = &'a Curve> {
        let curves = self.files[group.file].curves();
        group.features.iter().map(move |&feature| &curves[feature])
    }
}

pub struct Plot<'a> {
    picture: Picture,
    scene: Scene<'a>,
}

impl<'a> Plot<'a> {
    pub fn new(
        picture: Picture,
        layout: &'a Layout,
        files: &'a [Dataset],
        window: Option<Aabb>,
    ) -> Self {
        Self {
            picture,
            scene: Scene {
                files,
                window,
                layout,
                points: Vec::new(),
                lines: Vec::new(),
                areas: Vec::new(),
            },
        }
    }

    /// The row's curves, and then a line for each other column.
    fn details(&self, row: &Row<'_>) -> Box<str> {
        if self.picture.medium != Medium::Html {
            return "".into();
        }
        let (mut curves, mut others) = (String::new(), String::new());
        for (place, column) in self.scene.layout.properties() {
            let text =
                row.cells.get(place).and_then(|cell| cell.text(Labels::of(self.scene.files)));
            match (column.holds, text) {
                (Holds::Kind, _) | (_, None) => {}
                (Holds::Curves, Some(text)) => curves += &text,
                (_, Some(text)) => others += &format!("\n{}: {text}", column.name),
            }
        }
        (curves + &others).into()
    }

    /// A row that is only marked may stop short of the layout's last columns.
    pub fn add(&mut self, row: &Row<'_>) {
        let details = self.details(row);
        let Scene { points, lines, areas, layout, .. } = &mut self.scene;
        let through =
            |points: &[Point]| Polyline::new(points.iter().copied()).ok().map(Curve::from);
        match row.shape {
            Shape::Point(point) if layout.kinds[row.kind].is_line => {
                lines.extend(through(&[point; 2]).map(|curve| (curve, details)))
            }
            Shape::Point(point) | Shape::Unplaced(point) => points.push((row.kind, point, details)),
            Shape::Line(points) => lines.extend(through(points).map(|curve| (curve, details))),
            Shape::Geometry { geometry, .. } => {
                let (mut polygons, mut others) = (Vec::new(), Vec::new());
                areas::take_apart(geometry, &mut polygons, &mut others);
                lines.extend((!others.is_empty()).then(|| (Curve::group(others), details.clone())));
                areas.extend((!polygons.is_empty()).then_some(Area { polygons, details }));
            }
            Shape::Triangle(&[a, b, c]) => {
                let ring = [a, b, c, a].map(|corner| Point::new(corner.x, corner.y));
                lines.extend(through(&ring).map(|curve| (curve, details)))
            }
            Shape::Overlap(overlap) => lines.push((overlap.exact().to_curve(), details)),
        }
    }

    /// Gives the file, which is yet to be committed. `search` makes the one that a page replays.
    pub fn draw<'s>(self, search: impl FnOnce() -> Option<Search<'s>>) -> Result<Destination> {
        let Self { picture: Picture { medium, mut out }, scene } = self;
        let written = match medium {
            Medium::Svg => svg::write(&Figure::of(&scene), &mut out),
            Medium::Png => png::write(&Figure::of(&scene), &mut out),
            Medium::Html => html::write(&scene, search().as_ref(), &mut out),
        };
        written.with_context(|| out.name()).map(|()| out)
    }
}
