//! Costs from another input, in the order of the sheet's stops.

use tercet_io::{Input, Message, Result, counted, quoted};

use crate::limits::{check_table_size, empty_matrix};
use crate::lookup::Finder;
use crate::written::WrittenRules;
use crate::{Format, Map, Names, ReadOptions, Source, Stops, Travel, Trips};

/// Costs, and where in them each stop of the sheet is.
pub struct Matched {
    table: Stops,
    trips: Trips,
    places: Vec<usize>,
}

impl Matched {
    /// Reads the stops of a route, and their costs if those come from elsewhere.
    pub fn read(
        sheet: Source<'_>,
        costs: Travel<'_>,
        reading: &ReadOptions,
    ) -> Result<(Stops, Trips, Option<Self>)> {
        let (of_stops, of_costs) = costs.split(reading);
        let (mut stops, trips) = sheet.read(&of_stops)?;
        let rules = stops.rules.take().unwrap_or_default();
        let matched =
            costs.read(&of_costs)?.map(|table| Self::new(sheet.input, &mut stops, &rules, table));
        let matched = matched.transpose()?;
        Ok((stops, trips, matched))
    }

    /// Matches by name, or else by order. The sheet takes the names and positions that it lacks.
    pub(crate) fn new(
        input: &Input,
        sheet: &mut Stops,
        rules: &WrittenRules,
        (table, trips): (Stops, Trips),
    ) -> Result<Self> {
        let places = places(input, sheet, rules, &table, matches!(trips, Trips::Roads(_)))?;
        if sheet.names.is_none() && table.names.is_some() {
            add_names(input, sheet.names.insert(Names::default()), &table, &places)?;
        }
        if let (None, Some(map)) = (&sheet.map, &table.map) {
            let positions = places.iter().map(|&place| map.positions[place]).collect();
            sheet.map = Some(Map { positions, on_globe: map.on_globe });
        }
        (sheet.scale, sheet.unit) = (table.scale, table.unit.clone());
        // With a sheet beside it, a puzzle's square is a table like any other.
        sheet.format = if table.format == Format::Puzzle { Format::Table } else { table.format };
        Ok(Self { table, trips, places })
    }

    /// The trips between the stops of `sheet`. If a leg may pass others, the rest of the table
    /// follows them as junctions.
    pub fn into_trips(self, input: &Input, sheet: &mut Stops, revisit: bool) -> Result<Trips> {
        let Self { table, trips, mut places } = self;
        let mut stop_at = vec![None; table.count];
        for (stop, &place) in places.iter().enumerate() {
            stop_at[place].get_or_insert(stop);
        }
        if revisit && !matches!(trips, Trips::Points(..)) {
            for (place, stop) in stop_at.iter_mut().enumerate().filter(|(_, stop)| stop.is_none()) {
                *stop = Some(places.len());
                places.push(place);
            }
            if let Some(names) = &mut sheet.names {
                add_names(input, names, &table, &places[sheet.count..])?;
            }
            (sheet.junctions, sheet.count) = (places.len() - sheet.count, places.len());
        }
        if places.iter().copied().eq(0..table.count) {
            return Ok(trips);
        }
        Ok(match trips {
            Trips::Points(points, metric) => {
                Trips::Points(places.iter().map(|&place| points[place]).collect(), metric)
            }
            Trips::Roads(mut roads) if revisit => {
                let stop = |place: usize| stop_at[place].unwrap_or_default() as u32;
                for road in &mut roads {
                    (road.0, road.1) = (stop(road.0 as usize), stop(road.1 as usize));
                }
                // Stops that share a place are no way apart.
                for (own, &place) in (0..).zip(&places).filter(|&(own, &at)| own != stop(at)) {
                    roads.extend([(own, stop(place), 0), (stop(place), own, 0)]);
                }
                Trips::Roads(roads)
            }
            trips => Trips::Matrix(direct_trips(input, &trips, &places, &stop_at)?),
        })
    }
}

/// The table between the `places` of some listed `trips`. `stop_at` has the first stop of each place.
fn direct_trips(
    input: &Input,
    trips: &Trips,
    places: &[usize],
    stop_at: &[Option<usize>],
) -> Result<Vec<u64>> {
    let count = check_table_size(places.len() as u64, |cause| input.error(cause))?;
    let mut matrix = empty_matrix(input, count)?;
    let mut add = |from: usize, to: usize, cost: u64| {
        if let (Some(from), Some(to)) = (stop_at[from], stop_at[to]) {
            matrix[from * count + to] = cost.min(matrix[from * count + to]);
        }
    };
    match trips {
        Trips::Matrix(costs) => {
            for (from, row) in costs.chunks_exact(stop_at.len()).enumerate() {
                row.iter().enumerate().for_each(|(to, &cost)| add(from, to, cost));
            }
        }
        Trips::Roads(roads) => {
            roads.iter().for_each(|&(from, to, cost)| add(from as usize, to as usize, cost));
        }
        Trips::Points(..) | Trips::Absent => {}
    }
    // Stops that share a place have the trips of the first, and are no way apart.
    let firsts: Vec<usize> = places.iter().filter_map(|&place| stop_at[place]).collect();
    for (from, &source) in firsts.iter().enumerate() {
        for (to, &target) in firsts.iter().enumerate() {
            matrix[from * count + to] =
                if source == target { 0 } else { matrix[source * count + target] };
        }
    }
    Ok(matrix)
}

fn add_names(input: &Input, names: &mut Names, table: &Stops, places: &[usize]) -> Result<()> {
    let added = places.iter().try_for_each(|&place| names.push(&table.name(place)));
    added.map_err(|cause| input.error(cause))
}

fn places(
    input: &Input,
    sheet: &Stops,
    rules: &WrittenRules,
    table: &Stops,
    are_roads: bool,
) -> Result<Vec<usize>> {
    let by_order = || match sheet.count == table.count {
        true => Ok((0..sheet.count).collect()),
        false => {
            let stops = counted(sheet.count, "stop");
            let error = input.error(format!("there are {stops}, but costs for {}", table.count));
            Err(error.hint("give both the same stops in the same order, or the same names"))
        }
    };
    // Roads have no order, so there a stop without a name goes by its index.
    if !are_roads && (sheet.names.is_none() || table.names.is_none()) {
        return by_order();
    }
    let finder = Finder::new(table);
    let matched = |name: &dyn Fn(usize) -> String| -> Vec<Option<usize>> {
        (0..sheet.count).map(|stop| finder.by_name(&name(stop))).collect()
    };
    let mut found = matched(&|stop| sheet.name(stop));
    if let Some(ids) = &sheet.ids {
        let by_id = matched(&|stop| ids.get(stop).to_owned());
        if by_id.iter().flatten().count() > found.iter().flatten().count() {
            found = by_id;
        }
    }
    let mut places = Vec::new();
    for (stop, place) in found.iter().enumerate() {
        let (cause, hint): (Message, Message) =
            match place.map_or_else(|| finder.find(&sheet.name(stop), "in the costs"), Ok) {
                Ok(place) => {
                    places.push(place);
                    continue;
                }
                Err(refusal) => refusal,
            };
        // The order holds only if no name speaks against it.
        let known = places.iter().copied().map(Some).chain(found[stop..].iter().copied());
        let is_in_order = known.enumerate().all(|(stop, place)| place.is_none_or(|at| at == stop));
        if !are_roads && is_in_order && sheet.count == table.count {
            let [own, other] = [sheet, table].map(|stops| quoted(&stops.name(stop)));
            if own != other {
                input.note(format_args!(
                    "matched the costs to the stops by order, as their names differ: {other} is {own}"
                ));
            }
            return by_order();
        }
        let line = rules.stops.get(stop).map_or(0, |stop| stop.line);
        return Err(rules.lines.error(input, line, cause).hint(hint));
    }
    Ok(places)
}
