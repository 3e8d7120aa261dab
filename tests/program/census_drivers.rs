//! `census` on a graphics driver that is slow or misbehaves.

use crate::{
    common::{cellforge, json},
    here,
    mock_vulkan::{Counts, Quirk, with_quirks},
};

/// The software driver takes it in several batches.
const SOUPS: &str = "census --root k_cellforge --soups 160 -g 400";

/// The exit status, the report if there is one, and the messages.
fn census(arguments: &str, quirks: &[Quirk]) -> (Option<i32>, serde_json::Value, String) {
    let mut command = cellforge(here(), &format!("{arguments} --json"));
    let output = with_quirks(&mut command, quirks).output().unwrap();
    let report = serde_json::from_slice(&output.stdout).unwrap_or_default();
    (output.status.code(), report, String::from_utf8(output.stderr).unwrap())
}

#[test]
fn the_cpu_goes_on_and_no_soup_is_lost_wherever_the_gpu_fails() {
    let expected = json(here(), &format!("{SOUPS} --engine cpu"));
    let on_gpu = format!("{SOUPS} --engine gpu");
    let counts = |arguments: &str| Counts::read(census(arguments, &[Quirk::Count]).2.as_bytes());
    let (check, whole) = (counts("census --soups 0 --engine gpu"), counts(&on_gpu));
    for quirk in [
        Quirk::LoseAtSubmit(check.submits + 1),
        Quirk::LoseAtWait((check.waits + whole.waits) / 2),
        Quirk::DropDispatchesFrom(check.dispatches + 2),
    ] {
        let (status, report, said) = census(&on_gpu, std::slice::from_ref(&quirk));
        assert!(status == Some(0) && said.contains("no soup is lost"), "{quirk:?}: {said}");
        assert_eq!(report, expected, "{quirk:?}");
    }
    let (status, _, said) = census(&on_gpu, &[Quirk::DropDispatchesFrom(1)]);
    assert_eq!(status, Some(1), "{said}");
}
