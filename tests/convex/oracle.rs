//! Convex shapes as hulls in rationals, and their closest points by trying every subset.

use crate::support::floats::exact;
use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::{BigRational, Ratio};
use num_traits::{One, Signed, ToPrimitive, Zero};

/// `i128` for small lattices, where it is quick, and `BigInt` for anything.
pub trait Whole: Clone + Integer + Signed + Into<BigInt> + TryFrom<BigInt> {}
impl<T: Clone + Integer + Signed + Into<BigInt> + TryFrom<BigInt>> Whole for T {}

pub type Vector<T> = [Ratio<T>; 3];

pub fn number<T: Whole>(value: f64) -> Ratio<T> {
    let (top, bottom) = exact(value).into_raw();
    Ratio::new(top.try_into().ok().unwrap(), bottom.try_into().ok().unwrap())
}

pub fn big<T: Whole>(value: &Ratio<T>) -> BigRational {
    Ratio::new(value.numer().clone().into(), value.denom().clone().into())
}

pub fn rounded<T: Whole>(vector: &Vector<T>) -> [f64; 3] {
    vector.each_ref().map(|part| big(part).to_f64().unwrap())
}

/// Whether no float is nearer than `root` to the square root of `square`.
pub fn is_nearest_root(root: f64, square: &BigRational) -> bool {
    let halfway = |other: f64| ((exact(root.min(f64::MAX)) + exact(other)) / exact(2.0)).pow(2);
    (root == 0.0 || halfway(root.next_down()) <= *square)
        && (root >= f64::MAX || *square <= halfway(root.next_up()))
}

pub fn dot<T: Whole>(a: &Vector<T>, b: &Vector<T>) -> Ratio<T> {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

pub fn cross<T: Whole>(a: &Vector<T>, b: &Vector<T>) -> Vector<T> {
    [(1, 2), (2, 0), (0, 1)].map(|(i, j)| &a[i] * &b[j] - &a[j] * &b[i])
}

/// `a + times·b`.
pub fn moved<T: Whole>(a: &Vector<T>, times: &Ratio<T>, b: &Vector<T>) -> Vector<T> {
    [0, 1, 2].map(|i| &a[i] + times * &b[i])
}

pub fn less<T: Whole>(a: &Vector<T>, b: &Vector<T>) -> Vector<T> {
    moved(a, &-Ratio::one(), b)
}

/// The means of `points`, moved any distance along each of `directions`.
pub struct Hull<T> {
    pub points: Vec<Vector<T>>,
    pub directions: Vec<Vector<T>>,
}

/// Pairs of points, one of each hull, among which are a closest pair and every corner of the common
/// part; each with the square of its distance.
pub fn candidates<T: Whole>(hulls: [&Hull<T>; 2]) -> Vec<(Ratio<T>, [Vector<T>; 2])> {
    let mut found = Vec::new();
    for bases in
        (0..hulls[0].points.len()).flat_map(|a| (0..hulls[1].points.len()).map(move |b| [a, b]))
    {
        let starts = [0, 1].map(|side| hulls[side].points[bases[side]].clone());
        // Each step has its hull, and whether it leads to a point.
        let mut steps = Vec::new();
        for (side, hull) in hulls.into_iter().enumerate() {
            steps.extend(
                hull.points[bases[side] + 1..]
                    .iter()
                    .map(|point| (side, true, less(point, &starts[side]))),
            );
            steps.extend(hull.directions.iter().map(|direction| (side, false, direction.clone())));
        }
        for subset in (0..1_u32 << steps.len()).filter(|subset| subset.count_ones() <= 3) {
            let chosen: Vec<_> =
                (0..steps.len()).filter(|i| subset >> i & 1 == 1).map(|i| &steps[i]).collect();
            let effects: Vec<_> = chosen
                .iter()
                .map(|(side, _, step)| step.clone().map(|c| if *side == 0 { c } else { -c }))
                .collect();
            let Some(shares) = least_squares(&effects, &less(&starts[1], &starts[0])) else {
                continue;
            };
            let (mut ends, mut used) = (starts.clone(), [Ratio::zero(), Ratio::zero()]);
            for ((side, is_point, step), share) in chosen.into_iter().zip(&shares) {
                ends[*side] = moved(&ends[*side], share, step);
                used[*side] = &used[*side] + if *is_point { share.clone() } else { Ratio::zero() };
            }
            if !shares.iter().any(Signed::is_negative)
                && used.iter().all(|used| *used <= Ratio::one())
            {
                let gap = less(&ends[0], &ends[1]);
                found.push((dot(&gap, &gap), ends));
            }
        }
    }
    found
}

/// Gauss-Jordan on the normal equations; `None` if the columns are dependent.
fn least_squares<T: Whole>(columns: &[Vector<T>], target: &Vector<T>) -> Option<Vec<Ratio<T>>> {
    let mut rows: Vec<Vec<_>> = columns
        .iter()
        .map(|a| columns.iter().chain([target]).map(|b| dot(a, b)).collect())
        .collect();
    for i in 0..rows.len() {
        let pivot = Some(rows[i][i].clone()).filter(|pivot| !pivot.is_zero())?;
        let unit: Vec<_> = rows[i].iter().map(|entry| entry / &pivot).collect();
        for row in &mut rows {
            *row = row.iter().zip(&unit).map(|(entry, unit)| entry - &row[i] * unit).collect();
        }
        rows[i] = unit;
    }
    rows.iter_mut().map(Vec::pop).collect()
}

/// The square of the least overlap of two bounded hulls, across every pair of their chords.
pub fn square_depth<T: Whole>([a, b]: [&Hull<T>; 2], in_plane: bool) -> Ratio<T> {
    let units = [[0.0, 0.0, 1.0], [0.0, 1.0, 0.0], [1.0, 0.0, 0.0]].map(|unit| unit.map(number));
    let mut chords = units.to_vec();
    for points in [&a.points, &b.points] {
        chords.extend(
            (0..points.len()).flat_map(|i| (0..i).map(move |j| less(&points[i], &points[j]))),
        );
    }
    let firsts = if in_plane { &units[..1] } else { &chords };
    let axes: std::collections::BTreeSet<_> = firsts
        .iter()
        .flat_map(|u| chords.iter().flat_map(move |v| [cross(u, v), cross(v, u)]))
        .collect();
    let depths = axes.iter().filter(|axis| !dot(axis, axis).is_zero()).map(|axis| {
        let heights =
            |hull: &Hull<T>| hull.points.iter().map(|point| dot(point, axis)).collect::<Vec<_>>();
        let overlap = heights(a).into_iter().max().unwrap() - heights(b).into_iter().min().unwrap();
        &overlap * &overlap / dot(axis, axis)
    });
    depths.min().unwrap()
}
