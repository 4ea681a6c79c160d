//! apgcodes, such as `xq4_153`: a kind and a number, then the cells in extended Wechsler form.
//!
//! That form cuts the pattern into strips of five rows, with `z` between them. Each column of a
//! strip is a digit in base 32. `w`, `x` and `y` plus a digit stand for 2, 3 and 4 or more empty columns.
//!
//! With more states, each cell has a value. The forms of its bits follow one another, lowest
//! first and parted by `_`, as in `xq1_03_3`.

mod read;
mod write;

pub(crate) use read::read;
pub(crate) use read::{is_code_or_address, needs_rule};
pub(crate) use write::encode;
