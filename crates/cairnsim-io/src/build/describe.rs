//! The description of a scene that `cairnsim check` prints.

use super::Simulation;
use crate::base::memory;
use crate::base::messages::{count, rounded, seconds, short};
use cairnsim::{BodyView, Column, ContactLaw, Shape};
use std::collections::BTreeMap;
use std::fmt;

/// The most mesh walls whose sizes are listed.
const MAX_LISTED: usize = 20;

fn range(values: impl Iterator<Item = f64>) -> String {
    range_by(values, short)
}

/// A range of coordinates. Those on a map, which are of hundreds of kilometres, are given to the metre.
fn coordinates(values: impl Iterator<Item = f64>) -> String {
    range_by(values, |value| {
        if (1e3..1e8).contains(&value.abs()) { format!("{value:.0}") } else { short(value) }
    })
}

fn range_by(values: impl Iterator<Item = f64>, shown: fn(f64) -> String) -> String {
    let (least, most) =
        values.fold((f64::INFINITY, f64::NEG_INFINITY), |(l, m), v| (l.min(v), m.max(v)));
    match (shown(least), shown(most)) {
        (least, most) if least == most => least,
        (least, most) => format!("{least} to {most}"),
    }
}

fn shapes<'a>(bodies: impl Iterator<Item = BodyView<'a>>) -> String {
    let mut counts = BTreeMap::new();
    bodies.for_each(|body| *counts.entry(body.shape().kind().name).or_insert(0) += 1);
    let counted = |(one, number): (&str, usize)| {
        count(number, one, &format!("{one}{}", if one.ends_with(['x', 'h']) { "es" } else { "s" }))
    };
    let parts: Vec<_> = counts.into_iter().map(counted).collect();
    if parts.is_empty() { "none".into() } else { parts.join(", ") }
}

/// Describes a contact law: its sliding friction, and each other coefficient that is not zero.
fn coefficients(law: &ContactLaw) -> String {
    if !law.collide {
        return "do not collide".into();
    }
    let (slow, fast) = (law.friction(0.0), law.friction(f64::MAX));
    let mut words = vec![if slow == fast {
        format!("{slow}")
    } else {
        format!("{slow} when slow, {fast} when fast")
    }];
    let others = [
        ("static", if law.static_friction() > slow { law.static_friction() } else { 0.0 }, ""),
        ("restitution", law.restitution, ""),
        ("rolling", law.rolling_friction, ""),
        ("spinning", law.spinning_friction, ""),
        ("cohesion", law.cohesion, " N"),
        ("within", law.cohesion_range.filter(|_| law.cohesion > 0.0).unwrap_or(0.0), " m"),
        (
            "effective modulus",
            law.effective_modulus().map_or(0.0, |modulus| rounded(modulus, 4)),
            " Pa",
        ),
        ("surface energy", law.surface_energy, " J/m^2"),
        ("surface tension", law.liquid_bridge.map_or(0.0, |bridge| bridge.surface_tension), " N/m"),
        ("face stiffness", law.normal_stiffness.unwrap_or(0.0), " Pa/m"),
        ("bond in tension", law.bond.map_or(0.0, |bond| bond.tensile_strength), " Pa"),
        ("bond in shear", law.bond.map_or(0.0, |bond| bond.shear_strength), " Pa"),
    ];
    words.extend(
        others
            .iter()
            .filter(|other| other.1 > 0.0)
            .map(|(name, value, unit)| format!("{name} {value}{unit}")),
    );
    words.join(", ")
}

/// Counts, masses, sizes, the step, and the coefficients of each pair of materials.
impl fmt::Display for Simulation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { world, schedule, materials, names, .. } = self;
        let free = world.bodies().filter(|body| !body.is_fixed());
        writeln!(f, "Free bodies:  {}", shapes(free.clone()))?;
        if world.free_bodies() > 0 {
            let total = short(free.clone().map(|body| body.mass()).sum());
            writeln!(
                f,
                "  mass:       {total} kg in all, {} kg each",
                range(free.clone().map(|body| body.mass()))
            )?;
            writeln!(f, "  radius:     {} m", range(free.clone().map(|body| body.radius())))?;
            let [x, y, z] =
                [0, 1, 2].map(|k| coordinates(free.clone().map(|body| body.position()[k])));
            writeln!(f, "  centres:    x {x}, y {y}, z {z} m")?;
        }
        writeln!(f, "Fixed bodies: {}", shapes(world.bodies().filter(BodyView::is_fixed)))?;
        let is_mesh =
            |body: &BodyView| body.is_fixed() && matches!(body.shape(), Shape::Mesh { .. });
        for wall in world.bodies().filter(is_mesh).take(MAX_LISTED) {
            let triangles = wall.shape().triangles();
            let corners = || triangles.iter().flatten().map(|&corner| wall.to_world(corner));
            let [x, y, z] = [0, 1, 2]
                .map(|k| coordinates(corners().map(|corner| corner[k] + wall.position()[k])));
            let triangles = count(triangles.len(), "triangle", "triangles");
            writeln!(f, "  {}: {triangles}, x {x}, y {y}, z {z} m", names.label(wall.id()))?;
        }
        for wall in world.bodies().filter(BodyView::is_fixed) {
            let shape = wall.shape();
            let Some(([columns, rows], [low, high])) =
                shape.cells().and_then(|cells| Some((cells, shape.bounds()?)))
            else {
                continue;
            };
            let [x, y, z] = [0, 1, 2].map(|k| coordinates([low[k], high[k]].into_iter()));
            writeln!(
                f,
                "  {}: {columns} by {rows} cells, on the map x {x}, y {y}, z {z} m",
                names.label(wall.id())
            )?;
        }
        if world.bonds() > 0 {
            writeln!(f, "Bonds:        {}", world.bonds())?;
        }
        let springs = names.joints.iter().filter(|entry| entry.is_spring()).count();
        let presses = names.joints.iter().filter(|entry| entry.is_press()).count();
        writeln!(f, "Joints:       {}", names.joints.len() - springs - presses)?;
        writeln!(f, "Outlets:      {}", names.outlets.len())?;
        let others = [
            ("Inlets:", names.inlets.len()),
            ("Springs:", springs),
            ("Presses:", presses),
            ("Measures:", names.measures.len()),
        ];
        for (label, count) in others.into_iter().filter(|other| other.1 > 0) {
            writeln!(f, "{label:<14}{count}")?;
        }
        for (axis, ends) in ["x", "y", "z"].into_iter().zip(world.periodic()) {
            ends.map_or(Ok(()), |ends| {
                writeln!(f, "Periodic:     {axis} {} m", range(ends.into_iter()))
            })?;
        }
        if !world.columns().is_empty() {
            let columns: Vec<_> = world.columns().iter().map(Column::name).collect();
            writeln!(f, "Values:       {}", columns.join(", "))?;
        }
        let origin = if schedule.step_was_chosen { " (chosen from the scene)" } else { "" };
        writeln!(f, "Step:         {}{origin}", seconds(schedule.step))?;
        writeln!(
            f,
            "Duration:     {}, {}",
            seconds(schedule.duration),
            count(schedule.steps, "step", "steps")
        )?;
        match schedule.frame_interval {
            Some(interval) => writeln!(f, "Frames:       every {}", seconds(interval))?,
            None => writeln!(f, "Frames:       none")?,
        }
        let more = if names.inlets.is_empty() { "" } else { ", before what inlets add" };
        writeln!(f, "Memory:       about {}{more}", memory::total(world.memory()))?;
        write!(f, "Friction of each pair of materials:")?;
        for (k, a) in materials.0.iter().enumerate() {
            for b in &materials.0[k..] {
                let law = world.contact_law(a.id, b.id).map(coefficients).unwrap_or_default();
                write!(f, "\n  {} - {}: {law}", a.name, b.name)?;
            }
        }
        Ok(())
    }
}
