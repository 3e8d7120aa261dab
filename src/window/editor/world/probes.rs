//! Probes that go along with their cells. Each change here is part of the last step of undo.

use super::LiveWorld;
use crate::{
    grid::{Border, Point, Region},
    pattern::Probe,
};

impl LiveWorld {
    pub(crate) fn replace_probes(&mut self, probes: Vec<Probe>) {
        if probes != self.probes() {
            self.history.set_probes(false, probes);
            self.forget_trace();
        }
    }

    /// Where `region` has the cell, if it does. Across a seam, that is not where the grid has it.
    fn place_in(&self, region: Region, cell: Point) -> Option<Point> {
        let (area, [across, down]) = (self.universe.area(), self.universe.edges().borders());
        let along = |border, at: i128, start: i128, side| match border {
            Border::Seam => start + (at - start).rem_euclid(side),
            _ => at,
        };
        let x = along(across, cell.x, region.x, area.width);
        Some(Point::new(x, along(down, cell.y, region.y, area.height)))
            .filter(|&at| region.has_cell(at))
    }

    fn on_grid(&self, cell: Point) -> Point {
        self.universe.layout().on_grid(self.universe.area(), cell).unwrap_or(cell)
    }

    /// The probes in `region`, or else all, each where a copy of that region has it.
    pub(crate) fn probes_in(&self, region: Option<Region>) -> Vec<Probe> {
        let within = |probe: &Probe| {
            let cell =
                region.map_or(Some(probe.cell), |region| self.place_in(region, probe.cell))?;
            Some(Probe { cell, ..probe.clone() })
        };
        self.probes().iter().filter_map(within).collect()
    }

    /// Takes each probe in `region` to where `carry` takes its cell.
    pub(crate) fn carry_probes(&mut self, region: Region, carry: impl Fn(Point) -> Point) {
        let carried = |probe: &Probe| match self.place_in(region, probe.cell) {
            Some(cell) => Probe { cell: self.on_grid(carry(cell)), ..probe.clone() },
            None => probe.clone(),
        };
        self.replace_probes(self.probes().iter().map(carried).collect());
    }

    pub(crate) fn remove_probes(&mut self, region: Region) {
        let kept = self.probes().iter().filter(|probe| self.place_in(region, probe.cell).is_none());
        self.replace_probes(kept.cloned().collect());
    }

    /// Adds as many as there is room for. A name that is taken gets a number.
    pub(crate) fn add_probes(&mut self, new: impl Iterator<Item = Probe>) {
        let mut probes = self.probes().to_vec();
        for probe in new.take(Probe::MOST.saturating_sub(probes.len())) {
            let cell = self.on_grid(probe.cell);
            let stem =
                String::from_iter(probe.name.chars().take(Probe::LONGEST_NAME - "_128".len()));
            let mut names =
                [probe.name].into_iter().chain((2..).map(|copy| format!("{stem}_{copy}")));
            let name = names.find(|name| probes.iter().all(|other| other.name != *name));
            if probes.iter().all(|other| other.cell != cell) {
                probes.extend(name.map(|name| Probe { name, cell, is_input: probe.is_input }));
            }
        }
        self.replace_probes(probes);
    }
}
