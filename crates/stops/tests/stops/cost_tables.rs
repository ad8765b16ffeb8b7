//! A table of costs that tercet writes is read back as it was.

use fastrand::Rng;
use tercet_stops::{CostTable, Format, NO_ROAD, Names, Scale, Stops, Trips, Unit};

use crate::stops::{read, summarise};

const NAMES: [&[&str]; 4] = [
    &["Depot", "Mill, old", "Café \"X\"", "역", "Quay; 2", "Inn (rear)"],
    &["from", "to", "cost", "lat", "lon", "name", "x", "y", "Total", "id", "Stop", "min"],
    &["101", "7", "205", "3", "999", "12"],
    &["Depot", "12", "N/A", "#4", "8:30", "3 km", "inf"],
];

#[test]
fn any_table_reads_back() {
    let mut random = Rng::with_seed(1);
    let mut wrong = Vec::new();
    for _ in 0..400 {
        // One numbered stop would also be a list, which the reader asks about.
        let count = random.usize(2..=6);
        let mut stops =
            Stops::new(Format::Table, count, [Scale::WHOLE, Scale::GLOBE][random.usize(..2)]);
        stops.unit = [Unit::Unknown, Unit::Named("km".into())][random.usize(..2)].clone();
        if let Some(names) = NAMES.get(random.usize(..=NAMES.len())) {
            let (mut names, own) = (names.to_vec(), stops.names.insert(Names::default()));
            random.shuffle(&mut names);
            names[..count].iter().for_each(|name| own.push(name).unwrap());
        }
        let mut cost = |_| if random.u8(..6) == 0 { NO_ROAD } else { random.u64(..3000) };
        let costs: Vec<u64> = (0..count * count).map(&mut cost).collect();
        let cost = |from, to| Some(costs[from * count + to]).filter(|&cost| cost != NO_ROAD);
        let mut file = Vec::new();
        CostTable { stops: &stops, cost: &cost }.write_csv(&mut file).unwrap();
        let file = String::from_utf8(file).unwrap();
        let found = read(&file).map(|found| (found.0.unit.clone(), summarise(found)));
        if found != Ok((stops.unit.clone(), summarise((stops, Trips::Matrix(costs))))) {
            wrong.push(format!("{file:?} {:?}", found.map_err(|error| error.to_string())));
        }
    }
    assert!(wrong.is_empty(), "{} such as {:#?}", wrong.len(), &wrong[..wrong.len().min(9)]);
}
