//! The steppers, one frame of the screen, and reading RLE: `cargo bench`.

#![allow(missing_docs, reason = "criterion's macros make a public function")]

use std::hint::black_box;

use criterion::{BenchmarkId, Criterion, Throughput, criterion_group, criterion_main};
use lifescope::{Format, Pattern, Point, Settings, Universe, counting};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

fn soup(width: i64, height: i64, rule: &str) -> Pattern {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let cells =
        (0..width * height).map(|i| Point::new(i % width - width / 2, i / width - height / 2));
    Pattern::new(rule.parse().unwrap(), cells.filter(|_| random.random_bool(0.375))).unwrap()
}

/// The throughput is in cell updates.
fn steppers(criterion: &mut Criterion) {
    const GENERATIONS: u64 = 64;
    let mut group = criterion.benchmark_group("step");
    for side in [256, 2048] {
        let (soup, area) = (soup(side, side, &format!("Life:P{side},{side}")), side * side);
        let alive = |i| soup.get(Point::new(i % side - side / 2, i / side - side / 2));
        let mut cells: Vec<i8> = (0..area).map(|i| alive(i).into()).collect();
        group.throughput(Throughput::Elements(area as u64)).sample_size(20);
        group.bench_function(BenchmarkId::new("counting", side), |bencher| {
            bencher.iter(|| counting::step(black_box(&mut cells), side as usize));
        });

        let mut dense = Universe::with_settings(&soup, Settings::default().threads(1)).unwrap();
        group.throughput(Throughput::Elements(area as u64 * GENERATIONS));
        group.bench_function(BenchmarkId::new("dense", side), |bencher| {
            bencher.iter(|| dense.advance(GENERATIONS).unwrap());
        });
    }
}

fn frame(criterion: &mut Criterion) {
    for (name, compares) in
        [("frame-200x50/build", false), ("frame-200x50/build-and-compare", true)]
    {
        let mut build = lifescope::__private::frame_builder(200, 50, compares).unwrap();
        criterion.bench_function(name, |bencher| bencher.iter(&mut build));
    }
}

fn picture(criterion: &mut Criterion) {
    for graphics in ["kitty", "sixel"] {
        let mut build = lifescope::__private::picture_builder(graphics).unwrap();
        assert!(build() > 100_000);
        criterion.bench_function(&format!("picture-1920x1080/{graphics}"), |bencher| {
            bencher.iter(&mut build)
        });
    }
}

fn reading(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("read-rle");
    for height in [700, 7000] {
        let mut rle = Vec::new();
        lifescope::write(&soup(4000, height, "Life"), Format::Rle, &mut rle).unwrap();
        group.throughput(Throughput::BytesDecimal(rle.len() as u64)).sample_size(10);
        group.bench_function(format!("{}MB", rle.len() / 1_000_000), |bencher| {
            bencher.iter(|| lifescope::read(&rle[..]).unwrap());
        });
    }
}

criterion_group!(benches, steppers, frame, picture, reading);
criterion_main!(benches);
