//! The mistakes that have a name, and how to mend each.

/// A mistake that the program was shown to make.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    /// Which one.
    pub mistake: Mistake,
    /// The form that it takes in this program, as a sentence.
    pub detail: String,
}

macro_rules! mistakes {
    ($($name:ident $id:literal $remedy:literal,)*) => {
        /// A mistake that people often make.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Mistake {
            $(#[doc = $remedy] $name,)*
        }

        impl Mistake {
            /// Every mistake.
            pub const ALL: &[Self] = &[$(Self::$name),*];

            /// The name in reports and JSON.
            pub fn id(self) -> &'static str {
                match self { $(Self::$name => $id,)* }
            }

            /// How to mend it.
            pub fn remedy(self) -> &'static str {
                match self { $(Self::$name => $remedy,)* }
            }
        }
    };
}

impl Mistake {
    pub(crate) fn found(self, detail: impl Into<String>) -> Finding {
        Finding { mistake: self, detail: detail.into() }
    }
}

mistakes! {
    FourNeighbours "four-neighbours"
        "Step to all eight neighbours: add the four diagonals to your directions.",
    MissingDirection "missing-direction"
        "Check that your directions are the eight different pairs of -1, 0 and 1 other than \
         (0, 0), and that the loop goes over all eight.",
    WidthHeightSwapped "width-height-swapped"
        "The header is the width and then the height: read h rows of w cells.",
    FirstMapOnly "first-map-only"
        "Read and answer maps in a loop, until the header is 0 0.",
    StaleState "stale-state"
        "Start each map afresh: clear the count, the visited marks and the whole grid inside the \
         loop over the maps.",
    DeepRecursion "deep-recursion"
        "One island can have 2,500 cells. Use a queue or a stack of your own, or allow more depth: \
         in Python, sys.setrecursionlimit(10000).",
    QueueExplosion "queue-explosion"
        "Mark a cell as visited when you put it into the queue, not when you take it out.",

    NoRevisits "no-revisits"
        "A way through other planets can beat the direct one. Run Floyd–Warshall first, and search \
         the orders on its times.",
    ReturnsToStart "returns-to-start"
        "Stop at the last new planet, and add nothing for the way back.",
    IgnoresStart "ignores-start"
        "Begin at planet K, the second number of the input, with only K marked as visited.",
    AssumesSymmetry "assumes-symmetry"
        "Keep the two directions apart: row i, column j is the time from i to j alone.",
    ZeroMeansMissing "zero-means-missing"
        "A time of 0 is a free trip. Remove the test for 0; to skip staying put, compare the \
         planets' numbers.",
    Greedy "greedy"
        "A short hop now can force a long one later. Try every order, or keep the best time for \
         each pair of a planet and a visited set.",
    FloydLoopOrder "floyd-loop-order"
        "Make the middle planet the outermost loop: for k, for i, for j, \
         d[i][j] = min(d[i][j], d[i][k] + d[k][j]).",
    FirstVisitWins "first-visit-wins"
        "Keep the best time for each planet and visited set, and go on from there again whenever \
         it improves. With a priority queue, mark a state when you take it out.",
    ExponentialWalks "exponential-walks"
        "Run Floyd–Warshall first. Its times already include every useful revisit, so the search \
         need only visit each planet once.",

    SpreadInPlace "spread-in-place"
        "All cells spread at once. Work out every share from the old room, and add the shares up \
         in a second one.",
    SpreadsIntoPurifier "spreads-into-purifier"
        "Treat both cells of the purifier as walls: give them nothing, and keep that share.",
    SpreadsThroughWalls "spreads-through-walls"
        "Count the neighbours that really get a share, and subtract only that many shares.",
    WindReversed "wind-reversed"
        "Both loops leave the purifier to the right. The upper one then turns up, and the lower \
         one down; both come back along the first column.",
    WindOffByOne "wind-off-by-one"
        "Check the first and last index of each side of the loops. Every cell of a loop, corners \
         included, takes the dust of the cell before it, and the first cell gets 0.",
    DustNotPurified "dust-not-purified"
        "Drop the dust that enters the purifier, and set the cell to its right to 0.",
    CountsPurifier "counts-purifier"
        "Add up only the amounts above 0, or add 2 to the sum.",
    StopsWhenQuiet "stops-when-quiet"
        "Run all T seconds: the wind keeps carrying small amounts into the purifier.",
}
