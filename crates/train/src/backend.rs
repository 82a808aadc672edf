//! Where training runs.

use anyhow::Result;
use corrigo_model::{Backend, Compute, Precision};

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub enum TrainingBackend {
    /// wgpu on a real GPU, else the CPU
    Auto,
    /// wgpu on any adapter
    Gpu,
    Cpu,
    /// LibTorch on an NVIDIA GPU, in mixed precision
    #[cfg(feature = "libtorch")]
    Cuda,
    /// LibTorch on the CPU, in mixed precision
    #[cfg(feature = "libtorch")]
    TorchCpu,
}

impl TrainingBackend {
    /// The device as inference uses it.
    #[cfg_attr(feature = "libtorch", expect(deprecated))]
    pub(crate) fn open(self) -> Result<Compute> {
        #[cfg(feature = "libtorch")]
        let mixed = |device| Ok(Compute { device, precision: Precision::Mixed });
        let backend = match self {
            Self::Auto => Backend::Auto,
            Self::Gpu => Backend::Gpu,
            Self::Cpu => Backend::Cpu,
            #[cfg(feature = "libtorch")]
            Self::Cuda => return mixed(burn::tensor::Device::libtorch_cuda(0)),
            #[cfg(feature = "libtorch")]
            Self::TorchCpu => return mixed(burn::tensor::Device::libtorch()),
        };
        Ok(pollster::block_on(Compute::open(backend))?)
    }
}

pub(crate) fn for_training(compute: &Compute) -> Compute {
    let precision = match compute.precision {
        Precision::Int8 => Precision::Float,
        other => other,
    };
    Compute { device: compute.device.clone().autodiff(), precision }
}
