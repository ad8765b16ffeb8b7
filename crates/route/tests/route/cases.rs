//! Random requests, and the check that a route is what was asked for.

use fastrand::Rng;
use tercet_route::{Costs, End, NO_ROAD, Options, Route, Start, max_cost, plain};

#[derive(Debug)]
pub struct Case {
    pub costs: Costs,
    pub start: Start,
    pub end: End,
    pub revisit: bool,
    pub visit: Vec<usize>,
}

impl Case {
    /// Any kind of route on `costs`.
    pub fn on(rng: &mut Rng, costs: Costs) -> Self {
        let stops = costs.stops();
        let start = if rng.u8(..3) == 0 { Start::Anywhere } else { Start::At(rng.usize(..stops)) };
        let end = [End::Anywhere, End::RoundTrip, End::At(rng.usize(..stops))][rng.usize(..3)];
        let mut visit: Vec<usize> = (0..stops).collect();
        if rng.u8(..3) == 0 {
            rng.shuffle(&mut visit);
            visit.truncate(rng.usize(1..=stops));
        }
        Self { costs, start, end, revisit: rng.bool(), visit }
    }

    /// A matrix or a list of roads, with ties, free roads, missing roads or huge costs.
    pub fn random(rng: &mut Rng, stops: usize) -> Self {
        let dearest = rng.choice([1, 5, 1000, 1 << 31, max_cost(stops * stops)]).unwrap();
        let (missing, symmetric) = (rng.choice([0.0, 0.3, 0.7]).unwrap(), rng.bool());
        let mut cells = Vec::new();
        for cell in 0..stops * stops {
            let (from, to) = (cell / stops, cell % stops);
            let cost = if rng.f64() < missing { NO_ROAD } else { rng.u64(..=dearest) };
            cells.push(if symmetric && to < from { cells[to * stops + from] } else { cost });
        }
        let roads =
            cells.iter().enumerate().map(|(cell, &cost)| (cell / stops, cell % stops, cost));
        let costs =
            if rng.bool() { Costs::roads(stops, roads) } else { Costs::matrix(stops, cells) };
        Self::on(rng, costs.unwrap())
    }

    pub fn options(&self) -> Options {
        let options = Options::default().start(self.start).end(self.end).revisit(self.revisit);
        options.visit(self.visit.iter().copied())
    }

    /// Walks `route`, adds it up, and holds it against each rule of the request.
    pub fn check(&self, route: &Route) {
        let (walk, order) = (route.walk(), route.order());
        assert_eq!(plain::cost_of_walk(&self.costs, walk), Some(route.cost()), "{self:?}");
        assert!(route.lower_bound() <= route.cost());
        let mut needed = self.visit.clone();
        if let Start::At(start) = self.start {
            assert_eq!(walk[0], start);
            needed.push(start);
        }
        let last = walk[walk.len() - 1];
        match self.end {
            End::At(end) => needed.push(end),
            End::RoundTrip => assert_eq!(last, walk[0]),
            _ => {}
        }
        let round_trip = self.end == End::RoundTrip
            || (self.start, self.end) == (Start::At(last), End::At(last));
        let mut waiting = vec![false; self.costs.stops()];
        needed.iter().for_each(|&stop| waiting[stop] = true);
        let served_last = matches!(self.end, End::At(_)) && !round_trip;
        let passed = walk.iter().filter(|&&stop| !(served_last && End::At(stop) == self.end));
        let passed = passed.chain([&last]).copied();
        assert!(
            passed.filter(|&stop| std::mem::take(&mut waiting[stop])).eq(order.iter().copied())
        );
        assert!(!waiting.contains(&true), "{self:?}");
        assert!(round_trip || order.last() == Some(&last));
        if !self.revisit {
            let mut passed = walk[usize::from(round_trip)..].to_vec();
            passed.sort_unstable();
            assert!(passed.windows(2).all(|pair| pair[0] != pair[1]), "{self:?}");
        }
        let mut joined = vec![walk[0]];
        for (leg, &from) in route.legs().iter().zip(order) {
            let way = [&[leg.from()], leg.via(), &[leg.to()]].concat();
            assert_eq!(
                (leg.from(), Some(leg.cost())),
                (from, plain::cost_of_walk(&self.costs, &way))
            );
            joined.extend(&way[1..]);
        }
        assert_eq!(joined, walk);
    }
}
