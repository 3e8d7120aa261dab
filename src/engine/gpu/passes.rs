//! Submits the dispatches that [`Planner`] plans.

use super::{
    board::{Board, RuleData},
    pipelines::{self, Pipelines},
    plan::{Dispatch, Plan, Planner},
    source::Program,
};
use crate::{error::Result, gpu::Gpu};

/// All that stepping one world needs.
pub(super) struct KernelSet {
    pub(super) planner: Planner,
    /// Holds the tally's program, and all of [`Planner::programs`].
    pub(super) pipelines: Pipelines,
}

impl KernelSet {
    /// Compiles what the planner needs, and checks none of it.
    pub(super) async fn compile(gpu: &Gpu, planner: Planner) -> Result<Self> {
        let mut programs = planner.programs();
        programs.push(Program::Tally);
        Ok(Self { planner, pipelines: pipelines::compile(gpu, &programs).await? })
    }
}

impl Board {
    /// Queues what [`Planner::plan`] makes of the same arguments, and does not wait for it.
    pub(super) async fn submit(
        &mut self,
        gpu: &Gpu,
        kernels: &KernelSet,
        generations: u64,
        most_updates: u64,
    ) -> Result<Plan> {
        let rule = kernels.planner.rule();
        self.rule_data.take_if(|data| data.rule != rule);
        if !rule.describe().has_circuit && self.rule_data.is_none() {
            let size = self.size;
            self.rule_data = Some(gpu.with_error_scope(|| RuleData::new(gpu, rule, size)).await?);
        }
        let plan = kernels.planner.plan(&mut self.progress, generations, most_updates);
        let submit_all = || {
            // A write to the queue lands before the whole of the next submission, so each job
            // needs a submission of its own.
            for batch in plan.dispatches.chunk_by(|a, b| a.job == b.job) {
                self.submit_batch(gpu, &kernels.pipelines, batch);
            }
        };
        gpu.with_error_scope(submit_all).await?;
        Ok(plan)
    }

    /// Submits dispatches that share a job, and then the tally's.
    fn submit_batch(&mut self, gpu: &Gpu, pipelines: &Pipelines, batch: &[Dispatch]) {
        gpu.queue.write_buffer(&self.job, 0, bytemuck::bytes_of(&batch[0].job));
        let submission = gpu.submit("step", |encoder| {
            let descriptor =
                wgpu::ComputePassDescriptor { label: Some("step"), ..Default::default() };
            let mut pass = encoder.begin_compute_pass(&descriptor);
            for run in batch.chunk_by(|a, b| a.program == b.program) {
                pass.set_pipeline(&pipelines[&run[0].program]);
                if let Some(data) = &self.rule_data
                    && run[0].program.takes_rule_data()
                {
                    pass.set_bind_group(1, &data.bindings, &[]);
                }
                for dispatch in run {
                    let side = &self.sides[dispatch.side];
                    let bindings = if dispatch.is_survey() { &side.survey } else { &side.step };
                    pass.set_bind_group(0, bindings, &[]);
                    let [across, down] = dispatch.workgroups;
                    pass.dispatch_workgroups(across, down, 1);
                }
            }
            // With the bindings of the last dispatch, neither texture changes its role.
            let last_side = &self.sides[batch[batch.len() - 1].side];
            pass.set_pipeline(&pipelines[&Program::Tally]);
            pass.set_bind_group(0, &last_side.step, &[]);
            pass.dispatch_workgroups(1, 1, 1);
        });
        let steps = batch.iter().filter(|dispatch| !dispatch.is_survey()).count();
        self.tally.expect(steps + 1);
        self.last_submission = Some(submission);
    }
}
