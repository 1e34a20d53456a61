//! How much the nogoods say that backtracking would not have known.

/// The averages follow about this many conflicts.
const SPAN: f64 = 1000.0;

#[derive(Default)]
pub(super) struct Gauge {
    conflicts: f64,
    /// The share of a conflict's levels that its nogood leaves out.
    spared: f64,
}

impl Gauge {
    /// Takes note of a conflict at `level`, whose nogood has `glue` levels and prunes at `jump`.
    pub fn note(&mut self, glue: usize, level: usize, _jump: usize) {
        self.conflicts = SPAN.min(self.conflicts + 1.0);
        self.spared += (1.0 - glue as f64 / level as f64 - self.spared) / self.conflicts;
    }

    /// From 0, where each nogood names every decision, to 1.
    pub fn promise(&self) -> f64 {
        if self.conflicts < 50.0 { 0.5 } else { self.spared }
    }
}
