//! Checking an exercise: a board as the argument, every generation, and the first pass.

use crate::Home;

#[test]
fn the_argument_can_be_the_pattern() {
    let home = Home::new();
    for board in ["[[0,1,0],[0,1,0],[0,1,0]]", "010/010/010", "010\\n010\\n010"] {
        assert_eq!(home.output(&format!("run {board}")), "000\n111\n000\n");
    }
    let long = format!("{}o!", "bo".repeat(500));
    assert!(home.output(&format!("info {long} --json")).contains("\"population\":501"));
    assert!(home.output("info catagolue.hatsya.com/object/xs4_33/b36s23").contains("B36/S23"));
    assert!(home.run("run [[0,1],[1]]", "").2.starts_with("lifescope: the argument: line 1"));
}

#[test]
fn a_mistyped_name_is_never_cells() {
    let home = Home::new();
    let long = "glider".repeat(100);
    for name in ["glidr", "boo", "0110", "o.o", "../oo", "1/0", "wow!", "a(1).rle", "[1]", &long] {
        let (status, _, errors) = home.run(&format!("run {name}"), "");
        assert!(status == 1 && errors.contains("no such file or pattern"), "{name}: {errors}");
    }
}

#[test]
fn every_prints_the_start_each_nth_generation_and_the_last() {
    let home = Home::new();
    assert_eq!(
        home.output("run 010/010/010 -g 3 --every 2 -o last.txt"),
        "Generation 0:\n010\n010\n010\n\nGeneration 2:\n010\n010\n010\n\nGeneration 3:\n000\n111\n000\n"
    );
    assert_eq!(home.output("run last.txt -g 0"), "000\n111\n000\n");
    let kata = "Generation 7:\n2 2\n**\n*.\n";
    let output = home.run("run - --every 1 --format original", kata).1;
    assert_eq!(output, format!("{kata}\nGeneration 8:\n2 2\n**\n**\n"));
    let lines = home.output("run glider -g 8 --every 4 --format json");
    let generations: Vec<&str> = lines.lines().filter_map(|line| line.split(',').next()).collect();
    assert_eq!(generations, ["{\"generation\":0", "{\"generation\":4", "{\"generation\":8"]);
}

#[test]
fn explain_shows_the_step_that_leads_to_the_result() {
    let home = Home::new();
    let output = home.output("run 010/010/010 -g 2 --explain");
    assert!(output.starts_with("First pass over generation 1 "), "{output}");
    assert!(output.ends_with(":\n-2 -3 -2\n 2  3  2\n-2 -3 -2\n\nGeneration 2:\n010\n010\n010\n"));
    let json = home.output("run 010/010/010 --explain --format json");
    assert!(json.contains("\"first_pass\":[[-2,2,-2],[-3,3,-3],[-2,2,-2]]}\n{"), "{json}");
    let (status, output, errors) = home.run("run --size 300x10 --explain", "");
    assert!(status == 1 && output.is_empty() && errors.contains("300x10"), "{errors}");
}

#[test]
fn a_board_of_one_cell_is_a_board() {
    let home = Home::new();
    assert_eq!(home.output("run [[1]] --format original"), "[[0]]\n");
    assert_eq!(home.output("run [[0]]"), "0\n");
}
