//! What a file holds that would not be written back in its own format.

/// How many line numbers are spelled out.
const MOST_LINES_NAMED: usize = 3;

#[derive(Default)]
pub(crate) struct Losses {
    first_skipped_lines: Vec<usize>,
    last_skipped_line: usize,
    skipped_line_count: usize,
    others: Vec<&'static str>,
}

impl Losses {
    /// Lines must be given in order. One may be given twice.
    pub(crate) fn add_text_on(&mut self, line: usize) {
        if line == self.last_skipped_line {
            return;
        }
        self.last_skipped_line = line;
        self.skipped_line_count += 1;
        if self.first_skipped_lines.len() < MOST_LINES_NAMED {
            self.first_skipped_lines.push(line);
        }
    }

    /// `what` is a noun phrase for the user.
    pub(crate) fn add(&mut self, what: &'static str) {
        if !self.others.contains(&what) {
            self.others.push(what);
        }
    }

    pub(super) fn phrases(&self) -> Vec<String> {
        let others = self.others.iter().map(|&what| what.to_owned());
        self.skipped_text().into_iter().chain(others).collect()
    }

    pub(super) fn skipped_text(&self) -> Option<String> {
        let mut lines: Vec<String> =
            self.first_skipped_lines.iter().map(usize::to_string).collect();
        if self.skipped_line_count > lines.len() {
            lines.push(format!("{} more", self.skipped_line_count - lines.len()));
        }
        let last = lines.pop()?;
        if lines.is_empty() {
            return Some(format!("the text on line {last}"));
        }
        Some(format!("the text on lines {} and {last}", lines.join(", ")))
    }
}
