//! The costs between stops as a square table, in CSV or for NumPy.

use std::collections::HashMap;
use std::io::{self, Write};

use tercet_io::samples::SampleType;
use tercet_io::{csv_text, npy};

use crate::{Stops, Unit};

/// The costs between the rows of a sheet.
pub struct CostTable<'a> {
    /// The names, the scale and the unit.
    pub stops: &'a Stops,
    /// From one to another, or `None` if there is no road.
    pub cost: &'a dyn Fn(usize, usize) -> Option<u64>,
}

impl CostTable<'_> {
    /// Names head the rows and the columns, the corner holds the unit, and `inf` is no road.
    pub fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        let corner = match &self.stops.unit {
            Unit::Unknown => "stop".into(),
            Unit::Clock => "stop (s)".into(),
            Unit::Named(unit) => csv_text(&format!("stop ({unit})")),
        };
        let labels = self.labels();
        writeln!(out, "{corner},{}", labels.join(","))?;
        for (from, label) in labels.iter().enumerate() {
            let mut line = label.clone();
            for cost in self.row(from) {
                line.push(',');
                line += &cost.map_or_else(|| "inf".into(), |cost| self.stops.scale.to_text(cost));
            }
            line.push('\n');
            out.write_all(line.as_bytes())?;
        }
        Ok(())
    }

    /// Floats of 64 bits, with infinity for no road.
    pub fn write_npy(&self, mut out: &mut dyn Write) -> io::Result<()> {
        let count = self.stops.rows();
        npy::write_header(&mut out, SampleType::F64, &[count as u64; 2])?;
        let float = |cost: Option<u64>| cost.map_or(f64::INFINITY, |c| self.stops.scale.to_f64(c));
        for from in 0..count {
            let bytes = self.row(from).flat_map(|cost| float(cost).to_le_bytes());
            out.write_all(&bytes.collect::<Vec<_>>())?;
        }
        Ok(())
    }

    fn row(&self, from: usize) -> impl Iterator<Item = Option<u64>> {
        let cost = move |to| if to == from { Some(0) } else { (self.cost)(from, to) };
        (0..self.stops.rows()).map(cost)
    }

    /// Stops that share a name all get their index after it, so that none is taken for another.
    fn labels(&self) -> Vec<String> {
        let names: Vec<String> = (0..self.stops.rows()).map(|stop| self.stops.name(stop)).collect();
        let mut uses: HashMap<&str, usize> = HashMap::new();
        for name in &names {
            *uses.entry(name).or_default() += 1;
        }
        let label = |(stop, name): (usize, &String)| match uses[name.as_str()] {
            1 => csv_text(name),
            _ => csv_text(&format!("{name} #{stop}")),
        };
        names.iter().enumerate().map(label).collect()
    }
}
