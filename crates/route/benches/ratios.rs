//! The route engine against its plain twins, on one thread.

use tercet_route::{Costs, Options, plain, solve};
use tercet_stopwatch::{peak_memory, print_ratio, race, seconds};

fn random_costs(stops: usize) -> Costs {
    let mut rng = fastrand::Rng::with_seed(1);
    let costs = (0..stops * stops).map(|_| rng.u64(1..=1000)).collect();
    Costs::matrix(stops, costs).expect("the matrix is square")
}

fn main() {
    let options = Options::default().threads(1);
    let costs = random_costs(20);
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
}
