//! What the front page of the library's documentation shows keeps working.

use lifescope::{
    Format, Interrupt, Kind, Pattern, Settings, Universe, counting, identify, read, write,
};

const GLIDER: &str = "#N glider\n#O someone\n#C It walks.\nx = 3, y = 3\nbo$2bo$3o!";

#[test]
fn a_pattern_is_read_run_and_written() {
    let glider = read(GLIDER.as_bytes()).unwrap().pattern;
    let mut universe = Universe::new(&glider).unwrap();
    universe.advance(4_000_000_000).unwrap();

    let mut rle = Vec::new();
    write(&universe.pattern(), Format::Rle, &mut rle).unwrap();
    let rle = String::from_utf8(rle).unwrap();
    assert!(rle.contains("#CXRLE Pos=1000000000,1000000000 Gen=4000000000\n"), "{rle}");
    assert!(rle.ends_with("x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"), "{rle}");
}

#[test]
fn a_pattern_is_identified() {
    let glider = Pattern::parse("bo$2bo$3o!").unwrap();
    let found = identify(&glider, 100, Settings::default(), &Interrupt::default()).unwrap();
    assert_eq!((found.kind, found.period), (Kind::Spaceship, Some(4)));
    assert_eq!(found.to_string(), "glider: spaceship, period 4, c/4 diagonal");
}

#[test]
fn the_plain_stepper_works_in_place() {
    let mut cells = [0, 0, 0, 1, 1, 1, 0, 0, 0];
    counting::step(&mut cells, 3);
    assert_eq!(cells, [0, 1, 0, 0, 1, 0, 0, 1, 0]);
}
