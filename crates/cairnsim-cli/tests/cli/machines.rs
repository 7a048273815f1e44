//! Joints, motors and springs in scene files, and the example machines.

use crate::test_dir::{Row, SCENE, TestDir};
use std::f64::consts::PI;

fn example(name: &str, args: &str) -> TestDir {
    let dir = TestDir::new("");
    dir.call(&format!("example {name}"));
    dir.write("scene.toml", dir.read(&format!("{name}.toml")));
    assert_eq!(
        dir.run(&format!("--set output.interval=none {args}")).stderr.matches("warning").count(),
        0
    );
    dir
}

#[test]
fn the_machines_of_format_1_keep_their_meaning() {
    let dir = TestDir::new(include_str!("../formats/machines-1.toml"));
    dir.write("machines-1.urdf", include_str!("../formats/machines-1.urdf"));
    let outcome = dir.run("");
    assert!(
        outcome.stderr.is_empty() && outcome.stdout.contains("first joint `nail` at 2 ms"),
        "{outcome:?}"
    );
    let expected = [
        ("lift", "coordinate", 1.5),
        ("lift", "motor_force", 20.0 + 1.0 + 1.0),
        ("lift", "power", 11.0),
        ("second", "coordinate", -PI),
        ("third", "speed", -PI / 2.0),
        ("coil", "coordinate", 0.91),
        ("weight", "z", -0.5),
        ("rope", "fz", 10.0),
        ("pendant", "z", -1.0),
        ("sign", "vz", -10.0),
        ("puck", "vy", 2.0),
        ("spindle", "wz", 1.0),
        ("sleeve", "coordinate", -0.01),
        ("pivot", "coordinate", PI / 6.0),
        ("pivot", "tx", 0.25),
        ("cross", "fz", 10.0 - 0.898755),
        ("arm.hand", "y", 0.5),
    ];
    for (track, column, value) in expected {
        let found = dir.table(&format!("tracks/{track}.csv"))[499].get(column);
        assert!((found / value - 1.0).abs() < 0.005, "{track} {column}: {found}");
    }
    // The trapezoidal rule lets the force of a stiff motor ring from step to step.
    let last = &dir.table("tracks/arm.shoulder.csv")[496..];
    let mean = last.iter().map(|row| row.get("motor_force")).sum::<f64>() / 4.0;
    assert!((mean / -10.0 - 1.0).abs() < 0.005, "{mean}");
    let linear = ["arm.slide", "lift", "rope", "rod", "sleeve", "coil"];
    assert_eq!(dir.report()["linear_joints"], serde_json::json!(linear));
}

#[test]
fn a_faulty_joint_or_spring_is_named_with_its_cure() {
    let joint = "[[joint]]\nname = \"knee\"\nbodies = [\"world\", \"ball\"]\n";
    let hinge = format!("{joint}type = \"hinge\"\nanchor = [0, 0, 1]\n");
    let pin = format!("{hinge}axis = [0, 1, 0]\n");
    let rod = |x| {
        format!(
            "[[joint]]\ntype = \"distance\"\nbodies = [\"world\", \"ball\"]\nanchors = [[{x}, 0, 1], [0, 0, 0.01]]\nlength = 0.5\n"
        )
    };
    let spring = "[[spring]]\nbodies = [\"world\", \"ball\"]\nanchors = [[0, 0, 1], [0, 0, 0]]\n";
    let cases: [(String, &[&str]); 13] = [
        (format!("{hinge}axis = [0, 0, 0]"), &["line 24", "`knee`", "give a direction"]),
        (hinge.clone(), &["`knee`", "axis", "is missing"]),
        (format!("{pin}limits = [1, -1]"), &["line 25", "`knee`", "lower one first"]),
        (format!("{pin}limits = [0, \"5 mm\"]"), &["line 25", "unit of length, not of angle"]),
        (format!("{pin}motor = {{ speed = 1, force = 1 }}"), &["line 25", "give one of"]),
        (format!("{pin}motor = {{ speed = \"sqrt(0.05-t)\" }}"), &["motor.speed", "not a finite"]),
        (
            format!("{joint}type = \"ball\"\nanchor = [0, 0, 1]\nlimits = [0, 1]"),
            &["line 24", "remove it"],
        ),
        (format!("{joint}type = \"rope\"\nanchor = [0, 0, 1]"), &["line 23", "two `anchors`"]),
        (format!("{joint}type = \"gear\"\nratio = 2"), &["`knee`", "one hinge or slider"]),
        (
            format!(
                "{pin}motor = {{ speed = 1 }}\n[[joint]]\ntype = \"fixed\"\nbodies = [\"world\", \"ball\"]"
            ),
            &["line 19", "`knee`", "`max_force`"],
        ),
        (rod(-1) + &rod(1), &["joint[", "cannot be closed"]),
        (spring.into(), &["spring[0]", "no stiffness"]),
        (format!("{spring}stiffness = \"3 N\""), &["line 22", "N/m"]),
    ];
    for (extra, parts) in cases {
        TestDir::new(&format!("{SCENE}{extra}")).assert_refused("", parts);
    }
}

#[test]
fn the_hexapod_walks_as_far_as_its_legs_swing() {
    let dir = example("hexapod", "");
    let trunk = dir.table("tracks/trunk.csv");
    // Twice a second, a foot that is 0.21 m from its hip swings from 0.3 rad to −0.3 rad.
    let stride = 2.0 * 0.21 * 0.3_f64.sin();
    assert!(((trunk[999].get("x") - trunk[499].get("x")) / (10.0 * stride) - 1.0).abs() < 0.02);
    assert!(trunk.iter().all(|row| (row.get("z") - 0.2).abs() < 1e-3));
    // The joint error is in radii, and no part's radius is over 0.04 m, so this bounds it by 1 µm.
    assert!(dir.report()["max_joint_error"].as_f64().unwrap() * 0.04 < 1e-6);
    assert_eq!(
        (dir.report()["bodies"].clone(), dir.report()["unconverged_steps"].clone()),
        (37.into(), 0.into())
    );
}

#[test]
fn the_motor_of_the_slider_crank_makes_up_for_its_friction() {
    let turns = example("slider-crank", "").table("tracks/shaft.csv").split_off(1000);
    let work: f64 = turns.iter().map(|row| row.get("power") * 0.001).sum();
    // The motor's work in two turns is that of four strokes of 0.2 m against 5 N of friction: 4 J.
    assert!((work / 4.0 - 1.0).abs() < 0.01, "{work}");
}

#[test]
fn the_woodpecker_goes_down_in_regular_cycles_and_far_slower_than_it_would_fall() {
    let bird = |args| {
        example("woodpecker", &format!("--set simulation.duration=1.2 {args}"))
            .table("tracks/bird.csv")
    };
    let (rough, smooth) = (bird(""), bird("--set material.sleeve.friction=0"));
    let is_peck = |pair: &&[Row]| pair[0].get("qy") > 0.05 && pair[1].get("qy") <= 0.05;
    let cycles: Vec<_> = rough.windows(2).filter(is_peck).map(|pair| pair[0].get("time")).collect();
    let periods: Vec<_> = cycles[3..].windows(2).map(|pair| pair[1] - pair[0]).collect();
    assert!(
        periods.len() > 2 && periods.iter().all(|period| (period / periods[0] - 1.0).abs() < 0.02),
        "{periods:?}"
    );
    let fall = 0.5 * 9.81 * 1.2 * 1.2;
    assert!(-rough[11_999].get("z") < 0.02 * fall && -smooth[11_999].get("z") > 0.95 * fall);
}

#[test]
fn a_slip_of_units_in_a_joint_gets_the_hint_that_fits_it() {
    let said = |keys: &str| {
        let joint =
            "[[joint]]\nbodies = [\"world\", \"ball\"]\nanchor = [0, 0, 1]\naxis = [0, 1, 0]";
        TestDir::new(&format!("{SCENE}{joint}\n{keys}")).call("check scene.toml").stderr
    };
    assert!(said("type = \"hinge\"\nlimits = [-90, 90]").contains("write \"-90 deg\""));
    assert_eq!(said("type = \"hinge\"\nlimits = [-3, \"90 rad\"]"), "");
    assert_eq!(said("type = \"slider\"\nlimits = [-90, 90]"), "");
    assert!(said("type = \"hinge\"\nmotor.position = \"60 rpm\"").contains("\"60 rpm * t\""));
    let speed = said("type = \"slider\"\nmotor.speed = \"60 rpm\"");
    assert!(speed.contains("not of speed") && !speed.contains("* t"), "{speed}");
}
