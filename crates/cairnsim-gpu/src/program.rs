//! The kernels, and the buffers that each of them uses.

use std::collections::HashMap;
use std::sync::OnceLock;
use wgpu::naga::{self, AddressSpace, ArraySize, TypeInner};

const SOURCES: [&str; 16] = [
    include_str!("kernels/common.wgsl"),
    include_str!("kernels/scan.wgsl"),
    include_str!("kernels/cone.wgsl"),
    include_str!("kernels/sweep.wgsl"),
    include_str!("kernels/machines.wgsl"),
    include_str!("kernels/bodies.wgsl"),
    include_str!("kernels/grid.wgsl"),
    include_str!("kernels/walls.wgsl"),
    include_str!("kernels/contacts.wgsl"),
    include_str!("kernels/colour.wgsl"),
    include_str!("kernels/blocks.wgsl"),
    include_str!("kernels/tally.wgsl"),
    include_str!("kernels/impacts.wgsl"),
    include_str!("kernels/loads.wgsl"),
    include_str!("kernels/overlap.wgsl"),
    include_str!("kernels/outlets.wgsl"),
];

const OVERRIDES: [&str; 3] = ["LEVERED", "COUPLES", "RELAXES"];

/// The value of each of the [`OVERRIDES`].
pub(crate) type Variant = [bool; OVERRIDES.len()];

/// A buffer that the kernels declare.
pub(crate) struct Array {
    /// Bytes in one item. What is no array of open length is its own only item.
    pub stride: u64,
    pub is_uniform: bool,
}

pub(crate) struct Kernel {
    name: String,
    /// The numbers of its arrays.
    pub arrays: Vec<usize>,
    /// These are made when it first runs.
    layout: OnceLock<wgpu::BindGroupLayout>,
    pipelines: [OnceLock<wgpu::ComputePipeline>; 1 << OVERRIDES.len()],
}

pub(crate) struct Program {
    module: wgpu::ShaderModule,
    pub arrays: Vec<Array>,
    pub kernels: Vec<Kernel>,
    /// Of arrays and of kernels, which WGSL keeps in one space of names.
    numbers: HashMap<String, usize>,
}

/// All the kernels as one module, with the buffers numbered in the order of their declarations.
fn source() -> String {
    let (mut text, mut numbers) = (String::new(), 0..);
    for line in SOURCES.iter().flat_map(|file| file.lines()) {
        if line.starts_with("var<storage") || line.starts_with("var<uniform") {
            text.extend(numbers.next().map(|number| format!("@group(0) @binding({number}) ")));
        }
        text.extend([line, "\n"]);
    }
    text
}

impl Program {
    pub fn new(device: &wgpu::Device) -> Result<Self, String> {
        let text = source();
        let module =
            naga::front::wgsl::parse_str(&text).map_err(|error| error.emit_to_string(&text))?;
        let mut validator =
            naga::valid::Validator::new(Default::default(), naga::valid::Capabilities::all());
        let uses = validator.validate(&module).map_err(|error| error.emit_to_string(&text))?;
        let buffers: Vec<_> =
            module.global_variables.iter().filter(|(_, global)| global.binding.is_some()).collect();

        let (mut arrays, mut numbers) = (Vec::new(), HashMap::new());
        for (_, global) in &buffers {
            let stride = match &module.types[global.ty].inner {
                TypeInner::Array { stride, size: ArraySize::Dynamic, .. } => *stride,
                whole => whole.size(module.to_ctx()),
            };
            numbers.insert(global.name.clone().unwrap_or_default(), arrays.len());
            arrays.push(Array {
                stride: stride.into(),
                is_uniform: global.space == AddressSpace::Uniform,
            });
        }
        let mut kernels = Vec::new();
        for (number, entry) in module.entry_points.iter().enumerate() {
            let is_used = |&k: &usize| !uses.get_entry_point(number)[buffers[k].0].is_empty();
            let arrays = (0..buffers.len()).filter(is_used).collect();
            numbers.insert(entry.name.clone(), number);
            kernels.push(Kernel {
                name: entry.name.clone(),
                arrays,
                layout: OnceLock::new(),
                pipelines: Default::default(),
            });
        }

        let needed = kernels.iter().map(|kernel| kernel.arrays.len()).max().unwrap_or(0);
        if needed > device.limits().max_storage_buffers_per_shader_stage as usize {
            return Err(format!("they need {needed} buffers at once"));
        }
        let module = device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: None,
            source: wgpu::ShaderSource::Naga(std::borrow::Cow::Owned(module)),
        });
        Ok(Self { module, arrays, kernels, numbers })
    }

    /// Of an array or a kernel.
    pub fn number(&self, name: &'static str) -> usize {
        self.numbers[name]
    }

    /// The kernels that have not run in any variant.
    pub fn idle(&self) -> Vec<String> {
        let idle = self.kernels.iter().filter(|kernel| kernel.layout.get().is_none());
        idle.map(|kernel| kernel.name.clone()).collect()
    }

    pub fn layout(&self, device: &wgpu::Device, kernel: usize) -> &wgpu::BindGroupLayout {
        let Kernel { arrays, layout, .. } = &self.kernels[kernel];
        layout.get_or_init(|| {
            let entry = |&array: &usize| wgpu::BindGroupLayoutEntry {
                binding: array as u32,
                visibility: wgpu::ShaderStages::COMPUTE,
                ty: wgpu::BindingType::Buffer {
                    ty: match self.arrays[array].is_uniform {
                        true => wgpu::BufferBindingType::Uniform,
                        false => wgpu::BufferBindingType::Storage { read_only: false },
                    },
                    has_dynamic_offset: false,
                    min_binding_size: std::num::NonZero::new(self.arrays[array].stride),
                },
                count: None,
            };
            let entries: Vec<_> = arrays.iter().map(entry).collect();
            device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
                label: None,
                entries: &entries,
            })
        })
    }

    pub fn pipeline(
        &self,
        device: &wgpu::Device,
        kernel: usize,
        variant: Variant,
    ) -> &wgpu::ComputePipeline {
        let Kernel { name, pipelines, .. } = &self.kernels[kernel];
        pipelines[variant.iter().fold(0, |bits, &bit| 2 * bits + usize::from(bit))].get_or_init(
            || {
                let constants: Vec<_> = OVERRIDES.into_iter().zip(variant.map(f64::from)).collect();
                let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
                    label: None,
                    bind_group_layouts: &[Some(self.layout(device, kernel))],
                    immediate_size: 16,
                });
                device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                    label: Some(name),
                    layout: Some(&layout),
                    module: &self.module,
                    entry_point: Some(name),
                    // Every kernel writes what its group shares before it reads it.
                    compilation_options: wgpu::PipelineCompilationOptions {
                        zero_initialize_workgroup_memory: false,
                        constants: &constants,
                    },
                    cache: None,
                })
            },
        )
    }
}
