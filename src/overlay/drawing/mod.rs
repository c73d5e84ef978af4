//! The areas of a drawing, whose entities are only curves.
//!
//! [`joining`] links the entities into contours, and [`nesting`] sorts those into shells and holes.

mod joining;
mod nesting;

use crate::planar::geometry::Chain;
use crate::planar::{Curve, Geometry, Shape, Tolerance};
use crate::point::Point;
use crate::region::RegionError;
use crate::search::{Cancelled, Controls, CurveId, Layer, search_controls};
use crate::topology::{Heal, HealedCurve};
use joining::{Joined, OpenAs, Stroke};
use nesting::Place;

/// The entities of a drawing, which are to be assembled into the features that a job takes.
///
/// - A closed entity is a **contour**. Open ones are joined wherever just two ends meet exactly,
///   and are a contour if that closes them.
/// - A contour is a hole of the smallest contour that holds it, if that is a shell. Otherwise it
///   is a shell. So an island in a hole is a shell, and so is a contour that crosses another.
/// - Equal contours count once.
/// - A shell and its holes are one feature.
///
/// Rounded arcs that were tangent may cross by 2^-40 times their largest coordinate. So a sliver
/// between contours whose mean width is within twice that, or within the
/// [tolerance](Self::tolerance), keeps no contour from holding or equalling another.
///
/// ```
/// use toleft::overlay::{Drawing, Features};
/// use toleft::{Arc, Circle, Curve, Segment};
///
/// let entities: [Curve; 3] = [
///     Segment::new([-4.0, 0.0], [4.0, 0.0])?.into(),
///     Circle::new([0.0, 2.0], 1.0)?.into(),
///     Arc::from_bulge([4.0, 0.0], [-4.0, 0.0], 1.0)?.into(),
/// ];
/// let assembled = Drawing::new(&entities).assemble()?;
/// assert_eq!((assembled.features().len(), assembled.entities(0)), (1, &[0, 1, 2][..]));
/// let area = Features::new(assembled.features()).dissolve()?.rows()[0].area();
/// assert!((area - 7.0 * std::f64::consts::PI).abs() < 1e-13);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
#[must_use = "it does nothing until it is assembled"]
pub struct Drawing<'a> {
    entities: &'a [Curve],
    tolerance: Option<Tolerance>,
    layers: &'a [usize],
    open_as: OpenAs,
    controls: Controls<'a>,
}

/// The features of a [`Drawing`].
#[derive(Clone, Debug, Default)]
pub struct Assembled {
    features: Vec<Geometry>,
    entities: Vec<Vec<usize>>,
    open_chains: Vec<OpenChain>,
}

/// Entities of a [`Drawing`] that are joined end to end, and do not close.
#[derive(Clone, Debug, PartialEq)]
pub struct OpenChain {
    ends: [Point; 2],
    entities: Vec<usize>,
}

impl<'a> Drawing<'a> {
    /// A drawing of these entities, which the result names by their indices.
    pub fn new(entities: &'a [Curve]) -> Self {
        Self {
            entities,
            tolerance: None,
            layers: &[],
            open_as: OpenAs::Entities,
            controls: Controls::default(),
        }
    }

    /// First [heals](Heal) the entities that are open, so that ends this near each other meet.
    /// Closed entities stay as they are, so two of them keep a side that they share.
    pub fn tolerance(self, tolerance: Tolerance) -> Self {
        Self { tolerance: Some(tolerance), ..self }
    }

    /// Gives each entity a layer number, for [healing](Heal::layers).
    pub fn layers(self, layers: &'a [usize]) -> Self {
        Self { layers, ..self }
    }

    /// Makes each open chain one line, which runs as its first entity does. An offset needs this to
    /// join the corners of the chain, and not to cap each of its entities.
    pub fn whole_chains(self) -> Self {
        Self { open_as: OpenAs::Chains, ..self }
    }

    search_controls!('a);

    /// Joins the entities and nests the contours, with one arrangement of them all.
    ///
    /// # Errors
    /// [`RegionError::Unbounded`] names an entity that has a ray or a line.
    pub fn assemble(mut self) -> Result<Assembled, RegionError> {
        let Joined { contours, open_chains, loose } = joining::join(self.strokes()?, self.open_as);
        let (curves, mut entities): (Vec<_>, Vec<_>) =
            contours.into_iter().map(|contour| (contour.curve, contour.entities)).unzip();
        let places = nesting::nest(&curves, self.tolerance, &mut self.controls)?;

        let mut rings: Vec<_> = curves.into_iter().map(|curve| vec![Chain::from(curve)]).collect();
        for (contour, &place) in places.iter().enumerate() {
            let (Place::HoleOf(shell) | Place::RepeatIn(shell)) = place else { continue };
            let [own, shells] = entities.get_disjoint_mut([contour, shell]).expect("they differ");
            shells.append(own);
            let ring = rings[contour].pop();
            rings[shell].extend(ring.filter(|_| place == Place::HoleOf(shell)));
        }
        let polygons = entities.into_iter().zip(rings).filter(|(_, rings)| !rings.is_empty());
        let mut features: Vec<_> = polygons
            .map(|(entities, rings)| (in_order(entities), Geometry::Polygons(vec![rings])))
            .chain(loose.into_iter().map(Stroke::into_feature))
            .collect();
        features.sort_by_key(|(entities, _)| entities[0]);
        self.controls.report(1.0);
        let (entities, features) = features.into_iter().unzip();
        Ok(Assembled { features, entities, open_chains })
    }

    /// Each part of each entity, healed if there is a tolerance.
    fn strokes(&self) -> Result<Vec<Stroke>, RegionError> {
        let mut strokes = Vec::with_capacity(self.entities.len());
        for (entity, curve) in self.entities.iter().enumerate() {
            for part in curve.parts() {
                if part.bounding_box().is_none() {
                    return Err(RegionError::Unbounded(CurveId::new(Layer::First, entity)));
                }
                strokes.push(Stroke { curve: part.clone(), entities: vec![entity] });
            }
        }
        let Some(tolerance) = self.tolerance else { return Ok(strokes) };
        let (mut closed, open): (Vec<_>, Vec<_>) =
            strokes.into_iter().partition(|stroke| stroke.curve.is_closed());
        closed.extend(self.heal(&open, tolerance)?);
        closed.sort_by_key(|stroke| stroke.entities[0]);
        Ok(closed)
    }

    fn heal(&self, strokes: &[Stroke], tolerance: Tolerance) -> Result<Vec<Stroke>, Cancelled> {
        let curves: Vec<_> = strokes.iter().map(|stroke| &stroke.curve).collect();
        let runner = &self.controls.runner;
        let layer = |stroke: &Stroke| self.layers.get(stroke.entities[0]).copied().unwrap_or(0);
        let layers: Vec<_> = strokes.iter().map(layer).collect();
        let heal = Heal::of(&curves, tolerance).layers(&layers).threads(runner.threads);
        let healed = heal.cancel_with(&runner.cancel).run()?;
        let stroke = |healed: &HealedCurve| {
            let sources =
                [healed.main_source()].into_iter().chain(healed.sources().iter().copied());
            let entities = in_order(sources.map(|source| strokes[source].entities[0]).collect());
            Stroke { curve: healed.curve().clone(), entities }
        };
        Ok(healed.curves().iter().map(stroke).collect())
    }
}

/// The first entity, and then each other one once, ascending.
fn in_order(mut entities: Vec<usize>) -> Vec<usize> {
    let first = entities[0];
    entities.sort_by_key(|&entity| (entity != first, entity));
    entities.dedup();
    entities
}

impl Assembled {
    /// A polygon for each shell, and a line or a point for each part of an entity that is in no
    /// contour. They are in the order of their first entities.
    pub fn features(&self) -> &[Geometry] {
        &self.features
    }

    /// The entities that a feature is made of. The first is the first of its shell, and so tells
    /// its layer. The others ascend.
    ///
    /// # Panics
    /// If there is no such feature.
    pub fn entities(&self, feature: usize) -> &[usize] {
        &self.entities[feature]
    }

    /// The chains that bound no area, in the order of their first entities.
    pub fn open_chains(&self) -> &[OpenChain] {
        &self.open_chains
    }
}

impl OpenChain {
    /// Its two ends, rounded. At each there is no other end, or more than one.
    pub fn ends(&self) -> [Point; 2] {
        self.ends
    }

    /// Its entities. Those after the first ascend.
    pub fn entities(&self) -> &[usize] {
        &self.entities
    }
}
