//! A coordinate reference system, which is carried and compared but never applied.

#[cfg(feature = "geoparquet")]
mod projjson;
mod wkt;

use std::fmt;

const WGS84: i64 = 4326;

/// The authorities whose codes other programs can look up.
const AUTHORITIES: [&str; 2] = ["EPSG", "ESRI"];

/// The system that GDAL gives a GeoPackage's layer that has none.
const GDAL_UNDEFINED: (&str, i64) = ("GDAL", 99999);

/// Esri's WKT has no codes, and these are by far its commonest systems.
const ESRI_NAMES: [(&str, i64); 2] = [
    ("GEOGCS[\"GCS_WGS_1984\"", WGS84),
    ("PROJCS[\"WGS_1984_Web_Mercator_Auxiliary_Sphere\"", 3857),
];

/// A coordinate reference system, which is carried and compared but never applied. It has a code,
/// a definition, or both.
#[derive(Clone, Debug)]
pub struct Crs {
    /// An authority, such as EPSG, and its number.
    code: Option<(String, i64)>,
    /// WKT, or a name that is not understood.
    definition: Option<String>,
    /// The definition in PROJJSON, if the file has it so.
    projjson: Option<String>,
}

impl Crs {
    /// The authority and its number, such as `("EPSG", 4326)`.
    pub fn code(&self) -> Option<(&str, i64)> {
        self.code.as_ref().map(|(authority, number)| (authority.as_str(), *number))
    }

    /// The definition that the file gives: WKT, or a name that is not understood. PROJJSON is
    /// converted to WKT where that is possible, and else is only the [identifier](Self::identifier).
    pub fn definition(&self) -> Option<&str> {
        self.definition.as_deref()
    }

    /// Longitude and latitude in WGS 84, which is EPSG:4326.
    pub fn wgs84() -> Self {
        Self { code: Some(("EPSG".into(), WGS84)), definition: None, projjson: None }
    }

    /// The system with this EPSG code. `None` unless the number is positive.
    pub fn epsg(number: i64) -> Option<Self> {
        Self::new("EPSG", number, "")
    }

    /// Formats write "no system" as a number that is not positive, or an empty definition.
    pub(crate) fn new(authority: &str, number: i64, definition: &str) -> Option<Self> {
        let described = Self::parse(definition);
        let authority = authority.to_uppercase();
        if (&*authority, number) == GDAL_UNDEFINED {
            return None;
        }
        if number <= 0 || ["", "NONE"].contains(&authority.as_str()) {
            return described;
        }
        let (definition, projjson) =
            described.map(|crs| (crs.definition, crs.projjson)).unwrap_or_default();
        Some(Self { code: Some((authority, number)), definition, projjson })
    }

    /// From WKT, PROJJSON, or a name such as `EPSG:3857` or `urn:ogc:def:crs:ESRI::102003`. A name of a
    /// compound system, such as `EPSG:25832+7837`, gives its horizontal part.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim();
        if text.starts_with('{') {
            return Some(Self { code: None, definition: None, projjson: Some(text.into()) });
        }
        // GDAL calls its stand-ins "Undefined Cartesian SRS" and the like.
        let title = normalised(wkt::title(text));
        if text.is_empty() || title.trim_start_matches("gcs").starts_with("undefined") {
            return None;
        }
        if !text.contains('"')
            && let Some((authority, number)) = text.split([',', '+', '&']).find_map(named_code)
        {
            return Self::new(authority, number, "");
        }
        let known = ESRI_NAMES.iter().find(|(start, _)| text.starts_with(start));
        let code = known.map(|&(_, number)| ("EPSG".into(), number)).or_else(|| wkt::code(text));
        Some(Self { code, definition: Some(text.into()), projjson: None })
    }

    /// The code if other programs can look it up, or else the whole definition.
    pub fn identifier(&self) -> String {
        let is_known = self.code().is_some_and(|(authority, _)| AUTHORITIES.contains(&authority));
        self.spelled_out().filter(|_| !is_known).map_or_else(|| self.to_string(), String::from)
    }

    /// The text for a format that expects WKT. Other programs look up a code of EPSG's, so PROJJSON
    /// stands in only for a system that has neither.
    pub(crate) fn spelled_out(&self) -> Option<&str> {
        self.definition().or(self.projjson.as_deref().filter(|_| self.epsg_number().is_none()))
    }

    /// Whether [`spelled_out`](Self::spelled_out) gives PROJJSON.
    pub(crate) fn is_only_projjson(&self) -> bool {
        self.definition.is_none() && self.spelled_out().is_some()
    }

    pub(crate) fn epsg_number(&self) -> Option<i64> {
        self.code.as_ref().filter(|(authority, _)| authority == "EPSG").map(|&(_, number)| number)
    }

    /// Whether its coordinates are longitude and latitude, as its definition or its code suggests.
    pub fn is_geographic(&self) -> bool {
        match (self.definition().filter(|text| text.contains('[')), &self.projjson) {
            (Some(wkt), _) => wkt.contains("GEOG") && !wkt.contains("PROJC"),
            (None, Some(json)) => json.contains("GeographicCRS") && !json.contains("ProjectedCRS"),
            // EPSG gave this range to geographic systems, and later to a few projected ones.
            (None, None) => self.epsg_number().is_some_and(|number| (4001..5000).contains(&number)),
        }
    }

    pub(crate) fn is_wgs84(&self) -> bool {
        self.epsg_number() == Some(WGS84)
    }

    /// Whether the two cannot be shown to be one system in the plane: by their codes, or if one has
    /// none, by their names or by the numbers in their definitions.
    pub fn differs_from(&self, other: &Self) -> bool {
        if self.code.is_some() && self.code == other.code {
            return false;
        }
        if let (Some(ours), Some(theirs)) = (self.horizontal_code(), other.horizontal_code()) {
            return ours != theirs;
        }
        let (Some(ours), Some(theirs)) = (self.horizontal(), other.horizontal()) else {
            return self.projjson.is_none() || self.projjson != other.projjson;
        };
        let title = normalised(wkt::title(ours));
        // GDAL gives these titles to every system that it makes from parameters.
        let is_telling = !["unknown", "unnamed"].contains(&title.as_str());
        let is_named_alike = is_telling && title == normalised(wkt::title(theirs));
        !(ours == theirs || is_named_alike || wkt::agree(ours, theirs))
    }

    fn horizontal(&self) -> Option<&str> {
        self.definition().map(wkt::horizontal)
    }

    fn horizontal_code(&self) -> Option<(String, i64)> {
        self.horizontal().and_then(wkt::code).or_else(|| self.code.clone())
    }
}

/// The code in a name, a URN or a URL. Any version stands between the authority and the number.
fn named_code(name: &str) -> Option<(&'static str, i64)> {
    let name = name.to_uppercase();
    if name.contains("CRS84") {
        return Some(("EPSG", WGS84));
    }
    let authority = AUTHORITIES.into_iter().find(|authority| name.contains(authority))?;
    let number = name.trim_end_matches([']', '/', ' ']).rsplit([':', '/', '#']).next()?;
    Some((authority, number.parse().ok()?))
}

/// Esri writes `WGS_1984_UTM_Zone_33N` where EPSG has `WGS 84 / UTM zone 33N`.
fn normalised(title: &str) -> String {
    title.replace("_19", "").replace(|c: char| !c.is_alphanumeric(), "").to_lowercase()
}

impl fmt::Display for Crs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.code {
            Some((authority, number)) => write!(f, "{}:{number}", authority.escape_debug()),
            None => write!(f, "{}", self.definition().map_or("unnamed", wkt::title).escape_debug()),
        }
    }
}
