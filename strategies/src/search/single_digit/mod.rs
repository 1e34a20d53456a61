//! Short chains on one digit: two strong links, joined by a weak one.

mod conjugates;
mod empty_rectangle;
mod strong_links;
mod turbot;

pub(super) use conjugates::{ConjugatePair, Conjugates};
pub(crate) use empty_rectangle::empty_rectangle;
pub(crate) use strong_links::strong_links;
pub(crate) use turbot::{skyscraper, turbot_fish, two_string_kite};
