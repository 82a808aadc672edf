//! Where the network runs, and in what numbers.

use burn::tensor::Device;

use crate::{ModelError, shaders};

/// What a user can ask for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Backend {
    /// A real GPU if there is one, and never a software adapter; else the CPU.
    #[default]
    Auto,
    /// Any wgpu adapter.
    Gpu,
    Cpu,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Precision {
    /// Int8 products on the CPU. It cannot train.
    Int8,
    Float,
    /// Bfloat16 products over f32 weights and sums, for training on a large GPU.
    Mixed,
}

#[derive(Clone, Debug)]
pub struct Compute {
    pub device: Device,
    pub precision: Precision,
}

impl Compute {
    pub fn cpu() -> Self {
        Self { device: Device::flex(), precision: Precision::Int8 }
    }

    /// Whether this is inference on wgpu, which has kernels of its own.
    pub(crate) fn uses_shaders(&self) -> bool {
        self.precision == Precision::Float && shaders::run_on(&self.device)
    }

    pub async fn open(backend: Backend) -> Result<Self, ModelError> {
        match backend {
            Backend::Cpu => Ok(Self::cpu()),
            Backend::Gpu => Self::gpu(true).await,
            Backend::Auto => Ok(Self::gpu(false).await.unwrap_or_else(|_| Self::cpu())),
        }
    }

    #[cfg(feature = "gpu")]
    async fn gpu(accept_software: bool) -> Result<Self, ModelError> {
        use burn::tensor::wgpu::wgpu::DeviceType;
        use std::sync::OnceLock;

        // wgpu's runtime can be set up only once in a process.
        static OPENED: OnceLock<(Device, bool)> = OnceLock::new();
        let (device, software) = match OPENED.get() {
            Some(opened) => opened,
            None => {
                let opened = Device::wgpu_options().init_with_setup_async().await;
                let (device, setup) = opened.map_err(|e| ModelError::NoGpu(e.to_string()))?;
                let software = setup.adapter.get_info().device_type == DeviceType::Cpu;
                OPENED.get_or_init(|| (device, software))
            }
        };
        match *software && !accept_software {
            true => Err(ModelError::NoGpu("the only adapter is a software one".into())),
            false => Ok(Self { device: device.clone(), precision: Precision::Float }),
        }
    }

    #[cfg(not(feature = "gpu"))]
    async fn gpu(_accept_software: bool) -> Result<Self, ModelError> {
        Err(ModelError::NoGpu("this build has no GPU support".into()))
    }
}
