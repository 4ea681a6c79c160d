//! Groups places by distance alone.

use super::stepper::Cell;
use super::union_find::UnionFind;
use crate::geometry::Point;

/// Splits `places` into groups that lie more than `reach` apart. Each is in reading order.
pub(crate) fn clusters(places: &[Point], reach: i64) -> Vec<Vec<Point>> {
    let mut places = places.to_vec();
    places.sort_unstable_by_key(|place| (place.y, place.x));
    linked(&places, reach).gather(places)
}

/// The same for cells with their states, which are in reading order already.
pub(crate) fn cell_clusters(cells: &[Cell], reach: i64) -> Vec<Vec<Cell>> {
    let places: Vec<Point> = cells.iter().map(|&(place, _)| place).collect();
    linked(&places, reach).gather(cells.to_vec())
}

/// Joins the indices of places that are within `reach` of each other. They are in reading order.
pub(super) fn linked(places: &[Point], reach: i64) -> UnionFind {
    let mut groups = UnionFind::new(places.len());
    let order = |index: usize| (places[index].y, places[index].x);
    for rows_up in 0..=reach {
        let mut first_near = 0;
        for (index, place) in places.iter().enumerate() {
            let row = place.y - rows_up;
            while order(first_near) < (row, place.x - reach) {
                first_near += 1;
            }
            let is_near = |&other: &usize| order(other) <= (row, place.x + reach);
            for other in (first_near..index).take_while(is_near) {
                groups.join(other, index);
            }
        }
    }
    groups
}
