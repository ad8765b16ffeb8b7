//! What a column of a list can be, and how a user says so.

use std::str::FromStr;

use tercet_io::{Choices, choose};

/// What a column holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// What a stop is called.
    Name,
    /// Something else that picks it.
    Id,
    /// Its latitude.
    Lat,
    /// Its longitude.
    Lon,
    /// Its first coordinate on a plane.
    X,
    /// The second.
    Y,
    /// Its height.
    Z,
    /// Where a road starts.
    From,
    /// Where it ends.
    To,
    /// What it costs.
    Cost,
    /// What the way back costs.
    ReverseCost,
    /// Whether there is no way back.
    Oneway,
    /// When service at a stop may start at the earliest.
    Open,
    /// At the latest.
    Close,
    /// How long it takes.
    Service,
    /// What is delivered there.
    Demand,
    /// The stops that must be served first.
    After,
    /// The stop where its demand is loaded.
    Pickup,
}

impl Role {
    /// What a user may call each.
    pub const NAMES: Choices<Self> = &[
        (Self::Name, &["name"]),
        (Self::Id, &["id"]),
        (Self::Lat, &["lat", "latitude"]),
        (Self::Lon, &["lon", "lng", "longitude"]),
        (Self::X, &["x"]),
        (Self::Y, &["y"]),
        (Self::Z, &["z"]),
        (Self::From, &["from", "source"]),
        (Self::To, &["to", "target"]),
        (Self::Cost, &["cost"]),
        (Self::ReverseCost, &["reverse_cost", "reverse-cost"]),
        (Self::Oneway, &["oneway"]),
        (Self::Open, &["open"]),
        (Self::Close, &["close"]),
        (Self::Service, &["service"]),
        (Self::Demand, &["demand"]),
        (Self::After, &["after"]),
        (Self::Pickup, &["pickup"]),
    ];

    /// What a user calls it.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].1[0]
    }

    /// Whether it is a rule of a plan.
    pub(crate) fn is_rule(self) -> bool {
        use Role::{After, Close, Demand, Open, Pickup, Service};
        matches!(self, Open | Close | Service | Demand | After | Pickup)
    }

    pub(crate) fn is_of_roads(self) -> bool {
        matches!(self, Self::From | Self::To | Self::Cost | Self::ReverseCost | Self::Oneway)
    }
}

/// What a user says of a column.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Column {
    /// What it holds.
    pub role: Role,
    /// Its heading, or else its number from 1. For a rule, an empty one means that there is none.
    pub heading: String,
}

impl FromStr for Column {
    type Err = String;

    /// Reads `ROLE=HEADING`.
    fn from_str(text: &str) -> Result<Self, String> {
        let (role, heading) =
            text.split_once('=').ok_or("give ROLE=HEADING, such as lat=Breite or lat=3")?;
        let role = choose(Role::NAMES, role.trim())
            .map_err(|cause| cause.replacen("it", "the role", 1))?;
        Ok(Self { role, heading: heading.to_owned() })
    }
}
