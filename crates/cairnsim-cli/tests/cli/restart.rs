//! A run that starts from another's `final.csv` and `shapes/`.

use crate::test_dir::TestDir;
use std::f64::consts::PI;

const FLOOR: &str = r#"simulation = { duration = 0.3, step = 0.002 }
output.interval = "none"
material.rock.density = 2000
[[body]]
material = "rock"
shape = { type = "plane", normal = [0, 0, 1] }
"#;

/// An L of three unit cubes.
const ELL: &str = "v 0 0 0\nv 2 0 0\nv 2 1 0\nv 1 1 0\nv 1 2 0\nv 0 2 0
v 0 0 1\nv 2 0 1\nv 2 1 1\nv 1 1 1\nv 1 2 1\nv 0 2 1
f 6 5 4 3 2 1\nf 7 8 9 10 11 12
f 1 2 8 7\nf 2 3 9 8\nf 3 4 10 9\nf 4 5 11 10\nf 5 6 12 11\nf 6 1 7 12\n";

/// Shapes in TOML, each with its volume in litres.
const SHAPES: [(&str, f64); 5] = [
    (
        r#"{ type = "hull", points = [[0, 0, 0], [3, 0, 0], [0, 2, 0], [0, 0, 1]], scale = 0.1 }"#,
        1.0,
    ),
    (r#"{ type = "mesh", file = "ell.obj", scale = 0.1 }"#, 3.0),
    (r#"{ type = "box", size = [0.1, 0.1, 0.2] }"#, 2.0),
    (
        r#"{ type = "compound", parts = [{ shape = { type = "sphere", radius = 0.1 } }, { shape = { type = "hull", points = [[0, 0, 0], [3, 0, 0], [0, 2, 0], [0, 0, 1]], scale = 0.1 }, position = [0, 0.1, 0], rotation = { axis = [0, 1, 0], angle = 1 } }] }"#,
        4.0 / 3.0 * PI + 1.0,
    ),
    (
        r#"{ type = "hull", points = [[0, 0, 0], [2, 0, 0], [0, 2, 0], [0, 0, 3]], scale = 0.1 }"#,
        2.0,
    ),
];

/// Runs `bodies`, and leaves a scene that starts from the results, which are in `first`.
fn restart(bodies: &str) -> TestDir {
    let dir = TestDir::new(&format!("{FLOOR}{bodies}"));
    dir.write("ell.obj", ELL);
    dir.run("");
    std::fs::rename(dir.path("out"), dir.path("first")).unwrap();
    dir.write("scene.toml", format!("{FLOOR}[[particles]]\nfile = \"first/final.csv\"\n"));
    dir
}

fn body(shape: &str, keys: &str) -> String {
    format!("[[body]]\nmaterial = \"rock\"\nshape = {shape}\n{keys}\n")
}

#[test]
fn a_mixture_of_shapes_keeps_its_masses_poses_and_energy() {
    let mut bodies = String::new();
    // Of each shape, one body has landed when the run ends, and one is still tumbling in the air.
    for height in [0.3, 3.0] {
        for (k, (shape, _)) in SHAPES.iter().enumerate() {
            let keys = format!("position = [{k}, 0, {height}]\nangular_velocity = [3, 4, 5]");
            bodies += &body(shape, &keys);
        }
    }
    bodies += &format!(
        "[[particles]]\nmaterial = \"rock\"\ncount = 20\nradius = [0.02, 0.04]\nshape = {}
        region = {{ type = \"box\", min = [0, 2, 0], max = [0.6, 2.6, 0.6] }}",
        SHAPES[0].0
    );
    let dir = restart(&bodies);
    assert_eq!(dir.run("--set simulation.duration=1e-12").stderr, "");

    let (before, after) = (dir.table("../first/final.csv"), dir.table("final.csv"));
    assert_eq!((before.len(), after.len()), (30, 30));
    for (row, (_, litres)) in after.iter().zip(SHAPES) {
        assert!((row.get("mass") / (2.0 * litres) - 1.0).abs() < 1e-9, "{:?}", row.0);
    }
    let files: Vec<_> = before[..4].iter().map(|row| &row.0["shape_file"]).collect();
    assert_eq!(files, ["shapes/0.json", "shapes/1.json", "", "shapes/2.json"]);
    assert!(before[10..].iter().all(|row| row.0["shape_file"] == before[10].0["shape_file"]));
    for (before, after) in before.iter().zip(&after) {
        assert!(["shape", "shape_file"].iter().all(|&key| before.0[key] == after.0[key]));
        for key in ["x", "y", "z", "qw", "qx", "qy", "qz", "radius", "mass"] {
            assert!((before.get(key) - after.get(key)).abs() < 1e-6, "{key}: {:?}", after.0);
        }
    }
    let (last, next) = (dir.table("../first/steps.csv").pop().unwrap(), &dir.table("steps.csv")[0]);
    for energy in ["kinetic_energy", "potential_energy"] {
        assert!((next.get(energy) / last.get(energy) - 1.0).abs() < 0.01, "{energy}");
    }
}

#[test]
fn a_tumbling_body_keeps_its_inertia() {
    for (shape, _) in SHAPES {
        let dir = restart(&body(shape, "position = [0, 0, 3]\nangular_velocity = [30, 40, 50]"));
        dir.run("--set simulation.duration=1e-12");
        let [before, after] = ["../first/steps.csv", "steps.csv"]
            .map(|name| dir.table(name).pop().unwrap().get("kinetic_energy"));
        assert!((after / before - 1.0).abs() < 1e-4, "{shape}: {before} {after}");
    }
}

#[test]
fn a_loaded_die_keeps_its_centre_of_mass() {
    let keys = "position = [0, 0, 0.5]\ncentre_of_mass = [0, 0, -0.3]\ninertia = [200, 200, 200]";
    let dir = restart(&body(r#"{ type = "box", size = [1, 1, 1] }"#, keys));
    assert_eq!(dir.run("").stderr, "");
    assert!((dir.table("final.csv")[0].get("z") - 0.2).abs() < 1e-4);
}

#[test]
fn a_shape_file_of_format_1_is_scaled_by_the_row_and_a_faulty_one_is_refused() {
    let dir = TestDir::new(&format!("{FLOOR}[[particles]]\nfile = \"t.csv\"\nmaterial = \"rock\""));
    dir.write("t.csv", "x,y,z,radius,shape_file\n0,0,9,0.5,s.json\n");
    dir.assert_refused("", &["t.csv, line 2", "s.json", "relative to the table"]);
    let sound = r#"{"format_version": 1, "radius": 0.25, "shape": {"type": "mesh",
        "points": [[-1, -1, -1], [3, -1, -1], [-1, 3, -1], [-1, -1, 3]],
        "triangles": [[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]]}}"#;
    let faults = [
        ("version\": 1", "version\": 2", "format_version 2"),
        ("[1, 2, 3]", "[1, 2, 4]", "no point 4"),
        ("0.25", "0", "above zero"),
        ("]}}", "", "line 3"),
    ];
    for (old, new, words) in faults {
        dir.write("s.json", sound.replace(old, new));
        dir.assert_refused("", &["t.csv, line 2", "s.json", words]);
    }
    dir.write("s.json", sound);
    dir.run("");
    assert!((dir.table("final.csv")[0].get("mass") / (2000.0 * 512.0 / 6.0) - 1.0).abs() < 1e-9);
}

#[test]
fn a_shape_file_of_format_1_keeps_its_meaning() {
    let particles = "[material.tracer]\ndensity = 1\n[[particles]]\nfile = 'restart-1.csv'";
    let dir = TestDir::new(&format!("[simulation]\nduration = 1e-6\n{particles}"));
    dir.write("restart-1.csv", include_str!("../formats/restart-1.csv"));
    dir.write("restart-1.json", include_str!("../formats/restart-1.json"));
    dir.run("");
    // The table has three cubes of side 1 cm and mass 1 g.
    let surfaces = dir.read("out/shapes/0.json");
    let corners =
        serde_json::from_str::<serde_json::Value>(&surfaces).unwrap()["shape"]["points"].clone();
    let corners: Vec<[f64; 3]> = serde_json::from_value(corners).unwrap();
    assert!(
        corners.len() == 8
            && corners.as_flattened().iter().all(|x| (x.abs() - 0.005).abs() < 1e-12)
    );
    let masses = dir.table("final.csv").into_iter().map(|row| row.get("mass"));
    assert!((masses.sum::<f64>() - 0.003).abs() < 1e-12);
}
