// Replays a run in the game's own wasm. Each gets a new instance, which imports nothing, cannot outgrow its
// memory, and traps when its fuel runs out. So whatever a run does to the game ends with that run.
// @ts-ignore: `crescent backend` writes this module.
import written from './build/verifiers.js';

/** @typedef {{ module: WebAssembly.Module, pack: ArrayBuffer, id?: string }} Build */
/** @type {Build[]} The latest first. */
const builds = written;

/** Fuel is counted in calls and turns of loops. A slice is the game's start, or five seconds of its steps. */
const FUEL_FOR_A_SLICE = 1_000_000_000n;
const FUEL_FOR_A_RUN = 8_000_000_000n;
/** Milliseconds that a run waits for its turn. */
const LONGEST_WAIT = 20_000;
/** Milliseconds of silence after which the replay that has the turn is taken to have been ended from outside. */
const LONGEST_SILENCE = 30_000;

/** When the replay that is under way last took a slice. Objects may share 128 MB, so they take turns. */
let lastSlice = -Infinity;

/** @param {number} milliseconds */
const rest = (milliseconds) => new Promise((resolve) => { setTimeout(resolve, milliseconds); });

/** @param {number} status @param {string} error @param {string} message */
const refusal = (status, error, message) => Response.json({ error, message }, { status });

/**
 * @param {Build} build
 * @returns {any} The exports of a new instance, which has been given its pack.
 */
function instantiate({ module, pack }) {
  const game = /** @type {any} */ (new WebAssembly.Instance(module).exports);
  game.crescent_fuel.value = FUEL_FOR_A_SLICE;
  game.main(0, 0);
  give(game, new Uint8Array(pack));
  return game;
}

/** @param {any} game @param {Uint8Array} input */
function give(game, input) {
  const start = game.crescent_input(input.length);
  new Uint8Array(game.memory.buffer).set(input, start);
}

/** @param {any} game @param {number} start */
function textAt(game, start) {
  const memory = new Uint8Array(game.memory.buffer);
  return new TextDecoder().decode(memory.subarray(start, memory.indexOf(0, start)));
}

/** @param {Build} build */
function idOf(build) {
  if (!build.id) {
    const game = instantiate(build);
    build.id = JSON.parse(textAt(game, game.crescent_build()));
  }
  return build.id;
}

/** @param {Build} build @param {Uint8Array} terms @param {Uint8Array} run */
async function replay(build, terms, run) {
  const game = instantiate(build);
  const fuel = game.crescent_fuel;
  let left = FUEL_FOR_A_RUN;
  try {
    give(game, terms);
    give(game, run);
    for (;;) {
      const given = left < FUEL_FOR_A_SLICE ? left : FUEL_FOR_A_SLICE;
      fuel.value = given;
      const start = game.crescent_verify();
      left -= given - fuel.value;
      if (start !== 0) {
        const text = textAt(game, start);
        return new Response(text, { status: 'error' in JSON.parse(text) ? 422 : 200 });
      }
      await rest(0);
      lastSlice = Date.now();
    }
  } catch (error) {
    if (fuel.value < 0n) return refusal(422, 'too_much_work', 'the replay took more work than a run may');
    console.error(`a replay failed: ${error}`);
    return refusal(422, 'game_failed', 'the game panicked in the replay, or ran out of memory');
  }
}

export class Verifier {
  /** @param {Request} request A line of JSON with the build's id and the terms, and then the run. */
  async fetch(request) {
    const body = new Uint8Array(await request.arrayBuffer());
    const end = body.indexOf(10);
    const [id, terms] = JSON.parse(new TextDecoder().decode(body.subarray(0, end)));
    const build = builds.find((known) => idOf(known) === id);
    if (!build) {
      return refusal(409, 'unknown_build', 'the backend cannot replay this build of the game; run `crescent backend deploy`, or restart `crescent backend dev`');
    }
    for (const since = Date.now(); Date.now() - lastSlice < LONGEST_SILENCE; await rest(10)) {
      if (Date.now() - since > LONGEST_WAIT) return refusal(503, 'busy', 'many runs are waiting; send this one again');
    }
    lastSlice = Date.now();
    try {
      return await replay(build, new TextEncoder().encode(JSON.stringify(terms)), body.subarray(end + 1));
    } finally {
      lastSlice = -Infinity;
    }
  }
}
