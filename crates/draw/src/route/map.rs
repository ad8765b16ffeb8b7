//! The route over the positions of its stops.

use tercet_stops::Map;

use super::Answer;
use crate::map::{Atlas, Line, Numbering, Pin, Scene};
use crate::page::{LINE, START};

impl<'a> Answer<'a> {
    pub(super) fn atlas(&self, map: &'a Map) -> (Atlas<'a>, [Line; 1]) {
        let walk = self.stops.without_junctions(self.route.walk());
        let atlas = Atlas::new(map, self.tracks, &walk);
        let line = atlas.line(0, &walk, LINE);
        (atlas, [line])
    }

    pub(super) fn scene<'b>(&self, atlas: &Atlas<'_>, lines: &'b [Line]) -> Scene<'b> {
        let (order, wording) = (self.route.order(), self.wording());
        let (numbering, mut pins) = (Numbering::of(order.len()), Vec::new());
        for (number, &stop) in (1..).zip(order) {
            let is_end = number == 1 || (number == order.len() && !self.is_round_trip());
            if is_end || numbering.has_pin(number) {
                pins.push(Pin {
                    at: atlas.stop(stop),
                    mark: if is_end { Some(number.to_string()) } else { numbering.mark(number) },
                    colour: if number == 1 { START } else { LINE }.into(),
                    title: wording.mention(stop),
                    name: self.stops.names.as_ref().map(|_| wording.name(stop)),
                    is_end,
                });
            }
        }
        Scene { lines, pins, stops: order.len() }
    }
}
