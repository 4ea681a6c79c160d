//! Makes a finished frame fit for a terminal that does not show Unicode.

use ratatui::buffer::Buffer;

pub(super) fn convert(buffer: &mut Buffer) {
    for character in &mut buffer.content {
        if !character.symbol().is_ascii() {
            let symbol = character.symbol().chars().next().map_or(' ', nearest);
            character.set_char(symbol);
        }
    }
}

fn nearest(symbol: char) -> char {
    match symbol {
        '█' | '▚' => '#',
        '▀' | '°' => '"',
        '▄' => 'o',
        '▓' | '◉' | '▲' | '▼' => '@',
        '▒' => '%',
        '░' => '/',
        '○' => 'O',
        '△' | '↑' => '^',
        '▽' | '↓' => 'v',
        '←' => '<',
        '→' => '>',
        '↗' | '↙' => '/',
        '↖' | '↘' => '\\',
        '∞' => '~',
        '·' | '…' => '.',
        '─' => '-',
        '━' => '=',
        '│' | '┃' => '|',
        // Corners and the other pieces of boxes, and then the other parts of a block.
        '\u{2500}'..='\u{257f}' => '+',
        '\u{2580}'..='\u{259f}' => '#',
        // Braille, by its number of dots.
        '\u{2800}'..='\u{28ff}' => {
            [' ', '.', ':', ':', '*', '*', '#', '#', '#'][(symbol as u8).count_ones() as usize]
        }
        _ => '?',
    }
}
