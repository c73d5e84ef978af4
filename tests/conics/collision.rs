use crate::support::floats::{nudged, scaled, seeded};
use crate::{Numbers, ellipse, ordinary, unit_circle};
use proptest::prelude::*;
use std::f64::consts::TAU;
use toleft::{Affine, Circle, Collide, Point, Relate, Relation};

/// Inside one another, concentric, nearly round and nearly flat: where local minima abound.
fn pairs() -> impl Strategy<Value = [Numbers; 2]> {
    let spread = prop_oneof![Just(0.0), Just(1e-3), Just(0.2), Just(1.0), Just(4.0)];
    let ratio = prop_oneof![4 => 0.1..1.5, 1 => Just(1.0), 1 => Just(1.0 - 1e-7), 1 => Just(1e-9), 1 => Just(1e-3)];
    ([ordinary(), ordinary()], spread, [ratio.clone(), ratio]).prop_map(|(pair, spread, ratios)| {
        [0, 1]
            .map(|i| [pair[i][0] * spread, pair[i][1] * spread, pair[i][2], pair[i][3], ratios[i]])
    })
}

/// How far the shadows of the two overlap along the direction at `angle`.
fn overlap([a, b]: [Numbers; 2], angle: f64) -> f64 {
    let (sin, cos) = angle.sin_cos();
    let reach =
        |[_, _, ax, ay, ratio]: Numbers| (ax * cos + ay * sin).hypot(ratio * (ax * sin - ay * cos));
    (a[0] - b[0]) * cos + (a[1] - b[1]) * sin + reach(a) + reach(b)
}

/// The least overlap of a dense sample of directions, with each local minimum sampled again and again.
fn least_overlap(pair: [Numbers; 2]) -> f64 {
    let step = TAU / 4096.0;
    let at = |i: i32| overlap(pair, f64::from(i) * step);
    let zoom = |i: i32| {
        let closer = |centre: f64, level: i32| {
            let angles = (-4..=4).map(|k| centre + f64::from(k) * step / 4f64.powi(level));
            angles.min_by(|&a, &b| overlap(pair, a).total_cmp(&overlap(pair, b))).unwrap()
        };
        overlap(pair, (1..22).fold(f64::from(i) * step, closer))
    };
    (0..4096)
        .filter(|&i| at(i) < at(i - 1) && at(i) <= at(i + 1))
        .take(16)
        .map(zoom)
        .fold(at(0), f64::min)
}

fn are_apart(relation: Relation) -> bool {
    matches!(relation, Relation::Disjoint | Relation::Touching)
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_depth_or_distance_is_the_global_minimum(pair in pairs()) {
        let [a, b] = pair;
        let major = |[_, _, ax, ay, ratio]: Numbers| ax.hypot(ay) * ratio.max(1.0);
        let bound = scaled((a[0] - b[0]).hypot(a[1] - b[1]) + major(a) + major(b), -40);
        let collision = ellipse(a).collision(&ellipse(b));
        let signed = collision.depth() - collision.distance();
        prop_assert!((signed - least_overlap(pair)).abs() <= bound, "{} and {}", signed, least_overlap(pair));
        let [x, y] = collision.normals()[0];
        prop_assert!((signed - overlap(pair, y.atan2(x))).abs() <= bound);
        if collision.depth() > 0.0 {
            let [dx, dy] = collision.translation();
            prop_assert!((dx.hypot(dy) - collision.depth()).abs() <= bound);
        }
        // Each point is on its boundary, and they differ by the signed depth along the normal.
        let [p, q] = collision.points();
        prop_assert!((p.x - q.x - signed * x).hypot(p.y - q.y - signed * y) <= bound, "{:?}", collision);
        for (point, numbers) in [(p, a), (q, b)] {
            prop_assert!(toleft::Intersect::intersects(&Circle::new(point, bound)?, &ellipse(numbers)));
        }
    }

    #[test]
    fn the_translation_parts_the_interiors(
        pair in pairs(),
        shift in prop_oneof![Just(0.0), Just(5.4e6)],
        exponent in prop_oneof![Just(0), -1060..990],
    ) {
        let place = |[x, y, ax, ay, ratio]: Numbers| {
            let [x, y, ax, ay] = [x + shift, y + shift, ax, ay].map(|value| scaled(value, exponent));
            [x, y, ax, ay, ratio]
        };
        let [a, b] = pair.map(place);
        let collision = ellipse(a).collision(&ellipse(b));
        prop_assert_eq!(collision.depth() > 0.0, !are_apart(collision.relation()));
        let [dx, dy] = collision.translation();
        prop_assert!(are_apart(ellipse(a).relate(&ellipse(b).transformed(&Affine::translation([dx, dy])?))));
        prop_assert!(are_apart(ellipse(a).relate(&ellipse([b[0] + dx, b[1] + dy, b[2], b[3], b[4]]))));
    }
}

#[test]
fn whether_there_is_a_gap_is_exact() {
    let collision =
        |ulps| unit_circle().collision(&ellipse([nudged(1.5, ulps), 0.0, 0.5, 0.0, 3.0]));
    assert!(collision(-1).depth() > 0.0 && collision(1).distance() > 0.0);
    assert_eq!(
        (collision(0).depth(), collision(0).distance(), collision(0).translation()),
        (0.0, 0.0, [0.0; 2])
    );
    assert_eq!(collision(0).points(), [Point::new(1.0, 0.0); 2]);
}

#[test]
fn circles_part_along_the_line_of_their_centres() {
    let circle = |centre: [f64; 2], radius| Circle::new(centre, radius).unwrap();
    let collision = circle([1.0, 1.0], 2.0).collision(&circle([1.0, -4.0], 1.0));
    assert_eq!((collision.distance(), collision.normals()), (2.0, [[0.0, -1.0], [0.0, 1.0]]));
    assert_eq!(collision.points(), [Point::new(1.0, -1.0), Point::new(1.0, -3.0)]);
    assert_eq!(circle([1.0, 1.0], 2.0).collision(&circle([1.0, 1.0], 2.0)).depth(), 4.0);
}
