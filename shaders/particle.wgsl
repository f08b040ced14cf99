// A particle's motion has a closed form, so the CPU does nothing for it between its birth and its death.

// How far a unit of first speed, and a unit of acceleration, have taken it. Slight drag needs the series.
fn particle_reach(age: f32, drag: f32) -> vec2f {
    let slowing = drag * age;

    if slowing > 0.05 {
        let coasted = (1.0 - exp(-slowing)) / drag;
        return vec2f(coasted, (age - coasted) / drag);
    }
    return vec2f(age, age * age / 2.0) * (1.0 - slowing / vec2f(2.0, 3.0));
}

// A corner's offset from the particle's centre, with y down.
fn particle_corner(uv: vec2f, size: vec2f, angle: f32) -> vec2f {
    let corner = (uv - 0.5) * size;
    let turn = vec2f(cos(angle), sin(angle));
    return corner.x * turn + corner.y * vec2f(-turn.y, turn.x);
}

// The column and row of the sheet's cell that shows after a share of its life.
fn particle_cell(grid: vec2f, share: f32) -> vec2f {
    let cell = min(floor(share * grid.x * grid.y), grid.x * grid.y - 1.0);
    let row = floor((cell + 0.5) / grid.x);
    return vec2f(cell - row * grid.x, row);
}
