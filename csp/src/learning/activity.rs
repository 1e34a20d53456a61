//! The propositions that recent conflicts have turned on, most active first: Chaff's VSIDS, as
//! MiniSat keeps it (Eén and Sörensson, 2003).

const ABSENT: u32 = u32::MAX;
/// Scores are scaled down past this.
const HUGE: f64 = 1e100;

pub(super) struct Activity {
    /// Indexed by proposition, as is each one's place in the heap.
    scores: Vec<f64>,
    places: Vec<u32>,
    heap: Vec<u32>,
    /// Those that were taken from the heap, each with a depth at which it was settled.
    parked: Vec<(u32, usize)>,
    /// Growing this stands for shrinking every score.
    bump: f64,
}

impl Activity {
    pub fn new() -> Self {
        Self {
            scores: Vec::new(),
            places: Vec::new(),
            heap: Vec::new(),
            parked: Vec::new(),
            bump: 1.0,
        }
    }

    #[inline]
    pub fn raise(&mut self, proposition: usize) {
        if proposition >= self.scores.len() {
            self.scores.resize(proposition + 1, 0.0);
            self.places.resize(proposition + 1, ABSENT);
        }
        let is_new = self.scores[proposition] == 0.0;
        self.scores[proposition] += self.bump;
        match self.places[proposition] {
            ABSENT if is_new => self.insert(proposition as u32),
            ABSENT => {}
            place => self.sift_up(place as usize, proposition as u32),
        }
    }

    /// Leaves this share of every score.
    pub fn decay(&mut self, share: f64) {
        self.bump /= share;
        if self.bump > HUGE {
            let scores = self.scores.iter_mut().filter(|score| **score > 0.0);
            scores.for_each(|score| *score = (*score / HUGE).max(f64::MIN_POSITIVE));
            self.bump /= HUGE;
        }
    }

    /// The most active proposition that `is_open`. Those before it stay out of the way until the
    /// search goes back above `depth`.
    pub fn best(&mut self, depth: usize, is_open: impl Fn(usize) -> bool) -> Option<usize> {
        loop {
            let top = *self.heap.first()?;
            if is_open(top as usize) {
                return Some(top as usize);
            }
            self.parked.push((top, depth));
            self.places[top as usize] = ABSENT;
            let last = self.heap.pop()?;
            if last != top {
                self.sift_down(last);
            }
        }
    }

    /// Takes note that only `depth` decisions are left.
    pub fn go_back_to(&mut self, depth: usize) {
        while let Some((proposition, _)) = self.parked.pop_if(|parked| parked.1 > depth) {
            self.insert(proposition);
        }
    }

    fn insert(&mut self, proposition: u32) {
        self.heap.push(proposition);
        self.sift_up(self.heap.len() - 1, proposition);
    }

    #[inline]
    fn put(&mut self, place: usize, proposition: u32) {
        self.heap[place] = proposition;
        self.places[proposition as usize] = place as u32;
    }

    #[inline]
    fn score_at(&self, place: usize) -> f64 {
        self.scores[self.heap[place] as usize]
    }

    #[inline]
    fn sift_up(&mut self, mut place: usize, proposition: u32) {
        let score = self.scores[proposition as usize];
        while place > 0 && self.score_at((place - 1) / 2) < score {
            self.put(place, self.heap[(place - 1) / 2]);
            place = (place - 1) / 2;
        }
        self.put(place, proposition);
    }

    /// Puts `proposition` at the top, or as far below as it belongs.
    fn sift_down(&mut self, proposition: u32) {
        let (score, mut place) = (self.scores[proposition as usize], 0);
        while 2 * place + 1 < self.heap.len() {
            let (left, right) = (2 * place + 1, (2 * place + 2).min(self.heap.len() - 1));
            let child = if self.score_at(right) > self.score_at(left) { right } else { left };
            if self.score_at(child) <= score {
                break;
            }
            self.put(place, self.heap[child]);
            place = child;
        }
        self.put(place, proposition);
    }
}
