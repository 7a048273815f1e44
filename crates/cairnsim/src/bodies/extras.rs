//! The less frequently used data of bodies, and the quantities that follow from them: shape, inertia, periodic images
//! and the constraint to a plane.

use crate::base::error::{Result, invalid};
use crate::base::ids::{BodyId, NONE};
use crate::base::rotation;
use crate::bodies::deforming_cell::{DeformingCell, branch};
use crate::bodies::history::Twist;
use crate::bodies::kinematics::{Belt, Kinematics};
use crate::bodies::record::{BodyState, Kind};
use crate::model::report::Load;
use cairnsim_collide::{
    Bends, Cell, ContactPoint, Geometry, Placed, Separation, Shape, SimplexCache, Window,
    distance_bound,
};
use cairnsim_snapshot::records;
use cairnsim_solve::InverseMass;
use cairnsim_tuning::accuracy::FLAT_RADIUS;
use cairnsim_tuning::contacts::{MAX_KNOWN_GAP, MIN_IN_PLANE_NORMAL, UNREACHABLE_GAP};
use glam::{DMat3, DQuat, DVec3};
use std::collections::HashMap;
use std::hint::cold_path;
use std::sync::{Arc, OnceLock};

/// The data of a body that its [`BodyState`] has no room for. A plain sphere needs none. The fields that pair tests
/// read come first, so that they share a cache line.
#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub(crate) struct Extra {
    pub geometry: Geometry,
    /// Half the least width of the shape, in m.
    pub size: f64,
    /// The principal moments of inertia, in kg m².
    pub inertia: DVec3,
    /// The rotation from the principal frame of inertia to the body's own frame.
    pub axes: DQuat,
    pub id: BodyId,
    /// The collision group. Two bodies of the same group do not collide, unless that group is 0. A body of the group
    /// `NONE` collides with nothing.
    pub group: u32,
    /// The centre of the shape in the frame that users gave it, in m. The engine places a body by that centre, but
    /// users place a wall by the origin of its shape. It is zero for a free body.
    pub centre: DVec3,
    /// A constant force at the centre of mass, in N.
    pub force: DVec3,
    /// A constant torque, in N m.
    pub torque: DVec3,
    /// The times between which the body exists, in s.
    pub active: Option<[f64; 2]>,
    /// The contact load over the last step, if tracked.
    pub load: Option<Load>,
    /// The part of that load which came from pinched bodies.
    pub pinch_load: Load,
    pub kinematics: Option<Box<Kinematics>>,
    /// For a wall in periodic space, the one period of it that counts. Its middle is in the wall's own frame.
    pub window: Option<Box<Window>>,
    /// The area of its surface in m², computed on first use.
    pub area: OnceLock<f64>,
}

impl Extra {
    /// That of a wall with this shape, and nothing else.
    pub fn plain(id: BodyId, geometry: Geometry) -> Self {
        Self {
            size: geometry.shape().inner_radius(),
            geometry,
            inertia: DVec3::INFINITY,
            axes: DQuat::IDENTITY,
            id,
            group: 0,
            centre: DVec3::ZERO,
            force: DVec3::ZERO,
            torque: DVec3::ZERO,
            active: None,
            load: None,
            pinch_load: Load::default(),
            kinematics: None,
            window: None,
            area: OnceLock::new(),
        }
    }

    /// Whether it only describes its body, and so can go where that goes. Every rank has the others, for good.
    pub fn is_plain(&self) -> bool {
        self.active.is_none()
            && self.load.is_none()
            && self.kinematics.is_none()
            && [self.force, self.torque] == [DVec3::ZERO; 2]
    }
}

/// A body's mass matrix over its mass, by the squares of its radii of gyration, in m².
pub(crate) enum Metric {
    Isotropic(f64),
    /// Each with its principal axis.
    General([(DVec3, f64); 3]),
}

impl Metric {
    /// The product `aᵀ M b / m` of two twists, or of their rates.
    #[inline(always)]
    pub fn product(&self, a: Twist, b: Twist) -> f64 {
        let about = |&(axis, square): &(DVec3, f64)| square * axis.dot(a[1]) * axis.dot(b[1]);
        a[0].dot(b[0])
            + match self {
                Self::Isotropic(square) => square * a[1].dot(b[1]),
                Self::General([x, y, z]) => about(x) + about(y) + about(z),
            }
    }
}

/// The [`Extra`]s of all bodies, and the space that the bodies are in.
#[derive(Clone, Default)]
pub(crate) struct Extras {
    /// Indexed by [`BodyState::extra`].
    pub list: Vec<Extra>,
    /// The indices in `list` of the walls that follow a motion.
    pub moving: Vec<u32>,
    /// The indices in `list` of the conveyors whose speed changes with time.
    pub varying: Vec<u32>,
    /// The indices in `list` of the bodies that have `active` times.
    pub timed: Vec<u32>,
    /// The indices in `list` of the tracked bodies.
    pub tracked: Vec<u32>,
    /// The indices in `list` whose bodies have left, and which can be used again.
    pub unused: Vec<u32>,
    /// Every hull, mesh and compound at a scale of one, in the order of first use. A snapshot names them by index.
    pub forms: Vec<Geometry>,
    /// The index in `forms` of each hull, mesh and compound, by the address of its shared data.
    pub numbers: HashMap<usize, u32>,
    /// The periodic cell, which may repeat along no axis.
    pub cell: Cell,
    /// Its motion, if it deforms.
    pub deforming: Option<Box<DeformingCell>>,
    /// In a 2D problem, the unit axis across its plane.
    pub plane_normal: Option<DVec3>,
    /// Whether any body has a collision group.
    pub has_groups: bool,
    /// Whether any wall is a heightfield.
    pub has_terrain: bool,
}

impl Extras {
    /// Adds the data of a body, and returns their index.
    pub fn add(&mut self, extra: Extra) -> u32 {
        let index = self.unused.pop().unwrap_or(self.list.len() as u32);
        self.register(&extra.geometry);
        self.moving.extend(
            extra.kinematics.as_ref().filter(|kinematics| kinematics.moves()).map(|_| index),
        );
        self.varying
            .extend(extra.kinematics.as_ref().filter(|own| own.surface.varies()).map(|_| index));
        self.timed.extend(extra.active.map(|_| index));
        self.tracked.extend(extra.load.map(|_| index));
        self.has_groups |= extra.group != 0;
        self.has_terrain |= matches!(extra.geometry, Geometry::Heightfield(..));
        match self.list.get_mut(index as usize) {
            Some(place) => *place = extra,
            None => self.list.push(extra),
        }
        index
    }

    /// Replaces what moves the wall whose data have this `index`.
    pub fn set_kinematics(&mut self, index: u32, kinematics: Option<Box<Kinematics>>) {
        let [moves, varies] =
            kinematics.as_ref().map_or([false; 2], |own| [own.moves(), own.surface.varies()]);
        self.list[index as usize].kinematics = kinematics;
        for (indices, belongs) in [(&mut self.moving, moves), (&mut self.varying, varies)] {
            indices.retain(|&own| own != index);
            indices.extend(belongs.then_some(index));
            indices.sort_by_key(|&own| self.list[own as usize].id);
        }
    }

    /// Lists a hull, a mesh or a compound in `forms`, unless it is there already or can be built again from its points.
    pub fn register(&mut self, geometry: &Geometry) {
        if let Some((address, _)) = geometry.data().filter(|_| geometry.points().is_none()) {
            self.numbers.entry(address).or_insert_with(|| {
                self.forms.push(geometry.unscaled());
                self.forms.len() as u32 - 1
            });
        }
    }

    /// Frees the entry of a body that has left, if it is plain.
    pub fn release(&mut self, body: &BodyState) {
        self.unused.extend(self.of(body).is_some_and(Extra::is_plain).then_some(body.extra));
    }

    /// Describes a primitive by its parameters, a fragment by its points, and any other shape by its index in `forms`.
    pub fn shape_record(&self, geometry: &Geometry) -> Option<records::Shape> {
        if let Some((name, parameters)) = geometry.shape().parameters() {
            return Some(records::Shape::Primitive { name: name.into(), parameters });
        }
        let (address, scale) = geometry.data()?;
        if let Some(points) = geometry.points() {
            return Some(records::Shape::Hull {
                points: points.iter().map(DVec3::to_array).collect(),
            });
        }
        Some(records::Shape::Shared { index: *self.numbers.get(&address)?, scale })
    }

    /// The inverse of [`Self::shape_record`].
    pub fn geometry_of(&self, record: records::Shape) -> Option<Geometry> {
        match record {
            records::Shape::Primitive { name, parameters } => {
                Shape::from_parameters(&name, &parameters).map(Geometry::Primitive)
            }
            records::Shape::Shared { index, scale } => {
                self.forms.get(index as usize).map(|form| form.scaled(scale))
            }
            records::Shape::Hull { points } => {
                Geometry::of_points(points.into_iter().map(DVec3::from).collect()).map(|own| own.0)
            }
        }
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

    /// The size of a body, in m: the radius of a sphere, or half the least width of another shape.
    #[inline]
    pub fn size(&self, body: &BodyState) -> f64 {
        if body.kind == Kind::Sphere { body.radius } else { self.list[body.extra as usize].size }
    }

    /// The area of a body's surface, in m².
    pub fn area(&self, body: &BodyState) -> f64 {
        let of_shape = || self.shape(body).area();
        self.of(body).map_or_else(of_shape, |extra| *extra.area.get_or_init(of_shape))
    }

    /// The size of a pair, in m, which is that of its smaller body. Overlap and margins are measured in this length.
    #[inline]
    pub fn pair_size(&self, a: &BodyState, b: &BodyState) -> f64 {
        self.size(a).min(self.size(b))
    }

    /// The rotation from the body's principal frame of inertia to the world's.
    #[inline(always)]
    pub fn principal_frame(&self, body: &BodyState) -> DQuat {
        self.of(body).map_or(body.orientation, |extra| body.orientation * extra.axes)
    }

    /// The angular momentum that the body would have at `spin`.
    #[inline]
    pub fn angular_momentum(&self, body: &BodyState, spin: DVec3) -> DVec3 {
        if body.kind == Kind::Sphere {
            return self.inertia(body) * spin;
        }
        let frame = self.principal_frame(body);
        frame * (self.inertia(body) * (frame.conjugate() * spin))
    }

    /// The body's mass matrix over its mass.
    #[inline(always)]
    pub fn metric(&self, body: &BodyState) -> Metric {
        match body.kind {
            Kind::Sphere if body.extra == NONE => Metric::Isotropic(0.4 * body.radius.powi(2)),
            _ if body.is_servo => Metric::Isotropic(0.0),
            _ => {
                let DMat3 { x_axis, y_axis, z_axis } = DMat3::from_quat(self.principal_frame(body));
                let squares = self.inertia(body) * (1.0 / body.mass);
                Metric::General([(x_axis, squares.x), (y_axis, squares.y), (z_axis, squares.z)])
            }
        }
    }

    /// The square of the speed at which a body that did not turn would have the kinetic energy of this `twist`.
    #[inline(always)]
    pub fn speed_squared(&self, body: &BodyState, twist: Twist) -> f64 {
        self.metric(body).product(twist, twist)
    }

    /// The change of a body's twist from `start` that forces and impulses have made. It leaves out the change of its
    /// angular velocity in torque-free rotation.
    #[inline(always)]
    pub fn forced_change(&self, body: &BodyState, start: &BodyState) -> Twist {
        let unforced = match body.kind {
            Kind::General if !body.is_servo && self.plane_normal.is_none() => {
                let before = DMat3::from_quat(self.principal_frame(start));
                let (now, inertia) =
                    (DMat3::from_quat(self.principal_frame(body)), self.inertia(body));
                let momentum = before * (inertia * before.transpose_mul_vec3(start.spin));
                now * (now.transpose_mul_vec3(momentum) / inertia)
            }
            _ => start.spin,
        };
        [body.velocity - start.velocity, body.spin - unforced]
    }

    /// The angular acceleration that `torque` gives the body.
    #[inline]
    pub fn angular_acceleration(&self, body: &BodyState, torque: DVec3) -> DVec3 {
        let frame = self.principal_frame(body);
        let gain = frame * (frame.conjugate() * torque / self.inertia(body));
        self.plane_normal.map_or(gain, |normal| gain * normal)
    }

    /// The velocity of the surface at `arm` from the body's position, in m/s. `normal` is the surface's there.
    #[inline(always)]
    pub fn surface_velocity(&self, body: &BodyState, arm: DVec3, normal: DVec3) -> DVec3 {
        let rigid = body.velocity + body.spin.cross(arm);
        if !body.is_kinematic {
            return rigid;
        }
        let belt = self.conveyor(body).map_or(DVec3::ZERO, |(_, belt)| belt.at(arm, normal));
        self.in_plane_part(rigid + belt)
    }

    /// If a body is a conveyor, what moves it, and the motion of its surface in the world frame.
    #[inline(always)]
    fn conveyor(&self, body: &BodyState) -> Option<(&Kinematics, Belt)> {
        let own = body.is_kinematic.then(|| self.of(body)?.kinematics.as_deref())??;
        own.surface.moving_key().map(|_| (own, own.belt.turned(body.orientation)))
    }

    /// The curved facets that a body's belt runs over, if it has both.
    pub fn belt_bends(&self, body: &BodyState) -> Option<&Bends> {
        let (own, _) = self.conveyor(body).filter(|(own, _)| !own.surface.velocity.is_zero())?;
        own.bends.get_or_init(|| Bends::of(self.shape(body)).map(Arc::new)).as_deref()
    }

    /// The angular velocity of a conveyor's surface against its wall, in rad/s. `point` gives the arm and the normal
    /// there. A belt turns with the normal as it runs round a pulley.
    #[inline(always)]
    pub fn belt_spin(&self, body: &BodyState, point: impl FnOnce() -> [DVec3; 2]) -> DVec3 {
        let Some((_, belt)) = self.conveyor(body) else { return DVec3::ZERO };
        let [arm, normal] = point();
        // A surface that is flat everywhere can turn only about its normal. Other facets may be those of a roller.
        if let Shape::Plane { .. } | Shape::Box { .. } = self.shape(body) {
            return belt.spin.project_onto_normalized(normal);
        }
        belt.spin + normal.cross(self.belt_curvature(body, arm, normal) * belt.running(normal))
    }

    /// The curvature tensor of a belt at `arm` from its body's position, in 1/m.
    fn belt_curvature(&self, body: &BodyState, arm: DVec3, normal: DVec3) -> DMat3 {
        let back = DMat3::from_quat(body.orientation.conjugate());
        match self.belt_bends(body).and_then(|bends| bends.at(back * arm, back * normal)) {
            Some(curvature) => back.transpose() * curvature * back,
            None if self.shape(body).is_faceted() => DMat3::ZERO,
            // The second term only makes the tensor invertible.
            None => (self.placed(body).radii_of_curvature(arm, normal, FLAT_RADIUS * body.radius)
                + DMat3::IDENTITY * (body.radius / FLAT_RADIUS))
                .inverse(),
        }
    }

    /// The principal moments of inertia, in kg m².
    #[inline(always)]
    pub fn inertia(&self, body: &BodyState) -> DVec3 {
        let of_ball = || DVec3::splat(0.4 * body.radius * body.radius * body.mass);
        self.of(body).map_or_else(of_ball, |extra| extra.inertia)
    }

    /// The inverse mass, in 1/kg, for the body's velocity and for its scaled spin (see [`Self::unscale`]).
    #[inline]
    pub fn inverse_mass(&self, body: &BodyState) -> InverseMass {
        let linear = 1.0 / body.mass;
        match body.kind {
            Kind::Sphere => {
                InverseMass { linear, angular: body.radius * body.radius / self.inertia(body).x }
            }
            Kind::General => InverseMass { linear, angular: linear },
        }
    }

    /// The matrix `A⁻¹` that turns the solver's scaled spin `s = A ω`, in m/s, into angular velocity. For a sphere
    /// `A` is its radius, and otherwise `AᵀA = I / m`. So one number stands for a body's inertia in a sweep.
    #[inline]
    pub fn unscale(&self, body: &BodyState) -> DMat3 {
        match body.kind {
            _ if !body.is_dynamic() => DMat3::ZERO,
            Kind::Sphere => DMat3::IDENTITY / body.radius,
            Kind::General => {
                let root = (body.mass / self.inertia(body)).map(f64::sqrt);
                match self.plane_normal {
                    Some(normal) => DMat3::from_diagonal(root * normal),
                    None => DMat3::from_quat(self.principal_frame(body)).mul_diagonal_scale(root),
                }
            }
        }
    }

    /// The angular velocity that a scaled spin stands for, in rad/s.
    #[inline]
    pub fn unscaled(&self, body: &BodyState, scaled_spin: DVec3) -> DVec3 {
        match body.kind {
            Kind::Sphere => scaled_spin * (1.0 / body.radius),
            Kind::General => self.unscale(body) * scaled_spin,
        }
    }

    /// Moves a body for `time` with no force or torque on it. This is the drift of the leapfrog scheme.
    #[inline]
    pub fn drift(&self, body: &mut BodyState, time: f64) {
        body.position += body.velocity * time;
        match self.of(body) {
            Some(extra) if body.kind == Kind::General && body.is_dynamic() => {
                let frame = body.orientation * extra.axes;
                let (frame, spin) = rotation::torque_free(frame, body.spin, extra.inertia, time);
                body.orientation = frame * extra.axes.conjugate();
                body.spin = self.plane_normal.map_or(spin, |_| body.spin);
            }
            _ => body.orientation = rotation::turned(body.orientation, body.spin * time),
        }
    }
}

/// Periodic space. Without it, each body is its own only image.
impl Extras {
    /// The vector from the nearest image of `b` to `a`, in m.
    #[inline(always)]
    pub fn offset(&self, a: &BodyState, b: &BodyState) -> DVec3 {
        self.cell.nearest(a.position - b.position)
    }

    /// The cell as the present kick found it.
    pub fn start_cell(&self) -> Cell {
        self.deforming.as_ref().map_or(self.cell, |own| self.cell.with_edges(own.start.edges))
    }

    /// A `velocity` of `a` relative to `b`, with what the flow of a deforming cell adds to it.
    #[inline(always)]
    pub fn with_flow(&self, velocity: DVec3, a: &BodyState, b: &BodyState) -> DVec3 {
        let Some(own) = &self.deforming else { return velocity };
        cold_path();
        velocity + own.now.rate * self.offset(a, b)
    }

    /// The same at a contact `point`. `rate` chooses the cell's velocity gradient.
    #[inline(always)]
    pub fn with_flow_at(
        &self,
        velocity: DVec3,
        point: &ContactPoint,
        rate: impl Fn(&DeformingCell) -> DMat3,
    ) -> DVec3 {
        let Some(own) = &self.deforming else { return velocity };
        cold_path();
        velocity + rate(own) * branch(point)
    }

    /// The position and the velocity of `a` relative to the nearest image of `b`. `PERIODIC` may be false if space does
    /// not repeat. The loops over spheres are compiled for both values, since the mere presence of the code for periodic
    /// space slows them.
    #[inline(always)]
    pub fn relative<const PERIODIC: bool>(&self, a: &BodyState, b: &BodyState) -> [DVec3; 2] {
        match PERIODIC {
            true => [self.offset(a, b), self.with_flow(a.velocity - b.velocity, a, b)],
            false => [a.position - b.position, a.velocity - b.velocity],
        }
    }

    /// That position, and the relative displacement in `time`, in m. The rotation of `b` counts only if `b` is
    /// kinematic.
    #[inline(always)]
    pub fn path<const PERIODIC: bool>(
        &self,
        a: &BodyState,
        b: &BodyState,
        time: f64,
    ) -> [DVec3; 2] {
        let [offset, mut velocity] = self.relative::<PERIODIC>(a, b);
        if b.is_kinematic && b.kind == Kind::General {
            velocity -= b.spin.cross(offset);
        }
        [offset, velocity * time]
    }

    /// That displacement alone.
    #[inline]
    pub fn travel(&self, a: &BodyState, b: &BodyState, time: f64) -> DVec3 {
        self.path::<true>(a, b, time)[1]
    }

    /// The period of a body that counts, in the world frame. Only a wall's is more than a point.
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

    /// The periodic images of `body` that may come within `margin` of the sphere that has this centre and radius.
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

    /// The gap between two bodies, in m, if it is below `limit`, which must not be positive. Otherwise it is a lower
    /// bound on the gap that is no less than `limit`.
    #[inline]
    pub fn gap_bound(&self, [a, b]: [&BodyState; 2], limit: f64, cache: &mut SimplexCache) -> f64 {
        if a.kind == Kind::Sphere && b.kind == Kind::Sphere {
            return self.offset(a, b).length() - b.radius - a.radius;
        } else if a.kind == Kind::Sphere && b.radius.is_infinite() {
            return self.placed(b).distance_to(a.position).distance - a.radius;
        }
        let (first, ceiling) = (self.placed(a), MAX_KNOWN_GAP * self.pair_size(a, b));
        let images = self.images(b, (a.position, a.radius), ceiling);
        images
            .map(|second| distance_bound([&first, &second], [limit, ceiling], cache))
            .fold(ceiling, f64::min)
    }
}

/// Two-dimensional problems. In three dimensions, these methods return their arguments unchanged.
impl Extras {
    /// The part of a vector that lies in the plane.
    #[inline]
    pub fn in_plane_part(&self, vector: DVec3) -> DVec3 {
        self.plane_normal.map_or(vector, |normal| vector * (1.0 - normal))
    }

    /// The normal and gap of a contact for motion within the plane. A contact whose normal points almost out of the
    /// plane can never close, and gets a gap of very many times `size`.
    #[inline]
    pub fn confined(&self, apart: Separation, size: f64) -> Separation {
        let Some(across) = self.plane_normal else { return apart };
        match self.in_plane_part(apart.normal).normalize_and_length() {
            (normal, length @ MIN_IN_PLANE_NORMAL..) => {
                Separation { normal, distance: apart.distance / length }
            }
            _ => Separation {
                normal: DVec3::new(across.z, across.x, across.y),
                distance: UNREACHABLE_GAP * size,
            },
        }
    }

    /// Refuses a force or a velocity that points out of the plane.
    pub fn check_in_plane(&self, key: &'static str, vector: DVec3) -> Result<DVec3> {
        if self.in_plane_part(vector) == vector {
            return Ok(vector);
        }
        invalid(key, format!("is {vector}, which points out of the plane of this 2D problem"))
    }

    /// Refuses a torque or an angular velocity that would turn a body out of the plane.
    pub fn check_across_plane(&self, key: &'static str, vector: DVec3) -> Result<DVec3> {
        if self.plane_normal.is_none() || self.in_plane_part(vector) == DVec3::ZERO {
            return Ok(vector);
        }
        invalid(key, format!("is {vector}; in a 2D problem it must be across the plane"))
    }
}
