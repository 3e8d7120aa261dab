use rand::{Rng, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{Command::*, *};
use crate::{
    rule::Rule,
    window::editor::{Answer as Reply, Question, Speed},
};

#[test]
fn any_generation_is_reached_in_any_order() {
    for edges in [Edges::Wrap, Edges::Dead, Edges::Open] {
        for mut editor in on_both_engines(&soup(0.35, edges)) {
            let start = editor.world();
            for generation in [1, 200, 199, 0, 37, 260, 205] {
                editor.run([GoTo(generation)]);
                let expected = stepped(start.clone(), generation).pattern();
                assert_eq!(editor.world().pattern(), expected, "{edges} {generation}");
                editor.checkpoint_now();
            }
        }
    }
}

#[test]
fn commands_wait_their_turn_behind_a_step() {
    let mut editor = editor(&soup(0.0, Edges::Wrap));
    editor.run([Back, Step, Step, Step, Back, press((0, 0), Tool::Draw), Release]);
    assert_eq!((editor.generation(), editor.cells()), (2, vec![(0, 0)]));
    editor.run([Step]);
    assert_eq!(editor.cells(), []);
    editor.run([Back]);
    assert_eq!(editor.cells(), [(0, 0)]);
}

#[test]
fn edits_that_lie_ahead_happen_again_until_another_is_made() {
    let mut editor = editor(&soup(0.0, Edges::Wrap));
    editor.run([GoTo(20)]);
    editor.stroke(Tool::Draw, &[(0, 0), (1, 0), (1, 1), (0, 1)]);
    editor.run([GoTo(3), SetSpeed(Speed::Unlimited), TogglePlay]);
    editor.work_until(|editor| editor.generation() > 40);
    assert!(editor.status.is_playing && editor.cells().len() == 4);
    editor.run([GoTo(3), press((9, 9), Tool::Draw), Release, GoTo(40)]);
    assert_eq!(editor.cells(), []);
}

#[test]
fn undo_and_redo_retrace_any_mixture_of_edits_and_runs() {
    for seed in 0..4 {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut below = move |limit: u64| random.next_u64() % limit;
        let [on_cpu, on_gpu] = on_both_engines(&soup(0.3, Edges::Wrap));
        let mut editor = if seed == 0 { on_gpu } else { on_cpu };
        let mut before_each = Vec::new();
        for _ in 0..25 {
            editor
                .run([GoTo((editor.generation() + u128::from(below(30))).saturating_sub(10) + 1)]);
            if below(3) == 0 {
                editor.checkpoint_now();
            }
            before_each.push(editor.world());
            let mut cell = || (below(100) as i64 - 50, below(100) as i64 - 50);
            let (from, to) = (cell(), cell());
            let other = if editor.status.layout.rule == Rule::LIFE { "star-wars" } else { "life" };
            editor.run(match below(8) {
                0 => vec![SetRule(other.parse().unwrap())],
                1 => vec![Reset],
                2 => vec![Clear],
                3 => vec![press(from, Tool::Select), drag((200, 200)), Release, Delete],
                4 => vec![Paste(GLIDER.into()), press(from, Tool::Draw), Escape],
                _ => vec![press(from, Tool::Draw), drag(to), drag((0, 0)), Release],
            });
        }
        let last = editor.world();
        for before in before_each.iter().rev() {
            editor.run([Undo]);
            assert_eq!(editor.world(), *before, "seed {seed}");
        }
        for before in before_each[1..].iter().chain([&last]) {
            editor.run([Redo]);
            assert_eq!(editor.world(), *before, "seed {seed}");
        }
    }
}

#[test]
fn reset_keeps_the_first_drawing_and_the_present_rule() {
    let mut editor = editor(&soup(0.0, Edges::Wrap));
    editor.stroke(Tool::Draw, &[(0, 0), (9, 0)]);
    let (drawn, seeds) = (editor.cells(), "seeds".parse().unwrap());
    editor.run([GoTo(9), SetRule(seeds), press((20, 20), Tool::Draw), Release, GoTo(15), Reset]);
    assert_eq!((editor.generation(), editor.status.layout.rule, editor.cells()), (0, seeds, drawn));
    assert!(editor.take_notice().unwrap().contains("Undo brings it back"));
}

#[test]
fn checkpoints_and_undo_keep_to_their_budget_and_lose_no_generation() {
    let mut editor = editor(&soup(0.35, Edges::Wrap));
    let (start, world_bytes) = (editor.world(), 8 * 48);
    editor.editor.world.history.budget = 2 * 5 * world_bytes;
    for generation in (20..=400).step_by(20) {
        editor.run([GoTo(generation)]);
        editor.checkpoint_now();
    }
    assert_eq!(editor.editor.world.history.checkpoint_bytes(), 5 * world_bytes);
    assert_eq!(editor.editor.world.history.waypoint_before(400).snapshot.generation, 400);
    editor.run([GoTo(77)]);
    assert_eq!(editor.world(), stepped(start, 77));

    editor.run(std::iter::repeat_n(Clear, 20));
    editor.run(std::iter::repeat_n(Undo, 20));
    assert_eq!(editor.cells(), [], "the oldest steps are forgotten");
}

#[test]
fn a_long_seek_can_be_stopped() {
    let mut editor = editor(&pattern(GLIDER).size(Size::clamped(64, 48)));
    editor.apply(GoTo(u128::MAX));
    editor.work_until(|editor| editor.status.activity.is_some() && editor.generation() > 0);
    let generation = editor.generation();
    editor.run([Escape]);
    assert_eq!(editor.generation(), generation);
}

#[test]
fn escape_and_quit_stop_a_long_seek_however_early_they_come() {
    let mut editor = editor(&pattern(GLIDER).size(Size::clamped(64, 48)));
    editor.run([Paste(GLIDER.into()), GoTo(u128::MAX), Escape]);
    assert!(editor.generation() < u128::MAX);
    assert!(editor.status.stamp.is_some(), "one Escape does one thing");
    editor.run([GoTo(u128::MAX), Quit]);
    assert!(editor.has_closed());
}

#[test]
fn paused_and_idle_it_asks_for_nothing() {
    let mut editor = editor(&soup(0.35, Edges::Wrap));
    editor.run([Step, press((0, 0), Tool::Draw), Release]);
    assert_eq!(editor.editor.next_work(), None);
    let population = editor.cells().len() as u64;
    assert_eq!(editor.status.count.population, population);
    assert_eq!(editor.status.graph.iter().map(|sample| sample.0).collect::<Vec<_>>(), [0, 1]);
}

#[test]
fn a_full_plane_pauses_at_an_exact_generation_and_can_wrap() {
    // A block, and as far to its right as a grid allows, a glider that flies further.
    let launch = launch(&pattern("x = 0, y = 0\n2o65519bo$2o65520bo$65520b3o!"));
    let mut editor = Rig::new(Launch { request: EngineRequest::new(Engine::Cpu, None), ..launch });
    let start = editor.world();
    editor.run([SetSpeed(Speed::Unlimited), TogglePlay]);
    editor.work_until(|editor| editor.status.question.is_some());
    let generation = editor.generation();
    assert!(
        matches!(editor.status.question, Some(Question::Wrap))
            && !editor.status.is_playing
            && generation > 20
    );
    let mut exact = Simulation::from_snapshot(start, Engine::Cpu).unwrap();
    exact.step(generation as u64).unwrap();
    assert_eq!(editor.world().pattern(), exact.pattern().unwrap());

    editor.run([Answer(Reply::Yes)]);
    assert_eq!(editor.status.layout.edges, Edges::Wrap);
    editor.work_until(|editor| editor.generation() > generation);
}

#[test]
fn the_view_follows_a_pattern_until_the_user_moves_it() {
    let mut editor = editor(&pattern(GLIDER));
    let in_view = |editor: &Rig| {
        editor.view.camera.visible().contains(editor.status.count.bounding_box.unwrap())
    };
    editor.run([GoTo(2000)]);
    assert!(in_view(&editor));
    editor.zoom(0.5);
    editor.run([GoTo(4000)]);
    assert!(!in_view(&editor));
}

#[test]
fn the_view_keeps_a_spreading_wake_and_lets_a_stream_of_gliders_go() {
    let blocks = format!("{}!", "2ob2ob2ob2ob2ob2o$2ob2ob2ob2ob2ob2o2$".repeat(150));
    let gun = crate::pattern::gallery::find("gosper-gun").unwrap().pattern().unwrap();
    // A long, thin field of blocks stands in for a wake, and one glider stretches it.
    let wake = blocks.parse::<Pattern>().unwrap();
    let wake = wake.overlaid(&GLIDER.parse::<Pattern>().unwrap().moved(40, 235).unwrap()).unwrap();
    for (pattern, is_kept) in [(wake, true), (gun, false)] {
        let mut editor = editor(&Setup::pattern(pattern));
        editor.run([GoTo(2400)]);
        let cells = editor.status.count.bounding_box.unwrap();
        assert_eq!(editor.view.camera.visible().contains(cells), is_kept);
    }
}

#[test]
fn a_pattern_that_no_grid_holds_is_cut_to_a_size_and_the_view_closes_in_after_reset() {
    let gun = crate::pattern::gallery::find("gosper-gun").unwrap().pattern().unwrap();
    let mut editor = editor(&Setup::pattern(gun));
    editor.run([GoTo(1_000_000_000_020)]);
    for command in [SetSize(Size::clamped(512, 512)), SetEdges(Edges::Wrap)] {
        editor.run([command]);
        assert!(editor.take_notice().unwrap().contains("are gone"));
        assert!(editor.status.layout.edges == Edges::Wrap && editor.cells().len() > 36);
        editor.run([Undo]);
    }
    for command in [Reset, Clear] {
        let status = editor.status.clone();
        editor.view.fit(&status);
        assert!(editor.view.camera.visible().width > 1 << 30);
        editor.run([command]);
        assert!(editor.view.camera.visible().width < 200);
        editor.run([Undo]);
    }
}

#[test]
fn it_comes_to_rest_after_any_rule_follows_wireworld() {
    let ring = crate::pattern::gallery::find("ring-small").unwrap().pattern().unwrap();
    for mut editor in on_both_engines(&Setup::pattern(ring)) {
        editor.run([GoTo(40), SetRule(Rule::LIFE)]);
        assert_eq!(editor.editor.next_work(), None);
        editor.zoom(0.001);
        editor.run([GoTo(43), SetRule(Rule::WIREWORLD), GoTo(50), SetRule(Rule::LIFE), Step]);
        editor.zoom(1000.0);
        assert_eq!(editor.editor.next_work(), None);
    }
}

#[test]
fn a_control_shows_its_command_before_the_editor_has_seen_it() {
    let mut editor = editor(&soup(0.3, Edges::Wrap));
    let seeds = "seeds".parse().unwrap();
    for command in [SetRule(seeds), Faster, Faster, TogglePlay] {
        editor.apply(command);
    }
    let shown =
        |editor: &Rig| (editor.status.layout.rule, editor.status.speed, editor.status.is_playing);
    assert_eq!(shown(&editor), (seeds, Speed::PerSecond(30), true));
    editor.settle();
    assert_eq!(shown(&editor), (seeds, Speed::PerSecond(30), true));
}

#[test]
fn a_world_at_rest_does_not_race_to_the_last_generation() {
    let mut editor = editor(&soup(0.0, Edges::Wrap));
    editor.run([SetSpeed(Speed::Unlimited), TogglePlay]);
    for _ in 0..100 {
        editor.work();
    }
    assert!(editor.status.is_playing && editor.generation() < 1 << 32);
}
