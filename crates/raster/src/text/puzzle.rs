//! The maps of puzzle text as rasters, which share one cursor.

use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tercet_io::{Input, Result};
use tercet_table::puzzle::{IslandsText, MapSize};

use crate::request::no_such;
use crate::{Access, Block, Decoder, Raster, Request, Shape, Sink};

pub(crate) struct Maps {
    cursor: Arc<Mutex<Cursor>>,
    request: Request,
    /// The number of the map that was last handed out, from 1.
    last: u64,
}

impl Maps {
    pub fn open(input: &Input, request: &Request) -> Result<Self> {
        let cursor = Arc::new(Mutex::new(Cursor::new(input, request.any_values)?));
        Ok(Self { cursor, request: request.clone(), last: 0 })
    }

    pub fn next_map(&mut self) -> Result<Option<Raster>> {
        let number = match self.request.page {
            Some(page) if page == self.last => return Ok(None),
            Some(page) => page,
            None => self.last + 1,
        };
        let mut cursor = lock(&self.cursor);
        let Some(MapSize { width, height }) = cursor.move_to(number)? else {
            let lack = |page| Err(no_such(&cursor.input, "map", page, cursor.map));
            return self.request.page.map_or(Ok(None), lack);
        };
        self.last = number;
        let map = Map { cursor: Arc::clone(&self.cursor), number };
        let raster = Raster::new(Shape::grid(width, height), Access::InOrder, map);
        Ok(Some(Raster { nodata: self.request.nodata, ..raster }))
    }
}

struct Cursor {
    input: Input,
    any_values: bool,
    text: IslandsText,
    /// The number of the current map, from 1, and of its next row, from 0.
    map: u64,
    row: u64,
}

impl Cursor {
    fn new(input: &Input, any_values: bool) -> Result<Self> {
        let text = IslandsText::open(input)?;
        let text = if any_values { text.with_any_values() } else { text };
        Ok(Self { input: input.clone(), any_values, text, map: 0, row: 0 })
    }

    /// Moves to the first row of a map, if there is such a map.
    fn move_to(&mut self, map: u64) -> Result<Option<MapSize>> {
        if map <= self.map {
            *self = Self::new(&self.input, self.any_values)?;
        }
        while let Some(size) = self.text.next_map()? {
            (self.map, self.row) = (self.map + 1, 0);
            if self.map == map {
                return Ok(Some(size));
            }
        }
        Ok(None)
    }
}

struct Map {
    cursor: Arc<Mutex<Cursor>>,
    number: u64,
}

impl Decoder for Map {
    fn read(&self, rows: Range<u64>, sink: Sink<'_>) -> Result<()> {
        let mut cursor = lock(&self.cursor);
        if (cursor.map, cursor.row) != (self.number, rows.start) {
            cursor.move_to(self.number)?;
        }
        for y in rows {
            let Some(row) = cursor.text.next_row()? else { break };
            sink(Block::row(y, row.len(), row));
            cursor.row += 1;
        }
        Ok(())
    }
}

fn lock(cursor: &Mutex<Cursor>) -> MutexGuard<'_, Cursor> {
    cursor.lock().unwrap_or_else(PoisonError::into_inner)
}
