//! Stops on a map, and the ways between them.

use std::sync::{Mutex, PoisonError};

use tercet_io::{Input, message};
use tercet_runtime::threads;

use crate::anchor::{Anchor, anchors};
use crate::bans::Bans;
use crate::earth::{self, Point};
use crate::extract::Extract;
use crate::graph::Graph;
use crate::network::Network;
use crate::search::Search;
use crate::task::Task;
use crate::zones::Zones;
use crate::{Failure, OnProgress, Position, Progress, Settings, Street, Tracks};
use crate::{snap, streets, trace};

/// A map's roads, with stops on them.
pub struct Router {
    /// The name of the map's file.
    name: String,
    settings: Settings,
    stops: Vec<Point>,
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
            let graph = Graph::new(&network, bans, mode, measure, task.threads);
            let crowded = || map.error("the map is damaged: hundreds of roads meet at one node");
            let mut graph = graph.ok_or_else(crowded)?;
            task.reach(0.8)?;
            let stops: Vec<Point> = stops.iter().map(|&stop| earth::point(stop)).collect();
            let Some((spots, usable)) = snap::snap(&network, &graph, &stops, task.threads) else {
                let cause = format!("the map has no roads to come and go on {}", mode.in_words());
                let hint =
                    message!("give an extract with its roads and their nodes, or another {by}");
                return Err(map.error(cause).hint(hint).into());
            };
            task.reach(0.9)?;
            let zones = Zones::new(&network, &mut graph, &usable);
            let anchors = anchors(&spots, &network, &graph.bans, &zones, measure);
            Ok(Self { name: map.name().into(), settings, stops, network, graph, zones, anchors })
        })
    }

    /// Where a stop is on its road.
    pub fn place(&self, stop: usize) -> Place {
        let spot = self.anchors[stop].spot;
        Place {
            position: earth::position(spot.point),
            metres: earth::metres(self.stops[stop], spot.point),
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
                tercet_io::Error::new(&self.name, cause).for_lack_of_memory()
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
