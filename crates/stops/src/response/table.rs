//! What all responses share: a choice of costs, a square of them, and the same places on both sides.

use tercet_io::{DecimalMark, Error, Input, Result, counted, message, quoted};
use tercet_table::Number;

use crate::finish::finish_matrix;
use crate::json::{Json, Object};
use crate::limits::fits_on_globe;
use crate::{CostError, CostList, Format, MAX_TABLE_STOPS, Map, ReadOptions, Stops, Trips, Unit};

/// The kind of cost that the user names, else the first that the response has.
pub(super) fn choose<T: Copy>(
    input: &Input,
    options: &ReadOptions,
    kinds: &[(&str, Option<T>)],
) -> Result<T> {
    let present: Vec<(&str, T)> =
        kinds.iter().filter_map(|&(name, kind)| Some((name, kind?))).collect();
    let Some(&(first, _)) = present.first() else {
        let error = input.error("the JSON has no \"durations\" or \"distances\"");
        return Err(error.hint("give the response of a matrix service"));
    };
    let wanted = options.cost.as_deref().unwrap_or(first).to_lowercase();
    let is_wanted = |name: &str| name.trim_end_matches('s') == wanted.trim_end_matches('s');
    present.iter().find(|(name, _)| is_wanted(name)).map(|&(_, kind)| kind).ok_or_else(|| {
        let names: Vec<&str> = present.iter().map(|&(name, _)| name).collect();
        let error = input.error(format!("the response has no {}", quoted(&wanted)));
        error.hint(message!("{cost} can be {}", names.join(" or ")))
    })
}

/// The unit of distances that a response names.
pub(super) fn length_unit(units: Json<'_>) -> Result<&'static str> {
    match units.to_plain().to_lowercase().as_str() {
        "m" | "meters" => Ok("m"),
        "km" | "kilometers" => Ok("km"),
        "mi" | "miles" => Ok("mi"),
        other => Err(units.error(format!("{} is not a known unit", quoted(other)))),
    }
}

/// The costs so far, row by row.
pub(super) struct Square<'a> {
    input: &'a Input,
    pub count: usize,
    costs: CostList,
    filled: usize,
    /// The first stop whose trip to itself is not free.
    apart_from_itself: Option<usize>,
}

impl<'a> Square<'a> {
    pub fn new(input: &'a Input, count: usize) -> Self {
        Self { input, count, costs: CostList::default(), filled: 0, apart_from_itself: None }
    }

    /// Reads an array of rows. `cells_of` finds the array in a row, and `cost_of` the cost in a cell.
    pub fn read(
        table: Json<'a>,
        cells_of: impl Fn(Json<'a>) -> Json<'a>,
        mut cost_of: impl FnMut(Json<'a>) -> Result<Option<Json<'a>>>,
    ) -> Result<Self> {
        let rows = table.elements(MAX_TABLE_STOPS, "rows")?;
        if rows.is_empty() {
            return Err(table.error("the table has no rows"));
        }
        let mut square = Self::new(table.input(), rows.len());
        for &row in &rows {
            let cells = cells_of(row).elements(MAX_TABLE_STOPS, "costs")?;
            if cells.len() != rows.len() {
                let (rows, columns) = (counted(rows.len(), "row"), counted(cells.len(), "column"));
                let cause = format!("the table is not square: {rows}, but {columns} here");
                return Err(row.error(cause).hint(SAME_PLACES));
            }
            for cell in cells {
                square.push(cost_of(cell)?)?;
            }
        }
        Ok(square)
    }

    /// Reads the `durations` of `tables`, or its `distances` in this `length`, which are arrays of
    /// arrays of numbers. Also gives their unit.
    pub fn read_numbers(
        input: &Input,
        options: &ReadOptions,
        tables: &Object<'a>,
        length: &'static str,
    ) -> Result<(Self, &'static str)> {
        let kinds = [("durations", "s"), ("distances", length)];
        let kinds = kinds.map(|(name, unit)| (name, tables.get(name).map(|table| (table, unit))));
        let (table, unit) = choose(input, options, &kinds)?;
        let cost_of = |cell: Json<'a>| Ok(Some(cell).filter(|cell| cell.text() != "null"));
        Ok((Self::read(table, |row| row, cost_of)?, unit))
    }

    /// Adds a number, or seconds as in `"12.5s"`; `None` is no road.
    pub fn push(&mut self, cell: Option<Json<'a>>) -> Result<()> {
        let Some(cell) = cell else {
            return self.push_number(None).map_err(|_| self.input.no_memory());
        };
        let seconds = cell.text().strip_prefix('"').and_then(|text| text.strip_suffix("s\""));
        let cost = Number::parse(seconds.unwrap_or(cell.text()), DecimalMark::Point);
        let (from, to) = (self.filled / self.count, self.filled % self.count);
        let error = |cause: &dyn std::fmt::Display| {
            let found = quoted(&cell.to_plain());
            cell.error(format!("{cause}: {found}, from stop {from} to stop {to}"))
        };
        if cost.is_none() && from != to {
            return Err(error(&"this is not a cost"));
        }
        self.push_number(cost).map_err(|cause| error(&cause))
    }

    pub fn push_number(&mut self, cost: Option<Number>) -> std::result::Result<(), CostError> {
        let (from, to) = (self.filled / self.count, self.filled % self.count);
        self.filled += 1;
        if from == to && cost.is_some_and(|cost| cost.digits_and_exponent().0 != 0) {
            self.apart_from_itself.get_or_insert(from);
        }
        match cost {
            Some(cost) if from != to => self.costs.push(cost),
            _ => self.costs.push_no_road(),
        }
    }

    /// The places, if all are known. Both sides must share those that they list.
    pub fn same_places<T: PartialEq>(
        &self,
        origins: Vec<Option<T>>,
        destinations: Vec<Option<T>>,
    ) -> Result<Option<Vec<T>>> {
        let differ = |(origin, destination): (&Option<T>, &Option<T>)| {
            origin.is_some() && destination.is_some() && origin != destination
        };
        if let Some(stop) = origins.iter().zip(&destinations).position(differ) {
            return Err(self.not_the_same(format!("they differ at stop {stop}")));
        }
        let whole = |list: Vec<Option<T>>| {
            list.into_iter().collect::<Option<Vec<T>>>().filter(|list| list.len() == self.count)
        };
        Ok(whole(origins).or(whole(destinations)))
    }

    /// Where a response does not list its places, only the diagonal can tell them apart.
    pub fn check_diagonal(&self) -> Result<()> {
        self.apart_from_itself.map_or(Ok(()), |stop| {
            Err(self.not_the_same(format!("the trip from stop {stop} to itself is not free")))
        })
    }

    pub fn not_the_same(&self, evidence: String) -> Error {
        let cause = format!("the origins are not the same places as the destinations: {evidence}");
        self.input.error(cause).hint(SAME_PLACES)
    }

    /// `positions` are longitudes and latitudes.
    pub fn finish(
        self,
        format: Format,
        unit: &str,
        positions: Option<Vec<[f64; 2]>>,
    ) -> Result<(Stops, Trips)> {
        let (matrix, scale) = finish_matrix(self.input, self.costs, self.count)?;
        let positions = positions.filter(|positions| positions.iter().all(fits_on_globe));
        let map = positions.map(|positions| Map { positions, on_globe: true });
        let unit = Unit::Named(unit.into());
        Ok((Stops { map, unit, ..Stops::new(format, self.count, scale) }, Trips::Matrix(matrix)))
    }
}

const SAME_PLACES: &str = "ask for the same places, in the same order, as origins and destinations";

/// The elements of a list of places; none if there is no such list.
pub(super) fn places(list: Option<Json<'_>>) -> Vec<Json<'_>> {
    list.and_then(|list| list.elements(MAX_TABLE_STOPS, "places").ok()).unwrap_or_default()
}
