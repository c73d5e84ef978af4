//! Meshes of triangles in space, as Wavefront OBJ and as binary STL.

use super::parts::invalid;
use crate::print::Number;
use std::io::{self, Write};
use toleft::{Point3, vector};

fn validate(vertices: &[Point3], triangles: &[[u32; 3]]) -> io::Result<()> {
    if !vertices.iter().all(|vertex| vertex.is_finite()) {
        Err(invalid("a coordinate is not finite"))
    } else if triangles.as_flattened().iter().any(|&corner| corner as usize >= vertices.len()) {
        Err(invalid("a triangle names a vertex that is not there"))
    } else {
        Ok(())
    }
}

/// Writes a mesh as OBJ, with every digit. Each triangle is three indices into `vertices`.
///
/// It fails with [`io::ErrorKind::InvalidInput`], and writes nothing, if a coordinate is not finite or an
/// index is out of range.
#[cfg(feature = "obj")]
pub fn obj(mut out: impl Write, vertices: &[Point3], triangles: &[[u32; 3]]) -> io::Result<()> {
    validate(vertices, triangles)?;
    for &Point3 { x, y, z } in vertices {
        writeln!(out, "v {} {} {}", Number(x), Number(y), Number(z))?;
    }
    for triangle in triangles {
        let [a, b, c] = triangle.map(|corner| u64::from(corner) + 1);
        writeln!(out, "f {a} {b} {c}")?;
    }
    Ok(())
}

/// Writes a mesh as binary STL, which holds only `f32`. Gives the farthest that rounding to that
/// moved a coordinate.
///
/// It fails as [`obj`] does, and also for a coordinate beyond the range of `f32`.
#[cfg(feature = "stl")]
pub fn stl(mut out: impl Write, vertices: &[Point3], triangles: &[[u32; 3]]) -> io::Result<f64> {
    validate(vertices, triangles)?;
    let corners = |triangle: &[u32; 3]| triangle.map(|i| <[f64; 3]>::from(vertices[i as usize]));
    let coordinates = triangles.iter().flat_map(corners).flatten();
    let drift =
        coordinates.map(|value| (f64::from(value as f32) - value).abs()).fold(0.0, f64::max);
    if drift.is_infinite() {
        return Err(invalid("a coordinate is too large for STL, which ends at 3.4e38"));
    }
    let count =
        u32::try_from(triangles.len()).map_err(|_| invalid("too many triangles for STL"))?;
    write!(out, "{:80}", "toleft")?;
    out.write_all(&count.to_le_bytes())?;
    for [a, b, c] in triangles.iter().map(corners) {
        let [u, v] = [b, c].map(|corner| [0, 1, 2].map(|axis| corner[axis] - a[axis]));
        let normal = vector::cross(u, v).and_then(vector::normalised).unwrap_or_default();
        for value in [normal, a, b, c].into_iter().flatten() {
            out.write_all(&(value as f32).to_le_bytes())?;
        }
        out.write_all(&[0; 2])?;
    }
    Ok(drift)
}
