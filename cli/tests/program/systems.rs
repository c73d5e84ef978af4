//! Reference systems, as each program spells them.

use crate::gis::geopackage;
use crate::{Folder, info};
use toleft_io::Crs;

const ESRI: &str = r#"PROJCS["British_National_Grid",GEOGCS["GCS_OSGB_1936",DATUM["D_OSGB_1936",SPHEROID["Airy_1830",6377563.396,299.3249646]],PRIMEM["Greenwich",0.0],UNIT["Degree",0.0174532925199433]],PROJECTION["Transverse_Mercator"],PARAMETER["False_Easting",400000.0],PARAMETER["False_Northing",-100000.0],PARAMETER["Central_Meridian",-2.0],PARAMETER["Scale_Factor",0.9996012717],PARAMETER["Latitude_Of_Origin",49.0],UNIT["Meter",1.0]]"#;
const GDAL: &str = r#"PROJCS["OSGB36 / British National Grid",GEOGCS["OSGB36",DATUM["Ordnance_Survey_of_Great_Britain_1936",SPHEROID["Airy 1830",6377563.396,299.3249646,AUTHORITY["EPSG","7001"]]],PRIMEM["Greenwich",0],UNIT["degree",0.0174532925199433]],PROJECTION["Transverse_Mercator"],PARAMETER["latitude_of_origin",49],PARAMETER["central_meridian",-2],PARAMETER["scale_factor",0.9996012717],PARAMETER["false_easting",400000],PARAMETER["false_northing",-100000],UNIT["metre",1,AUTHORITY["EPSG","9001"]],AUTHORITY["EPSG","27700"]]"#;

#[test]
fn a_name_gives_the_code_of_the_horizontal_system() {
    for (name, expected) in [
        ("urn:ogc:def:crs,crs:EPSG::25832,crs:EPSG::7837", "EPSG:25832"),
        ("EPSG:25832+7837", "EPSG:25832"),
        ("urn:ogc:def:crs,crs:OGC::CRS84,crs:EPSG::5703", "EPSG:4326"),
        ("urn:ogc:def:crs:EPSG:6.6:3857", "EPSG:3857"),
        ("urn:ogc:def:crs:ESRI::102003", "ESRI:102003"),
        ("http://www.opengis.net/def/crs/EPSG/0/27700", "EPSG:27700"),
        ("+init=epsg:27700", "EPSG:27700"),
    ] {
        assert_eq!(Crs::parse(name).unwrap().identifier(), expected, "{name}");
    }
}

#[test]
fn one_system_is_known_in_each_dialect_and_told_from_its_neighbours() {
    let differ = |a: &str, b: &str| Crs::parse(a).unwrap().differs_from(&Crs::parse(b).unwrap());
    let compound = format!(r#"COMPD_CS["Both",{GDAL},VERT_CS["ODN"],AUTHORITY["EPSG","7405"]]"#);
    assert!(!differ(ESRI, GDAL) && !differ(&compound, ESRI) && !differ("EPSG:27700", &compound));
    for (old, new) in [("-2.0", "-3.0"), ("D_OSGB_1936", "D_OSGB_1970"), ("r\",1.0", "r\",0.3048")]
    {
        assert!(differ(&ESRI.replace(old, new), GDAL), "{new}");
    }
    assert!(differ(&ESRI.replace("Transverse_Mercator", "Mercator"), GDAL));
    assert!(differ(&ESRI.replace("False_Easting", "False_Northing"), GDAL));
    let unknown = ESRI.replace("British_National_Grid", "unknown");
    assert!(differ(&unknown, &unknown.replace("-2.0", "9.0")) && !differ(&unknown, GDAL));
}

#[test]
fn gdals_stand_in_for_no_system_is_none() {
    let statements = "INSERT INTO gpkg_spatial_ref_sys
        (srs_name, srs_id, organization, organization_coordsys_id, definition)
        VALUES ('Undefined SRS', 99999, 'GDAL', 99999, 'LOCAL_CS[\"Undefined SRS\"]');
        UPDATE gpkg_geometry_columns SET srs_id = 99999";
    assert!(info(&[&geopackage(&Folder::new(), statements)], "")["crs"].is_null());
    assert!(Crs::parse(r#"LOCAL_CS["Undefined Cartesian SRS",UNIT["Meter",1]]"#).is_none());
}
