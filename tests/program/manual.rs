//! Runs the examples in the README and in `docs/`.

#![cfg(unix)]

use std::fs;
use std::path::Path;

use crate::{BINARY, Home};

fn pages() -> Vec<String> {
    let docs = fs::read_dir("docs").unwrap().map(|entry| entry.unwrap().path());
    let pages = docs.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    pages.chain(["README.md".into()]).map(|path| fs::read_to_string(path).unwrap()).collect()
}

fn blocks(language: &str) -> Vec<String> {
    let of_page = |page: &String| {
        let fenced = page.split("```").skip(1).step_by(2);
        fenced
            .filter_map(|block| Some(block.strip_prefix(language)?.to_owned()))
            .collect::<Vec<_>>()
    };
    pages().iter().flat_map(of_page).collect()
}

#[test]
fn each_console_example_prints_what_is_shown() {
    let folder = Path::new(BINARY).parent().unwrap().display();
    let path = format!("{folder}:{}", std::env::var("PATH").unwrap());
    assert!(blocks("console").len() >= 2);
    for block in blocks("console") {
        let home = Home::new();
        for example in block.split("\n$ ").skip(1) {
            let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
            let script = format!("{command} 2>&1");
            let output =
                home.command("sh").env("PATH", &path).args(["-c", &script]).output().unwrap();
            assert_eq!(
                String::from_utf8_lossy(&output.stdout).trim_end(),
                shown.trim_end(),
                "{command}"
            );
        }
    }
}

#[test]
fn the_command_line_page_names_every_flag() {
    let (home, page) = (Home::new(), fs::read_to_string("docs/command-line.md").unwrap());
    for command in ["", "run", "info", "identify", "record"] {
        let help = home.output(&format!("{command} -h"));
        let flags = help.split([' ', ',', '\n']).filter(|word| word.starts_with("--"));
        flags.for_each(|flag| assert!(page.contains(flag), "{flag}"));
    }
}

#[test]
fn the_example_configuration_works() {
    let home = Home::new();
    home.write("lifescope/config.toml", &blocks("toml")[0]);
    let mut terminal = crate::terminal::Terminal::running(&home, "lifescope");
    terminal.shows("30/s").shows("wrap").shows("Ctrl-Q quit").types("\x11");
    assert_eq!(terminal.exit_status(), 0);
}
