//! Greedy colouring: which lane of which bundle each contact of a patch takes.

use std::hint::select_unpredictable;

/// Scratch space, kept between patches.
#[derive(Default)]
pub(crate) struct Colouring {
    /// Per body: the first 64 colours as bits, and how many colours beyond them are closed to it. All zero
    /// between patches.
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
        pairs: impl Iterator<Item = [u32; 2]> + Clone,
        idle: impl Iterator<Item = bool>,
        places: &mut Vec<u32>,
    ) -> usize {
        if self.taken.len() <= bodies {
            self.taken = vec![(0, 0); bodies + 1];
        }
        self.room.clear();
        places.clear();
        let pairs = pairs.map(|pair| pair.map(|body| (body as usize).min(bodies)));
        places.extend(pairs.clone().map(|[a, b]| self.colour(a, b, bodies)));
        // A patch between tiles spans many bodies, and touches few of them.
        match bodies > places.len() {
            true => pairs.flatten().for_each(|body| self.taken[body] = (0, 0)),
            false => self.taken[..bodies].fill((0, 0)),
        }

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
