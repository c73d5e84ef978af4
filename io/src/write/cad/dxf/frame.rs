//! What surrounds the entities of a DXF file: the header, the tables, the blocks and the objects.
//!
//! It is the least that the format requires. Groups are given here as `code=value`, apart by `|`.

use crate::data::Units;
use std::collections::HashSet;
use std::io::{self, Write};

/// The handle of model space, which owns every entity.
pub const MODEL_SPACE: &str = "17";

/// Lower handles are those of the frame.
const FIRST_HANDLE: u64 = 0x100;

/// The colour numbers of the layers, which take them in turn.
const COLOURS: [u8; 6] = [1, 6, 30, 5, 3, 4];

/// Points are shown as a cross in a circle. The seed is above every handle.
const HEADER: &str = "0=SECTION|2=HEADER|9=$ACADVER|1=AC1015|9=$DWGCODEPAGE|3=ANSI_1252|\
    9=$HANDSEED|5=7FFFFFFF|9=$PDMODE|70=35";

const TABLES_BEFORE_LAYERS: &str = "0=ENDSEC|0=SECTION|2=CLASSES|0=ENDSEC|0=SECTION|2=TABLES|\
    0=TABLE|2=VPORT|5=8|330=0|100=AcDbSymbolTable|70=0|0=ENDTAB|\
    0=TABLE|2=LTYPE|5=5|330=0|100=AcDbSymbolTable|70=3|\
    0=LTYPE|5=14|330=5|100=AcDbSymbolTableRecord|100=AcDbLinetypeTableRecord|\
        2=ByBlock|70=0|3=|72=65|73=0|40=0|\
    0=LTYPE|5=15|330=5|100=AcDbSymbolTableRecord|100=AcDbLinetypeTableRecord|\
        2=ByLayer|70=0|3=|72=65|73=0|40=0|\
    0=LTYPE|5=16|330=5|100=AcDbSymbolTableRecord|100=AcDbLinetypeTableRecord|\
        2=Continuous|70=0|3=Solid line|72=65|73=0|40=0|0=ENDTAB|\
    0=TABLE|2=LAYER|5=2|330=0|100=AcDbSymbolTable";

const AFTER_LAYERS: &str = "0=ENDTAB|\
    0=TABLE|2=STYLE|5=3|330=0|100=AcDbSymbolTable|70=1|\
    0=STYLE|5=11|330=3|100=AcDbSymbolTableRecord|100=AcDbTextStyleTableRecord|\
        2=Standard|70=0|40=0|41=1|50=0|71=0|42=2.5|3=txt|4=|0=ENDTAB|\
    0=TABLE|2=VIEW|5=6|330=0|100=AcDbSymbolTable|70=0|0=ENDTAB|\
    0=TABLE|2=UCS|5=7|330=0|100=AcDbSymbolTable|70=0|0=ENDTAB|\
    0=TABLE|2=APPID|5=9|330=0|100=AcDbSymbolTable|70=2|\
    0=APPID|5=12|330=9|100=AcDbSymbolTableRecord|100=AcDbRegAppTableRecord|2=ACAD|70=0|\
    0=APPID|5=13|330=9|100=AcDbSymbolTableRecord|100=AcDbRegAppTableRecord|2=TOLEFT|70=0|0=ENDTAB|\
    0=TABLE|2=DIMSTYLE|5=A|330=0|100=AcDbSymbolTable|70=0|100=AcDbDimStyleTable|0=ENDTAB|\
    0=TABLE|2=BLOCK_RECORD|5=1|330=0|100=AcDbSymbolTable|70=2|\
    0=BLOCK_RECORD|5=17|330=1|100=AcDbSymbolTableRecord|100=AcDbBlockTableRecord|2=*Model_Space|\
    0=BLOCK_RECORD|5=1B|330=1|100=AcDbSymbolTableRecord|100=AcDbBlockTableRecord|2=*Paper_Space|\
    0=ENDTAB|0=ENDSEC|0=SECTION|2=BLOCKS|\
    0=BLOCK|5=18|330=17|100=AcDbEntity|8=0|100=AcDbBlockBegin|\
        2=*Model_Space|70=0|10=0|20=0|30=0|3=*Model_Space|1=|\
    0=ENDBLK|5=19|330=17|100=AcDbEntity|8=0|100=AcDbBlockEnd|\
    0=BLOCK|5=1C|330=1B|100=AcDbEntity|67=1|8=0|100=AcDbBlockBegin|\
        2=*Paper_Space|70=0|10=0|20=0|30=0|3=*Paper_Space|1=|\
    0=ENDBLK|5=1D|330=1B|100=AcDbEntity|67=1|8=0|100=AcDbBlockEnd|\
    0=ENDSEC|0=SECTION|2=ENTITIES";

/// Every layer must name a plot style, which is the placeholder here.
const AFTER_ENTITIES: &str = "0=ENDSEC|0=SECTION|2=OBJECTS|\
    0=DICTIONARY|5=C|330=0|100=AcDbDictionary|281=1|3=ACAD_GROUP|350=D|3=ACAD_PLOTSTYLENAME|350=E|\
    0=DICTIONARY|5=D|330=C|100=AcDbDictionary|281=1|\
    0=ACDBDICTIONARYWDFLT|5=E|330=C|100=AcDbDictionary|281=1|3=Normal|350=F|\
        100=AcDbDictionaryWithDefault|340=F|\
    0=ACDBPLACEHOLDER|5=F|330=E|0=ENDSEC|0=EOF";

fn write_groups(out: &mut impl Write, groups: &str) -> io::Result<()> {
    writeln!(out, "{}", groups.replace(['=', '|'], "\n"))
}

/// Writes all that comes before the entities, and returns the first handle that is free. The names
/// of `layers` hold no `=` and no `|`.
pub fn begin(out: &mut impl Write, layers: &[String], units: Option<Units>) -> io::Result<u64> {
    write_groups(out, HEADER)?;
    write_groups(out, &format!("9=$INSUNITS|70={}", units.map_or(0, Units::dxf_code)))?;
    write_groups(out, TABLES_BEFORE_LAYERS)?;
    // Layer 0 is in every drawing, and names that differ only in letter case are one.
    let coloured = layers.iter().map(String::as_str).zip(COLOURS.into_iter().cycle());
    let (mut table, mut seen) =
        (Vec::from_iter([("0", 7)].into_iter().chain(coloured)), HashSet::new());
    table.retain(|(name, _)| seen.insert(name.to_uppercase()));
    write_groups(out, &format!("70={}", table.len()))?;
    for ((name, colour), handle) in table.iter().zip(FIRST_HANDLE..) {
        let layer = format!(
            "0=LAYER|5={handle:X}|330=2|100=AcDbSymbolTableRecord|100=AcDbLayerTableRecord|\
             2={name}|70=0|62={colour}|6=Continuous|390=F"
        );
        write_groups(out, &layer)?;
    }
    write_groups(out, AFTER_LAYERS)?;
    Ok(FIRST_HANDLE + table.len() as u64)
}

pub fn end(out: &mut impl Write) -> io::Result<()> {
    write_groups(out, AFTER_ENTITIES)
}
