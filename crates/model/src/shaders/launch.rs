//! Runs a [`Shader`] on the memory of burn's wgpu tensors.

use burn::tensor::kind::Basic;
use burn::tensor::{BackendPrimitive, DType, Device, Tensor};
use burn_cubecl::cubecl::ir::UIntKind;
use burn_cubecl::cubecl::ir::metadata::Info;
use burn_cubecl::cubecl::prelude::{
    AddressType, BufferIOAttr, CubeCount, CubeDim, CubeKernel, ElemType, ExecutionMode,
    KernelDefinition, KernelId, KernelMetadata, KernelSettings, PrecompiledSource, Scope,
};
use burn_cubecl::cubecl::server::{KernelArguments, MetadataBindingInfo};
use burn_cubecl::kernel::into_contiguous;
use burn_cubecl::ops::numeric::empty_device_contiguous_dtype;
use burn_cubecl::{Cube, tensor::CubeTensor};
use burn_dispatch::DispatchDevice;

use super::Shader;

/// The threads of a workgroup. A small one spreads a single sentence over more of a GPU.
const THREADS: usize = 32;
/// Natively, tensors share buffers, and one buffer cannot be bound both ways at once.
const INPUT_ACCESS: &str = if cfg!(target_family = "wasm") { "read" } else { "read_write" };

pub(super) type Buffer = CubeTensor;

/// Whether `device` is a wgpu one that records no gradients.
pub(crate) fn run_on(device: &Device) -> bool {
    !device.is_autodiff() && matches!(device.as_dispatch(), DispatchDevice::Cube(_))
}

pub(super) fn buffer<const D: usize, K>(tensor: Tensor<D, K>) -> Buffer
where
    K: Basic + BackendPrimitive<Cube, Primitive = CubeTensor>,
{
    into_contiguous(tensor.try_into_primitive::<Cube>().expect("`run_on` chose the device"))
}

/// Binds `inputs`, a new output of `shape`, and `sizes`, in that order. The first count of
/// `threads` is rounded up to whole workgroups.
pub(super) fn launch(
    shader: Shader,
    inputs: &[&Buffer],
    shape: [usize; 2],
    sizes: [usize; 4],
    threads: [usize; 2],
) -> Tensor<2> {
    let (client, device) = (&inputs[0].client, inputs[0].device.clone());
    let output = empty_device_contiguous_dtype(client.clone(), device, shape.into(), DType::F32);
    let bind = |arguments: KernelArguments, input: &&Buffer| {
        arguments.with_buffer_io(input.handle.clone().binding(), BufferIOAttr::ReadOnly)
    };
    let sizes: [u64; 2] = bytemuck::cast(sizes.map(|size| size as u32));
    let arguments = (inputs.iter().fold(KernelArguments::new(), bind))
        .with_buffer_io(output.handle.clone().binding(), BufferIOAttr::WriteOnly)
        .with_info(MetadataBindingInfo::custom(sizes.into()));
    let groups = CubeCount::Static(threads[0].div_ceil(THREADS) as u32, threads[1] as u32, 1);
    client.launch(Box::new(shader), groups, arguments);
    Tensor::from_primitive::<Cube>(output)
}

impl Shader {
    fn wgsl(&self) -> String {
        let Self { template, repeats, lanes } = *self;
        let (part, total) = if lanes == 1 { ("f32", "x") } else { ("vec4f", "dot(x, vec4f(1))") };
        let mut lines = vec![
            format!("const THREADS = {THREADS}u;"),
            format!("const REPEATS = {repeats}u;"),
            format!("const LANES = {lanes}u;"),
            format!("alias Part = {part};"),
            format!("fn total(x: Part) -> f32 {{ return {total}; }}"),
        ];
        for line in template.replace("INPUT", INPUT_ACCESS).lines() {
            let copies = if line.contains('$') { repeats } else { 1 };
            lines.extend((0..copies).map(|n| line.replace('$', &n.to_string())));
        }
        lines.join("\n")
    }
}

impl KernelMetadata for Shader {
    fn id(&self) -> KernelId {
        // Every loop ends, so none needs the counter that the checked mode adds.
        KernelId::new::<Self>().info(*self).mode(ExecutionMode::Unchecked)
    }

    fn address_type(&self) -> ElemType {
        UIntKind::U32.into()
    }
}

impl CubeKernel for Shader {
    /// Empty, since the source is given.
    fn define(&self) -> KernelDefinition {
        let group = CubeDim::new_1d(THREADS as u32).0;
        let settings = KernelSettings::new(group, ExecutionMode::Unchecked, AddressType::U32);
        KernelDefinition { body: Scope::root(settings.clone()), settings, info: Info::default() }
    }

    fn source(&self) -> Option<PrecompiledSource> {
        let entrypoint_name = "main".into();
        Some(PrecompiledSource { source: self.wgsl(), entrypoint_name, lang: "wgsl" })
    }
}
