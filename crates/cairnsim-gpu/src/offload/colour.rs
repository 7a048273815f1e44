//! Colours an offloaded problem's contacts on the host, after mass splitting.

use super::convert::HostBody;
use cairnsim_solve::FIXED;
use cairnsim_tuning::sweeps::{MAX_UNSPLIT_CONTACTS, SUB_BODIES};

/// Mass splitting, as `cairnsim-solve` does it on the CPU. Each contact of a body needs a colour of its own, so a heavy
/// body among many light ones is divided into sub-bodies, which take its contacts in rotation.
///
/// Appends the sub-bodies to `bodies`, and puts their indices in `pairs`. Returns the bodies that were split.
pub(super) fn split_masses(pairs: &mut [[u32; 2]], bodies: &mut Vec<HostBody>) -> Vec<u32> {
    let inverse_mass = |body: u32| {
        let [(_, inverse_mass), _] = bodies[body as usize];
        inverse_mass
    };
    let mut light_contacts = vec![0; bodies.len()];
    for &[a, b] in pairs.iter().filter(|pair| pair[1] != FIXED) {
        let [first, second] = [a, b].map(inverse_mass);
        if first.max(second) > SUB_BODIES as f64 * first.min(second) {
            light_contacts[if first < second { a } else { b } as usize] += 1;
        }
    }
    let split: Vec<_> = (0..)
        .zip(light_contacts)
        .filter_map(|(body, count)| (count > MAX_UNSPLIT_CONTACTS).then_some(body))
        .collect();
    let mut taken = vec![0; split.len()];
    for body in pairs.as_flattened_mut() {
        if let Ok(k) = split.binary_search(body) {
            *body = (bodies.len() + k * SUB_BODIES + taken[k] % SUB_BODIES) as u32;
            taken[k] += 1;
        }
    }
    for &body in &split {
        let sub_body =
            bodies[body as usize].map(|(change, inverse)| (change, inverse * SUB_BODIES as f64));
        bodies.extend([sub_body; SUB_BODIES]);
    }
    split
}

/// The colours that one body's contacts have so far.
#[derive(Clone, Copy, Default)]
struct BodyColours {
    /// Which of the first 64 colours are taken, as a set of bits.
    used: u64,
    /// How many of the later colours are taken or passed over. Those are handed out in rising order.
    beyond: u32,
}

/// The order of contacts in which no two of a colour share a dynamic body.
pub(super) struct Colouring {
    /// Each contact's index in the device's arrays, which are sorted by colour.
    pub solver_indices: Vec<u32>,
    /// The index of each colour's first contact, followed by the number of contacts.
    pub starts: Vec<u32>,
}

/// Gives each contact the first colour that is free at both its bodies (greedy colouring), and sorts by colour.
pub(super) fn colour(pairs: &[[u32; 2]], bodies: usize) -> Colouring {
    let (mut taken, mut starts) = (vec![BodyColours::default(); bodies], vec![0]);
    let take_colour = |&[a, b]: &[u32; 2]| {
        let pair = [a, if b == FIXED { a } else { b }].map(|body| body as usize);
        let [a, b] = pair.map(|body| taken[body]);
        let first = (a.used | b.used).trailing_ones();
        let colour = if first < u64::BITS { first } else { first + a.beyond.max(b.beyond) };
        for body in pair {
            match colour.checked_sub(u64::BITS) {
                None => taken[body].used |= 1 << colour,
                Some(later) => taken[body].beyond = later + 1,
            }
        }
        starts.resize(starts.len().max(colour as usize + 2), 0);
        starts[colour as usize + 1] += 1;
        colour
    };
    let colours: Vec<_> = pairs.iter().map(take_colour).collect();
    (1..starts.len()).for_each(|colour| starts[colour] += starts[colour - 1]);
    let mut next = starts.clone();
    let take_index = |colour: u32| {
        next[colour as usize] += 1;
        next[colour as usize] - 1
    };
    Colouring { solver_indices: colours.into_iter().map(take_index).collect(), starts }
}
