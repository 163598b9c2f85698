// Every shape of a frame. `paint/quad.rs` has the meaning of each field.

const BOX = 0u;
const GLOW = 1u;
const SECTOR = 2u;
const IMAGE = 3u;
const OUTLINE = 4u;
const VIGNETTE = 5u;

// The distance that a silhouette's first channel spans, as a share of half its stencil.
const OUTLINE_DEPTH = 4.0 / 15.0;
// The points over which a scrolling area fades at each end.
const FADE = 14.0;

@group(0) @binding(0) var atlas: texture_2d<f32>;
@group(0) @binding(1) var smoothly: sampler;
@group(0) @binding(2) var<uniform> window: vec4<f32>;

struct Quad {
    @location(0) center: vec2<f32>,
    @location(1) half: vec2<f32>,
    @location(2) heading: vec2<f32>,
    @location(3) round_and_stroke: vec2<f32>,
    @location(4) clip_and_scale: vec3<f32>,
    @location(5) kind: u32,
    @location(6) stencil: vec4<u32>,
    @location(7) fill: vec4<f32>,
    @location(8) edge: vec4<f32>,
}

// Lengths are in pixels from here on.
struct Point {
    @builtin(position) position: vec4<f32>,
    @location(0) local: vec2<f32>,
    @location(1) texel: vec2<f32>,
    @location(2) @interpolate(flat) half_round_stroke: vec4<f32>,
    @location(3) @interpolate(flat) clip_and_scale: vec3<f32>,
    @location(4) @interpolate(flat) kind: u32,
    @location(5) @interpolate(flat) fill: vec4<f32>,
    @location(6) @interpolate(flat) edge: vec4<f32>,
}

@vertex
fn place(@builtin(vertex_index) index: u32, quad: Quad) -> Point {
    let scale = quad.clip_and_scale.z;
    let half = quad.half * scale;
    let round = quad.round_and_stroke.x * select(1.0, scale, quad.kind <= GLOW);
    let stroke = max(quad.round_and_stroke.y * scale, 1.0);
    let margin = select(select(0.0, 1.0, quad.kind <= SECTOR), stroke, quad.kind == GLOW);

    let corner = vec2(f32(index & 1u), f32(index >> 1u));
    let local = (corner * 2.0 - 1.0) * (half + margin);
    let pixel = quad.center + local.x * quad.heading + local.y * vec2(-quad.heading.y, quad.heading.x);
    let stencil = vec4<f32>(quad.stencil);
    return Point(
        vec4((pixel / window.xy * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0),
        local,
        mix(stencil.xy, stencil.zw, corner),
        vec4(half, round, stroke),
        quad.clip_and_scale,
        quad.kind,
        quad.fill,
        quad.edge,
    );
}

fn outside_box(at: vec2<f32>, half: vec2<f32>, round: f32) -> f32 {
    let past = abs(at) - half + round;
    return length(max(past, vec2(0.0))) + min(max(past.x, past.y), 0.0) - round;
}

fn outside_sector(at: vec2<f32>, radius: f32, half_angle: f32) -> f32 {
    let past_rim = length(at) - radius;
    if half_angle > 3.14 {
        return past_rim;
    }
    let side = vec2(cos(half_angle), sin(half_angle));
    let folded = vec2(at.x, abs(at.y));
    let from_side = distance(folded, side * clamp(dot(folded, side), 0.0, radius));
    return max(past_rim, from_side * sign(side.x * folded.y - side.y * folded.x));
}

fn look_up(texel: vec2<f32>) -> vec4<f32> {
    return textureSampleLevel(atlas, smoothly, texel / vec2<f32>(textureDimensions(atlas)), 0.0);
}

fn over(top: vec4<f32>, bottom: vec4<f32>) -> vec4<f32> {
    return top + bottom * (1.0 - top.a);
}

fn bordered(outside: f32, stroke: f32, fill: vec4<f32>, edge: vec4<f32>) -> vec4<f32> {
    return over(edge * saturate(outside + stroke + 0.5), fill) * saturate(0.5 - outside);
}

fn shade(point: Point) -> vec4<f32> {
    let half = point.half_round_stroke.xy;
    let round = point.half_round_stroke.z;
    let stroke = point.half_round_stroke.w;
    switch point.kind {
        case BOX: {
            return bordered(outside_box(point.local, half, round), stroke, point.fill, point.edge);
        }
        case GLOW: {
            let near = saturate(1.0 - abs(outside_box(point.local, half, round)) / stroke);
            return point.edge * near * near * near;
        }
        case SECTOR: {
            let out = dot(point.local, point.local) / (half.x * half.x);
            let fill = point.fill * mix(0.15, 1.0, saturate(out * out));
            return bordered(outside_sector(point.local, half.x, round), stroke, fill, point.edge);
        }
        case IMAGE: {
            return point.fill * look_up(point.texel).r;
        }
        case OUTLINE: {
            let field = look_up(point.texel);
            let away = (1.0 - field.r) * OUTLINE_DEPTH * half.x;
            let line = saturate(stroke * 0.5 - away + 0.5) * saturate(field.r * 16.0);
            return over(point.edge * line, point.fill * field.g);
        }
        case VIGNETTE, default: {
            return point.fill * smoothstep(round, 1.42, length(point.local / half));
        }
    }
}

@fragment
fn paint(point: Point) -> @location(0) vec4<f32> {
    let rows = point.clip_and_scale.xy;
    let inside = min(point.position.y - rows.x, rows.y - point.position.y);
    return shade(point) * saturate(inside / (FADE * point.clip_and_scale.z));
}
