//! Exact areas: how they are made, combined, transformed and rounded.
//!
//! SAFETY, throughout: each pointer is read as the header says, by the caller's promise.

use crate::cancel;
use crate::chains::{Role, toleft_chains};
use crate::curves::toleft_curves;
use crate::options;
use crate::pointers::{free, give, many, one, output};
use crate::status::{Failure, guard, toleft_status};
use toleft::region::{Boolean, Filling, Operation, Rounding};
use toleft::topology::Geometry;
use toleft::{Affine, Curve, Fill, Region};

/// Which points closed curves enclose, by how often they wind around them. Counter-clockwise is +1.
pub type toleft_fill = i32;

/// The winding number is odd.
pub const TOLEFT_FILL_EVEN_ODD: toleft_fill = 0;
/// It is not zero.
pub const TOLEFT_FILL_NONZERO: toleft_fill = 1;
/// It is above zero.
pub const TOLEFT_FILL_POSITIVE: toleft_fill = 2;
/// It is below zero.
pub const TOLEFT_FILL_NEGATIVE: toleft_fill = 3;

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

/// How to make or combine regions. Zeros are the defaults.
#[repr(C)]
pub struct toleft_region_options {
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

fn enclosed_by(
    rings: &Curve,
    fill: toleft_fill,
    options: &toleft_region_options,
) -> Result<toleft_region, Failure> {
    let rules = [
        (TOLEFT_FILL_EVEN_ODD, Fill::EvenOdd),
        (TOLEFT_FILL_NONZERO, Fill::NonZero),
        (TOLEFT_FILL_POSITIVE, Fill::Positive),
        (TOLEFT_FILL_NEGATIVE, Fill::Negative),
    ];
    let filling = Filling::of(rings, options::chosen("fill", fill, &rules)?);
    Ok(toleft_region(filling.threads(options.threads).cancel_with(&cancel::current()).run()?))
}

/// What some rings enclose. They may cross, and a ring's last point need not repeat its first.
///
/// `point_counts` has a number for each ring, and `points` has x y for each point of each ring.
/// `options` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn toleft_region_from_rings(
    points: *const f64,
    point_counts: *const usize,
    ring_count: usize,
    fill: toleft_fill,
    options: *const toleft_region_options,
    region: *mut *mut toleft_region,
) -> toleft_status {
    guard(|| {
        let counts = unsafe { many(point_counts, ring_count, "point_counts")? };
        let total = counts.iter().fold(0_usize, |total, &count| total.saturating_add(count));
        let mut rest = unsafe { many(points.cast::<[f64; 2]>(), total, "points")? };
        let (options, region) = unsafe { (options::read(options)?, output(region, "region")?) };
        let rings = counts.iter().map(|&count| {
            rest.split_off(..count)
                .expect("the counts add up to the total")
                .iter()
                .copied()
                .collect()
        });
        let rings = Curve::try_from(&Geometry::Polygons(vec![rings.collect()]))?;
        region.write(give(enclosed_by(&rings, fill, &options)?));
        Ok(())
    })
}

/// What the curves of a list enclose together. Each that is open is closed by a segment, so join
/// loose ones with `toleft_heal` first. A ray or a line is refused. `options` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn toleft_region_from_curves(
    curves: *const toleft_curves,
    fill: toleft_fill,
    options: *const toleft_region_options,
    region: *mut *mut toleft_region,
) -> toleft_status {
    guard(|| {
        let (curves, region) = unsafe { (one(curves, "curves")?, output(region, "region")?) };
        let rings = Curve::group(curves.0.iter().cloned());
        region.write(give(enclosed_by(&rings, fill, &unsafe { options::read(options)? })?));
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
    options: *const toleft_region_options,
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
        let toleft_region_options { threads, .. } = unsafe { options::read(options)? };
        let result = unsafe { output(result, "result")? };
        let boolean = Boolean::of(operation, operands).threads(threads);
        result.write(give(toleft_region(boolean.cancel_with(&cancel::current()).run()?)));
        Ok(())
    })
}

/// The exact image under the map that takes (x, y) to (a x + c y + e, b x + d y + f). `map` is
/// a b c d e f, as in SVG. One that flattens the plane is a `TOLEFT_BAD_SHAPE`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn toleft_region_transform(
    region: *const toleft_region,
    map: *const f64,
    result: *mut *mut toleft_region,
) -> toleft_status {
    guard(|| {
        let (region, &map) = unsafe { (one(region, "region")?, one(map.cast(), "map")?) };
        let result = unsafe { output(result, "result")? };
        let map = Affine::new(map).map_err(|cause| Failure::from(cause).of("map"))?;
        result.write(give(toleft_region(region.0.transformed(&map)?)));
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
        let rounding = flatten.into_iter().fold(rounding, Rounding::flatten);
        let rounded = rounding.cancel_with(&cancel::current()).run()?;
        let [Geometry::Polygons(polygons)] = rounded.geometries() else {
            unreachable!("one region rounds to one list of polygons")
        };
        let mut all = toleft_chains::default();
        for (place, ring) in polygons.iter().flat_map(|rings| rings.iter().enumerate()) {
            let role = if place == 0 { Role::Shell } else { Role::Hole };
            all.add(&Curve::try_from(ring)?, &[], role);
        }
        contours.write(give(all));
        Ok(())
    })
}

/// Frees a region, or does nothing for NULL. What was made from it outlives it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn toleft_region_free(region: *mut toleft_region) {
    unsafe { free(region) }
}
