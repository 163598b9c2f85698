//! Draws a [`Painter`]'s quads on ggez's device.
//!
//! ggez's `InstanceArray` makes new buffers at every flush and has one texture and one blend mode, so
//! this keeps one instance buffer and one pipeline of its own, and hands ggez the finished picture.

mod bloom;
mod parts;

use std::ops::Range;

use ggez::glam::{UVec2, Vec2};
use ggez::graphics::{GraphicsContext, Image};
use wgpu::{BindingResource, Buffer, BufferUsages, CommandEncoder, Device, Queue, TextureView};

use self::bloom::Bloom;
use crate::paint::{Atlas, Painter, Patch, Quad};

/// More than this many quads would not fit in the largest buffer that every GPU allows.
const MAX_QUADS: usize = 1 << 21;

pub(crate) struct Gpu {
    pipeline: wgpu::RenderPipeline,
    bindings: wgpu::BindGroup,
    atlas: TextureView,
    window_size: Buffer,
    quads: Buffer,
    bloom: Bloom,
    canvas: TextureView,
    /// The canvas's bytes, marked as sRGB.
    pub picture: Image,
}

impl Gpu {
    pub(crate) fn new(gfx: &GraphicsContext) -> Self {
        let device = &gfx.wgpu().device;
        let layout = wgpu::VertexBufferLayout {
            array_stride: size_of::<Quad>() as u64,
            step_mode: wgpu::VertexStepMode::Instance,
            attributes: &wgpu::vertex_attr_array![
                0 => Float32x2, 1 => Float32x2, 2 => Float32x2, 3 => Float32x2, 4 => Float32x3,
                5 => Uint32, 6 => Uint16x4, 7 => Unorm8x4, 8 => Unorm8x4,
            ],
        };
        let shader = device.create_shader_module(wgpu::include_wgsl!("quads.wgsl"));
        let pipeline = parts::pipeline(device, &shader, "paint", &[layout]);
        let atlas =
            parts::texture(device, UVec2::splat(Atlas::SIDE), wgpu::TextureFormat::Rg8Unorm);
        let (window_size, sampler) =
            (buffer(device, 16, BufferUsages::UNIFORM), parts::sampler(device));
        let resources = [
            BindingResource::TextureView(&atlas),
            BindingResource::Sampler(&sampler),
            window_size.as_entire_binding(),
        ];
        Self {
            bindings: parts::bind(device, &pipeline, resources),
            pipeline,
            atlas,
            window_size,
            quads: buffer(device, size_of::<Quad>(), BufferUsages::VERTEX),
            bloom: Bloom::new(device),
            canvas: parts::texture(device, UVec2::ONE, parts::FORMAT),
            picture: picture(gfx, UVec2::ONE),
        }
    }

    /// Draws a frame into [`picture`](Self::picture), and returns how many draw calls that took.
    pub(crate) fn draw(
        &mut self,
        gfx: &GraphicsContext,
        painter: &mut Painter,
        size: UVec2,
        has_bloom: bool,
    ) -> usize {
        let (device, queue) = (&gfx.wgpu().device, &gfx.wgpu().queue);
        if size != UVec2::new(self.picture.width(), self.picture.height()) {
            self.resize(gfx, size);
        }
        painter.atlas.patches.drain(..).for_each(|patch| self.patch(queue, &patch));
        // If some must go, it is the scenery and not the menus.
        let dropped = painter.quads().len().saturating_sub(MAX_QUADS);
        let quads = &painter.quads()[dropped..];
        self.upload(device, queue, quads);

        let mut commands = device.create_command_encoder(&Default::default());
        let blooming = if has_bloom { painter.blooming.saturating_sub(dropped) as u32 } else { 0 };
        let mut calls = 0;
        if blooming > 0 {
            calls += self.draw_quads(&mut commands, 0..blooming) + self.bloom.draw(&mut commands);
        }
        calls += self.draw_quads(&mut commands, blooming..quads.len() as u32);
        let [from, to] = [&self.canvas, self.picture.wgpu()].map(|view| view.texture());
        commands.copy_texture_to_texture(from.as_image_copy(), to.as_image_copy(), from.size());
        queue.submit([commands.finish()]);
        calls
    }

    fn draw_quads(&self, commands: &mut CommandEncoder, quads: Range<u32>) -> usize {
        let mut pass = parts::pass(commands, &self.canvas, &self.pipeline, &self.bindings);
        pass.set_vertex_buffer(0, self.quads.slice(..));
        pass.draw(0..4, quads);
        1
    }

    fn resize(&mut self, gfx: &GraphicsContext, size: UVec2) {
        let (device, queue) = (&gfx.wgpu().device, &gfx.wgpu().queue);
        self.canvas = parts::texture(device, size, parts::FORMAT);
        self.picture = picture(gfx, size);
        self.bloom.attach(device, &self.canvas, size);
        queue.write_buffer(
            &self.window_size,
            0,
            bytemuck::cast_slice(&[size.as_vec2(), Vec2::ZERO]),
        );
    }

    fn upload(&mut self, device: &Device, queue: &Queue, quads: &[Quad]) {
        let bytes: &[u8] = bytemuck::cast_slice(quads);
        if bytes.len() as u64 > self.quads.size() {
            self.quads = buffer(device, bytes.len().next_power_of_two(), BufferUsages::VERTEX);
        }
        queue.write_buffer(&self.quads, 0, bytes);
    }

    fn patch(&self, queue: &Queue, Patch { corner, size, texels }: &Patch) {
        let origin = wgpu::Origin3d { x: corner.x, y: corner.y, z: 0 };
        let place = wgpu::TexelCopyTextureInfo { origin, ..self.atlas.texture().as_image_copy() };
        let rows =
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(2 * size.x), ..Default::default() };
        queue.write_texture(place, texels.as_flattened(), rows, parts::extent(*size));
    }
}

fn buffer(device: &Device, bytes: usize, usage: BufferUsages) -> Buffer {
    device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: bytes as u64,
        usage: usage | BufferUsages::COPY_DST,
        mapped_at_creation: false,
    })
}

fn picture(gfx: &GraphicsContext, size: UVec2) -> Image {
    Image::from_color(gfx, size.x, size.y, None)
}
