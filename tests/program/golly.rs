//! Comparisons with Golly. They need Debian's `golly` package: `cargo test -- --ignored`.

use lifescope::{Pattern, Point, read_file};

use crate::Home;

/// Golly's RLE gives no position, so cells are counted from their own top left.
fn shape(pattern: &Pattern) -> Vec<Point> {
    let Some(bounds) = pattern.bounds() else { return Vec::new() };
    let cells: Vec<Point> = pattern.cells_in(bounds).collect();
    let left = cells.iter().map(|cell| cell.x).min().unwrap();
    cells.iter().map(|cell| Point::new(cell.x - left, cell.y - cells[0].y)).collect()
}

fn assert_golly_agrees(home: &Home, file: &str, generations: u64) {
    let algorithm = if file.contains(".mc") { "HashLife" } else { "QuickLife" };
    let target = read_file(home.path(file)).unwrap().pattern.generation() + generations;
    let arguments = format!("-a {algorithm} -q -q -m {target} -o theirs.rle {file}");
    home.command("bgolly").args(arguments.split(' ')).assert().success();
    let theirs = shape(&read_file(home.path("theirs.rle")).unwrap().pattern);
    for engine in ["auto", "tiles", "hashlife"] {
        home.output(&format!("run {file} -g {generations} --engine {engine} -o ours.rle"));
        let ours = read_file(home.path("ours.rle")).unwrap().pattern;
        assert!(shape(&ours) == theirs, "{file} under {} on {engine}", ours.rule());
    }
}

#[test]
#[ignore = "needs bgolly"]
fn soups_evolve_alike_under_any_rule_and_edges() {
    let home = Home::new();
    let grids = [
        "",
        ":P40,30",
        ":T40,30",
        ":T40+7,30",
        ":K40*,30",
        ":K40,30*+1",
        ":C40,30",
        ":S30",
        ":T0,30",
    ];
    let rules = grids
        .iter()
        .flat_map(|grid| ["Life", "B36/S125"].map(|transition| format!("{transition}{grid}")));
    for rule in rules.chain(["B3678/S34678", "B013/S23", "B0123478/S01234678"].map(String::from)) {
        let edges = if rule.contains(':') { "" } else { "--edges none" };
        home.output(&format!("run --seed 7 --rule {rule} {edges} -g 0 -o soup.rle"));
        assert_golly_agrees(&home, "soup.rle", 150);
    }
}

#[test]
#[ignore = "needs bgolly"]
fn golly_reads_what_is_written() {
    let home = Home::new();
    for file in ["a.rle", "a.rle.gz", "a.mc", "a.mc.gz", "a.cells", "a.lif"] {
        home.output(&format!("run acorn -g 700 -o {file}"));
        assert_golly_agrees(&home, file, 800);
    }
}

#[test]
#[ignore = "needs Golly's patterns"]
fn gollys_large_patterns_reach_their_known_populations() {
    let home = Home::new();
    let files = home.command("dpkg").args(["-L", "golly"]).output().unwrap().stdout;
    let files = String::from_utf8(files).unwrap();
    let runs = [
        ("metapixel-galaxy.mc.gz", "-g 2^22", 6_138_530),
        ("p100-H-channel-breeder.rle", "-g 2^30", 226_953_570_277_799u64),
        ("unlimited-novelty.mc", "-g 2^17 --memory 64MiB", 533_272),
    ];
    for (name, flags, population) in runs {
        let path = files.lines().find(|path| path.ends_with(name)).unwrap();
        let json = home.output(&format!("run {path} {flags} --format json"));
        assert!(json.contains(&format!("\"population\":{population},")), "{name}: {json}");
    }
}

#[test]
#[ignore = "needs bgolly"]
fn golly_reads_the_states_that_are_written() {
    let home = Home::new();
    let runs = |text: String| text[text.find("rule = ").unwrap()..].replace('\n', "");
    for rule in ["/2/3", "345/2/4", "345/34/40"] {
        let start = format!("run --seed 7 --rule {rule} --edges none");
        let ours = runs(home.output(&format!("{start} -g 60")));
        for file in ["a.rle", "a.mc"] {
            home.output(&format!("{start} -g 50 -o {file}"));
            let arguments = format!("-a Generations -q -q -m 60 -o theirs.rle {file}");
            home.command("bgolly").args(arguments.split(' ')).assert().success();
            assert!(runs(home.output("run theirs.rle -g 0")) == ours, "{file} under {rule}");
        }
    }
}
