//! The keys and values of a node, a way or a relation.

/// They are few, so a list is the quickest map.
#[derive(Default)]
pub(crate) struct Tags<'a>(pub Vec<(&'a str, &'a str)>);

impl<'a> Tags<'a> {
    pub fn get(&self, key: &str) -> Option<&'a str> {
        self.0.iter().find(|tag| tag.0 == key).map(|tag| tag.1)
    }

    /// The value of `key:suffix`.
    pub fn get_with(&self, key: &str, suffix: &str) -> Option<&'a str> {
        let is_it = |full: &str| {
            full.strip_prefix(key).and_then(|rest| rest.strip_prefix(':')) == Some(suffix)
        };
        self.0.iter().find(|tag| is_it(tag.0)).map(|tag| tag.1)
    }

    pub fn is_any(&self, key: &str, values: &[&str]) -> bool {
        self.get(key).is_some_and(|value| values.contains(&value))
    }
}
