//! A program written against the first release, using all that it made public.
//! It must compile and pass unchanged for ever.

use std::collections::HashSet;
use std::error::Error;
use std::fmt::Debug;
use std::hash::Hash;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use lifescope::{
    Format, Identity, Interrupt, Kind, Limit, ParseRuleError, Pattern, Point, ReadError, Reading,
    Rect, Rule, Settings, Tally, Universe, WriteError, counting, identify, read, read_file, write,
    write_file,
};

const GLIDER: &str = "#N glider\n#O someone\n#C It walks.\nx = 3, y = 3\nbo$2bo$3o!";

#[test]
fn the_types_keep_their_traits() {
    fn value<T: Clone + Debug + Eq + Send + Sync + Unpin + 'static>() {}
    fn small_value<T: Copy + Debug + Eq + Send + Sync + 'static>() {}
    fn key<T: Hash>() {}
    fn has_default<T: Default>() {}
    fn error<T: Error + Send + Sync + 'static>() {}
    fn shared<T: Clone + Debug + Send + Sync + 'static>() {}
    fn movable<T: Debug + Send + 'static>() {}

    let checks: [fn(); 28] = [
        value::<Pattern>,
        value::<Identity>,
        value::<Tally>,
        value::<ReadError>,
        value::<ParseRuleError>,
        small_value::<Point>,
        small_value::<Rect>,
        small_value::<Rule>,
        small_value::<Format>,
        small_value::<Kind>,
        small_value::<Limit>,
        small_value::<Settings>,
        key::<Point>,
        key::<Rect>,
        key::<Rule>,
        key::<Format>,
        has_default::<Point>,
        has_default::<Rule>,
        has_default::<Pattern>,
        has_default::<Settings>,
        has_default::<Interrupt>,
        error::<Limit>,
        error::<ReadError>,
        error::<WriteError>,
        error::<ParseRuleError>,
        shared::<Reading>,
        shared::<Interrupt>,
        movable::<Universe>,
    ];
    checks.iter().for_each(|check| check());
    assert_eq!(HashSet::from([Rule::LIFE, Rule::default()]).len(), 1);
}

#[test]
fn points_rectangles_and_rules() {
    const CORNER: Point = Point::new(-1, 2);
    const fn measure(rect: Rect) -> (Point, u64, u64) {
        (rect.corner(), rect.width(), rect.height())
    }
    assert_eq!(measure(Rect::spanning(Point { x: 3, y: 4 }, CORNER)), (CORNER, 5, 3));
    assert_eq!(CORNER.to_string(), "-1,2");

    assert!(matches!("23/3".parse(), Ok(Rule::LIFE)));
    assert_eq!("HighLife:T40,30".parse::<Rule>().unwrap().to_string(), "B36/S23:T40,30");
    let error: ParseRuleError = "B9/S".parse::<Rule>().unwrap_err();
    assert!(error.to_string().contains("B9/S"));
}

#[test]
fn patterns() {
    let glider = Pattern::parse(GLIDER).unwrap();
    let bounds: Rect = glider.bounds().unwrap();
    let comments: &[String] = glider.comments();
    assert_eq!((glider.name(), glider.author()), (Some("glider"), Some("someone")));
    assert_eq!(comments, ["It walks."]);
    assert_eq!(
        (glider.rule(), glider.generation(), glider.population()),
        (Rule::LIFE, 0u64, 5u128)
    );
    assert!(glider.get(Point::new(1, 0)) && !glider.get(Point::new(0, 0)));

    let copy = Pattern::new(Rule::LIFE, glider.cells_in(bounds)).unwrap();
    assert!(copy.cells_in(bounds).eq(glider.cells_in(bounds)));
    assert_eq!(copy.with_rule("Life:P2,2".parse().unwrap()), Err(Limit::Grid));
    assert_eq!(Pattern::new(Rule::LIFE, [Point::new(i64::MAX, 0)]), Err(Limit::Coordinates));
}

#[test]
fn universes() {
    let glider = Pattern::parse(GLIDER).unwrap();
    let settings = Settings::default().memory(64usize << 20).threads(1usize);
    let mut universe = Universe::with_settings(&glider, settings).unwrap();
    let interrupt =
        Interrupt::on_flag(Arc::new(AtomicBool::new(false))).or_after(Duration::from_secs(3600));
    assert_eq!(universe.advance(4u64), Ok(()));
    assert_eq!(universe.advance_until(4u64, &interrupt), Ok(4u64));
    assert_eq!(universe.set(Point::new(-9, 0), true), Ok(()));
    assert!(universe.get(Point::new(-9, 0)));
    assert_eq!((universe.rule(), universe.generation()), (Rule::LIFE, 8u64));
    assert_eq!((universe.population(), universe.pattern().population()), (6u128, 6u128));
    assert_eq!(universe.bounds(), Some(Rect::spanning(Point::new(-9, 0), Point::new(4, 4))));
    assert_eq!(universe.advance(u64::MAX), Err(Limit::Generations));
    assert_eq!(Universe::new(&glider).unwrap().pattern(), glider);
    assert!(Limit::Memory.to_string().contains("memory"));
}

#[test]
fn the_plain_stepper() {
    let mut cells: [i8; 9] = [0, 0, 0, 1, 1, 1, 0, 0, 0];
    counting::step(&mut cells, 3usize);
    assert_eq!(cells, [0, 1, 0, 0, 1, 0, 0, 1, 0]);
}

#[test]
fn identities() {
    let found = |text| {
        let pattern = Pattern::parse(text).unwrap();
        identify(&pattern, 100u64, Settings::default(), &Interrupt::default()).unwrap()
    };
    let glider = found(GLIDER);
    assert_eq!(glider.to_string(), "glider: spaceship, period 4, c/4 diagonal");
    assert_eq!((glider.period, glider.displacement), (Some(4u64), Some((1i64, 1i64))));
    assert_eq!((glider.apgcode, glider.name), (Some("xq4_153".into()), Some("glider".into())));

    let settled = found("2o$o!");
    assert_eq!((settled.settles_at, settled.population), (Some(1u64), Some(4u128)));
    let Tally { apgcode, name, count, .. } = &settled.census[0];
    assert_eq!(
        (apgcode.as_deref(), name.as_deref(), *count),
        (Some("xs4_33"), Some("block"), 1u64)
    );
    assert_eq!(found("b2o$2o$bo!").unsettled_after, Some(100u64));

    assert_eq!(
        ["2o$2o!", "3o!", GLIDER, "2o$o!", "o!", "b2o$2o$bo!"].map(|text| found(text).kind),
        [
            Kind::StillLife,
            Kind::Oscillator,
            Kind::Spaceship,
            Kind::Settles,
            Kind::Dies,
            Kind::Unsettled
        ]
    );
}

#[test]
fn reading_and_writing() {
    let Reading { pattern, format, warnings, .. } = read(GLIDER.as_bytes()).unwrap();
    assert_eq!((format, warnings), (Format::Rle, Vec::<String>::new()));
    let error: ReadError = read(&b"x = 1, y = 1\no?!"[..]).unwrap_err();
    assert_eq!(error.line(), Some(2usize));

    let formats = [
        (Format::Grid, "grid"),
        (Format::Plaintext, "cells"),
        (Format::Rle, "rle"),
        (Format::Life106, "life106"),
        (Format::Macrocell, "mc"),
    ];
    for (format, name) in formats {
        let mut text = Vec::new();
        let _warnings: Vec<String> = write(&pattern, format, &mut text).unwrap();
        assert_eq!((format.name(), read(&text[..]).unwrap().format), (name, format));
    }
    for (format, name) in [(Format::Life105, "life105"), (Format::Apgcode, "apgcode")] {
        assert_eq!(format.name(), name);
        assert!(matches!(write(&pattern, format, Vec::new()), Err(WriteError::ReadOnly(_))));
    }

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.mc.gz");
    assert_eq!(Format::from_path(Path::new("a.mc.gz")), Some(Format::Macrocell));
    assert!(write_file(&pattern, Format::Macrocell, &path).unwrap().is_empty());
    assert_eq!(read_file(&path).unwrap().pattern, pattern);
    assert!(matches!(write_file(&pattern, Format::Rle, path.join("b")), Err(WriteError::Io(_))));

    let far_apart = Pattern::new(Rule::LIFE, [Point::new(0, 0), Point::new(1 << 20, 1 << 20)]);
    let outcome = write(&far_apart.unwrap(), Format::Plaintext, Vec::new());
    assert!(matches!(outcome, Err(WriteError::TooLarge(Format::Plaintext))));
}
