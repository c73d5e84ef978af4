//! Pictures of the curves and the rows.

mod figure;
mod html;
mod png;
mod style;
mod svg;
mod tracer;
mod view;

use crate::read::Dataset;
use crate::write::{Destination, Labels};
use anyhow::{Context, Result, bail, ensure};
use figure::Figure;
use std::path::{Path, PathBuf};
use toleft::{Aabb, Curve, CurveId, IntersectionPoint, Kind, Overlap, Point, Search};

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
}

/// What is to be drawn.
struct Scene<'a> {
    files: &'a [Dataset],
    window: Option<Aabb>,
    /// Each row has its list of curves only if the medium can show it.
    points: Vec<(Kind, Point, Box<str>)>,
    overlaps: Vec<(Curve, Box<str>)>,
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
        let layers = self.files[0].layers.iter().filter(|(_, features)| !features.is_empty());
        if self.files.len() == 1 && layers.clone().count() > 1 {
            let mut groups: Vec<_> = layers
                .map(|(name, features)| Group { name, file: 0, features: features.clone() })
                .collect();
            groups.sort_by_key(|group| std::cmp::Reverse(group.features.len()));
            return groups;
        }
        let whole = |(file, data): (usize, &'a Dataset)| {
            let name = data.name.rsplit(['/', '\\']).next().unwrap_or_default();
            Group { name, file, features: (0..data.curves.len()).collect() }
        };
        self.files.iter().enumerate().map(whole).collect()
    }

    fn curves(&self, group: &Group<'_>) -> impl Iterator<Item = &'a Curve> {
        let curves = &self.files[group.file].curves;
        group.features.iter().map(move |&feature| &curves[feature])
    }
}

pub struct Plot<'a> {
    picture: Picture,
    scene: Scene<'a>,
}

impl<'a> Plot<'a> {
    pub fn new(picture: Picture, files: &'a [Dataset], window: Option<Aabb>) -> Self {
        Self { picture, scene: Scene { files, window, points: Vec::new(), overlaps: Vec::new() } }
    }

    fn list(&self, curves: impl Iterator<Item = CurveId>) -> Box<str> {
        if self.picture.medium == Medium::Html {
            Labels::of(self.scene.files).list(curves).into()
        } else {
            "".into()
        }
    }

    pub fn add_point(&mut self, row: IntersectionPoint<'_>) {
        self.scene.points.push((row.kind(), row.point(), self.list(row.curves())));
    }

    pub fn add_overlap(&mut self, row: Overlap<'_>) {
        self.scene.overlaps.push((row.exact().to_curve(), self.list(row.curves())));
    }

    /// Gives the file, which is yet to be committed. `search` makes the one that a page replays.
    pub fn draw(self, search: impl FnOnce() -> Search<'static>) -> Result<Destination> {
        let Self { picture: Picture { medium, mut out }, scene } = self;
        let written = match medium {
            Medium::Svg => svg::write(&Figure::of(&scene), &mut out),
            Medium::Png => png::write(&Figure::of(&scene), &mut out),
            Medium::Html => html::write(&scene, &search(), &mut out),
        };
        written.with_context(|| out.name()).map(|()| out)
    }
}
