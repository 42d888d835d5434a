// Plays exported games in real Chromium. Whatever a function opens is closed when the test ends.
//
//   test('the score rises', async (t) => {
//     const game = await play(t, 'tests/games/shell', { scene: 'input' });
//     await game.page.keyboard.down('KeyW');
//     await game.until((state) => state.score > 0);
//   });
import assert from 'node:assert/strict';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { after } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { PNG } from 'pngjs';
import { launchChromium } from '../../bench/chromium.mjs';
import { TYPES } from '../../bench/serve.mjs';
import { exportGame, root } from './builds.mjs';

export * from './builds.mjs';
export { launchChromium, sleep };

/** Software GPUs are slow, and CI machines busy. */
const PATIENCE_MS = Number(process.env.CRESCENT_PATIENCE_MS ?? 120e3);

/**
 * Serves a folder from a nested path of a new origin, and gives that path's address. `intercept(name,
 * response, bytes)` may answer a request itself, by returning or resolving to true.
 */
export async function serve(t, folder, { intercept, host = '127.0.0.1' } = {}) {
  const base = '/games/nested%20folder/';
  const server = http.createServer(async (request, response) => {
    const { pathname } = new URL(request.url, 'http://host');
    const name = pathname.slice(base.length) || 'index.html';
    const file = path.join(folder, name);
    const bytes = pathname.startsWith(base) && fs.existsSync(file) ? fs.readFileSync(file) : undefined;
    // A sandboxed frame has no origin, so even its own files are foreign to it.
    response.setHeader('access-control-allow-origin', '*');
    response.setHeader('content-type', TYPES[path.extname(name)] ?? 'application/octet-stream');
    if (await intercept?.(name, response, bytes)) return;
    response.writeHead(bytes ? 200 : 404).end(bytes);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  t.after(() => { server.close(); server.closeAllConnections(); });
  return `http://${host}:${server.address().port}${base}`;
}

let shared;
after(async () => (await shared)?.close());

/** A blank page with a touch screen, in a browser context of its own. Other options are Playwright's. */
export async function newPage(t, { browser, size = [320, 240], ...options } = {}) {
  browser ??= await (shared ??= launchChromium());
  const context = await browser.newContext({ viewport: { width: size[0], height: size[1] }, hasTouch: true, ...options });
  context.setDefaultTimeout(PATIENCE_MS);
  t.after(() => browser.isConnected() && context.close());
  return context.newPage();
}

/** Polls until `probe` gives something truthy, and gives that. `describe` words the failure. */
export async function waitFor(probe, describe = () => `${probe}`) {
  for (const start = Date.now(); Date.now() - start < PATIENCE_MS; await sleep(25)) {
    const result = await probe();
    if (result) return result;
  }
  assert.fail(`timed out waiting for ${await describe()}`);
}

/** The query that hands a game launch parameters, such as `{ scene: 'input' }`. */
export const launchQuery = (parameters) => `?launch=${encodeURIComponent(`test:?${new URLSearchParams(parameters)}`)}`;

/**
 * Exports, serves and opens a game, and waits for its first frame. `scene` and `parameters` reach it as
 * launch parameters; `before(page)` runs ahead of the navigation; the rest goes to `exportGame` and `newPage`.
 */
export async function play(t, folder, { scene, parameters, profile, before, ...options } = {}) {
  const url = await serve(t, exportGame(folder, { profile }));
  const game = new Game(await newPage(t, options));
  await before?.(game.page);
  await game.page.goto(url + launchQuery({ ...(scene && { scene }), ...parameters }));
  await game.drawn();
  return game;
}

/** A game in a page. Set `frame` to one of the page's frames when the game is framed. */
export class Game {
  /** Every console line. */
  logs = [];
  /** Console warnings and errors, WebGPU's among them, and uncaught exceptions. */
  problems = [];
  #fingers = new Map();
  #cdp;

  constructor(page) {
    this.page = page;
    this.frame = page.mainFrame();
    page.on('pageerror', (error) => this.problems.push(error.message));
    page.on('console', (message) => {
      this.logs.push(message.text());
      // A page learns whether it may sound before a gesture only by trying, and Chromium notes each refusal.
      if (message.text().startsWith('The AudioContext was not allowed to start')) return;
      if (['warning', 'error'].includes(message.type())) this.problems.push(message.text());
    });
  }

  async cdp(method, parameters) {
    this.#cdp ??= this.page.context().newCDPSession(this.page);
    return (await this.#cdp).send(method, parameters);
  }

  /** `{ status, error, frames, state, hud }` */
  inspect(loadsLeft = 2) {
    const reading = this.frame.evaluate(() => {
      const { status = 'loading', error, frames = 0, inspect } = globalThis.crescent ?? {};
      return { status, error, frames, state: {}, hud: [], ...inspect?.() };
    });
    // A new frame has yet to leave its blank page, and a host that takes over a game's storage loads it again.
    const isLoading = (error) => loadsLeft > 0 && error.message.includes('context was destroyed');
    return reading.catch((error) => (isLoading(error) ? this.inspect(loadsLeft - 1) : Promise.reject(error)));
  }

  /** What the game has reported. */
  async state() {
    return (await this.inspect()).state;
  }

  /** Waits until `condition(state, inspection)` holds, and gives the state. A game that fails ends the wait. */
  async until(condition) {
    let last;
    await waitFor(async () => {
      last = await this.inspect();
      if (condition(last.state, last)) return true;
      assert.ok(!['failed', 'unsupported'].includes(last.status), `the game's status is ${last.status}: ${last.error}`);
    }, () => `${condition}; the game has ${JSON.stringify(last)} and logged ${JSON.stringify(this.problems)}`);
    return last.state;
  }

  status(status) {
    return this.until((_, game) => game.status === status);
  }

  /** Waits for the first frame. */
  drawn() {
    return this.until((_, game) => game.frames > 0);
  }

  /** Waits for this many more frames. */
  async frames(count) {
    const { frames } = await this.inspect();
    await this.until((_, game) => game.frames >= frames + count);
  }

  /** The centre of the HUD element with this label, once there is one. */
  async find(label) {
    let element;
    await this.until((_, { hud }) => (element = hud.find((known) => known.label === label)));
    const [x, y, width, height] = element.rect;
    return [x + width / 2, y + height / 2];
  }

  /** One finger of a real multi-touch, in the page's pixels. `phase` is down, move, up or cancel (which lifts all). */
  async touch(id, phase, x, y) {
    const point = phase === 'up' ? this.#fingers.get(id) : { id, x, y };
    this.#fingers.set(id, point);
    if (phase === 'cancel') this.#fingers.clear();
    const type = { down: 'touchStart', move: 'touchMove', up: 'touchEnd', cancel: 'touchCancel' }[phase];
    const touchPoints = phase === 'up' ? [point] : [...this.#fingers.values()];
    if (phase === 'up') this.#fingers.delete(id);
    await this.cdp('Input.dispatchTouchEvent', { type, touchPoints });
  }

  /** Taps the HUD element with this label. */
  async tap(label) {
    await this.touch(9, 'down', ...await this.find(label));
    await this.touch(9, 'up');
  }

  /** A screenshot, as `{ width, height, data, at(x, y) }`. It is also saved, as shots/NAME.png, when given a name. */
  async shot(name) {
    const png = PNG.sync.read(await this.page.screenshot({ path: name && path.join(root, 'shots', `${name}.png`) }));
    const at = (x, y) => [...png.data.subarray(4 * (y * png.width + x)).subarray(0, 3)];
    return { width: png.width, height: png.height, data: png.data, at };
  }
}
