//! From the costs as they were read to whole numbers, with a note if that rounds them.

use tercet_io::{Input, Result, counted};

use crate::{ArrayCosts, CostError, CostList, Scale};

/// Scales the costs of a table of `count` rows.
pub(crate) fn finish_matrix(
    input: &Input,
    costs: CostList,
    count: usize,
) -> Result<(Vec<u64>, Scale)> {
    finish_costs(input, costs, count, |index| cell(index, count))
}

/// As [`finish_matrix`].
pub(crate) fn finish_array(
    input: &Input,
    costs: ArrayCosts,
    count: usize,
) -> Result<(Vec<u64>, Scale)> {
    reported(input, costs.finish(), count, |index| cell(index, count))
}

fn cell(index: usize, count: usize) -> String {
    format!("cost {} of row {}", index % count + 1, index / count + 1)
}

/// Scales the costs among `stops` stops, and tells the user if that rounds them.
pub(crate) fn finish_costs(
    input: &Input,
    costs: CostList,
    stops: usize,
    describe: impl FnOnce(usize) -> String,
) -> Result<(Vec<u64>, Scale)> {
    reported(input, costs.finish(stops), stops, describe)
}

fn reported(
    input: &Input,
    scaled: std::result::Result<(Vec<u64>, Scale), (usize, CostError)>,
    stops: usize,
    describe: impl FnOnce(usize) -> String,
) -> Result<(Vec<u64>, Scale)> {
    let (costs, scale) = scaled.map_err(|(index, error)| {
        let error =
            input.error(format!("{error} for {}: {}", counted(stops, "stop"), describe(index)));
        error.hint("write inf where there is no road, or use a larger unit")
    })?;
    if !scale.is_exact() {
        let decimals = counted(scale.decimals(), "decimal");
        input.note(format_args!("the costs have too many digits, and are rounded to {decimals}"));
    }
    Ok((costs, scale))
}
