//! What the history costs, in bytes and allocations.

use std::sync::Arc;

use super::Document;
use super::saving::files::Origin;
use super::saving::recovery::Recovery;
use super::size::SizeLimit;
use crate::geometry::{Point, Rect};
use crate::limits::{Interrupt, Limit, MIB};
use crate::pattern::{About, Pattern};
use crate::soup::Soup;
use crate::testing::{classic, rule};
use crate::universe::{Settings, Universe};

const SOUP: Soup = Soup::new(1, 0.4);

fn torus(side: u64) -> Universe {
    let rule = rule(&format!("B3/S23:T{side},{side}"));
    let area = rule.area();
    Universe::from_soup(SOUP, area, rule, Settings::default().threads(1)).unwrap()
}

fn document(universe: Universe, history_memory: usize) -> Document {
    Document::new(universe, Origin::Other, history_memory, Recovery::new(None))
}

fn step_and_toggle(document: &mut Document) {
    document.step(1, &Interrupt::default()).unwrap();
    document.stop();
    document.observe();
    document.toggle(Point::new(0, 0), 1).unwrap();
    document.observe();
}

#[test]
fn ten_times_the_steps_allocate_ten_times_as_much() {
    let allocated = |steps| {
        let mut document = document(torus(16), 512 * MIB);
        allocation_counter::measure(|| (0..steps).for_each(|_| step_and_toggle(&mut document)))
    };
    let few = allocated(200);
    let many = allocated(2000);
    assert!(many.bytes_total < 12 * few.bytes_total, "{few:?} {many:?}");
    assert!(many.bytes_max < 8 * MIB as u64, "{many:?}");
}

#[test]
fn a_toggle_allocates_little_however_large_the_pattern() {
    let mut document = document(torus(2048), 512 * MIB);
    let cost = allocation_counter::measure(|| document.toggle(Point::new(0, 0), 1).unwrap());
    assert!(cost.bytes_total < 10_000, "{cost:?}");
}

#[test]
fn history_stays_within_its_memory_and_keeps_what_fits() {
    const MEMORY: usize = 400_000;
    let mut document = document(torus(512), MEMORY);
    let cost = allocation_counter::measure(|| {
        for _ in 0..40 {
            step_and_toggle(&mut document);
            assert!(document.history.measure(&document.timeline) <= MEMORY + MEMORY / 32);
        }
    });
    assert!(cost.bytes_max < 2 * MEMORY as u64, "{cost:?}");
    assert!(document.first_generation() < 38);
    document.undo().unwrap();
}

#[test]
fn a_pattern_too_large_for_the_history_is_refused_and_changes_nothing() {
    let large = torus(6000);
    assert_eq!(SizeLimit::for_history(MIB).check_start(&large, &Origin::Soup), Err(Limit::Memory));
    assert_eq!(SizeLimit::for_history(16 * MIB).check_start(&large, &Origin::Soup), Ok(()));

    let glider = classic("glider");
    let mut document = document(Universe::new(&glider).unwrap(), MIB);
    assert!(document.open(&large.pattern(), Origin::Other).is_err());
    assert!(document.edit(|_| SOUP.cells(Rect::centred(6000, 6000), usize::MAX)).is_err());
    assert_eq!(document.pattern(), glider);
    assert!(document.undo().is_err());
}

#[test]
fn an_edit_that_no_file_could_hold_is_refused_and_changes_nothing() {
    // The comments fill the file, as cells would with far more work.
    let comments = vec![String::from_utf8(vec![0; 450 * MIB]).unwrap()];
    let about = Arc::new(About { comments, ..About::default() });
    let cells = (0..9000).map(|block| Point::new(64 * block, 0)).collect();
    let large = Pattern { cells, about, ..Pattern::default() };
    let mut document = document(Universe::new(&large).unwrap(), 512 * MIB);
    let outcomes = [
        document.toggle(Point::new(1, 1), 1),
        document.edit(|cells| cells.moved(64, 0)),
        document.set_rule(rule("HighLife")),
        document.open(&large, Origin::Clipboard),
    ];
    for outcome in outcomes {
        assert!(outcome.unwrap_err().to_string().contains("too large for a file"));
    }
    assert!(document.undo().is_err());
    document.edit(|cells| Ok(cells.within(Rect::centred(99, 99)))).unwrap();
}
