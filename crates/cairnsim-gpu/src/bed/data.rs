//! The structs of the kernels, byte for byte, and the units that they are in.

use bytemuck::{Pod, Zeroable};
use glam::DVec3;
use serde::{Deserialize, Serialize};

pub(super) const NONE: u32 = u32::MAX;
pub(super) const LOST: u32 = 0x10000;
pub(super) const GONE: u32 = 0x20000;
pub(super) const LEVELS: usize = 16;
/// Lengths in one whole of a [`Place`].
const WHOLE: f64 = 8.0;
const PARTS: f64 = (1_u64 << 32) as f64;
/// Stands for infinity, which a shader compiler may assume away.
const ENDLESS: f64 = 1e30;

macro_rules! plain {
    ($($name:ident { $($field:ident: $kind:ty),* $(,)? })*) => {$(
        #[derive(Clone, Copy, Default, PartialEq, Pod, Zeroable)]
        #[repr(C)]
        pub(super) struct $name { $(pub $field: $kind),* }
    )*};
}

type Vector = [f32; 3];

plain! {
    Place { whole: [i32; 3], radius: f32, part: [u32; 3], mass: f32 }
    Motion { velocity: Vector, reach: f32, spin: Vector, rim_mass: f32 }
    Tag { id: u32, material: u32, group: u32, special: u32 }
    Special { acceleration: Vector, is_tracked: u32, spin_gain: [f32; 4] }
    Sphere { place: Place, motion: Motion, orientation: [f32; 4], tag: Tag }
    Scene {
        origin: Place, cell_centre: Place, period: Place,
        levels: [[u32; 4]; LEVELS],
        extent: Vector, finest: f32,
        frequency: Vector, cells: u32,
        gravity: Vector, cohesion_range: f32,
        across: Vector, wall_root: u32,
        h: f32, span: f32, ahead: f32, lead: f32,
        margin: f32, max_overlap: f32, stabilization: f32, closed_gap: f32,
        warm_start: u32, couples: u32, walls: u32, outlets: u32,
    }
    Status {
        sums: [[f32; 4]; 2],
        bounds: [u32; 6], deepest_pair: [u32; 2],
        deepest: f32, deepest_slot: u32, crashed: u32, crowded: u32,
        broken: u32, astray: u32, rounds: u32, colours: u32,
        widened: u32, bounces: u32, loaded: u32, leavers: u32,
        contacts: [u32; 4],
    }
    Wall {
        place: Place,
        orientation: [f32; 4],
        velocity: Vector, kind: u32,
        spin: Vector, id: u32,
        start_velocity: Vector, material: u32,
        start_spin: Vector, group: u32,
        belt: Vector, root: u32,
        half: Vector, size: f32,
        middle: Vector, curvature: f32,
        window: Vector, is_tracked: u32,
    }
    Node { low: Vector, skip: u32, high: Vector, piece: u32 }
    Law {
        curves: [u32; 4],
        friction: f32, sticking: f32, restitution: f32, cohesion: f32,
        range: f32, rolling: f32, spinning: f32, is_varying: u32,
    }
    Tally { words: [[u32; 2]; 3], peak: u32, padding: u32 }
    Touch { force: Vector, id: u32 }
    Outlet {
        low: Vector, ball_radius: f32,
        high: Vector, cylinder_radius: f32,
        centre: Vector, half_length: f32,
        axis: [f32; 4], middle: [f32; 4],
    }
    Leaver { orientation: [f32; 4], outlet: u32, id: u32, padding: [u32; 2] }
}

pub(super) fn narrow(vector: DVec3) -> Vector {
    vector.clamp(DVec3::splat(-ENDLESS), DVec3::splat(ENDLESS)).as_vec3().into()
}

pub(super) fn padded(vector: DVec3) -> [f32; 4] {
    let [x, y, z] = narrow(vector);
    [x, y, z, 0.0]
}

/// Of the first three.
pub(super) fn widen(vector: &[f32]) -> DVec3 {
    glam::Vec3::from_slice(vector).as_dvec3()
}

/// In metres and kilograms. They are powers of two, so scaling rounds nothing.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Units {
    pub length: f64,
    pub mass: f64,
}

impl Units {
    pub fn near(length: f64, mass: f64) -> Self {
        let power =
            |value: f64| f64::from_bits((value * std::f64::consts::SQRT_2).to_bits() & 0x7ff << 52);
        Self { length: power(length), mass: power(mass) }
    }

    /// Whether they would do in place of `best`.
    pub fn suit(self, best: Self) -> bool {
        (0.25..=4.0).contains(&(self.length / best.length))
            && (1e-3..=1e3).contains(&(self.mass / best.mass))
    }

    pub fn force(self) -> f64 {
        self.length * self.mass
    }

    /// Of a length, or of a rate of one.
    pub fn scalar(self, value: f64) -> f32 {
        (value / self.length).min(ENDLESS) as f32
    }

    pub fn vector(self, vector: DVec3) -> Vector {
        narrow(vector / self.length)
    }

    pub fn holds(self, position: DVec3) -> bool {
        position.abs().max_element() < self.length * WHOLE * f64::from(1 << 30)
    }

    pub fn place(self, position: DVec3) -> Place {
        let counts = (position / (self.length * WHOLE) * PARTS).round().as_i64vec3();
        Place {
            whole: (counts >> 32_i32).as_ivec3().into(),
            part: counts.as_uvec3().into(),
            ..Place::default()
        }
    }

    pub fn position(self, Place { whole, part, .. }: Place) -> DVec3 {
        (glam::IVec3::from(whole).as_dvec3() + glam::UVec3::from(part).as_dvec3() / PARTS)
            * (self.length * WHOLE)
    }

    /// Of the spheres that a [`Status`] has seen.
    pub fn bounds(self, bits: [u32; 6]) -> [DVec3; 2] {
        let whole = |bits: u32| (bits ^ 1 << 31) as i32;
        let low = Place { whole: [0, 1, 2].map(|k| whole(!bits[k])), ..Place::default() };
        let high = Place { whole: [3, 4, 5].map(|k| whole(bits[k])), part: [u32::MAX; 3], ..low };
        [low, high].map(|corner| self.position(corner))
    }
}

impl Tally {
    pub fn total(self) -> DVec3 {
        let quantum = 2_f64.powi((self.peak >> 23).max(40) as i32 - 156);
        DVec3::from(self.words.map(|[low, high]| f64::from(high as i32) * PARTS + f64::from(low)))
            * quantum
    }
}
