//! Solves a problem that the host has built: any shapes, bonds and joints.

use crate::device::{Gpu, Result, Stage};
use crate::machines::Machines;
use crate::session::{Session, items};
use crate::sweeps::{BODY_ARRAYS, CONTACT_ARRAYS, Plan, Sweeps};
use cairnsim_solve::{
    FIXED, OffloadedContact, OffloadedProblem, Options, Outcome, tangent_delassus,
};
use glam::{DMat3, DVec3};

/// As in the kernels.
const COPIES: usize = 16;
/// A body is split into copies if it has more contacts than this with bodies that are lighter than a copy.
const FEW_CONTACTS: u32 = 48;

type Record = [(DVec3, f64); 2];

pub(crate) fn narrow((vector, last): (DVec3, f64)) -> [f32; 4] {
    vector.extend(last).as_vec4().into()
}

pub(crate) fn widen([x, y, z, last]: [f32; 4]) -> (DVec3, f64) {
    (glam::vec3(x, y, z).as_dvec3(), last.into())
}

/// A matrix with a fourth row.
fn stacked(matrix: DMat3, last: DVec3) -> [[f32; 4]; 3] {
    [0, 1, 2].map(|k| narrow((matrix.col(k), last[k])))
}

/// Makes the sweeps of problems on the device.
pub struct Sweeper {
    session: Session,
    /// The sweeps of the last solve, of velocities and of positions.
    expected: [usize; 2],
}

/// No solve depends on an earlier one, so there is nothing to copy.
impl Clone for Sweeper {
    fn clone(&self) -> Self {
        Self::new(&self.session.gpu)
    }
}

/// Gives each hub's contacts to copies of it, which it adds to the `records`, as `hubs.rs` in `cairnsim-solve`
/// does. Returns the hubs.
fn split_hubs(pairs: &mut [[u32; 2]], records: &mut Vec<Record>) -> Vec<u32> {
    let mut counts = vec![0; records.len()];
    for &[a, b] in pairs.iter().filter(|pair| pair[1] != FIXED) {
        let [first, second] = [a, b].map(|body| records[body as usize][0].1);
        if first.max(second) > COPIES as f64 * first.min(second) {
            counts[if first < second { a } else { b } as usize] += 1;
        }
    }
    let hubs: Vec<_> =
        (0..).zip(counts).filter(|body| body.1 > FEW_CONTACTS).map(|body| body.0).collect();
    let mut taken = vec![0; hubs.len()];
    for body in pairs.as_flattened_mut() {
        if let Ok(hub) = hubs.binary_search(body) {
            *body = (records.len() + hub * COPIES + taken[hub] % COPIES) as u32;
            taken[hub] += 1;
        }
    }
    for &hub in &hubs {
        let copy =
            records[hub as usize].map(|(change, mobility)| (change, mobility * COPIES as f64));
        records.extend([copy; COPIES]);
    }
    hubs
}

/// Greedily. Returns each contact's lane, and where each colour begins.
fn colour(pairs: &[[u32; 2]], bodies: usize) -> (Vec<u32>, Vec<u32>) {
    // The first colours as bits, and how many of the later ones are taken or passed over.
    let (mut palettes, mut starts) = (vec![(0_u64, 0); bodies], vec![0]);
    let mut take = |&[a, b]: &[u32; 2]| {
        let ends = [a, if b == FIXED { a } else { b }].map(|body| body as usize);
        let [a, b] = ends.map(|body| palettes[body]);
        let first = (a.0 | b.0).trailing_ones();
        let colour = if first < u64::BITS { first } else { first + a.1.max(b.1) };
        for body in ends {
            match colour.checked_sub(u64::BITS) {
                None => palettes[body].0 |= 1 << colour,
                Some(later) => palettes[body].1 = later + 1,
            }
        }
        starts.resize(starts.len().max(colour as usize + 2), 0);
        starts[colour as usize + 1] += 1;
        colour
    };
    let mut lanes: Vec<_> = pairs.iter().map(&mut take).collect();
    (1..starts.len()).for_each(|colour| starts[colour] += starts[colour - 1]);
    let mut next = starts.clone();
    for lane in &mut lanes {
        let free = &mut next[*lane as usize];
        (*lane, *free) = (*free, *free + 1);
    }
    (lanes, starts)
}

/// The arrays of `cone.wgsl`.
#[derive(Default)]
struct Columns {
    ends: Vec<[u32; 2]>,
    /// Normals, biases and impulses; then the biases, impulses and steps of couples.
    vectors: [Vec<[f32; 4]>; 6],
    /// Both levers, and both turns.
    matrices: [Vec<[[f32; 4]; 3]>; 4],
    factors: Vec<[f32; 2]>,
}

impl Columns {
    fn push(&mut self, lane: &OffloadedContact, ends: [u32; 2], records: &[Record], plan: &Plan) {
        let mobilities = ends.map(|body| {
            records.get(body as usize).map_or([0.0; 2], |record| record.map(|part| part.1))
        });
        let through = |maps: [DMat3; 2]| -> DMat3 {
            (0..2).map(|side| maps[side] * maps[side].transpose() * mobilities[side][1]).sum()
        };
        let n = lane.normal;
        let of_spheres = || {
            ([DMat3::from_cols(n.cross(DVec3::X), n.cross(DVec3::Y), n.cross(DVec3::Z)); 2], 0.0)
        };
        let (levers, grip) = lane.levers.unwrap_or_else(of_spheres);
        let mut vectors = vec![(n, lane.friction), (lane.bias, 0.0), (lane.impulse, grip)];
        if plan.is_levered {
            let w = through(levers) + DMat3::IDENTITY * (mobilities[0][0] + mobilities[1][0]);
            let (normal, [tangent, w11, w22]) = (n.dot(w * n), tangent_delassus(w, n));
            self.matrices[0]
                .push(stacked(levers[0], DVec3::new(normal, tangent, normal + w11 + w22)));
            self.matrices[1].push(stacked(levers[1], w * n - n * normal));
        }
        if let Some(couple) = lane.resistance {
            let response = (through(couple.jacobians).abs() * DVec3::ONE).max_element();
            vectors.extend([
                (couple.bias, response),
                (couple.impulse, couple.rolling),
                (DVec3::ZERO, couple.spinning),
            ]);
            match plan.is_levered {
                true => (0..2).for_each(|side| {
                    self.matrices[2 + side].push(stacked(couple.jacobians[side], DVec3::ZERO))
                }),
                false => self.factors.push(couple.jacobians.map(|turn| turn.x_axis.x as f32)),
            }
        }
        self.ends.push(ends);
        self.vectors
            .iter_mut()
            .zip(vectors)
            .for_each(|(column, vector)| column.push(narrow(vector)));
    }

    fn upload(&self, session: &mut Session) -> Result<()> {
        session.reserve(&CONTACT_ARRAYS, self.ends.len())?;
        session.write("ends", &self.ends)?;
        let names =
            ["normals", "biases", "impulses", "couple_biases", "couple_impulses", "couple_steps"];
        names
            .iter()
            .zip(&self.vectors)
            .try_for_each(|(name, column)| session.write(name, column))?;
        let names = ["first_levers", "second_levers", "first_turns", "second_turns"];
        names
            .iter()
            .zip(&self.matrices)
            .try_for_each(|(name, column)| session.write(name, column))?;
        session.write("turn_factors", &self.factors)
    }
}

impl Sweeper {
    /// With no memory yet.
    pub fn new(gpu: &Gpu) -> Self {
        Self { session: Session::new(gpu), expected: [0; 2] }
    }

    /// Returns the plan, and the lane of each contact.
    fn upload(
        &mut self,
        loan: &mut OffloadedProblem,
        contacts: &[(usize, usize)],
    ) -> Result<(Plan, Vec<u32>)> {
        let bodies = loan.bodies();
        let mut records: Vec<_> = (0..bodies).map(|body| loan.record(body)).collect();
        let mut plan = Plan {
            bodies,
            constraints: loan.constraints,
            velocity: loan.velocity,
            guess: Some(loan.guess as f32),
            ..Plan::default()
        };
        let mut pairs = Vec::with_capacity(contacts.len());
        for lane in contacts.iter().map(|&contact| loan.contact(contact)) {
            plan.is_levered |= lane.levers.is_some();
            plan.has_couples |= lane.resistance.is_some();
            pairs.push(lane.bodies);
        }
        let hubs = split_hubs(&mut pairs, &mut records);
        let (lanes, starts) = colour(&pairs, records.len());
        (plan.hubs, plan.starts) = (hubs.len(), starts);

        let (mut order, mut columns) = (vec![0; lanes.len()], Columns::default());
        lanes.iter().enumerate().for_each(|(k, &lane)| order[lane as usize] = k);
        order
            .into_iter()
            .for_each(|k| columns.push(&loan.contact(contacts[k]), pairs[k], &records, &plan));
        let session = &mut self.session;
        session.reserve(&BODY_ARRAYS, records.len())?;
        session.write(
            "records",
            &records.iter().map(|record| record.map(narrow)).collect::<Vec<_>>(),
        )?;
        session.write("hubs", &hubs)?;
        session.write("colour_starts", &plan.starts)?;
        columns.upload(session).map(|()| (plan, lanes))
    }

    /// Leaves the answer in the problem.
    pub fn solve(
        &mut self,
        mut loan: OffloadedProblem,
        options: &Options,
        stage: Stage,
    ) -> Result<Outcome> {
        self.session.stage = stage;
        let contacts: Vec<_> = loan.contacts().collect();
        let (mut plan, lanes) = self.upload(&mut loan, &contacts)?;
        let lane_of = |contact: &_| lanes[contacts.partition_point(|own| own < contact)];
        let outcome = match Machines::of(&mut loan, options.friction_model, lane_of) {
            Some(machines) => {
                let mut sweeps = Sweeps::start(&mut plan, &mut self.session, options, true)?;
                machines.solve(&mut loan, &mut sweeps).map(|()| sweeps.finish())?
            }
            None => plan.solve(
                &mut self.session,
                options,
                &mut self.expected[usize::from(stage != Stage::Solve)],
            )?,
        };

        let with_couples = if plan.has_couples { lanes.len() } else { 0 };
        let wanted = [
            ("records", plan.bodies),
            ("impulses", lanes.len()),
            ("couple_impulses", with_couples),
        ];
        let [records, impulses, couples] = self.session.read_all(wanted)?;
        items::<[[f32; 4]; 2]>(&records)
            .enumerate()
            .for_each(|(body, own)| loan.set_record(body, own.map(widen)));
        let [impulses, couples]: [Vec<[f32; 4]>; 2] =
            [impulses, couples].map(|bytes| items(&bytes).collect());
        for (&contact, &lane) in contacts.iter().zip(&lanes) {
            loan.set_impulse(contact, widen(impulses[lane as usize]).0);
            if let Some(&couple) = couples.get(lane as usize) {
                loan.set_rolling_impulse(contact, widen(couple).0);
            }
        }
        Ok(outcome)
    }
}
