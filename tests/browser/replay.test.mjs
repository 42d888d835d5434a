// Every game, played by touch under `crescent dev`, replays natively to the same hash, and compiles no pipeline in mid-play.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { Game, newPage, root, run, target, wantsLandscape } from './harness.mjs';
import { startDev } from './maker.mjs';

const SIZE = [240, 320];
const ROUNDS = 6;
const STEPS_A_ROUND = 20;
const examples = fs.readdirSync(path.join(root, 'examples')).map((name) => `examples/${name}`);

function countPipelines() {
  globalThis.pipelines = 0;
  const { prototype } = globalThis.GPUDevice;
  for (const name of ['createRenderPipeline', 'createComputePipeline']) {
    const create = prototype[name];
    prototype[name] = function counted(descriptor) {
      globalThis.pipelines += 1;
      return create.call(this, descriptor);
    };
  }
}

/** A software GPU takes a second for each of these frames. The browser still checks them as they are encoded. */
function leaveFramesUnrun() {
  globalThis.GPUQueue.prototype.submit = () => {};
}

for (const folder of ['template', ...examples]) {
  test(`${folder} replays natively what was played by touch in Chromium`, async (t) => {
    const game = new Game(await newPage(t, { size: wantsLandscape(folder) ? [400, 320] : SIZE }));
    await game.page.addInitScript(countPipelines);
    await game.page.addInitScript(leaveFramesUnrun);
    await game.page.goto((await startDev(t, folder)).url);
    await game.drawn();
    await game.frames(2);
    const pipelines = await game.page.evaluate('pipelines');
    assert.ok(pipelines > 0);
    let seed = 1;
    const random = (limit) => Math.floor((seed = (seed * 48271) % 2147483647) / 2147483647 * limit);
    const steps = () => game.page.evaluate('crescent.engine.devFigures()[0]');

    for (let round = 0; round < ROUNDS; round++) {
      // One thumb drags where a stick would lie, while another presses a button or the picture.
      await game.touch(1, 'down', 60, 260);
      await game.touch(1, 'move', 20 + random(80), 210 + random(30));
      const buttons = (await game.inspect()).hud.filter(({ role, label }) => role === 'button' && label !== 'Exit');
      const [x, y, width, height] = buttons[random(buttons.length)]?.rect ?? [random(SIZE[0]), 60 + random(200), 0, 0];
      await game.touch(2, 'down', x + width / 2, y + height / 2);
      await game.page.waitForFunction(`crescent.error || crescent.engine.devFigures()[0] >= ${await steps() + STEPS_A_ROUND}`);
      await game.touch(2, 'up');
      await game.touch(1, 'up');
    }

    const played = await game.page.evaluate(() => {
      const { engine, inspect } = crescent;
      return { bytes: [...engine.devRecording()], hash: engine.devHash(), steps: engine.devFigures()[0], state: inspect().state };
    });
    assert.equal(await game.page.evaluate('pipelines'), pipelines, 'a pipeline was compiled in mid-play');
    await game.page.close();
    assert.deepEqual(game.problems, []);
    assert.ok(played.steps >= ROUNDS * STEPS_A_ROUND);
    const file = path.join(target, 'browser', `${path.basename(folder)}.rec`);
    fs.writeFileSync(file, Buffer.from(played.bytes));
    const replayed = JSON.parse(run('cargo', ['run', '-q', '-p', 'crescent-playthroughs', '--', 'play', '--replay', file], { GAME: folder }));
    assert.deepEqual([replayed.hash, replayed.steps], [played.hash, played.steps]);
    assert.deepEqual(Object.keys(replayed.state).sort(), Object.keys(played.state).sort());
  });
}
