//! Lists of neighbour counts, in which letters tell apart the shapes that so many neighbours can
//! make: `23`, or Hensel's `2-i34q`. Rotations and reflections of a shape share its letter.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::neighbourhood::{CENTRE, Neighbourhood, squares};

/// One shape for each letter, as bits of [`Neighbourhood::ring`]. A shape of more than half the
/// ring has the letter of its complement.
#[rustfmt::skip]
const MOORE_SHAPES: &[(char, u8)] = &[
    ('c', 2), ('e', 1),
    ('a', 3), ('c', 10), ('e', 5), ('i', 17), ('k', 9), ('n', 34),
    ('a', 7), ('c', 42), ('e', 21), ('i', 14), ('j', 13), ('k', 37), ('n', 11), ('q', 35),
    ('r', 19), ('y', 41),
    ('a', 15), ('c', 170), ('e', 85), ('i', 27), ('j', 53), ('k', 45), ('n', 46), ('q', 39),
    ('r', 23), ('t', 57), ('w', 54), ('y', 43), ('z', 51),
];

#[rustfmt::skip]
const HEXAGONAL_SHAPES: &[(char, u8)] = &[
    ('o', 3), ('m', 5), ('p', 9),
    ('o', 7), ('m', 11), ('p', 21),
    ('o', 15), ('m', 23), ('p', 27),
];

/// How many neighbours are alive, and the letter of their shape where that count has letters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Class {
    pub(super) count: u32,
    letter: Option<char>,
}

impl Class {
    pub(super) fn of(square: u16, neighbourhood: Neighbourhood) -> Self {
        static MOORE: LazyLock<Letters> = LazyLock::new(moore_letters);
        static HEXAGONAL: LazyLock<Letters> =
            LazyLock::new(|| letters_of(Neighbourhood::Hexagonal, HEXAGONAL_SHAPES, 1));
        let neighbours = square & neighbourhood.mask();
        let letter = match neighbourhood {
            Neighbourhood::Moore => MOORE[usize::from(neighbours)],
            Neighbourhood::Hexagonal => HEXAGONAL[usize::from(neighbours)],
            Neighbourhood::VonNeumann => None,
        };
        Self { count: neighbours.count_ones(), letter }
    }
}

impl Neighbourhood {
    /// The letter of the shape that the live neighbours in `square` make, if their count has letters.
    pub(crate) fn letter(self, square: u16) -> Option<char> {
        Class::of(square, self).letter
    }
}

/// The letter of each square.
type Letters = [Option<char>; 512];

fn moore_letters() -> Letters {
    let mut letters = letters_of(Neighbourhood::Moore, MOORE_SHAPES, 2);
    for square in squares().filter(|square| square & CENTRE == 0 && square.count_ones() > 4) {
        let complement = square ^ Neighbourhood::Moore.mask();
        letters[usize::from(square)] = letters[usize::from(complement)];
    }
    letters
}

/// One rotation moves a shape `places_per_turn` along the ring.
fn letters_of(
    neighbourhood: Neighbourhood,
    shapes: &[(char, u8)],
    places_per_turn: usize,
) -> Letters {
    let ring = neighbourhood.ring();
    let length = ring.len();
    let mut letters = [None; 512];
    for &(letter, shape) in shapes {
        let places = || (0..length).filter(move |place| shape >> place & 1 == 1);
        for turn in (0..length).step_by(places_per_turn) {
            let rotated: u16 = places().map(|place| ring[(turn + place) % length]).sum();
            let mirrored: u16 = places().map(|place| ring[(turn + length - place) % length]).sum();
            letters[usize::from(rotated)] = Some(letter);
            letters[usize::from(mirrored)] = Some(letter);
        }
    }
    letters
}

/// The classes with this count, in alphabetical order.
fn classes(count: u32, neighbourhood: Neighbourhood) -> Vec<Class> {
    let mut classes: Vec<Class> = squares()
        .filter(|square| square & !neighbourhood.mask() == 0 && square.count_ones() == count)
        .map(|square| Class::of(square, neighbourhood))
        .collect();
    classes.sort_unstable_by_key(|class| class.letter);
    classes.dedup();
    classes
}

pub(super) const MALFORMED: &str = "it is no known name, nor written like B3/S23, B3/S2-i34q, B2/S34H or 345/2/4; \
     rule files go by their names";

/// Reads a list in small letters.
pub(super) fn read(
    mut text: &str,
    neighbourhood: Neighbourhood,
) -> Result<Vec<Class>, &'static str> {
    let mut listed = Vec::new();
    let mut forms = HashMap::new();
    while let Some(digit) = text.chars().next() {
        let count = digit.to_digit(10).ok_or(MALFORMED)?;
        let rest = &text[1..];
        let (letters, rest) =
            rest.split_at(rest.find(|c: char| c.is_ascii_digit()).unwrap_or(rest.len()));
        // `2a2c` is `2ac`. But `22a` and `2a2-c` mean one thing to Golly, and another to a reader.
        let is_whole = letters.is_empty();
        let is_negated = letters.starts_with('-');
        let earlier = forms.insert(count, (is_whole, is_negated));
        if earlier.is_some_and(|earlier| is_negated || earlier != (is_whole, false)) {
            return Err("it names a neighbour count twice, in ways that do not add up");
        }
        listed.extend(read_letters(count, letters, neighbourhood)?);
        text = rest;
    }
    Ok(listed)
}

fn read_letters(
    count: u32,
    text: &str,
    neighbourhood: Neighbourhood,
) -> Result<Vec<Class>, &'static str> {
    let mut classes = classes(count, neighbourhood);
    if classes.is_empty() {
        return Err(match neighbourhood {
            Neighbourhood::Moore => "a cell has only eight neighbours",
            Neighbourhood::Hexagonal => "a hexagonal cell has only six neighbours",
            Neighbourhood::VonNeumann => "a von Neumann cell has only four neighbours",
        });
    }
    if text.is_empty() {
        return Ok(classes);
    }
    let letters = text.strip_prefix('-').unwrap_or(text);
    if letters.is_empty() || !letters.chars().all(|letter| letter.is_ascii_lowercase()) {
        return Err(MALFORMED);
    }
    if !letters.chars().all(|letter| classes.iter().any(|class| class.letter == Some(letter))) {
        return Err("a count is followed by a letter that names no shape of so many neighbours");
    }
    let is_negated = text.starts_with('-');
    classes.retain(|class| class.letter.is_some_and(|own| letters.contains(own) != is_negated));
    Ok(classes)
}

/// The list of the neighbours for which `holds`. `None` if letters cannot tell them from the rest.
pub(super) fn write(neighbourhood: Neighbourhood, holds: impl Fn(u16) -> bool) -> Option<String> {
    let mut included = Vec::new();
    let mut excluded = Vec::new();
    for square in squares().filter(|square| square & !neighbourhood.mask() == 0) {
        let class = Class::of(square, neighbourhood);
        let list = if holds(square) { &mut included } else { &mut excluded };
        if !list.contains(&class) {
            list.push(class);
        }
    }
    if included.iter().any(|class| excluded.contains(class)) {
        return None;
    }
    let mut text = String::new();
    for count in (0..=8).filter(|&count| included.iter().any(|class| class.count == count)) {
        let with = sorted_letters(&included, count);
        let without = sorted_letters(&excluded, count);
        // The shorter way wins, and a minus has to earn its place.
        text += &match without.len() {
            0 => format!("{count}"),
            length if length + 1 < with.len() => format!("{count}-{without}"),
            _ => format!("{count}{with}"),
        };
    }
    Some(text)
}

fn sorted_letters(classes: &[Class], count: u32) -> String {
    ('a'..='z').filter(|&letter| classes.contains(&Class { count, letter: Some(letter) })).collect()
}
