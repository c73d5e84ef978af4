//! A coordinate reference system, which is carried and compared but never applied.

use std::fmt;

const WGS84: i64 = 4326;

/// A coordinate reference system, which is carried and compared but never applied. It has a code,
/// a definition, or both.
#[derive(Clone, Debug)]
pub struct Crs {
    /// An authority, such as EPSG, and its number.
    code: Option<(String, i64)>,
    /// WKT, or a name that is not understood.
    definition: Option<String>,
}

impl Crs {
    /// The authority and its number, such as `("EPSG", 4326)`.
    pub fn code(&self) -> Option<(&str, i64)> {
        self.code.as_ref().map(|(authority, number)| (authority.as_str(), *number))
    }

    /// The definition that the file gives: WKT, or a name that is not understood.
    pub fn definition(&self) -> Option<&str> {
        self.definition.as_deref()
    }

    /// Longitude and latitude in WGS 84, which is EPSG:4326.
    pub fn wgs84() -> Self {
        Self { code: Some(("EPSG".into(), WGS84)), definition: None }
    }

    /// The system with this EPSG code. `None` unless the number is positive.
    pub fn epsg(number: i64) -> Option<Self> {
        Self::new("EPSG", number, "")
    }

    /// Formats write "no system" as a number that is not positive, or an empty definition.
    pub(crate) fn new(authority: &str, number: i64, definition: &str) -> Option<Self> {
        let described = Self::parse(definition);
        let authority = authority.to_uppercase();
        if number <= 0 || ["", "NONE"].contains(&authority.as_str()) {
            return described;
        }
        Some(Self {
            code: Some((authority, number)),
            definition: described.and_then(|crs| crs.definition),
        })
    }

    /// From WKT, or from a name such as `EPSG:3857` or `urn:ogc:def:crs:EPSG::3857`.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim();
        if text.is_empty() || text.eq_ignore_ascii_case("undefined") {
            return None;
        }
        if text.ends_with("CRS84") {
            return Some(Self::wgs84());
        }
        let last_number = text.rsplit([':', '/']).next().and_then(|word| word.parse().ok());
        if let Some(number) = last_number.filter(|_| text.to_uppercase().contains("EPSG")) {
            return Self::epsg(number);
        }
        // Esri's WKT has no codes, and this is by far its commonest system.
        let is_wgs84 = text.starts_with("GEOGCS[\"GCS_WGS_1984\"");
        let code = if is_wgs84 { Self::wgs84().code } else { closing_code(text) };
        Some(Self { code, definition: Some(text.into()) })
    }

    /// The code, or else the whole definition.
    pub fn identifier(&self) -> String {
        self.definition.clone().filter(|_| self.code.is_none()).unwrap_or_else(|| self.to_string())
    }

    pub(crate) fn epsg_number(&self) -> Option<i64> {
        self.code.as_ref().filter(|(authority, _)| authority == "EPSG").map(|&(_, number)| number)
    }

    pub(crate) fn is_wgs84(&self) -> bool {
        self.epsg_number() == Some(WGS84)
    }

    /// Whether the two cannot be shown to be one system, by their codes or else by their names.
    pub fn differs_from(&self, other: &Self) -> bool {
        match (&self.code, &other.code) {
            (Some(ours), Some(theirs)) => ours != theirs,
            _ => self.title().map(normalised) != other.title().map(normalised),
        }
    }

    fn title(&self) -> Option<&str> {
        self.definition.as_deref().map(|text| text.split('"').nth(1).unwrap_or(text))
    }
}

/// Esri writes `WGS_1984_UTM_Zone_33N` where EPSG has `WGS 84 / UTM zone 33N`.
fn normalised(title: &str) -> String {
    title.replace("_19", "").replace(|c: char| !c.is_alphanumeric(), "").to_lowercase()
}

/// The code of the whole system, which WKT puts last: `…,AUTHORITY["EPSG","4326"]]`.
fn closing_code(wkt: &str) -> Option<(String, i64)> {
    let (before, code) = wkt.strip_suffix("]]")?.rsplit_once('[')?;
    let (authority, number) = code.split_once(',')?;
    let number = number.trim_matches([' ', '"']).parse().ok()?;
    let is_code = before.ends_with("AUTHORITY") || before.ends_with("ID");
    is_code.then(|| (authority.trim_matches('"').to_uppercase(), number))
}

impl fmt::Display for Crs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.code {
            Some((authority, number)) => write!(f, "{}:{number}", authority.escape_debug()),
            None => write!(f, "{}", self.title().unwrap_or_default().escape_debug()),
        }
    }
}
