//! HashLife: steps the open plane as a quadtree, and remembers the future of every square.
//!
//! Work can stop at any moment, for the clock or for memory. The results that are finished stay in
//! the store, so the next try soon gets back to the same place.

mod convert;
mod leaves;
mod record;
mod shared;
mod store;
mod stride;
#[cfg(test)]
mod tests;
mod upkeep;
mod worker;

use std::{cell::OnceCell, sync::atomic::AtomicBool, time::Duration};

use rayon::prelude::*;

use super::Slice;
use crate::{
    error::{Error, Result},
    grid::{Edges, Generation},
    platform::{Instant, available_memory},
    rule::{Rule, Use},
    tree::{MAX_LEVEL, MIN_LEVEL, Tree},
};
use convert::{Export, Import};
use leaves::Leaves;
use record::{EMPTY, Id};
use shared::{Records, Stop};
use store::Store;
use stride::Stride;
use upkeep::{Marks, Upkeep};
use worker::{Job, Root, Worker};

/// The smallest budget that a user can give.
pub(crate) const LEAST_MEMORY: u64 = 1 << 20;
/// The budget where the system does not say how much memory is free.
const MEMORY_IF_UNKNOWN: u64 = 2 << 30;
/// A step that is over in this time does not repay waking other threads.
const TIME_ALONE: Duration = Duration::from_micros(200);
/// A store of this size is compacted too quickly to keep anybody waiting.
const QUICK_TO_COMPACT: usize = 128 << 20;

pub(crate) struct HashLife {
    rule: Rule,
    budget: u64,
    store: Store,
    /// One for each thread, as they hold working space.
    leaves: Vec<Leaves>,
    /// The world in the store. After an edit there is none until the next step.
    root: Option<Root>,
    /// The world as a tree. After a step there is none until it is asked for.
    tree: OnceCell<Tree>,
    /// The squares that the unfinished step needs.
    pending: Vec<Id>,
    upkeep: Option<Upkeep>,
    stride: Stride,
    collections: u64,
    /// Whether the rule flashes and the generation is odd.
    is_odd: bool,
}

/// What [`HashLife::advance`] did. The generations count even if an error ended it.
pub(crate) struct Advance {
    pub(crate) generations: Generation,
    pub(crate) outcome: Result<()>,
}

impl HashLife {
    pub(crate) fn can_run(rule: Rule, edges: Edges) -> bool {
        edges == Edges::Open && rule.check_use(Use::HashLife).is_ok()
    }

    /// As [`HashLife::can_run`], with the reason if it cannot.
    pub(crate) fn check(rule: Rule, edges: Edges) -> Result<()> {
        rule.check_use(Use::HashLife)?;
        let why = "HashLife cannot run it: this world has edges, where it needs --edges open";
        if edges == Edges::Open { Ok(()) } else { Err(Error::World(why.into())) }
    }

    /// `memory` is the budget in bytes. It is a quarter of the free memory unless it is given, and
    /// never more than three quarters.
    pub(crate) fn new(rule: Rule, tree: Tree, memory: Option<u64>) -> Result<Self> {
        let budget = match (memory, available_memory()) {
            (Some(budget), free) => {
                budget.min(free.map_or(budget, |free| free / 4 * 3).max(LEAST_MEMORY))
            }
            (None, free) => free.map_or(MEMORY_IF_UNKNOWN, |free| free / 4).max(LEAST_MEMORY),
        };
        let leaves = Leaves::of(rule);
        Ok(Self {
            rule,
            budget,
            store: Store::new(usize::try_from(budget).unwrap_or(usize::MAX / 4), leaves.words())?,
            leaves: vec![leaves; rayon::current_num_threads()],
            root: None,
            tree: tree.into(),
            pending: Vec::new(),
            upkeep: None,
            stride: Stride::default(),
            collections: 0,
            is_odd: false,
        })
    }

    pub(crate) fn rule(&self) -> Rule {
        self.rule
    }

    pub(crate) fn kernel(&self) -> String {
        self.leaves[0].kernel()
    }

    /// The memory that the store has in use.
    pub(crate) fn bytes(&self) -> usize {
        self.store.bytes()
    }

    pub(crate) fn tree(&self) -> &Tree {
        self.tree.get_or_init(|| {
            let Root { id, level } = self.root.unwrap_or(Root { id: EMPTY, level: MIN_LEVEL });
            Tree::new(
                Export::new(&self.store, &self.leaves[0], self.rule.planes()).node(id, level),
                level,
            )
        })
    }

    /// Replaces the world. What is known of squares stays.
    pub(crate) fn load(&mut self, tree: Tree) {
        (self.root, self.tree, self.stride) = (None, tree.into(), Stride::default());
        self.pending.clear();
    }

    /// Does as many of `wanted` generations as fit in `slice`, from the generation `now`. That is none
    /// while one step is spread over several slices.
    pub(crate) fn advance(&mut self, now: Generation, wanted: Generation, slice: Slice) -> Advance {
        let deadline = Instant::now() + slice.time();
        let mut generations = 0;
        while generations < wanted {
            let is_odd = (now + generations) % 2 == 1 && self.rule.flashes();
            if std::mem::replace(&mut self.is_odd, is_odd) != is_odd {
                self.leaves.iter_mut().for_each(Leaves::swap_rules);
            }
            match self.work(if is_odd { 1 } else { wanted - generations }, slice, deadline) {
                Ok(done) => generations += done,
                Err(why) => return Advance { generations, outcome: Err(why) },
            }
            if Instant::now() >= deadline && self.can_pause() {
                break;
            }
        }
        Advance { generations, outcome: Ok(()) }
    }

    /// The caller may ask for the tree at any pause.
    fn can_pause(&self) -> bool {
        self.tree.get().is_some() || !self.upkeep.as_ref().is_some_and(Upkeep::is_compacting)
    }

    /// Does the next piece of work, and returns the generations that it completed.
    fn work(&mut self, wanted: Generation, slice: Slice, deadline: Instant) -> Result<Generation> {
        if self.upkeep.is_some() {
            return self.keep_up().map(|()| 0);
        }
        let root = match self.root {
            Some(root) => root,
            None => self.import()?,
        };
        let (exponent, began) = (self.stride.exponent(wanted), Instant::now());
        let mut outcome = self.try_step(root, exponent, deadline.min(began + TIME_ALONE), 1)?;
        if matches!(outcome, Err(Stop::Paused)) {
            outcome = self.try_step(root, exponent, deadline, self.leaves.len())?;
        }
        self.stride.add_time(began.elapsed());
        match outcome {
            Ok(next) if next.level <= MAX_LEVEL => {
                (self.root, self.tree) = (Some(next), OnceCell::new());
                self.stride.finish_step(wanted - (1 << exponent), slice);
                return Ok(1 << exponent);
            }
            Ok(_) if self.stride.shorten() => {}
            Ok(_) => {
                let problem = "the pattern has reached the end of the plane, 2^120 cells from 0,0";
                return Err(Error::World(problem.into()));
            }
            Err(Stop::Paused) => {}
            Err(Stop::Full) => self.make_room(root, slice)?,
        }
        Ok(0)
    }

    fn try_step(
        &mut self,
        root: Root,
        exponent: u32,
        deadline: Instant,
        threads: usize,
    ) -> Result<Result<Root, Stop>> {
        let job =
            Job { root, exponent, is_odd: self.is_odd, deadline, is_over: AtomicBool::new(false) };
        let outcomes: Vec<_> = self.store.share(|shared| {
            let run =
                |(number, leaves)| Worker::new(Records::new(shared), &job, leaves, number).run();
            match &mut self.leaves[..threads] {
                [alone] => vec![run((0, alone))],
                all => all.par_iter_mut().with_max_len(1).enumerate().map(run).collect(),
            }
        })?;
        self.pending.clear();
        if let Some(&next) = outcomes.iter().flatten().next() {
            return Ok(Ok(next));
        }
        let mut gravest = Stop::Paused;
        for (stop, pending) in outcomes.into_iter().filter_map(Result::err) {
            gravest = gravest.max(stop);
            self.pending.extend(pending);
        }
        Ok(Err(gravest))
    }

    fn make_room(&mut self, root: Root, slice: Slice) -> Result<()> {
        if let Some(slots) = self.store.grow() {
            self.upkeep = Some(Upkeep::new_index(&mut self.store, slots)?);
            return Ok(());
        }
        let mut marks = Marks::of_essentials(&self.store, root.id, &self.pending);
        if marks.crowd(&self.store) || self.stride.is_stuck(slice) {
            self.pending.clear();
            marks = Marks::of_essentials(&self.store, root.id, &[]);
            if marks.crowd(&self.store) || !self.stride.shorten() {
                return Err(self.over_budget());
            }
        }
        if self.store.bytes() > QUICK_TO_COMPACT {
            // With a tree at hand, Ctrl+C need not wait for the collection.
            self.tree();
        }
        self.collections += 1;
        log::debug!("HashLife begins collection {}", self.collections);
        self.upkeep = Some(Upkeep::collection(&self.store, marks));
        Ok(())
    }

    fn keep_up(&mut self) -> Result<()> {
        let Some(upkeep) = self.upkeep.take() else { return Ok(()) };
        let held = self.root.iter_mut().map(|root| &mut root.id).chain(&mut self.pending);
        self.upkeep = upkeep.work(&mut self.store, held)?;
        Ok(())
    }

    /// Puts the tree into the store, which is emptied first if the tree does not fit otherwise.
    fn import(&mut self) -> Result<Root> {
        let mut root = self.try_import()?;
        if root.is_none() {
            self.store.clear()?;
            root = self.try_import()?;
        }
        self.root = root;
        root.ok_or_else(|| self.over_budget())
    }

    fn try_import(&mut self) -> Result<Option<Root>> {
        let (tree, leaves) = (self.tree().clone(), self.leaves[0].clone());
        let (mut import, level) = (Import::new(&leaves), tree.level());
        loop {
            while self.upkeep.is_some() {
                self.keep_up()?;
            }
            if let Ok(id) = self
                .store
                .share(|shared| import.node(&mut Records::new(shared), tree.root(), level))?
            {
                return Ok(Some(Root { id, level }));
            }
            let Some(slots) = self.store.grow() else { return Ok(None) };
            self.upkeep = Some(Upkeep::new_index(&mut self.store, slots)?);
        }
    }

    fn over_budget(&self) -> Error {
        let budget = self.budget.div_ceil(1 << 20);
        Error::Memory(format!(
            "the pattern itself needs more than HashLife's memory, which is {budget} MiB"
        ))
    }
}
