use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::*;
use crate::testing::{classic, naive_step, pattern, rule};

fn traced(start: &Pattern, wanted: &Wanted) -> Result<Trace, Untraceable> {
    trace(start, wanted, Settings::default(), &Interrupt::default(), &|_| {})
}

fn like(name: &str) -> Wanted {
    Wanted::Like(classic(name))
}

/// The live cells of each generation up to `last`, by the naive rules.
fn naive_run(start: &Pattern, last: u64) -> Vec<Vec<Point>> {
    let mut run = vec![start.cells.points()];
    for generation in start.generation..last {
        run.push(naive_step(&run[run.len() - 1], start.rule, generation));
    }
    run
}

/// Holds the trace of a block to the definitions.
fn check_block(start: &Pattern, found: &Trace) {
    let has_block = |cells: &Vec<Point>| {
        let near = cells.iter().filter(|&&cell| found.bounds.grown(1).contains(cell));
        near.count() == 4 && found.bounds.points().all(|cell| cells.contains(&cell))
    };
    let predecessor = &found.predecessor.as_ref().unwrap().pattern;
    for pattern in [start, predecessor] {
        let run = naive_run(pattern, found.born + 60);
        let last_without = run.iter().rposition(|cells| !has_block(cells)).unwrap();
        assert_eq!(pattern.generation + last_without as u64 + 1, found.born);
    }
    let whole = naive_run(start, predecessor.generation).pop().unwrap();
    assert!(predecessor.cells.points().iter().all(|cell| whole.contains(cell)));
}

#[test]
fn bystanders_are_left_out_and_the_pieces_are_named() {
    let pi = classic("pi-heptomino");
    let cells = pi.cells.union(&classic("beehive").cells.moved(60, 0).unwrap());
    let start = Pattern { cells, ..pi.clone() };
    let found = traced(&start, &like("block")).unwrap();
    check_block(&start, &found);
    let predecessor = found.predecessor.unwrap();
    assert_eq!((&*predecessor.pieces, predecessor.pattern.cells), ("a pi-heptomino", pi.cells));
}

#[test]
fn pieces_are_listed_by_name_and_the_rest_is_counted() {
    let scene = pattern("b2o10b2o6b2o$2o11b2o6b2o$bo9$bo$2bo10b2o$3o!");
    let cells = scene.cells.points_with_states();
    let pieces = pieces::Namer::new(scene.rule.transition()).pieces(&cells, 0);
    assert_eq!(pieces.to_string(), "an R-pentomino, 2 × block, a glider and 2 other cells");
}

#[test]
fn blocks_are_traced_on_bounded_grids_and_in_other_rules() {
    for name in ["B3/S23:P24,24", "B3/S23:T14,14", "B38/S23"] {
        let start = classic("b-heptomino").fitted_to(rule(name)).unwrap();
        check_block(&start, &traced(&start, &like("block")).unwrap());
    }
}

#[test]
fn a_spaceship_is_followed_back_along_its_way() {
    let found = traced(&classic("herschel"), &like("glider")).unwrap();
    assert_eq!(found.born, 21);
    let (corner, born) = (found.bounds.corner(), Some(found.born));
    assert_eq!(traced(&classic("herschel"), &Wanted::At(corner, born)).unwrap().born, 21);
}

#[test]
fn what_cannot_be_traced_says_why() {
    let refusal = |name, wanted| traced(&classic(name), &wanted).err().unwrap();
    let far = Point::new(500, 0);
    assert_eq!(refusal("block", Wanted::At(far, None)), Untraceable::NothingAt(far));
    assert_eq!(refusal("block", like("beehive")), Untraceable::NotLeft);
    assert_eq!(refusal("block", like("r-pentomino")), Untraceable::NoObject);
    assert_eq!(refusal("gosper-glider-gun", like("glider")), Untraceable::Grows);
    assert!(traced(&classic("block"), &like("block")).unwrap().predecessor.is_none());

    let stop = Interrupt::on_flag(Arc::new(AtomicBool::new(true)));
    let stopped = trace(&classic("herschel"), &like("block"), Settings::default(), &stop, &|_| {});
    assert_eq!(stopped.err(), Some(Untraceable::Interrupted));
}
