//! Groups places by distance alone.

use rustc_hash::FxHashSet;

use crate::geometry::{Point, Rect};

/// Splits `places` into groups that lie more than `reach` apart. Each is in reading order.
pub(crate) fn clusters(places: &[Point], reach: i64) -> Vec<Vec<Point>> {
    let mut left: FxHashSet<Point> = places.iter().copied().collect();
    let mut clusters = Vec::new();
    for &start in places {
        if !left.remove(&start) {
            continue;
        }
        let mut cluster = vec![start];
        let mut visited = 0;
        while let Some(&place) = cluster.get(visited) {
            cluster.extend(
                Rect::at(place, 1, 1).grown(reach).points().filter(|near| left.remove(near)),
            );
            visited += 1;
        }
        cluster.sort_unstable_by_key(|place| (place.y, place.x));
        clusters.push(cluster);
    }
    clusters
}
