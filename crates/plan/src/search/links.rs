//! Precedence among the customers of a part.

use crate::model::Model;

/// Customers that precedence connects are a group, which the search keeps on one vehicle.
pub(super) struct Links {
    pub predecessors: Vec<Vec<usize>>,
    pub successors: Vec<Vec<usize>>,
    pub group_of: Vec<usize>,
    /// The members of each group, each after its predecessors.
    pub groups: Vec<Vec<usize>>,
    /// For each customer, its index in its group.
    rank: Vec<usize>,
    /// For each customer, a bit for each rank in its group that must come earlier.
    ancestors: Vec<Vec<u64>>,
}

impl Links {
    /// The links among `customers`, which must be whole groups. `local` gives the index of each.
    pub(super) fn new(model: &Model, customers: &[usize], local: &[usize]) -> Self {
        let count = customers.len();
        let renumber = |lists: &[Vec<usize>]| -> Vec<Vec<usize>> {
            let list =
                |&customer: &usize| lists[customer].iter().map(|&other| local[other]).collect();
            customers.iter().map(list).collect()
        };
        let mut links = Self {
            predecessors: renumber(&model.predecessors),
            successors: renumber(&model.successors),
            group_of: vec![0; count],
            groups: Vec::new(),
            rank: vec![0; count],
            ancestors: vec![Vec::new(); count],
        };
        let mut waiting_for: Vec<usize> = links.predecessors.iter().map(Vec::len).collect();
        let mut is_met = vec![false; model.customers];
        for &customer in customers {
            let group =
                model.unmet_group(customer, &mut is_met).into_iter().map(|member| local[member]);
            let firsts: Vec<usize> = group.filter(|&member| waiting_for[member] == 0).collect();
            if !firsts.is_empty() {
                links.add_group(firsts, &mut waiting_for);
            }
        }
        links
    }

    pub(super) fn group(&self, customer: usize) -> &[usize] {
        &self.groups[self.group_of[customer]]
    }

    /// Whether `first` must be served before `second`, directly or through others.
    pub(super) fn precedes(&self, first: usize, second: usize) -> bool {
        let rank = self.rank[first];
        self.group_of[first] == self.group_of[second]
            && self.ancestors[second]
                .get(rank / 64)
                .is_some_and(|word| word >> (rank % 64) & 1 == 1)
    }

    /// Adds the group, given its `members` that have no predecessor (Kahn 1962).
    fn add_group(&mut self, mut members: Vec<usize>, waiting_for: &mut [usize]) {
        let mut rank = 0;
        while let Some(&member) = members.get(rank) {
            let mut ancestors = vec![0; rank.div_ceil(64)];
            for &other in &self.predecessors[member] {
                ancestors[self.rank[other] / 64] |= 1 << (self.rank[other] % 64);
                for (word, inherited) in ancestors.iter_mut().zip(&self.ancestors[other]) {
                    *word |= inherited;
                }
            }
            self.group_of[member] = self.groups.len();
            (self.rank[member], self.ancestors[member]) = (rank, ancestors);
            for &successor in &self.successors[member] {
                waiting_for[successor] -= 1;
                if waiting_for[successor] == 0 {
                    members.push(successor);
                }
            }
            rank += 1;
        }
        self.groups.push(members);
    }
}
