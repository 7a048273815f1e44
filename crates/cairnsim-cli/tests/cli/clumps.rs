//! The clumps of LIGGGHTS, and the units of dumps.

use crate::test_dir::*;
use std::f64::consts::PI;

const START: &str = "simulation = { duration = 1e-6, gravity = [0, 0, 0] }\nmaterial.m.density = 1000\n\
                     [[particles]]\nmaterial = 'm'\n";
/// The volume of the union of two spheres of radius 1 whose centres are 1 apart.
const VOLUME: f64 = 9.0 / 4.0 * PI;

#[track_caller]
fn assert_row(row: &Row, expected: &[(&str, f64)]) {
    for (column, value) in expected {
        let error = (row.get(column) - value).abs();
        assert!(error < 1e-3 * value.abs() + 1e-5, "{column} of {:?}", row.0);
    }
}

#[test]
fn a_multisphere_file_is_a_clump() {
    let fill = "count = 3\nshape = { type = 'compound', file = 'a.multisphere', scale = 0.01 }\n\
                region = { type = 'sphere', position = [0, 0, 0], radius = 1 }";
    for spheres in [
        "0 0 0 1\n1 0 0 1",
        "# two balls\r\n0,0,0,1.0\r\n\r\n1,0,0,1.0\r\n",
        "R;X;Y;Z\n1;0;0;0\n1;1;0;0\n",
    ] {
        for (keys, count) in [(fill, 3), ("file = 'a.multisphere'\nunit = 'cm'", 1)] {
            let dir = TestDir::new(&format!("{START}{keys}"));
            dir.write("a.multisphere", spheres);
            assert_eq!(dir.run("").stderr, "");
            let rows = dir.table("final.csv");
            assert_eq!(rows.len(), count);
            rows.iter()
                .for_each(|row| assert_row(row, &[("mass", 1e-3 * VOLUME), ("radius", 0.01)]));
        }
    }
}

fn dump(columns: &str, rows: &[&str]) -> TestDir {
    let dir = TestDir::new(&format!("{START}file = 'a.dump'"));
    let (count, rows) = (rows.len(), rows.join("\n"));
    let head =
        format!("ITEM: TIMESTEP\n0\nITEM: NUMBER OF ATOMS\n{count}\nITEM: BOX BOUNDS pp ff ff");
    dir.write("a.dump", format!("{head}\n0 20\n0 20\n0 20\nITEM: ATOMS {columns}\n{rows}\n"));
    dir
}

#[test]
fn the_spheres_of_a_dump_are_joined_into_its_clumps() {
    // Clump 7 spins about z, clump 8 lies across the periodic face, and the last row is a single sphere. The column
    // `mass` is that of the whole clump.
    let dir = dump(
        "id id_multisphere x y z vx vy vz radius mass",
        &[
            "1 7 5 5 5 3 0 0 1 9000",
            "3 8 19.8 5 9 0 0 0 1 9000",
            "2 7 5 6 5 1 0 0 1 9000",
            "4 8 0.8 5 9 0 0 0 1 9000",
            "5 -1 9 9 9 0 0 0 1 500",
        ],
    );
    assert_eq!(dir.run("").stderr, "");
    let rows = dir.table("final.csv");
    assert_eq!(
        Vec::from_iter(rows.iter().map(|row| &row.0["shape_file"])),
        ["", "shapes/0.json", "shapes/0.json"]
    );
    assert_row(&rows[1], &[("x", 5.0), ("y", 5.5), ("vx", 2.0), ("wz", 2.0), ("mass", 9000.0)]);
    assert_row(&rows[2], &[("x", 20.3), ("y", 5.0), ("wz", 0.0)]);
    // Both clumps share one shape, which lies along y as clump 7 does. The orientation of clump 8 must turn y into x.
    let [w, x, y, z] = ["qw", "qx", "qy", "qz"].map(|column| rows[2].get(column));
    assert!((2.0 * (x * y - w * z) - 1.0).abs() < 1e-9);

    let dir = dump("id_multisphere x y z radius density", &["1 5 5 5 1 2500", "1 5 5 6 1 2500"]);
    dir.run("");
    assert_row(&dir.table("final.csv")[0], &[("z", 5.5), ("mass", 2500.0 * VOLUME)]);
}

#[test]
fn a_dump_that_states_no_units_is_not_silently_taken_for_si() {
    let dir = dump("x y z radius mass", &["1 1 1 0.1 0.010472"]);
    dir.assert_refused("", &["2.5 kg/m^3", "unit = \"cgs\""]);
    assert_eq!(dir.run("--set particles.0.unit=cgs").stderr, "");
    assert_row(&dir.table("final.csv")[0], &[("x", 0.01), ("radius", 0.001)]);
    assert!(dump("x y z radius", &["1 1 1 0.1"]).run("").stderr.contains("is read as SI"));
}
