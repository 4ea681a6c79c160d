//! `lifescope record`

use std::fs::File;
use std::io::BufReader;

use crate::Home;

fn frames(home: &Home, arguments: &str) -> Vec<gif::Frame<'static>> {
    home.output(&format!("record {arguments} -o a.gif"));
    let decoder = gif::Decoder::new(File::open(home.path("a.gif")).unwrap()).unwrap();
    assert_eq!(decoder.repeat(), gif::Repeat::Infinite);
    decoder.into_iter().map(Result::unwrap).collect()
}

#[test]
fn an_oscillator_loops_without_a_seam() {
    let home = Home::new();
    let pixels = |arguments| {
        frames(&home, arguments).into_iter().map(|frame| frame.buffer).collect::<Vec<_>>()
    };
    let (once, twice) = (pixels("pentadecathlon"), pixels("pentadecathlon -g 30"));
    assert_eq!(once.len(), 15);
    assert!(once[0] != once[1] && twice == [once.clone(), once].concat());
}

#[test]
fn the_frame_holds_the_whole_run() {
    let frames = frames(&Home::new(), "glider -g 100 --step 4 --scale 1 --fps 10");
    assert_eq!((frames.len(), frames[0].width, frames[0].delay), (25, 31, 10));
    for frame in frames {
        let mut edges = frame.buffer[..31].iter().chain(frame.buffer.iter().step_by(31));
        assert!(edges.all(|&pixel| pixel == 0) && frame.buffer.iter().any(|&pixel| pixel != 0));
    }
}

#[test]
fn a_png_has_the_colours_of_the_configured_theme_unless_a_flag_says_otherwise() {
    let home = Home::new();
    home.write("lifescope/config.toml", "theme = 'paper'");
    for (flag, background) in [("", [0xfa, 0xf7, 0xf0]), ("--theme plain", [0xff; 3])] {
        home.output(&format!("record block -o a.png --scale 10 {flag}"));
        let decoder = png::Decoder::new(BufReader::new(File::open(home.path("a.png")).unwrap()));
        let reader = decoder.read_info().unwrap();
        assert_eq!(reader.info().size(), (60, 60));
        assert_eq!(reader.info().palette.as_ref().unwrap()[..3], background);
    }
}

#[test]
fn a_png_of_a_late_generation_jumps_there() {
    let home = Home::new();
    home.output("record glider -g 1e15 -o a.png --scale 1");
    let decoder = png::Decoder::new(BufReader::new(File::open(home.path("a.png")).unwrap()));
    assert!(decoder.read_info().unwrap().info().width < 16);
}
