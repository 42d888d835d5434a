// Builds the games and the peers, measures them, and prints the tables. `bench/run` starts it.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { BUDGETS, FALLBACK_BUDGET, weigh, weighFallback } from './budgets.mjs';
import { measureEdits } from './edit.mjs';
import { measure, median } from './measure.mjs';
import { MINUTES, measureMemory } from './memory.mjs';
import { measurePaused } from './paused.mjs';
import { measureFinding } from './find.mjs';
import { measurePlay } from './play.mjs';
import { measureStart } from './start.mjs';

/**
 * A peer is `NAME` or `NAME:SCENE`. The first is the reference, and the others run with `--all`. `game` is the
 * folder that has the scene, where that is not named after it.
 * @type {Record<string, { peers: string[], warmup: number, windows: number, frames: number, mean?: boolean, model?: string, game?: string }>}
 */
const SCENES = {
  hello: { peers: ['three', 'pixi', 'playcanvas', 'r3f-skia'], warmup: 240, windows: 5, frames: 60 },
  objects: { peers: ['three:objects-instanced', 'three', 'playcanvas', 'r3f-skia'], warmup: 40, windows: 5, frames: 12 },
  level: { peers: ['three:level-merged'], game: 'objects', warmup: 60, windows: 5, frames: 20 },
  hierarchies: { peers: ['three'], game: 'objects', warmup: 40, windows: 5, frames: 12 },
  varied: { peers: ['pixi'], game: 'sprites', warmup: 40, windows: 5, frames: 20 },
  labels: { peers: ['pixi'], game: 'sprites', warmup: 40, windows: 5, frames: 20 },
  sprites: { peers: ['pixi:sprites-particles', 'pixi', 'r3f-skia'], warmup: 40, windows: 5, frames: 20 },
  boxes: { peers: ['three', 'r3f-skia'], warmup: 0, windows: 10, frames: 30, mean: true },
  bodies: { peers: ['phaser'], warmup: 120, windows: 5, frames: 30 },
  crowd: { peers: ['phaser'], game: 'bodies', warmup: 120, windows: 5, frames: 30 },
  knights: { peers: ['three'], warmup: 30, windows: 5, frames: 6, model: 'kaykit/Knight.glb' },
};

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    crescent: { type: 'string' }, work: { type: 'string' },
    all: { type: 'boolean' }, n: { type: 'string' }, loads: { type: 'string' }, against: { type: 'string' },
    webgl: { type: 'boolean' },
  },
});
const { crescent = 'crescent', work = 'target/bench', all, webgl, n, loads = '3', against = '2579941' } = options;
const root = path.dirname(import.meta.dirname);

const exported = new Set();

/** @param {string} folder */
function exportGame(folder) {
  const out = path.resolve(work, path.basename(folder));
  if (exported.has(folder)) return out;
  exported.add(folder);
  // An export keeps the files of the one before it, which must not be weighed.
  fs.rmSync(out, { recursive: true, force: true });
  execFileSync(crescent, ['export', 'web', path.join(root, folder), '--out', out], { stdio: ['ignore', 2, 2] });
  return out;
}

/** @param {string} name */
function buildPeer(name) {
  execFileSync(process.execPath, [path.join(root, 'bench/peers/build.mjs'), name], { stdio: ['ignore', 2, 2] });
  return path.join(root, 'bench/peers/dist', name);
}

/**
 * @param {string[]} headings
 * @param {(string | number)[][]} rows
 */
function printTable(headings, rows) {
  const rule = headings.map((_, column) => (column ? '--:' : '---'));
  console.log(`${[headings, rule, ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n')}\n`);
}

const ms = (/** @type {number} */ value) => value.toFixed(value < 10 ? 2 : 1);

/** @param {string} scene */
async function compare(scene) {
  const { peers, model, game = scene, ...plan } = SCENES[scene];
  const corpus = process.env.CRESCENT_CORPUS;
  if (model && !corpus) return console.error(`${scene} is skipped: CRESCENT_CORPUS must name a folder that holds ${model}`);
  const others = ['floor', ...peers.slice(0, all ? undefined : 1)].map((peer) => {
    const [name, variant = scene] = peer.split(':');
    return { name, scene: variant, folder: buildPeer(webgl && ['floor', 'three'].includes(name) ? `${name}-webgl` : name) };
  });
  if (model && corpus) {
    for (const folder of [path.join(root, 'bench', scene, 'assets'), ...others.map((peer) => peer.folder)]) {
      fs.cpSync(path.join(corpus, model), path.join(folder, path.basename(model)));
    }
  }
  const subjects = [{ name: 'crescent', scene, folder: exportGame(`bench/${game}`) }, ...others];
  const results = await measure(subjects, { ...plan, n, gpu: webgl ? 'webgl2' : undefined, loads: Number(loads) }, path.join(root, 'shots/bench'));
  const [ours, floor, peer] = results;
  const ratio = (/** @type {'bytes' | 'done' | 'loadCpu' | 'cpu' | 'whole'} */ key, less = 0) => (
    `${((ours[key] - less) / (peer[key] - less)).toFixed(2)}×`
  );
  const rows = results.map((result) => [
    result.scene === scene ? result.name : `${result.name}, ${result.scene}`,
    (result.bytes / 1e3).toFixed(0),
    `${result.done.toFixed(0)} (${result.submitted.toFixed(0)})`,
    result.loadCpu.toFixed(0),
    `${ms(result.cpu)} (${ms(Math.min(...result.windows))}–${ms(Math.max(...result.windows))})`,
    ms(result.whole),
    result.draws,
    (result.js / 1e6).toFixed(1),
    (result.wasm / 1e6).toFixed(1),
  ]);
  printTable(
    [n ? `${scene}, n = ${n}` : scene, 'kB', 'first frame shown ms (submitted)', 'load CPU ms', 'CPU ms/frame (min–max)', 'whole frame ms', 'draws', 'JS MB', 'wasm MB'],
    [...rows, [`crescent ÷ ${peer.name}`, ratio('bytes'), ratio('done'), ratio('loadCpu'), ratio('cpu', floor.cpu), ratio('whole', floor.whole), '', '', '']],
  );
}

async function comparePaused() {
  const rows = [];
  for (const folder of ['bench/hello', 'template']) {
    const { active, paused } = await measurePaused(exportGame(folder));
    const share = (/** @type {'thread' | 'all'} */ key) => `${ms(paused[key])} of ${ms(active[key])} (${(100 * paused[key] / active[key]).toFixed(1)}%)`;
    rows.push([folder, `${paused.frames.toFixed(1)} of ${active.frames.toFixed(1)}`, share('thread'), share('all')]);
  }
  printTable(['paused, of active', 'frames/s', 'main thread ms/s', 'whole browser ms/s'], rows);
}

async function timeEdits() {
  const rows = [];
  for (const kind of /** @type {const} */ (['code', 'minute', 'config'])) {
    const seconds = await measureEdits(crescent, path.resolve(work), kind);
    rows.push([kind, median(seconds).toFixed(2), Math.max(...seconds).toFixed(2)]);
  }
  printTable(['edit', 'median s', 'worst s'], rows);
}

async function weighExports() {
  const rows = Object.entries(BUDGETS).map(([folder, budget]) => [folder, weigh(exportGame(folder)).toFixed(0), budget]);
  rows.push(['the WebGL2 fallback', weighFallback(exportGame('bench/hello')).toFixed(0), FALLBACK_BUDGET]);
  printTable(['whole export', 'kB', 'budget'], rows);
}

async function compareCounts() {
  const rows = [];
  for (const [scene, count] of /** @type {const} */ ([['objects', 10_000], ['sprites', 20_000], ['bodies', 2000], ['crowd', 2000]])) {
    const subjects = [{ name: 'crescent', scene, folder: exportGame(`bench/${SCENES[scene].game ?? scene}`) }, { name: 'floor', scene, folder: buildPeer('floor') }];
    const cost = async (/** @type {number} */ n) => {
      const plan = { loads: 1, warmup: 10, windows: 3, frames: 5, n: `${n}` };
      const [ours, floor] = await measure(subjects, plan, path.join(root, 'shots/bench'));
      return { cpu: ours.cpu - floor.cpu, memory: (ours.wasm + ours.js) / 1e6 };
    };
    const [few, many] = [await cost(count), await cost(10 * count)];
    const growth = (/** @type {'cpu' | 'memory'} */ key) => `${ms(few[key])} → ${ms(many[key])} (${(many[key] / few[key]).toFixed(1)}×)`;
    rows.push([`${scene}, from ${count}`, growth('cpu'), growth('memory')]);
  }
  printTable(['ten times as many', 'CPU ms/frame over the floor', 'MB'], rows);
}

async function watchMemory() {
  const megabytes = await measureMemory(exportGame('template'));
  printTable(['wasm MB after', ...MINUTES.map((minutes) => `${minutes} min`)], [['starter', ...megabytes.map((size) => size.toFixed(1))]]);
}

async function timePlay() {
  const { steps, seconds } = measurePlay(crescent, path.resolve(work));
  printTable(['play', 'steps', 's', 'times real time'], [['starter', steps, seconds.toFixed(1), (steps / 60 / seconds).toFixed(0)]]);
}

async function timeFinding() {
  const rows = measureFinding(crescent, path.resolve(work)).map(({ name, seconds }) => [name, median(seconds).toFixed(1), Math.max(...seconds).toFixed(1)]);
  printTable(['find', 'median s', 'worst s'], rows);
}

async function timeStart() {
  const { now, before } = await measureStart(against, Boolean(all));
  const rows = Object.entries(now).map(([name, figure]) => {
    const earlier = before[name];
    return [name, figure.toFixed(1), earlier?.toFixed(1) ?? '', earlier ? (figure / earlier).toFixed(2) : ''];
  });
  printTable(['start', 'now', against, 'ratio'], rows);
}

/** @type {Record<string, (name: string) => Promise<void>>} */
const PARTS = {
  sizes: weighExports,
  ...Object.fromEntries(Object.keys(SCENES).map((scene) => [scene, compare])),
  scaling: compareCounts, memory: watchMemory, paused: comparePaused, edit: timeEdits, play: timePlay, find: timeFinding, start: timeStart,
};
const unknown = positionals.find((name) => !Object.hasOwn(PARTS, name));
if (unknown || ![loads, n ?? '1'].every((count) => /^[1-9]\d*$/.test(count))) {
  console.error(`usage: bench/run [${Object.keys(PARTS).join('|')}]... [--all] [--webgl] [--n COUNT] [--loads COUNT] [--against COMMIT]`);
  process.exit(2);
}
for (const name of positionals.length ? positionals : Object.keys(PARTS)) await PARTS[name](name);
