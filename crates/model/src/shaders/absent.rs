//! Takes the place of `launch.rs` in a build without wgpu.

use burn::tensor::{Device, Tensor};

use super::Shader;

#[derive(Clone, Debug)]
pub(super) struct Buffer;

pub(crate) fn run_on(_: &Device) -> bool {
    false
}

pub(super) fn buffer<T>(_: T) -> Buffer {
    unreachable!("`run_on` accepts no device")
}

pub(super) fn launch(
    _: Shader,
    _: &[&Buffer],
    _: [usize; 2],
    _: [usize; 4],
    _: [usize; 2],
) -> Tensor<2> {
    unreachable!("`run_on` accepts no device")
}
