use std::convert::Infallible;
use std::hash::Hash;
use std::ops::{ControlFlow, Range};
use std::str::FromStr;

use tercet_islands::{
    Columns, Connectivity, Error, Grid, Island, Label, Labels, Layout, Measures, Options, Progress,
    Rows, Rule, Sample, Source, Summary, Survey, Value, Wrap, count, label, measure,
};

use crate::Ordinary;

const CELLS: [u8; 8] = [1, 0, 0, 2, 0, 1, 0, 0];

/// Land in every other row, up to a row that cannot be read.
struct Stripes {
    height: u64,
}

impl Source for Stripes {
    type Error = String;

    fn layout(&self) -> Layout {
        Layout::new(3, self.height)
    }

    fn read(&self, rows: Range<u64>, into: &mut Rows<'_>) -> Result<(), String> {
        for y in rows {
            if y == 9 {
                return Err("torn".to_owned());
            }
            into.push(&[y % 2 == 0; 3]);
        }
        Ok(())
    }
}

#[test]
fn traits() {
    implement!([Ordinary + Copy + Eq + Hash] Connectivity, Wrap);
    implement!([Ordinary + Copy + Eq] Layout, Progress, Summary);
    implement!([Ordinary + Copy] Grid<'_, u8>, Island<'_>);
    implement!([Ordinary + Clone + PartialEq] Columns, Measures, Rule);
    implement!([Ordinary + Clone + Default] Columns, Options, Rule, Wrap);
    implement!([Ordinary + Clone + Eq + std::error::Error] Error, Error<std::fmt::Error>);
    implement!([ToString] Error<String>);
    implement!([Send + Unpin] Rows<'_>);
    implement!([Unpin] Labels<'_, Stripes>, Survey<'_, Stripes>);
    implement!([TryFrom<u32, Error = Error>] Connectivity);
    implement!([Ordinary + Copy + PartialOrd + std::fmt::Display] Value);
    implement!([FromStr<Err = std::num::ParseFloatError>] Value);
    implement!([From<bool> + From<f32> + From<f64> + From<i128>] Value);
    implement!([From<i8> + From<i16> + From<i32> + From<i64>] Value);
    implement!([From<u8> + From<u16> + From<u32> + From<u64>] Value);
    implement!([Sample] bool, f32, f64, i8, i16, i32, i64, u8, u16, u32, u64);
    implement!([Label] u32, u64);
}

/// Generic, so that a bound that is added or lost shows.
fn generic_signatures<'a, S: Source + ?Sized + 'a, T: Sample + 'a, L: Label, V: Into<Value>>() {
    type Found<S, T> = Result<T, Error<<S as Source>::Error>>;
    type Callback<'a> = &'a mut dyn FnMut(&Progress) -> ControlFlow<()>;
    type Sink<L, E> = fn(u64, &[L]) -> Result<(), E>;

    implement!([Copy + Send + Sync] T, L);
    implement!([Into<u64>] L);
    implement!([Send] & S, S::Error);
    implement!([Source<Error = Infallible>] Grid<'a, T>);
    typed! {
        count => fn(&S, &Options) -> Found<S, Summary>;
        measure => fn(&S, &Options) -> Found<S, Measures>;
        label => fn(&S, &Options) -> Found<S, (Vec<u32>, Summary)>;

        Survey::new => fn(&'a S, &'a Options) -> Survey<'a, S>;
        Survey::on_progress => fn(Survey<'a, S>, Callback<'a>) -> Survey<'a, S>;
        Survey::count => fn(Survey<'a, S>) -> Found<S, Summary>;
        Survey::measure => fn(Survey<'a, S>) -> Found<S, Measures>;
        Survey::label => fn(Survey<'a, S>) -> Found<S, Labels<'a, S>>;
        Survey::label_and_measure => fn(Survey<'a, S>) -> Found<S, Labels<'a, S>>;

        Labels::summary => for<'b> fn(&'b Labels<'a, S>) -> &'b Summary;
        Labels::take_measures => fn(&mut Labels<'a, S>) -> Option<Measures>;
        Labels::write_into => fn(&mut Labels<'a, S>, &mut [L]) -> Found<S, ()>;
        Labels::for_each_band => fn(&mut Labels<'a, S>, Sink<L, Error<S::Error>>) -> Found<S, ()>;

        Grid::new => fn(&'a [T], usize, usize) -> Result<Grid<'a, T>, Error>;
        Grid::volume => fn(&'a [T], usize, usize, usize) -> Result<Grid<'a, T>, Error>;
        Grid::with_layout => fn(&'a [T], Layout) -> Result<Grid<'a, T>, Error>;
        Grid::masked => fn(Grid<'a, T>, &'a [u8]) -> Result<Grid<'a, T>, Error>;

        Rows::push => fn(&mut Rows<'a>, &[T]);
        Rows::push_masked => fn(&mut Rows<'a>, &[T], &[u8]);
        Rows::push_bits => fn(&mut Rows<'a>, &[u8], bool);
        Rows::put => fn(&mut Rows<'a>, u64, u64, usize, &[T]);
        Rows::put_bits => fn(&mut Rows<'a>, u64, u64, usize, &[u8], bool);

        [Rule::above, Rule::below, Rule::nodata] => [fn(Rule, V) -> Rule; 3];
        Rule::equals => fn(Rule, Vec<V>) -> Rule;

        [Island::label, Island::cells] => [fn(&Island<'a>) -> u64; 2];
        [Island::min, Island::max] => [fn(&Island<'a>) -> [u64; 3]; 2];
        Island::centroid => fn(&Island<'a>) -> [f64; 3];
        [Island::perimeter, Island::holes] => [fn(&Island<'a>) -> Option<u64>; 2];
        Island::value => fn(&Island<'a>) -> Option<Value>;
        Island::weight => fn(&Island<'a>) -> Option<f64>;
        Island::weighted_centroid => fn(&Island<'a>) -> Option<[f64; 3]>;
    }
}

#[test]
fn signatures() {
    generic_signatures::<dyn Source<Error = String>, u8, u32, f64>();
    typed! {
        Layout::new => fn(u64, u64) -> Layout;
        Layout::volume => fn(u64, u64, u64) -> Layout;
        Layout::unknown_height => fn(u64) -> Layout;
        [Layout::bands, Layout::alpha] => [fn(Layout, usize) -> Layout; 2];
        Layout::rows_per_read => fn(Layout, u64) -> Layout;
        [Layout::in_order, Layout::in_memory] => [fn(Layout) -> Layout; 2];

        Options::connectivity => fn(Options, Connectivity) -> Options;
        Options::rule => fn(Options, Rule) -> Options;
        Options::by_value => fn(Options, bool) -> Options;
        Options::wrap => fn(Options, Wrap) -> Options;
        Options::min_cells => fn(Options, u64) -> Options;
        Options::row_weights => fn(Options, Vec<f64>) -> Options;
        Options::threads => fn(Options, usize) -> Options;
        Rule::band => fn(Rule, usize) -> Rule;
        Connectivity::neighbours => fn(Connectivity) -> u32;
        Value::to_f64 => fn(Value) -> f64;

        [Summary::count, Summary::land_cells, Summary::cells] => [fn(&Summary) -> u64; 3];
        [Summary::width, Summary::height] => [fn(&Summary) -> u64; 2];
        Summary::depth => fn(&Summary) -> Option<u64>;
        Summary::connectivity => fn(&Summary) -> Connectivity;
        Measures::summary => fn(&Measures) -> &Summary;
        Measures::get => fn(&Measures, u64) -> Option<Island<'_>>;
        Measures::into_columns => fn(Measures) -> Columns;
        Progress::pass => fn(&Progress) -> u32;
        Progress::rows_done => fn(&Progress) -> u64;
        Progress::rows_total => fn(&Progress) -> Option<u64>;
    }
}

#[test]
fn fields_and_variants() {
    let columns = Columns::default();
    typed! {
        [columns.cells, columns.perimeter, columns.holes] => [Vec<u64>; 3];
        [columns.min, columns.max] => [[Vec<u64>; 3]; 2];
        [columns.centroid, columns.weighted_centroid] => [[Vec<f64>; 3]; 2];
        columns.value => Vec<Value>;
        columns.weight => Vec<f64>;

        Error::Source => fn(String) -> Error<String>;
        Error::Connectivity => fn(u32) -> Error<Infallible>;
        Error::TooManyLabels => fn(u64) -> Error;
        Error::Mismatch => fn(&'static str) -> Error;
        Error::NoSuchBand { band: 1_usize, bands: 1_usize } => Error;
        [Error::Cancelled, Error::OutOfMemory, Error::TooWide, Error::Weights] => [Error; 4];
    }

    use Connectivity::{Eight, Eighteen, Four, Six, TwentySix};
    assert_eq!([Four, Eight, Six, Eighteen, TwentySix].map(|kind| kind as u32), [4, 8, 6, 18, 26]);
    assert_eq!([Wrap::None, Wrap::X, Wrap::Y, Wrap::Xy].map(|wrap| wrap as u8), [0, 1, 2, 3]);
    // Users may match a `Value` with no wildcard, so it can gain no variant.
    match "2".parse().unwrap() {
        Value::Int(int) => assert_eq!(int, 2_i128),
        Value::Float(float) => panic!("2 became the float {}", f64::abs(float)),
    }
}

#[test]
fn a_grid_is_labelled_and_measured() {
    let grid = Grid::new(&CELLS, 4, 2).unwrap();
    let options = Options::default();
    assert_eq!(label(&grid, &options).unwrap().0, [1, 0, 0, 2, 0, 1, 0, 0]);
    assert_eq!(count(&grid, &options.clone().connectivity(Connectivity::Four)).unwrap().count(), 3);
    assert_eq!(count(&grid, &options.clone().rule(Rule::default().above(1))).unwrap().count(), 1);
    assert_eq!(count(&grid, &options.clone().wrap(Wrap::X)).unwrap().count(), 1);

    let measures = measure(&grid, &options.by_value(true).row_weights(vec![1.0, 3.0])).unwrap();
    let island = measures.get(1).unwrap();
    assert_eq!((island.cells(), island.max(), island.centroid()), (2, [1, 1, 0], [0.5, 0.5, 0.0]));
    assert_eq!((island.perimeter(), island.holes()), (Some(8), Some(0)));
    assert_eq!((island.weight(), island.weighted_centroid()), (Some(4.0), Some([0.75, 0.75, 0.0])));
    assert_eq!(measures.iter().len(), 2);
    assert_eq!(measures.iter().next_back().unwrap().value(), Some(Value::Int(2)));
}

#[test]
fn a_source_is_streamed_and_may_fail() {
    let options = Options::default();
    let mut image = Vec::new();
    let mut labels = Survey::new(&Stripes { height: 3 }, &options).label().unwrap();
    let keep = |_, band: &[u64]| {
        image.extend_from_slice(band);
        Ok::<(), Option<Error<String>>>(())
    };
    labels.for_each_band(keep).unwrap();
    assert_eq!(image, [1, 1, 1, 0, 0, 0, 2, 2, 2]);

    assert_eq!(count(&Stripes { height: 10 }, &options), Err(Error::Source("torn".to_owned())));
    let mut cancel = |_: &Progress| ControlFlow::Break(());
    let survey = Survey::new(&Stripes { height: 3 }, &options).on_progress(&mut cancel);
    assert_eq!(survey.count(), Err(Error::Cancelled));
}
