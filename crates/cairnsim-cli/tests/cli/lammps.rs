//! The files of LAMMPS and LIGGGHTS, in and out.

use crate::test_dir::{Row, TestDir};
use std::f64::consts::PI;

const SCENE: &str = r#"simulation = { duration = 1e-30, step = 1e-30, gravity = [0, 0, 0] }
material = { glass.density = 1000, steel.density = 2000 }
[[particles]]
file = "bed"
"#;
const TYPES: &str = "types = [\"steel\", \"glass\"]\n";

/// A data file as LAMMPS writes it, but with the atoms out of order. Tests depend on its line numbers.
const DATA: &str = "LAMMPS data file via write_data, version 29 Sep 2021, timestep = 1

2 atoms
2 atom types

-1 3 xlo xhi
0 2 ylo yhi
0 5 zlo zhi

Atoms # sphere

7 2 0.4 7800.000000000001 2 1 3 1 0 0
1 1 0.2 2500 0.5 0.25 1 0 0 0

Velocities

1 1 2 3 4 5 6
7 0 0 0 0 0 0
";

/// A dump file with the same atoms as `DATA`.
const DUMP: &str = "ITEM: TIMESTEP
40
ITEM: NUMBER OF ATOMS
2
ITEM: BOX BOUNDS pp pp ff
-1.0000000000000000e+00 3.0000000000000000e+00
0.0000000000000000e+00 2.0000000000000000e+00
0.0000000000000000e+00 5.0000000000000000e+00
ITEM: ATOMS id type xs ys zs ix iy iz diameter mass vx vy vz omegax omegay omegaz
7 2 0.75 0.5 0.6 1 0 0 0.4 261.381 0 0 0 0 0 0
1 1 0.375 0.125 0.2 0 0 0 0.2 10.472 1 2 3 4 5 6
";

fn dir(keys: &str, file: impl AsRef<[u8]>) -> TestDir {
    let dir = TestDir::new(&format!("{SCENE}{keys}"));
    dir.write("bed", file);
    dir
}

#[track_caller]
fn assert_near(row: &Row, expected: &[(&str, f64)]) {
    for &(column, value) in expected {
        assert!((row.get(column) / value - 1.0).abs() < 1e-5, "{column}: {:?}", row.0);
    }
}

/// Runs the scene, asserts that the two atoms were read in these units of length, time and mass (each given in SI), and
/// returns the warnings.
#[track_caller]
fn assert_atoms(dir: &TestDir, [length, time, mass]: [f64; 3]) -> String {
    let warnings = dir.run("").stderr;
    let rows = dir.table("final.csv");
    assert_eq!([&rows[0].0["material"], &rows[1].0["material"]], ["steel", "glass"]);
    assert_near(&rows[0], &[("x", 0.5 * length), ("y", 0.25 * length), ("z", length)]);
    assert_near(&rows[0], &[("vy", 2.0 * length / time), ("wz", 6.0 / time)]);
    // The expected masses are those that LAMMPS itself computes for these atoms.
    assert_near(&rows[0], &[("radius", 0.1 * length), ("mass", 10.472 * mass)]);
    assert_near(&rows[1], &[("x", 2.0 * length), ("mass", 261.381 * mass)]);
    warnings
}

#[test]
fn data_files_and_dumps_give_the_same_atoms_in_every_style_of_units() {
    let styles = [
        ("si", "m", [1.0; 3]),
        ("cgs", "cm", [0.01, 1.0, 0.001]),
        ("micro", "um", [1e-6, 1e-6, 1e-15]),
        ("nano", "nm", [1e-9, 1e-9, 1e-21]),
    ];
    for (style, length, units) in styles {
        let cases = [
            (
                String::new(),
                DATA.replace("timestep = 1", &format!("timestep = 1, units = {style}")),
            ),
            (String::new(), format!("ITEM: UNITS\n{style}\nITEM: TIME\n0\n{DUMP}")),
            (format!("unit = \"{style}\""), DATA.replace(" # sphere", "")),
            (format!("unit = \"{length}\""), DUMP.replace('\n', " \r\n")),
        ];
        for (unit, file) in cases {
            assert_eq!(assert_atoms(&dir(&format!("{TYPES}{unit}"), file), units), "");
        }
    }
}

#[test]
fn the_last_frame_of_a_dump_is_read_in_the_units_of_the_first() {
    let first = DUMP.replace("\n40\n", "\n0\n").replace("0.375", "0.1");
    let dir = dir(TYPES, format!("ITEM: UNITS\ncgs\n{first}{DUMP}"));
    let warnings = assert_atoms(&dir, [0.01, 1.0, 0.001]);
    assert!(warnings.contains("has 2 frames; the last is read, of step 40"), "{warnings}");
}

#[test]
fn one_material_serves_all_types_and_weighs_a_dump_with_no_masses() {
    let dir = dir("material = \"glass\"", DUMP.replace("mass", "c_stress"));
    assert!(dir.run("").stderr.contains("ignored: c_stress\n"));
    assert_near(&dir.table("final.csv")[1], &[("mass", 1000.0 * PI / 6.0 * 0.064)]);
}

#[test]
fn a_faulty_file_is_refused_by_line_and_cause() {
    let cut = |text: &str, end: &str| text[..text.rfind(end).unwrap()].to_owned();
    let cases: [(String, &[&str]); 17] = [
        (DATA.replace("# sphere", "# full"), &["line 10", "`full`", "atom_style sphere"]),
        (DATA.replace("Atoms # sphere", "Masses\n1 1\nAtoms"), &["line 12", "`Masses`"]),
        (DATA.replace("0.2 2500 ", ""), &["line 13", "8 fields"]),
        (DATA.replace("2500", "nan"), &["line 13", "`nan`"]),
        (DATA.replace("7 2 0.4", "1 2 0.4"), &["line 13", "id 1"]),
        (DATA.replace("7 2 0.4", "7 3 0.4"), &["line 12", "atom type 3", "`types`"]),
        (DATA.replace("7 0 0", "6 0 0"), &["line 18", "no atom 6"]),
        (cut(DATA, "1 1 0.2"), &["line 10", "1 row,", "cut short"]),
        (cut(DATA, "7 0 0"), &["line 15", "cut short"]),
        (cut(DUMP, " 4 5 6"), &["line 11", "13 fields", "cut short"]),
        (format!("{DUMP}{}", cut(DUMP, "ITEM: ATOMS")), &["line 12", "cut short"]),
        (DUMP.replace("BOUNDS", "BOUNDS xy xz yz"), &["line 5", "triclinic"]),
        (DUMP.replace("vz", "fz"), &["line 9", "`vz` is missing"]),
        (DUMP.replace("diameter", "q"), &["line 11", "no size"]),
        (DUMP.replace("mass", "blockiness1"), &["line 9", "superquadrics"]),
        (format!("ITEM: UNITS\nlj\n{DUMP}"), &["line 2", "unit = \"si\""]),
        (format!("ITEM: UNITS\nmetal\n{DUMP}"), &["line 2", "`metal`"]),
    ];
    for (file, parts) in cases {
        dir(TYPES, file).assert_refused("", &[&["bed, line"], parts].concat());
    }
    dir(TYPES, b"\x1f\x8b\x08").assert_refused("", &["compressed"]);
    dir(TYPES, "x,y,z,r\n0,0,0,1\n").assert_refused("", &["line 5", "types", "LAMMPS"]);
    dir("types = [\"stel\"]", DATA).assert_refused("", &["line 5", "did you mean `steel`?"]);
    dir(&format!("{TYPES}unit = \"mm\""), format!("ITEM: UNITS\nsi\n{DUMP}"))
        .assert_refused("", &["line 2", "`unit`"]);
}

#[test]
fn a_dump_has_the_columns_that_ovito_knows_and_reads_back() {
    let table = "x,y,z,radius,hx,hy,hz,shape,material,qw,qx,qy,qz,vx,vy,vz,wx,wy,wz
        1,2,3,0.5,,,,sphere,steel,1,0,0,0,4,5,6,7,8,9
        9,0,0,,0.25,0.5,1,box,glass,0,1,0,0,0,0,0,0,0,0
        0,9,0,,0.25,0.25,1,capsule,glass,1,0,0,0,0,0,0,0,0,0
        0,0,9,,0.25,0.25,1,cylinder,glass,1,0,0,0,0,0,0,0,0,0
        9,9,9,,0.25,0.5,1,ellipsoid,glass,1,0,0,0,0,0,0,0,0,0";
    let first = dir("[output]\ndump = true", table);
    first.run("");
    let dump = first.read("out/frames/bodies_000000.dump");
    let lines: Vec<_> = dump.lines().collect();
    assert!(dump.contains("ITEM: NUMBER OF ATOMS\n5\nITEM: BOX BOUNDS ff ff ff\n"), "{dump}");
    assert!(lines[12].ends_with("omegaz quatw quati quatj quatk shapex shapey shapez shapetype"));
    assert!(lines[13].starts_with("1 2 1 2 3 0.5 1047.19"), "{dump}");
    assert!(lines[13].ends_with(" 4 5 6 7 8 9 1 0 0 0 0 0 0 0"), "{dump}");
    assert_eq!(lines[14], "2 1 9 0 0 0.25 1000 0 0 0 0 0 0 0 1 0 0 0.5 1 2 2");
    assert!(lines[15].ends_with(" 0.5 0.5 2.5 4"), "{dump}");

    let second = dir("types = [\"glass\", \"steel\"]", dump);
    assert_eq!(second.run("").stderr, "");
    assert_eq!(second.read("out/final.csv"), first.read("out/final.csv"));
}

#[test]
fn a_dump_of_no_bodies_has_a_box() {
    let dir = TestDir::new("simulation.duration = 1\noutput.dump = true");
    dir.run("");
    let dump = dir.read("out/frames/bodies_000001.dump");
    assert!(dump.contains("ATOMS\n0\nITEM: BOX BOUNDS ff ff ff\n0 1\n0 1\n0 1\nITEM: ATOMS id"));
}
