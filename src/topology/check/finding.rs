//! What is checked, and what is found.

use crate::error::Error;
use crate::point::{Point, Point3};
use crate::region::Region;
use crate::topology::proximity::Contact;
use std::cmp::Ordering;
use std::collections::BTreeSet;
use std::fmt;
use std::str::FromStr;

/// What a [`Check`](super::Check) looks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// What OGC Simple Features calls invalid, in each feature.
    Valid,
    /// What it calls not simple, in each feature.
    Simple,
    /// Curves that meet away from a vertex of each.
    Noded,
    /// Ends that meet nothing.
    Dangles,
    /// Stretches that are drawn twice.
    Duplicates,
    /// Triangles that meet away from a vertex or an edge that they share, open edges, and
    /// degenerate triangles.
    Mesh,
    /// What stops a drawing from being cut: each place where other than two branches meet, at a
    /// vertex or not, and each stretch that is drawn twice.
    Contours,
    /// Each connected area that two features share. Where more than 16 features lie on each other,
    /// that place is one finding, which names them all.
    Overlaps,
    /// Each bounded area that no feature covers. Its features are those around it.
    Gaps,
}

impl Rule {
    /// Every rule, in the order of their findings.
    pub const ALL: &[Self] = &[
        Self::Valid,
        Self::Simple,
        Self::Noded,
        Self::Dangles,
        Self::Duplicates,
        Self::Mesh,
        Self::Contours,
        Self::Overlaps,
        Self::Gaps,
    ];

    /// Whether the rule can find `problem`.
    pub fn finds(self, problem: Problem) -> bool {
        use Problem::*;
        let is_of_itself = matches!(problem, SelfIntersection | SelfTouch | SelfOverlap);
        let is_of_rings = matches!(
            problem,
            TooFewPoints
                | OpenRing
                | HoleOutside
                | NestedHoles
                | NestedShells
                | DisconnectedInterior
        );
        problem == NotFinite
            || match self {
                Self::Valid => is_of_itself || is_of_rings,
                Self::Simple => is_of_itself || problem == RepeatedPoint,
                Self::Noded => matches!(problem, Crossing | Touch | Overlap),
                Self::Dangles => problem == Dangle,
                Self::Duplicates => problem == Duplicate,
                Self::Mesh => matches!(problem, Intersection | OpenEdge | Degenerate),
                Self::Contours => matches!(problem, Branch | Dangle | Overlap),
                Self::Overlaps => problem == SharedArea,
                Self::Gaps => problem == Gap,
            }
    }

    /// The name in lower case, which `parse` reads.
    pub fn name(self) -> &'static str {
        match self {
            Self::Valid => "valid",
            Self::Simple => "simple",
            Self::Noded => "noded",
            Self::Dangles => "dangles",
            Self::Duplicates => "duplicates",
            Self::Mesh => "mesh",
            Self::Contours => "contours",
            Self::Overlaps => "overlaps",
            Self::Gaps => "gaps",
        }
    }
}

impl FromStr for Rule {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        Self::ALL
            .iter()
            .copied()
            .find(|rule| rule.name().eq_ignore_ascii_case(name))
            .ok_or(Error::NoSuchRule)
    }
}

macro_rules! problems {
    ($($problem:ident, $name:literal: $reason:literal,)+) => {
        /// What is wrong at a finding's location.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Problem {
            $(#[doc = concat!("`", $name, "`: ", $reason, ".")] $problem,)+
        }

        impl Problem {
            /// Every problem.
            pub const ALL: &[Self] = &[$(Self::$problem,)+];

            /// A short name that does not change.
            pub fn name(self) -> &'static str {
                match self { $(Self::$problem => $name,)+ }
            }

            /// The problem in plain words, which may change.
            pub fn reason(self) -> &'static str {
                match self { $(Self::$problem => $reason,)+ }
            }
        }
    };
}

problems! {
    NotFinite, "not-finite": "a coordinate is NaN or infinite",
    TooFewPoints, "too-few-points": "a line needs two different points, and a ring three",
    OpenRing, "open-ring": "the ring does not end where it starts",
    SelfIntersection, "self-intersection": "the feature crosses itself",
    SelfTouch, "self-touch": "a line or a ring of the feature touches where it may not",
    SelfOverlap, "self-overlap": "the feature runs along itself",
    HoleOutside, "hole-outside": "the hole is outside its shell",
    NestedHoles, "nested-holes": "the hole is inside another hole",
    NestedShells, "nested-shells": "one polygon of the feature is inside another",
    DisconnectedInterior, "disconnected-interior": "rings that touch cut the polygon apart",
    RepeatedPoint, "repeated-point": "the point is there more than once",
    Crossing, "crossing": "curves cross away from a vertex of each",
    Touch, "touch": "curves touch away from a vertex of each",
    Overlap, "overlap": "curves run along each other",
    Dangle, "dangle": "the end meets nothing",
    Duplicate, "duplicate": "the stretch is drawn more than once",
    Intersection, "intersection": "triangles meet away from a vertex or an edge that they share",
    OpenEdge, "open-edge": "the edge belongs to only one triangle",
    Degenerate, "degenerate": "the triangle has no area",
    Branch, "branch": "more than two branches meet here",
    SharedArea, "shared-area": "the features cover the same area",
    Gap, "gap": "no feature covers the area",
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// One fault, at one location.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    rule: Rule,
    problem: Problem,
    point: Point,
    z: Option<f64>,
    features: Vec<usize>,
    gap: Option<f64>,
    stretch: Vec<Vec<Point>>,
    region: Option<Region>,
}

impl Finding {
    /// The rule that found it.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// What is wrong.
    pub fn problem(&self) -> Problem {
        self.problem
    }

    /// Where, rounded. For [`Problem::NotFinite`], it is the point as given.
    pub fn point(&self) -> Point {
        self.point
    }

    /// The third coordinate, in a mesh.
    pub fn z(&self) -> Option<f64> {
        self.z
    }

    /// The features or triangles concerned, ascending, each once.
    pub fn features(&self) -> &[usize] {
        &self.features
    }

    /// For a dangle, the distance to the nearest curve, if there is one. For a contact within a
    /// tolerance, [its gap](crate::topology::Contact::gap).
    pub fn gap(&self) -> Option<f64> {
        self.gap
    }

    /// For a duplicate or an overlap, polylines to draw it by. Arcs are replaced by chords, and what
    /// is unbounded is left out.
    pub fn stretch(&self) -> impl Iterator<Item = &[Point]> {
        self.stretch.iter().map(Vec::as_slice)
    }

    /// For a shared area or a gap, that area, exactly. The finding's point is
    /// [inside it](Region::interior_point), or at a corner if it is too thin for that.
    pub fn region(&self) -> Option<&Region> {
        self.region.as_ref()
    }

    pub(super) fn with_region(self, region: Region) -> Self {
        Self { region: Some(region), ..self }
    }

    pub(super) fn at_contact(rule: Rule, problem: Problem, contact: &Contact) -> Self {
        let features = contact.curves().map(|curve| curve.index()).collect();
        Self::new(rule, problem, contact.point(), features).with_gap(Some(contact.gap()))
    }

    pub(super) fn with_features(self, features: impl Iterator<Item = usize>) -> Self {
        Self { features: features.collect::<BTreeSet<_>>().into_iter().collect(), ..self }
    }

    pub(super) fn with_stretch(self, stretch: Vec<Vec<Point>>) -> Self {
        Self { stretch, ..self }
    }

    pub(super) fn new(rule: Rule, problem: Problem, point: Point, features: Vec<usize>) -> Self {
        Self {
            rule,
            problem,
            point,
            z: None,
            features,
            gap: None,
            stretch: Vec::new(),
            region: None,
        }
    }

    pub(super) fn in_mesh(
        problem: Problem,
        Point3 { x, y, z }: Point3,
        triangles: Vec<usize>,
    ) -> Self {
        Self { z: Some(z), ..Self::new(Rule::Mesh, problem, Point::new(x, y), triangles) }
    }

    pub(super) fn with_gap(self, gap: Option<f64>) -> Self {
        Self { gap, ..self }
    }

    /// Sorts by [`Self::order`]. Findings are large and their features are on the heap, so they are
    /// first sorted by a short key.
    pub(super) fn sort(findings: &mut [Self]) {
        let key = |finding: &Self| (finding.rule, finding.features.first().copied());
        findings.sort_by_cached_key(key);
        findings.chunk_by_mut(|a, b| key(a) == key(b)).for_each(|alike| alike.sort_by(Self::order));
    }

    pub(super) fn order(&self, other: &Self) -> Ordering {
        (self.rule, &self.features)
            .cmp(&(other.rule, &other.features))
            .then(self.point.x.total_cmp(&other.point.x))
            .then(self.point.y.total_cmp(&other.point.y))
            .then(self.z.unwrap_or(0.0).total_cmp(&other.z.unwrap_or(0.0)))
            .then(self.problem.cmp(&other.problem))
    }
}
