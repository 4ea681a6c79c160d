//! Conway's Game of Life in the terminal. The event loop is in `src/tui/mod.rs`.

fn main() -> std::process::ExitCode {
    lifescope::__private::main()
}
