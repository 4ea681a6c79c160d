//! Soups by their ids, and objects by their names.

use crate::Home;

#[test]
fn an_id_is_a_soup_but_a_mistyped_name_is_not() {
    let home = Home::new();
    let soup = |pattern: &str| home.output(&format!("run {pattern} -g 0 --format life106"));
    assert_eq!(soup("k_test0"), soup("hashsoup/C1/k_test0/b3s23"));
    assert_eq!(soup("k_test0 --symmetry D8_1"), soup("D8_1/k_test0"));
    assert_eq!(soup("anything --symmetry C2_4"), soup("C2_4/anything"));
    assert_eq!(soup("glider --symmetry C2_4"), soup("glider"));
    for mistake in ["m_wss", "b_heptomno", "r_pentomno", "glidr --symmetry C1", "paperclp"] {
        let (status, _, errors) = home.run(&format!("run {mistake}"), "");
        assert!(status == 1 && errors.contains("did you mean"), "{mistake}: {errors}");
    }
    assert_eq!(home.run("run missing.rle --symmetry C1", "").0, 1);
    assert!(home.run("run --symmetry C3", "").2.contains("C1, C2_1"));
}

#[test]
fn a_soup_under_a_rule_without_a_mirror_is_lifelibs() {
    let home = Home::new();
    for soup in ["hashsoup/C1/k_test0/b2s34h", "C1/k_test0 --rule b2s34h", "k_test0 --rule b2s34h"]
    {
        for (generations, population) in [(1, 129), (10, 75), (1000, 17)] {
            let report = home.output(&format!("run {soup} -g {generations} --format json"));
            assert!(report.contains(&format!("\"population\":{population},")), "{soup}: {report}");
        }
    }
}

#[test]
fn a_symmetry_that_the_rule_lacks_is_refused() {
    for command in ["run", "run k_test0", "search"] {
        let arguments = format!("{command} --rule B2/S34H --symmetry D8_1");
        let (status, _, errors) = Home::new().run(&arguments, "");
        assert!(status != 0 && errors.contains("D8_1 does not suit"), "{command}: {errors}");
    }
}

#[test]
fn the_rule_flag_looks_beside_the_pattern() {
    let home = Home::new();
    home.write("far/dot.rle", "o!");
    let table = "n_states:2\nneighborhood:vonNeumann\nsymmetries:rotate4\n0,1,0,0,0,1";
    for name in ["Mine", "Maze"] {
        home.write(&format!("far/{name}.table"), table);
        assert!(home.output(&format!("run far/dot.rle -g 1 --rule {name}")).contains("bo$3o$bo!"));
    }
    assert_eq!(home.run("run glider --rule Mine", "").0, 2);
}

#[test]
fn a_symmetric_soup_stays_symmetric_on_its_grid() {
    let board = Home::new().output("run --symmetry D4_+1 --seed 3 -g 200 --format grid");
    let rows: Vec<&str> = board.lines().collect();
    assert_eq!((rows[0].len(), rows.len()), (79, 43));
    assert!(board.contains('1') && rows.iter().eq(rows.iter().rev()));
    assert!(rows.iter().all(|row| row.chars().eq(row.chars().rev())));
}

#[test]
fn lifewikis_names_open_and_are_given_but_not_listed() {
    let home = Home::new();
    for (typed, name) in
        [("eater-2", "eater 2"), ("Half_Bakery", "half-bakery"), ("paperclip", "paperclip")]
    {
        assert!(home.output(&format!("identify {typed}")).starts_with(&format!("{name}: still")));
    }
    assert!(!home.output("list").contains("paperclip"));
    assert!(home.output("list paperc").contains("paperclip"));
    assert!(home.output("list --all").lines().count() > 1500);
}

#[test]
fn the_users_patterns_name_what_has_no_name() {
    let home = Home::new();
    let name = |pattern: &str| {
        let report = home.output(&format!("identify {pattern} --json"));
        serde_json::from_str::<serde_json::Value>(&report).unwrap()["name"].clone()
    };
    assert!(name("3o9b2o$12b2o!").is_null());
    // In another phase, and turned.
    home.write("lifescope/patterns/a.rle", "#N pair\x1b[2J\n3o11$b2o$b2o!");
    home.write("lifescope/patterns/b.rle", "#N mine\n2o$2o!");
    home.write("lifescope/patterns/far apart.cells", "OO.........OO\nOO.........OO\n");
    home.write("lifescope/patterns/broken.rle", "x = 1, y = 1\no?!");
    home.write("lifescope/patterns/huge.rle", "o999999999999bo$99999999999o!");
    assert_eq!(name("3o9b2o$12b2o!"), "pair\u{fffd}[2J");
    assert_eq!(name("2o$2o10$2o$2o!"), "far apart");
    assert_eq!(name("2o$2o10$2o$2o! --rule HighLife"), "far apart");
    assert_eq!(name("2o$2o!"), "block");
}
