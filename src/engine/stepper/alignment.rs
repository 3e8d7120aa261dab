//! Rules that depend on when and where a grid is: B0 on the generation, and triangles on the corner.
//!
//! The fast engines know only dead space beyond a grid. So under B0 they step the cells that differ
//! from the background, by [its phases](Rule::phases). An endless grid holds just those. One with
//! walls holds its cells as they are, and is inverted for each slice where the background is alive.

use super::{Backend, Stepper, plain_edges};
use crate::{
    engine::Slice,
    error::Result,
    grid::{Edges, Generation},
    rule::Rule,
};

#[derive(Clone, Copy)]
pub(super) struct Alignment {
    /// 1 on odd generations.
    parity: usize,
    /// Whether the first cell is a triangle that points up.
    is_flipped: bool,
    /// The stepper's rule, for triangles that lie so.
    rule: Rule,
    phases: [Rule; 2],
}

impl Stepper {
    /// Says which generation the cells are at, and whether the first would be a triangle that points
    /// up. It must be called before each step. A stepper that is never told has dead space outside.
    pub(crate) fn align(&mut self, generation: Generation, is_flipped: bool) {
        if !self.edges.has_outside() {
            return;
        }
        let parity = (generation % 2) as usize;
        let alignment = match self.alignment.filter(|known| known.is_flipped == is_flipped) {
            Some(known) => Alignment { parity, ..known },
            None => {
                let rule = if is_flipped { self.rule.with_triangles_flipped() } else { self.rule };
                Alignment { parity, is_flipped, rule, phases: rule.phases() }
            }
        };
        self.alignment = Some(alignment);
        if let Backend::Reference(engine) = &mut self.backend {
            engine.set_rule_and_edges(alignment.rule, self.edges);
            engine.set_generation(generation);
        } else if !self.edges.is_bounded() {
            self.set_kernel_rules(alignment.present_phases());
        }
    }

    /// The alignment, if the cells must be stepped between walls that follow the background.
    pub(super) fn live_walls(&self) -> Option<Alignment> {
        let is_fast = !matches!(self.backend, Backend::Reference(_));
        self.alignment.filter(|it| self.edges == Edges::Dead && it.phases[0] != it.rule && is_fast)
    }

    /// Whether the engine's rule changes from one generation to the next.
    pub(super) fn takes_turns(&self) -> bool {
        self.alignment.is_some_and(|it| it.phases[0] != it.phases[1])
    }

    /// As [`Stepper::step_slice`]. It ends on a whole generation, with the engine as it was.
    pub(super) async fn step_between_live_walls(
        &mut self,
        alignment: Alignment,
        generations: u64,
        slice: Slice,
    ) -> Result<u64> {
        let (began, cells) = (self.clock.now(), self.size.cells());
        // An even number mostly spares a rule that flashes both inversions.
        let generations = self.budget.generations(cells).next_multiple_of(2).min(generations);
        let start = alignment.parity as Generation;
        self.invert_if(alignment.rule.is_background_alive(start)).await?;
        self.set_kernel_rules(alignment.present_phases());
        let outcome = async {
            let mut done = 0;
            while done < generations {
                done += self.queue(generations - done, f64::INFINITY).await?.generations;
            }
            self.invert_if(
                alignment.rule.is_background_alive(start + Generation::from(generations)),
            )
            .await?;
            self.finish().await
        }
        .await;
        self.set_kernel_rules([self.rule; 2]);
        // Only a GPU can fail here, and nobody then knows what its cells stand for.
        outcome.map_err(|why| match self.gpu() {
            Some(gpu) => gpu.fail(why),
            None => why,
        })?;
        self.budget.record(generations as f64 * cells as f64, self.clock.since(began), slice);
        Ok(generations)
    }

    async fn invert_if(&mut self, is_wanted: bool) -> Result<()> {
        match &mut self.backend {
            Backend::Cpu(engine) if is_wanted => engine.invert(),
            Backend::Gpu(engine) if is_wanted => {
                let mut cells = engine.read(self.size.at(0, 0)).await?;
                cells.invert();
                engine.load(&cells).await?;
            }
            _ => {}
        }
        Ok(())
    }

    fn set_kernel_rules(&mut self, rules: [Rule; 2]) {
        let edges = plain_edges(self.edges);
        match &mut self.backend {
            Backend::Cpu(engine) if engine.rules() != rules => {
                engine.set_rules_and_edges(rules, edges)
            }
            Backend::Gpu(engine) if engine.rules() != rules => {
                engine.set_rules_and_edges(rules, edges)
            }
            _ => {}
        }
    }
}

impl Alignment {
    fn present_phases(self) -> [Rule; 2] {
        [self.phases[self.parity], self.phases[1 - self.parity]]
    }
}
