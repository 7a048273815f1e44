//! What `cairnsim check` prints of a scene.

use crate::Simulation;
use crate::text::{count, seconds, short};
use cairnsim::{BodyView, Shape};
use std::fmt;

fn range(values: impl Iterator<Item = f64>) -> String {
    let (least, most) =
        values.fold((f64::INFINITY, f64::NEG_INFINITY), |(l, m), v| (l.min(v), m.max(v)));
    match (short(least), short(most)) {
        (least, most) if least == most => least,
        (least, most) => format!("{least} to {most}"),
    }
}

fn shapes<'a>(bodies: impl Iterator<Item = BodyView<'a>>) -> String {
    let mut counts = [0; 3];
    for body in bodies {
        counts[match body.shape() {
            Shape::Sphere { .. } => 0,
            Shape::Plane { .. } => 2,
            _ => 1,
        }] += 1;
    }
    let nouns = [("sphere", "spheres"), ("box", "boxes"), ("plane", "planes")];
    let present = counts.iter().zip(nouns).filter(|(number, _)| **number > 0);
    let parts: Vec<_> = present.map(|(&number, (one, many))| count(number, one, many)).collect();
    if parts.is_empty() { "none".into() } else { parts.join(", ") }
}

/// Counts, masses, sizes, the step, and the friction of each pair of materials.
impl fmt::Display for Simulation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { world, timetable, materials, names, .. } = self;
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
            let [x, y, z] = [0, 1, 2].map(|k| range(free.clone().map(|body| body.position()[k])));
            writeln!(f, "  centres:    x {x}, y {y}, z {z} m")?;
        }
        writeln!(f, "Fixed bodies: {}", shapes(world.bodies().filter(BodyView::is_fixed)))?;
        writeln!(f, "Joints:       {}", names.joints.len())?;
        writeln!(f, "Outlets:      {}", names.outlets.len())?;
        let origin = if timetable.step_was_chosen { " (chosen from the scene)" } else { "" };
        writeln!(f, "Step:         {}{origin}", seconds(timetable.step))?;
        writeln!(
            f,
            "Duration:     {}, {}",
            seconds(timetable.duration),
            count(timetable.steps, "step", "steps")
        )?;
        match timetable.frame_interval {
            Some(interval) => writeln!(f, "Frames:       every {}", seconds(interval))?,
            None => writeln!(f, "Frames:       none")?,
        }
        write!(f, "Friction of each pair of materials:")?;
        for (k, a) in materials.0.iter().enumerate() {
            for b in &materials.0[k..] {
                let friction = world.friction(a.id, b.id).unwrap_or_default();
                write!(f, "\n  {} - {}: {friction}", a.name, b.name)?;
            }
        }
        Ok(())
    }
}
