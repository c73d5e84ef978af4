//! One step of a simulation: a broad phase on boxes, then a narrow phase that pushes bodies apart.

use toleft::{Aabb3, Bvh, Convex, Cuboid, Error};

fn main() -> Result<(), Error> {
    let mut bodies = [
        Cuboid::new([0.0, 0.0, 0.0], [1.0; 3], [0.0, 0.0, 0.0, 1.0])?,
        Cuboid::new([2.2, 0.0, 0.1], [1.0; 3], [0.0, 0.0, 0.4, 1.0])?,
        Cuboid::new([-2.0, 0.5, 0.0], [1.0; 3], [0.0, 0.0, 0.0, 1.0])?,
        Cuboid::new([0.0, 9.0, 0.0], [1.0; 3], [0.3, 0.2, 0.1, 1.0])?,
    ];

    let loose_box = |body: &Cuboid| {
        body.bounds().map_or(Err(Error::Unbounded), |[min, max]| Aabb3::new(min, max))
    };
    let broad_phase = Bvh::new(bodies.iter().map(loose_box).collect::<Result<Vec<_>, _>>()?)?;

    for [first, second] in broad_phase.pairs() {
        match bodies[first].penetration(&bodies[second]) {
            None => println!(
                "{first} and {second} are {} apart",
                bodies[first].distance(&bodies[second])
            ),
            Some(push) if push.depth() == 0.0 => println!("{first} and {second} exactly touch"),
            Some(push) => {
                println!(
                    "{first} and {second} overlap by {} along {:?}",
                    push.depth(),
                    push.normal()
                );
                let (body, centre) = (bodies[second], <[f64; 3]>::from(bodies[second].centre()));
                // The sum is rounded too, so it takes one more step the same way.
                let moved = [0, 1, 2].map(|i| match push.translation()[i] {
                    0.0 => centre[i],
                    part if part > 0.0 => (centre[i] + part).next_up(),
                    part => (centre[i] + part).next_down(),
                });
                bodies[second] = Cuboid::new(moved, body.half_sizes(), body.rotation())?;
            }
        }
    }
    Ok(())
}
