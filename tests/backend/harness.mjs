// @ts-nocheck
// Runs the real Worker on workerd the way a maker does: `crescent new`, `backend add`, `backend dev`.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import WebSocket from 'ws';

export { sleep };
export const root = path.resolve(import.meta.dirname, '../..');
export const target = path.resolve(root, process.env.CARGO_TARGET_DIR ?? 'target');
const env = { ...process.env, CARGO_TARGET_DIR: target, CRESCENT_WEB_PROFILE: 'dev' };
const command = path.join(target, 'debug/crescent');
/** One place for every run, so that cargo builds the backend once. */
export const game = path.join(target, 'backend-tests/My Game');
export const folder = path.join(game, 'backend');

/** Tests make many players at one address, and write odd scores. */
const GENEROUS = { ROWS_A_DAY: 1e9, MEGABYTES_A_DAY: 1e6, SIGN_UPS_A_DAY: 1e6, NEW_BOARDS_A_DAY: 1e6, REPLAY_HOURS_A_DAY: 1e6, BOARD_RANGES: '* -inf..inf' };

export function assertRefused(answer, status, words) {
  assert.equal(answer.status, status, `${answer.bytes}`);
  assert.match(answer.json.message, words);
  assert.equal(answer.headers.get('access-control-allow-origin'), '*');
}

export const crescent = (...args) => execFileSync(command, args, { env, encoding: 'utf8', stdio: 'pipe' });

/** Makes the game afresh, unless this command has already made it. */
export function prepare() {
  const [stamp, built] = [path.join(game, 'made-by'), String(fs.statSync(command).mtimeMs)];
  if (fs.existsSync(stamp) && fs.readFileSync(stamp, 'utf8') === built) return;
  fs.rmSync(game, { recursive: true, force: true });
  crescent('new', game);
  // The same code and no assets make it the same build as `tests/games/runs`.
  for (const name of fs.readdirSync(path.join(game, 'src'))) if (name !== 'main.rs') fs.rmSync(path.join(game, 'src', name));
  fs.rmSync(path.join(game, 'assets'), { recursive: true });
  fs.copyFileSync(path.join(root, 'tests/games/runs/src/lib.rs'), path.join(game, 'src/lib.rs'));
  crescent('backend', 'add', game);
  fs.copyFileSync(path.join(folder, 'wrangler.toml'), path.join(game, 'wrangler.original'));
  fs.writeFileSync(stamp, built);
}

/** Sets `[vars]`, and with `probe` puts probe.js, or the module at `entry`, in front of the Worker. */
export function configure({ vars = {}, generous = true, probe = false, entry = path.join(import.meta.dirname, 'probe.js') } = {}) {
  prepare();
  let config = fs.readFileSync(path.join(game, 'wrangler.original'), 'utf8');
  for (const [name, value] of Object.entries({ ...(generous && GENEROUS), ...vars })) {
    config = config.replace(new RegExp(`^${name} = .*\n`, 'm'), '').replace('[vars]\n', `[vars]\n${name} = "${value}"\n`);
  }
  fs.copyFileSync(entry, path.join(folder, 'probe.js'));
  fs.writeFileSync(path.join(folder, 'wrangler.toml'), probe ? config.replace('worker.js', 'probe.js') : config);
}

/** A backend with no data. Only one runs at a time. */
export class Backend {
  /** All that it has printed. */
  log = '';
  port = 0;
  game = game;
  flags = [];

  static async start(options) {
    configure(options);
    fs.rmSync(path.join(folder, 'data'), { recursive: true, force: true });
    const backend = new Backend();
    await backend.run();
    return backend;
  }

  /** Starts it again on the same port and data. */
  async run() {
    this.process = spawn(command, ['backend', 'dev', this.game, '--port', this.port, ...this.flags], { env });
    this.exited = once(this.process, 'exit');
    for (const stream of [this.process.stdout, this.process.stderr]) stream.on('data', (text) => { this.log += text; });
    const failed = this.exited.then(() => assert.fail(`the backend ended:\n${this.log}`));
    [this.url] = await Promise.race([once(createInterface(this.process.stdout), 'line'), failed]);
    this.port = new URL(this.url).port;
    assert.equal((await this.call('GET', '/v1/health').catch(() => failed)).status, 200);
  }

  async kill() {
    this.process.kill('SIGKILL');
    await this.exited;
  }

  /** `{ status, headers, bytes, json }`. A plain object as `body` goes as JSON. */
  async call(method, route, { token, body, headers } = {}) {
    const response = await fetch(this.url + route, {
      method,
      headers: { ...(token && { authorization: `Bearer ${token}` }), ...headers },
      body: body?.constructor === Object ? JSON.stringify(body) : body,
      duplex: 'half',
    });
    const bytes = Buffer.from(await response.arrayBuffer());
    const json = response.headers.get('content-type')?.includes('json') ? JSON.parse(bytes) : undefined;
    return { status: response.status, headers: response.headers, bytes, json };
  }

  /** The same calls, from another address of loopback. */
  from(localAddress) {
    const agent = new http.Agent({ localAddress, keepAlive: true });
    const call = (method, route, { token, body, headers } = {}) => new Promise((resolve, reject) => {
      const options = { method, agent, headers: { ...(token && { authorization: `Bearer ${token}` }), ...headers } };
      http.request(this.url + route, options, async (response) => {
        const bytes = Buffer.concat(await response.toArray());
        const json = response.headers['content-type']?.includes('json') ? JSON.parse(bytes) : undefined;
        resolve({ status: response.statusCode, headers: new Headers(response.headers), bytes, json });
      }).on('error', reject).end(body?.constructor === Object ? JSON.stringify(body) : body);
    });
    return { call, player: this.player };
  }

  /** A new player: `{ id, token, call(method, route, body, headers) }`. */
  async player() {
    const { id, token } = (await this.call('POST', '/v1/players')).json;
    return { id, token, call: (method, route, body, headers) => this.call(method, route, { token, body, headers }) };
  }

  /** A socket to a room that has not said hello. */
  async socket(code) {
    const line = new Line(`${this.url.replace('http', 'ws')}/v1/rooms/${code}`);
    await once(line.socket, 'open');
    return line;
  }

  async knock(code, player, hello) {
    const line = await this.socket(code);
    line.say({ hello: { token: player.token, name: 'Ada', ...hello } });
    return line;
  }

  /** A seated socket, with its `welcome`. */
  async join(code, player, hello) {
    const line = await this.knock(code, player ?? await this.player(), hello);
    line.welcome = await line.next('welcome');
    return line;
  }

  async room(size) {
    return (await (await this.player()).call('POST', '/v1/rooms', { size })).json.code;
  }
}

export class Line {
  /** What has come and has not been taken by `next`. */
  heard = [];

  constructor(url) {
    this.socket = new WebSocket(url);
    this.socket.on('error', () => {});
    this.socket.on('message', (data) => this.onMessage(`${data}` === 'pong' ? { pong: true } : JSON.parse(data)));
    this.socket.on('close', (code, reason) => this.onMessage({ closed: { code, reason: `${reason}` } }));
  }

  onMessage(message) {
    this.heard.push(message);
  }

  say(message) {
    this.socket.send(JSON.stringify(message));
  }

  /** Takes the first message of a kind that passes `test`. */
  async next(kind, test = () => true) {
    for (const start = Date.now(); Date.now() - start < 30e3; await sleep(2)) {
      const place = this.heard.findIndex((message) => kind in message && test(message[kind]));
      if (place >= 0) return this.heard.splice(place, 1)[0][kind];
    }
    assert.fail(`no ${kind} came; there was ${JSON.stringify(this.heard)}`);
  }

  async closesWith(code) {
    const closed = await this.next('closed');
    assert.equal(closed.code, code, closed.reason);
    assert.ok(closed.reason);
  }
}

/** Whole numbers below a bound, the same for the same seed. */
export function seeded(seed) {
  return (below) => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return Math.floor(seed / 2 ** 32 * below);
  };
}
