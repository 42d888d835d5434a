//! Takes the messages and lines of other people's panics out of a game's wasm, where they are 1 to 2% of the download.
//!
//! Every check still runs and still stops the game. One in the game's own files says all that it did, and one in
//! the engine or a library names its file. `crescent dev` and a replay give the rest.

use std::collections::{BTreeMap, BTreeSet};
use walrus::ir::{Call, Const, Instr, InstrLocId, InstrSeq, Unreachable, Value, VisitorMut};
use walrus::{ConstExpr, DataKind, Function, FunctionBuilder, FunctionId, Module, ValType};

/// The bytes of a `core::panic::Location`: its file's address and length, its line and its column.
const PLACE: usize = 16;
/// Starts the name of the function that takes a plain message's address and length, and a place.
const PLAIN_PANIC: &str = "core::panicking::panic::h";
/// It is kept where a place was.
const MESSAGE: &[u8] = b"a check failed";

fn is_the_games_own(file: &str) -> bool {
    let libraries = ["/rust", "library/", "index.crates.io"];
    let engine = ["crescent", "edge", "assets", "protocol", "genres"];
    !libraries.iter().any(|start| file.starts_with(start))
        && !engine.iter().any(|package| file.contains(&format!("/{package}/src/")))
}

/// The constants, which rustc puts in the first segment.
struct Constants<'a> {
    start: usize,
    bytes: &'a [u8],
}

impl Constants<'_> {
    fn at(&self, address: usize, length: usize) -> Option<&[u8]> {
        self.bytes.get(address.checked_sub(self.start)?..)?.get(..length)
    }

    /// The file of the place at `address`, if that is what lies there.
    fn file_at(&self, address: usize) -> Option<&str> {
        let (words, _) = self.at(address, PLACE)?.as_chunks();
        let [name, length, line, column] = [0, 1, 2, 3].map(|i| u32::from_le_bytes(words[i]));
        let is_plausible =
            length < 400 && (1..100_000).contains(&line) && (1..1000).contains(&column);
        let name = self.at(name as usize, length as usize + 1).filter(|_| is_plausible)?;
        let name = str::from_utf8(name.strip_suffix(b"\0")?).ok()?;
        name.ends_with(".rs").then_some(name)
    }
}

struct Shortener<'a> {
    /// For each place in other people's code, the first in its file.
    firsts: &'a BTreeMap<i32, i32>,
    /// The standard library's functions. One that takes a place and never returns is a panic.
    panics: &'a BTreeSet<FunctionId>,
    short_panic: FunctionId,
}

impl VisitorMut for Shortener<'_> {
    fn start_instr_seq_mut(&mut self, sequence: &mut InstrSeq) {
        let instrs = &mut sequence.instrs;
        let [
            ..,
            (Instr::Const(Const { value: Value::I32(place) }), _),
            (Instr::Call(call), _),
            (Instr::Unreachable(_), _),
        ] = &instrs[..]
        else {
            return;
        };
        let Some(&first) = self.firsts.get(place).filter(|_| self.panics.contains(&call.func))
        else {
            return;
        };
        instrs.truncate(instrs.len() - 3);
        while instrs.pop_if(|(instr, _)| only_prepares(instr)).is_some() {}
        let ending = [
            Instr::Const(Const { value: Value::I32(first) }),
            Instr::Call(Call { func: self.short_panic }),
            Instr::Unreachable(Unreachable {}),
        ];
        instrs.extend(ending.map(|instr| (instr, InstrLocId::default())));
    }
}

/// Whether all that it can do, in the last straight run before a panic, is to put the message together.
fn only_prepares(instr: &Instr) -> bool {
    matches!(
        instr,
        Instr::Const(_)
            | Instr::LocalGet(_)
            | Instr::LocalSet(_)
            | Instr::LocalTee(_)
            | Instr::Unop(_)
            | Instr::Binop(_)
            | Instr::Select(_)
            | Instr::Load(_)
            | Instr::Store(_)
    )
}

/// Every number that the code holds.
#[derive(Default)]
struct Numbers(BTreeSet<usize>);

impl walrus::ir::Visitor<'_> for Numbers {
    fn visit_instr(&mut self, instr: &Instr, _: &InstrLocId) {
        match instr {
            Instr::Const(Const { value: Value::I32(number) }) => self.0.insert(*number as usize),
            Instr::Load(load) => self.0.insert(load.arg.offset as usize),
            _ => false,
        };
    }
}

/// A module that is not laid out as expected is left as it is.
pub fn shorten(module: &mut Module) -> Option<()> {
    let segment = module.data.iter().next()?;
    let DataKind::Active { offset: ConstExpr::Value(Value::I32(start)), .. } = segment.kind else {
        return None;
    };
    let (segment, start) = (segment.id(), start as usize);
    let constants = Constants { start, bytes: &module.data.get(segment).value };
    let (mut firsts, mut by_file) = (BTreeMap::new(), BTreeMap::new());
    for address in (start..start + constants.bytes.len()).step_by(4) {
        if let Some(file) = constants.file_at(address).filter(|file| !is_the_games_own(file)) {
            firsts.insert(address as i32, *by_file.entry(file).or_insert(address as i32));
        }
    }
    let named = |start: &'static str| {
        let is_named = move |name: &String| name.starts_with(start);
        module.funcs.iter().filter(move |function| function.name.as_ref().is_some_and(is_named))
    };
    let takes_three = |it: &&Function| module.types.params(it.ty()) == [ValType::I32; 3];
    let plain_panic = named(PLAIN_PANIC).find(takes_three)?.id();
    let panics = named("core::").map(Function::id).collect();
    let place = module.locals.add(ValType::I32);
    let short_panic = FunctionBuilder::new(&mut module.types, &[ValType::I32], &[]);
    let short_panic = short_panic.finish(vec![place], &mut module.funcs);

    let mut numbers = Numbers::default();
    for (_, function) in module.funcs.iter_local_mut() {
        let entry = function.entry_block();
        let mut shortener = Shortener { firsts: &firsts, panics: &panics, short_panic };
        walrus::ir::dfs_pre_order_mut(&mut shortener, function, entry);
        walrus::ir::dfs_in_order(&mut numbers, function, entry);
    }
    for segment in module.data.iter() {
        let (words, _) = segment.value.as_chunks();
        numbers.0.extend(words.iter().map(|&word| u32::from_le_bytes(word) as usize));
    }

    let (bytes, mut message) = (&mut module.data.get_mut(segment).value, None);
    for (&address, &first) in &firsts {
        let at = address as usize;
        let place = &mut bytes[at - start..][..PLACE];
        if numbers.0.range(at..at + PLACE).next().is_none() {
            place.fill(0);
            if *message.get_or_insert(address) == address {
                place[..MESSAGE.len()].copy_from_slice(MESSAGE);
            }
        } else if address == first {
            // It now stands for its whole file, so its line would mislead.
            place[PLACE / 2..].fill(0);
        }
    }
    let length = message.map_or(0, |_| MESSAGE.len() as i32);
    let mut body =
        module.funcs.get_mut(short_panic).kind.unwrap_local_mut().builder_mut().func_body();
    body.i32_const(message.unwrap_or(start as i32)).i32_const(length).local_get(place);
    body.call(plain_panic).unreachable();
    walrus::passes::gc::run(module);
    Some(())
}

#[cfg(test)]
mod tests {
    use super::*;

    const START: i32 = 1 << 20;

    /// The numbers in a function's code.
    fn numbers(module: &Module, id: FunctionId) -> Vec<usize> {
        let (function, mut numbers) =
            (module.funcs.get(id).kind.unwrap_local(), Numbers::default());
        walrus::ir::dfs_in_order(&mut numbers, function, function.entry_block());
        numbers.0.into_iter().collect()
    }

    #[test]
    fn a_library_s_panic_keeps_its_file_and_the_game_s_keeps_everything() {
        let files = ["library/core/src/cell.rs", "src/lib.rs"];
        let mut bytes = Vec::new();
        for (file, line) in [(0, 10), (0, 20), (0, 30), (1, 40)] {
            let place = [START + 64 + 32 * file, files[file as usize].len() as i32, line, 5];
            bytes.extend(place.map(i32::to_le_bytes).concat());
        }
        bytes.extend(files.map(|file| format!("{file:\0<32}")).concat().bytes());
        let mut module = Module::default();
        let memory = module.memories.add_local(false, false, 17, None, None);
        let offset = ConstExpr::Value(Value::I32(START));
        let data = module.data.add(DataKind::Active { memory, offset }, bytes.clone());
        module.memories.get_mut(memory).data_segments.insert(data);
        let mut panic = FunctionBuilder::new(&mut module.types, &[ValType::I32; 3], &[]);
        panic.name(format!("{PLAIN_PANIC}01")).func_body().unreachable();
        let panic = panic.finish(Vec::new(), &mut module.funcs);
        let [library, game] = [16, 48].map(|place| {
            let mut function = FunctionBuilder::new(&mut module.types, &[], &[]);
            let mut body = function.func_body();
            body.i32_const(7).i32_const(8).i32_const(START + place).call(panic).unreachable();
            let function = function.finish(Vec::new(), &mut module.funcs);
            module.exports.add(&place.to_string(), function);
            function
        });

        assert!(shorten(&mut module).is_some());
        assert_eq!(numbers(&module, library), [START as usize]);
        assert_eq!(numbers(&module, game), [7, 8, START as usize + 48]);
        bytes[8..48].fill(0);
        bytes[16..][..MESSAGE.len()].copy_from_slice(MESSAGE);
        assert_eq!(module.data.get(data).value, bytes);
    }
}
