//! The curve of each kind of entity.

use super::entities::Entity;
use super::records::Record;
use super::space::{Space, cross, extrusion, is_upright, unit};
use crate::error::{Result, ensure};
use crate::read::cad::bezier::{self, ControlPoint};
use crate::read::cad::flattener::Flattener;
use std::f64::consts::TAU;
use toleft::{
    Affine, Angle, Circle, Curve, Ellipse, Error, Line, Path, Point, Polyline, Ray, Segment,
};

/// Flags of a polyline or a spline.
const CLOSED: u32 = 1;
const SPATIAL: u32 = 8;
const MESH: u32 = 16 | 64;

/// The flag of a vertex that shapes a smoothed polyline, and is not on it.
const FRAME_VERTEX: u32 = 16;

/// A polyline that is a mesh is counted apart.
pub fn kind<'a>(entity: &'a Record<'_>) -> Result<&'a str> {
    Ok(if entity.kind == "POLYLINE" && entity.flags()? & MESH != 0 {
        "POLYLINE(mesh)"
    } else {
        &entity.kind
    })
}

/// The curve in plan, and whether a tilted plane was rounded on the way. `None` for a kind that is
/// not read.
pub fn curve(
    entity: &Entity<'_>,
    space: &Space,
    splines: &mut Flattener,
) -> Result<Option<(Curve, bool)>> {
    let head = &entity.head;
    let is_tilted = |own_plane: bool| {
        Ok::<_, crate::error::Error>(
            space.is_tilted() || own_plane && !is_upright(extrusion(head)?),
        )
    };
    let (curve, own_plane) = match kind(head)? {
        "LINE" => {
            (chain([head.point(10)?, head.point(11)?].map(|end| space.project(end)), space)?, false)
        }
        "RAY" | "XLINE" => (unbounded(head, space)?, false),
        "CIRCLE" | "ARC" => (circular(head, &space.of_entity(head)?)?, true),
        "ELLIPSE" => (elliptical(head, space)?, true),
        "LWPOLYLINE" | "POLYLINE" => (polyline(entity, space)?, true),
        "SPLINE" => (flattened(head, space, splines)?, false),
        _ => return Ok(None),
    };
    Ok(Some((curve, is_tilted(own_plane)?)))
}

fn single_point(point: Point) -> Result<Curve, Error> {
    Segment::new(point, point).map(Curve::from)
}

/// The curve through points that have been [projected](Space::project).
fn chain(points: impl AsRef<[Point]> + IntoIterator<Item = Point>, space: &Space) -> Result<Curve> {
    Ok(space.place_projected(match *points.as_ref() {
        [] => Curve::group::<Curve>([]),
        [only] => single_point(only)?,
        [start, end] => Segment::new(start, end)?.into(),
        _ => Polyline::new(points)?.into(),
    }))
}

fn unbounded(entity: &Record<'_>, space: &Space) -> Result<Curve> {
    let (origin, direction) = (space.project(entity.point(10)?), entity.point(11)?);
    ensure!(direction != [0.0; 3], Error::NoDirection);
    let direction = space.project_direction(direction);
    Ok(space.place_projected(if direction == [0.0; 2] {
        single_point(origin)?
    } else if entity.kind == "RAY" {
        Ray::along(origin, direction)?.into()
    } else {
        // A second point, the origin plus the direction, would be rounded.
        Curve::from(Line::through([0.0, 0.0], direction)?)
            .transformed(&Affine::translation(origin)?)
    }))
}

/// Whether a sweep is a full turn to the six decimals that some programs write. No float is 2π, and
/// 405.1 and 45.1 are not quite 360 apart as floats.
fn is_written_as(sweep: f64, turn: f64) -> bool {
    (sweep * 1e6).round() == (turn * 1e6).round()
}

fn circular(entity: &Record<'_>, space: &Space) -> Result<Curve> {
    let (centre @ [x, y, z], radius) = (entity.point(10)?, entity.required(40)?);
    if radius == 0.0 {
        return chain([space.project(centre)], space);
    }
    let circle = Circle::new([x, y], radius)?;
    let curve = if entity.kind == "ARC" {
        let (start, end) = (entity.required(50)?, entity.required(51)?);
        match circle.arc(Angle::degrees(start)?, Angle::degrees(end)?) {
            Ok(_) if is_written_as(end - start, 360.0) => circle.into(),
            Ok(arc) => arc.into(),
            Err(_) if start == end => {
                single_point(Ellipse::from(circle).point_at(Angle::degrees(start)?).point())?
            }
            Err(_) => circle.into(),
        }
    } else {
        circle.into()
    };
    Ok(space.place_level(curve, z)?)
}

/// Unlike a circle, an ellipse is given in the coordinates of its block.
fn elliptical(entity: &Record<'_>, space: &Space) -> Result<Curve> {
    let (centre, axis, ratio) = (entity.point(10)?, entity.point(11)?, entity.required(40)?);
    let (start, end, normal) =
        (entity.number_or(41, 0.0)?, entity.number_or(42, TAU)?, extrusion(entity)?);
    let part = |ellipse: Ellipse, start: f64, end: f64| {
        let arc = ellipse.arc(Angle::radians(start)?, Angle::radians(end)?);
        Ok::<_, crate::error::Error>(
            arc.ok()
                .filter(|_| end - start < TAU && !is_written_as(end - start, TAU))
                .map_or(ellipse.into(), Curve::from),
        )
    };
    if is_upright(normal) {
        let ellipse = Ellipse::from_axis([centre[0], centre[1]], [axis[0], axis[1]], ratio)?;
        let curve =
            if normal[2] > 0.0 { part(ellipse, start, end) } else { part(ellipse, -end, -start) };
        return Ok(space.place_level(curve?, centre[2])?);
    }
    let plane = space.tilted([axis, cross(unit(normal), axis), normal], centre);
    Ok(plane
        .place_level(part(Ellipse::from_axis([0.0, 0.0], [1.0, 0.0], ratio)?, start, end)?, 0.0)?)
}

/// Visits the vertices that are on a polyline of either kind.
fn for_each_vertex<'a>(
    entity: &Entity<'a>,
    visit: &mut dyn FnMut(&Record<'a>) -> Result<()>,
) -> Result<()> {
    if entity.head.kind == "LWPOLYLINE" {
        return entity.head.for_each_group(10, visit);
    }
    for vertex in entity.records().filter(|record| record.kind == "VERTEX") {
        if vertex.flags()? & FRAME_VERTEX == 0 {
            visit(&vertex)?;
        }
    }
    Ok(())
}

fn polyline(entity: &Entity<'_>, space: &Space) -> Result<Curve> {
    let (head, is_light) = (&entity.head, entity.head.kind == "LWPOLYLINE");
    let (elevation, flags) = (head.number_or(if is_light { 38 } else { 30 }, 0.0)?, head.flags()?);
    let is_spatial = flags & SPATIAL != 0 && !is_light;
    // The bulges end at the last that is not zero, so a straight polyline takes no room for them.
    let (mut points, mut bulges) = (Vec::new(), Vec::new());
    for_each_vertex(entity, &mut |vertex| {
        let (point @ [x, y, _], bulge) = (vertex.point(10)?, vertex.number_or(42, 0.0)?);
        if bulge != 0.0 {
            bulges.resize(points.len(), 0.0);
            bulges.push(bulge);
        }
        points.push(if is_spatial { space.project(point) } else { Point::new(x, y) });
        Ok(())
    })?;
    if flags & CLOSED != 0 {
        points.extend(points.first().copied());
    }
    if is_spatial {
        return chain(points, space);
    }
    let space = space.of_entity(head)?;
    bulges.truncate(points.len().saturating_sub(1));
    if bulges.iter().all(|&bulge| bulge == 0.0) {
        points.iter_mut().for_each(|point| *point = space.project([point.x, point.y, elevation]));
        return chain(points, &space);
    }
    let mut legs = points[1..].iter().zip(bulges.into_iter().chain(std::iter::repeat(0.0)));
    let start = Path::new(points[0])?;
    let path = legs.try_fold(start, |path, (&end, bulge)| path.bulge_to(end, bulge))?;
    Ok(space.place_level(path.into(), elevation)?)
}

fn flattened(entity: &Record<'_>, space: &Space, splines: &mut Flattener) -> Result<Curve> {
    let numbers = |code: u16| entity.all(code).map(|tag| tag.number()).collect::<Result<Vec<_>>>();
    let points = |code: u16| {
        let mut points = Vec::new();
        let mut add =
            |group: &Record<'_>| group.point(code).map(|at| points.push(space.project(at)));
        entity.for_each_group(code, &mut add).map(|()| points)
    };
    let (mut controls, weights): (Vec<_>, _) =
        (points(10)?.into_iter().map(ControlPoint::from).collect(), numbers(41)?);
    let is_closed = entity.flags()? & CLOSED != 0;
    let spans = if controls.is_empty() {
        let tangent = |code: u16| {
            let direction = entity.point_or(code, [0.0; 3])?;
            Ok::<_, crate::error::Error>(
                (direction != [0.0; 3]).then(|| space.project_direction(unit(direction))),
            )
        };
        let mut fit_points: Vec<_> = points(11)?.into_iter().map(Into::into).collect();
        fit_points.extend(fit_points.first().copied().filter(|_| is_closed));
        bezier::through(fit_points, [tangent(12)?, tangent(13)?])?
    } else {
        ensure!(
            [0, controls.len()].contains(&weights.len()),
            "it needs a weight for each control point, or none"
        );
        controls.iter_mut().zip(weights).for_each(|(control, weight)| control.weight = weight);
        bezier::of_nurbs(entity.required(71)? as usize, &numbers(40)?, &controls)?
    };
    let mut points = splines.flatten(&spans, space.max_scale())?;
    // A periodic spline repeats its first control points. Its ends are computed, and may round
    // apart.
    let degree = spans[0].len() - 1;
    let wrapped = controls.iter().skip(controls.len().saturating_sub(degree));
    if is_closed
        && !controls.is_empty()
        && wrapped.zip(&controls).all(|(last, first)| last.point == first.point)
    {
        points.pop();
        points.push(points[0]);
    }
    Ok(space.place_projected(Polyline::new(points)?.into()))
}
