//! Finds the triangle under each pixel of a tiny camera, and draws the picture as text.

use toleft::{ConvexPolyhedron, Error, Ray3, TriangleMesh, TrianglePart, vector};

fn main() -> Result<(), Error> {
    let tips =
        (0..6).map(|i| [0, 1, 2].map(|axis| if axis == i / 2 { [1.0, -1.0][i % 2] } else { 0.0 }));
    let octahedron = ConvexPolyhedron::hull(tips)?;
    let mesh = TriangleMesh::from_faces(octahedron.corners(), octahedron.triangles())?;

    let eye = [0.0, -4.0, 0.0];
    let [right, up, forward] =
        vector::frame([0.0, 1.0, 0.0], [0.0, 0.0, 1.0]).ok_or(Error::NoDirection)?;
    for row in (-8..=8).rev().map(f64::from) {
        let mut line = String::new();
        for column in (-16..=16).map(f64::from) {
            let direction =
                [0, 1, 2].map(|i| forward[i] + right[i] * column / 64.0 + up[i] * row / 32.0);
            // The middle row and column run exactly along edges, and still hit.
            line.push(match mesh.first_hit(&Ray3::along(eye, direction)?) {
                Some((triangle, hit)) if hit.part() == TrianglePart::Face => {
                    char::from(b'a' + triangle as u8)
                }
                Some(_) => '+',
                None => ' ',
            });
        }
        println!("{}", line.trim_end());
    }
    Ok(())
}
