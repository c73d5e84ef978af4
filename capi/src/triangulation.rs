//! Triangulations.
//!
//! SAFETY, throughout: each pointer is read as the header says, by the caller's promise.

use crate::cancel;
use crate::options;
use crate::pointers::{free, give, many, one, one_mut, optional_output, output};
use crate::status::{Failure, guard, toleft_status};
use std::ptr::null;
use toleft::delaunay::{Delaunay, DelaunayError, Input, Site, Source, Triangulation};

/// Stands for no triangle.
pub const TOLEFT_NO_TRIANGLE: u32 = 0xFFFF_FFFF;
/// The source of a vertex that is the crossing of two constraints.
pub const TOLEFT_FROM_CROSSING: i64 = -1;
/// The source of a vertex that refinement added.
pub const TOLEFT_FROM_REFINEMENT: i64 = -2;

/// The points, lines and polygons to triangulate. All their points are numbered from 0 as they are
/// added. A point has `dimensions` numbers: x and y, or x, y and a height, which may be NaN for none.
pub struct toleft_sites(Input);

/// How to triangulate. Zeros are the defaults.
#[repr(C)]
pub struct toleft_triangulate_options {
    /// The size of this struct.
    pub size: usize,
    /// The most to use, or 0 for one a core. It never changes the answer.
    pub threads: usize,
    /// If not 0, the triangles fill the convex hull even if there are polygons.
    pub hull: u64,
    /// Vertices are added until no angle is below this many degrees, up to 30, but at sharp corners.
    pub min_angle: f64,
    /// If not 0, vertices are added until no triangle is larger.
    pub max_area: f64,
}

/// The arrays of a triangulation. Side i of a triangle is opposite to its corner i.
#[repr(C)]
pub struct toleft_triangles {
    /// Each distinct point counts once.
    pub vertex_count: usize,
    /// x1 y1 x2 y2 ...
    pub vertices: *const f64,
    /// One for each vertex, which may be NaN; or NULL if no point has a height.
    pub heights: *const f64,
    /// For each vertex, the number of the first point there, or a `TOLEFT_FROM_` constant.
    pub sources: *const i64,
    /// It is 0 if the points are on one line.
    pub triangle_count: usize,
    /// Three vertices for each triangle, counter-clockwise.
    pub corners: *const u32,
    /// Three for each triangle: the one beyond each side, or `TOLEFT_NO_TRIANGLE`.
    pub neighbours: *const u32,
    /// Three for each triangle: whether each side lies on a line or a ring.
    pub constrained: *const bool,
    /// How many triangles miss the angle or the area that was asked for.
    pub unrefined_count: usize,
    /// Those triangles, ascending.
    pub unrefined: *const u32,
    /// How far constraints that cross were moved by rounding their crossings.
    pub drift: f64,
}

/// A constrained Delaunay triangulation.
pub struct toleft_triangulation {
    arrays: toleft_triangles,
    /// The arrays point into the rest. Moving a vector does not move its items, and none is changed.
    mesh: Triangulation,
    _vertices: Vec<[f64; 2]>,
    _sources: Vec<i64>,
    _constrained: Vec<[bool; 3]>,
}

impl From<Triangulation> for toleft_triangulation {
    fn from(mesh: Triangulation) -> Self {
        let vertices: Vec<[f64; 2]> = mesh.vertices().iter().map(|&point| point.into()).collect();
        let source = |vertex| match mesh.source(vertex) {
            Source::Site(site) => site as i64,
            Source::Crossing => TOLEFT_FROM_CROSSING,
            _ => TOLEFT_FROM_REFINEMENT,
        };
        let sources: Vec<_> = (0..vertices.len()).map(source).collect();
        let triangle_count = mesh.triangles().len();
        let constrained: Vec<_> = (0..triangle_count).map(|i| mesh.constrained_sides(i)).collect();
        let arrays = toleft_triangles {
            vertex_count: vertices.len(),
            vertices: vertices.as_ptr().cast(),
            heights: mesh.heights().map_or(null(), <[f64]>::as_ptr),
            sources: sources.as_ptr(),
            triangle_count,
            corners: mesh.triangles().as_ptr().cast(),
            neighbours: mesh.neighbours().as_ptr().cast(),
            constrained: constrained.as_ptr().cast(),
            unrefined_count: mesh.unrefined().len(),
            unrefined: mesh.unrefined().as_ptr(),
            drift: mesh.drift(),
        };
        Self { arrays, mesh, _vertices: vertices, _sources: sources, _constrained: constrained }
    }
}

/// The caller's points, once they are all known to be sound.
unsafe fn read_sites(
    points: *const f64,
    count: usize,
    dimensions: usize,
) -> Result<impl Iterator<Item = Site>, Failure> {
    if !matches!(dimensions, 2 | 3) {
        return Err(Failure::bad_argument("dimensions must be 2 or 3"));
    }
    let numbers = unsafe { many(points, count.saturating_mul(dimensions), "points")? };
    let rows =
        numbers.chunks(dimensions).map(|row| [row[0], row[1], *row.get(2).unwrap_or(&f64::NAN)]);
    match rows.clone().position(|[x, y, z]| !x.is_finite() || !y.is_finite() || z.is_infinite()) {
        Some(row) => Err(DelaunayError::NotFinite(row).into()),
        None => Ok(rows.map(Site::from)),
    }
}

/// Makes an empty input for `toleft_triangulate`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn toleft_sites_new(sites: *mut *mut toleft_sites) -> toleft_status {
    guard(|| {
        unsafe { output(sites, "sites")? }.write(give(toleft_sites(Input::new())));
        Ok(())
    })
}

/// Adds `count` points that no constraint joins.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn toleft_sites_add_points(
    sites: *mut toleft_sites,
    points: *const f64,
    count: usize,
    dimensions: usize,
) -> toleft_status {
    guard(|| {
        unsafe { one_mut(sites, "sites")?.0.add_points(read_sites(points, count, dimensions)?) };
        Ok(())
    })
}

/// Adds a line of `count` points, each segment of which is a constraint.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn toleft_sites_add_line(
    sites: *mut toleft_sites,
    points: *const f64,
    count: usize,
    dimensions: usize,
) -> toleft_status {
    guard(|| {
        unsafe { one_mut(sites, "sites")?.0.add_line(read_sites(points, count, dimensions)?) };
        Ok(())
    })
}

/// Adds a polygon to the feature that you number `feature`. `points` holds its shell and then its
/// holes, and `point_counts` how many points each has. A ring need not repeat its first point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn toleft_sites_add_polygon(
    sites: *mut toleft_sites,
    feature: usize,
    points: *const f64,
    point_counts: *const usize,
    ring_count: usize,
    dimensions: usize,
) -> toleft_status {
    guard(|| {
        let sizes = unsafe { many(point_counts, ring_count, "point_counts")? };
        let count = sizes.iter().copied().fold(0, usize::saturating_add);
        let mut all = unsafe { read_sites(points, count, dimensions)? };
        let rings = sizes.iter().map(|&size| Vec::from_iter(all.by_ref().take(size)));
        unsafe { one_mut(sites, "sites")? }.0.add_polygon(feature, rings);
        Ok(())
    })
}

/// Frees an input, or does nothing for NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn toleft_sites_free(sites: *mut toleft_sites) {
    unsafe { free(sites) }
}

/// Fills the polygons, or else the convex hull, with Delaunay triangles. `options` may be NULL.
/// Options that are out of range, or that need too many triangles, are a `TOLEFT_BAD_ARGUMENT`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn toleft_triangulate(
    sites: *const toleft_sites,
    options: *const toleft_triangulate_options,
    triangulation: *mut *mut toleft_triangulation,
) -> toleft_status {
    guard(|| {
        let sites = unsafe { one(sites, "sites")? };
        let toleft_triangulate_options { threads, hull, min_angle, max_area, .. } =
            unsafe { options::read(options)? };
        let triangulation = unsafe { output(triangulation, "triangulation")? };
        let request = Delaunay::of(&sites.0).threads(threads).min_angle(min_angle);
        let request = if hull == 0 { request } else { request.hull() };
        let request = if max_area == 0.0 { request } else { request.max_area(max_area) };
        triangulation.write(give(request.cancel_with(&cancel::current()).run()?.into()));
        Ok(())
    })
}

/// Its arrays, which last as long as it does; NULL for NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn toleft_triangulation_arrays(
    triangulation: *const toleft_triangulation,
) -> *const toleft_triangles {
    unsafe { one(triangulation, "triangulation") }.map_or(null(), |it| &raw const it.arrays)
}

/// The features that cover a triangle, ascending. They last as long as the triangulation.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn toleft_triangulation_features(
    triangulation: *const toleft_triangulation,
    triangle: usize,
    features: *mut *const usize,
    count: *mut usize,
) -> toleft_status {
    guard(|| {
        let mesh = &unsafe { one(triangulation, "triangulation")? }.mesh;
        let (features, count) = unsafe { (output(features, "features")?, output(count, "count")?) };
        if triangle >= mesh.triangles().len() {
            return Err(Failure::bad_argument(format!("there is no triangle {triangle}")));
        }
        features.write(mesh.features(triangle).as_ptr());
        count.write(mesh.features(triangle).len());
        Ok(())
    })
}

/// The first triangle that holds the point x y, or `TOLEFT_NO_TRIANGLE`; and the correctly rounded
/// height there, or NaN. `height` may be NULL. The first call builds an index.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn toleft_triangulation_locate(
    triangulation: *const toleft_triangulation,
    point: *const f64,
    triangle: *mut u32,
    height: *mut f64,
) -> toleft_status {
    guard(|| {
        let mesh = &unsafe { one(triangulation, "triangulation")? }.mesh;
        let point = *unsafe { one(point.cast::<[f64; 2]>(), "point")? };
        let triangle = unsafe { output(triangle, "triangle")? };
        if let Some(height) = unsafe { optional_output(height, "height")? } {
            height.write(mesh.height_at(point).unwrap_or(f64::NAN));
        }
        triangle.write(mesh.locate(point).map_or(TOLEFT_NO_TRIANGLE, |found| found as u32));
        Ok(())
    })
}

/// Frees a triangulation, or does nothing for NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn toleft_triangulation_free(triangulation: *mut toleft_triangulation) {
    unsafe { free(triangulation) }
}
