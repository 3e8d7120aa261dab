use crate::*;

#[test]
fn it_ends_where_run_does_and_its_rates_follow_from_its_samples() {
    for engine in ["cpu", "gpu"] {
        let bench = json(here(), &format!("bench --seed 3 -g 50 --engine {engine}"));
        let run = json(
            here(),
            &format!("run --seed 3 -g 50 --engine {engine} --soup 0.5 --size 1024x1024"),
        );
        for (field, value) in run.as_object().unwrap() {
            assert_eq!(&bench[field], value, "{field}");
        }
        let number = |value: &serde_json::Value| value.as_f64().unwrap();
        let samples: Vec<f64> =
            bench["sample_seconds"].as_array().unwrap().iter().map(number).collect();
        let rate = number(&bench["generations_per_second"]);
        let faster = samples.iter().filter(|&&seconds| 50.0 / seconds > rate * 1.000_001).count();
        assert!(samples.len() >= 5 && faster <= samples.len() / 2 && bench["kernel"].is_string());
        assert!((number(&bench["cell_updates_per_second"]) / rate - 1024.0 * 1024.0).abs() < 0.01);
    }
}

#[test]
fn the_instruction_set_can_be_capped() {
    let bench = |cap: &str| {
        let mut command = cellforge(here(), "bench --engine cpu --size 64x64 -g 10 --json");
        outcome(command.env("CELLFORGE_SIMD", cap))
    };
    let (status, report, _) = bench("SSE2");
    let report: serde_json::Value = serde_json::from_str(&report).unwrap();
    assert_eq!((status, report["kernel"] == "sse2"), (0, cfg!(target_arch = "x86_64")));
    let (status, _, message) = bench("mmx");
    assert!(status == 2 && message.contains("CELLFORGE_SIMD is avx512, avx2 or sse2"), "{message}");
}

#[test]
fn kernels_are_emitted_whole_without_an_adapter() {
    let folder = tempfile::tempdir().unwrap();
    let emit = cellforge(folder.path(), "bench --rule wireworld --emit-wgsl kernels");
    let (status, names, _) = outcome(&mut without_drivers(emit));
    assert_eq!((status, names.lines().count(), names.matches("software").count()), (0, 8, 1));
    for name in names.lines() {
        let source = std::fs::read_to_string(folder.path().join(name)).unwrap();
        assert_eq!(naga::front::wgsl::parse_str(&source).unwrap().entry_points.len(), 1);
    }
}

#[test]
fn the_suite_checks_every_kernel_of_both_engines() {
    let suite = json(here(), "bench --suite --size 256x172");
    let rows = suite["results"].as_array().unwrap();
    assert!(rows.iter().all(|row| row["correct"] == true));
    for rule in ["B3/S23", "B34/S34", "WireWorld"] {
        let count = |engine| {
            rows.iter().filter(|row| row["rule"] == rule && row["engine"] == engine).count()
        };
        assert!(count("gpu") >= 3 && count("cpu") >= 1, "{suite}");
    }
}

#[test]
fn markdown_names_the_machine_and_has_a_row_for_each_result() {
    for (options, rows, adapter) in
        [("--engine cpu", 1..2, "none"), ("--suite --engine gpu", 9..99, "\\[")]
    {
        let arguments = format!("bench --size 64x64 --markdown {options}");
        let (status, report, _) = outcome(&mut cellforge(here(), &arguments));
        let fact = |name: &str| {
            report.lines().find_map(|line| line.strip_prefix(&format!("- {name}: "))).unwrap()
        };
        assert_eq!(
            (status, fact("Version")),
            (0, concat!("cellforge ", env!("CARGO_PKG_VERSION")))
        );
        assert!(fact("Processor") != "unknown" && fact("Adapter").contains(adapter), "{report}");
        assert_eq!(fact("Driver") == "none", adapter == "none");
        assert!(rows.contains(&report.matches("| 64x64").count()), "{report}");
    }
}
