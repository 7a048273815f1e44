//! Greedy graph colouring, which gives each contact of a patch a lane in a bundle.
//!
//! A bit mask for each body holds the first 64 colours. Past those, each further contact of a body takes a colour of
//! its own. That is correct and takes linear time, but leaves lanes empty; mass splitting avoids it for heavy bodies.

use std::hint::select_unpredictable;

/// The colour masks are allocated for this many consecutive bodies at a time, when one of them first has a contact. A
/// patch between tiles spans many bodies and touches few, and a mask for each would cost every thread 16 bytes a body.
const BLOCK: usize = 8;
const UNSEEN: u32 = u32::MAX;

/// The colours that a further contact of one body may not have.
#[derive(Clone, Copy, Default)]
struct Taken {
    /// A bit for each of the first 64 colours.
    mask: u64,
    /// How many colours after the first 64 are closed to the body.
    beyond: u32,
}

/// Scratch space, kept between patches.
#[derive(Default)]
pub(crate) struct Colouring {
    /// For each `BLOCK` bodies: the index of their first entry in `taken`, or `UNSEEN`.
    blocks: Vec<u32>,
    /// The colours that each body already has.
    taken: Vec<Taken>,
    /// For each colour, the start and end of its unfilled places. While colouring, the end counts the colour's
    /// contacts.
    room: Vec<[u32; 2]>,
}

impl Colouring {
    /// Sets `places[k]` to `bundle × lanes + lane` for the `k`th pair, such that no bundle holds a body twice, and
    /// lists the `colours` of the bundles. Dynamic bodies count from 0 to `bodies`; a second body past that is a wall.
    ///
    /// The bundles of one colour are adjacent, so that the processor can overlap their updates. Pairs that are
    /// `inactive`, and so probably carry no impulse, fill a colour from its end. They then gather in bundles that a
    /// sweep can skip.
    pub fn place(
        &mut self,
        bodies: usize,
        lanes: usize,
        pairs: impl Iterator<Item = [u32; 2]>,
        inactive: impl Iterator<Item = bool>,
        [places, colours]: [&mut Vec<u32>; 2],
    ) {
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
        colours.clear();
        for (room, colour) in self.room.iter_mut().zip(0..) {
            *room = [total, total + room[1].next_multiple_of(lanes as u32)];
            total = room[1];
            colours.resize(total as usize / lanes, colour);
        }
        for (place, is_inactive) in places.iter_mut().zip(inactive) {
            let [first, end] = &mut self.room[*place as usize];
            *end -= u32::from(is_inactive);
            *place = select_unpredictable(is_inactive, *end, *first);
            *first += u32::from(!is_inactive);
        }
    }

    #[inline(always)]
    fn entry(&mut self, body: usize) -> usize {
        let first = &mut self.blocks[body / BLOCK];
        if *first == UNSEEN {
            *first = self.taken.len() as u32;
            self.taken.extend([Taken::default(); BLOCK]);
        }
        *first as usize + body % BLOCK
    }

    #[inline(always)]
    fn colour(&mut self, a: usize, b: usize, fixed: usize) -> u32 {
        let (first, second) = (self.taken[a], self.taken[b]);
        let mut colour = (first.mask | second.mask).trailing_ones();
        if colour < u64::BITS {
            self.taken[a].mask |= 1 << colour;
            self.taken[b].mask |= 1 << colour;
        } else {
            let beyond = first.beyond.max(second.beyond);
            (self.taken[a].beyond, self.taken[b].beyond) = (beyond + 1, beyond + 1);
            colour += beyond;
        }
        // One entry stands for all walls. Any number of lanes may share a wall, so it never keeps a colour.
        self.taken[fixed] = Taken::default();
        if self.room.len() <= colour as usize {
            self.room.resize(colour as usize + 1, [0; 2]);
        }
        self.room[colour as usize][1] += 1;
        colour
    }
}
