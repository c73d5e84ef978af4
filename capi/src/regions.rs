//! Exact areas: how they are made, combined, measured and rounded.
//!
//! SAFETY, throughout: each pointer is read as the header says, by the caller's promise.

use crate::chains::{Role, toleft_chains};
use crate::curves::toleft_curves;
use crate::options;
use crate::pointers::{free, give, many, one, output};
use crate::status::{Failure, guard, toleft_status};
use toleft::region::{Boolean, Operation, Rounding};
use toleft::topology::{Chain, Geometry};
use toleft::{Curve, Fill, Polyline, Region};

/// Which points closed curves enclose, by how often they wind around them. Counter-clockwise is +1.
pub type toleft_fill = i32;

/// The winding number is odd.
pub const TOLEFT_EVEN_ODD: toleft_fill = 0;
/// It is not zero.
pub const TOLEFT_NONZERO: toleft_fill = 1;
/// It is above zero.
pub const TOLEFT_POSITIVE: toleft_fill = 2;
/// It is below zero.
pub const TOLEFT_NEGATIVE: toleft_fill = 3;

/// A Boolean operation on any number of regions.
pub type toleft_operation = i32;

/// What any of them covers.
pub const TOLEFT_UNION: toleft_operation = 0;
/// What all of them cover.
pub const TOLEFT_INTERSECTION: toleft_operation = 1;
/// What the first covers, and no other does.
pub const TOLEFT_DIFFERENCE: toleft_operation = 2;
/// What an odd number of them cover.
pub const TOLEFT_XOR: toleft_operation = 3;

/// An exact area, bounded by segments and arcs. Operations on regions round nothing.
pub struct toleft_region(pub Region);

/// How to combine regions. Zeros are the defaults.
#[repr(C)]
pub struct toleft_combine_options {
    /// The size of this struct.
    pub size: usize,
    /// The most to use, or 0 for one a core. It never changes the answer.
    pub threads: usize,
}

/// How to round a region. Zeros are the defaults.
#[repr(C)]
pub struct toleft_round_options {
    /// The size of this struct.
    pub size: usize,
    /// The most to use, or 0 for one a core. It never changes the answer.
    pub threads: usize,
    /// As in `toleft_node_options`. Arcs must then be flattened.
    pub grid: [f64; 2],
    /// How far the chords that replace an arc may stray. With 0, arcs stay arcs.
    pub flatten: f64,
}

fn fill_rule(fill: toleft_fill) -> Result<Fill, Failure> {
    let rules = [
        (TOLEFT_EVEN_ODD, Fill::EvenOdd),
        (TOLEFT_NONZERO, Fill::NonZero),
        (TOLEFT_POSITIVE, Fill::Positive),
        (TOLEFT_NEGATIVE, Fill::Negative),
    ];
    options::chosen("fill", fill, &rules)
}

/// What some rings enclose. They may cross, and a ring's last point need not repeat its first.
///
/// `point_counts` has a number for each ring, and `points` has x y for each point of each ring.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn toleft_region_from_rings(
    points: *const f64,
    point_counts: *const usize,
    ring_count: usize,
    fill: toleft_fill,
    region: *mut *mut toleft_region,
) -> toleft_status {
    guard(|| {
        let counts = unsafe { many(point_counts, ring_count, "point_counts")? };
        let total = counts.iter().fold(0_usize, |total, &count| total.saturating_add(count));
        let mut rest = unsafe { many(points.cast::<[f64; 2]>(), total, "points")? };
        let region = unsafe { output(region, "region")? };
        let rings = counts.iter().map(|&count| {
            rest.split_off(..count).expect("the counts add up to the total").iter().copied()
        });
        region.write(give(toleft_region(Region::from_rings(rings, fill_rule(fill)?)?)));
        Ok(())
    })
}

/// What the curves of a list enclose together. Each that is open is closed by a segment, so join
/// loose ones with `toleft_heal` first. A ray or a line is refused.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn toleft_region_from_curves(
    curves: *const toleft_curves,
    fill: toleft_fill,
    region: *mut *mut toleft_region,
) -> toleft_status {
    guard(|| {
        let (curves, region) = unsafe { (one(curves, "curves")?, output(region, "region")?) };
        let rings = Curve::group(curves.0.iter().cloned());
        region.write(give(toleft_region(Region::new(&rings, fill_rule(fill)?)?)));
        Ok(())
    })
}

/// The exact result of an operation on `count` regions. Many at once are far quicker than two at
/// a time. `options` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn toleft_region_combine(
    operation: toleft_operation,
    operands: *const *const toleft_region,
    count: usize,
    options: *const toleft_combine_options,
    result: *mut *mut toleft_region,
) -> toleft_status {
    guard(|| {
        let operations = [
            (TOLEFT_UNION, Operation::Union),
            (TOLEFT_INTERSECTION, Operation::Intersection),
            (TOLEFT_DIFFERENCE, Operation::Difference),
            (TOLEFT_XOR, Operation::Xor),
        ];
        let operation = options::chosen("operation", operation, &operations)?;
        let operands = unsafe { many(operands, count, "operands")? }.iter();
        let operands = operands.map(|&operand| Ok(&unsafe { one(operand, "an operand")? }.0));
        let operands = operands.collect::<Result<Vec<_>, Failure>>()?;
        let toleft_combine_options { threads, .. } = unsafe { options::read(options)? };
        let result = unsafe { output(result, "result")? };
        let region = Boolean::of(operation, operands).threads(threads).run();
        result.write(give(toleft_region(region.expect("nothing cancels the operation"))));
        Ok(())
    })
}

/// Whether it holds no point; true for NULL. Two regions are equal just if their xor is empty.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn toleft_region_is_empty(region: *const toleft_region) -> bool {
    unsafe { one(region, "region") }.map_or(true, |region| region.0.is_empty())
}

/// The area. It is within an ulp for a straight region. With arcs it is within a few ulps of the
/// largest coordinate, times the perimeter.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn toleft_region_area(
    region: *const toleft_region,
    area: *mut f64,
) -> toleft_status {
    guard(|| {
        let (region, area) = unsafe { (one(region, "region")?, output(area, "area")?) };
        area.write(region.0.area());
        Ok(())
    })
}

/// The contours in floats: each shell, counter-clockwise, and then its holes, clockwise. A straight
/// result is valid by OGC's rules. An arc is within 2^-40 times the largest coordinate of the
/// exact one. `options` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn toleft_region_round(
    region: *const toleft_region,
    options: *const toleft_round_options,
    contours: *mut *mut toleft_chains,
) -> toleft_status {
    guard(|| {
        let region = unsafe { one(region, "region")? };
        let toleft_round_options { threads, grid, flatten, .. } =
            unsafe { options::read(options)? };
        let contours = unsafe { output(contours, "contours")? };
        let rounding = Rounding::of(std::slice::from_ref(&region.0)).threads(threads);
        let rounding = options::grid(grid)?.into_iter().fold(rounding, Rounding::grid);
        let flatten = options::distance("flatten", flatten)?;
        let rounded = flatten.into_iter().fold(rounding, Rounding::flatten).run()?;
        let [Geometry::Polygons(polygons)] = rounded.geometries() else {
            unreachable!("one region rounds to one list of polygons")
        };
        let mut all = toleft_chains::default();
        for (place, ring) in polygons.iter().flat_map(|rings| rings.iter().enumerate()) {
            all.add(&curve_of(ring)?, &[], if place == 0 { Role::Shell } else { Role::Hole });
        }
        contours.write(give(all));
        Ok(())
    })
}

fn curve_of(ring: &Chain) -> Result<Curve, toleft::Error> {
    let straight = || Polyline::new(ring.points().unwrap_or_default().iter().copied());
    ring.curve().cloned().map_or_else(|| straight().map(Curve::from), Ok)
}

/// Frees a region, or does nothing for NULL. What was made from it outlives it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn toleft_region_free(region: *mut toleft_region) {
    unsafe { free(region) }
}
