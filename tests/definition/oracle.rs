//! The definition of a search's answer, in rationals, as directly as it can be written. It shares
//! no code and no method with the library: curves are parametric, and branches are vectors.

use crate::support::floats::exact;
use crate::support::scenes::Sketch;
use num_rational::BigRational as Q;
use num_traits::{One, Signed, Zero};
use std::collections::BTreeSet;
use toleft::{Kind, Layer};

pub type CurveId = (Layer, usize);

pub type Vector = [Q; 2];

fn less(a: &Vector, b: &Vector) -> Vector {
    [&a[0] - &b[0], &a[1] - &b[1]]
}

fn cross(a: &Vector, b: &Vector) -> Q {
    &a[0] * &b[1] - &a[1] * &b[0]
}

/// The direction of `v` as a number in [0, 4) that grows counter-clockwise.
fn bearing(v: &Vector) -> Q {
    let cosine_like = &v[0] / (v[0].abs() + v[1].abs());
    if v[1].is_negative() {
        Q::from_integer(3.into()) + cosine_like
    } else {
        Q::one() - cosine_like
    }
}

/// `origin + t·step`, for t from 0 if `starts` and up to 1 if `stops`.
#[derive(Clone)]
struct Leg {
    origin: Vector,
    step: Vector,
    starts: bool,
    stops: bool,
}

impl Leg {
    fn is_point(&self) -> bool {
        self.step.iter().all(Q::is_zero)
    }

    fn at(&self, t: &Q) -> Vector {
        [0, 1].map(|i| &self.origin[i] + t * &self.step[i])
    }

    fn ends(&self) -> impl Iterator<Item = Vector> {
        let ends = [(self.starts, Q::zero()), (self.stops, Q::one())];
        ends.into_iter().filter(|end| end.0).map(|end| self.at(&end.1))
    }

    /// The parameter at which the leg holds `point`.
    fn holds(&self, point: &Vector) -> Option<Q> {
        let offset = less(point, &self.origin);
        let t = (0..2)
            .find(|&i| !self.step[i].is_zero())
            .map_or(Q::zero(), |i| &offset[i] / &self.step[i]);
        let in_range = !(self.starts && t.is_negative() || self.stops && t > Q::one());
        (in_range && self.at(&t) == *point).then_some(t)
    }

    fn is_collinear_with(&self, other: &Self) -> bool {
        [&other.step, &less(&other.origin, &self.origin)]
            .iter()
            .all(|v| cross(&self.step, v).is_zero())
    }
}

struct Chain {
    curve: CurveId,
    legs: Vec<Leg>,
    closed: bool,
}

impl Chain {
    /// The bearings of the branches of each pass through `point`.
    fn passes(&self, point: &Vector) -> Vec<Vec<Q>> {
        let ahead = |leg: &Leg| bearing(&leg.step);
        let behind = |leg: &Leg| bearing(&leg.step.clone().map(|c| -c));
        let mut passes = Vec::new();
        for (i, leg) in self.legs.iter().enumerate() {
            let next = self.legs.get(i + 1).or(self.legs.first().filter(|_| self.closed));
            let mut branches = match leg.holds(point) {
                None => continue,
                Some(_) if leg.is_point() => Vec::new(),
                Some(t) if t.is_zero() && leg.starts && (i > 0 || self.closed) => continue,
                Some(t) if t.is_zero() && leg.starts => vec![ahead(leg)],
                Some(t) if t.is_one() && leg.stops => {
                    next.map(ahead).into_iter().chain([behind(leg)]).collect()
                }
                Some(_) => vec![ahead(leg), behind(leg)],
            };
            branches.sort();
            passes.push(branches);
        }
        passes
    }
}

pub struct Oracle {
    chains: Vec<Chain>,
    two_layers: bool,
}

impl Oracle {
    pub fn new(first: &[Sketch], second: Option<&[Sketch]>) -> Self {
        let mut oracle = Self { chains: Vec::new(), two_layers: second.is_some() };
        for (layer, sketches) in [(Layer::First, first), (Layer::Second, second.unwrap_or(&[]))] {
            for (index, sketch) in sketches.iter().enumerate() {
                oracle.add(sketch, (layer, index));
            }
        }
        oracle
    }

    fn add(&mut self, sketch: &Sketch, curve: CurveId) {
        let through = |a: [f64; 2], b: [f64; 2], starts, stops| Leg {
            origin: a.map(exact),
            step: less(&b.map(exact), &a.map(exact)),
            starts,
            stops,
        };
        let mut closed = false;
        let legs = match *sketch {
            Sketch::Group(ref parts) => return parts.iter().for_each(|part| self.add(part, curve)),
            Sketch::Curved(_) => unimplemented!("the oracle knows straight curves only"),
            Sketch::Chain(ref points) => {
                let mut points = points.clone();
                points.dedup();
                closed = points.len() > 1 && points.first() == points.last();
                points.resize(points.len().max(2), points[0]);
                points.windows(2).map(|pair| through(pair[0], pair[1], true, true)).collect()
            }
            Sketch::RayThrough(a, b) => vec![through(a, b, true, false)],
            Sketch::RayAlong(a, v) => {
                vec![Leg { step: v.map(exact), ..through(a, a, true, false) }]
            }
            Sketch::LineThrough(a, b) => vec![through(a, b, false, false)],
            Sketch::Implicit(numbers) => {
                let [a, b, c] = numbers.map(exact);
                let scale = c / (&a * &a + &b * &b);
                vec![Leg {
                    origin: [&a * &scale, &b * &scale],
                    step: [-b, a],
                    starts: false,
                    stops: false,
                }]
            }
        };
        self.chains.push(Chain { curve, legs, closed });
    }

    fn legs(&self) -> impl Iterator<Item = (CurveId, &Leg)> {
        self.chains.iter().flat_map(|chain| chain.legs.iter().map(|leg| (chain.curve, leg)))
    }

    /// The pairs among `items` that the search is asked about.
    fn pairs<'a, T>(&self, items: &'a [(CurveId, T)]) -> Vec<(&'a T, &'a T)> {
        let all = (0..items.len()).flat_map(|i| (0..i).map(move |j| (&items[i], &items[j])));
        all.filter(|(a, b)| !self.two_layers || a.0.0 != b.0.0).map(|(a, b)| (&a.1, &b.1)).collect()
    }

    /// In exact order.
    pub fn points(&self) -> Vec<(Vector, Kind, Vec<CurveId>)> {
        let legs: Vec<_> = self.legs().collect();
        let mut candidates: BTreeSet<Vector> =
            legs.iter().flat_map(|(_, leg)| leg.ends()).collect();
        for (a, b) in
            self.pairs(&legs).into_iter().filter(|(a, b)| !cross(&a.step, &b.step).is_zero())
        {
            let point =
                a.at(&(cross(&less(&b.origin, &a.origin), &b.step) / cross(&a.step, &b.step)));
            candidates.extend(a.holds(&point).and(b.holds(&point)).map(|_| point));
        }
        candidates.into_iter().filter_map(|point| self.row(point)).collect()
    }

    fn row(&self, point: Vector) -> Option<(Vector, Kind, Vec<CurveId>)> {
        let of_chain = |chain: &Chain| {
            let curve = chain.curve;
            chain.passes(&point).into_iter().map(move |pass| (curve, pass))
        };
        let passes: Vec<_> = self.chains.iter().flat_map(of_chain).collect();
        let fallback =
            if passes.iter().any(|(_, pass)| pass.len() == 2) { Kind::Touch } else { Kind::End };
        let meeting = self.pairs(&passes).into_iter().filter(|(a, b)| a.len() < 2 || a != b);
        let kinds = meeting.map(|(a, b)| {
            if a.iter().chain(b).collect::<BTreeSet<_>>().len() < 4 {
                fallback
            } else if b.iter().filter(|&branch| a[0] < *branch && *branch < a[1]).count() == 1 {
                Kind::Cross
            } else {
                Kind::Tangent
            }
        });
        Some((point, kinds.min()?, curves_of(&passes)))
    }

    /// Sorted.
    pub fn overlaps(&self) -> Vec<([Option<Vector>; 2], Vec<CurveId>)> {
        let legs: Vec<_> = self.legs().filter(|(_, leg)| !leg.is_point()).collect();
        let mut rows = Vec::new();
        for (i, (_, line)) in legs.iter().enumerate() {
            if legs[..i].iter().any(|(_, earlier)| line.is_collinear_with(earlier)) {
                continue;
            }
            let along: Vec<_> =
                legs.iter().filter(|(_, leg)| line.is_collinear_with(leg)).collect();
            let cuts: BTreeSet<Vector> = along.iter().flat_map(|(_, leg)| leg.ends()).collect();
            let cuts: Vec<_> =
                [None].into_iter().chain(cuts.into_iter().map(Some)).chain([None]).collect();
            let forward = line.step.clone().max(line.step.clone().map(|c| -c));
            for ends in cuts.windows(2) {
                let inside = match ends {
                    [Some(a), Some(b)] => [0, 1].map(|i| (&a[i] + &b[i]) / exact(2.0)),
                    [Some(a), None] => [0, 1].map(|i| &a[i] + &forward[i]),
                    [None, Some(b)] => less(b, &forward),
                    _ => line.origin.clone(),
                };
                let covering: Vec<_> = along
                    .iter()
                    .filter(|(_, leg)| leg.holds(&inside).is_some())
                    .map(|&&item| item)
                    .collect();
                if !self.pairs(&covering).is_empty() {
                    rows.push(([ends[0].clone(), ends[1].clone()], curves_of(&covering)));
                }
            }
        }
        rows.sort();
        rows
    }
}

fn curves_of<T>(items: &[(CurveId, T)]) -> Vec<CurveId> {
    items.iter().map(|item| item.0).collect::<BTreeSet<_>>().into_iter().collect()
}
