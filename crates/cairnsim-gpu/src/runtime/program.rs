//! Joins the WGSL files into one shader module, and finds by reflection which buffers each kernel uses.

use super::layout::shared_structs;
use crate::constants;
use std::collections::HashMap;
use std::sync::OnceLock;
use wgpu::naga::valid::GlobalUse;
use wgpu::naga::{self, AddressSpace, ArraySize, TypeInner};

/// The values of the `override` constants of `common.wgsl`. A kernel is compiled for each variant that is used.
#[derive(Clone, Copy, Default)]
pub(crate) struct Variant {
    pub is_general: bool,
    pub is_convex: bool,
    pub resists: bool,
}

impl Variant {
    const COUNT: usize = 8;

    /// The name and the value of each constant that this `module` uses.
    pub fn constants(self, module: &naga::Module) -> Vec<(&'static str, f64)> {
        let all =
            [("GENERAL", self.is_general), ("CONVEX", self.is_convex), ("RESISTS", self.resists)];
        let is_used =
            |name| module.overrides.iter().any(|(_, it)| it.name.as_deref() == Some(name));
        all.into_iter().filter(|own| is_used(own.0)).map(|(name, is)| (name, is.into())).collect()
    }
}

shared_structs! {
    /// The immediate data of every dispatch. `common.wgsl` describes the fields.
    struct KernelArgs {
        count: u32,
        threads: u32,
        operand: u32,
        mode: u32,
        phase: u32,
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
    /// Those of the storage buffers that it only reads.
    read_only: Vec<usize>,
    /// The number of threads in each of its workgroups.
    pub group_size: usize,
    /// It is made when the kernel first runs.
    compiled: OnceLock<Compiled>,
}

/// A kernel as the device has it.
struct Compiled {
    /// The part of the whole module that the kernel uses.
    module: naga::Module,
    layout: wgpu::BindGroupLayout,
    pipelines: [OnceLock<wgpu::ComputePipeline>; Variant::COUNT],
}

/// The shader module, with its buffers by binding number and its kernels.
pub(crate) struct Program {
    module: naga::Module,
    pub arrays: Vec<Array>,
    pub kernels: Vec<Kernel>,
    /// The index of each buffer and each kernel, by name. WGSL keeps both kinds of name distinct.
    numbers: HashMap<String, usize>,
}

/// The part of a `module` that its kernel with this index uses.
pub(crate) fn extract(module: &naga::Module, kernel: usize) -> naga::Module {
    let mut part = module.clone();
    part.entry_points = vec![part.entry_points.swap_remove(kernel)];
    naga::compact::compact(&mut part, naga::compact::KeepUnused::No);
    part
}

/// Declares the buffers with these binding numbers as read-only. The compiler may then merge and reorder their loads.
fn make_read_only(module: &mut naga::Module, arrays: &[usize]) {
    for (_, global) in module.global_variables.iter_mut() {
        if global.binding.is_some_and(|at| arrays.contains(&(at.binding as usize))) {
            global.space = AddressSpace::Storage { access: naga::StorageAccess::LOAD };
        }
    }
}

/// Whether any part of a type is atomic. A buffer of such a type must be writable.
fn has_atomics(module: &naga::Module, of: naga::Handle<naga::Type>) -> bool {
    match &module.types[of].inner {
        TypeInner::Atomic(_) => true,
        TypeInner::Array { base, .. } => has_atomics(module, *base),
        TypeInner::Struct { members, .. } => members.iter().any(|it| has_atomics(module, it.ty)),
        _ => false,
    }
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
        let mut buffers: Vec<_> =
            module.global_variables.iter().filter(|(_, global)| global.binding.is_some()).collect();
        buffers.sort_unstable_by_key(|(_, global)| global.binding);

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
            let is_only_read = |&k: &usize| {
                let (handle, global) = buffers[k];
                let changes = GlobalUse::WRITE | GlobalUse::ATOMIC;
                !uses.get_entry_point(number)[handle].intersects(changes)
                    && global.space != AddressSpace::Uniform
                    && !has_atomics(&module, global.ty)
            };
            let read_only = (0..buffers.len()).filter(is_used).filter(is_only_read).collect();
            numbers.insert(entry.name.clone(), number);
            kernels.push(Kernel {
                name: entry.name.clone(),
                arrays,
                read_only,
                group_size: entry.workgroup_size[0] as usize,
                compiled: OnceLock::new(),
            });
        }

        let storage =
            |kernel: &Kernel| kernel.arrays.iter().filter(|&&k| !arrays[k].is_uniform).count();
        let needed = kernels.iter().map(storage).max().unwrap_or(0);
        if needed > device.limits().max_storage_buffers_per_shader_stage as usize {
            return Err(format!("they need {needed} buffers at once"));
        }
        Ok(Self { module, arrays, kernels, numbers })
    }

    /// The index of the buffer or the kernel with this name. A test checks that every name in the crate exists.
    pub fn number(&self, name: &'static str) -> usize {
        self.numbers[name]
    }

    /// The names of the kernels that have not run in any variant.
    pub fn idle(&self) -> Vec<String> {
        let idle = self.kernels.iter().filter(|kernel| kernel.compiled.get().is_none());
        idle.map(|kernel| kernel.name.clone()).collect()
    }

    fn compiled(&self, device: &wgpu::Device, kernel: usize) -> &Compiled {
        let Kernel { arrays, read_only, compiled, .. } = &self.kernels[kernel];
        compiled.get_or_init(|| {
            let entry = |&array: &usize| wgpu::BindGroupLayoutEntry {
                binding: array as u32,
                visibility: wgpu::ShaderStages::COMPUTE,
                ty: wgpu::BindingType::Buffer {
                    ty: match self.arrays[array].is_uniform {
                        true => wgpu::BufferBindingType::Uniform,
                        false => wgpu::BufferBindingType::Storage {
                            read_only: read_only.contains(&array),
                        },
                    },
                    has_dynamic_offset: false,
                    min_binding_size: std::num::NonZero::new(self.arrays[array].stride),
                },
                count: None,
            };
            let entries: Vec<_> = arrays.iter().map(entry).collect();
            let layout = device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
                label: None,
                entries: &entries,
            });
            let mut module = extract(&self.module, kernel);
            make_read_only(&mut module, read_only);
            Compiled { module, layout, pipelines: Default::default() }
        })
    }

    pub fn layout(&self, device: &wgpu::Device, kernel: usize) -> &wgpu::BindGroupLayout {
        &self.compiled(device, kernel).layout
    }

    /// The kernel in this `variant`. The driver keeps what it compiles in a cache of its own, from run to run.
    pub fn pipeline(
        &self,
        device: &wgpu::Device,
        kernel: usize,
        variant: Variant,
    ) -> &wgpu::ComputePipeline {
        let (name, Compiled { module, layout, pipelines }) =
            (&self.kernels[kernel].name, self.compiled(device, kernel));
        let constants = variant.constants(module);
        let index = constants.iter().fold(0, |bits, &(_, bit)| 2 * bits + bit as usize);
        pipelines[index].get_or_init(|| {
            let module = device.create_shader_module(wgpu::ShaderModuleDescriptor {
                label: None,
                source: wgpu::ShaderSource::Naga(std::borrow::Cow::Owned(module.clone())),
            });
            let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
                label: None,
                bind_group_layouts: &[Some(layout)],
                immediate_size: size_of::<KernelArgs>() as u32,
            });
            device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label: Some(name),
                layout: Some(&layout),
                module: &module,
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
