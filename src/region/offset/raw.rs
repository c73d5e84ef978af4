//! Raw contours: each leg moved to its right, and joined to the next.
//!
//! At a concave corner two bands overlap, and the contour goes in to the corner and out again along
//! their sides, which are called *spokes*. Without them, a shape that has shrunk to nothing would
//! come back inside out. The band of an arc whose radius is below the distance ends at its centre.

use super::floats::{ChainBuilder, FloatCircle, FloatCurves, FloatLeg, is_closed, reversed};
use super::miters::Miter;
use super::scale::{SAME, SHORTEST};
use super::span::{Span, Vector, length, moved, right_of};
use super::style::{Cap, Join, OffsetStyle, Side};
use crate::planar::{End, between, cross, dot, largest};
use crate::point::Point;
use arrayvec::ArrayVec;

/// Parts of raw contours, with what they cover on their left. A leg that starts where the one
/// before it ends goes on with its chain.
#[derive(Default)]
pub(super) struct Strokes {
    pub legs: Vec<FloatLeg>,
    pub circles: Vec<FloatCircle>,
}

pub(super) struct Raw {
    distance: f64,
    style: OffsetStyle,
    /// The side of the lines that is kept apart, if one is.
    side: Option<Side>,
    /// What lies along that side, and all the rest.
    pub beside: Strokes,
    pub rest: Strokes,
    pub miters: Vec<Miter>,
}

/// The band on the right of a leg.
struct Band {
    span: Span,
    bulge: f64,
    /// The length of the moved leg over that of the leg. If it is not above zero, the band ends at
    /// the arc's centre.
    stretch: f64,
}

/// How the contour gets from one moved leg to the next.
struct Joint {
    /// Where the first leg ends.
    arrival: Point,
    /// Points, each with the bulge of the way there. The next leg starts at the last.
    stops: ArrayVec<(Point, f64), 3>,
    /// How far both legs were carried on to meet. It is negative if they were trimmed.
    extension: f64,
}

/// Two bands, with the corner between them.
struct Corner<'a> {
    bands: [&'a Band; 2],
    vertex: Point,
    tangents: [Vector; 2],
    /// The vertex, moved with each leg.
    tips: [Point; 2],
    cos: f64,
    sin: f64,
    distance: f64,
}

impl Raw {
    pub fn new(distance: f64, style: OffsetStyle, side: Option<Side>) -> Self {
        let [beside, rest] = Default::default();
        Self { distance, style, side, beside, rest, miters: Vec::new() }
    }

    /// The rings have the area on their left.
    pub fn add_area(&mut self, rings: &FloatCurves) {
        rings.chains.iter().for_each(|ring| self.add_ring(ring, None));
        rings.circles.iter().for_each(|circle| self.add_circle(circle, None));
    }

    pub fn add_lines(&mut self, lines: &FloatCurves) {
        for line in &lines.chains {
            if is_closed(line) {
                self.add_ring(line, Some(Side::Right));
                self.add_ring(&reversed(line), Some(Side::Left));
            } else {
                self.add_open_line(line);
            }
        }
        for circle in &lines.circles {
            if circle.radius == 0.0 {
                self.add_point(circle);
            } else {
                self.add_circle(circle, Some(Side::Right));
                self.add_circle(&circle.reversed(), Some(Side::Left));
            }
        }
    }

    fn strokes(&mut self, side: Option<Side>) -> &mut Strokes {
        if side.is_some() && side == self.side { &mut self.beside } else { &mut self.rest }
    }

    fn add_circle(&mut self, circle: &FloatCircle, side: Option<Side>) {
        let radius = circle.radius + self.distance;
        // The band on the inside of a small circle fills it.
        if circle.radius >= 0.0 || radius < -SAME {
            self.strokes(side).circles.push(FloatCircle { radius, ..*circle });
        }
    }

    fn add_point(&mut self, point: &FloatCircle) {
        match self.style.cap {
            Cap::Round => self.add_circle(point, None),
            Cap::Flat => {}
            Cap::Square => {
                let corners = [[1.0, -1.0], [1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0]];
                let corners = corners.map(|corner| moved(point.centre, corner, self.distance));
                let mut builder = ChainBuilder::new(corners[3], SAME);
                corners.into_iter().for_each(|corner| builder.line_to(corner));
                self.rest.legs.extend(builder.legs);
                for way in [1.0, -1.0] {
                    self.add_miter(point.centre, [[way, 0.0], [-way, 0.0]], 1.0);
                }
            }
        }
    }

    fn add_ring(&mut self, ring: &[FloatLeg], side: Option<Side>) {
        let bands = self.bands(ring);
        let seam = self.join(&bands[bands.len() - 1], &bands[0]);
        let mut builder = ChainBuilder::new(seam.departure(), SAME);
        self.draw_side(&mut builder, &bands, [&seam; 2]);
        seam.draw(&mut builder);
        builder.close();
        match &mut self.strokes(side).legs {
            legs if legs.is_empty() => *legs = builder.legs,
            legs => legs.extend(builder.legs),
        }
    }

    /// The contour goes out along the line's right, and comes back along its left.
    fn add_open_line(&mut self, line: &[FloatLeg]) {
        let (out, back, last) = (self.bands(line), self.bands(&reversed(line)), line.len() - 1);
        let (start, end) = (self.cap(&back[last], &out[0]), self.cap(&out[last], &back[0]));
        let (mut builder, mut parts) = (ChainBuilder::new(start.departure(), SAME), Vec::new());
        for (bands, caps, side) in
            [(&out, [&start, &end], Side::Right), (&back, [&end, &start], Side::Left)]
        {
            self.draw_side(&mut builder, bands, caps);
            parts.push((builder.legs.len(), Some(side)));
            caps[1].draw(&mut builder);
            parts.push((builder.legs.len(), None));
        }
        builder.close();
        let (mut legs, mut taken) = (builder.legs.into_iter(), 0);
        for (count, side) in parts {
            self.strokes(side).legs.extend(legs.by_ref().take(count - taken));
            taken = count;
        }
    }

    fn bands(&self, chain: &[FloatLeg]) -> Vec<Band> {
        let band = |leg: &FloatLeg| {
            let span = Span::of_leg(leg);
            Band { span, bulge: leg.bulge, stretch: 1.0 + span.curvature * self.distance }
        };
        chain.iter().map(band).collect()
    }

    /// Draws the moved legs between two joints, and the joints between those legs.
    fn draw_side(
        &mut self,
        builder: &mut ChainBuilder,
        bands: &[Band],
        [first, last]: [&Joint; 2],
    ) {
        let mut extension = first.extension;
        for pair in bands.windows(2) {
            let joint = self.join(&pair[0], &pair[1]);
            pair[0].draw(builder, joint.arrival, extension + joint.extension);
            joint.draw(builder);
            extension = joint.extension;
        }
        bands[bands.len() - 1].draw(builder, last.arrival, extension + last.extension);
    }

    fn join(&mut self, before: &Band, after: &Band) -> Joint {
        let corner = Corner::between([before, after], self.distance);
        corner.as_one_point().unwrap_or_else(|| match self.style.join {
            join if !corner.is_convex(join) => corner.with_spokes(),
            Join::Round => corner.rounded(),
            Join::Miter => {
                self.add_miter(corner.vertex, corner.tangents, self.style.miter_limit);
                corner.mitered(self.style.miter_limit)
            }
            Join::Bevel => corner.mitered(0.0),
        })
    }

    fn add_miter(&mut self, vertex: Point, tangents: [Vector; 2], limit: f64) {
        let distance = self.distance;
        self.miters.push(Miter { vertex, tangents, distance, limit: limit * distance });
    }

    /// A cap is the join between a leg and its reverse.
    fn cap(&mut self, before: &Band, after: &Band) -> Joint {
        let corner = Corner::between([before, after], self.distance);
        match self.style.cap {
            Cap::Round => corner.rounded(),
            Cap::Square => {
                self.add_miter(corner.vertex, corner.tangents, 1.0);
                corner.mitered(1.0)
            }
            Cap::Flat => {
                let [from, to] =
                    [0, 1].map(|it| corner.bands[it].centre().unwrap_or(corner.tips[it]));
                Joint::through(from, [(to, 0.0)])
            }
        }
    }
}

impl Band {
    /// The centre of the arc, if the band ends there.
    fn centre(&self) -> Option<Point> {
        let Span { ends, curvature, .. } = self.span;
        (self.stretch <= 0.0)
            .then(|| moved(ends[0], right_of(self.span.tangent(End::Start)), -1.0 / curvature))
    }

    /// Draws the moved leg, which is longer by `extension`.
    fn draw(&self, builder: &mut ChainBuilder, end: Point, extension: f64) {
        if let Some(centre) = self.centre() {
            builder.line_to(centre);
            builder.line_to(end);
        } else if self.bulge == 0.0 || extension == 0.0 {
            builder.bulge_to(end, self.bulge);
        } else {
            let sweep =
                self.span.curvature * (2.0 * self.span.half_length + extension / self.stretch);
            builder.bulge_to(end, libm::tan(sweep / 4.0));
        }
    }

    /// Whether the moved leg keeps to its tangent over this length, but for rounding.
    fn is_straight_over(&self, length: f64) -> bool {
        let turn = (length * self.span.curvature / self.stretch).abs();
        self.stretch > 0.0 && turn * length.abs() <= SAME && turn <= 1.0 / 16.0
    }
}

impl Joint {
    fn through(arrival: Point, stops: impl IntoIterator<Item = (Point, f64)>) -> Self {
        Self { arrival, stops: stops.into_iter().collect(), extension: 0.0 }
    }

    fn departure(&self) -> Point {
        self.stops.last().map_or(self.arrival, |stop| stop.0)
    }

    fn draw(&self, builder: &mut ChainBuilder) {
        self.stops.iter().for_each(|&(point, bulge)| builder.bulge_to(point, bulge));
    }
}

impl<'a> Corner<'a> {
    fn between(bands: [&'a Band; 2], distance: f64) -> Self {
        let vertex = bands[0].span.ends[1];
        let tangents = [bands[0].span.tangent(End::End), bands[1].span.tangent(End::Start)];
        let tips = tangents.map(|tangent| moved(vertex, right_of(tangent), distance));
        let (cos, sin) = (dot(tangents[0], tangents[1]), cross(tangents[0], tangents[1]));
        Self { bands, vertex, tangents, tips, cos, sin, distance }
    }

    /// The sum of the tangents. Its length is twice the cosine of half the turn.
    fn tangent_sum(&self) -> Vector {
        [0, 1].map(|axis| self.tangents[0][axis] + self.tangents[1][axis])
    }

    /// The cosine and the sine of half the turn to the left, which is taken from 0 to 2π.
    fn half_turn(&self) -> [f64; 2] {
        let difference = between(self.tangents[0].into(), self.tangents[1].into());
        let cos = length(self.tangent_sum()) / 2.0;
        [if self.sin < 0.0 { -cos } else { cos }, length(difference) / 2.0]
    }

    /// Where the moved tangents cross.
    fn miter_point(&self) -> Point {
        let sum = self.tangent_sum();
        moved(self.vertex, right_of(sum), 2.0 * self.distance / dot(sum, sum))
    }

    /// The joint at which the moved legs simply meet, if the bound allows that. So it is where they
    /// are tangent but for rounding, and at a concave corner between long segments.
    fn as_one_point(&self) -> Option<Joint> {
        if largest(between(self.tips[0], self.tips[1])) <= SAME {
            // A segment's own tip keeps it along its axis.
            return Some(Joint::through(self.tips[usize::from(self.bands[0].bulge != 0.0)], []));
        }
        let sum = self.tangent_sum();
        let half_tan = 2.0 * self.sin / dot(sum, sum);
        let extension = self.distance * half_tan;
        let is_harmless = if self.sin > 0.0 {
            // The point stands out from the wedge's arc by less than this product.
            extension * half_tan <= SAME
        } else {
            // Trimming takes one winding from a kite that both bands cover. Since it is within the
            // nearer half of each, no two kites take the two windings of one point.
            let reach = -extension.min(self.distance * self.sin);
            let holds = |band: &&Band| reach <= band.span.half_length * band.stretch.min(1.0);
            self.sin < 0.0 && self.bands.iter().all(holds)
        };
        (is_harmless && self.bands.iter().all(|band| band.is_straight_over(extension)))
            .then(|| Joint { extension, ..Joint::through(self.miter_point(), []) })
    }

    /// Where the legs double back, rounding may have swapped them. A round wedge does no harm at a
    /// concave corner, and for any other the curvatures tell which leg is on which side.
    fn is_convex(&self, join: Join) -> bool {
        let [before, after] = self.bands.map(|band| &band.span);
        let gap = self.sin.abs() * before.half_length.min(after.half_length);
        let bend = before.curvature + after.curvature;
        match self.cos < 0.0 && gap <= 2.0 * SHORTEST {
            true if join == Join::Round => true,
            true if bend != 0.0 => bend < 0.0,
            _ => self.sin >= 0.0,
        }
    }

    fn with_spokes(&self) -> Joint {
        // A band that ends at its centre has no side beyond that.
        let [from, to] = [0, 1].map(|it| self.bands[it].centre().unwrap_or(self.tips[it]));
        Joint::through(from, [(self.vertex, 0.0), (to, 0.0)])
    }

    fn rounded(&self) -> Joint {
        let [cos, sin] = self.half_turn();
        Joint::through(self.tips[0], [(self.tips[1], sin / (1.0 + cos))])
    }

    /// The miter, cut off at `limit` times the distance from the vertex.
    fn mitered(&self, limit: f64) -> Joint {
        let [cos, sin] = self.half_turn();
        let far = if limit * cos >= 1.0 {
            [self.miter_point(); 2]
        } else {
            let reach = (self.distance * (limit - cos.max(0.0)) / sin).max(0.0);
            let [first, last] = self.tangents;
            [moved(self.tips[0], first, reach), moved(self.tips[1], last, -reach)]
        };
        // A segment runs on along its tangent with no vertex.
        let [from, to] =
            [0, 1].map(|it| if self.bands[it].bulge == 0.0 { far[it] } else { self.tips[it] });
        Joint::through(from, [far[0], far[1], to].map(|point| (point, 0.0)))
    }
}
