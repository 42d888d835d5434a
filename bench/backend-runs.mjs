// What it costs to verify each genre's winning playthrough on workerd, in the build that `deploy` makes.
// The peer is the run's own length. It exits with 1 below 50 times real time. Linux only.
//
//   node bench/backend-runs.mjs [GENRE...]
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { Backend, crescent, root, target } from '../tests/backend/harness.mjs';
import { buildId, handIn, ticket } from '../tests/backend/runs.mjs';

const TURNS = 5;
const genres = process.argv.length > 2 ? process.argv.slice(2) : ['race', 'puzzle', 'shooter'];

/**
 * Seconds of processor time, in all its threads.
 * @param {number | undefined} pid
 */
function cpuSeconds(pid) {
  const [user, system] = fs.readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ').slice(11, 13);
  return (Number(user) + Number(system)) / 100;
}

/**
 * The varint that follows a run's first eight bytes.
 * @param {Buffer} run
 */
function seedOf(run) {
  const bytes = [...run.subarray(8, 8 + run.subarray(8).findIndex((byte) => byte < 128) + 1)];
  return bytes.reduceRight((seed, byte) => (seed << 7n) | BigInt(byte & 127), 0n).toString(16);
}

/**
 * @typedef {object} Verifier
 * @property {{ value: bigint }} crescent_fuel
 * @property {WebAssembly.Memory} memory
 * @property {(count: number, words: number) => number} main
 * @property {(length: number) => number} crescent_input
 * @property {() => number} crescent_verify
 */

/**
 * Replays it here, for what workerd does not tell: its memory and its fuel.
 * @param {BufferSource} wasm
 * @param {Buffer} pack
 * @param {object} terms
 * @param {Buffer} run
 */
function inspect(wasm, pack, terms, run) {
  const game = /** @type {Verifier} */ (/** @type {unknown} */ (new WebAssembly.Instance(new WebAssembly.Module(wasm)).exports));
  game.crescent_fuel.value = 10n ** 12n;
  game.main(0, 0);
  for (const input of [pack, Buffer.from(JSON.stringify(terms)), run]) {
    const start = game.crescent_input(input.length);
    new Uint8Array(game.memory.buffer).set(input, start);
  }
  while (game.crescent_verify() === 0);
  return { memory: game.memory.buffer.byteLength, fuel: Number(10n ** 12n - game.crescent_fuel.value) };
}

const results = [];
for (const genre of genres) {
  const game = path.join(target, 'backend-bench', genre);
  const inside = (/** @type {string} */ name) => path.join(game, 'backend', name);
  fs.rmSync(game, { recursive: true, force: true });
  crescent('new', game, '--from', genre);
  crescent('backend', 'add', game);
  fs.copyFileSync(path.join(root, 'tests/backend/probe.js'), inside('probe.js'));
  fs.writeFileSync(inside('wrangler.toml'), fs.readFileSync(inside('wrangler.toml'), 'utf8').replace('worker.js', 'probe.js'));
  const [script, file] = ['long.play', 'long.run'].map((name) => path.join(game, name));
  fs.writeFileSync(script, `${fs.readFileSync(path.join(game, 'tests/win.play'), 'utf8')}\nverify "${file}"\n`);
  const seconds = JSON.parse(crescent('play', game, '--script', script)).steps / 60;
  const run = fs.readFileSync(file);

  const backend = Object.assign(new Backend(), { game, flags: ['--release'] });
  await backend.run();
  try {
    const [player, build] = [await backend.player(), buildId(inside(''))];
    /** @type {number[]} */
    const times = [];
    for (let turn = 1; turn <= TURNS; turn++) {
      const given = await ticket(player, { seed: seedOf(run) });
      await backend.call('GET', `/probe/clock?ahead=${turn * seconds * 1000}`);
      const before = cpuSeconds(backend.process?.pid);
      const answer = await handIn(player, { ticket: given.ticket, build }, run);
      assert.equal(answer.status, 200, `${answer.bytes}`);
      times.push(cpuSeconds(backend.process?.pid) - before);
    }
    const files = ['verifier.wasm', 'verifier.bin', 'backend_bg.wasm'].map((name) => fs.readFileSync(inside(`build/${name}`)));
    const { memory, fuel } = inspect(files[0], files[1], { seed: seedOf(run), seconds, age: 0, slowest: 4 }, run);
    const [first, median] = [times[0], times.sort((a, b) => a - b)[TURNS >> 1]];
    const inThreeMinutes = (/** @type {number} */ amount) => amount * 180 / seconds;
    results.push({
      genre,
      'length s': Math.round(seconds),
      'input kB': Math.ceil(run.length / 1000),
      'first CPU s': first.toFixed(2),
      'CPU s for 3 min': inThreeMinutes(median).toFixed(2),
      'x real time': Math.round(seconds / median),
      'fuel for 3 min, millions': Math.round(inThreeMinutes(fuel) / 1e6),
      'memory MB': Math.ceil(memory / 1e6),
      'Worker gzip kB': Math.ceil(gzipSync(Buffer.concat(files)).length / 1000),
    });
  } finally {
    await backend.kill();
  }
}
console.table(results);
process.exitCode = results.some((result) => result['x real time'] < 50) ? 1 : 0;
