//! What can be asked of a map, and all that is refused before it is read.

use std::path::PathBuf;

use tercet_io::{Choices, Error, Input, Result, choose, counted, grouped, message, quoted};
use tercet_roads::{Measure, Mode, Settings};
use tercet_stops::{MAX_TABLE_STOPS, ReadOptions, Scale, Stops, Travel, Unit};

use super::road_map::RoadMap;

/// The map that gives the costs, if any. The reading's `cost` says whether they are distances.
#[derive(Clone, Debug, Default)]
pub struct Roads {
    /// An OpenStreetMap PBF file.
    pub map: Option<PathBuf>,
    /// The means of travel; else a car.
    pub by: Option<Mode>,
}

const MEASURES: Choices<Measure> = &[
    (Measure::Time, &["durations", "duration", "time"]),
    (Measure::Distance, &["distances", "distance"]),
];

impl Roads {
    /// The part of `reading` that is for the stops, if it all goes with a map and with `travel`.
    pub(crate) fn for_stops(
        &self,
        reading: &ReadOptions,
        travel: &Travel<'_>,
    ) -> Result<ReadOptions> {
        let (cause, hint) = match (&self.map, travel) {
            (None, _) if self.by.is_none() => return Ok(reading.clone()),
            (None, _) => {
                (message!("{by} is for travel on a map"), message!("give one with {roads}"))
            }
            (_, Travel::File(_) | Travel::Table(..)) => (
                message!("both {roads} and {costs} give the costs"),
                "leave out one of them".into(),
            ),
            _ if reading.undirected => (
                message!("{undirected=true} is not for a map, which says itself what is one-way"),
                message!("leave it out, or give {by=foot}"),
            ),
            _ => return Ok(ReadOptions { cost: None, ..reading.clone() }),
        };
        Err(Error::unplaced(cause).hint(hint))
    }

    /// Opens the map for the `needed` ones of the `stops` in `sheet`, and gives them its unit.
    pub(crate) fn open(
        &self,
        (sheet, stops): (&Input, &mut Stops),
        needed: impl FnOnce(&Stops) -> Result<Vec<usize>>,
        reading: &ReadOptions,
        threads: usize,
    ) -> Result<Option<RoadMap>> {
        let Some(path) = &self.map else { return Ok(None) };
        let cost = reading.cost.as_deref().unwrap_or("durations");
        let measure = choose(MEASURES, cost).map_err(|_| {
            let hint = message!("give {cost=durations} or {cost=distances}");
            Error::unplaced(format!("a map has no cost {}", quoted(cost))).hint(hint)
        })?;
        let input = sheet.open_beside(path)?;
        check_positions(sheet, stops)?;
        let needed = needed(stops)?;
        if needed.len() > MAX_TABLE_STOPS {
            let (stops, limit) = (counted(needed.len(), "stop"), grouped(MAX_TABLE_STOPS));
            let error =
                sheet.error(format!("{stops} are too many for a map: the limit is {limit}"));
            return Err(error.hint(message!("split them by region, or leave out {roads}")));
        }
        (stops.scale, stops.unit) = match measure {
            Measure::Time => (Scale::MILLISECONDS, Unit::Clock),
            Measure::Distance => (Scale::GLOBE, Unit::Named("m".into())),
        };
        stops.placed = Some(Vec::new());
        let settings = Settings { mode: self.by.unwrap_or_default(), measure, threads };
        Ok(Some(RoadMap { input, sheet: sheet.clone(), needed, settings }))
    }
}

fn check_positions(sheet: &Input, stops: &Stops) -> Result<()> {
    let unplaced = stops.unplaced.iter();
    let (lack, hint) = match (&stops.map, unplaced.clone().next()) {
        (Some(map), _) if map.on_globe => return Ok(()),
        (Some(_), _) => (
            "these stops are points on a plane".into(),
            message!("if x and y are degrees of longitude and latitude, give {format=places}"),
        ),
        (None, Some(name)) if unplaced.len() < stops.count => {
            (format!("{} has no position", quoted(name)), "fill it in, or take out its row".into())
        }
        (None, _) => (
            "the stops have no positions".into(),
            "give each lat and lon; addresses are not looked up".into(),
        ),
    };
    Err(sheet.error(message!("{roads} needs latitudes and longitudes, but {}", lack)).hint(hint))
}
