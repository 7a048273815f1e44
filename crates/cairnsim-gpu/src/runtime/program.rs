//! Joins the WGSL files into one shader module, and finds by reflection which buffers each kernel uses.

use super::layout::shared_structs;
use crate::constants;
use std::collections::HashMap;
use std::sync::OnceLock;
use wgpu::naga::{self, AddressSpace, ArraySize, TypeInner};

/// The values of the `override` constants of `sweep/cone.wgsl`. A kernel is compiled for each variant that is used.
#[derive(Clone, Copy, Default)]
pub(crate) struct Variant {
    pub full_jacobian: bool,
    pub has_rolling: bool,
    pub has_compliance: bool,
    pub updates_impulses: bool,
}

impl Variant {
    const COUNT: usize = 16;

    /// Each constant's name in WGSL, and its value.
    fn constants(self) -> [(&'static str, bool); 4] {
        [
            ("FULL_JACOBIAN", self.full_jacobian),
            ("HAS_ROLLING", self.has_rolling),
            ("HAS_COMPLIANCE", self.has_compliance),
            ("UPDATES_IMPULSES", self.updates_impulses),
        ]
    }

    /// A number below [`Self::COUNT`] that no other variant has.
    fn index(self) -> usize {
        self.constants().iter().fold(0, |bits, &(_, bit)| 2 * bits + usize::from(bit))
    }
}

shared_structs! {
    /// The immediate data of every dispatch. `common.wgsl` describes the fields.
    struct KernelArgs {
        count: u32,
        threads: u32,
        operand: u32,
        mode: u32,
    }
}

/// A buffer that the shaders declare, seen as an array of items.
pub(crate) struct Array {
    /// The size of one item in bytes. A buffer whose type is not a runtime-sized array has a single item.
    pub stride: u64,
    pub is_uniform: bool,
}

/// An entry point of the shader module.
pub(crate) struct Kernel {
    name: String,
    /// The binding numbers of the buffers that it uses.
    pub arrays: Vec<usize>,
    /// The layout and the pipelines are created when they are first needed.
    layout: OnceLock<wgpu::BindGroupLayout>,
    pipelines: [OnceLock<wgpu::ComputePipeline>; Variant::COUNT],
}

/// The shader module, with its buffers by binding number and its kernels.
pub(crate) struct Program {
    module: wgpu::ShaderModule,
    pub arrays: Vec<Array>,
    pub kernels: Vec<Kernel>,
    /// The index of each buffer and each kernel, by name. WGSL keeps both kinds of name distinct.
    numbers: HashMap<String, usize>,
}

/// Parses and validates the WGSL files as one module, after the header of constants. Each buffer gets a binding number,
/// in the order of the declarations. Returns the module and naga's analysis of it, or the compiler's message.
pub(crate) fn parse(sources: &[&str]) -> Result<(naga::Module, naga::valid::ModuleInfo), String> {
    let (mut text, mut numbers) = (constants::header(), 0..);
    for line in sources.iter().flat_map(|file| file.lines()) {
        if line.starts_with("var<storage") || line.starts_with("var<uniform") {
            text.extend(numbers.next().map(|number| format!("@group(0) @binding({number}) ")));
        }
        text.extend([line, "\n"]);
    }
    let module =
        naga::front::wgsl::parse_str(&text).map_err(|error| error.emit_to_string(&text))?;
    let mut validator =
        naga::valid::Validator::new(Default::default(), naga::valid::Capabilities::all());
    let uses = validator.validate(&module).map_err(|error| error.emit_to_string(&text))?;
    Ok((module, uses))
}

impl Program {
    pub fn new(device: &wgpu::Device, sources: &[&str]) -> Result<Self, String> {
        let (module, uses) = parse(sources)?;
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

    /// The index of the buffer or the kernel with this name. A test checks that every name in the crate exists.
    pub fn number(&self, name: &'static str) -> usize {
        self.numbers[name]
    }

    /// The names of the kernels that have not run in any variant.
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
        pipelines[variant.index()].get_or_init(|| {
            let constants = variant.constants().map(|(name, value)| (name, f64::from(value)));
            let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
                label: None,
                bind_group_layouts: &[Some(self.layout(device, kernel))],
                immediate_size: size_of::<KernelArgs>() as u32,
            });
            device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label: Some(name),
                layout: Some(&layout),
                module: &self.module,
                entry_point: Some(name),
                // Workgroup memory need not be zeroed, because every kernel writes it before reading it.
                compilation_options: wgpu::PipelineCompilationOptions {
                    zero_initialize_workgroup_memory: false,
                    constants: &constants,
                },
                cache: None,
            })
        })
    }
}
