//! The fuzzer's seeds and findings, replayed.

#[path = "../../../../fuzz/readers.rs"]
mod readers;

use std::path::{Path, PathBuf};

fn inputs(folder: &str) -> Vec<(PathBuf, Vec<u8>)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fuzz").join(folder);
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.map(|path| (path.clone(), std::fs::read(path).unwrap())).collect()
}

/// Seeds must parse, because mutations of a refused seed would not reach the deeper parts of its reader.
#[test]
fn every_seed_is_valid() {
    let refusal =
        |(path, bytes): (_, Vec<u8>)| Some((path, readers::read(&bytes).err()?.to_string()));
    assert_eq!(inputs("seeds").into_iter().filter_map(refusal).collect::<Vec<_>>(), []);
}

#[test]
fn no_finding_panics_again() {
    let panics =
        |input: &(_, Vec<u8>)| std::panic::catch_unwind(|| drop(readers::read(&input.1))).is_err();
    let paths: Vec<_> =
        inputs("findings").into_iter().filter(panics).map(|input| input.0).collect();
    assert!(paths.is_empty(), "{paths:?}");
}
