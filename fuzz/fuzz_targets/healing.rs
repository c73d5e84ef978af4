//! Healing keeps to its tolerance, and healing again changes nothing.
#![no_main]

use libfuzzer_sys::arbitrary::{Result, Unstructured};
use toleft::topology::{ChangeKind, Heal, Tolerance};
use toleft_fuzz::scene::{self, Frame};

fn check(bytes: &mut Unstructured<'_>) -> Result<()> {
    let frame = Frame::draw(bytes)?;
    let distance = frame.length(bytes)?.abs() * bytes.choose(&[1e-9, 0.01, 0.25])?;
    let Ok(tolerance) = Tolerance::new(distance) else { return Ok(()) };
    let curves = frame.bounded_curves(bytes, 6)?;
    let healed = Heal::of(&curves, tolerance).run().unwrap();
    let moves = healed.changes().iter().filter(|change| change.kind() == ChangeKind::Joined);
    moves.for_each(|change| assert!(change.size() <= distance, "{distance:e} {curves:?}"));

    let output: Vec<_> = healed.curves().iter().map(|each| each.curve().clone()).collect();
    if healed.unjoined().is_empty() {
        let again = Heal::of(&output, tolerance).run().unwrap();
        assert_eq!(again.changes(), [], "{distance:e} {curves:?}");
    }
    Ok(())
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| scene::run(bytes, check));
