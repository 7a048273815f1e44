//! Rasters in scenes, and the maps of a rockfall.
//!
//! GDAL 3.10 wrote the files in `tests/rasters/`. Each has 50 by 40 cells of 2 by 2, whose north-western corner is at
//! (2,600,000, 1,200,080). They have the heights of [`height`], and those with a value for no data have that in the
//! columns and rows 16 to 31. `palette.tif` has the class 1 in its western half, and 2 in its eastern one.

use crate::test_dir::*;

fn height(column: u32, row: u32) -> f64 {
    f64::from(1000 + 2 * column + 3 * row + column * row % 5)
}

/// The columns and rows of the cells whose heights are tested.
const CELLS: [[u32; 2]; 3] = [[4, 3], [48, 38], [48, 5]];

/// A scene with a tiny rock on the centre of each of those cells. The raster's coordinates are in a `unit` of so many
/// metres.
fn scene(shape: &str, unit: f64) -> String {
    let points = CELLS.map(|[column, row]| {
        [2_600_001.0 + 2.0 * f64::from(column), 1_200_079.0 - 2.0 * f64::from(row)]
            .map(|own| own * unit)
    });
    format!(
        "simulation = {{ duration = 1e-4, step = 1e-4 }}\noutput.interval = 'none'\n\
         material.rock = {{ density = 2500, friction = 0.9 }}\nmaterial.ice.friction = 0\n\
         [[body]]\nname = 'ground'\nmaterial = 'rock'\nshape = {{ type = 'heightfield', {shape} }}\n\
         [[measure]]\nname = 'maps'\ntype = 'rockfall'\n\
         [[release]]\nmaterial = 'rock'\ncount = 3\nradius = 1e-4\npoints = {points:?}\n"
    )
}

fn dir(shape: &str, unit: f64) -> TestDir {
    let dir = TestDir::new(&scene(shape, unit));
    for entry in
        std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/rasters")).unwrap().flatten()
    {
        std::fs::copy(entry.path(), dir.path("").join(entry.file_name())).unwrap();
    }
    dir
}

/// An ASCII grid of the same heights, with this `header`.
fn grid(header: &str) -> String {
    let cell = |column, row| match (16..32).contains(&column) && (16..32).contains(&row) {
        true => "-9999 ".into(),
        false => format!("{:.2} ", height(column, row)),
    };
    let rows =
        (0..40).map(|row| (0..50).map(|column| cell(column, row)).collect::<String>() + "\n");
    format!("{header}\n{}", rows.collect::<String>())
}

const HEADER: &str =
    "ncols 50\nnrows 40\nxllcorner 2600000\nyllcorner 1200000\ncellsize 2.0\nNODATA_value -9999";

#[track_caller]
fn assert_heights(dir: &TestDir, unit: f64) {
    assert_eq!(dir.run("").stderr, "");
    for (rock, [column, row]) in dir.table("final.csv").iter().zip(CELLS) {
        assert!((rock.get("release_z") - unit * height(column, row)).abs() < 0.01, "{:?}", rock.0);
    }
}

#[test]
fn rasters_as_a_gis_writes_them_have_their_heights_and_holes_in_place() {
    let centred = "NCOLS 50\nNROWS 40\nXLLCENTER 2600001\nYLLCENTER 1200001\nDX 2\nDY 2";
    let files =
        ["tiled-lzw.tif", "point-deflate.tif", "sparse-bigtiff.tif", "a.asc", "B.ASC", "c.txt"];
    for file in files {
        let dir = dir(&format!("file = '{file}'"), 1.0);
        dir.write("a.asc", grid(HEADER));
        dir.write("B.ASC", grid(centred));
        dir.write(
            "c.txt",
            grid(HEADER).replace('.', ",").replace(' ', "\t").replace('\n', "\r\n\r\n"),
        );
        assert_heights(&dir, 1.0);
        let hole = dir.call("check scene.toml --set release[0].points=[[2600050,1200030]]");
        assert!(hole.stderr.contains("is in a hole"), "{hole:?}");
    }
}

#[test]
fn feet_are_converted_and_degrees_are_refused() {
    let foot = 1200.0 / 3937.0;
    assert_heights(&dir("file = 'survey-feet.tif'", foot), foot);
    dir("file = 'survey-feet.tif', unit = 'm'", 1.0).assert_refused("", &["0.305 m", "`unit`"]);
    dir("file = 'degrees.tif'", 1.0).assert_refused("", &["degrees", "gdalwarp"]);

    let dir = dir("file = 'a.asc'", foot);
    dir.write("a.asc", grid("ncols 50\nnrows 40\nxllcorner 8\nyllcorner 47\ncellsize 0.0003"));
    dir.assert_refused("", &["seems to be in degrees"]);
    dir.write("a.asc", grid(HEADER));
    let geographic =
        r#"GEOGCS["GCS",DATUM["D",SPHEROID["S",6378137.0,298.3]],UNIT["Degree",0.01745]]"#;
    dir.write("a.prj", geographic);
    dir.assert_refused("", &["is in degrees"]);
    dir.write("a.prj", format!(r#"PROJCS["State plane",{geographic},UNIT["Foot_US",{foot}]]"#));
    dir.assert_refused("", &["`height_unit`"]);
    dir.write("scene.toml", scene("file = 'a.asc', height_unit = 'm'", foot));
    assert_heights(&dir, 1.0);
}

#[test]
fn a_damaged_raster_is_refused_with_its_fault() {
    let dir = dir("file = 'a'", 1.0);
    let tiff = std::fs::read(dir.path("tiled-lzw.tif")).unwrap();
    for (contents, words) in [
        (grid(&HEADER.replace("nrows 40", "nrows 41")).into_bytes(), "has 2000 values"),
        (grid(&HEADER.replace("40", "40000000")).into_bytes(), "the limit is"),
        (grid(&HEADER.replace("cellsize 2.0", "cellsize 0")).into_bytes(), "above zero"),
        (grid(HEADER).replace("1002.00", "x").into_bytes(), "line 7: `x` is no number"),
        (b"x,y,z\n1,2,3\n".to_vec(), "neither a GeoTIFF nor"),
        (tiff[..tiff.len() / 2].to_vec(), "cannot be read as a TIFF"),
    ] {
        dir.write("a", contents);
        dir.assert_refused("", &[words]);
    }
}

#[test]
fn a_raster_of_classes_gives_the_ground_its_materials() {
    let dir = dir("file = 'flat.asc', classes = 'palette.tif', materials = { 2 = 'ice' }", 1.0);
    dir.write(
        "flat.asc",
        format!(
            "ncols 100\nnrows 80\nxllcorner 2600000\nyllcorner 1200000\ncellsize 1\n{}",
            "7 ".repeat(8000)
        ),
    );
    dir.run("--set simulation.duration=0.1 --set release[0].radius=0.1 --set release[0].velocity=[1,0,0]");
    // The first ball comes to roll, and the others slide on.
    for (rock, speed) in dir.table("final.csv").iter().zip([5.0 / 7.0, 1.0, 1.0]) {
        assert!((rock.get("vx") - speed).abs() < 1e-4, "{:?}", rock.0);
    }
    let unused = dir.call("check scene.toml --set body.ground.shape.materials.3=ice");
    assert!(unused.stderr.contains("the class 3"), "{unused:?}");
    let elastic = dir.call("check scene.toml --set material.ice.youngs_modulus=1e9");
    assert!(elastic.stderr.contains("may differ"), "{elastic:?}");
}

#[test]
fn maps_survive_a_checkpoint_and_lie_where_the_terrain_does() {
    let dir = dir("file = 'point-deflate.tif'", 1.0);
    let rocks = "--set release[0].radius=0.3 --set simulation.step=0.02";
    let maps = || {
        ["passage", "energy", "jump_height"]
            .map(|map| std::fs::read(dir.path(&format!("out/fields/maps.{map}.tif"))).unwrap())
    };
    dir.run(&format!("{rocks} --set simulation.duration=2"));
    let whole = maps();
    dir.run(&format!("{rocks} --set simulation.duration=1"));
    assert!(maps() != whole);
    std::fs::remove_file(dir.path("point-deflate.tif")).unwrap();
    assert_eq!(dir.call("resume out --duration 2").status, 0);
    assert!(maps() == whole);

    // The map of passage, as the source of another release, puts rocks only where the first ones were.
    let passed = dir.table("fields/maps.csv");
    dir.write("passage.tif", &whole[0]);
    let scene = scene("file = 'tiled-lzw.tif'", 1.0);
    dir.write(
        "scene.toml",
        format!("{}file = 'passage.tif'", scene.split("points").next().unwrap()),
    );
    dir.run("--set release[0].count=50");
    for rock in dir.table("final.csv") {
        let holds = |cell: &Row| {
            ["x", "y"].iter().all(|axis| (cell.get(axis) - rock.get(axis)).abs() < 1.001)
        };
        assert!(passed.iter().any(holds));
    }
}

#[test]
fn a_terrain_of_400_m_under_a_rock_of_1_m_gets_no_warning_unless_the_rock_is_under_it() {
    let dir = TestDir::new(&SCENE.replace("\"10 mm\"", "0.5").replace("0.01]", "0.5]"));
    dir.write("a.obj", "v -200 -200 0\nv 200 -200 0\nv 0 200 0\nf 1 2 3\n");
    dir.write(
        "a.asc",
        "ncols 2\nnrows 2\nxllcenter -200\nyllcenter -200\ncellsize 400\n0 0\n0 0\n",
    );
    for shape in ["{type='mesh',file='a.obj'}", "{type='heightfield',file='a.asc'}"] {
        let check =
            format!("check scene.toml --set body.floor.fixed=true --set body.floor.shape={shape}");
        assert_eq!(dir.call(&check).stderr, "");
        let buried = dir.call(&format!("{check} --set body.ball.position=[0,0,-5]")).stderr;
        assert_eq!(
            buried.contains("`ball` starts under the terrain"),
            shape.contains("asc"),
            "{buried}"
        );
    }
}
