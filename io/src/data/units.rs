//! The unit of length that a drawing declares.

/// The units of DXF's `$INSUNITS`, in the order of their codes from 1.
const NAMES: [&str; 24] = [
    "inches",
    "feet",
    "miles",
    "millimetres",
    "centimetres",
    "metres",
    "kilometres",
    "microinches",
    "mils",
    "yards",
    "angstroms",
    "nanometres",
    "micrometres",
    "decimetres",
    "decametres",
    "hectometres",
    "gigametres",
    "astronomical units",
    "light years",
    "parsecs",
    "US survey feet",
    "US survey inches",
    "US survey yards",
    "US survey miles",
];

/// The unit of length that a drawing declares. Coordinates are never converted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Units {
    dxf_code: u8,
}

impl Units {
    /// Inches.
    pub const INCHES: Self = Self { dxf_code: 1 };
    /// Millimetres.
    pub const MILLIMETRES: Self = Self { dxf_code: 4 };
    /// Centimetres.
    pub const CENTIMETRES: Self = Self { dxf_code: 5 };
    /// Metres.
    pub const METRES: Self = Self { dxf_code: 6 };

    /// `None` for 0, which is a drawing without units, and for a code that DXF does not define.
    pub(crate) fn from_dxf_code(dxf_code: u8) -> Option<Self> {
        (1..=NAMES.len()).contains(&dxf_code.into()).then_some(Self { dxf_code })
    }

    pub(crate) fn dxf_code(self) -> u8 {
        self.dxf_code
    }

    /// Such as `millimetres` or `inches`.
    pub fn name(self) -> &'static str {
        NAMES[usize::from(self.dxf_code) - 1]
    }
}
