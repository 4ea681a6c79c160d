//! The opening view and pace that a LifeViewer script asks for, as in `[[ ZOOM 8 GPS 30 ]]`.
//!
//! `X` and `Y` are cells from the pattern's centre. `ZOOM` is pixels to a cell, and -4 is a quarter.
//! Values out of range, and everything from the first `T`, `PAUSE` or `POI` on, are ignored.

use crate::geometry::Rect;
use crate::pattern::Pattern;

const LEAST_ZOOM: f64 = 1.0 / 32.0;
const MOST_ZOOM: f64 = 64.0;
const MOST_GPS: u32 = 50_000;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct ViewerScript {
    /// The column of the cell in the centre of the view.
    pub(crate) x: Option<i64>,
    /// Its row.
    pub(crate) y: Option<i64>,
    /// Pixels for each cell.
    pub(crate) zoom: Option<f64>,
    /// Steps a second.
    pub(crate) gps: Option<u32>,
    /// Generations in each step.
    pub(crate) step: Option<u64>,
}

impl ViewerScript {
    /// A script counts `X` and `Y` from the centre of the cells, so `pattern` must not have run yet.
    pub(crate) fn of(pattern: &Pattern) -> Self {
        let centre = pattern.cells.bounds().map(Rect::centre).unwrap_or_default();
        let columns = Rect::WORLD.left..=Rect::WORLD.right;
        let rows = Rect::WORLD.top..=Rect::WORLD.bottom;
        let mut script = Self::default();
        let mut words = script_words(pattern.comments()).into_iter().peekable();
        while let Some(command) = words.next() {
            let value = words.peek().copied().unwrap_or_default();
            match command.to_ascii_uppercase().as_str() {
                "X" => {
                    script.x =
                        position(centre.x, value).filter(|x| columns.contains(x)).or(script.x)
                }
                "Y" => {
                    script.y = position(centre.y, value).filter(|y| rows.contains(y)).or(script.y)
                }
                "ZOOM" | "Z" => script.zoom = zoom(value).or(script.zoom),
                "GPS" => script.gps = gps(value).or(script.gps),
                "STEP" => script.step = step(value).or(script.step),
                // These take a name, which may look like a command.
                "PASTE" | "PASTEMODE" | "RLE" | "THEME" => _ = words.next(),
                // What follows a waypoint or a point of interest is for later.
                "T" | "PAUSE" | "POI" | "POIADD" => break,
                _ => {}
            }
        }
        script
    }
}

/// The start of the comments as one paragraph for people to read, without any script.
pub(crate) fn prose(comments: &[String]) -> String {
    const MOST_WORDS: usize = 400;
    const LONGEST_WORD: usize = 200;
    let mut is_in_script = false;
    let is_prose = |&word: &&str| {
        let was_in_script = is_in_script;
        is_in_script = word == "[[" || (is_in_script && word != "]]");
        !was_in_script && !is_in_script && word.len() <= LONGEST_WORD
    };
    let words = comments.iter().flat_map(|comment| comment.split_whitespace());
    words.filter(is_prose).take(MOST_WORDS).collect::<Vec<_>>().join(" ")
}

/// The words between each `[[` and its `]]`. Of a quoted text, only the first word is left.
fn script_words(comments: &[String]) -> Vec<&str> {
    let mut words = Vec::new();
    let mut open_script: Option<Vec<&str>> = None;
    let mut is_in_quotes = false;
    for word in comments.iter().flat_map(|comment| comment.split_whitespace()) {
        match &mut open_script {
            None if word == "[[" => open_script = Some(Vec::new()),
            None => {}
            Some(_) if is_in_quotes => is_in_quotes = !ends_quotation(word),
            Some(script) if word == "]]" => {
                words.append(script);
                open_script = None;
            }
            Some(script) => {
                is_in_quotes = word.strip_prefix('"').is_some_and(|rest| !ends_quotation(rest));
                script.push(word);
            }
        }
    }
    words
}

fn ends_quotation(word: &str) -> bool {
    word.ends_with('"') && !word.ends_with("\\\"")
}

fn position(centre: i64, offset: &str) -> Option<i64> {
    let offset = offset.parse::<f64>().ok().filter(|offset| offset.abs() < i64::MAX as f64)?;
    centre.checked_add(offset.round() as i64)
}

/// `-4` is four cells to a pixel.
fn zoom(value: &str) -> Option<f64> {
    let value: f64 = value.parse().ok()?;
    let pixels = if value <= -1.0 { -1.0 / value } else { value };
    (LEAST_ZOOM..=MOST_ZOOM).contains(&pixels).then_some(pixels)
}

fn gps(value: &str) -> Option<u32> {
    value.parse().ok().filter(|rate| (1..=MOST_GPS).contains(rate))
}

fn step(value: &str) -> Option<u64> {
    value.parse().ok().filter(|&generations| generations > 0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::pattern;

    /// Of cells whose centre is at 101,50.
    fn script(above: &str, below: &str) -> ViewerScript {
        ViewerScript::of(&pattern(&format!("#CXRLE Pos=100,50\n{above}\nx = 3, y = 1\n3o!{below}")))
    }

    #[test]
    fn scripts_span_lines_and_may_follow_the_cells() {
        let read =
            script("#C [[ x 10 Y\n#C -4.2 ]] X 7 [[ Z -4 ]]", " [[ GPS 20 ]]\n#C [[ STEP 30 ]]");
        let expected = ViewerScript {
            x: Some(111),
            y: Some(46),
            zoom: Some(0.25),
            gps: Some(20),
            step: Some(30),
        };
        assert_eq!(read, expected);
    }

    #[test]
    fn a_script_is_no_part_of_the_prose() {
        let comments = ["A gun. [[ ZOOM 4", "GPS 9 ]] It fires."].map(str::to_owned);
        assert_eq!(prose(&comments), "A gun. It fires.");
    }

    #[test]
    fn nothing_else_is_taken_for_a_setting() {
        for other in [
            r#"[[ LABEL 1 2 4 "at \" X 5 ]] [[ Y 2 " TITLE "STEP" 3 ]]"#,
            "[[ RLE x 3o! PASTE x 10 20 PASTEMODE Y 3 STOP 5 THUMBSIZE 2 THUMBZOOM 4 ]]",
            "[[ T 100 ZOOM 4 ]] [[ X 3 ]]",
            "[[ PAUSE 2 GPS 5 ]]",
            "[[ POI X 5 ]]",
            "[[ X 1e300 Y nan ZOOM 0 Z -0.5 Z inf GPS 0 GPS 99999 STEP 0 STEP -1 STEP ]]",
            "see [[X 5]] and [[ Y 5",
        ] {
            let read = script(&format!("#C [[ GPS 9 ]] {other}"), "");
            assert_eq!(read, ViewerScript { gps: Some(9), ..ViewerScript::default() }, "{other}");
        }
    }
}
