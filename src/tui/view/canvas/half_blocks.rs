//! Two cells to a character, one above the other, each with a colour of its own.

use super::glyph::{Glyph, plain_mark, state_letter};
use crate::render::dot::{Dot, Mark};
use crate::tui::styles::Styles;

#[inline]
pub(super) fn glyph(upper: Dot, lower: Dot, styles: &Styles) -> Glyph {
    if upper.mark == Mark::Cursor || lower.mark == Mark::Cursor {
        return cursor(upper, lower, styles);
    }
    if styles.is_plain || styles.is_ascii {
        // Only the symbol tells the halves apart, so there is no trail and one colour.
        let shown = if upper.is_solid() { upper } else { lower };
        let colour = if shown.is_solid() { styles.colour(shown) } else { styles.grid_lines };
        return Glyph::new(symbol_alone(upper, lower), colour, styles.background);
    }
    // Looked up, because a branch on the cells of a soup goes wrong half of the time.
    let (top, bottom) = (styles.colour(upper), styles.colour(lower));
    let is_uniform = (upper.is_solid() == lower.is_solid()) & (top == bottom);
    let is_low = usize::from(!upper.is_solid() & lower.is_solid());
    let symbols = [['▀', '▄'][is_low], [' ', '█'][usize::from(upper.is_solid())]];
    Glyph::new(symbols[usize::from(is_uniform)], [top, bottom][is_low], [bottom, top][is_low])
}

/// Points at its half, and is filled if that cell is alive.
fn cursor(upper: Dot, lower: Dot, styles: &Styles) -> Glyph {
    let (symbol, other) = if upper.mark == Mark::Cursor {
        (if upper.shade.is_alive() { '▲' } else { '△' }, lower)
    } else {
        (if lower.shade.is_alive() { '▼' } else { '▽' }, upper)
    };
    Glyph::new(symbol, styles.mark(Mark::Cursor), styles.colour(other))
}

fn symbol_alone(upper: Dot, lower: Dot) -> char {
    // A cell in state 1 shows rather than the letter of the other.
    let is_block = |dot: Dot| dot.shade.is_alive() && state_letter(dot).is_none();
    let (top, bottom) = (is_block(upper), is_block(lower));
    let cells = [' ', '▀', '▄', '█'][usize::from(top) + 2 * usize::from(bottom)];
    match (upper.mark, lower.mark) {
        (Mark::Ghost, Mark::Ghost) => '▒',
        (Mark::Ghost, _) => '°',
        (_, Mark::Ghost) => '.',
        (Mark::Outside | Mark::Selected, _) | (_, Mark::Outside | Mark::Selected)
            if top || bottom =>
        {
            cells
        }
        // The letter of a live cell's period shows rather than that of a dead one's.
        (_, Mark::Period(_)) if bottom && !top => plain_mark(lower).unwrap_or(cells),
        (Mark::Period(_), _) if top && !bottom => plain_mark(upper).unwrap_or(cells),
        _ => {
            let letter =
                if top || bottom { None } else { state_letter(upper).or(state_letter(lower)) };
            plain_mark(upper).or(plain_mark(lower)).or(letter).unwrap_or(cells)
        }
    }
}
