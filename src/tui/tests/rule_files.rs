//! Rule files, zips and Larger than Life on the screen.

use std::fs::{self, File};
use std::io::Write;

use tempfile::tempdir;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::{ColourDepth, Launch, User, launch};
use crate::document::saving::recovery::Recovery;
use crate::library::read_file;

/// Every cell in state 1 becomes 2, and stays so.
const RULE: &str = "@RULE Ripening\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n\
    var a={0,1,2}\nvar b={0,1,2}\n1,a,b,2\n@NAMES\n1 green\n2 ripe\n";

#[test]
fn a_rule_file_is_chosen_by_its_path_and_travels_with_recovery() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("Ripening.rule");
    fs::write(&path, RULE).unwrap();
    let recovery = Recovery::new(Some(folder.path().join("recovery")));
    let launch = Launch { recovery: recovery.clone(), ..launch("o!") };
    let mut user = User::launching(launch, ColourDepth::True);
    user.presses("R").pastes(path.to_str().unwrap()).presses("Enter").sees("state 1, green");
    let edited = user.presses("n").sees("state 2, ripe").presses("l Enter").pattern();

    fs::remove_file(path).unwrap();
    recovery.write().unwrap();
    assert_eq!(read_file(recovery.latest().unwrap()).unwrap().pattern, edited);
}

#[test]
fn a_zip_with_several_patterns_is_browsed_like_a_folder() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("two.zip");
    let mut zip = ZipWriter::new(File::create(&path).unwrap());
    let members = [
        ("row.rle", "3o!"),
        ("fruit.rle", "x = 2, y = 1, rule = Ripening\nAB!"),
        ("Ripening.rule", RULE),
    ];
    for (name, text) in members {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap();

    let mut user = User::opening("glider");
    user.pastes(path.to_str().unwrap()).sees("2 files").sees("row").types("fruit").presses("Enter");
    user.sees("pop 2").sees("state 2, ripe").presses("s").sees("Save as: name.rle");
    user.presses("Esc o").pastes(path.to_str().unwrap()).presses("Enter").types("row");
    assert_eq!(user.presses("Enter").cells(), "OOO");
}

#[test]
fn every_action_works_or_says_why_not_in_the_far_reaching_and_tabled_rules() {
    for rule in ["WireWorld", "R2,C3,S3-6,B3-4", "R5,C0,M1,S34..58,B34..45,NM"] {
        let mut user = User::opening("glider");
        let start = user.answers("R", rule).pattern();
        assert_eq!(start.rule, rule.parse().unwrap());
        user.presses("e e e G n n b > X w n w n w y p a Enter Esc R Ctrl-R Esc B Esc I Esc r n");
        while user.pattern() != start {
            user.presses("u").does_not_see("nothing to undo");
        }
    }
}
