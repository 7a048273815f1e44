//! Particle tables as people save them.

use crate::test_dir::*;

const CLEAN: &str = "x,y,z,radius\n0.1,-0.25,0.5,0.00224\n1.5,0,0.03,0.011\n";

fn dir(table: impl AsRef<[u8]>) -> TestDir {
    let dir = TestDir::new(&format!(
        "{SCENE}[[particles]]\nmaterial = \"glass\"\nfile = \"grains.csv\"\n"
    ));
    dir.write("grains.csv", table);
    dir
}

#[test]
fn every_form_of_a_table_gives_the_same_bits() {
    let clean = dir(CLEAN);
    clean.run("");
    let grain = &clean.table("final.csv")[1];
    assert_eq!([grain.get("x"), grain.get("y"), grain.get("radius")], [0.1, -0.25, 0.00224]);

    let forms = [
        CLEAN.replace(',', "\t"),
        CLEAN.replace(',', "   ").replace('\n', " \n "),
        CLEAN.replace(',', " , "),
        CLEAN.replace(',', ";"),
        CLEAN.replace(',', ";").replace('.', ","),
        CLEAN.replace(',', " ").replace('.', ","),
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace('\n', ",,\n,,,\n\n"),
        CLEAN.to_uppercase().trim_end().into(),
        format!("\u{feff}{CLEAN}"),
        format!("Bed 3, x and y from the lab's \"scanner\nsep=,\n\n{CLEAN}# the end"),
        format!("# {CLEAN}"),
        "Radius[m]\tPosX[m] PosY[m] PosZ[m]\r\n 0.00224 0.1 -0.25 0.5\r\n  0.011 1.5 0 0.03\r\n\r\n".into(),
        "z (mm);x (mm);y (cm);Diameter (µm)\n500;100;-25;4480\n30;1500;0;2,2E+4\n".into(),
        "x (mm) y [mm] z/mm r_mm\n100 −250 500 2.24\n1500 0 30 11\n".into(),
        "id,x,y,z,radius\n-,m,m,m,mm\n7,0.1,-0.25,0.5,2.24\n3,1.5,0,0.03,11\n".into(),
        "x-mm,y <mm>,z in mm,r {millimetres}\n100,-250,500,2.24\n1500,0,30,11\n".into(),
        "x y z of the bed\nUnits: mm\nx y z r\n1.0D+02 -250 500 2.24d0\n1500 0 30 11\n".into(),
        "Socorro, NM\nx,y,z,r\n# Units: mm\n100,-250,500,2.24\n1500,0,30,11\n".into(),
        "x, mm;y, mm;z, mm;r, mm;Remarks\n100;-250;500;2,24\n1 500;0;30;11;chipped; 2 of them\n".into(),
        "x_um\ty_um\tz_um\tr_m\n100,000.0\t-250,000.0\t500'000\t0.00224\n1,500,000\t0\t30000\t0.011\n".into(),
        ",\"x\",\"y\",\"z\",\"radius\"\n0,\"0,1\",\"-0,25\",\"0,5\",\"0,00224\"\n1,\"1,5\",0,\"0,03\",\"0,011\"\n".into(),
    ];
    let utf16 = format!("\u{feff}{CLEAN}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for form in forms.map(String::into_bytes).into_iter().chain([utf16]) {
        let dir = dir(&form);
        assert_eq!(dir.run("").stderr, "", "{}", String::from_utf8_lossy(&form));
        assert_eq!(
            dir.read("out/final.csv"),
            clean.read("out/final.csv"),
            "{}",
            String::from_utf8_lossy(&form)
        );
    }
}

#[test]
fn a_faulty_table_is_refused_by_line_and_cause() {
    let cases: &[(&str, &[&str])] = &[
        (
            "Title\r\n\r\nx y z r\r\n\r\n1 1 1 0.1\r\n\r\n5 0.01 0.01 0 0 0.06\r\n\r\n",
            &["line 7", "6 fields"],
        ),
        ("x,y,z,r\n1,1,1,0,1", &["line 2", "semicolons"]),
        ("x,y,z,r\n1,1,NaN,0.1\n", &["line 2", "column `z`", "finite"]),
        ("x,y,z,r\n1,,1,0.1\n", &["line 2", "column `y`", "empty"]),
        ("x,y,z,r\n1,1,1,-0.1\n", &["line 2", "radius", "above zero"]),
        ("x;y;z;r\n1.5;1;1;0.1\n1,234;1;1;0.1\n", &["line 3", "ambiguous"]),
        ("x,y,z,r [kg]\n1,1,1,0.1\n", &["line 1", "column `r [kg]`", "a unit of mass"]),
        ("x,y,z,r,vx\n1,1,1,0.1,2\n", &["line 1", "`vy` is missing"]),
        ("x,y,z,r,radius\n1,1,1,0.1,0.1\n", &["line 1", "two columns"]),
        ("x,y,z\n1,1,1\n", &["line 2", "no size"]),
        ("x,y,z,r,material\n1,1,1,0.1,glas\n", &["line 2", "did you mean `glass`?"]),
        ("x,y,z,r\n#N/A,0,1,1\n5,0,1,1\n", &["line 2", "`#N/A` is not a finite number"]),
        ("id,x,y,z,r\n1,0,0,1,1\nTotal,0,0,1,1\n", &["line 3", "summary"]),
        ("1,1,1,0.1\n", &["line 1", "no header"]),
        ("x,y,z,r\n", &["no rows"]),
        ("x\ty\tz\tr\n1,500\t0\t0\t1\n750\t0\t0\t1\n", &["line 2", "ambiguous", "`decimal"]),
        ("x;y;z;r\n750;0;1;1\n1.500;0;1;1\n", &["line 3", "ambiguous", "`decimal"]),
        ("x;y;z;r\n1 2;0;1;1\n", &["line 2", "`1 2` is not a finite number"]),
        ("x;y;z;r\n1.2.3;0;1;1\n", &["line 2", "`1.2.3` is not a finite number"]),
        ("x y z r\n1 1 1 5 mm\n", &["line 2", "5 fields"]),
        ("All sizes in mm\nx,y,z,r\n1,1,1,0.1\n", &["line 1", "`mm`", "`unit`"]),
        ("Coordinates, mm\nx,y,z,r\n1,1,1,0.1\n", &["line 1", "`mm`", "`unit`"]),
        ("Radius units: mm\nx,y,z,r\n1,1,1,0.1\n", &["line 1", "`mm`", "`unit`"]),
        ("Units: furlongs\nx,y,z,r\n1,1,1,0.1\n", &["line 1", "`furlongs`"]),
        ("PK\x03\x04...", &["workbook", "CSV UTF-8"]),
        ("x\0,\0y\0", &["encoding", "CSV UTF-8"]),
    ];
    for (table, parts) in cases {
        dir(table).assert_refused("", &[&["grains.csv"], *parts].concat());
    }
}

#[test]
fn an_unknown_column_is_named_in_a_warning() {
    assert!(dir("x,y,z,r,density\n1,1,1,0.1,7800\n").run("").stderr.contains("ignored: density"));
}

#[test]
fn a_column_with_no_unit_beside_one_in_millimetres_gets_a_warning() {
    assert!(dir("x,y,z,r[mm]\n1,1,1,10\n").run("").stderr.contains("x, y, z: read in m"));
}

#[test]
fn a_final_state_reads_back_exactly() {
    let first =
        dir("x,y,z,radius,hx,hy,hz,wx,wy,wz\n1,1,1,0.1,,,,1,2,3\n2,2,2,,0.1,0.2,0.3,3,2,1\n");
    first.run("--set simulation.duration=0.2");
    let whole = first.table("final.csv");
    first.run("");

    let floor = &SCENE[..SCENE.rfind("[[body]]").unwrap()];
    let second = TestDir::new(&format!("{floor}[[particles]]\nfile = \"start.csv\""));
    second.write("start.csv", first.read("out/final.csv"));
    second.run("");
    // The table holds no warm start, so only the bodies in free flight go on with the same bits.
    for (resumed, whole) in second.table("final.csv").iter().zip(&whole).skip(1) {
        assert_eq!(resumed.0, whole.0);
    }
}

#[test]
fn the_scene_can_state_the_separator_and_the_decimal_mark() {
    let dir = dir("x (mm)\ty (mm)\tz (mm)\tr (mm)\n1,500\t0\t750\t100\n");
    for (mark, x) in [(".", 1.5), (",", 0.0015)] {
        dir.run(&format!("--set particles.0.decimal={mark} --set particles.0.separator=tab"));
        assert_eq!(dir.table("final.csv")[1].get("x"), x);
    }
    assert!(
        dir.call("check scene.toml --set particles.0.separator=;").stderr.contains("no header")
    );
}

#[test]
fn a_heading_in_another_encoding_is_refused_with_the_way_to_save_it() {
    for table in [
        &b"x [\xb5m];y;z;r\n0;0;1;0,5\n"[..],
        b"x;y;z;r\n\xb5m;m;m;m\n0;0;1;0,5\n",
        b"x_\xb5m;y;z;r\n",
    ] {
        dir(table).assert_refused("", &["another encoding", "CSV UTF-8"]);
    }
}
