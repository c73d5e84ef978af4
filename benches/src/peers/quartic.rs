//! Where two ellipses meet, by Ferrari's formula in plain floats, with no guard of any kind.

/// The centre, one semi-axis and the ratio of the other to it.
pub type Numbers = [f64; 5];

type Vector = [f64; 2];

fn dot(a: Vector, b: Vector) -> f64 {
    a[0] * b[0] + a[1] * b[1]
}

pub fn intersect(first: &Numbers, second: &Numbers, mut visit: impl FnMut(Vector)) {
    let [x, y, ax, ay, ratio] = *first;
    let (bx, by) = (-ratio * ay, ratio * ax);
    let [cx, cy, ux, uy, thinness] = *second;
    let along = (ux * ux + uy * uy).recip();
    let across = along / thinness;
    let in_second = |x: f64, y: f64| [(x * ux + y * uy) * along, (y * ux - x * uy) * across];

    // With t the tangent of half the angle, the first ellipse is (a·t² + b·t + c) / (1 + t²) in
    // the frame where the second is the unit circle.
    let a = in_second(x - cx - ax, y - cy - ay);
    let b = in_second(2.0 * bx, 2.0 * by);
    let c = in_second(x - cx + ax, y - cy + ay);
    let scale = (dot(a, a) - 1.0).recip();
    let lower =
        [2.0 * dot(a, b), dot(b, b) + 2.0 * dot(a, c) - 2.0, 2.0 * dot(b, c), dot(c, c) - 1.0];
    solve_quartic(lower.map(|coefficient| coefficient * scale), |t| {
        let weight = (1.0 + t * t).recip();
        let (cos, sin) = ((1.0 - t * t) * weight, 2.0 * t * weight);
        visit([x + ax * cos + bx * sin, y + ay * cos + by * sin]);
    });
}

/// The real roots of t⁴ + b·t³ + c·t² + d·t + e.
fn solve_quartic([b, c, d, e]: [f64; 4], mut visit: impl FnMut(f64)) {
    let shift = b / 4.0;
    let p = c - 6.0 * shift * shift;
    let q = d - 2.0 * c * shift + 8.0 * shift.powi(3);
    let r = e - d * shift + c * shift * shift - 3.0 * shift.powi(4);
    let square = largest_cubic_root([2.0 * p, p * p - 4.0 * r, -q * q]);
    let root = square.sqrt();
    for slope in [root, -root] {
        let discriminant = -square - 2.0 * p - 2.0 * q / slope;
        if discriminant >= 0.0 {
            let spread = discriminant.sqrt();
            visit((slope - spread) / 2.0 - shift);
            visit((slope + spread) / 2.0 - shift);
        }
    }
}

/// Of z³ + b·z² + c·z + d.
fn largest_cubic_root([b, c, d]: [f64; 3]) -> f64 {
    let shift = b / 3.0;
    let (p, q) = (shift * shift - c / 3.0, shift * c / 2.0 - shift.powi(3) - d / 2.0);
    let discriminant = q * q - p.powi(3);
    if discriminant > 0.0 {
        let part = (q + discriminant.sqrt().copysign(q)).cbrt();
        part + p / part - shift
    } else {
        let radius = p.sqrt();
        2.0 * radius * ((q / (p * radius)).acos() / 3.0).cos() - shift
    }
}

#[test]
fn crossed_ellipses_meet_at_four_points_of_both() {
    let (mut count, ellipses) = (0, [[0.1, 0.0, 2.0, 0.5, 0.3], [0.0, 0.2, -0.3, 2.0, 0.4]]);
    intersect(&ellipses[0], &ellipses[1], |[x, y]| {
        count += 1;
        for [cx, cy, ax, ay, ratio] in ellipses {
            let offset = [x - cx, y - cy];
            let distance = dot(offset, [ax, ay]).hypot(dot(offset, [-ay, ax]) / ratio);
            assert!((distance - dot([ax, ay], [ax, ay])).abs() < 1e-9);
        }
    });
    assert_eq!(count, 4);
}
