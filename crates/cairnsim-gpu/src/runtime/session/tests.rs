//! Tests of buffers, transfers and prefix sums on the device.

use super::*;
use cairnsim_tuning::gpu::GROUPS_PER_ROW;

#[test]
#[ignore = "needs a GPU"]
fn a_scan_gives_the_sums_of_a_loop_at_any_length() {
    let gpu = Gpu::open().unwrap();
    let mut session = Session::new(&gpu);
    for count in [1, 127, 2048, 2049, 300_001] {
        let values: Vec<u32> = (0..count).map(|k| k * 7919 % 13).collect();
        let sums = values.iter().scan(0, |sum, value| Some(std::mem::replace(sum, *sum + value)));
        session.write("contact_starts", &values).unwrap();
        session.scan("contact_starts", values.len()).unwrap();
        assert!(session.read::<u32>("contact_starts", values.len()).unwrap().into_iter().eq(sums));
    }
}

#[test]
#[ignore = "needs a GPU"]
fn work_and_transfers_are_split_and_an_array_that_grows_keeps_its_items() {
    let gpu = Gpu::open().unwrap();
    let (mut session, count) = (Session::new(&gpu), MAX_TRANSFER_BYTES as usize / 16 + 1001);
    let values: Vec<_> = (0..count as u32).map(|k| [k, !k, 1, 2]).collect();
    session.write("copy_source", &values[..1000]).unwrap();
    session.write_at("copy_source", 1000, &values[1000..]).unwrap();
    session.reserve(&["copy_target"], count).unwrap();
    // So many workgroups take two rows.
    session.dispatch("copy", GROUPS_PER_ROW + 1, count, Params::NONE);
    assert!(session.read::<[u32; 4]>("copy_target", count).unwrap() == values);
}

#[test]
#[ignore = "needs a GPU"]
fn an_array_beyond_the_adapter_is_refused_and_does_no_harm() {
    let gpu = Gpu::open().unwrap();
    let (mut session, limit) = (Session::new(&gpu), gpu.device.binding_limit());
    session.write("copy_keys", &[7_u32]).unwrap();
    let refusal = session.reserve(&["copy_keys"], limit as usize / 4 + 1).unwrap_err();
    assert!(refusal.to_string().contains(&format!("at most {} MiB", limit >> 20)), "{refusal}");
    assert_eq!(session.read::<u32>("copy_keys", 1), Ok(vec![7]));
}
