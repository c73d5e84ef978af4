//! The report of what healing did, as notes or as a file of points.

use crate::output::Output;
use crate::terminal::remark;
use crate::text::Number;
use crate::write::{Cell, Column, Feature, Holds, Kind, Labels, Layout, Row, Shape};
use anyhow::Result;
use toleft::topology::{Change, ChangeKind, Healed};
use toleft_io::Dataset;

/// Each kind, with the words that introduce it in a note.
const KINDS: [(ChangeKind, &str); 5] = [
    (ChangeKind::Joined, "vertices moved onto another"),
    (ChangeKind::Attached, "vertices put on a curve"),
    (ChangeKind::Duplicate, "legs drawn twice, and kept once"),
    (ChangeKind::Removed, "curves smaller than the tolerance, removed"),
    (ChangeKind::Unjoined, "gaps left open, since closing them would move a point too far"),
];

/// The notes list this many changes of each kind, the largest first.
const MOST_LISTED: usize = 10;

fn all(healed: &Healed) -> impl Iterator<Item = &Change> {
    healed.changes().iter().chain(healed.unjoined())
}

fn sources(change: &Change) -> Vec<Feature> {
    change.sources().iter().copied().map(Feature::from).collect()
}

/// Counts the changes of each kind, and lists the largest unless all `are_written` to a file.
pub fn print_notes(healed: &Healed, files: &[Dataset; 1], are_written: bool) {
    let most_listed = if are_written { 0 } else { MOST_LISTED };
    for (kind, words) in KINDS {
        let mut changes: Vec<_> = all(healed).filter(|change| change.kind() == kind).collect();
        if changes.is_empty() {
            continue;
        }
        remark(format_args!("{}: note: {words}: {}", files[0].name(), changes.len()));
        changes.sort_by(|a, b| b.size().total_cmp(&a.size()));
        for change in changes.iter().take(most_listed) {
            let [x, y, size] = [change.point().x, change.point().y, change.size()].map(Number);
            let features = Labels::of(files).list(&sources(change));
            remark(format_args!("  {kind} at {x} {y}, size {size}, features {features}"));
        }
        if 0 < most_listed && most_listed < changes.len() {
            remark(format_args!(
                "  and {} more; --changes FILE lists all",
                changes.len() - most_listed
            ));
        }
    }
}

/// Writes a row for each change, to a file beside the `main` one.
pub fn write(
    healed: &Healed,
    output: Output,
    main: &mut Output,
    files: &[Dataset; 1],
) -> Result<()> {
    let columns = [
        ("change", Holds::Kind),
        ("x", Holds::Coordinate),
        ("y", Holds::Coordinate),
        ("size", Holds::Number),
        ("sources", Holds::Curves),
    ];
    let layout = Layout {
        title: "Changes",
        nouns: &["change"],
        columns: columns.map(|(name, holds)| Column::new(name, holds)).into(),
        kinds: KINDS.map(|(kind, _)| Kind::point(kind.name(), "change")).into(),
        point_layer: Some("changes"),
        line_layer: None,
    };
    let mut rows = output.begin(&layout, files)?;
    for change in all(healed) {
        let (point, sources) = (change.point(), sources(change));
        let name = change.kind().name().into();
        let cells =
            [name, point.x.into(), point.y.into(), change.size().into(), Cell::Curves(&sources)];
        let kind = KINDS.partition_point(|&(kind, _)| kind < change.kind());
        rows.write(&Row { kind, cells: &cells, shape: Shape::Point(point) })?;
    }
    rows.finish_beside(main)
}
