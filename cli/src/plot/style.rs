//! Colours and markers, which all media share.

pub type Colour = [u8; 3];

pub const INK: Colour = [0x22, 0x22, 0x22];
pub const FRAME: Colour = [0xcc, 0xcc, 0xcc];
pub const MESH: Colour = [0xc8, 0x8a, 0x3c];
pub const HIGHLIGHT: Colour = [0xf5, 0xc5, 0x18];

/// Pale, so that curves show on the areas that these fill.
pub const FILLS: [Colour; 7] = [
    [0xfb, 0xe3, 0x8e],
    [0xb9, 0xdd, 0xf2],
    [0xc3, 0xe6, 0xb4],
    [0xf6, 0xc6, 0xbc],
    [0xdb, 0xcd, 0xee],
    [0xb4, 0xe6, 0xdc],
    [0xe2, 0xd3, 0xbd],
];
pub const BOUNDARY: Colour = [0x80, 0x6a, 0x30];

/// Cool and dark, so that the warm markers stand out.
const LAYERS: [Colour; 8] = [
    [0x1f, 0x6f, 0xb4],
    [0x55, 0x55, 0x55],
    [0x2a, 0x9d, 0x6a],
    [0x7b, 0x5e, 0xb8],
    [0x8c, 0x61, 0x3c],
    [0x17, 0xb0, 0xc8],
    [0x8a, 0x94, 0x1e],
    [0x1b, 0x2a, 0x6b],
];

const MARKERS: [Colour; 5] =
    [[0xd6, 0x27, 0x28], [0xd0, 0x30, 0xc0], [0xf2, 0x85, 0x00], INK, [0x00, 0xa0, 0x30]];

/// The second round of colours is paler than the first.
pub fn layer_colour(place: usize) -> Colour {
    let is_pale = place / LAYERS.len() % 2 == 1;
    LAYERS[place % LAYERS.len()].map(|value| if is_pale { value.midpoint(0xe0) } else { value })
}

pub fn hex([red, green, blue]: Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// The colour of a marker, and its corners about the origin. Any six in a row differ in shape, and
/// any thirty in shape or colour.
pub fn marker(number: usize) -> (Colour, Vec<[f64; 2]>) {
    let corners = match number % 6 {
        0 => {
            let corner = |i: u8| libm::sincos(f64::from(i) * std::f64::consts::TAU / 12.0).into();
            (0..12).map(corner).collect()
        }
        1 => vec![[0.0, -1.3], [1.3, 0.0], [0.0, 1.3], [-1.3, 0.0]],
        2 => vec![[0.0, -1.2], [1.1, 0.8], [-1.1, 0.8]],
        3 => vec![[-0.6, -0.6], [0.6, -0.6], [0.6, 0.6], [-0.6, 0.6]],
        4 => vec![[0.0, 1.2], [1.1, -0.8], [-1.1, -0.8]],
        _ => vec![[-1.0, -1.0], [1.0, -1.0], [-1.0, 1.0], [1.0, 1.0]],
    };
    (MARKERS[number % MARKERS.len()], corners)
}
