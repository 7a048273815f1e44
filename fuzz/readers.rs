//! Passes a fuzzer's input to one of the parsers. Its first line names the parser, and the rest is the file.
//!
//! The fuzz target and the test that replays its seeds and findings share this file.

use cairnsim::{Body, Joint, Material, Shape, World};
use cairnsim_io::{Scene, Simulation, page_of, read_problem};
use std::error::Error;

type Outcome = Result<(), Box<dyn Error>>;

const START: &str = "simulation = { duration = 0.1, step = 0.01 }\nmaterial.m.density = 1000\n";
const BALL: &str = "[[body]]\nmaterial = 'm'\nshape = { type = 'sphere', radius = 1 }\n";

pub fn read(input: &[u8]) -> Outcome {
    let mut parts = input.splitn(2, |&byte| byte == b'\n');
    let name = str::from_utf8(parts.next().unwrap_or_default())?;
    let bytes = parts.next().unwrap_or_default();
    let text = String::from_utf8_lossy(bytes);
    let particles = |keys: &str| format!("[[particles]]\nmaterial = 'm'\n{keys}");
    let tables = match name {
        "scene" => return build(Scene::from_text("absent/scene.toml", &text, &[])?),
        "set" => {
            let scene = format!("{START}{BALL}");
            return build(Scene::from_text("absent/scene.toml", &scene, &[&text])?);
        }
        "problem" => return Ok(read_problem(folder(name, bytes)?.path().join(name)).map(drop)?),
        "steps.csv" | "frames/replay.jsonl" => {
            return Ok(page_of(folder(name, bytes)?.path()).map(drop)?);
        }
        "snapshot" => return restore(bytes),
        "formula" => format!("{BALL}motion = {{ axis = [0, 0, 1], angle = '''{text}''' }}"),
        "times.csv" => format!("{BALL}motion.translate = [0, 0, {{ file = '{name}' }}]"),
        "mesh.stl" | "mesh.obj" | "mesh.ply" | "mesh.dae" | "mesh.csv" => {
            format!("[[body]]\nmaterial = 'm'\nshape = {{ type = 'mesh', file = '{name}' }}")
        }
        "terrain" => {
            format!("[[body]]\nmaterial = 'm'\nshape = {{ type = 'heightfield', file = '{name}' }}")
        }
        "particles" | "clump.multisphere" => particles(&format!("file = '{name}'")),
        "shape.json" => particles("file = 'shaped.csv'"),
        "sieve.csv" => particles(
            "count = 2\nradius = { type = 'sieve', file = 'sieve.csv' }\n\
             region = { type = 'sphere', position = [0, 0, 0], radius = 1 }",
        ),
        "flow.vtk" => {
            format!("{BALL}[fluid]\ndensity = 1\nviscosity = 1\ncells = [2, 2, 2]\nfile = '{name}'")
        }
        "robot.urdf" => format!("[[robot]]\nmaterial = 'm'\nfile = '{name}'"),
        _ => return Err("no parser has that name".into()),
    };
    let scene = Scene::from_text("scene.toml", &format!("{START}{tables}"), &[])?;
    let shaped = "x,y,z,radius,shape_file\n0,0,0,1,shape.json\n";
    build(scene.with_file(name.into(), bytes).with_file("shaped.csv".into(), shaped))
}

/// Builds a scene and formats its description, which reads back much of what was built.
fn build(scene: Scene) -> Outcome {
    std::hint::black_box(Simulation::new(&scene)?.to_string());
    Ok(())
}

/// Makes a minimal results folder that holds `bytes` as the file `name`.
fn folder(name: &str, bytes: &[u8]) -> std::io::Result<tempfile::TempDir> {
    let folder = tempfile::tempdir()?;
    std::fs::create_dir(folder.path().join("frames"))?;
    std::fs::write(folder.path().join("report.json"), r#"{"settings": {}, "warnings": []}"#)?;
    std::fs::write(folder.path().join(name), bytes)?;
    Ok(folder)
}

/// Restores a corrupted snapshot, and makes a step. Random bytes would never fit the world, so the input is a list of
/// changes to a valid snapshot: two bytes for an offset, and one for its new value. The timings in the snapshot may
/// shift later offsets by a few bytes from run to run.
fn restore(changes: &[u8]) -> Outcome {
    thread_local!(static SAVED: (World, Vec<u8>) = saved().expect("the world is valid"));
    let (mut world, mut snapshot) = SAVED.with(Clone::clone);
    for &[low, high, byte] in changes.as_chunks().0 {
        let place = usize::from(u16::from_le_bytes([low, high])) % snapshot.len();
        snapshot[place] = byte;
    }
    world.restore(&snapshot[..])?;
    Ok(world.step(0.01).map(drop)?)
}

fn saved() -> Result<(World, Vec<u8>), Box<dyn Error>> {
    let (mut world, mut snapshot) = (World::new(), Vec::new());
    let material = world.add_material(Material::new(1000.0))?;
    let mut add = |shape, x, z| world.add_body(Body::new(shape, material).position([x, 0.0, z]));
    add(Shape::plane([0.0, 0.0, 1.0]), 0.0, 0.0)?;
    add(Shape::cuboid([2.0; 3]), 0.0, 1.0)?;
    add(Shape::sphere(1.0), 2.0, 1.0)?;
    let bob = add(Shape::sphere(1.0), 0.0, 3.0)?;
    world.add_joint(Joint::ball(None, bob, [0.0, 0.0, 5.0]))?;
    world.step(0.01)?;
    world.save(&mut snapshot)?;
    Ok((world, snapshot))
}
