use std::collections::HashSet;

use super::symmetry::Group;
use super::{Soup, SoupKind, Symmetry, address, hashsoup};
use crate::cells::{Cells, Turn};
use crate::geometry::{Point, Rect};
use crate::rule::{Rule, Transition};

#[test]
fn catagolues_soups_have_the_cells_that_lifelib_gives() {
    // lifelib holds the mirror image, and turns C2_2 on its side unless the id begins with `l_`.
    let known = [
        ("k_test0", "C1", 131, 1340806),
        ("k_test0", "C2_1", 262, 47349238),
        ("k_test0", "C2_2", 262, 51218287),
        ("k_test0", "C2_4", 262, 55204759),
        ("k_test0", "C4_1", 504, 61482732),
        ("k_test0", "C4_4", 524, 72421601),
        ("k_test0", "D2_+1", 256, 9542288),
        ("k_test0", "D2_+2", 262, 10345742),
        ("k_test0", "D2_x", 136, 1410230),
        ("k_test0", "D4_+1", 492, 60338796),
        ("k_test0", "D4_+2", 512, 66411442),
        ("k_test0", "D4_+4", 524, 72374213),
        ("k_test0", "D4_x1", 504, 63079916),
        ("k_test0", "D4_x4", 524, 74321576),
        ("k_test0", "D8_1", 520, 63857144),
        ("k_test0", "D8_4", 544, 75496680),
        ("l_x", "C2_2", 264, 50596625),
        ("k_test0", "8x32", 131, 1314839),
        ("k_test0", "4x64", 131, 1454594),
    ];
    for (id, symmetry, population, checksum) in known {
        let cells = hashsoup(id, symmetry.parse().unwrap(), Transition::LIFE);
        assert_eq!(cells.bounds().unwrap().corner(), Point::default());
        let weight = |&Point { x, y }: &Point| (x + 1) * (x + 3) * (y + 1).pow(2);
        let sum: i64 = cells.points().iter().map(weight).sum();
        assert_eq!((cells.population(), sum), (population, checksum), "{id} {symmetry}");
    }
}

#[test]
fn a_rule_without_a_mirror_gets_lifelibs_image() {
    let hexagonal = "B2/S34H".parse::<Rule>().unwrap().transition();
    for (id, symmetry, turn) in [
        ("k_test0", "D2_x", Turn::LeftRight),
        ("k_test0", "C2_1", Turn::LeftRight),
        ("l_x", "C2_2", Turn::LeftRight),
        ("k_test0", "C2_2", Turn::Clockwise),
    ] {
        let soup = |transition| hashsoup(id, symmetry.parse().unwrap(), transition);
        let image = soup(Transition::LIFE).turned(turn).placed_at(Point::default());
        assert_eq!(soup(hexagonal), image.unwrap(), "{id} {symmetry}");
    }
}

#[test]
fn a_rule_without_a_mirror_gets_lifelibs_very_oblongs() {
    let hexagonal = "B2/S34H".parse::<Rule>().unwrap().transition();
    let known = [("8x32", 1081144), ("4x64", 1176343), ("2x128", 1720977), ("1x256", 3073591)];
    for (kind, checksum) in known {
        let cells = hashsoup("k_test0", kind.parse().unwrap(), hexagonal);
        let weight = |&Point { x, y }: &Point| (x + 1) * (x + 3) * (y + 1).pow(2);
        assert_eq!(cells.points().iter().map(weight).sum::<i64>(), checksum, "{kind}");
    }
}

#[test]
fn the_first_bit_of_the_hash_is_the_top_left_cell() {
    // The SHA-256 of "abc" begins with ba78.
    let cells = hashsoup("abc", SoupKind::C1, Transition::LIFE);
    let row: String =
        (0..16).map(|x| if cells.get(Point::new(x, 0)) { '1' } else { '0' }).collect();
    assert_eq!(row, format!("{:016b}", 0xba78));
}

/// How many of the eight turns and reflections about the centre of `area` leave the cells alone.
fn order(cells: &Cells, area: Rect) -> usize {
    let from_centre =
        |cell: Point| (2 * cell.x - area.left - area.right, 2 * cell.y - area.top - area.bottom);
    let places: HashSet<_> = cells.points().into_iter().map(from_centre).collect();
    let keeps = |turn: &u8| {
        places.iter().all(|&(x, y)| {
            let (x, y) = if turn & 4 == 0 { (x, y) } else { (y, x) };
            let sign = |bit: u8| if turn & bit == 0 { 1 } else { -1 };
            places.contains(&(sign(1) * x, sign(2) * y))
        })
    };
    (0..8).filter(keeps).count()
}

#[test]
fn a_random_soup_has_exactly_its_symmetry_and_its_density() {
    for symmetry in Symmetry::ALL {
        for (width, height) in [(70, 41), (41, 70), (40, 40), (67, 67)] {
            let (width, height) = symmetry.fit(width, height);
            assert_eq!(symmetry.fit(width, height), (width, height));
            let area = Rect::centred(width, height);
            let cells = |density| {
                Soup { symmetry, ..Soup::new(7, density) }.cells(area, usize::MAX).unwrap()
            };
            let soup = cells(0.4);
            assert_eq!(order(&soup, area).to_string(), symmetry.to_string()[1..2], "{symmetry}");
            assert!((0.33..0.47).contains(&(soup.population() as f64 / area.area() as f64)));
            assert_eq!(cells(1.0).population(), area.area(), "{symmetry}");
        }
    }
}

#[test]
fn a_soup_stays_inside_the_smallest_areas() {
    for symmetry in Symmetry::ALL {
        for Point { x, y } in Rect::at(Point::new(1, 1), 4, 4).points() {
            let area = Rect::centred(x as u64, y as u64);
            let cells = Soup { symmetry, ..Soup::new(1, 1.0) }.cells(area, usize::MAX).unwrap();
            assert!(!cells.is_empty() && cells.fits(area), "{symmetry} {x}x{y}");
        }
    }
}

#[test]
fn the_sides_are_odd_or_even_as_in_catagolues_soups() {
    for symmetry in Symmetry::ALL.into_iter().filter(|kind| kind.group != Group::Identity) {
        let bounds =
            hashsoup("k_test0", SoupKind::Square(symmetry), Transition::LIFE).bounds().unwrap();
        let size = (bounds.width(), bounds.height());
        assert_eq!(symmetry.fit(size.0, size.1), size, "{symmetry}");
    }
    let fit = |name: &str| name.parse::<Symmetry>().unwrap().fit(80, 44);
    assert_eq!(
        ["C1", "C2_1", "C2_2", "D2_+1", "D8_1", "C4_4"].map(fit),
        [(80, 44), (79, 43), (79, 44), (80, 43), (43, 43), (44, 44)]
    );
}

#[test]
fn an_address_is_short_and_needs_no_quotes() {
    assert_eq!(
        address("k_abc12", SoupKind::C1, Rule::LIFE.transition()),
        "hashsoup/C1/k_abc12/b3s23"
    );
    assert_eq!(
        address("a b/$é", SoupKind::C1, Rule::LIFE.transition()),
        "hashsoup/C1/a%20b%2F%24%C3%A9/b3s23"
    );
}
