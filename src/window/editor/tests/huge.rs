//! The editor on worlds that only HashLife holds.

use super::*;
use crate::{
    grid::{Region, Turn},
    universe::{Samples, Snapshot},
    window::{
        editor::{Command::*, Speed, Subject},
        render::Layers,
    },
};

const TEN_CELLS: &str = "6bo$4bob2o$4bobo$4bo$2bo$obo!";
const FAR: u128 = 10u128.pow(30);

impl Rig {
    fn snapshot(&mut self) -> Snapshot {
        block_on(self.editor.world.universe.snapshot()).unwrap()
    }

    fn population(&self) -> u128 {
        self.status.count.population.to_u128().unwrap()
    }

    /// The cells that are in the picture, or the spots of a picture from afar.
    fn occupied_samples(&self) -> usize {
        let Layers { cells, distant } = &self.frame().unwrap().layers;
        match (cells.as_ref().map(|raster| &raster.samples), distant) {
            (Some(Samples::Memory(cells)), _) => cells.iter().filter(|cell| cell[0] > 0).count(),
            (None, Some(picture)) => picture.spots(),
            _ => panic!("on a GPU"),
        }
    }
}

#[test]
fn time_and_drawing_work_at_any_generation() {
    let mut editor = editor(&pattern(TEN_CELLS));
    editor.run([GoTo(FAR)]);
    assert_eq!((editor.generation(), editor.status.engine), (FAR, Engine::HashLife));
    let (there, population) = (editor.snapshot(), editor.population());
    editor.run([Step, Back]);
    assert_eq!(editor.snapshot(), there);

    let far_out = Point::new(1 << 110, 1 << 105);
    editor.run([Press(far_out, Tool::Draw), Drag(Point::new(far_out.x + 2, far_out.y)), Release]);
    editor.run([GoTo(2 * FAR + 1)]);
    let blinker = editor.snapshot().cells;
    assert_eq!(
        [-1, 0, 1].map(|dy| blinker.cell(Point::new(far_out.x + 1, far_out.y + dy))),
        [1; 3]
    );
    editor.run([GoTo(FAR)]);
    assert_eq!(editor.population(), population + 3);
    editor.run([Undo]);
    assert_eq!(editor.snapshot(), there);

    editor.run([Reset]);
    assert_eq!((editor.population(), editor.status.engine), (10, Engine::Cpu));
}

#[test]
fn a_huge_selection_is_copied_turned_pasted_and_saved() {
    let mut editor = editor(&pattern(TEN_CELLS));
    editor.run([GoTo(FAR)]);
    let (population, cells) = (editor.population(), editor.status.count.bounding_box.unwrap());
    editor.run([SelectAll, Copy]);
    let text = editor.take_text();
    editor.run([Turn(Turn::Clockwise)]);
    let turned = editor.status.count.bounding_box.unwrap();
    assert_eq!(
        (turned.width, turned.height, editor.population()),
        (cells.height, cells.width, population)
    );

    editor.run([Paste(text)]);
    editor.run([Press(Point::new(3i128.pow(70), 1), Tool::Draw), Release, PutAwayStamp]);
    assert_eq!(editor.population(), 2 * population);
    let folder = tempfile::tempdir().unwrap();
    editor.run([SaveAs(Subject::Drawing, folder.path().join("a.rle"))]);
    assert!(editor.take_error().contains("save it as .mc"));
    editor.run([SaveAs(Subject::Drawing, folder.path().join("a.mc"))]);
    assert_eq!(Pattern::open(folder.path().join("a.mc")).unwrap().cells, editor.snapshot().cells);

    editor.run([
        Press(turned.corner(), Tool::Select),
        Drag(Point::new(turned.right(), turned.bottom())),
        Release,
        Delete,
    ]);
    assert_eq!(editor.population(), population);
}

#[test]
fn the_view_zooms_from_the_whole_down_to_one_cell() {
    let mut editor = editor(&pattern("x = 0, y = 0\no1000000000000000000$1000000000000000000bo!"));
    assert_eq!(editor.occupied_samples(), 2);
    let cell = editor.status.count.bounding_box.unwrap().corner();
    for power in (3..58).rev() {
        editor.view.camera.fit(Region::of_cell(cell).with_margin(1 << power, 1 << power));
        editor.settle();
        assert_eq!(editor.occupied_samples(), 1, "2^{power}");
    }
}

#[test]
fn the_fastest_speeds_go_in_whole_steps() {
    let mut editor = editor(&pattern(TEN_CELLS));
    editor.run([SetSpeed(Speed::Steps(40)), TogglePlay]);
    editor.work_until(|editor| {
        editor.generation() >= 3 << 40 && editor.generation().is_multiple_of(1 << 40)
    });
    assert!(editor.generation() < 1 << 53);
}
