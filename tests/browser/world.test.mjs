// The world alone, as `crescent export replay` builds it, run by Node with nothing to import.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { crescentCommand, run, target } from './builds.mjs';

function replay(module, pack, recording) {
  const { exports } = new WebAssembly.Instance(module);
  exports.main();
  for (const input of [pack, recording]) {
    const start = exports.crescent_input(input.length);
    new Uint8Array(exports.memory.buffer).set(input, start);
  }
  const start = exports.crescent_replay();
  const answer = Buffer.from(exports.memory.buffer, start);
  return JSON.parse(answer.toString('utf8', 0, answer.indexOf(0)));
}

for (const folder of ['template', 'examples/platformer']) {
  test(`${folder} replays in a module that imports nothing`, () => {
    const out = path.join(target, 'browser', `world-${path.basename(folder)}`);
    run(crescentCommand(), ['export', 'replay', folder, '--out', out], { CRESCENT_WEB_PROFILE: 'dev' });
    const module = new WebAssembly.Module(fs.readFileSync(path.join(out, 'replay.wasm')));
    assert.deepEqual(WebAssembly.Module.imports(module), []);

    const file = path.join(out, 'game.rec');
    const script = path.join(folder, 'tests', fs.readdirSync(path.join(folder, 'tests')).find((name) => name.endsWith('.play')));
    const flags = ['--script', script, '--record', file, '--out', out];
    const native = JSON.parse(run('cargo', ['run', '-q', '-p', 'crescent-playthroughs', '--', 'play', ...flags], { GAME: folder }));
    const [pack, recording] = [path.join(out, 'replay.pack'), file].map((name) => fs.readFileSync(name));
    const { hash, steps, state } = replay(module, pack, recording);
    assert.deepEqual([hash, steps, state], [native.hash, native.steps, native.state]);
    assert.ok(steps > 100);

    assert.match(replay(module, pack, recording.subarray(0, 200)).error, /^the recording is cut short/);
    assert.match(replay(module, pack.subarray(0, 5), recording).error, /pack is damaged/);
    const otherSeed = Buffer.from(recording);
    otherSeed[11 + recording[10]] += 1;
    assert.match(replay(module, pack, otherSeed).error, /first differs from the recording at step 0/);
  });
}
