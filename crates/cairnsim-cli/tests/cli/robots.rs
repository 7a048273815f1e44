//! Robots from URDF files.

use crate::test_dir::TestDir;
use std::f64::consts::TAU;

const SCENE: &str = r#"simulation = { duration = 4, step = 0.001, integrator = "trapezoidal" }
material.m.density = 1000
output.interval = "none"
[[robot]]
file = "urdf/robot.urdf"
material = "m"
"#;

/// A pendulum of two welded links. Tests depend on its line numbers.
const URDF: &str = r#"<robot name="pendulum" xmlns:xacro="http://www.ros.org/wiki/xacro">
<link name="world"/>
<link name="rod">
  <inertial><origin xyz="0 0 -0.5" rpy="1.5707963268 0 1.5707963268"/><mass value="2"/>
  <inertia ixx="0.3" iyy="0.4" izz="0.5" ixy="0.01" ixz="0.02" iyz="0.03"/></inertial>
  <collision><geometry><cylinder radius="0.02" length="1"/></geometry></collision>
</link>
<link name="bob"><inertial><mass value="1"/><inertia ixx="0.1" iyy="0.1" izz="0.1" ixy="0" ixz="0" iyz="0"/></inertial></link>
<joint name="weld" type="fixed"><parent link="rod"/><child link="bob"/><origin xyz="0 0 -1"/></joint>
<joint name="pivot" type="revolute"><parent link="world"/><child link="rod"/>
  <axis xyz="0 1 0"/><limit lower="0.05" upper="1" effort="10" velocity="10"/></joint>
<!-- <xacro:include filename="${old}"/> -->
</robot>"#;

fn dir(extra: &str, urdf: &str) -> TestDir {
    let dir = TestDir::new(&format!("{SCENE}{extra}"));
    std::fs::create_dir(dir.path("urdf")).unwrap();
    dir.write("urdf/robot.urdf", urdf);
    dir
}

#[test]
fn merged_links_with_turned_inertias_swing_with_the_textbook_period() {
    let dir = dir("joint_positions.pivot = 0.02", &URDF.replace("lower=\"0.05\"", "lower=\"-1\""));
    assert_eq!(dir.run("").stderr, "");
    let angles = dir.table("tracks/pivot.csv");
    let crossings = angles
        .windows(2)
        .filter(|pair| pair[0].get("coordinate") > 0.0 && pair[1].get("coordinate") <= 0.0);
    let times: Vec<_> = crossings.map(|pair| pair[0].get("time")).collect();
    // The rod's `rpy` turns the x axis of its inertial frame on to the hinge's axis, so `ixx` = 0.3 counts. The other
    // terms are m d² of the rod, and the bob's own moment and m d².
    let inertia = 0.3 + 2.0 * 0.25 + 0.1 + 1.0;
    assert!((times[1] - times[0] - TAU * (inertia / (2.0 * 9.81_f64)).sqrt()).abs() < 0.002);
    assert_eq!(dir.report()["bodies"], 1);
}

#[test]
fn a_joint_starts_within_its_limits_and_its_motor_has_the_files_effort() {
    let dir = dir(
        "motors.pivot = { position = 1 }",
        &URDF.replace("</joint>\n<!--", "<dynamics damping=\"10\"/></joint>\n<!--"),
    );
    dir.run("--set simulation.integrator=euler");
    let pivot = dir.table("tracks/pivot.csv");
    assert!((pivot[0].get("coordinate") - 0.05).abs() < 1e-4);
    assert!((pivot[3999].get("coordinate").sin() * 2.0 * 9.81 - 10.0).abs() < 0.01);
}

#[test]
fn a_mimic_follows_and_a_scene_can_join_any_link() {
    let twin = r#"<link name="twin"/><joint name="twin" type="continuous"><parent link="world"/><child link="twin"/>
        <mimic joint="pivot" multiplier="-2" offset="0.5"/></joint></robot>"#;
    let cord = "[[joint]]\nname = \"cord\"\ntype = \"distance\"\nbodies = [\"world\", \"bob\"]\nanchors = [[-9, 0, 0], [0, 0, -1]]\nmotor = { speed = -0.1 }";
    let dir = dir(cord, &URDF.replace("</robot>", twin));
    dir.run("");
    let [pivot, twin] = ["pivot", "twin_joint"]
        .map(|name| dir.table(&format!("tracks/{name}.csv"))[3999].get("coordinate"));
    assert!(pivot > 0.4 && (twin - (0.5 - 2.0 * pivot)).abs() < 1e-5, "{pivot} {twin}");
}

#[test]
fn a_mesh_in_a_package_is_found_scaled_and_weighed() {
    let urdf = r#"<robot name="r"><link name="block"><collision><geometry>
        <mesh filename="package://kit/meshes/corner.obj" scale="0.1 0.2 0.3"/></geometry></collision></link></robot>"#;
    for (folder, extra) in [("", ""), ("kit/", ""), ("far/away/", "packages.kit = \"far/away\"")] {
        let dir = dir(extra, urdf);
        dir.assert_refused("", &["robot.urdf, line 1", "link `block`", "corner.obj"]);
        std::fs::create_dir_all(dir.path(&format!("{folder}meshes"))).unwrap();
        let corner = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n";
        dir.write(&format!("{folder}meshes/corner.obj"), corner);
        assert!(
            dir.run("--set simulation.duration=0.01").stderr.contains("link `block` has no mass")
        );
        assert!((dir.table("final.csv")[0].get("mass") - 1.0).abs() < 1e-9);
    }
}

#[test]
fn a_faulty_urdf_is_refused_with_its_line() {
    let cases: [(&str, &str, &[&str]); 10] = [
        (
            "<link name=\"world\"/>",
            "<xacro:property name=\"m\" value=\"2\"/>",
            &["line 2", "xacro robot.xacro"],
        ),
        ("value=\"2\"", "value=\"${m}\"", &["line 4", "xacro robot.xacro"]),
        ("value=\"2\"", "value=\"two\"", &["line 3", "cannot read"]),
        ("value=\"2\"", "value=\"-3\"", &["line 3", "link `rod`", "above zero"]),
        ("xyz=\"0 1 0\"", "xyz=\"0 0 0\"", &["line 10", "joint `pivot`", "give a direction"]),
        ("upper=\"1\"", "upper=\"-1\"", &["line 10", "joint `pivot`", "lower one first"]),
        ("child link=\"bob\"", "child link=\"bobb\"", &["line 9", "did you mean `bob`?"]),
        ("child link=\"bob\"", "child link=\"rod\"", &["line 10", "[[joint]]"]),
        ("</robot>", "", &["line 1", "cut short"]),
        ("<link name=\"world\"/>", &"<a>".repeat(100_000), &["line 2", "limits"]),
    ];
    for (old, new, parts) in cases {
        dir("", &URDF.replace(old, new)).assert_refused("", parts);
    }
    dir("motors.pivit = { speed = 1 }", URDF)
        .assert_refused("", &["line 7", "did you mean `pivot`?"]);
    dir(&SCENE[SCENE.find("[[").unwrap()..], URDF).assert_refused("", &["give robot[1] a `name`"]);
}

/// The pendulum, with a joint `twin` of this `<limit>` range that mimics its pivot.
fn with_twin(range: &str, mimic: &str) -> String {
    let twin = format!(
        r#"<link name="finger"><inertial><mass value="1"/><inertia ixx="1" iyy="1" izz="1" ixy="0" ixz="0" iyz="0"/></inertial></link>
        <joint name="twin" type="revolute"><parent link="world"/><child link="finger"/>
        <limit {range} effort="1" velocity="1"/><mimic joint="pivot" {mimic}/></joint></robot>"#
    );
    URDF.replace("</robot>", &twin)
}

#[test]
fn the_limit_of_a_mimic_stops_its_leader() {
    let urdf = with_twin(r#"lower="-3" upper="-0.5""#, r#"multiplier="-2" offset="0.1""#);
    let falling = dir("joint_positions.pivot = 0.9", &urdf);
    assert_eq!(falling.run("").stderr, "");
    assert!((falling.table("tracks/pivot.csv")[3999].get("coordinate") - 0.3).abs() < 1e-4);

    let outside = dir("joint_positions.pivot = 0.1", &urdf);
    assert!(outside.run("").stderr.contains("a joint that mimics it, so it starts at 0.3"));
    dir("", &with_twin(r#"lower="2" upper="3""#, ""))
        .assert_refused("", &["line 14", "joint `twin`", "outside its <limit>"]);
}

#[test]
fn a_mimic_with_a_multiplier_of_zero_stays_at_its_offset() {
    let urdf = with_twin(r#"lower="-1" upper="1""#, r#"multiplier="0" offset="0.25""#);
    let turned = urdf.replace("<inertial><mass", "<inertial><origin xyz=\"0 1 0\"/><mass");
    let dir = dir("joint_positions.pivot = 0.9", &turned);
    dir.run("");
    let twin = dir.table("tracks/twin.csv");
    assert!(twin.iter().all(|row| (row.get("coordinate") - 0.25).abs() < 1e-5));
}

#[test]
fn a_doubtful_urdf_gets_a_warning_with_its_line() {
    let cylinder = r#"<cylinder radius="0.02" length="1"/>"#;
    let cases = [
        ("<axis ", "<axes ", "line 11: <axes> in a <joint> is ignored; did you mean `axis`?"),
        ("xyz=\"0 0 -1\"", "xzy=\"0 0 -1\"", "line 9: `xzy` in <origin> is ignored"),
        ("<inertial><origin", "<inertial><orgin", "line 4: <orgin> in a <inertial> is ignored"),
        ("<axis ", "<mimic joint=\"a\"/><axis ", "line 10: joint `pivot` mimics `a`, but no joint"),
        (
            "<link name=\"bob\">",
            "<link name=\"bob\"><origin/>",
            "line 8: <origin> in a <link> is ignored",
        ),
        ("collision>", "colision>", "line 6: <colision> in a <link> is ignored; did you mean"),
        ("length=\"1\"", "length=\"0\"", "line 3: link `rod` has a <collision> with no volume"),
        (
            "\"revolute\"",
            "\"planar\"",
            "line 10: joint `pivot` is planar, so URDF gives no direction",
        ),
        ("izz=\"0.5\"", "izz=\"0.8\"", "line 3: link `rod` has an <inertia> that fits no real"),
        (cylinder, "<mesh filename=\"mm.obj\"/>", "line 3: link `rod` has a mesh 900 m across"),
        ("upper=\"1\"", "upper=\"90\"", "line 10: joint `pivot` has a <limit> of over a whole"),
    ];
    for (old, new, words) in cases {
        let dir = dir("", &URDF.replace(old, new));
        let corner = "v 0 0 0\nv 90 0 0\nv 0 90 0\nv 0 0 900\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n";
        dir.write("urdf/mm.obj", corner);
        let warnings = dir.call("check scene.toml").stderr;
        assert!(warnings.contains(words), "{warnings}");
    }
    let dir = dir("", &URDF.replace(cylinder, "<mesh filename=\"rod.glb\"/>"));
    dir.write("urdf/rod.glb", "glTF");
    dir.assert_refused("", &["robot.urdf, line 3", "link `rod`", "rod.glb", ".stl, .obj"]);
}

#[test]
fn no_fault_in_a_visual_changes_the_robot() {
    let clean = dir("", URDF);
    clean.run("--set simulation.duration=0.1");
    let visual = r#"<visual><origin xyz="${a}"/><geometry><cone/></geometry><material/><material name="b"/></visual>"#;
    let littered = URDF.replace("  <collision>", &format!("{visual}<visual/><collision>"));
    let littered = dir("", &littered.replace("<axis", "<safety_controller/><axis"));
    assert_eq!(littered.run("--set simulation.duration=0.1").stderr, "");
    assert_eq!(littered.read("out/final.csv"), clean.read("out/final.csv"));
}

#[test]
fn a_chain_of_mimics_is_composed_and_a_circle_of_them_is_refused() {
    let third = r#"<link name="tip"/><joint name="third" type="continuous"><parent link="world"/><child link="tip"/>
        <mimic joint="twin" multiplier="3" offset="-0.2"/></joint></robot>"#;
    let urdf = with_twin(r#"lower="-3" upper="3""#, r#"multiplier="-2" offset="0.1""#);
    let urdf = urdf.replace("</robot>", third);
    let chain = dir("joint_positions.pivot = 0.9", &urdf);
    chain.run("--set simulation.duration=0.5");
    let [pivot, third] = ["pivot", "third"]
        .map(|name| chain.table(&format!("tracks/{name}.csv"))[499].get("coordinate"));
    assert!(pivot < 0.85 && (third - (3.0 * (0.1 - 2.0 * pivot) - 0.2)).abs() < 1e-5, "{third}");
    dir("", &urdf.replace(r#"mimic joint="pivot""#, r#"mimic joint="third""#))
        .assert_refused("", &["circle"]);
}

#[test]
fn a_mesh_comes_from_the_package_that_is_named_and_from_no_other() {
    let urdf = r#"<robot name="r"><link name="block"><collision><geometry>
        <mesh filename="package://gripper/corner.obj"/></geometry></collision></link></robot>"#;
    let corner = |size| format!("v 0 0 0\nv {size} 0 0\nv 0 1 0\nv 0 0 1\n");
    let dir = dir("", urdf);
    dir.write("urdf/package.xml", "<package><name>arm</name></package>");
    dir.write("urdf/corner.obj", corner(1));
    dir.assert_refused("", &["no package `gripper`", "packages = { gripper"]);
    dir.write("hand-main/package.xml", "<package>\n<name> gripper </name></package>");
    dir.write("hand-main/corner.obj", corner(6));
    dir.run("--set simulation.duration=0.01");
    assert!((dir.table("final.csv")[0].get("mass") - 1000.0).abs() < 1e-9);
}
