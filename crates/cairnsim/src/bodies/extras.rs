//! What a body has beyond its record, and all that follows from the two together.

use crate::base::error::{Result, invalid};
use crate::base::ids::{BodyId, NONE};
use crate::base::rotation;
use crate::bodies::kinematics::Kinematics;
use crate::bodies::record::{BodyState, Kind};
use crate::model::report::Load;
use cairnsim_collide::{Cell, Geometry, Placed, Separation, Shape, Window};
use cairnsim_solve::Mobility;
use glam::{DMat3, DQuat, DVec3};
use std::collections::HashMap;

/// What a plain sphere does without. The fields that pair tests read come first.
#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub(crate) struct Extra {
    pub geometry: Geometry,
    /// Half the least width.
    pub size: f64,
    /// The principal moments.
    pub inertia: DVec3,
    /// Turns the principal frame into the body's own.
    pub axes: DQuat,
    pub id: BodyId,
    /// Bodies of one group do not collide, unless it is zero. One of the group `NONE` never does.
    pub group: u32,
    /// Where the body's position lies in the frame that users see. Only a wall's can be off its origin.
    pub centre: DVec3,
    pub force: DVec3,
    pub torque: DVec3,
    pub active: Option<[f64; 2]>,
    /// The contact load over the last step, if tracked.
    pub load: Option<Load>,
    pub drive: Option<Box<Kinematics>>,
    /// Of a wall in periodic space, with its middle in the wall's own frame.
    pub window: Option<Box<Window>>,
}

#[derive(Clone, Default)]
pub(crate) struct Extras {
    /// Indexed by [`BodyState::extra`].
    pub list: Vec<Extra>,
    /// The details of the walls that move.
    pub moving: Vec<u32>,
    /// Those of the bodies that have `active` times.
    pub timed: Vec<u32>,
    /// Those whose bodies have left, to be used again.
    pub vacant: Vec<u32>,
    /// Every hull, mesh and compound, in the order of their first use, and by the address of its data. A
    /// snapshot names them by that number.
    pub forms: Vec<Geometry>,
    pub numbers: HashMap<usize, u32>,
    pub cell: Cell,
    /// In a 2D problem, the axis across its plane.
    pub normal: Option<DVec3>,
    pub has_groups: bool,
}

impl Extras {
    /// Returns its index.
    pub fn add(&mut self, extra: Extra) -> u32 {
        let index = self.vacant.pop().unwrap_or(self.list.len() as u32);
        self.know(&extra.geometry);
        self.moving.extend(extra.drive.as_ref().filter(|drive| drive.moves()).map(|_| index));
        self.timed.extend(extra.active.map(|_| index));
        self.has_groups |= extra.group != 0;
        match self.list.get_mut(index as usize) {
            Some(place) => *place = extra,
            None => self.list.push(extra),
        }
        index
    }

    pub fn know(&mut self, geometry: &Geometry) {
        if let Some((address, _)) = geometry.data() {
            self.numbers.entry(address).or_insert_with(|| {
                self.forms.push(geometry.unscaled());
                self.forms.len() as u32 - 1
            });
        }
    }

    /// When a body has left for good.
    pub fn release(&mut self, body: &BodyState) {
        let is_plain = |extra: &Extra| extra.active.is_none() && extra.load.is_none();
        self.vacant.extend(self.of(body).is_some_and(is_plain).then_some(body.extra));
    }

    pub fn geometry(&self, body: &BodyState) -> Geometry {
        let ball = || Geometry::Primitive(Shape::Sphere { radius: body.radius });
        self.of(body).map_or_else(ball, |extra| extra.geometry.clone())
    }

    #[inline]
    pub fn of(&self, body: &BodyState) -> Option<&Extra> {
        self.list.get(body.extra as usize)
    }

    #[inline]
    pub fn shape(&self, body: &BodyState) -> Shape<'_> {
        self.of(body).map_or(Shape::Sphere { radius: body.radius }, |extra| extra.geometry.shape())
    }

    #[inline]
    pub fn placed(&self, body: &BodyState) -> Placed<'_> {
        Placed { shape: self.shape(body), position: body.position, orientation: body.orientation }
    }

    pub fn may_collide(&self, pair: [&BodyState; 2]) -> bool {
        let [a, b] = pair.map(|body| self.of(body).map_or(0, |extra| extra.group));
        a != NONE && b != NONE && (a != b || a == 0)
    }

    /// Half the least width.
    #[inline]
    pub fn size(&self, body: &BodyState) -> f64 {
        if body.kind == Kind::Sphere { body.radius } else { self.list[body.extra as usize].size }
    }

    /// The length that a pair's overlap is measured against.
    #[inline]
    pub fn smaller(&self, a: &BodyState, b: &BodyState) -> f64 {
        self.size(a).min(self.size(b))
    }

    /// Turns the principal frame into the world's.
    #[inline]
    pub fn principal(&self, body: &BodyState) -> DQuat {
        self.of(body).map_or(body.orientation, |extra| body.orientation * extra.axes)
    }

    /// The angular momentum that the body would have at `spin`.
    #[inline]
    pub fn momentum(&self, body: &BodyState, spin: DVec3) -> DVec3 {
        if body.kind == Kind::Sphere {
            return self.inertia(body) * spin;
        }
        let frame = self.principal(body);
        frame * (self.inertia(body) * (frame.conjugate() * spin))
    }

    /// The angular acceleration that `torque` gives the body.
    #[inline]
    pub fn spin_gain(&self, body: &BodyState, torque: DVec3) -> DVec3 {
        let frame = self.principal(body);
        let gain = frame * (frame.conjugate() * torque / self.inertia(body));
        self.normal.map_or(gain, |normal| gain * normal)
    }

    /// At `arm` from the body's position, where the surface has this `normal`.
    #[inline(always)]
    pub fn surface_velocity(&self, body: &BodyState, arm: DVec3, normal: DVec3) -> DVec3 {
        let rigid = body.velocity + body.spin.cross(arm);
        if !body.is_kinematic {
            return rigid;
        }
        let drive = self.of(body).and_then(|extra| extra.drive.as_ref());
        let belt = drive.map_or(DVec3::ZERO, |drive| body.orientation * drive.belt);
        self.flattened(rigid + belt.reject_from_normalized(normal))
    }

    #[inline]
    pub fn inertia(&self, body: &BodyState) -> DVec3 {
        let of_ball = || DVec3::splat(0.4 * body.radius * body.radius * body.mass);
        self.of(body).map_or_else(of_ball, |extra| extra.inertia)
    }

    #[inline]
    pub fn mobility(&self, body: &BodyState) -> Mobility {
        let linear = 1.0 / body.mass;
        match body.kind {
            Kind::Sphere => {
                Mobility { linear, angular: body.radius * body.radius / self.inertia(body).x }
            }
            Kind::General => Mobility { linear, angular: linear },
        }
    }

    /// `A⁻¹`, which turns the solver's scaled spin into angular velocity.
    #[inline]
    pub fn unscale(&self, body: &BodyState) -> DMat3 {
        match body.kind {
            _ if !body.is_dynamic() => DMat3::ZERO,
            Kind::Sphere => DMat3::IDENTITY / body.radius,
            Kind::General => {
                let root = (body.mass / self.inertia(body)).map(f64::sqrt);
                match self.normal {
                    Some(normal) => DMat3::from_diagonal(root * normal),
                    None => DMat3::from_quat(self.principal(body)) * DMat3::from_diagonal(root),
                }
            }
        }
    }

    #[inline]
    pub fn unscaled(&self, body: &BodyState, scaled_spin: DVec3) -> DVec3 {
        match body.kind {
            Kind::Sphere => scaled_spin * (1.0 / body.radius),
            Kind::General => self.unscale(body) * scaled_spin,
        }
    }

    /// Moves a body for `time` with no force on it.
    #[inline]
    pub fn drift(&self, body: &mut BodyState, time: f64) {
        body.position += body.velocity * time;
        match self.of(body) {
            Some(extra) if body.kind == Kind::General && body.is_dynamic() => {
                let frame = body.orientation * extra.axes;
                let (frame, spin) = rotation::tumble(frame, body.spin, extra.inertia, time);
                body.orientation = frame * extra.axes.conjugate();
                body.spin = self.normal.map_or(spin, |_| body.spin);
            }
            _ => body.orientation = rotation::turned(body.orientation, body.spin * time),
        }
    }
}

/// Periodic space. Without it, each body is its own only image.
impl Extras {
    /// From the nearest image of `b` to `a`.
    #[inline(always)]
    pub fn offset(&self, a: &BodyState, b: &BodyState) -> DVec3 {
        self.cell.nearest(a.position - b.position)
    }

    /// How far `a` moves in `time` against `b`, whose turning counts if that is prescribed.
    #[inline]
    pub fn travel(&self, a: &BodyState, b: &BodyState, time: f64) -> DVec3 {
        let mut velocity = a.velocity - b.velocity;
        if b.is_kinematic && b.kind == Kind::General {
            velocity -= b.spin.cross(self.offset(a, b));
        }
        velocity * time
    }

    #[inline]
    pub fn window(&self, body: &BodyState) -> Window {
        match self
            .of(body)
            .filter(|_| self.cell.is_periodic())
            .and_then(|own| own.window.as_deref())
        {
            Some(own) => Window { middle: body.position + body.orientation * own.middle, ..*own },
            None => Window { middle: body.position, half: DVec3::ZERO },
        }
    }

    /// The images of `body` that may come within `margin` of a ball.
    #[inline(always)]
    pub fn images(
        &self,
        body: &BodyState,
        (centre, radius): (DVec3, f64),
        margin: f64,
    ) -> impl Iterator<Item = Placed<'_>> + use<'_> {
        let placed = self.placed(body);
        let shifts = self.cell.images(centre, radius.min(body.radius) + margin, self.window(body));
        shifts.map(move |shift| placed.moved(shift))
    }
}

/// Two dimensions. In three, these change and refuse nothing.
impl Extras {
    /// The part of a vector that lies in the plane.
    #[inline]
    pub fn flattened(&self, vector: DVec3) -> DVec3 {
        self.normal.map_or(vector, |normal| vector * (1.0 - normal))
    }

    /// A contact as it is met from within the plane. One that faces out of it is never met.
    #[inline]
    pub fn confined(&self, apart: Separation, size: f64) -> Separation {
        let Some(across) = self.normal else { return apart };
        match self.flattened(apart.normal).normalize_and_length() {
            (normal, share @ 0.01..) => Separation { normal, distance: apart.distance / share },
            _ => Separation {
                normal: DVec3::new(across.z, across.x, across.y),
                distance: 1e6 * size,
            },
        }
    }

    pub fn in_plane(&self, key: &'static str, vector: DVec3) -> Result<DVec3> {
        if self.flattened(vector) == vector {
            return Ok(vector);
        }
        invalid(key, format!("is {vector}, which points out of the plane of this 2D problem"))
    }

    pub fn across_plane(&self, key: &'static str, vector: DVec3) -> Result<DVec3> {
        if self.normal.is_none() || self.flattened(vector) == DVec3::ZERO {
            return Ok(vector);
        }
        invalid(key, format!("is {vector}; in a 2D problem it must be across the plane"))
    }
}
