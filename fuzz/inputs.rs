//! A refusal is fine, and a panic is a finding.

#![no_main]

mod readers;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let _ = readers::read(input);
});
