//! Cuts from a game's wasm the functions that its engine says are never called.

use anyhow::{Context, Result};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

const LIST: &str = "src/physics/never_called.toml";

#[derive(Deserialize)]
pub struct NeverCalled {
    package: String,
    version: String,
    modules: Names,
    /// Functions that are called and do nothing.
    #[serde(default)]
    idle: Names,
    /// The lists for packages that this one uses.
    #[serde(default)]
    dependencies: Vec<NeverCalled>,
}

/// Functions' names, by a module or a type that they are somewhere inside.
type Names = BTreeMap<String, Vec<String>>;

#[derive(Deserialize)]
struct Lock {
    package: Vec<Locked>,
}

#[derive(Deserialize)]
struct Locked {
    name: String,
    version: String,
    #[serde(default)]
    dependencies: Vec<String>,
}

fn read<T: serde::de::DeserializeOwned>(path: &Path) -> Result<T> {
    let parse = || anyhow::Ok(toml_edit::de::from_str(&fs::read_to_string(path)?)?);
    parse().with_context(|| format!("cannot read {}", path.display()))
}

impl NeverCalled {
    /// The list of the engine in `runtime`, if it has one that holds for the game with this `Cargo.lock`.
    pub fn find(runtime: &Path, lock_file: &Path) -> Result<Option<Self>> {
        if !runtime.join(LIST).exists() {
            return Ok(None);
        }
        let list: Self = read(&runtime.join(LIST))?;
        Ok(list.holds_for(&read(lock_file)?).then_some(list))
    }

    /// The list is about one version, and about what the engine does with it. A game may do more.
    fn holds_for(&self, lock: &Lock) -> bool {
        let is_ours = |name: &str| name == "crescent" || self.lists().any(|it| it.package == name);
        self.lists().all(|list| {
            lock.package.iter().all(|locked| {
                let is_other_version =
                    locked.name == list.package && locked.version != list.version;
                let is_other_user =
                    !is_ours(&locked.name) && locked.dependencies.contains(&list.package);
                !is_other_version && !is_other_user
            })
        })
    }

    fn lists(&self) -> impl Iterator<Item = &Self> {
        std::iter::once(self).chain(&self.dependencies)
    }

    fn is_among(&self, names: &Names, function: &str) -> bool {
        // A trait's method starts `<Type as Trait>`.
        let function = function.trim_start_matches('<');
        let Some(path) = function.strip_prefix(&format!("{}::", self.package)) else {
            return false;
        };
        // A hash ends the path. A closure inside is left alone, since the compiler may share so small a function.
        let name = path.rsplit("::").nth(1).unwrap_or_default();
        names.iter().any(|(module, functions)| {
            path.starts_with(&format!("{module}::"))
                && functions.iter().any(|listed| listed == name)
        })
    }

    fn names(&self, function: &str) -> bool {
        self.lists().any(|list| list.is_among(&list.modules, function))
    }

    pub fn cut_from(&self, module: &mut walrus::Module) {
        for function in module.funcs.iter_mut() {
            let name = function.name.as_deref().unwrap_or_default();
            let is_never_called = self.names(name);
            let is_idle = self.lists().any(|list| list.is_among(&list.idle, name))
                && module.types.results(function.ty()).is_empty();
            if is_never_called || is_idle {
                let mut body = function.kind.unwrap_local_mut().builder_mut().func_body();
                body.instrs_mut().clear();
                if is_never_called {
                    body.unreachable();
                }
            }
        }
        walrus::passes::gc::run(module);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn list() -> NeverCalled {
        read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../engine/crescent").join(LIST)).unwrap()
    }

    #[test]
    fn the_list_holds_only_for_its_version_and_for_the_engine_alone() {
        let text = include_str!("../../../Cargo.lock");
        let holds = |text: &str| list().holds_for(&toml_edit::de::from_str(text).unwrap());
        assert!(holds(text));
        assert!(!holds(&text.replace(&format!("\"{}\"", list().version), "\"9.0.0\"")));
        let parry = format!("\"{}\"", list().dependencies[0].version);
        assert!(!holds(&text.replace(&parry, "\"9.0.0\"")));
        let user =
            "[[package]]\nname = \"jelly\"\nversion = \"1.0.0\"\ndependencies = [\"rapier3d\"]";
        assert!(!holds(&format!("{text}\n{user}")));
    }

    #[test]
    fn a_function_is_named_whole_and_within_its_module() {
        assert!(list().names("rapier3d::dynamics::soft_body::set::<impl SoftBodySet>::tear::h01"));
        assert!(
            !list().names("rapier3d::dynamics::soft_body::set::<impl SoftBodySet>::tearing::h01")
        );
        assert!(!list().names("rapier3d::dynamics::soft_body::tear::{{closure}}::h01"));
        assert!(!list().names("rapier3d::dynamics::rigid_body::tear::h01"));
        assert!(list().names("<parry3d::query::default_query_dispatcher::D as Q>::distance::h01"));
        assert!(!list().names("game::dynamics::soft_body::tear::h01"));
    }
}
