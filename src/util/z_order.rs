//! The Z-order curve, along which points that are near each other mostly stay so.

use crate::point::Point;

/// Numbers 2^16 by 2^16 square cells by interleaving the bits of their column and row. It works on
/// halves of coordinates, whose differences cannot overflow.
pub(crate) struct ZOrder {
    corner: Point,
    scale: f64,
}

impl ZOrder {
    pub fn over(points: impl Iterator<Item = Point>) -> Self {
        let (mut low, mut high) = ([f64::MAX; 2], [f64::MIN; 2]);
        for point in points {
            for (axis, value) in [point.x, point.y].into_iter().enumerate() {
                low[axis] = if value < low[axis] { value } else { low[axis] };
                high[axis] = if value > high[axis] { value } else { high[axis] };
            }
        }
        let [width, height] = [0, 1].map(|axis| high[axis] / 2.0 - low[axis] / 2.0);
        let scale = (65_536.0 / width.max(height)).min(f64::MAX);
        Self { corner: Point::new(low[0] / 2.0, low[1] / 2.0), scale }
    }

    /// Each step of the arithmetic is monotone, so rounding moves the cuts but never bends them.
    #[inline(always)]
    pub fn key(&self, point: Point) -> u32 {
        let cell = |value: f64, low: f64| u64::from(((value / 2.0 - low) * self.scale) as u16);
        let mut bits = cell(point.x, self.corner.x) << 32 | cell(point.y, self.corner.y);
        bits = (bits | bits << 8) & 0x00FF_00FF_00FF_00FF;
        bits = (bits | bits << 4) & 0x0F0F_0F0F_0F0F_0F0F;
        bits = (bits | bits << 2) & 0x3333_3333_3333_3333;
        bits = (bits | bits << 1) & 0x5555_5555_5555_5555;
        (bits >> 31 | bits) as u32
    }
}
