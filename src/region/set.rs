//! The type of a region: how one is made, and what it can be asked.

use super::label::{Input, Labelled, Reading};
use super::measure;
use super::rules::Fill;
use super::trace::Tracer;
use crate::error::{Error, require};
use crate::pieces::{PieceTree, Pieces, Sighting};
use crate::planar::{self, Affine, ContourKind, Geometry, Leg, Outline, Shape, View};
use crate::point::{Location, Point};
use crate::search::{Cancelled, Controls};
use crate::util::threads::Threads;
use std::fmt;
use std::sync::{Arc as Shared, OnceLock};

/// An exact area, bounded by segments, circular arcs and elliptical arcs.
///
/// It is a closed set that is the closure of its interior, so it has no stray lines or points. Its
/// vertices are exact, rational or not. Each leg stays on the line or conic that it was drawn on,
/// so operations can be chained without end: nothing is rounded, and no number grows.
///
/// ```
/// use toleft::{Circle, Fill, Location, Region};
///
/// let outline = Region::from_rings([[[0.0, 0.0], [8.0, 0.0], [8.0, 4.0], [0.0, 4.0]]], Fill::NonZero)?;
/// let tab = Region::new(&Circle::new([8.0, 2.0], 1.5)?, Fill::NonZero)?;
/// let hole = Region::new(&Circle::new([8.0, 2.0], 0.5)?, Fill::NonZero)?;
/// let plate = (&outline | &tab) - &hole;
/// assert_eq!(plate.locate([9.5, 2.0]), Location::Boundary);
/// assert_eq!(plate.contours().map(|contour| contour.legs().len()).collect::<Vec<_>>(), [6, 1]);
/// assert!((&plate - &tab) | (&plate & &tab) == plate); // exactly
/// # Ok::<(), toleft::Error>(())
/// ```
///
/// To a [`Search`](crate::Search) it is its boundary. The default is the empty region. Clones are
/// cheap, and share what has been computed.
#[derive(Clone, Default)]
pub struct Region(Shared<Data>);

#[derive(Default)]
struct Data {
    outline: Outline,
    /// It is built for the first point that is located.
    index: OnceLock<(Pieces, PieceTree)>,
}

/// A shell or a hole of a [`Region`]: a closed curve that does not meet itself.
#[derive(Clone, Copy, Debug)]
pub struct Contour<'a>(planar::Contour<'a>);

impl Region {
    /// What a curve, or the curves of a group, enclose under `fill`. They may cross and overlap. One
    /// that is open is closed by a segment.
    ///
    /// # Errors
    /// [`Error::Endless`] for a ray or a line, or a curve that leaves the range of `f64`.
    pub fn new(curve: &impl Shape, fill: Fill) -> Result<Self, Error> {
        let mut input = Input::default();
        input.add_rings(curve.view(), fill)?;
        Ok(Self::filling(input))
    }

    /// What some rings enclose under `fill`. A ring's last point need not repeat its first.
    ///
    /// # Errors
    /// [`Error::NotFinite`].
    pub fn from_rings<P: Into<Point>>(
        rings: impl IntoIterator<Item = impl IntoIterator<Item = P>>,
        fill: Fill,
    ) -> Result<Self, Error> {
        let rings = rings.into_iter().map(|ring| ring.into_iter().collect()).collect();
        Self::of_feature(&Geometry::Polygons(vec![rings]), Some(fill))
    }

    /// What any rings wind around counter-clockwise.
    #[cfg(feature = "serde")]
    pub(crate) fn wound_by(rings: &Outline) -> Result<Self, Error> {
        let mut input = Input::default();
        input.add_rings(View::Outline(rings), Fill::Positive)?;
        Ok(Self::filling(input))
    }

    fn of_feature(feature: &Geometry, fill: Option<Fill>) -> Result<Self, Error> {
        let mut input = Input::default();
        input.add_feature(feature, [0, 0], Reading::Areas, fill)?;
        Ok(Self::filling(input))
    }

    fn filling(input: Input) -> Self {
        let region =
            Self::of_faces(input, |covering| !covering.is_empty(), &mut Controls::default());
        region.expect("no one else holds the switch")
    }

    /// The faces of the arrangement of `input` that `holds` picks by the operands that cover them.
    pub(crate) fn of_faces(
        input: Input,
        holds: impl Fn(&[u32]) -> bool,
        controls: &mut Controls<'_>,
    ) -> Result<Self, Cancelled> {
        let labelled = Labelled::of(input, controls)?;
        let mut tracer = Tracer::new(&labelled.arrangement);
        let contours = tracer.add_area(&labelled.select(holds));
        Ok(Self::bounded_by(tracer.outline(contours)))
    }

    /// The contours must be those of a region.
    pub(crate) fn bounded_by(outline: Outline) -> Self {
        Self(Shared::new(Data { outline, index: OnceLock::new() }))
    }

    pub(crate) fn outline(&self) -> &Outline {
        &self.0.outline
    }

    pub(super) fn index(&self) -> &(Pieces, PieceTree) {
        self.0.index.get_or_init(|| {
            let pieces = Pieces::within(&[self], &Threads::new(1));
            let tree = PieceTree::new(&pieces);
            (pieces, tree)
        })
    }

    /// Whether it holds no point.
    pub fn is_empty(&self) -> bool {
        self.outline().points().is_empty()
    }

    /// The area. For a straight region it is within an ulp, however thin the region is. With arcs
    /// it is within a few ulps of the largest coordinate, times the perimeter.
    pub fn area(&self) -> f64 {
        measure::area(self.outline())
    }

    /// The length of all contours. Each leg is measured as by [`Leg::length`].
    pub fn perimeter(&self) -> f64 {
        measure::length(self.outline().contours())
    }

    /// Where `point` is. One that is not finite is outside. The first call builds a tree of boxes.
    pub fn locate(&self, point: impl Into<Point>) -> Location {
        let Ok(point) = point.into().checked() else { return Location::Outside };
        let (pieces, tree) = self.index();
        match tree.look_down(pieces, point) {
            Sighting::On(_) => Location::Boundary,
            // The region is on the left of its boundary, which is above where that runs rightwards.
            Sighting::Above(piece) if pieces[piece].head() == planar::End::Start => {
                Location::Inside
            }
            Sighting::Above(_) | Sighting::Nothing => Location::Outside,
        }
    }

    /// The parts whose interiors are connected. Each is one shell and its holes. Parts may touch at points.
    pub fn parts(&self) -> impl Iterator<Item = Self> {
        self.outline().parts().map(|contours| Self::bounded_by(contours.collect()))
    }

    /// Each shell, followed by its holes. The region is on the left of them all, so shells run
    /// counter-clockwise and holes clockwise.
    pub fn contours(&self) -> impl ExactSizeIterator<Item = Contour<'_>> + Clone {
        self.outline().contours().map(Contour)
    }

    /// The legs of all contours.
    pub fn legs(&self) -> impl Iterator<Item = Leg> {
        self.contours().flat_map(Contour::legs)
    }

    /// The exact image under `map`.
    ///
    /// # Errors
    /// [`Error::NotFinite`] if it leaves the range of `f64`.
    pub fn transformed(&self, map: &Affine) -> Result<Self, Error> {
        let mut image = Outline::default();
        for contour in self.outline().contours() {
            let legs = planar::Chain::Contour(contour).legs();
            let mut legs: Vec<_> = legs.map(|leg| leg.transformed(map)).collect();
            if map.0.mirrors() {
                legs = legs.iter().rev().map(|leg| leg.reversed()).collect();
            }
            image.add_legs(contour.kind, legs);
        }
        let image = Self::bounded_by(image);
        require(image.is_empty() || image.bounding_box().is_some(), Error::NotFinite)?;
        Ok(image)
    }
}

/// The [area of a feature](crate::overlay#the-area-of-a-feature). Its lines and points have none.
impl TryFrom<&Geometry> for Region {
    type Error = Error;

    fn try_from(feature: &Geometry) -> Result<Self, Error> {
        Self::of_feature(feature, None)
    }
}

impl Shape for Region {
    fn view(&self) -> View<'_> {
        View::Outline(self.outline())
    }
}

impl fmt::Debug for Region {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let contours = self.outline().contours().map(|contour| (contour.kind, contour.points));
        f.debug_tuple("Region").field(&contours.collect::<Vec<_>>()).finish()
    }
}

impl<'a> Contour<'a> {
    /// Whether it is a hole of the last shell before it.
    pub fn is_hole(self) -> bool {
        self.0.kind == ContourKind::Hole
    }

    /// Its exact segments and arcs, in order. A whole circle or ellipse is one leg with no ends.
    pub fn legs(self) -> impl ExactSizeIterator<Item = Leg> + 'a {
        planar::Chain::Contour(self.0).legs().map(Leg)
    }
}
