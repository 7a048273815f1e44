//! Particle tables as people save them.

use crate::desk::*;

const CLEAN: &str = "x,y,z,radius\n0.1,-0.25,0.5,0.00224\n1.5,0,0.03,0.011\n";

fn desk(table: impl AsRef<[u8]>) -> Desk {
    let desk =
        Desk::new(&format!("{SCENE}[[particles]]\nmaterial = \"glass\"\nfile = \"grains.csv\"\n"));
    desk.write("grains.csv", table);
    desk
}

#[test]
fn every_form_of_a_table_gives_the_same_bits() {
    let clean = desk(CLEAN);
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
        ",\"x\",\"y\",\"z\",\"radius\"\n0,\"0,1\",\"-0,25\",\"0,5\",\"0,00224\"\n1,\"1,5\",0,\"0,03\",\"0,011\"\n".into(),
    ];
    let utf16 = format!("\u{feff}{CLEAN}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for form in forms.map(String::into_bytes).into_iter().chain([utf16]) {
        let desk = desk(&form);
        assert_eq!(desk.run("").stderr, "");
        assert_eq!(
            desk.read("out/final.csv"),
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
    ];
    for (table, parts) in cases {
        desk(table).assert_refused("", &[&["grains.csv"], *parts].concat());
    }
}

#[test]
fn an_unknown_column_is_named_in_a_warning() {
    assert!(desk("x,y,z,r,density\n1,1,1,0.1,7800\n").run("").stderr.contains("ignored: density"));
}

#[test]
fn a_column_with_no_unit_beside_one_in_millimetres_gets_a_warning() {
    assert!(desk("x,y,z,r[mm]\n1,1,1,10\n").run("").stderr.contains("x, y, z: read in m"));
}

#[test]
fn a_final_state_reads_back_exactly() {
    let first =
        desk("x,y,z,radius,hx,hy,hz,wx,wy,wz\n1,1,1,0.1,,,,1,2,3\n2,2,2,,0.1,0.2,0.3,3,2,1\n");
    first.run("--set simulation.duration=0.2");
    let whole = first.table("final.csv");
    first.run("");

    let floor = &SCENE[..SCENE.rfind("[[body]]").unwrap()];
    let second = Desk::new(&format!("{floor}[[particles]]\nfile = \"start.csv\""));
    second.write("start.csv", first.read("out/final.csv"));
    second.run("");
    // The bodies in free flight have no warm start to miss.
    for (resumed, whole) in second.table("final.csv").iter().zip(&whole).skip(1) {
        assert_eq!(resumed.0, whole.0);
    }
}
