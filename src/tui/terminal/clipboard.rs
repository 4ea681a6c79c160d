//! The system's clipboard, through whichever program the desktop has for it.

use std::env;
use std::io::Write;
use std::process::{Command, Stdio};

/// Tells whether a program took the text. This can be slow, so it is not for the loop's thread.
pub(super) fn copy(text: &str) -> bool {
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    // Over SSH, this machine's own clipboard is not the user's. A forwarded display is.
    let is_local = !is_set("SSH_TTY");
    if is_set("TMUX") {
        // This reaches the outer terminal even though tmux by default drops OSC 52.
        feed(&["tmux", "load-buffer", "-w", "-"], text);
    }
    let programs: [(bool, &[&str]); 5] = [
        (is_set("WAYLAND_DISPLAY"), &["wl-copy"]),
        (is_set("DISPLAY"), &["xclip", "-selection", "clipboard"]),
        (is_set("DISPLAY"), &["xsel", "--input", "--clipboard"]),
        (is_local && cfg!(target_os = "macos"), &["pbcopy"]),
        (is_local && (cfg!(windows) || is_set("WSL_DISTRO_NAME")), &["clip.exe"]),
    ];
    programs.into_iter().any(|(applies, command)| applies && feed(command, text))
}

/// The text goes to the program's standard input, never to a shell.
fn feed(command: &[&str], text: &str) -> bool {
    let started = Command::new(command[0])
        .args(&command[1..])
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn();
    let Ok(mut program) = started else { return false };
    let is_written =
        program.stdin.take().is_some_and(|mut input| input.write_all(text.as_bytes()).is_ok());
    program.wait().is_ok_and(|status| status.success()) && is_written
}
