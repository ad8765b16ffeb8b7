//! The land rule: for the engine, and in words.

use tercet_islands::{Rule, Value};

/// Which cells are land. The engine's [`Rule`] says what each field means.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Land {
    /// Land is greater than this.
    pub above: Option<Value>,
    /// Land is less than this.
    pub below: Option<Value>,
    /// Land has one of these values.
    pub equals: Option<Vec<Value>>,
    /// The value that means no data, in place of the file's.
    pub nodata: Option<Value>,
    /// The band that gives a cell its value, from 0.
    pub band: Option<usize>,
}

impl Land {
    pub(super) fn rule(&self) -> Rule {
        let mut rule = Rule::default();
        if let Some(value) = self.above {
            rule = rule.above(value);
        }
        if let Some(value) = self.below {
            rule = rule.below(value);
        }
        if let Some(values) = &self.equals {
            rule = rule.equals(values.iter().copied());
        }
        if let Some(value) = self.nodata {
            rule = rule.nodata(value);
        }
        if let Some(band) = self.band {
            rule = rule.band(band);
        }
        rule
    }

    pub(super) fn has_comparison(&self) -> bool {
        self.above.is_some() || self.below.is_some() || self.equals.is_some()
    }

    /// The words that follow "land is", for a raster of so many bands, alpha aside.
    pub(super) fn in_words(&self, bands: usize) -> String {
        let equals = self.equals.iter().flatten().map(Value::to_string);
        let tests = [
            self.above.map(|value| format!("above {value}")),
            self.below.map(|value| format!("below {value}")),
            self.equals.is_some().then(|| equals.collect::<Vec<_>>().join(" or ")),
            (!self.has_comparison()).then(|| "not 0".to_owned()),
        ];
        let tests = tests.into_iter().flatten().collect::<Vec<_>>().join(" and ");
        let subject = match self.band {
            Some(band) => format!("whose band {} is", band + 1),
            None if bands == 1 => "that is".to_owned(),
            None if self.has_comparison() => "whose largest band is".to_owned(),
            None => "with a band that is".to_owned(),
        };
        let exception = match self.nodata.map(|nodata| (nodata, nodata.to_f64())) {
            Some((nodata, size)) if size.abs() < 1e20 => format!(" ({nodata} means no data)"),
            Some((_, size)) if !size.is_nan() => format!(" ({size:e} means no data)"),
            _ => String::new(),
        };
        format!("every cell {subject} {tests}{exception}")
    }
}
