//! Mesh files, as programs really write them.

use crate::desk::*;
use std::fmt::Write;

const CUBE: &str = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nv 0 0 1\nv 1 0 1\nv 1 1 1\nv 0 1 1\n\
    f 4 3 2 1\nf 5 6 7 8\nf 1 2 6 5\nf 2 3 7 6\nf 3 4 8 7\nf 4 1 5 8\n";

/// The ball's scene, and a free body from a file. Its shape is on line 23.
fn desk(file: &str, contents: impl AsRef<[u8]>, more: &str) -> Desk {
    let shape = format!("shape = {{ type = \"mesh\", file = \"{file}\", unit = \"cm\" }}");
    let desk = Desk::new(&format!(
        "{SCENE}[[body]]\nname = \"part\"\nmaterial = \"glass\"\nposition = [1, 0, 0]\n{shape}\n{more}"
    ));
    desk.write(file, contents);
    desk
}

fn triangles() -> Vec<[[f32; 3]; 3]> {
    let rows = |kind| {
        let lines = CUBE.lines().filter_map(move |line: &str| line.strip_prefix(kind));
        lines.map(|line| line.split(' ').map(|word| word.parse().unwrap()).collect::<Vec<f32>>())
    };
    let vertices: Vec<_> = rows("v ").map(|v| [v[0], v[1], v[2]]).collect();
    rows("f ")
        .flat_map(|f| {
            [[f[0], f[1], f[2]], [f[0], f[2], f[3]]].map(|t| t.map(|k| vertices[k as usize - 1]))
        })
        .collect()
}

fn text_stl(triangles: &[[[f32; 3]; 3]]) -> String {
    let mut text = "solid\n".to_owned();
    for corners in triangles {
        text += "  facet normal 0 0 0\n    outer loop\n";
        corners.iter().for_each(|[x, y, z]| writeln!(text, "\tvertex {x:.3e} {y:.3} {z}").unwrap());
        text += "    endloop\n  endfacet\n";
    }
    text + "endsolid"
}

fn binary_stl(header: &str, triangles: &[[[f32; 3]; 3]]) -> Vec<u8> {
    let mut bytes = format!("{header:80}").into_bytes();
    bytes.extend((triangles.len() as u32).to_le_bytes());
    for corners in triangles {
        bytes.extend([0.0; 3].iter().chain(corners.as_flattened()).flat_map(|x| x.to_le_bytes()));
        bytes.extend([0x7f; 2]);
    }
    bytes
}

#[test]
fn every_spelling_of_a_cube_weighs_and_rests_the_same() {
    let mut littered = triangles();
    littered.iter_mut().step_by(3).for_each(|corners| corners.reverse());
    littered.extend([littered[0], [[1.0; 3]; 3], [[0.0; 3], [1.0; 3], [1.0; 3]]]);
    let rows = triangles()
        .into_iter()
        .map(|t| t.as_flattened().iter().map(|x| format!("{x};")).collect::<String>() + "\n");
    let relative = CUBE.replace("f 5 6 7 8", "usemtl top\nf -4/1/1 -3//2 \\\n -2/3 -1 # the lid");
    let files: [(&str, Vec<u8>); 10] = [
        ("a.obj", CUBE.into()),
        (
            "a.OBJ",
            format!("\u{feff}mtllib absent.mtl\no cube\ng all\nvn 0 0 1\n{relative}")
                .replace('\n', "\r\n")
                .into(),
        ),
        ("a.stl", text_stl(&triangles()).into()),
        ("a.stl", text_stl(&littered).to_uppercase().replace('.', ",").into()),
        (
            "a.stl",
            [0xff, 0xfe]
                .into_iter()
                .chain(text_stl(&littered).encode_utf16().flat_map(u16::to_le_bytes))
                .collect(),
        ),
        ("a.STL", binary_stl("made by CAD", &triangles())),
        ("a.stl", binary_stl("solid cube\n", &littered)),
        ("a.stl", [binary_stl("solid", &triangles()), vec![0; 7]].concat()),
        (
            "a.csv",
            format!("A cube\nX1;Y1;Z1;X2;Y2;Z2;X3;Y3;Z3\n{}", rows.collect::<String>()).into(),
        ),
        ("a.obj", format!("{CUBE}f 1 2 6 5\nf 1 1 2\n").into()),
    ];
    for (file, contents) in files {
        let desk = desk(file, contents, "");
        assert_eq!(desk.run("").stderr, "");
        let part = &desk.table("final.csv")[1];
        for (column, expected) in
            [("mass", 0.0025), ("x", 1.005), ("y", 0.005), ("z", 0.005), ("qw", 1.0)]
        {
            assert!((part.get(column) - expected).abs() < 1e-7, "{file} {column}");
        }
    }
}

#[test]
fn a_face_with_a_notch_keeps_it() {
    let plate = "v 0 0 2\nv 9 0 2\nv 9 9 2\nv 6 9 2\nv 6 3 2\nv 3 3 2\nv 3 9 2\nv 0 9 2\nf 1 2 3 4 5 6 7 8\n";
    for (y, rests_at) in [(0.06, 0.01), (0.015, 0.03)] {
        let desk = desk("a.obj", plate, "fixed = true");
        desk.run(&format!("--set body.ball.position=[1.045,{y},0.035]"));
        assert!((desk.table("final.csv")[0].get("z") - rests_at).abs() < 1e-5);
    }
}

#[test]
fn each_object_of_a_free_body_is_a_block_of_its_own() {
    let upper = CUBE.lines().map(|line| match line.split(' ').collect::<Vec<_>>()[..] {
        ["v", x, y, z] => format!("v {x} {y} {}\n", if z == "0" { 2 } else { 4 }),
        ref face => format!(
            "f {}\n",
            face[1..]
                .iter()
                .map(|k| format!("{} ", k.parse::<i32>().unwrap() - 9))
                .collect::<String>()
        ),
    });
    let upper: String = upper.collect();
    for keyword in ["o", "g"] {
        let desk = desk("a.obj", format!("{keyword} foot\n{CUBE}{keyword} head\n{upper}"), "");
        desk.run("");
        let blocks = desk.table("final.csv");
        assert_eq!([&blocks[1].0["name"], &blocks[2].0["name"]], ["part.foot", "part.head"]);
        assert!(
            (blocks[2].get("z") - 0.02).abs() < 1e-5
                && (blocks[2].get("mass") - 0.005).abs() < 1e-12
        );
        assert_eq!(desk.table("tracks/part.head.csv").len(), 20);

        desk.run("--set body.part.shape.split=false");
        assert!((desk.table("final.csv")[1].get("z") - 0.065 / 3.0).abs() < 1e-5);
        assert!(
            desk.call("check scene.toml --set body.part.fixed=true")
                .stdout
                .contains("24 triangles")
        );
    }
}

#[test]
fn a_faulty_mesh_is_refused_with_its_cause() {
    let (binary, text) = (binary_stl("solid", &triangles()), text_stl(&triangles()));
    let mut not_a_number = triangles();
    not_a_number[3][1][2] = f32::NAN;
    let cases: [(&str, Vec<u8>, &[&str]); 12] = [
        ("a.stl", binary[..400].into(), &["a.stl", "cut short", "12 triangles", "holds 6"]),
        ("a.stl", binary_stl("x", &[])[..40].into(), &["cut short"]),
        ("a.stl", text[..text.len() - 30].into(), &["a.stl, line", "cut short"]),
        ("a.stl", binary_stl("", &[]), &["no triangles"]),
        ("a.stl", binary_stl("", &not_a_number), &["line 23", "finite"]),
        ("a.obj", CUBE[..CUBE.len() - 5].into(), &["a.obj, line 14", "cut short"]),
        ("a.obj", CUBE.replace("v 0 1 1\n", "").into(), &["a.obj, line 9", "no vertex `8`"]),
        ("a.obj", CUBE.replace("v 1 1 0", "v 1 one 0").into(), &["a.obj, line 3", "`one`"]),
        ("a.obj", CUBE.replace("f 5 6 7 8\n", "").into(), &["line 23", "open", "`mass`"]),
        ("a.obj", format!("o good\n{CUBE}o lid\nf 5 6 7 8").into(), &["open", "`lid`", "split"]),
        ("a.obj", CUBE[..64].into(), &["no triangle"]),
        ("a.step", CUBE.into(), &[".stl or .obj"]),
    ];
    for (file, contents, parts) in cases {
        desk(file, contents, "").assert_refused("", parts);
    }
    desk("a.obj", &CUBE[..32], "").assert_refused("--set body.part.shape.type=hull", &["flat"]);
    desk("a.obj", CUBE, "")
        .assert_refused("--set body.part.shape.file=b.obj", &["cannot read b.obj"]);
    desk("a.obj", CUBE.replace("f 5 6 7 8\n", ""), "mass = 1").run("");
}

#[test]
fn a_mesh_in_millimetres_beside_grains_in_metres_gets_a_warning() {
    let desk = desk("a.obj", CUBE.replace("v 1 ", "v 300 "), "fixed = true");
    desk.write("scene.toml", desk.read("scene.toml").replace(", unit = \"cm\"", ""));
    let warning = desk.call("check scene.toml").stderr;
    assert!(["300 m", "0.02 m", "`unit`"].iter().all(|part| warning.contains(part)), "{warning}");
    assert_eq!(desk.call("check scene.toml --set body.part.shape.unit=mm").stderr, "");
    assert!(desk.call("check scene.toml --set body.part.shape.unit=um").stderr.contains("`unit`"));
}
