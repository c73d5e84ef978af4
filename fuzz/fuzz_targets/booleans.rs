//! Boolean operations obey the laws of sets exactly, and their rounded rows are a valid coverage.
#![no_main]

use libfuzzer_sys::arbitrary::{Result, Unstructured};
use toleft::Location::{Inside, Outside};
use toleft::Region;
use toleft::overlay::{Features, How, Row};
use toleft::region::RegionError;
use toleft::relate::Matrix;
use toleft::topology::{Check, Rule};
use toleft_fuzz::scene::{self, Frame};

fn check(bytes: &mut Unstructured<'_>) -> Result<()> {
    let frame = Frame::draw(bytes)?;
    let input = [frame.polygon(bytes)?, frame.polygon(bytes)?];
    let [Ok(a), Ok(b)] = input.each_ref().map(Region::try_from) else { return Ok(()) };
    let (both, only_a, only_b) = (&a & &b, &a - &b, &b - &a);
    assert!(&only_a | &both == a && (&only_a & &b).is_empty(), "{input:?}");
    assert!(&only_a | &only_b == &a ^ &b, "{input:?}");

    let matrix = Matrix::of(&input[0], &input[1]).unwrap();
    let entries = [(Inside, Inside), (Inside, Outside), (Outside, Inside)];
    let shared = entries.map(|(first, second)| matrix.dimension(first, second).is_some());
    assert_eq!(shared, [both, only_a, only_b].map(|each| !each.is_empty()), "{input:?}");

    let rows = match Features::new(&input[..1]).overlay(&input[1..], How::Union) {
        Err(RegionError::OutOfRange) => return Ok(()),
        result => result.unwrap().into_rows(),
    };
    let output: Vec<_> = rows.into_iter().map(Row::into_geometry).collect();
    if input.iter().all(scene::is_straight) {
        let findings = Check::features(&output).rules(&[Rule::Valid, Rule::Overlaps]).run();
        assert_eq!(findings.unwrap(), [], "{input:?}");
    }
    // Rounded arcs may cross by a hair, and must still be sound input.
    let again = Features::new(&output).dissolve();
    assert!(matches!(again, Ok(_) | Err(RegionError::OutOfRange)), "{again:?} {input:?}");
    Ok(())
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| scene::run(bytes, check));
