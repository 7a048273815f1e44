//! Shapes, size distributions and contact laws in a scene.

use crate::test_dir::*;
use std::f64::consts::PI;

const ROCK: &str =
    r#"{ type = "hull", points = [[0, 0, 0], [3, 0, 0], [0, 2, 0], [0, 0, 1]], unit = "cm" }"#;

fn with_particles(keys: &str) -> TestDir {
    let region = r#"region = { type = "box", min = [0.1, 0, 0], max = [0.6, 0.5, 0.5] }"#;
    TestDir::new(&format!(
        "{SCENE}[[particles]]\nmaterial = \"glass\"\ncount = 40\n{region}\n{keys}\n"
    ))
}

#[test]
fn a_final_state_of_any_shapes_starts_another_run() {
    let clump = r#"{ type = "compound", parts = [{ shape = { type = "box", size = [1, 1, 2] } },
        { shape = { type = "box", size = [1, 1, 2] }, position = [1.5, 0, 0], rotation = { axis = [0, 1, 0], angle = "90 deg" } }] }"#;
    let cases = [
        (r#"{ type = "capsule", radius = 1, length = 2 }"#, 10.0 / 3.0 * PI, false),
        (r#"{ type = "cylinder", radius = 2, length = 2 }"#, 8.0 * PI, false),
        (r#"{ type = "ellipsoid", radii = [1, 2, 1.5] }"#, 4.0 * PI, false),
        (clump, 32.0, true),
        // The rock's least width is its height over its largest face, 6/7. Scaling it to a radius of 1 multiplies its
        // lengths by 7/3.
        (ROCK, (7.0_f64 / 3.0).powi(3), true),
    ];
    for (shape, volume, needs_shape) in cases {
        let dir = with_particles(&format!("radius = [0.005, 0.01]\nshape = {shape}"));
        dir.run("--set simulation.duration=0.4");
        let expected = dir.table("final.csv");
        assert!(
            expected[1..].iter().all(|row| (row.get("mass")
                / row.get("radius").powi(3)
                / 2500.0
                / volume
                - 1.0)
                .abs()
                < 1e-9),
            "{shape}"
        );

        dir.write("start.csv", dir.read("out/final.csv"));
        std::fs::remove_dir_all(dir.path("out")).unwrap();
        let again = format!(
            "{}[[particles]]\nfile = \"start.csv\"\n",
            &SCENE[..SCENE.rfind("[[body]]").unwrap()]
        );
        dir.write("scene.toml", &again);
        if needs_shape {
            dir.assert_refused("", &["start.csv, line 3", "`shape`"]);
            dir.write("scene.toml", format!("{again}shape = {shape}"));
        }
        assert!(!dir.run("--set simulation.duration=1e-9").stderr.contains("overlapping"));
        for (before, after) in expected.iter().zip(dir.table("final.csv")) {
            assert_eq!(before.0["shape"], after.0["shape"]);
            assert!(
                ["x", "z", "qx", "radius", "mass"]
                    .iter()
                    .all(|key| (before.get(key) - after.get(key)).abs() < 1e-5)
            );
        }
    }
}

#[test]
fn a_sieve_table_means_the_same_in_a_scene_and_in_a_file() {
    let hash = |radius: &str, table: &str| {
        let dir = with_particles(&format!("radius = {{ type = \"sieve\", {radius} }}"));
        dir.write("s.csv", table);
        dir.run("");
        assert!(
            dir.table("final.csv")[1..]
                .iter()
                .all(|row| (0.004..=0.016).contains(&row.get("radius")))
        );
        dir.report()["state_hash"].clone()
    };
    let expected = hash(r#"sizes = ["8 mm", "16 mm", "32 mm"], passing = [0, "50 %", 1]"#, "");
    assert_eq!(hash("sizes = [0.032, 0.016, 0.008], passing = [100, 50, 0]", ""), expected);
    assert_eq!(
        hash(
            r#"file = "s.csv""#,
            "Sample 7\nSieve size (mm);Retained;% Passing\n32;0;100\n16;50;50,0\n8;50;0"
        ),
        expected
    );
    assert_eq!(
        hash(r#"file = "s.csv", unit = "mm""#, "size,passing\n8,0%\n16,50%\n32,100%"),
        expected
    );
}

#[test]
fn faulty_shapes_and_distributions_are_refused_on_their_line() {
    let cases: [(&str, &[&str]); 11] = [
        (
            r#"shape = { type = "hull", points = [[0, 0, 0], [1, 0, 0], [0, 1, 0], [1, 1, 0]] }"#,
            &["points", "flat"],
        ),
        (r#"shape = { type = "capsule", radius = 1 }"#, &["`length`"]),
        (r#"shape = { type = "box" }"#, &["give a box its `size`, three full lengths"]),
        (r#"shape = { type = "ellipsoid" }"#, &["give an ellipsoid its three `radii`"]),
        (
            r#"shape = { type = "cylinder", radius = 1, length = -1 }"#,
            &["shape.length", "above zero"],
        ),
        (r#"shape = { type = "plane", normal = [0, 0, 1] }"#, &["plane cannot"]),
        (r#"shape = { type = "compound", parts = [] }"#, &["parts"]),
        (
            r#"shape = { type = "compound", parts = [{ shape = { type = "plane", normal = [0, 0, 1] } }] }"#,
            &["parts[0]", "plane"],
        ),
        (r#"radius = { type = "normal", mean = 0.01 }"#, &["`deviation`"]),
        (r#"radius = { type = "normal", mean = 0.01, deviation = 0.01 }"#, &["`min`"]),
        (
            r#"radius = { type = "sieve", sizes = [0.01, 0.02], passing = [0.1, 0.9] }"#,
            &["from 0 to 100%"],
        ),
    ];
    for (keys, parts) in cases {
        with_particles(keys).assert_refused("", &[parts, &["line 23"]].concat());
    }
}

#[test]
fn check_prints_every_coefficient_and_a_run_counts_its_bonds() {
    let law = r#"friction = [[0, 0.5], ["1 m/s", 0.2]]
        static_friction = 0.6
        restitution = 0.3
        rolling_friction = 0.01
        spinning_friction = 0.02
        cohesion = "1 mN"
        cohesion_range = "1 mm"
        bond = { tensile_strength = "1 kPa", shear_strength = "2 kPa" }"#;
    let dir = TestDir::new(&SCENE.replace("friction = 0.5", law));
    let printed = dir.call("check scene.toml").stdout;
    let expected = "glass - glass: 0.5 when slow, 0.2 when fast, static 0.6, restitution 0.3, rolling 0.01, \
        spinning 0.02, cohesion 0.001 N, within 0.001 m, bond in tension 1000 Pa, bond in shear 2000 Pa";
    assert!(printed.contains(expected) && printed.contains("Bonds:        1"), "{printed}");
    // The bond holds 0.314 N, and the ball weighs 0.103 N.
    for (force, broken) in [(0.41, 0), (0.43, 1)] {
        dir.run(&format!("--set body.ball.force=[0,0,{force}]"));
        assert_eq!(dir.report()["broken_bonds"], broken);
    }
    assert!(dir.run("--set body.ball.position=[0,0,1]").stderr.contains("no bond was made"));
}

#[test]
fn a_sieve_analysis_is_read_as_a_laboratory_writes_it() {
    let fill = "[[particles]]\nmaterial = 'glass'\ncount = 3000\nradius = { type = 'sieve', file = 's.csv' }\n\
                region = { type = 'box', min = [1, 0, 0], max = [1.2, 0.2, 0.2] }";
    for table in [
        "size (mm),passing (%)\n8,100\n4,60\n2,20\n",
        "Sieve;Opening (mm);% passing\n5/16 in;8,0;100%\n#5;4,0;60%\n#10;2,0;20%\nPan;-;0%\nTotal;;\n",
        "sieve_mm passing\n8 1\n4 0.6\n2 0.2\n<2 0\n",
        "size (mm),passing (%)\n0,0\n2,20\n4,60\n8,100\n",
    ] {
        let dir = TestDir::new(&format!("{SCENE}{fill}"));
        dir.write("s.csv", table);
        assert!(
            dir.run("--set simulation.duration=5ms").stderr.contains("20% passes the finest sieve")
        );
        let grains = &dir.table("final.csv")[1..];
        let below = |size: f64| {
            grains
                .iter()
                .filter(|row| 2.0 * row.get("radius") < size)
                .map(|row| row.get("mass"))
                .sum::<f64>()
        };
        for (size, share) in [(0.001, 0.0), (0.002, 0.2), (0.004, 0.6), (0.008, 1.0)] {
            assert!((below(size) / below(1.0) - share).abs() < 0.02, "{table}");
        }
    }
}
