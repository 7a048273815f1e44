//! Records of ground motion, as people download them.

use crate::test_dir::*;
use std::f64::consts::TAU;

/// The rows of a record of 0.3 g sin(2π t), in a unit of `unit` × g. `write` formats each from its index, time and
/// value.
fn rows(unit: f64, write: impl Fn(usize, f64, f64) -> String) -> String {
    let times = (0..200).map(|k| (k, k as f64 / 100.0));
    times.map(|(k, time)| write(k, time, 0.3 * (TAU * time).sin() / unit)).collect()
}

fn dir(keys: &str, record: &str) -> TestDir {
    let motion = format!(
        "motion.translate = [{{ file = 'record'{keys} }}, 0, 0]\n\n[[body]]\nname = \"ball\""
    );
    let dir = TestDir::new(&SCENE.replace("[[body]]\nname = \"ball\"", &motion));
    dir.write("record", record);
    dir
}

fn peer() -> String {
    let values = rows(1.0, |k, _, a| format!("{a:.7E}{}", if k % 5 == 4 { "\n" } else { " " }));
    format!(
        "PEER NGA STRONG MOTION DATABASE RECORD\nMade up, 1/1/2000, Station, 90\n\
         ACCELERATION TIME SERIES IN UNITS OF G\nNPTS=    200, DT=   .0100 SEC,\n{values}"
    )
}

#[test]
fn every_form_of_a_record_moves_the_ground_alike() {
    let (gal, inch) = (0.01 / 9.80665, 0.0254 / 9.80665);
    let pairs = |unit| rows(unit, |_, t, a| format!("{t:.2} {a:.7}\n"));
    let remarks = |separator: &'static str| {
        rows(1.0, |k, t, a| {
            format!("{t}{separator}{a}{separator}{}\n", if k == 25 { "the peak" } else { "" })
        })
    };
    let esm = "EVENT_NAME: X\nTIME_PGA_S: 0.25\nSAMPLING_INTERVAL_S: 0.010000\nNDATA: 200\nUNITS: cm/s^2\nUSER5: \n";
    let cases = [
        ("", peer()),
        ("", peer().to_lowercase().replace(" -", "-").replace('\n', "\r\n")),
        (
            ", unit = 'g'",
            peer().replace("NPTS=    200, DT=   .0100 SEC,", "  200  0.01000  NPTS, DT"),
        ),
        ("", esm.to_owned() + &rows(gal, |_, _, a| format!("{a:.6}\n"))),
        (", unit = 'gal'", pairs(gal)),
        (", unit = 'g'", format!("Acceleration time history at the station\n\n{}", pairs(1.0))),
        ("", format!("Units: cm/sec/sec\n{}", pairs(gal).replace('.', ","))),
        ("", format!("The time of the shock\ntime (sec) north (cm/s/s)\n{}", pairs(gal))),
        ("", format!("# time history\n# t acc[inch/sec^2]\n{}", pairs(inch))),
        ("", "time,acc (g),what\n".to_owned() + &remarks(",")),
        ("", "time acc_g remarks\n".to_owned() + &remarks(" ")),
        (
            "",
            "Time-ms\ta <G>\n".to_owned()
                + &rows(1.0, |k, _, a| format!("{}\t{a:.7E}\n", 10 * k).replace('E', "D")),
        ),
    ];
    for (keys, record) in cases {
        let dir = dir(keys, &record);
        assert_eq!(dir.run("--set simulation.duration=1.5").stderr, "");
        let x = dir.table("tracks/floor.csv")[299].get("x");
        assert!((x - 0.3 * 9.80665 * 1.5 / TAU).abs() < 5e-4, "{x} of {}", &record[..120]);
    }
}

#[test]
fn a_record_that_could_be_misread_is_refused_with_the_cause() {
    let cases: [(&str, &str, &[&str]); 8] = [
        ("", "Accelerogram\ntime,x\n0,0\n1,1\n", &["`x` has no unit"]),
        ("", "time north\n0 0\n1 1\n", &["`north` has no unit", "acceleration"]),
        ("", "Units: cm\ntime acceleration\n0 0\n1 1\n", &["has no unit"]),
        (", unit = 'g'", "time a_gal\n0 0\n1 1\n", &["another unit"]),
        (", unit = 'g'", "1 0\n2 1\n3 1\n4 0\n", &["count the rows"]),
        (", unit = 'g'", "Zeit [ms];Weg\n0;0\n5;1\n", &["line 1", "`ms`"]),
        (", unit = 'gal'", &peer(), &["another unit"]),
        (
            "",
            &peer().lines().take(20).collect::<Vec<_>>().join("\n"),
            &["line 4", "says 200", "cut short"],
        ),
    ];
    for (keys, record, parts) in cases {
        dir(keys, record).assert_refused("", parts);
    }
}
