//! Formulas and time tables.

use crate::test_dir::*;

fn dir(motion: &str) -> TestDir {
    TestDir::new(
        &SCENE
            .replace("normal = [0, 0, 1] }", &format!("normal = [0, 0, 1] }}\nmotion = {motion}")),
    )
}

#[test]
fn every_way_to_give_a_motion_moves_the_floor_and_what_rests_on_it() {
    let cases = [
        (r#""-0.5 * -4 * t^2""#, ""),
        (r#"[[0, 0], ["100 ms", "2 cm"], [9, 9]]"#, ""),
        (r#"{ file = "r.csv" }"#, "time,z\n0,0\n0.1,0.02"),
        (
            r#"{ file = "r.csv", scale = -2 }"#,
            "Station 4\r\nT [ms];Lift [mm]\r\n\r\n0;0\r\n100;-10,0\r\n",
        ),
        (r#"{ file = "r.csv" }"#, "time_s  acc_m/s2\n0 4\n1 4"),
        (r#"{ file = "r.csv" }"#, "time,ground\ns,cm/s\n0,0\n1,400"),
        (
            r#"{ file = "r.csv", column = "up", unit = "g" }"#,
            "t,north,UP\n0,9,0.407886\n1,9,0.407886",
        ),
    ];
    for (signal, table) in cases {
        let dir = dir(&format!("{{ translate = [0, \"0\", {signal}] }}"));
        dir.write("r.csv", table);
        assert_eq!(dir.run("").stderr, "");
        assert!((dir.table("tracks/floor.csv")[19].get("z") - 0.02).abs() < 1e-7, "{signal}");
        assert!((dir.table("final.csv")[0].get("z") - 0.03).abs() < 1e-6, "{signal}");
    }
}

#[test]
fn gravity_tilts_with_time() {
    let dir =
        TestDir::new(&SCENE.replace(
            "[simulation]",
            "[simulation]\nplane = \"xz\"\ngravity = [\"7*t\", 0, \"-1 g\"]",
        ));
    // Leapfrog's last half kick lacks the rise of the friction, by 2 m/s³, which is an error of second order.
    for (integrator, margin) in [("euler", 1e-6), ("leapfrog", 2.0 * 0.005 * 0.005)] {
        dir.run(&format!("--set simulation.integrator={integrator}"));
        assert!((dir.table("final.csv")[0].get("vx") - 5.0 / 7.0 * 3.5 * 0.01).abs() < margin);
    }
    assert_eq!(dir.report()["settings"]["plane"], "xz");
}

#[test]
fn a_faulty_motion_is_refused_with_its_cause() {
    let record = r#"{ translate = [{ file = "r.csv" }, 0, 0] }"#;
    let cases: [(&str, &str, &[&str]); 12] = [
        (
            r#"{ translate = [0, "2*sine(t)", 0] }"#,
            "",
            &["line 13", "translate[1]", "`sine`", "`sin`"],
        ),
        (r#"{ translate = [0, 0, "sin(t"] }"#, "", &["line 13", "`)`"]),
        (r#"{ translate = [0, 0, "1/t"] }"#, "", &["line 13", "finite", "t = 0"]),
        (r#"{ translate = [0, 0, "5 deg"] }"#, "", &["angle, not of length"]),
        (r#"{ translate = ["t", 0] }"#, "", &["give 3"]),
        (r#"{ translate = [[[1, 0], [0, 1]], 0, 0] }"#, "", &["rising"]),
        (r#"{ angle = "t" }"#, "", &["`axis`"]),
        (r#"{ axis = [0, 0, 0], angle = "t" }"#, "", &["motion.axis", "direction"]),
        (record, "0,0\n1,1", &["r.csv", "header"]),
        (record, "time,acceleration\n0,0\n1,1", &["no unit"]),
        (record, "time,a,b\n0,0,0\n1,1,1", &["`column`", "`a`, `b`"]),
        (record, "time,x\n0,0\n1,1\n1,2", &["r.csv, line 4", "rise"]),
    ];
    for (motion, table, parts) in cases {
        let dir = dir(motion);
        dir.write("r.csv", table);
        dir.assert_refused("", parts);
    }
    dir(r#"{ axis = [0, 0, 1], angle = "30 rpm" }"#).assert_refused("", &["\"30 rpm * t\""]);
    for motion in [r#"{ axis = [1, 0, 0], angle = "t" }"#, r#"{ translate = [0, "t^2", 0] }"#] {
        dir(motion).assert_refused("--set simulation.plane=xz", &["line 13", "2D"]);
    }
    let still = dir(r#"{ axis = [0, 0, 1], angle = 2 }"#).run("");
    assert!(still.stderr.contains("nothing turns"));
}
