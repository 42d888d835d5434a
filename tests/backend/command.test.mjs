import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { Backend, configure, crescent, folder, game, root } from './harness.mjs';

test('add names the Worker after the game, and never writes over a backend', () => {
  configure();
  assert.match(fs.readFileSync(path.join(folder, 'wrangler.toml'), 'utf8'), /^name = "com-example-mygame"/);
  assert.throws(() => crescent('backend', 'add', game), /already there/);
  assert.throws(() => crescent('backend', 'dev', path.join(game, 'src')), /crescent backend add/);
});

test('wrangler accepts the Worker for deployment', () => {
  configure();
  const output = crescent('backend', 'deploy', game, '--dry-run');
  for (const name of ['Player', 'Board', 'Room', 'Queue', 'Gate', 'Verifier', '--dry-run: exiting']) assert.ok(output.includes(name), output);
});

test('the engine saves, ranks and plays through a running backend', async (t) => {
  const backend = await Backend.start();
  t.after(() => backend.kill());
  assert.throws(() => crescent('backend', 'dev', game, '--port', backend.port), /choose another with --port/);
  const suites = ['-p', 'crescent-tests', '-p', 'test-runs', '--test', 'engine', '--test', 'runs'];
  const args = ['test', '-q', ...suites, '--', 'net::', 'online::', '--ignored', '--test-threads=8'];
  const cargo = spawn('cargo', args, { cwd: root, env: { ...process.env, CRESCENT_TEST_BACKEND: backend.url } });
  let output = '';
  for (const stream of [cargo.stdout, cargo.stderr]) stream.on('data', (text) => { output += text; });
  await once(cargo, 'close');
  assert.equal(output.match(/test result: ok\. [1-9]/g)?.length, 2, output);
});
