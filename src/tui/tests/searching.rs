//! Searching soups on the screen.

use std::sync::Arc;
use std::time::Duration;

use super::script::Cue;
use super::{Input, User};
use crate::analysis::search::{Behaviour, Find, Findings, LongLived};
use crate::rule::Transition;
use crate::tui::commands::search;
use crate::tui::overlay::Overlay;
use crate::tui::overlay::findings::{FindingsList, Report};
use crate::{Interrupt, Settings, identify};

fn list(user: &User) -> &FindingsList {
    let Some(Overlay::Findings(list)) = &user.app.overlay else { panic!("{}", user.screen()) };
    list
}

fn soups_done(user: &User) -> u64 {
    list(user).report.as_ref().map_or(0, |report| report.findings.soups)
}

fn searches_until(user: &mut User, is_done: impl Fn(&User) -> bool) {
    for _ in 0..400 {
        if is_done(user) {
            return;
        }
        user.follows([Cue::ReportSearch]);
    }
    panic!("{}", user.screen());
}

/// Each soup is numbered by its object's count, or by the generation at which it settles.
fn receives(user: &mut User, census: &[(&str, u64)], longest: &[u64], explodes: bool) {
    let find = |&(apgcode, count): &(&str, u64)| Find {
        apgcode: apgcode.to_owned(),
        name: None,
        behaviour: Behaviour::of(apgcode, Transition::LIFE),
        count,
        soup: count,
    };
    let findings = Findings {
        soups: 5000,
        census: census.iter().map(find).collect(),
        longest: longest.iter().map(|&soup| LongLived { soup, settles_at: soup }).collect(),
        explodes,
        limit: None,
    };
    let report = Report {
        findings: Arc::new(findings),
        time: Duration::from_secs(2),
        is_finished: explodes,
    };
    search::searched(&mut user.app, report);
    user.sends([Input::FocusGained]);
}

#[test]
fn enter_goes_to_the_object_of_a_row_and_the_search_goes_on_when_reopened() {
    let mut user = User::opening("glider");
    let glider = user.pattern();
    user.presses("/").sees("Search of C1 soups in B3/S23");
    searches_until(&mut user, |user| list(user).census().len() > 1);
    user.sees(" a second").presses("Down");
    let done = soups_done(&user);
    let soup = list(&user).plan.pattern(list(&user).census()[1].soup);
    let name = list(&user).census()[1].name.clone().unwrap();

    user.presses("Enter").sees("/ goes back").sees("1 of ");
    let object = user.pattern().excerpt(user.app.selected().unwrap());
    let identity = identify(&object, 100, Settings::default(), &Interrupt::default()).unwrap();
    assert_eq!(identity.name, Some(name));
    assert_eq!(user.presses("u").pattern().cells, soup.cells);
    assert_eq!(user.script.running_tasks(), 0);
    assert_eq!(user.presses("u").pattern(), glider);

    user.presses("/");
    assert_eq!((soups_done(&user), list(&user).selected), (done, 1));
    searches_until(&mut user, |user| soups_done(user) > done);
    user.presses("Ctrl-C");
    assert!(user.app.has_quit());
    assert_eq!(user.script.running_tasks(), 0);
}

#[test]
fn the_selection_stays_on_its_row_while_the_tally_changes() {
    let mut user = User::opening("glider");
    user.presses("/ Enter Tab End");
    receives(&mut user, &[("xs4_33", 9), ("xp2_7", 8)], &[300, 200, 100], false);
    user.sees("5,000 soups  2,500 a second").presses("Down");
    receives(&mut user, &[("xp2_7", 20), ("xq4_153", 15), ("xs4_33", 10)], &[300, 200, 100], false);
    assert_eq!(list(&user).selected_soup(), Some(20));
    assert_eq!(list(user.presses("End")).selected_soup(), Some(10));
    user.presses("Tab Down");
    receives(&mut user, &[("xp2_7", 30)], &[700, 600, 500], false);
    assert_eq!(list(&user).selected_soup(), Some(200));
    for (width, height) in [(1, 1), (20, 5), (200, 60)] {
        user.sends([Input::Resize(width, height)]);
    }
    user.sees("700").sees("xp2_7");
}

#[test]
fn the_rows_say_what_each_object_does_and_can_be_narrowed() {
    let previewed = |user: &User| list(user).preview().unwrap().pattern.population();
    let mut user = User::opening("pulsar");
    user.presses("/");
    receives(&mut user, &[("xs4_33", 9), ("xp2_7", 8)], &[300], false);
    assert_eq!(previewed(user.sees("still life").sees("p2 oscillator")), 4);
    user.presses("Right").sees("no ships so far");
    receives(&mut user, &[("xs4_33", 9), ("xp2_7", 8), ("xq4_6frc", 2)], &[300], false);
    user.sees("p4 ship, c/2 orthogonal").does_not_see("xs4_33").does_not_see("xp2_7");
    assert_eq!((previewed(&user), list(&user).selected_soup()), (12, Some(2)));
    assert_eq!(previewed(user.presses("Right").sees("xp2_7").does_not_see("xq4_6frc")), 3);
    user.presses("Left Left").sees("xs4_33").sees("xq4_6frc");
}

#[test]
fn another_rule_or_symmetry_begins_another_search() {
    let mut user = User::opening("glider");
    user.presses("/");
    receives(&mut user, &[("xs4_33", 9)], &[], false);
    user.presses("Esc")
        .answers("R", "B36/S23")
        .presses("/")
        .sees("in B36/S23")
        .does_not_see("xs4_33");
    user.presses("Esc")
        .answers(":", "symmetry")
        .presses("End Enter /")
        .sees("Search of D8_4 soups");
}

#[test]
fn a_rule_that_cannot_be_searched_is_said_to_be_so() {
    let mut user = User::opening("glider");
    user.presses("/");
    receives(&mut user, &[], &[], true);
    user.sees("this rule explodes").presses("Esc /").sees("this rule explodes");
    assert_eq!(user.script.running_tasks(), 0);
    user.presses("Esc").answers("R", "/2/3").presses("/").sees("states");
    assert!(user.app.overlay.is_none());
}
