use super::Effects;
use crate::collections::handle;
use crate::math::Vec4;
use crate::scene::BufferId;

/// The largest buffer, and the most workgroups along one side, that every GPU allows.
const MOST_BYTES: u64 = 128 << 20;
const MOST_WORKGROUPS: u32 = 65_535;

handle! {
    /// A running [`ComputeShader`].
    ComputeId
}

/// WGSL that keeps buffers up to date on the GPU. [`wgsl!`](crate::wgsl) makes one from code that has
/// a `@compute` entry point.
///
/// Each entry point runs once for every item. One named `start` runs only at the beginning; the others
/// run in the order written, whenever the world moves. Each `var<storage, read_write>` is a buffer,
/// and an array with no length gets one element for each item. A read-only `NAME_before` holds `NAME`
/// as it was before this round. The code can read `effect.{count, time, dt, wind, parameters}`, and
/// call `random(seed)` and `random3(seed)`.
///
/// ```
/// use crescent::prelude::*;
///
/// const RISE: ComputeShader = wgsl!(
///     "var<storage, read_write> places: array<vec3f>;
///
///     @compute @workgroup_size(64)
///     fn start(@builtin(global_invocation_id) id: vec3u) {
///         places[id.x] = random3(id.x) * 4.0 - 2.0;
///     }
///
///     @compute @workgroup_size(64)
///     fn rise(@builtin(global_invocation_id) id: vec3u) {
///         places[id.x].y += effect.dt;
///     }"
/// );
/// const DRAW: MaterialShader = wgsl!(
///     "var<storage> places: array<vec3f>;
///
///     fn vertex(in: Vertex) -> Vertex {
///         var out = in;
///         out.position += places[in.copy];
///         return out;
///     }"
/// );
///
/// fn add_bubbles(cx: &mut Context, mesh: MeshId) {
///     let bubbles = cx.effects().add_compute(RISE, 500);
///     let places = cx.effects().buffer(bubbles, "places");
///     let material = Material::default().shader(DRAW).buffer(places).copies(500);
///     let material = cx.scene().add_material(material);
///     cx.scene().spawn(mesh, material, Vec3::ZERO);
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ComputeShader {
    pub(crate) source: &'static str,
    pub(crate) bindings: &'static [Binding],
    /// Each entry point's name and workgroup size.
    pub(crate) kernels: &'static [(&'static str, u32)],
    /// Whether the game plays without it, on a GPU that has no compute shaders.
    pub(crate) is_optional: bool,
}

/// A `var<storage>`: its name, its bytes before the items and for each item, and the index of the
/// binding that it is the earlier copy of.
type Binding = (&'static str, u32, u32, Option<usize>);

impl ComputeShader {
    #[doc(hidden)]
    pub const fn new(
        source: &'static str,
        bindings: &'static [Binding],
        kernels: &'static [(&'static str, u32)],
        is_optional: bool,
    ) -> Self {
        Self { source, bindings, kernels, is_optional }
    }
}

pub(crate) struct Program {
    pub shader: ComputeShader,
    #[cfg(draws)]
    pub count: u32,
    /// One for each of the shader's bindings.
    pub buffers: Vec<BufferId>,
    pub parameters: [Vec4; 4],
    /// When it was added, by the world's clock.
    #[cfg(draws)]
    pub began: f64,
}

/// What the game knows of a buffer.
pub(crate) struct Contents {
    pub bytes: u64,
    /// Kept, so that a new device can be given it too.
    pub written: Vec<f32>,
    /// Counts changes to `written`.
    pub revision: u32,
}

impl Effects {
    /// The world's part of [`Effects::add_compute`].
    pub(crate) fn add_program(&mut self, shader: ComputeShader, count: u32) -> ComputeId {
        // The last workgroup runs past `count`, so it is given room of its own to write in.
        let padded =
            |&(_, size): &(&str, u32)| u64::from(count.max(1)).next_multiple_of(size.into());
        let items = shader.kernels.iter().map(padded).max().unwrap_or(1);
        let bytes = |&(_, fixed, each, _): &Binding| u64::from(fixed) + u64::from(each) * items;
        if shader.bindings.iter().any(|binding| bytes(binding) > MOST_BYTES)
            || shader.kernels.iter().any(|(_, size)| count.div_ceil(*size) > MOST_WORKGROUPS)
        {
            self.outbox.warn("Effects::add_compute did nothing: a buffer would pass 128 MiB, or an entry point 65,535 workgroups; lower the count");
            return ComputeId::default();
        }
        let contents =
            |binding| Contents { bytes: bytes(binding), written: Vec::new(), revision: 0 };
        let buffers = shader.bindings.iter().map(|binding| self.buffers.insert(contents(binding)));
        let (buffers, parameters) = (buffers.collect(), [Vec4::ZERO; 4]);
        self.programs.insert(Program {
            shader,
            #[cfg(draws)]
            count,
            buffers,
            parameters,
            #[cfg(draws)]
            began: self.now,
        })
    }

    /// Sets the numbers that the shader reads as `effect.parameters`.
    pub fn set_parameters(&mut self, compute: ComputeId, parameters: [Vec4; 4]) {
        if self.accepts(parameters.iter().all(|numbers| numbers.is_finite()), "set_parameters")
            && let Some(program) = self.programs.get_mut(compute)
        {
            program.parameters = parameters;
        }
    }

    /// The buffer behind the `var<storage>` of this name, for [`Material::buffer`](crate::scene::Material::buffer).
    pub fn buffer(&self, compute: ComputeId, name: &str) -> BufferId {
        let Some(program) = self.programs.get(compute) else { return BufferId::default() };
        let index = program.shader.bindings.iter().position(|(known, ..)| *known == name);
        if index.is_none() {
            self.outbox.warn(&format!(
                "Effects::buffer: the compute shader has no var<storage> named \"{name}\"; check the spelling"
            ));
        }
        index.map_or_else(BufferId::default, |index| program.buffers[index])
    }

    /// Overwrites the start of a buffer before the shader next runs. Mind WGSL's layout: a `vec3f` in
    /// an array takes four numbers.
    pub fn write_buffer(&mut self, buffer: BufferId, numbers: &[f32]) {
        let finite = self.accepts(numbers.iter().all(|number| number.is_finite()), "write_buffer");
        let Some(contents) = self.buffers.get_mut(buffer).filter(|_| finite) else { return };
        if size_of_val(numbers) as u64 > contents.bytes {
            return self.outbox.warn("Effects::write_buffer did nothing: the numbers do not fit; raise the count given to add_compute");
        }
        numbers.clone_into(&mut contents.written);
        contents.revision += 1;
    }

    /// Stops a compute shader and frees its buffers.
    pub fn remove_compute(&mut self, compute: ComputeId) {
        for buffer in self.programs.remove(compute).into_iter().flat_map(|program| program.buffers)
        {
            self.buffers.remove(buffer);
        }
    }
}
