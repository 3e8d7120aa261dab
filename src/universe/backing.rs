//! What holds a universe's cells: a grid on one of the dense engines, or HashLife's tree.

use std::time::Duration;

use super::Snapshot;
use crate::{
    engine::{HashLife, Layout, Stepper},
    error::Result,
    grid::{Edges, Generation, Point, Region, Size, WideCensus},
    tree::{Cells, Patch, Tree},
};

pub(super) enum Backing {
    Dense(Box<Dense>),
    Hashed(Box<Hashed>),
}

pub(super) struct Dense {
    pub(super) stepper: Stepper,
    /// Where the stepper's top-left cell lies on the plane.
    pub(super) corner: Point,
    /// How far an endless grid can be stepped before its margin must be looked at.
    pub(super) safe_generations: u64,
    /// The time that has been spent stepping on this GPU under this rule.
    pub(super) time_on_gpu: Duration,
}

pub(super) struct Hashed {
    pub(super) hashlife: HashLife,
    /// The cell updates that one generation counts for: the area that HashLife was given.
    pub(super) cells: f64,
}

impl Dense {
    pub(super) fn new(stepper: Stepper, corner: Point) -> Box<Self> {
        Box::new(Self { stepper, corner, safe_generations: 0, time_on_gpu: Duration::ZERO })
    }

    /// Readies the stepper to go on from this generation.
    pub(super) fn align(&mut self, generation: Generation) {
        self.stepper
            .align(generation, self.stepper.layout().edges.points_up(self.area(), self.corner));
    }

    /// The part of the plane that the stepper holds.
    pub(super) fn area(&self) -> Region {
        Region::new(self.corner, self.stepper.layout().size)
    }
}

impl Hashed {
    /// `memory` is HashLife's budget, if the user gave one.
    pub(super) fn new(start: &Snapshot, memory: Option<u64>) -> Result<Box<Self>> {
        let hashlife = HashLife::new(start.rule, start.cells.to_tree()?, memory)?;
        log::info!("HashLife takes over at generation {}", start.generation);
        Ok(Box::new(Self { hashlife, cells: start.cells.area().cells() }))
    }
}

impl Backing {
    pub(super) fn dense(&self) -> Option<&Dense> {
        if let Self::Dense(dense) = self { Some(dense) } else { None }
    }

    pub(super) fn dense_mut(&mut self) -> Option<&mut Dense> {
        if let Self::Dense(dense) = self { Some(dense) } else { None }
    }

    pub(super) fn layout(&self) -> Layout {
        match self {
            Self::Dense(dense) => dense.stepper.layout(),
            Self::Hashed(hashed) => {
                Layout { rule: hashed.hashlife.rule(), edges: Edges::Open, size: Size::DEFAULT }
            }
        }
    }

    pub(super) fn area(&self) -> Region {
        match self {
            Self::Dense(dense) => dense.area(),
            Self::Hashed(hashed) => hashed.hashlife.tree().area(),
        }
    }

    pub(super) async fn cells(&self) -> Result<Cells> {
        Ok(match self {
            Self::Dense(dense) => Cells::dense(dense.stepper.cells().await?, dense.corner),
            Self::Hashed(hashed) => Cells::Tree(hashed.hashlife.tree().clone()),
        })
    }

    /// The cells within the bounding box, or one empty cell at (0, 0).
    pub(super) async fn cropped_cells(&self) -> Result<Cells> {
        let Self::Dense(dense) = self else { return self.cells().await };
        let Some(occupied) = self.count().await?.bounding_box else {
            return Ok(Cells::Dense(Patch::empty(self.layout().rule.planes())));
        };
        Ok(Cells::dense(
            dense.stepper.read(occupied.relative_to(dense.corner)?).await?,
            occupied.corner(),
        ))
    }

    pub(super) async fn to_tree(&self) -> Result<Tree> {
        match self {
            Self::Dense(dense) => dense.stepper.to_tree(dense.corner).await,
            Self::Hashed(hashed) => Ok(hashed.hashlife.tree().clone()),
        }
    }

    pub(super) async fn count(&self) -> Result<WideCensus> {
        match self {
            Self::Dense(dense) => {
                let census = dense.stepper.census().await?.widened();
                let on_the_plane = |cells: Region| cells.moved(dense.corner.x, dense.corner.y);
                Ok(WideCensus { bounding_box: census.bounding_box.map(on_the_plane), ..census })
            }
            Self::Hashed(hashed) => {
                let tree = hashed.hashlife.tree();
                let heads = hashed.hashlife.rule().has_wires().then(|| tree.firing());
                Ok(WideCensus {
                    population: tree.population_under(hashed.hashlife.rule()),
                    heads,
                    bounding_box: tree.bounding_box(),
                })
            }
        }
    }
}
