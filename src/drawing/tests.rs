use super::*;
use crate::cells::Turn;
use crate::testing::picture;

const ORIGIN: Point = Point::new(0, 0);

fn outline(figure: Figure, width: i64, height: i64) -> Cells {
    figure.outline(ORIGIN, Point::new(width - 1, height - 1)).unwrap()
}

#[test]
fn figures_look_like_their_names() {
    assert_eq!(picture(&outline(Figure::Line, 4, 2)), "OO../..OO");
    assert_eq!(picture(&outline(Figure::Rectangle, 4, 3)), "OOOO/O..O/OOOO");
    assert_eq!(picture(&outline(Figure::Ellipse, 5, 5)), ".OOO./O...O/O...O/O...O/.OOO.");
}

#[test]
fn an_ellipse_touches_its_box_is_symmetric_and_holds_a_flood() {
    for Point { x: width, y: height } in Rect::at(Point::new(1, 1), 24, 24).points() {
        let area = Rect::at(ORIGIN, width as u64, height as u64);
        let ellipse = outline(Figure::Ellipse, width, height);
        assert_eq!(ellipse.bounds(), Some(area));
        assert_eq!(picture(&ellipse.turned(Turn::LeftRight)), picture(&ellipse));
        assert!(flood(&ellipse, area.centre(), Rect::WORLD).unwrap().fits(area));
    }
}

#[test]
fn a_flood_is_held_by_cells_and_edges_and_is_refused_otherwise() {
    let walls = outline(Figure::Rectangle, 100, 70);
    let inside = Point::new(5, 5);
    assert_eq!(flood(&walls, inside, Rect::WORLD).unwrap().population(), 98 * 68);
    assert_eq!(flood(&walls, ORIGIN, Rect::WORLD), Ok(walls.clone()));
    for hole in [(0, 9), (99, 9), (9, 0), (9, 69)] {
        let leaky = walls.with_state(Point::new(hole.0, hole.1), 0);
        assert_eq!(flood(&leaky, inside, Rect::WORLD), Err(NotDrawn::NotEnclosed));
    }
    let empty = Cells::default();
    assert_eq!(flood(&empty, ORIGIN, Rect::WORLD), Err(NotDrawn::NotEnclosed));
    assert_eq!(flood(&empty, ORIGIN, Rect::centred(7, 9)).unwrap().population(), 63);
}

#[test]
fn what_is_too_large_is_refused() {
    let (dot, huge) = (Cells::from_iter([ORIGIN]), Rect::centred(1 << 30, 1 << 30));
    let attempts = [
        Figure::Ellipse.outline(ORIGIN, huge.corner()),
        flood(&dot, Point::new(1, 1), huge),
        inverse(&dot, huge),
        tiling(&dot, huge, 1),
        lettering(&"W".repeat(1 << 20)),
    ];
    assert!(attempts.iter().all(|attempt| *attempt == Err(NotDrawn::TooLarge)));
}

#[test]
fn a_tiling_has_whole_copies_in_step_with_the_first() {
    let (domino, area) = (outline(Figure::Line, 2, 1), Rect::at(Point::new(-4, 0), 10, 4));
    let tiled = tiling(&domino, area, 1).unwrap();
    assert_eq!(picture(&tiled), "OO.OO.OO/......../OO.OO.OO");
    assert_eq!(tiled.union(&domino), tiled);
    assert_eq!(tiling(&domino, area, 9), Err(NotDrawn::NoRoom));
}

#[test]
fn each_ascii_character_has_its_own_picture_and_none_is_dropped() {
    let after_bar = |character| picture(&lettering(&format!("|{character}")).unwrap());
    let pictures: std::collections::HashSet<_> = ('!'..='~').map(after_bar).collect();
    assert_eq!(pictures.len(), 94);
    assert_eq!(lettering("Zoë\r\nJosé"), lettering("Zoe\nJose"));
    assert_eq!(lettering("a猫"), Err(NotDrawn::NotInFont('猫')));
    assert_eq!(lettering(" "), Err(NotDrawn::NoText));
}
