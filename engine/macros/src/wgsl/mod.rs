//! Checks a game's WGSL against the engine's own, as the renderer will join them.

mod compute;
mod text;
mod webgl;

use crescent_assets::shader_marks;
use naga::valid::{Capabilities, ValidationFlags, Validator};
use proc_macro2::TokenStream;
use quote::quote;
pub use text::compact;
pub use webgl::missing_call;

macro_rules! engine_wgsl {
    ($($name:literal),+) => {
        concat!($(include_str!(concat!("../../../crescent/src/render/scene/", $name, ".wgsl"))),+)
    };
}

const MATERIAL_PRELUDE: &str = concat!(
    engine_wgsl!("color", "prelude", "compare", "style", "mesh", "cut_by_samples", "deform"),
    "const CR_TEXTURED = true; const CR_MAPPED = true; const CR_MASKED = true;",
    "const CR_COPIES = true; const CR_TRIANGLES = true;\n",
);
const POST_PRELUDE: &str = engine_wgsl!("color", "post_prelude");

/// What is wrong with some WGSL.
#[derive(Debug)]
pub struct Fault {
    /// The byte of the maker's code where it is, if it is in one place.
    offset: Option<usize>,
    message: String,
}

impl Fault {
    fn new(message: impl Into<String>) -> Self {
        Self { offset: None, message: message.into() }
    }

    /// The message, after `file:line:`. The code starts on `first_line` of that file.
    pub fn describe(&self, file: &str, first_line: usize, code: &str) -> String {
        let before = self.offset.and_then(|offset| code.get(..offset));
        let Some(line) = before.map(|before| before.matches('\n').count()) else {
            return format!("{file}:{first_line}: {}", self.message);
        };
        let quoted = code.lines().nth(line).unwrap_or_default().trim();
        format!("{file}:{}: {}\n    {quoted}", first_line + line, self.message)
    }
}

/// Where a shader is written, and how.
pub struct Origin<'a> {
    /// The path of the `crescent` crate.
    pub engine: &'a TokenStream,
    pub file: &'a str,
    /// The one that the code starts on.
    pub line: usize,
    pub is_optional: bool,
}

impl Origin<'_> {
    /// The file as players may see it named, which is never by the maker's own folders.
    fn public_file(&self) -> &str {
        let path = std::path::Path::new(self.file);
        let name = path.file_name().and_then(|name| name.to_str()).filter(|_| path.is_absolute());
        name.unwrap_or(self.file)
    }

    /// What a material or a post effect starts with.
    fn mark(&self, code: &str, module: &naga::Module) -> String {
        let Some(fault) = webgl::obstacle(code, module) else { return String::new() };
        let description = fault.describe(self.public_file(), self.line, code);
        webgl::comment(shader_marks::UNTRANSLATABLE, description.lines().next().unwrap_or_default())
    }
}

/// The expression for a game's shader.
pub fn expand(origin: &Origin, code: &str) -> Result<TokenStream, Fault> {
    let bare = text::without_comments(code);
    let defines = |name| text::find(&bare, &["fn", name, "("]).is_some();
    if text::find(&bare, &["@", "compute"]).is_some() {
        return compute::expand(origin, &bare);
    }
    if origin.is_optional {
        return Err(Fault::new("only a compute shader can be optional; remove that word"));
    }
    if let Some(offset) =
        text::find(&bare, &["@", "group"]).or(text::find(&bare, &["@", "binding"]))
    {
        let message = "the engine binds everything; remove @group and @binding";
        return Err(Fault { offset: Some(offset), message: message.into() });
    }
    if defines("post") {
        expect_signature(&bare, "post", &["vec2"], "vec3", "fn post(uv: vec2f) -> vec3f")?;
        let entry = "@fragment fn cr_post(in: cr_Corner) -> @location(0) vec4f { return vec4f(post(in.uv), 1.0); }";
        let reads = calls_engine(&bare, "scene_depth");
        let rest = [entry, if reads { engine_wgsl!("post_depth") } else { "" }].concat();
        let module = check(POST_PRELUDE, &bare, &rest)?;
        let source = origin.mark(&bare, &module) + &compact(&format!("{bare} {rest}"));
        let (engine, reading) = (origin.engine, reads.then(|| quote!(.reading())));
        Ok(quote!(#engine::scene::PostShader::new(#source) #reading))
    } else if defines("vertex") || defines("surface") {
        material(origin, &bare, defines("vertex"), defines("surface"))
    } else {
        Err(Fault::new(
            "this WGSL has nothing to run; define `fn surface` or `fn vertex` for a material, `fn post` for a post effect, or a @compute entry point",
        ))
    }
}

/// Whether the code calls a function that it does not define. Those that read the scene are added
/// only then, so a game's own function may have the same name.
fn calls_engine(code: &str, name: &str) -> bool {
    text::find(code, &[name, "("]).is_some() && text::find(code, &["fn", name, "("]).is_none()
}

fn material(
    origin: &Origin,
    code: &str,
    has_vertex: bool,
    has_surface: bool,
) -> Result<TokenStream, Fault> {
    const BINDING: &str = "@group(1) @binding(12) ";
    let mut rest = String::new();
    for (defined, name, takes, gives, signature, body) in [
        (has_vertex, "vertex", &["Vertex"][..], "Vertex", "fn vertex(in: Vertex) -> Vertex", "in"),
        (
            has_surface,
            "surface",
            &["Fragment", "Surface"],
            "Surface",
            "fn surface(in: Fragment, base: Surface) -> Surface",
            "base",
        ),
    ] {
        if defined {
            expect_signature(code, name, takes, gives, signature)?;
        } else {
            rest += &format!("{signature} {{ return {body}; }}");
        }
    }
    let [depth, color] = ["scene_depth", "scene_color"].map(|name| calls_engine(code, name));
    for (wanted, text) in [
        (depth || color, engine_wgsl!("reading")),
        (depth, engine_wgsl!("scene_depth")),
        (color, engine_wgsl!("scene_color")),
    ] {
        if wanted {
            rest += text;
        }
    }
    let (mut bound, storage) = (code.to_owned(), text::find(code, &["var", "<", "storage"]));
    if let Some(at) = storage {
        if let Some(second) = text::find(&code[at + 3..], &["var", "<", "storage"]) {
            let message =
                "a material reads one buffer; put all its data in one var<storage>".into();
            return Err(Fault { offset: Some(at + 3 + second), message });
        }
        if text::find(code, &["storage", ",", "read_write"]).is_some() {
            let message = "a material can only read its buffer; remove read_write".into();
            return Err(Fault { offset: Some(at), message });
        }
        bound.insert_str(at, BINDING);
    }
    let module = check(MATERIAL_PRELUDE, &bound, &rest).map_err(|mut fault| {
        if let (Some(offset), Some(at)) = (&mut fault.offset, storage) {
            *offset =
                if *offset > at { offset.saturating_sub(BINDING.len()).max(at) } else { *offset };
        }
        fault
    })?;
    let is_buffer = |binding: &naga::ResourceBinding| (binding.group, binding.binding) == (1, 12);
    let buffer = module
        .global_variables
        .iter()
        .find(|(_, global)| global.binding.as_ref().is_some_and(is_buffer));
    let buffer_bytes =
        buffer.map_or(0, |(_, global)| module.types[global.ty].inner.size(module.to_ctx()));
    // One that reads a buffer is never drawn on WebGL2.
    let mark = if storage.is_some() { String::new() } else { origin.mark(code, &module) };
    let (engine, source) = (origin.engine, mark + &compact(&format!("{bound} {rest}")));
    let reading = (depth || color).then(|| quote!(.reading(#color)));
    Ok(quote!(#engine::scene::MaterialShader::new(#source, #has_vertex, #buffer_bytes) #reading))
}

/// A wrong signature would otherwise be reported in the engine's code, where it is called.
fn expect_signature(
    code: &str,
    name: &str,
    takes: &[&str],
    gives: &str,
    wanted: &str,
) -> Result<(), Fault> {
    let offset = text::find(code, &["fn", name, "("]);
    let head = code[offset.unwrap_or(0)..].split('{').next().unwrap_or_default();
    let (parameters, result) = head.split_once("->").unwrap_or((head, ""));
    let kinds: Vec<&str> = parameters.split(':').skip(1).collect();
    let is = |written: &str, kind: &str| written.trim_start().starts_with(kind);
    if kinds.len() == takes.len()
        && kinds.iter().zip(takes).all(|(written, kind)| is(written, kind))
        && is(result, gives)
    {
        return Ok(());
    }
    Err(Fault { offset, message: format!("the engine calls this as `{wanted}`; declare it so") })
}

/// Parses and validates the maker's `code` between two parts of the engine's, with WebGPU's features only.
fn check(before: &str, code: &str, after: &str) -> Result<naga::Module, Fault> {
    let source = format!("{before}{code}\n{after}");
    let own = |span: naga::Span| {
        span.to_range()?.start.checked_sub(before.len()).filter(|&at| at <= code.len())
    };
    let module = naga::front::wgsl::parse_str(&source).map_err(|error| {
        let mut message = error.message().to_owned();
        let in_engine = error.labels().any(|(span, _)| span.is_defined() && own(span).is_none());
        if message.starts_with("redefinition") && in_engine {
            message += "; the engine has that name, so choose another";
        }
        error.notes().for_each(|note| message += &format!("; {note}"));
        // An error at the very end, such as a missing brace, is found only in what follows.
        let past_end = error
            .labels()
            .any(|(span, _)| span.to_range().is_some_and(|at| at.start > before.len()));
        let offset = error.labels().find_map(|(span, _)| own(span));
        Fault { offset: offset.or(past_end.then(|| code.trim_end().len())), message }
    })?;
    Validator::new(ValidationFlags::all(), Capabilities::default()).validate(&module).map_err(
        |error| {
            let first: &dyn std::error::Error = error.as_inner();
            let causes = std::iter::successors(Some(first), |cause| cause.source());
            let message = causes.map(ToString::to_string).collect::<Vec<_>>().join(": ");
            // The last span is the narrowest.
            Fault { offset: error.spans().filter_map(|(span, _)| own(*span)).last(), message }
        },
    )?;
    Ok(module)
}

#[cfg(test)]
mod tests {
    use super::*;

    const SURFACE: &str = "fn surface(in: Fragment, base: Surface) -> Surface {";

    pub(super) fn expand(code: &str) -> Result<TokenStream, Fault> {
        let engine = &quote!(crescent);
        super::expand(&Origin { engine, file: "water.wgsl", line: 1, is_optional: false }, code)
    }

    #[test]
    fn what_webgl_cannot_run_is_marked_with_its_line() {
        let mark = |body: &str| {
            let expanded =
                expand(&format!("{SURFACE}\n{body}\nreturn base; }}")).unwrap().to_string();
            let (_, rest) = expanded.split_once(shader_marks::UNTRANSLATABLE)?;
            Some(rest.split_once("*/")?.0.to_owned())
        };
        assert_eq!(mark("let a = u32(in.uv.x) >> 1u; // countOneBits(a)"), None);
        assert_eq!(
            mark("let a = countOneBits(u32(in.uv.x));").unwrap(),
            "water.wgsl:2: WebGL2 has no `countOneBits`"
        );
        assert_eq!(
            mark("\nvar a: array<array<f32, 2>, 2>;").unwrap(),
            "water.wgsl:3: WebGL2 has no arrays of arrays"
        );
    }

    fn fault(code: &str) -> String {
        expand(code).unwrap_err().describe("water.wgsl", 1, code)
    }

    #[test]
    fn each_kind_of_shader_is_told_by_what_it_defines() {
        let expanded = |code: &str| expand(code).unwrap().to_string();
        let plain = expanded(&format!("// fn post(\n{SURFACE} return base; }}"));
        assert!(plain.contains("MaterialShader") && plain.ends_with("false , 0u32)"), "{plain}");
        let reader = "var<storage> at: array<vec3f>; fn vertex(in: Vertex) -> Vertex { var v = in; v.position = at[in.copy]; return v; }";
        assert!(expanded(reader).ends_with("true , 16u32)"));
        assert!(
            expanded("fn post(uv: vec2<f32>) -> vec3f { return picture(uv).bgr; }")
                .contains("PostShader")
        );
    }

    #[test]
    fn a_mistake_is_reported_at_the_makers_own_line() {
        for (code, start, words) in [
            (
                format!("/* é\n */ {SURFACE}\n  let a = missing;\n  return base;\n}}"),
                "water.wgsl:3: ",
                "missing",
            ),
            (format!("{SURFACE}\n\n  return in.uv;\n}}"), "water.wgsl:3: ", "return in.uv;"),
            (
                format!("var<storage> a: array<f32>;\n{SURFACE}\nnope();\nreturn base; }}"),
                "water.wgsl:3: ",
                "nope",
            ),
            (
                format!("\nfn shade() {{}}\n{SURFACE} return base; }}"),
                "water.wgsl:2: ",
                "choose another",
            ),
            (format!("{SURFACE}\n  return base;\n"), "water.wgsl:2: ", "expected"),
            (
                "\nfn surface(in: Fragment) -> vec4f { return vec4f(); }".into(),
                "water.wgsl:2: ",
                "declare it so",
            ),
            ("\n\n@group(3) @binding(0) var t: sampler;".into(), "water.wgsl:3: ", "remove @group"),
            ("fn helper() {}".into(), "water.wgsl:1: ", "nothing to run"),
        ] {
            let message = fault(&code);
            assert!(message.starts_with(start) && message.contains(words), "{message}");
        }
    }
}
