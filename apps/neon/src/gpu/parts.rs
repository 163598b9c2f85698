//! wgpu's descriptors, with the choices that every pass here shares.

use ggez::glam::UVec2;
use wgpu::{
    BindGroup, BindingResource, CommandEncoder, Device, RenderPass, RenderPipeline, ShaderModule,
    TextureFormat, TextureUsages, TextureView, VertexBufferLayout,
};

/// Not an sRGB format, so that "black at 55%" and thin text blend as they do in a design tool.
pub(super) const FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;

pub(super) fn extent(size: UVec2) -> wgpu::Extent3d {
    wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 }
}

pub(super) fn texture(device: &Device, size: UVec2, format: TextureFormat) -> TextureView {
    let descriptor = wgpu::TextureDescriptor {
        label: None,
        size: extent(size.max(UVec2::ONE)),
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: TextureUsages::RENDER_ATTACHMENT
            | TextureUsages::TEXTURE_BINDING
            | TextureUsages::COPY_SRC
            | TextureUsages::COPY_DST,
        view_formats: &[],
    };
    device.create_texture(&descriptor).create_view(&Default::default())
}

pub(super) fn sampler(device: &Device) -> wgpu::Sampler {
    device.create_sampler(&wgpu::SamplerDescriptor {
        mag_filter: wgpu::FilterMode::Linear,
        min_filter: wgpu::FilterMode::Linear,
        ..Default::default()
    })
}

/// A pipeline from a shader's `place` and one of its fragment functions.
pub(super) fn pipeline(
    device: &Device,
    module: &ShaderModule,
    fragment: &str,
    buffers: &[VertexBufferLayout<'_>],
) -> RenderPipeline {
    let blend = Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some(fragment),
        layout: None,
        vertex: wgpu::VertexState {
            module,
            entry_point: Some("place"),
            compilation_options: Default::default(),
            buffers,
        },
        primitive: wgpu::PrimitiveState {
            topology: wgpu::PrimitiveTopology::TriangleStrip,
            ..Default::default()
        },
        depth_stencil: None,
        multisample: Default::default(),
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: Some(fragment),
            compilation_options: Default::default(),
            targets: &[Some(wgpu::ColorTargetState { blend, ..FORMAT.into() })],
        }),
        multiview_mask: None,
        cache: None,
    })
}

/// Binds resources to a pipeline, numbered from 0.
pub(super) fn bind<'a>(
    device: &Device,
    pipeline: &RenderPipeline,
    resources: impl IntoIterator<Item = BindingResource<'a>>,
) -> BindGroup {
    let entry = |(binding, resource)| wgpu::BindGroupEntry { binding, resource };
    device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout: &pipeline.get_bind_group_layout(0),
        entries: &(0..).zip(resources).map(entry).collect::<Vec<_>>(),
    })
}

/// A pass that draws over what a texture holds.
pub(super) fn pass<'a>(
    commands: &'a mut CommandEncoder,
    view: &TextureView,
    pipeline: &RenderPipeline,
    bindings: &BindGroup,
) -> RenderPass<'a> {
    let ops = wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store };
    let target =
        wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops };
    let mut pass = commands.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(target)],
        ..Default::default()
    });
    pass.set_pipeline(pipeline);
    pass.set_bind_group(0, bindings, &[]);
    pass
}
