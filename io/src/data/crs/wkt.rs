//! What can be told of a reference system from its WKT, in Esri's, GDAL's or ISO's dialect.

use std::collections::BTreeSet;

/// The system's name. Text that is not WKT is its own name.
pub fn title(wkt: &str) -> &str {
    wkt.split('"').nth(1).unwrap_or(wkt)
}

/// The code of the whole system, which WKT puts last: `…,AUTHORITY["EPSG","4326"]]`.
pub fn code(wkt: &str) -> Option<(String, i64)> {
    let (before, code) = wkt.strip_suffix("]]")?.rsplit_once('[')?;
    let (authority, number) = code.split_once(',')?;
    let number = number.trim_matches([' ', '"']).parse().ok()?;
    let is_code = before.ends_with("AUTHORITY") || before.ends_with("ID");
    is_code.then(|| (authority.trim_matches('"').to_uppercase(), number))
}

/// The horizontal part of a compound system, and the whole of any other.
pub fn horizontal(wkt: &str) -> &str {
    let inner = wkt.split_once("\",").filter(|_| wkt.starts_with("COMP"));
    let rest = inner.map_or(wkt, |(_, rest)| rest);
    let end = ["VERT_CS[", "VERTCS[", "VERTCRS["].into_iter().find_map(|start| rest.find(start));
    rest[..end.unwrap_or(rest.len())].trim_matches(|c: char| c == ',' || c.is_whitespace())
}

/// The name and the numbers of each `KEYWORD["name",number,…`. Dialects write different numbers of
/// digits, so each number is given as its first ten.
fn nodes<'a>(wkt: &'a str, keyword: &'a str) -> impl Iterator<Item = (&'a str, Vec<String>)> {
    wkt.split(keyword).skip(1).filter_map(|rest| {
        let (name, rest) = rest.strip_prefix("[\"")?.split_once('"')?;
        let words = rest.split(']').next()?.split(',').skip(1);
        let numbers = words.map_while(|word| word.trim().parse::<f64>().ok());
        let telling = numbers.filter(|&number| number != 0.0 && number != 1.0);
        Some((name, telling.map(|number| format!("{number:.9e}")).collect()))
    })
}

/// What a parameter is for, by a word that each dialect has in its name, and the word that stands for it.
const ROLES: [(&str, &str); 4] =
    [("easting", "x"), ("northing", "y"), ("longitude", "longitude"), ("meridian", "longitude")];

/// The families of projections, likewise. A name may hold several of the words, and the first counts.
const METHODS: [(&str, &str); 9] = [
    ("albers", "albers"),
    ("conformal", "conformal"),
    ("stereographic", "stereographic"),
    ("equidistant", "equidistant"),
    ("azimuthal", "azimuthal"),
    ("cassini", "cassini"),
    ("transverse", "transverse"),
    ("gauss", "transverse"),
    ("mercator", "mercator"),
];

fn first_word(name: &str, words: &[(&str, &'static str)]) -> Option<&'static str> {
    let name = name.to_lowercase();
    words.iter().find(|(word, _)| name.contains(word)).map(|&(_, meaning)| meaning)
}

fn method(wkt: &str) -> Option<&'static str> {
    first_word(nodes(wkt, "PROJECTION").chain(nodes(wkt, "METHOD")).next()?.0, &METHODS)
}

/// The numbers that all dialects share: those of the ellipsoid, the prime meridian, the projection
/// and its unit. Zeros and ones are left out, since dialects differ in which defaults they write.
fn numbers(wkt: &str) -> Option<[BTreeSet<String>; 3]> {
    let all = |keywords: &[&str]| -> BTreeSet<_> {
        keywords.iter().flat_map(|keyword| nodes(wkt, keyword)).flat_map(|node| node.1).collect()
    };
    let earth = all(&["SPHEROID", "ELLIPSOID", "PRIMEM"]);
    let parameters: BTreeSet<_> = nodes(wkt, "PARAMETER")
        .flat_map(|(name, numbers)| {
            let role = first_word(name, &ROLES).unwrap_or_default();
            numbers.into_iter().map(move |number| format!("{role} {number}"))
        })
        .collect();
    let is_projected = wkt.starts_with("PROJ");
    let unit = nodes(wkt, "UNIT").last().filter(|_| is_projected).map(|node| node.1);
    // Projections of the whole world differ only in their methods, whose names vary.
    let is_telling = !earth.is_empty() && is_projected != parameters.is_empty();
    is_telling.then(|| [earth, parameters, unit.into_iter().flatten().collect()])
}

/// Datums on one ellipsoid have no numbers to differ in, but most have a year in their names.
fn datum_year(wkt: &str) -> Option<&str> {
    let (name, _) = nodes(wkt, "ENSEMBLE").chain(nodes(wkt, "DATUM")).next()?;
    name.split(|c: char| !c.is_ascii_digit()).find(|digits| digits.len() == 4)
}

/// Whether two horizontal systems have the same method and numbers, whatever they are called.
pub fn agree(ours: &str, theirs: &str) -> bool {
    numbers(ours).is_some_and(|ours| Some(ours) == numbers(theirs))
        && method(ours) == method(theirs)
        && datum_year(ours).zip(datum_year(theirs)).is_none_or(|(ours, theirs)| ours == theirs)
}
