//! Rooms of dust, from and to puzzle text, tables and `.npy`.
//!
//! Rows go straight into the engine's builder, so reading takes little more memory than the room.

mod array;
mod text;
mod write;

use tercet_dust::{Floor, Room, RoomBuilder, RoomError};
use tercet_io::npy::Array;
use tercet_io::{Choices, Error, Input, Result};
use tercet_table::Grid;
use tercet_table::puzzle::DustText;

pub use self::array::{push_row, refusal};
use self::text::Rows;
pub use self::write::write;

/// How a room is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// A line `rows columns seconds`, and then the amounts.
    Puzzle,
    /// The amounts alone: text, CSV or xlsx. It is written as CSV.
    Table,
    /// A NumPy array of two dimensions.
    Npy,
}

impl Format {
    /// What a user may call each.
    pub const NAMES: Choices<Self> = &[
        (Self::Puzzle, &["puzzle"]),
        (Self::Table, &["table", "csv", "xlsx", "grid"]),
        (Self::Npy, &["npy"]),
    ];
}

/// A room's file, whose format is known and whose header is read.
pub struct RoomReader {
    input: Input,
    format: Format,
    source: Source,
    /// The time to run for, which only puzzle text gives.
    pub seconds: Option<u64>,
}

enum Source {
    Text(Box<dyn Rows>),
    Array(Array),
}

impl RoomReader {
    /// Opens `input`. Without a `format`, its content tells.
    pub fn open(input: &Input, format: Option<Format>) -> Result<Self> {
        let format = match format {
            Some(format) => format,
            None if Array::recognises(input)? => Format::Npy,
            None if text::is_puzzle(input)? => Format::Puzzle,
            None => Format::Table,
        };
        let (seconds, source) = match format {
            Format::Puzzle => {
                let text = DustText::open(input)?;
                (Some(text.seconds), Source::Text(Box::new(text)))
            }
            Format::Table => (None, Source::Text(Box::new(Grid::open(input)?))),
            Format::Npy => (None, Source::Array(array::open(input)?)),
        };
        Ok(Self { input: input.clone(), format, source, seconds })
    }

    /// Reads the room.
    pub fn read_room(self) -> Result<Room> {
        self.read(RoomBuilder::finish)
    }

    /// Reads the dust alone; the file need not mark a purifier.
    pub fn read_floor(self) -> Result<Floor> {
        self.read(RoomBuilder::finish_floor)
    }

    fn read<T>(
        mut self,
        finish: fn(RoomBuilder) -> std::result::Result<T, RoomError>,
    ) -> Result<T> {
        let mut builder = RoomBuilder::new();
        match &mut self.source {
            Source::Text(rows) => while rows.read_into(&mut builder)? {},
            Source::Array(array) => array.for_each_row(|row, amounts| {
                push_row(&mut builder, row, amounts)
                    .map_err(|error| error.in_file(self.input.name()))
            })?,
        }
        finish(builder).or_else(|error| Err(self.locate(error)?))
    }

    /// A fault that shows only at the end may lie on an earlier line: reads up to it again.
    fn locate(&self, error: RoomError) -> Result<Error> {
        let again = Self::open(&self.input, Some(self.format))?;
        let (Some((row, _)), Source::Text(mut rows)) = (error.cell(), again.source) else {
            return Ok(self.input.error(error));
        };
        let mut builder = RoomBuilder::new();
        for _ in 0..=row {
            rows.read_into(&mut builder)?;
        }
        Ok(rows.error_in_last_row(error))
    }
}
