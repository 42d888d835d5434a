// @ts-nocheck
// What the tests and the benchmark of runs share.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { folder, root, target } from './harness.mjs';

/** The id that runs of the game beside this backend carry. */
export function buildId(backendFolder = folder) {
  const read = (ending) => fs.readFileSync(path.join(backendFolder, `build/verifier.${ending}`));
  const game = new WebAssembly.Instance(new WebAssembly.Module(read('wasm'))).exports;
  game.crescent_fuel.value = 10n ** 9n;
  game.main(0, 0);
  const [pack, start] = [read('bin'), game.crescent_input(read('bin').length)];
  new Uint8Array(game.memory.buffer).set(pack, start);
  const answer = game.crescent_build();
  return Buffer.from(game.memory.buffer, answer + 1, 24).toString();
}

export const ticket = async (player, wish = {}) => (await player.call('POST', '/v1/tickets', wish)).json;

export const handIn = (player, note, run) => player.call('POST', '/v1/runs', Buffer.concat([Buffer.from(`${JSON.stringify({ name: 'Ada', ...note })}\n`), run]));

/** `tests/games/runs/examples/bot.rs`. */
export class Bot {
  constructor() {
    execFileSync('cargo', ['build', '-q', '-p', 'test-runs', '--example', 'bot'], { cwd: root });
    this.process = spawn(path.join(target, 'debug/examples/bot'), { stdio: ['pipe', 'pipe', 'ignore'] });
    this.lines = createInterface(this.process.stdout)[Symbol.asyncIterator]();
  }

  async ask(...words) {
    this.process.stdin.write(`${words.filter((word) => word !== undefined).join(' ')}\n`);
    const [score, run = ''] = (await this.lines.next()).value.split(' ');
    return { score: Number(score), run: Buffer.from(run, 'hex') };
  }

  play = (seed, habits, key) => this.ask('play', seed, habits, key);
  daily = (habits) => this.ask('daily', habits);
  replay = async (run) => (await this.ask('replay', run.toString('hex'))).score;

  end() {
    this.process.stdin.end();
    return once(this.process, 'exit');
  }
}
