//! Zip archives and gzip.

use super::{GLIDER, GLIDERS, gzip};
use crate::library::{read, read_within};
use crate::limits::MIB;
use crate::testing::{picture, zip};

#[test]
fn gzip_may_have_several_members_and_nothing_after_them() {
    let members = [gzip(b"bo$2bo$"), gzip(b"3o!")].concat();
    assert_eq!(picture(&read(&members[..]).unwrap().pattern.cells), GLIDER);
    let padded = [members, vec![0; 100]].concat();
    assert!(read(&padded[..]).unwrap_err().to_string().contains("gzip"));
}

#[test]
fn the_one_pattern_is_read_and_saving_over_it_would_lose_the_archive() {
    let archive = zip(&[
        ("README.txt", "Enjoy"),
        ("__MACOSX/._glider.rle", "\0"),
        ("index.html", "<p>"),
        ("ships/glider.rle", GLIDERS[0]),
    ]);
    let reading = read(&archive[..]).unwrap();
    assert_eq!(picture(&reading.pattern.cells), GLIDER);
    assert!(reading.lost_on_rewriting[0].contains("zip archive"));
}

#[test]
fn any_other_archive_is_refused_with_the_cause() {
    let whole = zip(&[("a.rle", "3o!")]);
    let faults = [
        (
            zip(&[("a.rle", "3o!"), ("b\x1b.cells", "OO")]),
            "2 patterns (\"a.rle\", \"b\u{fffd}.cells\")",
        ),
        (zip(&[]), "no pattern"),
        (zip(&[("Mine.rule", "@RULE Mine")]), "a rule but no pattern"),
        (with_bzip2_as_its_method(whole.clone()), "unpack it first"),
        (whole[..whole.len() / 2].to_vec(), "cut off"),
        (zip(&[("a.rle", &" ".repeat(40 * MIB))]), "memory"),
    ];
    for (archive, cause) in faults {
        let error = read_within(&archive[..], MIB).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

fn with_bzip2_as_its_method(mut zip: Vec<u8>) -> Vec<u8> {
    let directory = zip.windows(4).position(|mark| mark == b"PK\x01\x02").unwrap();
    (zip[8], zip[directory + 10]) = (12, 12);
    zip
}
