//! Reads a drawing, subtracts, offsets and triangulates. From the root of a checkout, run
//! `cargo run -p toleft-io --example plate`.

use std::error::Error;
use toleft::Region;
use toleft::delaunay::{Delaunay, Input};
use toleft::overlay::Drawing;
use toleft::topology::Tolerance;
use toleft_io::Reader;

/// What the lines and arcs on one layer of the drawing enclose.
fn area_of(layer: &str) -> Result<Region, Box<dyn Error>> {
    let file = Reader::new().layers([layer]).path("examples/data/plate.dxf")?;
    let assembled = Drawing::new(file.curves()).assemble()?;
    if let Some(chain) = assembled.open_chains().first() {
        return Err(format!("layer {layer} has a chain that is open at {:?}", chain.ends()).into());
    }
    Ok(Region::from_features(assembled.features())?)
}

fn main() -> Result<(), Box<dyn Error>> {
    let part = area_of("PLATE")? - area_of("CUTS")?;
    let grown = part.offset(0.1)?;

    // Floats are made once, at the end. Arcs are still arcs.
    let path = grown.rounded()?;
    for leg in path.legs() {
        match leg.radius() {
            Some(radius) => println!("an arc of radius {radius:.3}, {:.3} long", leg.length()),
            None => println!("a line, {:.3} long", leg.length()),
        }
    }

    // Triangles have straight sides, so arcs become chords that stray by at most 0.01.
    let mut input = Input::new();
    input.add_geometry(0, &path, Some(Tolerance::new(0.01)?))?;
    let mesh = Delaunay::of(&input).min_angle(25.0).run()?;
    println!("{} triangles cover {:.1}", mesh.triangles().len(), mesh.area());
    assert!(grown.area() > part.area());
    assert!((mesh.area() - grown.area()).abs() < 0.01 * grown.perimeter());
    Ok(())
}

#[test]
fn the_guide_shows_this_program_and_it_runs() {
    std::env::set_current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/..")).unwrap();
    let (_, code) = include_str!("plate.rs").split_once("\n\n").unwrap();
    let (program, _) = code.split_once("\n#[test]").unwrap();
    assert!(std::fs::read_to_string("docs/guide/rust.md").unwrap().contains(program));
    main().unwrap();
}
