//! A generic constraint-satisfaction engine.
