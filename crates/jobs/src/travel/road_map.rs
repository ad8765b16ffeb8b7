//! Stops onto a map's roads, the costs between them, and the ways that an answer takes.

use tercet_io::samples::collected;
use tercet_io::{Input, counted, grouped};
use tercet_roads::{Position, Router, Settings, Tracks};
use tercet_stops::{Placement, Stops, Trips};

use crate::{OnProgress, Progress, Result};

/// A stop that is further from its road gets a note.
const FAR_METRES: f64 = 200.0;

/// One that is further than this is not on the map.
const MOST_METRES: f64 = 5000.0;

/// A stop whose road is so much further than the nearest gets a note too.
const PASSED_OVER_METRES: f64 = 50.0;

/// A message names no more stops than this.
const NAMED: usize = 5;

/// A map that is open, but not yet read.
pub(crate) struct RoadMap {
    pub input: Input,
    /// It takes the notes about stops.
    pub(super) sheet: Input,
    /// The stops that need costs, in rising order.
    pub(super) needed: Vec<usize>,
    pub(super) settings: Settings,
}

/// A map with stops on its roads.
pub(crate) struct Navigator {
    router: Router,
    /// The stop for each of the router's, in rising order.
    stops: Vec<usize>,
}

impl RoadMap {
    /// Reads the map, tells the `stops` where they are on it, and finds the trips between them.
    pub fn read(
        self,
        stops: &mut Stops,
        on_progress: OnProgress<'_>,
    ) -> Result<(Navigator, Trips)> {
        let mut on_progress = |progress| match progress {
            tercet_roads::Progress::Reading(fraction) => on_progress(Progress::Map(fraction)),
            tercet_roads::Progress::Table(fraction) => on_progress(Progress::Costs(fraction)),
        };
        let map = stops.map.as_ref().expect("checked when the map was opened");
        let positions: Vec<Position> = self.needed.iter().map(|&stop| map.position(stop)).collect();
        let router = Router::read(&self.input, &positions, self.settings, &mut on_progress)?;
        let (mut placed, mut cut_off) = (Vec::new(), Vec::new());
        stops.streets = vec![String::new(); stops.count];
        for (index, &stop) in self.needed.iter().enumerate() {
            let place = router.place(index);
            let ([lon, lat], metres) = (place.position, (place.metres * 10.0).round() / 10.0);
            stops.streets[stop].clone_from(&place.street);
            let placement = Placement { stop, lat, lon, metres, street: place.street };
            if place.metres > place.metres_to_any + PASSED_OVER_METRES
                && place.metres_to_any < FAR_METRES
            {
                cut_off.push(placement.clone());
            }
            placed.push(placement);
        }
        self.check_distances(stops, &placed, &cut_off)?;
        stops.placed = Some(placed);
        let trips = self.trips(router.table(&mut on_progress)?, stops.count)?;
        Ok((Navigator { router, stops: self.needed }, trips))
    }

    /// Of the `placed` stops, those that are `cut_off` have a road, but no way to the others and back.
    fn check_distances(
        &self,
        stops: &Stops,
        placed: &[Placement],
        cut_off: &[Placement],
    ) -> Result<()> {
        let (by, map) = (self.settings.mode.in_words(), self.input.name());
        let beyond = |listed: &[Placement], metres: f64| {
            let mut far: Vec<&Placement> =
                listed.iter().filter(|own| own.metres > metres).collect();
            far.sort_by(|one, other| other.metres.total_cmp(&one.metres));
            (!far.is_empty()).then(|| tell(stops, &far, by))
        };
        let nearer = "a nearer one has no way to the other stops and back";
        if let Some(cause) = beyond(cut_off, MOST_METRES) {
            let hint = format!("does {map} hold the roads or the ferry between them?");
            return Err(self.sheet.error(format!("{cause}; {nearer}")).hint(hint).into());
        } else if let Some(cause) = beyond(placed, MOST_METRES) {
            let hint =
                format!("does {map} cover the place, and are latitude and longitude not swapped?");
            return Err(self.sheet.error(cause).hint(hint).into());
        }
        let is_cut_off =
            |own: &Placement| cut_off.binary_search_by_key(&own.stop, |it| it.stop).is_ok();
        let remote: Vec<Placement> =
            placed.iter().filter(|own| !is_cut_off(own)).cloned().collect();
        if let Some(note) = beyond(cut_off, 0.0) {
            self.sheet
                .note(format_args!("{note}; {nearer}, and the costs leave out that last stretch"));
        }
        if let Some(note) = beyond(&remote, FAR_METRES) {
            self.sheet.note(format_args!("{note}; the costs leave out that last stretch"));
        }
        Ok(())
    }

    /// The router's `table` as trips among `count` stops, of which those not needed have none.
    fn trips(&self, table: Vec<u64>, count: usize) -> Result<Trips> {
        let (needed, width) = (&self.needed, self.needed.len());
        if width == count {
            return Ok(Trips::Matrix(table));
        }
        let road = |(at, &cost): (usize, &u64)| {
            (needed[at / width] as u32, needed[at % width] as u32, cost)
        };
        let roads = collected(table.iter().enumerate().map(road));
        Ok(Trips::Roads(roads.map_err(|_| self.sheet.no_memory())?))
    }
}

impl Navigator {
    /// The way of each step of the `walks`, and the streets around them if they are to be drawn.
    pub fn tracks(&self, walks: &[impl AsRef<[usize]>], is_drawn: bool) -> Tracks {
        let index = |stop| self.stops.binary_search(&stop).expect("only these stops have trips");
        let steps = walks.iter().flat_map(|walk| walk.as_ref().windows(2));
        let mut legs: Vec<_> = steps.map(|ends| (index(ends[0]), index(ends[1]))).collect();
        legs.sort_unstable();
        legs.dedup();
        let mut tracks = self.router.tracks(&legs);
        if is_drawn {
            tracks.streets = self.router.streets_around(&tracks);
        }
        let legs = tracks.legs.into_iter();
        tracks.legs =
            legs.map(|((from, to), way)| ((self.stops[from], self.stops[to]), way)).collect();
        tracks
    }
}

/// Names the first of the stops that are `far`, with their distances.
fn tell(stops: &Stops, far: &[&Placement], by: &str) -> String {
    let distance = |placement: &Placement| match placement.metres {
        metres @ ..1000.0 => format!("{metres:.0} m"),
        metres @ ..100_000.0 => format!("{:.1} km", metres / 1000.0),
        metres => format!("{} km", grouped((metres / 1000.0).round() as u64)),
    };
    let road = format!("the nearest road that can be reached {by}");
    if let [only] = far {
        return format!("{} is {} from {road}", stops.mention(only.stop), distance(only));
    }
    let named = far
        .iter()
        .take(NAMED)
        .map(|own| format!("{} ({})", stops.mention(own.stop), distance(own)));
    let mut list = named.collect::<Vec<_>>().join(", ");
    if far.len() > NAMED {
        list += &format!(" and {} more", grouped(far.len() - NAMED));
    }
    format!("{} are far from {road}: {list}", counted(far.len(), "stop"))
}
