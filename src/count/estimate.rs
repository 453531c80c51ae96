//! Which is likely to count a puzzle sooner: the solver, or the join.

use super::squares::Squares;
use super::{MAX_SIZE, Plan};
use crate::bits::Ones;
use crate::random::Random;

/// The time of one node of the solver's search, in the units of [`Plan::cost`]. It is fitted on
/// random puzzles of 12 to 20 rows that take both methods about equally long.
const COST_OF_NODE: u128 = 28;

/// The same, where the vector search counts the branches that have solutions. On random
/// puzzles of 12 to 22 rows, that takes about a tenth of the time.
const COST_OF_NODE_IN_VECTORS: u128 = 3;

/// What the join costs besides its units: about a tenth of a millisecond.
const COST_OF_SET_UP: u128 = 100_000;

/// Samples of each method's work. It holds only integers, and any values are safe.
#[derive(Clone, Debug)]
#[cfg_attr(test, derive(zerocopy::FromBytes))]
pub(super) struct Estimate {
    allowed: [u32; MAX_SIZE],
    n: u32,
    random: Random,
    /// The sums over the samples so far.
    nodes: u64,
    unit_costs: u64,
}

impl Estimate {
    /// An estimate with no samples. A puzzle of more than [`MAX_SIZE`] rows must not be sampled.
    pub(super) fn new(allowed: &[u64]) -> Self {
        Self {
            allowed: core::array::from_fn(|row| allowed.get(row).map_or(0, |&mask| mask as u32)),
            n: allowed.len() as u32,
            random: Random(0),
            nodes: 0,
            unit_costs: 0,
        }
    }

    fn squares(&self) -> Squares {
        Squares::new(self.allowed.iter().take(self.n as usize).map(|&mask| mask.into()))
    }

    /// Each row's mask.
    pub(super) fn allowed(&self) -> &[u32] {
        self.allowed.get(..self.n as usize).unwrap_or(&self.allowed)
    }

    /// Strikes the squares that the forced queens attack. The join would not notice those.
    pub(super) fn place_forced(&mut self) {
        let mut squares = self.squares();
        squares.place_forced();
        self.allowed.iter_mut().zip(squares.rows()).for_each(|(own, mask)| *own = mask as u32);
    }

    /// Takes one sample of each method. `plan` is the join's plan for [`allowed`](Self::allowed).
    ///
    /// For the solver this is Knuth's estimate: a random descent of the search stands for as many
    /// nodes as the product of the choices on its way.
    pub(super) fn sample(&mut self, plan: &Plan) {
        let unit = self.random.below(plan.units());
        self.unit_costs = self.unit_costs.saturating_add(plan.cost(unit));

        let (mut squares, mut width) = (self.squares(), 1_u64);
        while let Some(line) = squares.shortest_line() {
            let choices = line.squares.count_ones();
            let Some(at) = Ones(line.squares).nth(self.random.below(choices) as usize) else {
                break;
            };
            width = width.saturating_mul(choices.into());
            self.nodes = self.nodes.saturating_add(width);
            squares.place(line, at);
        }
    }

    /// Whether the join seems quicker, after this many samples.
    pub(super) fn favours_join(&self, plan: &Plan, samples: u32, in_vectors: bool) -> bool {
        let join = u128::from(self.unit_costs) * u128::from(plan.units())
            + u128::from(samples) * COST_OF_SET_UP;
        let node = if in_vectors { COST_OF_NODE_IN_VECTORS } else { COST_OF_NODE };
        self.nodes == u64::MAX || join <= u128::from(self.nodes) * node
    }
}
