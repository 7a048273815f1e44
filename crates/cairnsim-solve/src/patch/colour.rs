//! Greedy colouring: which lane of which bundle each contact of a patch takes.

use std::hint::select_unpredictable;

/// Bodies get their entries so many at a time, when one of them first comes up. A patch between tiles spans many
/// bodies and touches few, and an entry for each would cost every thread 16 bytes a body.
const BLOCK: usize = 8;
const UNSEEN: u32 = u32::MAX;

/// Scratch space, kept between patches.
#[derive(Default)]
pub(crate) struct Colouring {
    /// Per block of bodies: where its entries begin.
    blocks: Vec<u32>,
    /// A body's entry: the first 64 colours as bits, and how many colours beyond them are closed to it.
    taken: Vec<(u64, u32)>,
    /// The places that each colour has left. At first only their number.
    room: Vec<[u32; 2]>,
}

impl Colouring {
    /// Sets `places[k]` to `bundle × lanes + lane` for the `k`th pair, such that no bundle holds a
    /// body twice, and returns the number of bundles. Bodies count from 0 to `bodies`; a second body
    /// past that is fixed. Bundles of one colour are adjacent, so that a processor can overlap them.
    /// Pairs that are `idle` fill a colour from its end, and so keep to bundles that a sweep can pass over.
    pub fn place(
        &mut self,
        bodies: usize,
        lanes: usize,
        pairs: impl Iterator<Item = [u32; 2]>,
        idle: impl Iterator<Item = bool>,
        places: &mut Vec<u32>,
    ) -> usize {
        self.blocks.clear();
        self.blocks.resize(bodies / BLOCK + 1, UNSEEN);
        self.taken.clear();
        self.room.clear();
        places.clear();
        let fixed = self.entry(bodies);
        places.extend(pairs.map(|[a, b]| {
            let (a, b) = (self.entry(a as usize), self.entry((b as usize).min(bodies)));
            self.colour(a, b, fixed)
        }));

        let mut total = 0;
        for room in &mut self.room {
            *room = [total, total + room[1].next_multiple_of(lanes as u32)];
            total = room[1];
        }
        for (place, is_idle) in places.iter_mut().zip(idle) {
            let [first, end] = &mut self.room[*place as usize];
            *end -= u32::from(is_idle);
            *place = select_unpredictable(is_idle, *end, *first);
            *first += u32::from(!is_idle);
        }
        total as usize / lanes
    }

    #[inline(always)]
    fn entry(&mut self, body: usize) -> usize {
        let first = &mut self.blocks[body / BLOCK];
        if *first == UNSEEN {
            *first = self.taken.len() as u32;
            self.taken.extend([(0, 0); BLOCK]);
        }
        *first as usize + body % BLOCK
    }

    #[inline(always)]
    fn colour(&mut self, a: usize, b: usize, fixed: usize) -> u32 {
        let (first, second) = (self.taken[a], self.taken[b]);
        let mut colour = (first.0 | second.0).trailing_ones();
        if colour < u64::BITS {
            self.taken[a].0 |= 1 << colour;
            self.taken[b].0 |= 1 << colour;
        } else {
            let beyond = first.1.max(second.1);
            (self.taken[a].1, self.taken[b].1) = (beyond + 1, beyond + 1);
            colour += beyond;
        }
        // One entry stands for all fixed bodies, which any number of lanes may share.
        self.taken[fixed] = (0, 0);
        if self.room.len() <= colour as usize {
            self.room.resize(colour as usize + 1, [0; 2]);
        }
        self.room[colour as usize][1] += 1;
        colour
    }
}
