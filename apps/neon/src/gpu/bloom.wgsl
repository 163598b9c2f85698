// The bright parts of a frame, at a quarter of its size, blurred and added back.

const THRESHOLD = 0.3;
const STRENGTH = 0.9;

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var smoothly: sampler;

struct Point {
    @builtin(position) position: vec4<f32>,
    @location(0) uv: vec2<f32>,
}

// One triangle that covers the target.
@vertex
fn place(@builtin(vertex_index) index: u32) -> Point {
    let uv = vec2(f32(index & 1u), f32(index >> 1u)) * 2.0;
    return Point(vec4(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0, 0.0, 1.0), uv);
}

fn tap(point: Point, texels: vec2<f32>) -> vec3<f32> {
    let uv = point.uv + texels / vec2<f32>(textureDimensions(source));
    return textureSampleLevel(source, smoothly, uv, 0.0).rgb;
}

fn bright(point: Point, texels: vec2<f32>) -> vec3<f32> {
    let color = tap(point, texels);
    return color * smoothstep(THRESHOLD, 1.0, max(color.r, max(color.g, color.b)));
}

@fragment
fn gather(point: Point) -> @location(0) vec4<f32> {
    let sum = bright(point, vec2(-1.0, -1.0)) + bright(point, vec2(1.0, -1.0))
        + bright(point, vec2(-1.0, 1.0)) + bright(point, vec2(1.0, 1.0));
    return vec4(sum / 4.0, 1.0);
}

// Each tap falls between two texels, and so weighs both.
fn blur(point: Point, axis: vec2<f32>) -> vec4<f32> {
    let near = tap(point, axis * 1.4) + tap(point, axis * -1.4);
    let middle = tap(point, axis * 3.4) + tap(point, axis * -3.4);
    let far = tap(point, axis * 5.4) + tap(point, axis * -5.4);
    return vec4(tap(point, vec2(0.0)) * 0.16 + near * 0.25 + middle * 0.12 + far * 0.05, 1.0);
}

@fragment
fn blur_across(point: Point) -> @location(0) vec4<f32> {
    return blur(point, vec2(1.0, 0.0));
}

@fragment
fn blur_down(point: Point) -> @location(0) vec4<f32> {
    return blur(point, vec2(0.0, 1.0));
}

@fragment
fn add(point: Point) -> @location(0) vec4<f32> {
    // Levelled off, or a crowd would wash out its own outlines.
    let light = tap(point, vec2(0.0));
    return vec4(light * STRENGTH / (1.0 + 6.0 * max(light.r, max(light.g, light.b))), 0.0);
}
