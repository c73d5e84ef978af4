use crate::support::floats::seeded;
use crate::support::scenes::{any_scene, curves};
use proptest::prelude::*;
use toleft::topology::split;
use toleft::{Arc, Circle, Curve, Kind, Point, Segment, intersections};

#[test]
fn an_arc_is_cut_in_the_order_drawn() {
    let clockwise = Arc::through([-3.0, -4.0], [0.0, 5.0], [3.0, -4.0]).unwrap();
    let curves: [Curve; 3] = [
        clockwise.into(),
        Segment::new([-9.0, 3.0], [9.0, 3.0]).unwrap().into(),
        Circle::new([0.0, 6.0], 1.0).unwrap().into(),
    ];
    let portions = split(&curves);
    let ends = |curve| {
        portions
            .iter()
            .filter(move |portion| portion.curve() == curve)
            .map(|portion| portion.end().unwrap().point())
    };
    assert!(ends(0).eq([[-4.0, 3.0], [0.0, 5.0], [4.0, 3.0], [3.0, -4.0]].map(Point::from)));
    assert!(ends(2).eq([Point::new(0.0, 5.0)]));
    assert!(portions[0].ellipse().is_some() && !portions[0].is_counter_clockwise());
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn portions_meet_only_at_ends_and_cover_their_curves(sketches in any_scene(6)) {
        let curves = curves(&sketches);
        let portions = split(&curves);
        for row in intersections(&curves).points() {
            let (point, mut here) = (row.exact(), row.curves());
            let ends_here = |curve| portions.iter().any(|portion| portion.curve() == curve && [portion.start(), portion.end()].contains(&Some(&point)));
            prop_assert!(here.all(|curve| ends_here(curve.index())));
        }
        let is_whole = |portion: &&toleft::topology::Portion| portion.ellipse().is_some() && portion.start() == portion.end();
        let rational: Vec<_> = portions.iter().filter(|portion| !is_whole(portion)).filter_map(|portion| Some((portion.curve(), portion.to_curve()?))).collect();
        let parts: Vec<_> = rational.iter().map(|(_, part)| part).collect();
        prop_assert!(intersections(&parts).points().all(|row| row.kind() == Kind::End));
        for (curve, part) in &rational {
            prop_assert!(toleft::Intersect::intersects(part, &curves[*curve]));
        }
    }
}
