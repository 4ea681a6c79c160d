//! The counting stepper, as a user of the library sees it.

use lifescope::counting;

fn cells(rows: &str) -> Vec<i8> {
    rows.chars().filter(|&c| c != '/').map(|c| i8::from(c == '1')).collect()
}

#[test]
fn one_generation() {
    let pictures = [
        (
            "0000000000/0001100000/0000100000/0000000000/0000000000",
            "0000000000/0001100000/0001100000/0000000000/0000000000",
        ),
        ("00000/01100/00010/00000", "00000/00100/00100/00000"),
        ("111/111/111", "101/000/101"),
    ];
    for (before, after) in pictures {
        let mut grid = cells(before);
        counting::step(&mut grid, before.find('/').unwrap());
        assert_eq!(grid, cells(after));
    }
}

#[test]
fn a_step_allocates_nothing() {
    let mut grid = cells(&"0110100".repeat(1000));
    let before = grid.clone();
    assert_eq!(allocation_counter::measure(|| counting::step(&mut grid, 100)).count_total, 0);
    assert_ne!(grid, before);
}

#[test]
fn any_width_and_values_give_zeros_and_ones() {
    for width in [0, 1, 4, usize::MAX] {
        let mut grid = [i8::MAX, i8::MIN, 1, 7, -3, 0];
        counting::step(&mut grid, width);
        assert!(grid.iter().all(|cell| matches!(cell, 0 | 1)));
    }
}
