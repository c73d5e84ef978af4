//! A region lies in what it grows to and holds what it shrinks to, and flattened offsets are valid.
#![no_main]

use libfuzzer_sys::arbitrary::{Result, Unstructured};
use toleft::region::{Join, Offset, OffsetStyle, Rounding};
use toleft::topology::{Check, Tolerance};
use toleft::{Region, Shape};
use toleft_fuzz::scene::{self, Frame};

/// The bound of an offset is 2^-40 of its size. A distance well above that must have its effect.
const LEAST_SHARE: f64 = 1e-9;

fn check(bytes: &mut Unstructured<'_>) -> Result<()> {
    let frame = Frame::draw(bytes)?;
    let (distance, polygon) = (frame.length(bytes)? / 2.0, frame.polygon(bytes)?);
    let join = *bytes.choose(&[Join::Round, Join::Round, Join::Miter, Join::Bevel])?;
    let (Ok(region), Ok(coarse)) =
        (Region::try_from(&polygon), Tolerance::new(distance.abs() / 16.0))
    else {
        return Ok(());
    };
    let style = OffsetStyle::default().join(join).fit(coarse);
    let (Ok(offset), Some(bounds)) =
        (Offset::of(&region).style(style).run(distance), region.bounding_box())
    else {
        return Ok(());
    };
    let corners = [bounds.min(), bounds.max()];
    let size =
        corners.iter().fold(f64::MIN_POSITIVE, |size, at| size.max(at.x.abs()).max(at.y.abs()));
    if join == Join::Round && distance.abs() > LEAST_SHARE * size {
        let [inner, outer] = if distance > 0.0 { [&region, &offset] } else { [&offset, &region] };
        assert!((inner - outer).is_empty(), "{distance:e} {polygon:?}");
    }
    if let Ok(rounded) = Rounding::of(&[offset]).flatten(coarse).run() {
        assert_eq!(
            Check::features(rounded.geometries()).run().unwrap(),
            [],
            "{distance:e} {polygon:?}"
        );
    }
    Ok(())
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| scene::run(bytes, check));
