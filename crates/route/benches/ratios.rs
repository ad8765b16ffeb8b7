//! The route engine against its plain twins, on one thread.

use tercet_route::{Costs, Options, plain, solve};
use tercet_stopwatch::{peak_memory, print_ratio, race, seconds};

fn random_costs(stops: usize, is_cheap: impl Fn(usize, usize) -> bool) -> Costs {
    let mut rng = fastrand::Rng::with_seed(1);
    let costs = (0..stops * stops)
        .map(|cell| if is_cheap(cell / stops, cell % stops) { 1 } else { rng.u64(2..=1000) })
        .collect();
    Costs::matrix(stops, costs).expect("the matrix is square")
}

fn main() {
    let options = Options::default().threads(1);
    let costs = random_costs(20, |_, _| false);
    let route = solve(&costs, &options).expect("no road is missing");
    if let Some(bytes) = peak_memory() {
        println!("route, 20 stops: {} MB at the peak (target 150)", bytes / 1_000_000);
    }
    assert_eq!(Some(route.cost()), plain::shortest(&costs, &options));
    let [fast, slow] = race(
        5,
        [&mut || seconds(|| solve(&costs, &options)), &mut || {
            seconds(|| plain::shortest(&costs, &options))
        }],
    );
    print_ratio("route, 20 stops", fast, "plain subset programme", slow, 3.0);

    // A chain of cheap roads makes the route itself easy, so the time is the closure's.
    let costs = random_costs(1000, |from, to| to == from + 1);
    let [fast, slow] = race(
        3,
        [&mut || seconds(|| solve(&costs, &options)), &mut || seconds(|| plain::closure(&costs))],
    );
    print_ratio("route, closure of 1,000 stops", fast, "plain Floyd–Warshall", slow, 10.0);
}
