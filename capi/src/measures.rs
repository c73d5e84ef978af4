//! What a region can be asked.
//!
//! SAFETY, throughout: each pointer is read as the header says, by the caller's promise.

use crate::pointers::{one, output};
use crate::regions::toleft_region;
use crate::status::{guard, toleft_status};
use toleft::{Error, Location, Point, Shape};

/// Where a point is.
pub type toleft_location = i32;

/// Neither in the area nor on its boundary. It is 0, so a location is true if the area holds the point.
pub const TOLEFT_OUTSIDE: toleft_location = 0;
/// Exactly on the boundary.
pub const TOLEFT_BOUNDARY: toleft_location = 1;
/// In the interior.
pub const TOLEFT_INSIDE: toleft_location = 2;

/// Whether it holds no point; true for NULL. Two regions are equal just if their xor is empty.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn toleft_region_is_empty(region: *const toleft_region) -> bool {
    unsafe { one(region, "region") }.map_or(true, |region| region.0.is_empty())
}

/// The area. It is within an ulp for a straight region. With arcs it is within a few ulps of the
/// largest coordinate, times the perimeter.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn toleft_region_area(
    region: *const toleft_region,
    area: *mut f64,
) -> toleft_status {
    guard(|| {
        let (region, area) = unsafe { (one(region, "region")?, output(area, "area")?) };
        area.write(region.0.area());
        Ok(())
    })
}

/// The length of all contours. That of each leg is within 2^-44 times its largest coordinate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn toleft_region_perimeter(
    region: *const toleft_region,
    perimeter: *mut f64,
) -> toleft_status {
    guard(|| {
        let region = unsafe { one(region, "region")? };
        unsafe { output(perimeter, "perimeter")? }.write(region.0.perimeter());
        Ok(())
    })
}

/// Writes xmin ymin xmax ymax of the smallest box of floats around it; or, if it is empty, four NaNs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn toleft_region_bounding_box(
    region: *const toleft_region,
    bounds: *mut f64,
) -> toleft_status {
    guard(|| {
        let region = unsafe { one(region, "region")? };
        let bounds = unsafe { output(bounds.cast::<[[f64; 2]; 2]>(), "bounds")? };
        let corners = region.0.bounding_box().map(|it| [it.min().into(), it.max().into()]);
        bounds.write(corners.unwrap_or([[f64::NAN; 2]; 2]));
        Ok(())
    })
}

/// Where the point x y is, exactly. The first call builds an index.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn toleft_region_locate(
    region: *const toleft_region,
    point: *const f64,
    location: *mut toleft_location,
) -> toleft_status {
    guard(|| {
        let (region, location) = unsafe { (one(region, "region")?, output(location, "location")?) };
        let point = Point::from(*unsafe { one(point.cast::<[f64; 2]>(), "point")? });
        if !point.is_finite() {
            return Err(Error::NotFinite.into());
        }
        location.write(match region.0.locate(point) {
            Location::Outside => TOLEFT_OUTSIDE,
            Location::Boundary => TOLEFT_BOUNDARY,
            Location::Inside => TOLEFT_INSIDE,
        });
        Ok(())
    })
}
