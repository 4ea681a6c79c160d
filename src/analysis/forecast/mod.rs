//! Says what stamping the ghost would lead to, here or nearby.
//!
//! `run` has the stamped world watched until its fate is certain or the budget is spent. Beside it
//! run the world and the ghost alone, until the two no longer add up to it: that is contact.
//! `harm` compares what is left with what there was, and `outcome` puts it in words.

mod harm;
mod nearby;
mod outcome;
mod run;

pub(crate) use nearby::{Trial, try_nearby};
pub(crate) use outcome::Forecast;
pub(crate) use run::Placement;
pub(crate) use run::forecast;

#[cfg(test)]
mod tests;
