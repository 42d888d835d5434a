// How long a maker waits for a one-line edit to code or to a config under `crescent dev`, and after a minute of play.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { launchChromium } from './chromium.mjs';
import { VIEWPORT } from './measure.mjs';

const EDITS = 5;
const SETTLE_MS = 2000;
const STEPS_A_MINUTE = 3600;

/** The game that is edited, its file, the line that is changed, the steps played first, and how an edit shows. */
const CODE = {
  from: [], file: 'src/lib.rs', line: /fn start\(.*\{/, steps: 0,
  edited: (/** @type {number} */ edit) => `$& cx.report("edit", ${edit});`,
  shown: (/** @type {number} */ edit) => `crescent.inspect().state.edit === ${edit}`,
};
const KINDS = {
  code: CODE,
  minute: { ...CODE, steps: STEPS_A_MINUTE },
  config: {
    from: ['--from', 'puzzle'], file: 'assets/game.toml', line: /^title = .*/m, steps: 0,
    edited: (/** @type {number} */ edit) => `title = "Edit ${edit}"`,
    shown: (/** @type {number} */ edit) => `crescent.inspect().hud.some(({ label }) => label === 'Edit ${edit}')`,
  },
};

/**
 * Runs in the page: plays the starter by its keys, turning and jumping three times a second. The frames' times
 * are made up, and the GPU is given none of them, since a software one would take many minutes.
 * @param {number} steps
 */
function playOn(steps) {
  const { engine, timeline } = /** @type {any} */ (globalThis).crescent;
  const queue = /** @type {any} */ (globalThis).GPUQueue.prototype;
  const { submit } = queue;
  queue.submit = () => {};
  const ways = ['KeyW', 'KeyD', 'KeyS', 'KeyA'];
  for (let frame = 0, now = performance.now(); timeline.steps().now < steps; frame++) {
    const beat = Math.floor(frame / 4);
    if (frame % 4 === 0) ways.forEach((way, index) => engine.gameKey(way, index === beat % ways.length));
    engine.gameKey('Space', frame % 4 === 0);
    engine.gameFrame(now += 5000 / 60);
  }
  queue.submit = submit;
}

/**
 * The seconds that each edit to a new game took.
 * @param {string} crescent The command.
 * @param {string} work A folder that lasts between runs.
 * @param {keyof typeof KINDS} kind
 */
export async function measureEdits(crescent, work, kind) {
  const { from, line, edited, shown, steps, ...source } = KINDS[kind];
  const game = path.join(work, 'edited');
  fs.rmSync(game, { recursive: true, force: true });
  execFileSync(crescent, ['new', game, ...from]);
  const file = path.join(game, source.file);
  const text = fs.readFileSync(file, 'utf8');
  const env = { ...process.env, CARGO_TARGET_DIR: path.dirname(work) };
  const browser = await launchChromium();
  const server = spawn(crescent, ['dev', game, '--port', '0'], { env, stdio: ['ignore', 'pipe', 'inherit'] });
  try {
    const page = await browser.newPage({ viewport: VIEWPORT });
    await page.goto(`${await once(server.stdout, 'data')}`.trim());
    const seconds = [];
    for (let edit = 0; edit <= EDITS; edit++) {
      const saved = performance.now();
      fs.writeFileSync(file, text.replace(line, edited(edit)));
      await page.waitForFunction(`globalThis.crescent?.frames > 0 && ${shown(edit)}`, null, { timeout: 1200e3, polling: 20 });
      seconds.push((performance.now() - saved) / 1000);
      const reached = await page.evaluate('crescent.timeline.steps().now');
      if (edit === 0 && steps) await page.evaluate(playOn, steps);
      else if (Number(reached) < steps) throw new Error(`edit ${edit} came back to step ${reached}, and not to ${steps}`);
      // On a software GPU, a running game would take the compiler's cores.
      if (kind !== 'config') await page.evaluate('requestAnimationFrame = () => 0');
      await sleep(SETTLE_MS);
    }
    // The first holds the whole first build.
    return seconds.slice(1);
  } finally {
    server.kill();
    await browser.close();
  }
}
