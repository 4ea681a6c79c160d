//! What `search` prints, and the patterns that it takes from standard input.

use serde_json::{Value, json};

use crate::{BINARY, Home};

fn tallied(flags: &str, input: &str) -> Value {
    let (status, output, errors) = Home::new().run(&format!("search - --json {flags}"), input);
    assert_eq!(status, 0, "{errors}");
    serde_json::from_str(&output).unwrap()
}

/// These fields of each row.
fn rows(report: &Value, fields: &[&str]) -> Value {
    let row = |row: &Value| fields.iter().map(|&field| row[field].clone()).collect::<Value>();
    report["census"].as_array().unwrap().iter().map(row).collect()
}

#[test]
fn a_stream_may_mix_formats_and_each_sample_names_its_pattern() {
    let stream = "#N first\nx = 0, y = 0, rule = B3/S23\nbo$2bo$\n3o\n!\n\n3o!x = 2, y = 2\n2o$2o!\n\
        # a code\nxq4_6frc\n!Name: tub\n.O.\nO.O\n.O.\n2o$o!\n#C the end\n";
    let report = tallied("", stream);
    assert_eq!(
        rows(&report, &["name", "count", "pattern", "kind", "period", "speed"]),
        json!([
            ["block", 2, 3, "still-life", 1, null],
            ["blinker", 1, 2, "oscillator", 2, null],
            ["glider", 1, 1, "spaceship", 4, "c/4 diagonal"],
            ["lightweight spaceship", 1, 4, "spaceship", 4, "c/2 orthogonal"],
            ["tub", 1, 5, "still-life", 1, null],
        ])
    );
    assert!(report["census"][2]["sample"].as_str().unwrap().contains("bo$2bo$3o!"));
    assert_eq!(tallied("", &format!("\u{feff}{}", stream.replace('\n', "\r\n"))), report);
    let (_, table, _) = Home::new().run("search -", stream);
    assert!(table.contains("xq4_153   pattern 1 (line 1): first"), "{table}");
}

#[test]
fn a_bad_pattern_in_a_stream_is_named() {
    for (stream, cause) in [
        ("3o!\nx = 3, y = 1\n3o?!\n3o!", "pattern 2 (line 2): line 3: unexpected '?'"),
        ("3o!\nx = 3, y = 3\nbo$2b\nx = 3, y = 1\n3o!", "pattern 2 (line 2): the runs stop"),
        ("3o!\n\nnothing of the kind\n3o!", "pattern 2 (line 3)"),
        ("3o!\nx = 3, y = 1, rule = B36/S23\n3o!", "pattern 2 (line 2) has the rule B36/S23"),
        ("x = 3, y = 1, rule = B3/S23:T8,8\n3o!", "pattern 1 (line 1) has the rule B3/S23:T8,8"),
        ("#C only this\n", "holds no pattern"),
    ] {
        let (status, output, errors) = Home::new().run("search -", stream);
        assert!(status == 1 && output.is_empty() && errors.contains(cause), "{errors}");
    }
}

#[test]
fn a_stream_has_its_own_rule_unless_one_is_given() {
    let stream = "x = 4, y = 2, rule = B2/S\no2bo$b2o!";
    assert_eq!(rows(&tallied("", stream), &["speed"]), json!([["c orthogonal"]]));
    assert_eq!(tallied("--rule B/S", stream)["census"], json!([]));
}

#[test]
fn an_address_reopens_a_soup_whose_rule_was_given_by_its_path() {
    let home = Home::new();
    for name in ["Mine", "Maze"] {
        let path = format!("far away/{name}.table");
        home.write(&path, "n_states:2\nneighborhood:vonNeumann\nsymmetries:rotate4\n1,1,0,0,0,0");
        let search = ["search", "--soups=1", "--prefix=k_", "--symmetry=8x32", "--json", "--rule"];
        let output = home.command(BINARY).args(search).arg(&path).output().unwrap();
        let report: Value = serde_json::from_slice(&output.stdout).unwrap();
        let address = report["longest"][0]["soup"].as_str().unwrap();
        let run = ["run", "hashsoup/8x32/k_0", "-g9", "--format=json", "--rule", &path];
        let expected = home.command(BINARY).args(run).output().unwrap().stdout;
        let reopened = Home::new().output(&format!("run {address} -g9 --format=json"));
        assert_eq!(reopened.as_bytes(), expected);
    }
}
