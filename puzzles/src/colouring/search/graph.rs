//! A compact simple graph, which the searches walk much faster than a general one.

/// A vertex's position, from 0.
pub type Vertex = usize;

/// A colour, from 0.
pub type Colour = u32;
pub const UNCOLOURED: Colour = Colour::MAX;

/// Sorted adjacency lists in compressed sparse row form, with no repeats and no loops.
pub struct Graph {
    starts: Vec<usize>,
    neighbours: Vec<u32>,
}

impl Graph {
    /// `edges` is called twice: to count, and to fill.
    pub fn new<I: Iterator<Item = (Vertex, Vertex)>>(len: usize, edges: impl Fn() -> I) -> Self {
        let arcs = || edges().flat_map(|(a, b)| [(a, b), (b, a)]);
        let mut ends = vec![0; len + 1];
        arcs().for_each(|(from, _)| ends[from + 1] += 1);
        (0..len).for_each(|vertex| ends[vertex + 1] += ends[vertex]);
        let mut lists = vec![0; ends[len]];
        arcs().for_each(|(from, to)| {
            lists[ends[from]] = u32::try_from(to).expect("fewer than 2^32 vertices");
            ends[from] += 1;
        });
        let mut graph = Self { starts: vec![0], neighbours: Vec::with_capacity(lists.len()) };
        let mut start = 0;
        for &end in &ends[..len] {
            let list = &mut lists[start..end];
            list.sort_unstable();
            graph.neighbours.extend(list.chunk_by(|a, b| a == b).map(|repeats| repeats[0]));
            graph.starts.push(graph.neighbours.len());
            start = end;
        }
        graph
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    /// The steps that one pass over every vertex and its neighbours takes.
    pub fn size(&self) -> usize {
        self.len() + self.neighbours.len()
    }

    pub fn vertices(&self) -> std::ops::Range<Vertex> {
        0..self.len()
    }

    fn list(&self, vertex: Vertex) -> &[u32] {
        &self.neighbours[self.starts[vertex]..self.starts[vertex + 1]]
    }

    pub fn neighbours(&self, vertex: Vertex) -> impl Iterator<Item = Vertex> {
        self.list(vertex).iter().map(|&neighbour| neighbour as Vertex)
    }

    pub fn degree(&self, vertex: Vertex) -> usize {
        self.list(vertex).len()
    }

    /// A number below [`Self::size`] for the edge between two vertices, if there is one.
    pub fn edge(&self, a: Vertex, b: Vertex) -> Option<usize> {
        let (low, high) = (a.min(b), a.max(b));
        self.list(low).binary_search(&(high as u32)).ok().map(|offset| self.starts[low] + offset)
    }

    pub fn are_adjacent(&self, a: Vertex, b: Vertex) -> bool {
        self.edge(a, b).is_some()
    }

    /// The subgraph on `vertices`, which are sorted. Each is known there by its position.
    pub fn induced(&self, vertices: &[Vertex]) -> Self {
        let mut graph = Self { starts: vec![0], neighbours: Vec::new() };
        for &vertex in vertices {
            let kept = self.neighbours(vertex).filter_map(|v| vertices.binary_search(&v).ok());
            graph.neighbours.extend(kept.map(|position| position as u32));
            graph.starts.push(graph.neighbours.len());
        }
        graph
    }

    /// The smallest-last order of Matula and Beck (1983): a vertex has no more neighbours before
    /// it than the graph's degeneracy, which is at most 5 for a map.
    pub fn smallest_last(&self) -> Vec<Vertex> {
        let mut degrees: Vec<usize> = self.vertices().map(|vertex| self.degree(vertex)).collect();
        // A vertex stays in the buckets of its former degrees, and is passed over there.
        let mut buckets = vec![Vec::new(); degrees.iter().max().map_or(0, |most| most + 1)];
        self.vertices().for_each(|vertex| buckets[degrees[vertex]].push(vertex as u32));
        let (mut order, mut least) = (Vec::with_capacity(self.len()), 0);
        while order.len() < self.len() {
            match buckets[least].pop().map(|vertex| vertex as Vertex) {
                None => least += 1,
                Some(vertex) if degrees[vertex] != least => {}
                Some(vertex) => {
                    order.push(vertex);
                    degrees[vertex] = usize::MAX;
                    for neighbour in self.neighbours(vertex) {
                        if degrees[neighbour] != usize::MAX {
                            degrees[neighbour] -= 1;
                            buckets[degrees[neighbour]].push(neighbour as u32);
                        }
                    }
                    least = least.saturating_sub(1);
                }
            }
        }
        order.reverse();
        order
    }
}
