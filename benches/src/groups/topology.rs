//! Checks and noding, against GEOS and CGAL, on seeded maps and meshes or on files.

use crate::bench::Bench;
use crate::map::{self, Feature};
use crate::peers::drivers::Driver;
use crate::race::{Counts, Run, Side};
use crate::report::{Unit, grouped};
use crate::workloads::torus;
use anyhow::{Context, Result, ensure};
use std::path::Path;
use toleft::Polyline;
use toleft::topology::{Check, Noding, Problem};
use toleft_io::Reader;

type Triangle = [[f64; 3]; 3];

/// Reads as a check does, faults and all.
fn reader() -> Reader {
    Reader::new().geometries(true).allow_not_finite(true)
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().display().to_string()
}

pub fn maps(bench: &Bench) -> Result<()> {
    if bench.options.map.is_empty() {
        let countries = map::countries(bench.scaled(250));
        validity(bench, "`countries`", &countries);
        noding(bench, "`countries`", &countries);
        noding(bench, "`rivers`", &map::rivers(bench.scaled(2000)));
    }
    for path in &bench.options.map {
        let (name, data) = (file_name(path), reader().layers(&bench.options.layer).path(path)?);
        let features = data.geometries().iter().zip(data.curves());
        let features: Vec<_> =
            features.filter_map(|(geometry, curve)| Feature::of(geometry, curve)).collect();
        ensure!(!features.is_empty(), "{name}: there are no straight lines or polygons");
        if let left_out @ 1.. = data.geometries().len() - features.len() {
            let why =
                "features that are not straight lines or polygons were left out on both sides";
            bench.report.note(format!("{name}: {why}: {left_out}."));
        }
        validity(bench, &name, &features);
        noding(bench, &name, &features);
    }
    Ok(())
}

/// Both sides count the invalid features. GEOS stops at the first fault of each.
fn validity(bench: &Bench, name: &str, features: &[Feature]) {
    let geometries: Vec<_> = features.iter().map(Feature::geometry).collect();
    let numbers = map::numbers(0.0, features);
    let ours = Side::timed(|| {
        let findings = Check::features(&geometries).threads(1).run().expect("nothing cancels it");
        findings.chunk_by(|a, b| a.features() == b.features()).count()
    });
    let geos = bench.driver(Driver::GeosMaps, "valid", &numbers);
    let geos = geos.map(|side| side.peer("GEOS's `isValid`", Counts::Same));
    bench.compare(&format!("`valid` on {name}"), Unit::Time, ours, geos);
}

/// The counts of edges need not agree, since each side has its own rule for where an edge ends.
fn noding(bench: &Bench, name: &str, features: &[Feature]) {
    let chains: Vec<_> = features.iter().flat_map(Feature::chains).collect();
    let lines: Vec<_> = chains.iter().flat_map(|chain| Polyline::new(chain.clone())).collect();
    let features: Vec<_> = chains.into_iter().map(|chain| Feature::Lines(vec![chain])).collect();
    let (grid, lines) = (bench.options.grid, &lines);
    let numbers = map::numbers(grid.spacing(), &features);

    let ours = |grid: Option<_>| {
        Side::measuring(move || {
            let mut outcome = None;
            let noding = grid.into_iter().fold(Noding::of(lines).threads(1), Noding::grid);
            let run = Run::of(|| {
                outcome.insert(noding.run()).as_ref().map_or(0, |all| all.edges().len())
            });
            outcome.transpose()?;
            Ok(run)
        })
    };
    let geos = |job, name| {
        Some(bench.driver(Driver::GeosMaps, job, &numbers)?.peer(name, Counts::Unrelated))
    };
    let peers =
        [geos("node", "GEOS's `node`"), geos("union", "GEOS's union")].into_iter().flatten();
    bench.compare(&format!("noding {name}"), Unit::Time, ours(None), peers);
    let peer = geos("union-on-grid", "GEOS's union on the grid");
    bench.compare(
        &format!("noding {name}, grid {:e}", grid.spacing()),
        Unit::Time,
        ours(Some(grid)),
        peer,
    );
}

pub fn meshes(bench: &Bench) -> Result<()> {
    if bench.options.mesh.is_empty() {
        let (vertices, faces) = torus(bench.scaled_side(320), bench.scaled_side(160));
        let one: Vec<Triangle> =
            faces.iter().map(|face| face.map(|corner| vertices[corner])).collect();
        let upright =
            one.iter().map(|corners| corners.map(|[x, y, z]| [x + 0.31, z + 0.07, 0.03 - y]));
        let two: Vec<_> = one.iter().copied().chain(upright).collect();
        self_intersections(bench, &format!("a torus, {} triangles", grouped(one.len())), &one);
        self_intersections(bench, &format!("two tori, {} triangles", grouped(two.len())), &two);
    }
    for path in &bench.options.mesh {
        let (name, data) = (file_name(path), reader().path(path)?);
        let triangles = data.triangles().with_context(|| format!("{name}: this is not a mesh"))?;
        self_intersections(bench, &name, triangles);
    }
    Ok(())
}

/// toleft starts from loose triangles, and also finds open edges and a point for each pair.
fn self_intersections(bench: &Bench, name: &str, triangles: &[Triangle]) {
    let ours = Side::timed(|| {
        let findings = Check::mesh(triangles).threads(1).run().expect("nothing cancels it");
        findings.iter().filter(|finding| finding.problem() == Problem::Intersection).count()
    });
    let numbers = triangles.as_flattened().as_flattened();
    let cgal =
        |job, name| Some(bench.driver(Driver::CgalMesh, job, numbers)?.peer(name, Counts::Same));
    let peers = [
        cgal("from-triangles", "CGAL, from triangles"),
        cgal("from-mesh", "CGAL, mesh already built"),
    ];
    bench.compare(&format!("`mesh` on {name}"), Unit::Time, ours, peers.into_iter().flatten());
}
