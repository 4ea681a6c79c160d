//! The JSON that the subcommands print. Its fields are a promise.

use serde::Serialize;

use crate::universe::Universe;

#[derive(Serialize)]
pub(super) struct Summary {
    generation: u64,
    population: u128,
    rule: String,
    bounds: Option<Bounds>,
}

#[derive(Serialize)]
struct Bounds {
    x: i64,
    y: i64,
    width: u64,
    height: u64,
}

impl Summary {
    pub(super) fn of(universe: &Universe) -> Self {
        let bounds = universe.bounds().map(|rect| Bounds {
            x: rect.left,
            y: rect.top,
            width: rect.width(),
            height: rect.height(),
        });
        Self {
            generation: universe.generation(),
            population: universe.population(),
            rule: universe.rule().to_string(),
            bounds,
        }
    }
}

pub(super) fn json_line(value: &impl Serialize) -> anyhow::Result<String> {
    Ok(serde_json::to_string(value)? + "\n")
}
