//! Runs the backend on workerd, the runtime that Cloudflare itself runs, as `wrangler.toml` describes it.

use super::{CONFIG, tools};
use crate::files;
use anyhow::{Context, Result, bail};
use std::fmt::Write;
use std::net::{Ipv4Addr, TcpListener};
use std::{fs, path::Path, process::Command};
use toml_edit::{DocumentMut, Item, TableLike};

/// `build` gives the paths of the modules that it has written.
pub fn serve(
    folder: &Path,
    port: u16,
    lan: bool,
    build: impl FnOnce() -> Result<Vec<String>>,
) -> Result<()> {
    let settings: DocumentMut = fs::read_to_string(folder.join(CONFIG))?
        .parse()
        .with_context(|| format!("backend/{CONFIG} is not valid"))?;
    let host = if lan { Ipv4Addr::UNSPECIFIED } else { Ipv4Addr::LOCALHOST };
    let listener = TcpListener::bind((host, port))
        .with_context(|| format!("cannot listen on port {port}; choose another with --port"))?;
    let address = listener.local_addr()?;

    let program = tools::workerd()?;
    let mut modules = build()?;
    let names =
        fs::read_dir(folder)?.flatten().filter_map(|file| file.file_name().into_string().ok());
    modules.extend(names.filter(|name| name.ends_with(".js")));
    let config = folder.join("build/workerd.capnp");
    files::write(&config, describe(&settings, &modules)?)?;
    fs::create_dir_all(folder.join("data"))?;

    let mut workerd = Command::new(program);
    workerd.current_dir(folder).arg("serve").arg(config);
    eprintln!("The backend's data is in {}. Stop it with Ctrl-C.", folder.join("data").display());
    // The address goes out only when a connection to it would be taken.
    let announce = || println!("http://127.0.0.1:{}", address.port());
    hand_over(workerd, listener, announce).context("cannot run workerd")
}

/// Becomes workerd, so that whatever ends this process leaves no server behind.
#[cfg(unix)]
fn hand_over(mut workerd: Command, listener: TcpListener, announce: impl Fn()) -> Result<()> {
    use std::os::{fd::OwnedFd, unix::process::CommandExt};
    announce();
    // Standard input is the one descriptor that safe Rust can pass on.
    Err(workerd.arg("--socket-fd=http=0").stdin(OwnedFd::from(listener)).exec().into())
}

#[cfg(not(unix))]
fn hand_over(mut workerd: Command, listener: TcpListener, announce: impl Fn()) -> Result<()> {
    workerd.arg(format!("--socket-addr=http={}", listener.local_addr()?));
    drop(listener);
    let mut running = workerd.spawn()?;
    announce();
    anyhow::ensure!(running.wait()?.success(), "it failed; see its message above");
    Ok(())
}

/// workerd's configuration, in Cap'n Proto's text format.
fn describe(settings: &DocumentMut, modules: &[String]) -> Result<String> {
    let root = settings.as_table();
    let (mut files, mut bindings, mut classes) = (String::new(), String::new(), String::new());
    // workerd starts from the first module.
    let main = text(root, "main")?;
    for name in
        [main].into_iter().chain(modules.iter().map(String::as_str).filter(|name| *name != main))
    {
        let kind = match name.rsplit('.').next() {
            Some("wasm") => "wasm",
            Some("bin") => "data",
            _ => "esModule",
        };
        let path = quoted(&format!("../{name}"));
        writeln!(files, "(name = {}, {kind} = embed {path}),", quoted(name))?;
    }
    for (name, item) in
        root.get("vars").and_then(Item::as_table_like).into_iter().flat_map(TableLike::iter)
    {
        let Some(value) = item.as_str() else {
            bail!("{name} in backend/{CONFIG} must be text; put it in quotes");
        };
        writeln!(bindings, "(name = {}, text = {}),", quoted(name), quoted(value))?;
    }
    let objects = root.get("durable_objects").and_then(|table| table.get("bindings")).cloned();
    for object in objects.and_then(|list| list.into_array_of_tables().ok()).into_iter().flatten() {
        let (name, class) = (quoted(text(&object, "name")?), quoted(text(&object, "class_name")?));
        writeln!(bindings, "(name = {name}, durableObjectNamespace = {class}),")?;
        writeln!(classes, "(className = {class}, uniqueKey = {class}, enableSql = true),")?;
    }
    let date = quoted(text(root, "compatibility_date")?);
    Ok(format!(
        r#"using Workerd = import "/workerd/workerd.capnp";
const config :Workerd.Config = (
services = [
(name = "data", disk = (path = "data", writable = true)),
(name = "backend", worker = (
compatibilityDate = {date},
durableObjectStorage = (localDisk = "data"),
modules = [
{files}],
bindings = [
{bindings}],
durableObjectNamespaces = [
{classes}])),
],
sockets = [(name = "http", http = (), service = "backend")]);
"#
    ))
}

fn text<'a>(table: &'a dyn TableLike, key: &str) -> Result<&'a str> {
    let text = table.get(key).and_then(Item::as_str);
    text.with_context(|| {
        format!("backend/{CONFIG} lacks {key}; compare it with one from `crescent backend add`")
    })
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", text.as_bytes().escape_ascii())
}
