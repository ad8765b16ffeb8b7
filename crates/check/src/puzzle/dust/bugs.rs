//! The bugs that people put into a simulation of the room.

use crate::{Finding, Mistake};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Bug {
    InPlace(InPlace),
    /// Walls take a share, which is lost, and so may the purifier.
    ThroughWalls {
        purifier_too: bool,
    },
    IntoPurifier(Loops, Intake),
    Reversed(Loops),
    /// A fault in the upper loop, the lower one, or both.
    OffByOne([Option<Fault>; 2]),
    /// Dust comes out again at once, or after a second unseen in the purifier.
    NotPurified {
        loops: Loops,
        lingers: bool,
    },
    CountsMarks,
    StopsWhenQuiet {
        test: Quiet,
        blows_first: bool,
    },
}

/// How a program spreads without a second room.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct InPlace {
    pub scans_columns: bool,
    /// Only the cells that held this much at the start of the second spread.
    pub listed_from: i32,
    /// The share is worked out anew for each side, in this order of [`super::model::SIDES`].
    pub dwindles: Option<[usize; 4]>,
}

/// Which loops, or which cells of the purifier.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Loops {
    Upper,
    Lower,
    Both,
}

/// What becomes of a share given to the purifier.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Intake {
    Lost,
    /// It is added to the mark, may spread on from there, and may be in the total.
    Kept {
        spreads: bool,
        tally: Tally,
    },
}

/// How a purifier's cell that has taken shares enters the total.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tally {
    Skipped,
    IfPositive,
    PlusOne,
}

/// What goes wrong at some cells of a loop.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fault {
    pub effect: Effect,
    /// A bit for each of [`LANDMARKS`] that it hits.
    pub landmarks: u8,
    /// It hits the cell before the landmark (-1), the landmark itself, or the cell after (1).
    pub offset: isize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Effect {
    /// The cell is never written.
    Stuck,
    /// The wind jumps over the cell.
    Bypassed,
    /// The cell becomes 0.
    Emptied,
    /// The cell reads its predecessor after that was overwritten.
    Overtaken,
    /// The cell takes dust and never passes it on.
    Piled,
}

/// When a room counts as quiet.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Quiet {
    NoShareGiven,
    Unchanged,
    AllBelowFive,
}

const LANDMARKS: [&str; 5] =
    ["first cell", "first corner", "second corner", "third corner", "last cell"];
const ALL_LOOPS: [Loops; 3] = [Loops::Both, Loops::Upper, Loops::Lower];
const EFFECTS: [Effect; 5] =
    [Effect::Stuck, Effect::Bypassed, Effect::Emptied, Effect::Overtaken, Effect::Piled];

impl crate::puzzle::Bug for Bug {
    fn common() -> Vec<Self> {
        let mut bugs = vec![
            Self::InPlace(InPlace { scans_columns: false, listed_from: 0, dwindles: None }),
            Self::ThroughWalls { purifier_too: true },
            Self::ThroughWalls { purifier_too: false },
            Self::IntoPurifier(Loops::Both, Intake::Lost),
            Self::NotPurified { loops: Loops::Both, lingers: false },
        ];
        bugs.extend(ALL_LOOPS.map(Self::Reversed));
        bugs.extend(faults_at_one_landmark(&[0]).flat_map(in_each_loop).filter(is_telling));
        bugs.push(Self::StopsWhenQuiet { test: Quiet::NoShareGiven, blows_first: false });
        bugs.push(Self::CountsMarks);
        bugs
    }

    fn rare() -> Vec<Self> {
        let mut bugs = in_place_forms();
        for loops in ALL_LOOPS {
            bugs.extend([false, true].map(|lingers| Self::NotPurified { loops, lingers }));
            bugs.push(Self::IntoPurifier(loops, Intake::Lost));
            for tally in [Tally::Skipped, Tally::IfPositive, Tally::PlusOne] {
                for spreads in [false, true] {
                    bugs.push(Self::IntoPurifier(loops, Intake::Kept { spreads, tally }));
                }
            }
        }
        for test in [Quiet::NoShareGiven, Quiet::Unchanged, Quiet::AllBelowFive] {
            bugs.extend(
                [false, true].map(|blows_first| Self::StopsWhenQuiet { test, blows_first }),
            );
        }
        bugs.extend(off_by_one_forms().into_iter().filter(is_telling));
        let common = Self::common();
        bugs.retain(|bug| !common.contains(bug));
        bugs
    }

    fn finding(&self) -> Finding {
        use Mistake::*;
        match *self {
            Self::InPlace(_) => SpreadInPlace.found(
                "Cells spread one after another, so dust that has just arrived spreads on in the \
                 same second.",
            ),
            Self::ThroughWalls { .. } => {
                SpreadsThroughWalls.found("A cell at a wall loses a share to the wall too.")
            }
            Self::IntoPurifier(..) => {
                SpreadsIntoPurifier.found("The purifier takes a share from the cells beside it.")
            }
            Self::Reversed(loops) => {
                WindReversed.found(format!("The wind blows the wrong way round {}.", loops.name()))
            }
            Self::OffByOne([upper, lower]) if upper == lower => {
                WindOffByOne.found(fault_in_words(upper, Loops::Both))
            }
            Self::OffByOne([upper, lower]) => {
                let upper = fault_in_words(upper, Loops::Upper);
                WindOffByOne.found([upper, fault_in_words(lower, Loops::Lower)].join(" ").trim())
            }
            Self::NotPurified { loops: Loops::Both, lingers: false } => DustNotPurified.found(
                "The total never falls: what enters the purifier comes out again, or no dust ever \
                 gets there.",
            ),
            Self::NotPurified { loops, .. } => DustNotPurified.found(format!(
                "On {}, dust that enters the purifier comes out again.",
                loops.name()
            )),
            Self::CountsMarks => CountsPurifier
                .found("The total is 2 too low: it includes the purifier's two -1 marks."),
            Self::StopsWhenQuiet { .. } => {
                StopsWhenQuiet.found("The simulation ends early, once no dust spreads.")
            }
        }
    }
}

impl Loops {
    /// Whether this includes the upper (0) or the lower (1) one.
    pub fn has(self, index: usize) -> bool {
        self != [Self::Lower, Self::Upper][index]
    }

    fn name(self) -> &'static str {
        match self {
            Self::Upper => "the upper loop",
            Self::Lower => "the lower loop",
            Self::Both => "both loops",
        }
    }
}

fn fault_in_words(fault: Option<Fault>, loops: Loops) -> String {
    let Some(Fault { effect, landmarks, offset }) = fault else { return String::new() };
    let hit = (0..).zip(LANDMARKS).filter(|(bit, _)| landmarks & (1 << bit) != 0);
    let places = hit.map(|(_, name)| name).collect::<Vec<_>>().join(" and the ");
    let beside = ["the cell before ", "", "the cell after "][(offset + 1) as usize];
    let effect = match effect {
        Effect::Stuck => "keeps its old dust instead of taking that of the cell before",
        Effect::Bypassed => "is left out of the loop",
        Effect::Emptied => "loses the dust that should move into it",
        Effect::Overtaken => "takes its dust from a cell that was already overwritten",
        Effect::Piled => "never passes its dust on",
    };
    format!(
        "On {}, counted from the purifier along the wind, {beside}the {places} {effect}.",
        loops.name()
    )
}

fn in_place_forms() -> Vec<Bug> {
    let digits = (0..256).map(|code| [code & 3, code >> 2 & 3, code >> 4 & 3, code >> 6]);
    let orders = digits.filter(|order| (0..4).all(|side| order.contains(&side)));
    let mut forms = Vec::new();
    for dwindles in [None].into_iter().chain(orders.map(Some)) {
        for (scans_columns, listed_from) in [(false, 0), (false, 1), (false, 5), (true, 0)] {
            forms.push(Bug::InPlace(InPlace { scans_columns, listed_from, dwindles }));
        }
    }
    forms
}

/// Simplest first: one fault, the same fault at several landmarks, and one in each loop.
fn off_by_one_forms() -> Vec<Bug> {
    let mut forms: Vec<Bug> = faults_at_one_landmark(&[0, 1, -1]).flat_map(in_each_loop).collect();
    for landmarks in (1..1 << LANDMARKS.len()).filter(|set: &u8| set.count_ones() > 1) {
        for (effect, offset) in
            EFFECTS.into_iter().flat_map(|effect| [0, 1, -1].map(|offset| (effect, offset)))
        {
            forms.extend(in_each_loop(Fault { effect, landmarks, offset }));
        }
    }
    for upper in faults_at_one_landmark(&[0, 1]) {
        let lower = faults_at_one_landmark(&[0, 1])
            .filter(|lower| lower.effect == upper.effect && *lower != upper);
        forms.extend(lower.map(|lower| Bug::OffByOne([Some(upper), Some(lower)])));
    }
    forms
}

fn faults_at_one_landmark(offsets: &[isize]) -> impl Iterator<Item = Fault> {
    let places =
        offsets.iter().flat_map(|&offset| (0..LANDMARKS.len()).map(move |bit| (1 << bit, offset)));
    places.flat_map(|(landmarks, offset)| EFFECTS.map(|effect| Fault { effect, landmarks, offset }))
}

fn in_each_loop(fault: Fault) -> [Bug; 3] {
    [[Some(fault), None], [None, Some(fault)], [Some(fault); 2]].map(Bug::OffByOne)
}

/// Whether a bug can be told from the right program and from one that purifies nothing.
fn is_telling(bug: &Bug) -> bool {
    const FIRST: u8 = 1;
    const LAST: u8 = 1 << (LANDMARKS.len() - 1);
    let Bug::OffByOne(faults) = bug else { return true };
    let is_harmless = |fault: &Fault| match (fault.landmarks, fault.offset) {
        (FIRST, -1) | (LAST, 1) => true,
        (FIRST, 0) => matches!(fault.effect, Effect::Emptied | Effect::Overtaken),
        _ => false,
    };
    let dams_the_end = |fault: &Option<Fault>| {
        fault.is_some_and(|fault| {
            fault.effect == Effect::Piled && fault.offset == 0 && fault.landmarks & LAST != 0
        })
    };
    !faults.iter().flatten().any(is_harmless) && !faults.iter().all(dams_the_end)
}
