//! Finds an order for a module's functions in which each is like the one before, so that they compress better.

use anyhow::Result;
use std::collections::VecDeque;
use wasm_encoder::{NameMap, NameSection, Section};
use wasmparser::{Parser, Payload, TypeRef};

/// How many functions are looked at for each place, so that the work grows only as the module does.
const CANDIDATES: usize = 1000;

/// The square root of how often each pair of bytes comes, with the pairs hashed together.
type Flavour = [f32; 256];

fn flavour(code: &[u8]) -> Flavour {
    let mut counts = [0.0; 256];
    for pair in code.windows(2) {
        let pair = u32::from(pair[0]) << 8 | u32::from(pair[1]);
        counts[(pair.wrapping_mul(0x9e37_79b1) >> 24) as usize] += 1.0;
    }
    counts.map(|count: f32| (count / code.len() as f32).sqrt())
}

/// Each function's place in the order.
fn places(flavours: &[Flavour]) -> Vec<usize> {
    let mut waiting: VecDeque<usize> = (0..flavours.len()).collect();
    let (mut places, mut recent) = (vec![0; flavours.len()], [0.0; 256]);
    for place in 0..flavours.len() {
        let likeness = |&index: &usize| -> f32 {
            flavours[index].iter().zip(&recent).map(|(own, recent)| own * recent).sum()
        };
        let candidates = waiting.iter().take(CANDIDATES).map(likeness).enumerate();
        let best = candidates.reduce(|best, next| if next.1 > best.1 { next } else { best });
        let index = best.and_then(|(at, _)| waiting.remove(at)).expect("one waits for each place");
        places[index] = place;
        for (recent, own) in recent.iter_mut().zip(&flavours[index]) {
            *recent = 0.3 * *recent + 0.7 * own;
        }
    }
    places
}

/// Names each function of a module that has no names by its place, for wasm-opt to sort them by.
pub fn name_by_place(wasm: &mut Vec<u8>) -> Result<()> {
    let (mut imported, mut flavours) = (0, Vec::new());
    for payload in Parser::new(0).parse_all(wasm) {
        match payload? {
            Payload::ImportSection(imports) => {
                for import in imports.into_imports() {
                    imported += u32::from(matches!(import?.ty, TypeRef::Func(_)));
                }
            }
            Payload::CodeSectionEntry(body) => flavours.push(flavour(body.as_bytes())),
            _ => {}
        }
    }
    let (mut names, mut section) = (NameMap::new(), NameSection::new());
    for (index, place) in (imported..).zip(places(&flavours)) {
        names.append(index, &format!("f{place:07}"));
    }
    section.functions(&names);
    section.append_to(wasm);
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn functions_that_are_alike_become_neighbours() {
        let code = ["abababab", "wxyzwxyz", "abababcd", "wxyzwxcd"];
        assert_eq!(places(&code.map(|code| flavour(code.as_bytes()))), [0, 3, 1, 2]);
    }
}
