//! Reference systems in PROJJSON, which is how GeoParquet has them.

use super::{Crs, WGS84, named_code};
use serde_json::Value;

/// The parser of WKT has no limit on nesting, so it is not given more brackets than any real
/// system has.
const MAX_BRACKETS: usize = 500;

impl Crs {
    /// From PROJJSON, or from the WKT or the name that early GeoParquet has in its place.
    pub(crate) fn of_json(json: &Value) -> Option<Self> {
        if let Some(text) = json.as_str() {
            return Self::parse(text);
        }
        let horizontal = json["components"].get(0).unwrap_or(json);
        let horizontal = horizontal.get("source_crs").unwrap_or(horizontal);
        let id = horizontal.get("id").unwrap_or(&horizontal["ids"][0]);
        let name = format!("{}:{}", id["authority"], id["code"]).replace('"', "");
        let code = named_code(&name).map(|(authority, number)| (authority.into(), number));
        // Other formats need WKT for a system that has no code of EPSG's.
        let needs_wkt = code.as_ref().is_none_or(|(authority, _)| authority != "EPSG");
        let definition = needs_wkt.then(|| to_wkt(horizontal)).flatten();
        // A bare id is not whole PROJJSON, and must not be written as such.
        let projjson = json.get("type").map(|_| json.to_string());
        (code.is_some() || projjson.is_some()).then_some(Self { code, definition, projjson })
    }

    /// `None` if the system is known only in the first version of WKT, or by a name.
    pub(crate) fn to_projjson(&self) -> Option<Value> {
        let by_wkt = || {
            let wkt =
                self.definition().filter(|wkt| wkt.matches(['[', '(']).count() <= MAX_BRACKETS);
            Some(epsg_utils::parse_wkt2(wkt?).ok()?.to_projjson())
        };
        let given = self.projjson.as_deref().and_then(|text| serde_json::from_str(text).ok());
        given.or_else(|| {
            let mut made = self.epsg_number().and_then(of_code).or_else(by_wkt)?;
            add_base_axes(&mut made);
            Some(made)
        })
    }
}

/// `None` unless it is a projected system, which is all that `epsg_utils` converts.
fn to_wkt(system: &Value) -> Option<String> {
    let projected = epsg_utils::parse_projjson(&system.to_string()).ok()?;
    Some(epsg_utils::Crs::ProjectedCrs(Box::new(projected)).to_wkt2())
}

fn of_code(epsg: i64) -> Option<Value> {
    serde_json::from_str(epsg_utils::epsg_to_projjson(epsg.try_into().ok()?).ok()?).ok()
}

/// WKT gives no axes to the system that a projection starts from, and so neither does `epsg_utils`.
/// PROJ refuses PROJJSON without them. They are those of its code, or else of WGS 84.
fn add_base_axes(system: &mut Value) {
    let parts = system.get_mut("components").and_then(Value::as_array_mut);
    parts.into_iter().flatten().for_each(add_base_axes);
    if let Some(base) = system.get_mut("base_crs").and_then(Value::as_object_mut) {
        let id = base.get("id").filter(|id| id["authority"] == "EPSG");
        let whole = id.and_then(|id| of_code(id["code"].as_i64()?)).or_else(|| of_code(WGS84));
        let axes = whole.and_then(|whole| whole.get("coordinate_system").cloned());
        base.entry("coordinate_system").or_insert(axes.into());
    }
}
