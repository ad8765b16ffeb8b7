//! Roles for the columns of a list: those that are given, and a way to fill the rest.

use super::content::Content;
use crate::{Format, Role};

/// What is known of a list before its headings are read.
#[derive(Clone)]
pub(super) struct Told {
    pub(super) format: Option<Format>,
    /// In the user's order.
    pub(super) columns: Vec<(Role, usize)>,
    /// The columns before this one are an index.
    pub(super) first: usize,
}

impl Told {
    pub(super) fn column(&self, role: Role) -> Option<usize> {
        self.columns.iter().rfind(|told| told.0 == role).map(|told| told.1)
    }

    /// The last column that is given for each rule of a plan.
    pub(super) fn rules(&self) -> impl Iterator<Item = (Role, usize)> {
        let roles = Role::NAMES.iter().map(|names| names.0).filter(|role| role.is_rule());
        roles.filter_map(|role| Some((role, self.column(role)?)))
    }

    pub(super) fn is_free(&self, column: usize) -> bool {
        column >= self.first && self.columns.iter().all(|told| told.1 != column)
    }

    pub(super) fn comes_first(&self, role: Role, other: Role) -> bool {
        let place = |role| self.columns.iter().position(|told| told.0 == role);
        place(role) < place(other)
    }
}

/// One way to give the columns their roles.
pub(super) struct Choice {
    /// The roles that make the list what it is.
    pub(super) roles: Vec<(Role, usize)>,
    /// Those of their columns whose headings do not say so.
    pub(super) unnamed: Vec<usize>,
    pub(super) also_used: Vec<usize>,
    /// For roads without a cost, the columns of numbers that the user could name.
    pub(super) content: Result<Content, Vec<usize>>,
}

impl Choice {
    pub(super) fn new(roles: Vec<(Role, usize)>, content: Result<Content, Vec<usize>>) -> Self {
        Self { roles, unnamed: Vec::new(), also_used: Vec::new(), content }
    }

    pub(super) fn has_role(&self, column: usize) -> bool {
        self.roles.iter().any(|role| role.1 == column)
    }

    pub(super) fn uses(&self, column: usize) -> bool {
        self.has_role(column) || self.also_used.contains(&column)
    }
}
