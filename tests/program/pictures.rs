//! `lifescope record`

use std::fs::File;
use std::io::BufReader;

use crate::Home;

/// A frame as a viewer shows it.
#[derive(Clone)]
struct Picture {
    width: usize,
    pixels: Vec<u8>,
    delay: u16,
}

impl PartialEq for Picture {
    fn eq(&self, other: &Self) -> bool {
        (self.width, &self.pixels) == (other.width, &other.pixels)
    }
}

impl Picture {
    fn height(&self) -> usize {
        self.pixels.len() / self.width
    }
}

fn frames(home: &Home, arguments: &str) -> Vec<Picture> {
    home.output(&format!("record {arguments} -o a.gif"));
    let decoder = gif::Decoder::new(File::open(home.path("a.gif")).unwrap()).unwrap();
    assert_eq!(decoder.repeat(), gif::Repeat::Infinite);
    let width = usize::from(decoder.width());
    let mut pixels = vec![u8::MAX; width * usize::from(decoder.height())];
    let mut pictures = Vec::new();
    for frame in decoder.into_iter().map(Result::unwrap) {
        for (y, row) in (usize::from(frame.top)..).zip(frame.buffer.chunks(frame.width.into())) {
            for (shown, &new) in pixels[y * width + usize::from(frame.left)..].iter_mut().zip(row) {
                if Some(new) != frame.transparent {
                    *shown = new;
                }
            }
        }
        pictures.push(Picture { width, pixels: pixels.clone(), delay: frame.delay });
    }
    pictures
}

fn png_pixels(home: &Home, name: &str) -> Vec<u8> {
    let decoder = png::Decoder::new(BufReader::new(File::open(home.path(name)).unwrap()));
    let mut reader = decoder.read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut pixels).unwrap();
    pixels
}

#[test]
fn what_is_followed_loops_without_a_seam_in_a_frame_that_does_not_grow() {
    let home = Home::new();
    for (pattern, period) in [
        ("copperhead", 10),
        ("glider", 4),
        ("glider --rule LifeHistory", 4),
        ("gosper-glider-gun", 30),
        ("gosper-glider-gun --from 600", 30),
        ("space-rake", 20),
    ] {
        let once = frames(&home, &format!("{pattern} --follow --scale 2"));
        let thrice = frames(&home, &format!("{pattern} --follow --scale 2 -g {}", 3 * period));
        assert_eq!(once.len(), period, "{pattern}");
        assert!(once[0] != once[1] && thrice == [&once[..]; 3].concat(), "{pattern}");
        assert!(once[0].width.max(once[0].height()) < 300, "{pattern}");
    }
}

#[test]
fn a_pattern_that_does_not_repeat_is_followed_too() {
    let home = Home::new();
    // The lone cell dies, and leaves a glider.
    home.write("late.rle", "x = 7, y = 3\nbo4bo$2bo$3o!");
    let frames = frames(&home, "late.rle --follow --scale 1");
    assert!(frames.len() == 200 && frames[0].width < 24);
    assert!(frames.iter().all(|frame| frame.pixels.iter().any(|&pixel| pixel != 0)));
}

#[test]
fn an_area_crops() {
    let home = Home::new();
    home.write("block.rle", "#CXRLE Pos=-5,-7\nx = 2, y = 2\n2o$2o!");
    home.output("record block.rle --area -6,-6,4x2 --scale 1 -o a.png");
    let is_lit: Vec<_> = png_pixels(&home, "a.png").iter().map(|&pixel| pixel.min(1)).collect();
    assert_eq!(is_lit, [0, 1, 1, 0, 0, 0, 0, 0]);
}

#[test]
fn numbered_frames_are_those_of_the_gif() {
    let home = Home::new();
    home.write("100%d/other", "");
    home.output("record acorn -g 12 --scale 3 -o 100%d/f%03d.png");
    for (number, frame) in frames(&home, "acorn -g 12 --scale 3").iter().enumerate() {
        assert!(png_pixels(&home, &format!("100%d/f{number:03}.png")) == frame.pixels);
    }
    assert_eq!(home.path("100%d").read_dir().unwrap().count(), 13);
}

#[test]
fn frames_are_not_mixed_with_those_of_a_longer_recording() {
    let home = Home::new();
    home.output("record acorn -g 3 --scale 3 -o f%d.png");
    home.output("record r-pentomino -g 3 --scale 3 -o f%d.png");
    let first = png_pixels(&home, "f0.png");
    let (status, _, error) = home.run("record acorn -g 2 --scale 3 -o f%d.png", "");
    assert!(status == 1 && error.contains("f2.png"), "{error}");
    assert!(png_pixels(&home, "f0.png") == first);
}

#[test]
fn an_oscillator_loops_without_a_seam() {
    let home = Home::new();
    let pixels = |arguments| {
        frames(&home, arguments).into_iter().map(|frame| frame.pixels).collect::<Vec<_>>()
    };
    let (once, twice) = (pixels("pentadecathlon"), pixels("pentadecathlon -g 30"));
    assert_eq!(once.len(), 15);
    assert!(once[0] != once[1] && twice == [once.clone(), once].concat());
}

#[test]
fn the_frame_holds_the_whole_run() {
    let frames = frames(&Home::new(), "glider -g 100 --step 4 --scale 1 --fps 10");
    assert_eq!((frames.len(), frames[0].width, frames[1].delay), (25, 31, 10));
    for frame in frames {
        let mut edges = frame.pixels[..31].iter().chain(frame.pixels.iter().step_by(31));
        assert!(edges.all(|&pixel| pixel == 0) && frame.pixels.iter().any(|&pixel| pixel != 0));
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

#[test]
fn a_film_holds_its_start_and_ends_soon_after_the_pattern_unless_it_loops() {
    let home = Home::new();
    // Diehard vanishes at generation 130, and three cells in a corner make a block at once.
    for (pattern, length) in [("diehard", 160), ("diehard --from 100", 60), ("2o$o!", 31)] {
        let film = frames(&home, &format!("{pattern} --scale 1 --fps 10"));
        assert_eq!((film.len(), film[0].delay, film[1].delay), (length, 100, 10), "{pattern}");
    }
    assert!(frames(&home, "pulsar --scale 1 --fps 10").iter().all(|frame| frame.delay == 10));
}

#[test]
fn each_second_has_the_frames_that_were_asked_for() {
    let home = Home::new();
    for fps in [1, 15, 30, 40, 50] {
        let film = frames(&home, &format!("blinker -g 100 --scale 1 --fps {fps}"));
        assert!(film.iter().all(|frame| frame.delay >= 2));
        let length = |second: &[Picture]| second.iter().map(|frame| frame.delay).sum::<u16>();
        assert!(film.windows(fps).all(|second| length(second) == 100), "{fps}");
    }
}

#[test]
fn a_png_opens_as_the_cells_that_it_shows() {
    let home = Home::new();
    let cells = |arguments: &str| {
        let rle = home.output(&format!("run {arguments} --format rle"));
        let is_description = |line: &str| ["#N", "#O", "#C "].iter().any(|c| line.starts_with(c));
        rle.lines().filter(|line| !is_description(line)).collect::<String>()
    };
    for (pattern, look) in [
        ("acorn", "--scale 1 --theme ember"),
        ("acorn", "--scale 7 --theme paper"),
        ("acorn --rule B3/S23:T30,20", "--scale 1"),
        ("star-wars-ship", "--scale 1 --theme plain"),
        ("wireworld-diodes", "--scale 1"),
    ] {
        home.output(&format!("record {pattern} -g 20 {look} -o a.png"));
        assert_eq!(cells("a.png -g 0"), cells(&format!("{pattern} -g 20")), "{pattern}");
    }
}
