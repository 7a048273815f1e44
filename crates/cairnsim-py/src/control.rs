//! The bindings that set the state of a run's bodies and joints, and read its sensors. Joints are named by their
//! indices.

use crate::arguments::Floats;
use crate::errors::{bad_input, engine_error, output_error, table_error};
use crate::run::Run;
use crate::scene::assignment;
use cairnsim::{BodyChange, BodyId, Device, JointChange, JointId, RayTree, World};
use numpy::{IntoPyArray, PyArrayMethods, PyReadonlyArray1};
use pyo3::exceptions::PyLookupError;
use pyo3::prelude::*;

type Numbers<'py> = PyReadonlyArray1<'py, f64>;

fn existing_joint(run: &Run, index: usize) -> PyResult<JointId> {
    let missing =
        || PyLookupError::new_err(format!("joint {index} does not exist now: it was removed"));
    run.run.joint_at(index).ok_or_else(missing)
}

/// The joints that have these `indices` or, with none, all that can be controlled.
fn chosen(run: &mut Run, indices: Option<Vec<usize>>) -> PyResult<Vec<JointId>> {
    let Some(indices) = indices else {
        let all = || {
            run.run.joints().map(|own| own.0).filter(|&id| run.run.is_controllable(id)).collect()
        };
        return Ok(run.controllable.get_or_insert_with(all).clone());
    };
    indices.into_iter().map(|index| existing_joint(run, index)).collect()
}

/// Refuses an array called `name` unless it has a value for each of the `joints`.
fn one_each(name: &str, values: &Numbers, joints: &[JointId]) -> PyResult<()> {
    match (values.as_array().len(), joints.len()) {
        (given, wanted) if given == wanted => Ok(()),
        (given, wanted) => {
            Err(bad_input(format!("{name}: has shape ({given},); give shape ({wanted},)")))
        }
    }
}

/// The name of each joint that can be controlled.
#[pyfunction]
pub fn controllable_joints(run: &Run) -> Vec<String> {
    let joints = run.run.joints().filter(|own| run.run.is_controllable(own.0));
    joints.map(|(_, name)| name.unwrap_or_default().into()).collect()
}

#[pyfunction]
pub fn joint_named(run: &Run, name: &str) -> PyResult<usize> {
    let found = run.run.joints().find(|own| own.1 == Some(name)).map(|own| own.0.index());
    found.ok_or_else(|| PyLookupError::new_err(format!("there is no joint or spring `{name}`")))
}

#[pyfunction]
pub fn has_joint(run: &Run, index: usize) -> bool {
    run.run.joint_at(index).is_some()
}

/// A joint's reaction force, its reaction torque, and whether it is broken.
#[pyfunction]
pub fn joint_load(run: &Run, index: usize) -> PyResult<([f64; 3], [f64; 3], bool)> {
    let state = run.run.simulation().world().joint(existing_joint(run, index)?).unwrap_or_default();
    Ok((state.reaction.force, state.reaction.torque, state.is_broken))
}

/// A read-only array of one `quantity` of some joints. A joint with no motor has NaN as its target.
#[pyfunction]
pub fn read_joints<'py>(
    py: Python<'py>,
    run: &mut Run,
    quantity: &str,
    indices: Option<Vec<usize>>,
) -> PyResult<Floats<'py>> {
    let read: fn(&World, JointId) -> Option<f64> = match quantity {
        "positions" => World::joint_coordinate,
        "speeds" => World::joint_speed,
        "targets" => World::target,
        _ => |world, id| Some(world.joint(id)?.motor_force),
    };
    let (joints, world) = (chosen(run, indices)?, run.run.simulation().world());
    let values: Vec<_> = joints.into_iter().map(|id| read(world, id).unwrap_or(f64::NAN)).collect();
    let array = values.into_pyarray(py);
    array.readwrite().make_nonwriteable();
    Ok(array)
}

#[pyfunction]
pub fn set_targets(run: &mut Run, targets: Numbers, indices: Option<Vec<usize>>) -> PyResult<()> {
    let joints = chosen(run, indices)?;
    one_each("targets", &targets, &joints)?;
    let each = || joints.iter().copied().zip(targets.as_array().into_iter().copied());
    for (joint, target) in each() {
        let why = match run.run.simulation().world().target(joint) {
            Some(_) if !target.is_finite() => format!("is given {target}; give a finite number"),
            None if !target.is_nan() => "has no motor; give it one in the scene".into(),
            _ => continue,
        };
        return Err(bad_input(format!("targets: {} {why}", run.run.joint_label(joint))));
    }
    let mut driven = each().filter(|own| !own.1.is_nan());
    driven.try_for_each(|(joint, target)| run.run.set_target(joint, target)).map_err(engine_error)
}

#[pyfunction]
pub fn set_joints(
    run: &mut Run,
    positions: Option<Numbers>,
    speeds: Option<Numbers>,
    indices: Option<Vec<usize>>,
) -> PyResult<()> {
    let joints = chosen(run, indices)?;
    positions.iter().try_for_each(|values| one_each("positions", values, &joints))?;
    speeds.iter().try_for_each(|values| one_each("speeds", values, &joints))?;
    let change = |(k, &joint): (usize, &JointId)| {
        let mut change = JointChange::default();
        [change.coordinate, change.speed] =
            [&positions, &speeds].map(|values| Some(values.as_ref()?.as_array()[k]));
        (joint, change)
    };
    let changes: Vec<_> = joints.iter().enumerate().map(change).collect();
    run.forget_derived();
    run.run.set_joints(&changes).map_err(bad_input)
}

#[pyfunction]
pub fn remove_joint(run: &mut Run, index: usize) -> PyResult<()> {
    let joint = existing_joint(run, index)?;
    run.forget_derived();
    run.run.remove_joint(joint).map_err(output_error)
}

/// Row `k` of a flat array that has `N` columns, if there is an array.
fn row<const N: usize>(array: &Option<Numbers>, k: usize) -> Option<[f64; N]> {
    array.as_ref()?.as_slice().ok()?.as_chunks().0.get(k).copied()
}

/// Sets the positions, the orientations, the velocities and the angular velocities that are given, each as a flat array
/// with a row for each of the bodies.
#[pyfunction]
pub fn set_bodies(
    py: Python,
    run: &mut Run,
    ids: Vec<usize>,
    arrays: [Option<Numbers>; 4],
) -> PyResult<()> {
    let change = |(k, id)| {
        let mut change = BodyChange::default();
        (change.position, change.orientation) = (row(&arrays[0], k), row(&arrays[1], k));
        (change.velocity, change.angular_velocity) = (row(&arrays[2], k), row(&arrays[3], k));
        Ok((run.existing_body(id)?.id(), change))
    };
    let changes: Vec<_> = ids.into_iter().enumerate().map(change).collect::<PyResult<_>>()?;
    run.forget_derived();
    py.detach(|| run.run.set_bodies(&changes)).map_err(bad_input)
}

/// Sets `key` to the only value in the TOML text `table`.
#[pyfunction]
pub fn set_key(py: Python, run: &mut Run, key: &str, table: &str) -> PyResult<()> {
    let assignment = assignment(key, table)?;
    run.forget_derived();
    run.work(py, |run| run.set(&assignment)).map_err(|error| {
        match error.to_string().split_once(": --set ") {
            Some((_, message)) => bad_input(message),
            None => table_error(&error),
        }
    })
}

/// The mean linear and angular acceleration of a named body over the last step, and the acceleration of gravity.
#[pyfunction]
pub fn acceleration(run: &mut Run, id: usize) -> PyResult<[[f64; 3]; 3]> {
    let body = run.existing_body(id)?.id();
    let unnamed = || bad_input(format!("body {id} has no name, so its acceleration is not kept"));
    let [linear, angular] = run.run.acceleration(body).ok_or_else(unnamed)?;
    Ok([linear, angular, run.run.simulation().world().gravity()])
}

/// Casts rays, each of which is six numbers: its origin and its direction. Returns five numbers for each: the id of the
/// body that it meets or −1, the distance or infinity, and the normal or zeros.
#[pyfunction]
pub fn cast_rays<'py>(
    py: Python<'py>,
    run: &mut Run,
    rays: Numbers,
    limit: f64,
    mut ignored: Vec<usize>,
) -> PyResult<Floats<'py>> {
    let rays = rays.to_vec()?;
    ignored.sort_unstable();
    let is_wanted = |id: BodyId| ignored.binary_search(&id.index()).is_err();
    let Run { run, pool, ray_tree, .. } = run;
    let is_serial =
        rays.len() <= 6 * RayTree::CHUNK && run.simulation().world().device() == Device::Cpu;
    let mut cast = || {
        let world = run.world()?;
        let tree = ray_tree.get_or_insert_with(|| world.ray_tree());
        world.cast_rays(tree, rays.as_chunks().0.as_chunks().0, limit, is_wanted)
    };
    let hits = py.detach(|| if is_serial { cast() } else { pool.install(cast) });
    let numbers = |hit: Option<cairnsim::Hit>| match hit {
        Some(hit) => {
            [hit.body.index() as f64, hit.distance, hit.normal[0], hit.normal[1], hit.normal[2]]
        }
        None => [-1.0, f64::INFINITY, 0.0, 0.0, 0.0],
    };
    Ok(Vec::from_iter(hits.map_err(engine_error)?.into_iter().flat_map(numbers)).into_pyarray(py))
}
