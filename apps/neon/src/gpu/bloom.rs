//! The passes that make bright things glow.

use ggez::glam::UVec2;
use wgpu::{BindGroup, BindingResource, CommandEncoder, Device, RenderPipeline, TextureView};

use super::parts;

pub(super) struct Bloom {
    pipelines: [RenderPipeline; 4],
    /// What each pipeline reads, and what it draws on.
    stages: Vec<(BindGroup, TextureView)>,
}

impl Bloom {
    pub(super) fn new(device: &Device) -> Self {
        let shader = device.create_shader_module(wgpu::include_wgsl!("bloom.wgsl"));
        let pipelines = ["gather", "blur_across", "blur_down", "add"]
            .map(|stage| parts::pipeline(device, &shader, stage, &[]));
        Self { pipelines, stages: Vec::new() }
    }

    pub(super) fn attach(&mut self, device: &Device, canvas: &TextureView, size: UVec2) {
        let [first, second] = [(); 2].map(|()| parts::texture(device, size / 4, parts::FORMAT));
        let (route, sampler) = ([canvas, &first, &second, &first, canvas], parts::sampler(device));
        let stage = |(pipeline, ends): (_, &[&TextureView])| {
            let reads = [BindingResource::TextureView(ends[0]), BindingResource::Sampler(&sampler)];
            (parts::bind(device, pipeline, reads), ends[1].clone())
        };
        self.stages = self.pipelines.iter().zip(route.windows(2)).map(stage).collect();
    }

    /// Returns how many draw calls it made.
    pub(super) fn draw(&self, commands: &mut CommandEncoder) -> usize {
        for (pipeline, (bindings, target)) in self.pipelines.iter().zip(&self.stages) {
            parts::pass(commands, target, pipeline, bindings).draw(0..3, 0..1);
        }
        self.stages.len()
    }
}
