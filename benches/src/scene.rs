//! The workloads of curves by name: as shapes to search, and as numbers to move or hand to a peer.

use crate::workloads::{CURVED_WORKLOADS, Dice, WORKLOADS, step};
use std::ops::ControlFlow;
use toleft::{Arc, Cancelled, Circle, Curve, Ellipse, Kind, Line, Search, Segment};

pub fn names() -> impl Iterator<Item = &'static str> {
    full_sizes().map(|(name, _)| name)
}

fn full_sizes() -> impl Iterator<Item = (&'static str, usize)> {
    let straight = WORKLOADS.iter().map(|workload| (workload.name, workload.size));
    straight.chain(CURVED_WORKLOADS.iter().map(|workload| (workload.name, workload.size)))
}

/// The number of curves that makes `scale` times the work.
pub fn size(name: &str, scale: f64) -> usize {
    let (_, full) = full_sizes().find(|&(known, _)| known == name).expect("it is a workload");
    let factor = if name == "long" { scale.sqrt() } else { scale };
    ((full as f64 * factor) as usize).max(4)
}

/// Segments are kept as such, as a user would keep them.
pub enum Scene {
    Segments(Vec<Segment>),
    Curves(Vec<Curve>),
}

/// `None` for a workload with other curves.
pub fn segments(name: &str, size: usize) -> Option<Vec<Segment>> {
    WORKLOADS.iter().find(|workload| workload.name == name).map(|workload| (workload.make)(size))
}

impl Scene {
    pub fn named(name: &str, size: usize) -> Self {
        segments(name, size).map(Self::Segments).unwrap_or_else(|| {
            let workload = CURVED_WORKLOADS.iter().find(|workload| workload.name == name);
            Self::Curves((workload.expect("it is a workload").make)(size))
        })
    }

    pub fn of(figures: impl Iterator<Item = Figure> + Clone) -> Self {
        let segment = |figure| match figure {
            Figure::Segment([a, b]) => Segment::new(a, b).ok(),
            _ => None,
        };
        let segments = figures.clone().map(segment).collect::<Option<_>>();
        segments.map_or_else(|| Self::Curves(figures.map(Figure::curve).collect()), Self::Segments)
    }

    /// On one thread.
    pub fn search(&self) -> Search<'_> {
        match self {
            Self::Segments(segments) => Search::within(segments).threads(1),
            Self::Curves(curves) => Search::within(curves).threads(1),
        }
    }

    /// What CGAL's sweep counts.
    pub fn count_points_that_are_not_ends(&self) -> usize {
        let found = self.search().run().expect("nothing cancels the search");
        found.points().filter(|row| row.kind() != Kind::End).count()
    }
}

pub fn try_count_points(search: Search<'_>) -> Result<usize, Cancelled> {
    let mut points = 0;
    let finished = search.stream(|batch| {
        points += batch.points().len();
        ControlFlow::Continue(())
    });
    finished.map(|_| points)
}

pub fn count_points(search: Search<'_>) -> usize {
    try_count_points(search).expect("nothing cancels the search")
}

/// The numbers that a curve is made from, which a [`Curve`] does not give back.
#[derive(Clone, Copy)]
pub enum Figure {
    Segment([[f64; 2]; 2]),
    Line([[f64; 2]; 2]),
    Circle { centre: [f64; 2], radius: f64 },
    Arc([[f64; 2]; 3]),
    Ellipse { centre: [f64; 2], axis: [f64; 2], ratio: f64 },
}

impl Figure {
    fn curve(self) -> Curve {
        let curve = match self {
            Self::Segment([a, b]) => Segment::new(a, b).map(Curve::from),
            Self::Line([a, b]) => Line::through(a, b).map(Curve::from),
            Self::Circle { centre, radius } => Circle::new(centre, radius).map(Curve::from),
            Self::Arc([a, b, c]) => Arc::through(a, b, c).map(Curve::from),
            Self::Ellipse { centre, axis, ratio } => {
                Ellipse::from_axis(centre, axis, ratio).map(Curve::from)
            }
        };
        curve.expect("it is valid")
    }

    /// Scaled and then moved, in floats.
    pub fn placed(self, scale: f64, offset: [f64; 2]) -> Self {
        let place = |point: [f64; 2]| [0, 1].map(|i| scale * point[i] + offset[i]);
        match self {
            Self::Segment(points) => Self::Segment(points.map(place)),
            Self::Line(points) => Self::Line(points.map(place)),
            Self::Circle { centre, radius } => {
                Self::Circle { centre: place(centre), radius: scale * radius }
            }
            Self::Arc(points) => Self::Arc(points.map(place)),
            Self::Ellipse { centre, axis, ratio } => {
                Self::Ellipse { centre: place(centre), axis: axis.map(|part| scale * part), ratio }
            }
        }
    }

    /// A kind and six numbers, as `cgal_circles.cpp` reads them.
    pub fn record(self) -> [f64; 7] {
        match self {
            Self::Segment([[a, b], [c, d]]) => [0.0, a, b, c, d, 0.0, 0.0],
            Self::Line([[a, b], [c, d]]) => [1.0, a, b, c, d, 0.0, 0.0],
            Self::Circle { centre: [x, y], radius } => [2.0, x, y, radius, 0.0, 0.0, 0.0],
            Self::Arc([[a, b], [c, d], [e, f]]) => [3.0, a, b, c, d, e, f],
            Self::Ellipse { .. } => unreachable!("no driver takes ellipses"),
        }
    }
}

/// The same curves as [`Scene::named`].
pub fn figures(name: &str, count: usize) -> Vec<Figure> {
    if let Some(segments) = segments(name, count) {
        let figure =
            |segment: &Segment| Figure::Segment([segment.start().into(), segment.end().into()]);
        return segments.iter().map(figure).collect();
    }
    let mut dice = Dice::new();
    let figure = |_| {
        let (centre, size) =
            (dice.point(), dice.between(0.2, 0.8) * 1000.0 / (count as f64).sqrt());
        let circle = Figure::Circle { centre, radius: size };
        match name {
            "circles" => circle,
            "ellipses" => {
                let axis = step([0.0; 2], dice.angle(), 2.0 * size);
                Figure::Ellipse { centre, axis, ratio: dice.between(0.2, 0.9) }
            }
            _ => {
                let [a, b, c] = [(); 3].map(|()| step(centre, dice.angle(), 1.5 * size));
                match dice.below(1000) {
                    0 => Figure::Line([a, b]),
                    1..500 => Figure::Segment([a, b]),
                    500..750 => circle,
                    _ => Figure::Arc([a, b, c]),
                }
            }
        }
    };
    (0..count).map(figure).collect()
}

#[test]
fn figures_are_the_named_scenes() {
    for name in names() {
        let scenes = [Scene::named(name, 2000), Scene::of(figures(name, 2000).into_iter())];
        let [named, rebuilt] = scenes.map(|scene| match scene {
            Scene::Segments(segments) => format!("{segments:?}"),
            Scene::Curves(curves) => format!("{curves:?}"),
        });
        assert!(named == rebuilt, "{name}");
    }
}
