//! Holds every deduction to the solution, and each family to the plain definition of its patterns.

mod agreement;
mod als;
mod basics;
mod chains;
mod fish;
mod forcing;
mod rating;
mod reader;
mod samples;
mod se;
mod small_patterns;
mod soundness;
mod variants;
