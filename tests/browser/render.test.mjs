import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { PNG } from 'pngjs';
import { play, run, target } from './harness.mjs';

const FOLDER = 'tests/games/render';

/** The share of pixels that differ by more than two rasterisers' edges and filters explain. */
function difference(shot, file) {
  const { width, height, data } = PNG.sync.read(fs.readFileSync(file));
  let differing = 0;
  for (let index = 0; index < width * height; index++) {
    const pixel = shot.at(index % width, Math.floor(index / width));
    if ([0, 1, 2].some((channel) => Math.abs(pixel[channel] - data[index * 4 + channel]) > 12)) differing++;
  }
  return differing / (width * height);
}

test('a browser accepts every shader, and draws what a native GPU does', async (t) => {
  const native = path.join(target, 'browser/render-native');
  run('cargo', ['run', '-q', '-p', 'test-render', '--', 'play', '--script', `${FOLDER}/tests/still-life.play`, '--size', '320x240', '--out', native]);
  for (const gpu of ['webgpu', 'webgl2']) {
    const before = (page) => gpu === 'webgl2' && page.addInitScript('delete Navigator.prototype.gpu');
    const game = await play(t, FOLDER, { before });
    const expectPicture = async (name) => {
      await game.frames(2);
      const share = difference(await game.shot(`render-${name}-${gpu}`), path.join(native, `${name}.png`));
      t.diagnostic(`${(100 * share).toFixed(2)}% of "${name}" differs on ${gpu}`);
      assert.ok(share < 0.02, `${share} of "${name}" differs on ${gpu}`);
    };
    await game.until((state) => state.still);
    await expectPicture('plain');
    await game.page.keyboard.press('Space');
    await game.until((state) => state.dressed);
    await expectPicture('dressed');
    await game.page.keyboard.press('Enter');
    await game.until((state) => state.styled);
    await expectPicture('styled');
    assert.equal(await game.frame.evaluate('crescent.graphics'), gpu);
    assert.deepEqual(game.problems.filter((problem) => !problem.includes('ReadPixels')), []);
    await game.page.context().close();
  }
});
