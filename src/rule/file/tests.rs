use std::fmt::Write;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use super::*;
use crate::rule::Rule;

const HEADER: &str = "n_states:3\nneighborhood:vonNeumann\nsymmetries:none\n";

/// A cell takes the state of the one to its west.
const TREE: &str = "num_states=2\nnum_neighbors=4\nnum_nodes=9\n\
    1 0 0\n2 0 0\n3 1 1\n1 1 1\n2 3 3\n3 4 4\n4 2 5\n4 2 2\n5 6 6\n";

fn read(text: &str) -> &'static RuleFile {
    RuleFile::read("Test", text).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

fn cross([centre, north, east, south, west]: [u8; 5]) -> [u8; 9] {
    [0, north, 0, west, centre, east, 0, south, 0]
}

#[test]
fn a_tree_asks_for_its_cells_in_gollys_order() {
    let tree = read(TREE);
    assert_eq!(tree.next_state(cross([0, 0, 0, 0, 1])), 1);
    assert_eq!(tree.next_state(cross([1, 1, 1, 1, 0])), 0);
    assert!(tree.respects(|x, y| (x, -y)) && !tree.respects(|x, y| (-x, y)));
}

#[test]
fn a_table_may_be_written_in_several_ways() {
    for lines in [
        "0,1,2,0,0,2",
        "012002 # why",
        "012002;",
        "n_states:3 (three)\nvar a={1]\n0,a,2),0,0,2;",
        "0,{1,2},{ 2 },0,0,2",
        "var a={0}\n0,1,{a,2},{a},{0,1},2",
        "0 1\t2, 0,0,2,1,1",
        "var a={0}\nvar a = { 2 }\n0,1,a,0,0,a",
        "var a={2}\nvar A={0,a}\n0,1,A,0,0,a\n0,1,2,0,0,1",
    ] {
        for line_end in ["\n", "\r\n", "\r"] {
            let table = read(&format!("{HEADER}{lines}").replace('\n', line_end));
            assert_eq!(table.next_state(cross([0, 1, 2, 0, 0])), 2, "{lines}");
            assert_eq!(table.next_state(cross([1, 1, 2, 0, 0])), 1, "{lines}");
        }
    }
}

#[test]
fn the_first_of_a_table_and_a_tree_holds() {
    assert_eq!(read(&format!("@RULE Test\n@TREE\n{TREE}@TABLE\n{HEADER}")).states(), 2);
    assert_eq!(read(&format!("@RULE Test\n@TABLE\n{HEADER}@TREE\n{TREE}")).states(), 3);
}

#[test]
fn the_kept_text_gives_the_same_rule() {
    for text in [HEADER, TREE, &format!("# note\n@RULE Other\n\x1b[2J\n@TABLE\r\n{HEADER}\n\n")] {
        let file = read(text);
        assert!(file.text().starts_with("@RULE Test\n") && !file.text().contains('\x1b'));
        assert_eq!(read(file.text()), file);
    }
}

#[test]
fn colours_apply_in_order_and_names_are_printable() {
    let file = read(
        "@TABLE\nn_states:5\nneighborhood:Moore\nsymmetries:none\n\
         @COLORS\n0 0 0 30 60 100 a gradient\n3 1 2 3 dark\n9 1 1 1\n\
         @ICONS\n1 7 7 7\n@NAMES\n1 electron head\n2 \x1b[2J",
    );
    let colours = [None, Some([0, 0, 0]), Some([10, 20, 33]), Some([1, 2, 3]), Some([30, 60, 100])];
    assert_eq!([0, 1, 2, 3, 4].map(|state| file.colour(state)), colours);
    let names = [Some("electron head"), Some("\u{fffd}[2J"), None];
    assert_eq!([1, 2, 3].map(|state| file.state_name(state)), names);
}

#[test]
fn a_mistake_names_its_line() {
    let table = |lines: &str| format!("@RULE Test\n@TABLE\n{HEADER}{lines}");
    for (text, line, cause) in [
        (table("0,1,0,0,0,3"), Some(6), "no state 3"),
        (table("\n0,1,0,0,1"), Some(7), "6 entries"),
        (table("0,1,b,0,0,1"), Some(6), "neither"),
        (table("0,1,0,0,0,{1,2}"), Some(6), "output"),
        (table("0,1,0,0,0,{1"), Some(6), "{1,2}"),
        (table("var a={}"), Some(6), "var a="),
        (table("var a={1,2}\n0,1,0,0,0,a"), Some(7), "output"),
        (table("n_states:257"), Some(6), "2 to 256"),
        (table("symmetries:rotate8"), Some(6), "rotate8"),
        (table("neighborhood:Margolus"), Some(6), "Margolus"),
        (table("0,0,0,0,0,1"), None, "empty space"),
        (table(&"#".repeat(16 << 20)), None, "16 MiB"),
        ("@RULE Test\n@COLORS".into(), None, "neither"),
        (TREE.replace("4 2 5", "4 2 4"), Some(10), "level 3"),
        (TREE.replace("1 1 1", "1 1 2"), Some(7), "no state 2"),
        (TREE.replace("5 6 6", ""), None, "8 nodes"),
    ] {
        let error = RuleFile::read("Test", &text).unwrap_err();
        assert!(error.line == line && error.cause.contains(cause), "{error}, not {cause}");
    }
    for name in ["", "../up", "a\\b", "a:T5", "a,", "a\nb"] {
        assert!(RuleFile::read(name, HEADER).is_err(), "{name}");
    }
}

#[test]
fn a_table_that_would_be_vast_is_refused() {
    let all: Vec<_> = (0..256).map(|state| state.to_string()).collect();
    let text = format!(
        "n_states:256\nneighborhood:Moore\nsymmetries:none\nvar a={{{}}}\n\
         var b={{a}}\nvar c={{a}}\nvar d={{a}}\n1,a,a,b,b,c,c,d,d,2",
        all.join(",")
    );
    let error = RuleFile::read("Test", &text).unwrap_err();
    assert!(error.line == Some(8) && error.cause.contains("expands"), "{error}");
}

#[test]
fn a_rule_file_wins_over_a_name_but_not_over_a_notation() {
    for spelling in ["WireWorld", "wireworld", "x4xwireworld"] {
        let rule: Rule = format!("{spelling}:T9,9").parse().unwrap();
        assert_eq!(rule.to_string(), "WireWorld:T9,9");
    }
    // Golly's ant numbers its states differently.
    assert!("Langtons-Ant".parse::<Rule>().is_err());

    let find = |name: &str| Ok(crate::rule::Transition::from_rule_text(name, TREE).unwrap());
    for notation in ["Life", "B3/S23", "LifeHistory", "b3s23super"] {
        assert_eq!(Rule::parse_with(notation, &find), notation.parse());
    }
    for name in ["Banks-I", "B3-tree", "W111", "Maze", "2x2", "tlifeHistory", "JvN29", "B4/S3L"] {
        let file = Rule::parse_with(name, &find).unwrap().transition().file();
        assert_eq!(file.unwrap().name(), name);
    }
}

#[test]
fn the_built_in_rules_follow_their_definitions() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut check = |name, definition: fn([u8; 9]) -> u8| {
        let file = built_in(name).unwrap();
        for _ in 0..3000 {
            let cells = [0; 9].map(|_| random.random_range(0..file.states()) as u8);
            assert_eq!(file.next_state(cells), definition(cells), "{name} {cells:?}");
        }
    };
    check("WireWorld", |cells| match (cells[4], cells.iter().filter(|&&cell| cell == 1).count()) {
        (0, _) => 0,
        (1, _) => 2,
        (3, 1 | 2) => 1,
        _ => 3,
    });
    check("TopplingSand", |cells| {
        cells[4] % 4 + [1, 3, 5, 7].map(|side| cells[side] / 4).iter().sum::<u8>()
    });
    check("SumModThree", |cells| (cells[1] + cells[3] + cells[5] + cells[7]) % 3);
}

#[test]
fn a_damaged_file_is_read_or_refused_in_printable_words() {
    const PIECES: &[&str] =
        &["\n", "@", "@TREE\n", ",", ":", "=", "0", "9", "256", "var ", "é", "\x1b", "#", " ", ""];
    let mut random = Xoshiro256PlusPlus::seed_from_u64(2);
    let originals = [TREE, built_in("WireWorld").unwrap().text(), &format!("{HEADER}012002")];
    for _ in 0..1500 {
        let original = originals.choose(&mut random).unwrap();
        let mut pieces: Vec<_> = original.split_inclusive(|_| true).collect();
        for _ in 0..random.random_range(1..4) {
            let place = random.random_range(0..pieces.len());
            pieces[place] = PIECES.choose(&mut random).unwrap();
        }
        match RuleFile::read("Test", &pieces.concat()) {
            Ok(file) => {
                assert!(u16::from(file.next_state(random.random())) < file.states());
                assert_eq!(read(file.text()), file);
            }
            Err(error) => assert!(!error.to_string().contains(char::is_control), "{error:?}"),
        }
    }
}

/// A table that is matched by trying every binding and every order of the neighbours.
struct NaiveTable {
    /// The values of the variables `a`, `b` and so on. An entry from 3 up is one of these.
    variables: Vec<Vec<u8>>,
    lines: Vec<Vec<u8>>,
}

impl NaiveTable {
    fn random(cell_count: usize, random: &mut Xoshiro256PlusPlus) -> Self {
        let mut variables = vec![vec![0, 1, 2]; 8];
        for values in &mut variables {
            values.shuffle(random);
            values.truncate(random.random_range(2..=3));
        }
        // The first line keeps empty space empty.
        let mut lines = vec![vec![0; cell_count + 1]];
        for _ in 0..6 {
            let mut line: Vec<u8> = (0..cell_count).map(|_| random.random_range(0..11)).collect();
            line.push(*line.choose(random).unwrap());
            lines.push(line);
        }
        Self { variables, lines }
    }

    fn text(&self, neighbourhood: &str, symmetry: &str) -> String {
        let list = |entries: &[u8]| {
            let words = entries.iter().map(|&entry| char::from(b"012abcdefgh"[usize::from(entry)]));
            words.map(String::from).collect::<Vec<_>>().join(",")
        };
        let mut text = format!("n_states:3\nneighborhood:{neighbourhood}\nsymmetries:{symmetry}\n");
        for (name, values) in ('a'..).zip(&self.variables) {
            writeln!(text, "var {name}={{{}}}", list(values)).unwrap();
        }
        text + &self.lines.iter().map(|line| list(line)).collect::<Vec<_>>().join("\n")
    }

    /// `rings` holds the neighbours in each order that the symmetry allows.
    fn next_state(&self, centre: u8, rings: &[Vec<u8>]) -> u8 {
        let matches = |entry: u8, state: u8| match entry.checked_sub(3) {
            Some(variable) => self.variables[usize::from(variable)].contains(&state),
            None => entry == state,
        };
        for line in self.lines.iter().flat_map(|line| self.bindings(line)) {
            let fits = |ring: &Vec<u8>| line[1..].iter().zip(ring).all(|(&e, &s)| matches(e, s));
            if matches(line[0], centre) && rings.iter().any(fits) {
                return line[line.len() - 1];
            }
        }
        centre
    }

    fn bindings(&self, line: &[u8]) -> Vec<Vec<u8>> {
        let is_bound = |name: &u8| line.iter().filter(|&entry| entry == name).count() > 1;
        let Some(last) = (3..11).rfind(is_bound) else { return vec![line.to_vec()] };
        let with = |&value: &u8| {
            let replaced = line.iter().map(|&entry| if entry == last { value } else { entry });
            self.bindings(&replaced.collect::<Vec<_>>())
        };
        self.variables[usize::from(last - 3)].iter().flat_map(with).collect()
    }
}

fn arrangements(ring: &[u8], symmetry: &str) -> Vec<Vec<u8>> {
    if symmetry == "permute" && ring.len() > 1 {
        let mut all = Vec::new();
        for first in (0..3).filter_map(|state| ring.iter().position(|&cell| cell == state)) {
            let mut rest = ring.to_vec();
            let first = rest.remove(first);
            all.extend(
                arrangements(&rest, symmetry).iter().map(|rest| [&[first], &rest[..]].concat()),
            );
        }
        return all;
    }
    let turns = symmetry.chars().find_map(|c| c.to_digit(10)).unwrap_or(1) as usize;
    let mut all = Vec::new();
    for turn in 0..turns {
        let mut turned = ring.to_vec();
        turned.rotate_left(turn * ring.len() / turns);
        all.push(turned.clone());
        if symmetry.contains("reflect") {
            // The north stays, if there is one.
            turned[usize::from(ring.len() > 2)..].reverse();
            all.push(turned);
        }
    }
    all
}

#[test]
fn the_lookup_agrees_with_a_naive_reading_of_random_tables() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(3);
    let square = "rotate4 rotate4reflect reflect_horizontal";
    for (neighbourhood, ring, symmetries) in [
        ("Moore", &[1, 2, 5, 8, 7, 6, 3, 0][..], &*format!("{square} rotate8 rotate8reflect")),
        ("vonNeumann", &[1, 5, 7, 3], square),
        ("hexagonal", &[1, 5, 8, 7, 3, 0], "rotate2 rotate3 rotate6 rotate6reflect"),
        ("oneDimensional", &[3, 5], "reflect"),
    ] {
        for symmetry in symmetries.split(' ').chain(["none", "permute"]) {
            for _ in 0..4 {
                let naive = NaiveTable::random(ring.len() + 1, &mut random);
                let file = read(&naive.text(neighbourhood, symmetry));
                for _ in 0..25 {
                    let cells = [0; 9].map(|_| random.random_range(0..3));
                    let ring: Vec<u8> = ring.iter().map(|&cell: &usize| cells[cell]).collect();
                    let expected = naive.next_state(cells[4], &arrangements(&ring, symmetry));
                    assert_eq!(file.next_state(cells), expected, "{cells:?}\n{}", file.text());
                }
            }
        }
    }
}

#[test]
fn gollys_own_rules_are_read_where_it_is_installed() {
    let Ok(folder) = std::fs::read_dir("/usr/share/golly/Rules") else { return };
    let mut random = Xoshiro256PlusPlus::seed_from_u64(4);
    for path in folder.map(|entry| entry.unwrap().path()).filter(|path| path.is_file()) {
        let name = path.file_stem().unwrap().to_str().unwrap();
        let text = String::from_utf8_lossy(&std::fs::read(&path).unwrap()).into_owned();
        let gollys = RuleFile::read(name, &text).unwrap_or_else(|error| panic!("{name}: {error}"));
        if let Some(ours) = built_in(name) {
            for _ in 0..5000 {
                let cells = [0; 9].map(|_| random.random_range(0..ours.states()) as u8);
                assert_eq!(ours.next_state(cells), gollys.next_state(cells), "{name}");
            }
        }
    }
}

#[test]
fn past_the_allowance_only_the_rules_that_are_kept_can_be_read() {
    use super::{Allowance, RuleFile};

    let allowance = Allowance::new(100_000);
    let read = |number: usize, table: &str| {
        let text = format!("@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:none\n{table}");
        RuleFile::read_within(&format!("Kept{number}"), &text, &allowance)
    };
    let first = read(0, "010001").unwrap();
    for number in 1..100 {
        assert_eq!(read(0, "010001"), Ok(first));
        assert!(!read(number, "01000x").unwrap_err().cause.contains("256 MiB"));
    }
    let kept = (1..100).take_while(|&number| read(number, "010001").is_ok()).count();
    // A table's sets of one state take 8 KiB alone.
    assert!((3..12).contains(&kept), "{kept}");
    assert!(read(100, "010001").unwrap_err().cause.contains("256 MiB"));
    assert_eq!(read(0, "010001"), Ok(first));
}
