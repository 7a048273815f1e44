//! Mesh files, as programs really write them.

use crate::test_dir::*;
use std::fmt::Write;

const CUBE: &str = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nv 0 0 1\nv 1 0 1\nv 1 1 1\nv 0 1 1\n\
    f 4 3 2 1\nf 5 6 7 8\nf 1 2 6 5\nf 2 3 7 6\nf 3 4 8 7\nf 4 1 5 8\n";

/// A folder with `SCENE` and one more dynamic body, whose mesh is `file`. That body's `shape` is on line 23.
fn dir(file: &str, contents: impl AsRef<[u8]>, more: &str) -> TestDir {
    let shape = format!("shape = {{ type = \"mesh\", file = \"{file}\", unit = \"cm\" }}");
    let dir = TestDir::new(&format!(
        "{SCENE}[[body]]\nname = \"part\"\nmaterial = \"glass\"\nposition = [1, 0, 0]\n{shape}\n{more}"
    ));
    dir.write(file, contents);
    dir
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
        let dir = dir(file, contents, "");
        assert_eq!(dir.run("").stderr, "");
        let part = &dir.table("final.csv")[1];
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
        let dir = dir("a.obj", plate, "fixed = true");
        dir.run(&format!("--set body.ball.position=[1.045,{y},0.035]"));
        assert!((dir.table("final.csv")[0].get("z") - rests_at).abs() < 1e-5);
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
        let dir = dir("a.obj", format!("{keyword} foot\n{CUBE}{keyword} head\n{upper}"), "");
        dir.run("");
        let blocks = dir.table("final.csv");
        assert_eq!([&blocks[1].0["name"], &blocks[2].0["name"]], ["part.foot", "part.head"]);
        assert!(
            (blocks[2].get("z") - 0.02).abs() < 1e-5
                && (blocks[2].get("mass") - 0.005).abs() < 1e-12
        );
        assert_eq!(dir.table("tracks/part.head.csv").len(), 20);

        dir.run("--set body.part.shape.split=false");
        assert!((dir.table("final.csv")[1].get("z") - 0.065 / 3.0).abs() < 1e-5);
        assert!(
            dir.call("check scene.toml --set body.part.fixed=true").stdout.contains("24 triangles")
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
        ("a.step", CUBE.into(), &[".stl, .obj"]),
    ];
    for (file, contents, parts) in cases {
        dir(file, contents, "").assert_refused("", parts);
    }
    dir("a.obj", &CUBE[..32], "").assert_refused("--set body.part.shape.type=hull", &["flat"]);
    dir("a.obj", CUBE, "")
        .assert_refused("--set body.part.shape.file=b.obj", &["cannot read b.obj"]);
    dir("a.obj", CUBE.replace("f 5 6 7 8\n", ""), "mass = 1").run("");
}

#[test]
fn a_mesh_in_millimetres_beside_grains_in_metres_gets_a_warning() {
    let dir = dir("a.obj", CUBE.replace("v 1 ", "v 300 "), "fixed = true");
    dir.write("scene.toml", dir.read("scene.toml").replace(", unit = \"cm\"", ""));
    let warning = dir.call("check scene.toml").stderr;
    assert!(["300 m", "0.02 m", "`unit`"].iter().all(|part| warning.contains(part)), "{warning}");
    assert_eq!(dir.call("check scene.toml --set body.part.shape.unit=mm").stderr, "");
    assert!(dir.call("check scene.toml --set body.part.shape.unit=um").stderr.contains("`unit`"));
}

/// The mass, in kg, and the centre of a free body of glass whose mesh is this file.
fn weighed(name: &str, contents: &[u8]) -> [f64; 4] {
    let body = format!(
        "[[body]]\nmaterial = 'glass'\nshape = {{ type = 'mesh', file = '{name}', split = false }}"
    );
    let dir = TestDir::new(&format!(
        "simulation = {{ duration = 0.01, gravity = [0, 0, 0] }}\nmaterial.glass.density = 6\n{body}"
    ));
    dir.write(name, contents);
    dir.run("");
    ["mass", "x", "y", "z"]
        .map(|column| (dir.table("final.csv")[0].get(column) * 1e9).round() / 1e9)
}

#[test]
fn a_ply_is_read_as_text_or_binary() {
    let header = |format: &str| {
        format!(
            "ply\nformat {format} 1.0\nelement vertex 4\nproperty float x\nproperty float y\nproperty float z\n\
             property uchar red\nelement face 4\nproperty list uchar int vertex_indices\nend_header\n"
        )
    };
    let text = header("ascii")
        + "0 0 0 9\n2 0 0 9\n0 1 0 9\n0 0 4 9\n3 0 2 1\n3 0 1 3\n3 0 3 2\n3 1 2 3\n";
    let mut binary = header("binary_big_endian").into_bytes();
    for vertex in [[0.0_f32; 3], [2.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 4.0]] {
        binary.extend(vertex.iter().flat_map(|x| x.to_be_bytes()).chain([9]));
    }
    for face in [[0_i32, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]] {
        binary.extend([3].into_iter().chain(face.iter().flat_map(|k| k.to_be_bytes())));
    }
    for contents in [text.as_bytes(), text.replace('\n', "\r\n").as_bytes(), &binary] {
        assert_eq!(weighed("a.PLY", contents), [8.0, 0.5, 0.25, 1.0]);
    }
}

#[test]
fn a_collada_mesh_is_where_its_unit_its_nodes_and_its_instances_put_it() {
    let file = r##"<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
<asset><unit meter="0.01"/></asset>
<library_geometries><geometry id="g"><mesh>
  <source id="s"><float_array>0 0 0 100 0 0 0 100 0 0 0 100</float_array>
    <technique_common><accessor count="4" stride="3"/></technique_common></source>
  <vertices id="v"><input semantic="POSITION" source="#s"/></vertices>
  <triangles><input semantic="NORMAL" offset="0"/><input semantic="VERTEX" source="#v" offset="1"/>
    <p>9 0 9 2 9 1 9 0 9 1 9 3</p></triangles>
  <polylist><input semantic="VERTEX" source="#v" offset="0"/><vcount>3 3</vcount><p>0 3 2 1 2 3</p></polylist>
</mesh></geometry></library_geometries>
<library_nodes><node id="n"><scale>2 1 1</scale><instance_geometry url="#g"/></node></library_nodes>
<library_visual_scenes><visual_scene id="all">
  <node><translate>1000 0 0</translate><rotate>0 0 1 90</rotate><instance_node url="#n"/></node>
  <node><matrix>1 0 0 0 0 1 0 0 0 0 1 500 0 0 0 1</matrix><instance_node url="#n"/></node>
</visual_scene></library_visual_scenes>
<scene><instance_visual_scene url="#all"/></scene></COLLADA>"##;
    // Two corners of 2 kg each, with their centres at (9.75, 0.5, 0.25) and (0.5, 0.25, 5.25).
    assert_eq!(weighed("a.dae", file.as_bytes()), [4.0, 5.125, 0.375, 2.75]);

    let cycle =
        file.replace(r##"<instance_geometry url="#g"/>"##, r##"<instance_node url="#n"/>"##);
    let cases = [
        (cycle, "limits"),
        (file.replace("1 2 3</p>", "1 2 4</p>"), "line 9"),
        ("<a>".repeat(100_000), "deep"),
    ];
    for (file, cause) in cases {
        let dir = TestDir::new(&format!(
            "{SCENE}[[body]]\nmaterial = 'glass'\nshape = {{ type = 'mesh', file = 'a.dae' }}"
        ));
        dir.write("a.dae", file);
        dir.assert_refused("", &["a.dae", cause]);
    }
}

#[test]
fn a_closed_mesh_that_may_be_a_vessel_or_a_solid_is_named_and_hollow_settles_it() {
    let wall = "[[body]]\nname = 'silo'\nmaterial = 'glass'\nfixed = true\nshape = { type = 'mesh', file = 'a.obj' }";
    let fill = "[[particles]]\nmaterial = 'glass'\ncount = 300\nradius = 0.01\n\
                region = { type = 'box', min = [1, 1, 1], max = [2, 2, 2] }";
    let dir = TestDir::new(&format!("{SCENE}{wall}\n{fill}"));
    dir.write("a.obj", "v 1.5 1.5 1\nv 1 1 2\nv 2 1 2\nv 2 2 2\nv 1 2 2\nf 1 3 2\nf 1 4 3\nf 1 5 4\nf 1 2 5\nf 2 3 4 5\n");
    for (keys, is_hollow) in [("", true), ("hollow=true", true), ("hollow=false", false)] {
        let set =
            if keys.is_empty() { String::new() } else { format!("--set body.silo.shape.{keys}") };
        let warnings = dir.run(&format!("--set simulation.duration=1e-4 {set}")).stderr;
        assert_eq!(warnings.contains("`silo` is taken for a vessel"), keys.is_empty());
        let depth = |row: &Row| {
            (row.get("z") - 1.0) / 2.0 - (row.get("x") - 1.5).abs().max((row.get("y") - 1.5).abs())
        };
        let inside = dir.table("final.csv").iter().filter(|row| depth(row) > 0.0).count();
        assert!(if is_hollow { (60..140).contains(&inside) } else { inside == 0 }, "{inside}");
    }
}
