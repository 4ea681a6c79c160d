//! Each kind of oddity, each kind of fault, and what is written.

mod archives;
mod boards;
mod faults;
mod lists;
mod losses;
mod oddities;
mod random;
mod sizes;
mod soups;
mod states;
mod writing;

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;

/// The same glider in every format that has lines.
const GLIDERS: [&str; 6] = [
    "x = 3, y = 3, rule = B3/S23\nbo$2bo$\n3o!\n",
    "!Name: glider\n.O.\n..O\nOOO\n",
    "0 1 0\n0 0 1\n1 1 1\n",
    "#Life 1.05\n#N\n#P -1 -1\n.*\n..*\n***\n",
    "#Life 1.06\n0 -1\n1 0\n-1 1\n0 1\n1 1\n",
    "[M2]\n#R B3/S23\n.*$..*$***$\n4 0 0 0 1\n",
];
const GLIDER: &str = ".O./..O/OOO";

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}
