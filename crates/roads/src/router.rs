//! Stops on a map, and the ways between them.

use std::sync::{Mutex, PoisonError};

use tercet_io::{Error, Input, message};
use tercet_runtime::threads;

use crate::anchor::{Anchor, anchors};
use crate::bans::Bans;
use crate::components::Components;
use crate::earth::{self, Point};
use crate::extract::Extract;
use crate::graph::Graph;
use crate::network::Network;
use crate::search::Search;
use crate::snap::{self, Snapped, Spot};
use crate::task::Task;
use crate::zones::Zones;
use crate::{Failure, Mode, OnProgress, Position, Progress, Settings, Street, Tracks};
use crate::{streets, trace};

/// A map's roads, with stops on them.
pub struct Router {
    /// The name of the map's file.
    name: String,
    settings: Settings,
    stops: Vec<Point>,
    /// The nearest spot to each on any road.
    nearest: Vec<Spot>,
    pub(crate) network: Network,
    graph: Graph,
    zones: Zones,
    anchors: Vec<Anchor>,
}

/// Where a stop is on a road.
#[derive(Clone, Debug, PartialEq)]
pub struct Place {
    /// The nearest point from which all other stops can be reached.
    pub position: Position,
    /// How far that is from the stop.
    pub metres: f64,
    /// How far the nearest road is, even if that is cut off from the other stops.
    pub metres_to_any: f64,
    /// The road's name; empty if it has none.
    pub street: String,
}

impl Router {
    /// Reads the roads of a PBF file, and puts each stop on one, however far that is.
    pub fn read(
        map: &Input,
        stops: &[Position],
        settings: Settings,
        on_progress: OnProgress<'_>,
    ) -> Result<Self, Failure> {
        let (Settings { mode, measure, .. }, task) = (settings, Task::new(settings.threads));
        task.run(Progress::Reading, on_progress, || {
            let extract = Extract::read(map, mode, &task, 0.5)?;
            let (network, signs) = Network::new(extract, task.threads);
            task.reach(0.7)?;
            let bans = Bans::new(&network, &signs);
            let graph = Graph::new(&network, bans, settings, task.threads);
            let crowded = || map.error("the map is damaged: hundreds of roads meet at one node");
            let mut graph = graph.ok_or_else(crowded)?;
            let parts = Components::new(&graph, |_| true);
            graph.free(&network, settings, |state| !parts.is_major(parts.of[state as usize]));
            drop(parts);
            task.reach(0.8)?;
            let stops: Vec<Point> = stops.iter().map(|&stop| earth::point(stop)).collect();
            let snapped = snap::snap(&network, &graph, &stops, task.threads);
            let Snapped { spots, usable, nearest } =
                snapped.ok_or_else(|| lack_of_roads(map, &network, mode))?;
            task.reach(0.9)?;
            let zones = Zones::new(&network, &mut graph, &usable);
            let anchors = anchors(&spots, &network, &graph.bans, &zones, measure);
            Ok(Self {
                name: map.name().into(),
                settings,
                stops,
                nearest,
                network,
                graph,
                zones,
                anchors,
            })
        })
    }

    /// Where a stop is on its road.
    pub fn place(&self, stop: usize) -> Place {
        let spot = self.anchors[stop].spot;
        Place {
            position: earth::position(spot.point),
            metres: earth::metres(self.stops[stop], spot.point),
            metres_to_any: earth::metres(self.stops[stop], self.nearest[stop].point),
            street: self.network.road(2 * spot.link).name.to_string(),
        }
    }

    /// The cost from each stop to each, row by row, in the unit of the [measure](Settings::measure).
    /// Every pair has a way.
    pub fn table(&self, on_progress: OnProgress<'_>) -> Result<Vec<u64>, Failure> {
        let (count, task) = (self.anchors.len(), Task::new(self.settings.threads));
        task.run(Progress::Table, on_progress, || {
            let mut table = Vec::new();
            table.try_reserve_exact(count * count).map_err(|_| {
                let cause = "there is not enough memory for the table of costs";
                Error::new(&self.name, cause).for_lack_of_memory()
            })?;
            table.resize(count * count, 0);
            let rows = table.chunks_mut(count.max(1)).enumerate();
            let done = self.search_each(rows, false, |search, (from, row)| {
                task.reach(from as f64 / count as f64)?;
                search.costs(&self.anchors[from], &self.anchors, row);
                Ok(())
            });
            done.into_iter().collect::<Result<(), Failure>>()?;
            Ok(table)
        })
    }

    /// The ways that the table's costs are of, for these pairs of stops, without any streets.
    pub fn tracks(&self, legs: &[(usize, usize)]) -> Tracks {
        let mode = self.settings.mode;
        let legs = self.search_each(legs.iter(), true, |search, &(from, to)| {
            let ends = [&self.anchors[from], &self.anchors[to]];
            let way = search.way(ends[0], ends[1]);
            ((from, to), trace::track(&self.network, mode, &way, ends.map(|end| end.spot)))
        });
        Tracks { mode, legs: legs.into_iter().collect(), streets: Vec::new() }
    }

    /// The roads to draw behind `tracks`, the least first.
    pub fn streets_around(&self, tracks: &Tracks) -> Vec<Street> {
        streets::around(&self.network, tracks, &self.stops)
    }

    /// Does the jobs on all threads, which hand their searches' memory on.
    fn search_each<Job: Send, Output: Send>(
        &self,
        jobs: impl ExactSizeIterator<Item = Job> + Send,
        keeps_ways: bool,
        work: impl Fn(&mut Search<'_>, Job) -> Output + Sync,
    ) -> Vec<Output> {
        let idle = Mutex::new(Vec::new());
        let idle = || idle.lock().unwrap_or_else(PoisonError::into_inner);
        threads::map(threads::resolve(self.settings.threads), jobs, |job| {
            let spare = idle().pop();
            let mut search =
                spare.unwrap_or_else(|| Search::new(&self.graph, &self.zones, keeps_ways));
            let output = work(&mut search, job);
            idle().push(search);
            output
        })
    }
}

fn lack_of_roads(map: &Input, network: &Network, mode: Mode) -> Error {
    let by = mode.in_words();
    match network.links.is_empty() {
        true => map
            .error(format!("the map has no roads to travel {by}"))
            .hint(message!("give an extract with its roads and their nodes, or another {by}")),
        false => map
            .error(format!("none of the map's roads has a way back {by}"))
            .hint(message!("give a larger extract, or another {by}")),
    }
}
