// `crescent dev`.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import net from 'node:net';
import path from 'node:path';
import { test } from 'node:test';
import { Game, newPage, target, waitFor } from './harness.mjs';
import { WITNESS } from './host.mjs';
import { crescent, scratchGame, startDev } from './maker.mjs';

async function open(t, dev, options) {
  const game = new Game(await newPage(t, options));
  await game.page.goto(dev.url);
  return game;
}

/** Like `until`, across reloads. */
const shows = (game, condition) => waitFor(() => game.state().then(condition, () => false), () => `${condition}`);

test('edits reload the page, assets need no compile, and errors show while the server lives on', async (t) => {
  const scratch = scratchGame();
  scratch.edit('src/lib.rs', '"steps", 0', '"steps", nought');
  const dev = await startDev(t, scratch.folder);
  const game = await open(t, dev, { size: [640, 360] });
  const problem = game.page.locator('#dev-problem');
  await problem.getByText(/cannot find value `nought`[^]*src\/lib\.rs:\d+/).waitFor();
  await game.shot('dev-error');

  scratch.edit('src/lib.rs', '"steps", nought', '"edited", 1');
  await shows(game, (state) => state.edited === 1);
  assert.equal(await problem.isVisible(), false);

  dev.terminal = '';
  scratch.write('assets/greeting.txt', 'Changed');
  await shows(game, (state) => state.greeting === 'Changed');
  assert.doesNotMatch(dev.terminal, /Compiling|Finished/);

  scratch.edit('crescent.toml', 'title', 'titel');
  await problem.getByText('crescent.toml:2: unknown field `titel`').waitFor();
  scratch.edit('crescent.toml', 'titel', 'title');
  await problem.waitFor({ state: 'hidden' });

  scratch.edit('src/lib.rs', 'greeting.txt', 'later/new.txt');
  await problem.getByText('assets/later/new.txt').waitFor();
  fs.mkdirSync(scratch.path('assets/later'));
  scratch.write('assets/later/new.txt', 'New');
  await shows(game, (state) => state.greeting === 'New');
});

test('the overlay has figures; logs, panics and recordings reach the terminal, and replay', async (t) => {
  const scratch = scratchGame();
  const dev = await startDev(t, scratch.folder);
  const game = await open(t, { url: `${dev.url}?launch=test:?scene=drawn` }, { size: [390, 300] });
  await game.page.locator('#dev-overlay').getByText(/[1-9]\d*\sfps.*frame\s[\d.]+\sms.*step\s[\d.]+\sms.*[1-9]\d*\sdraws.*[1-9]\d*\sMB/).waitFor();
  await game.shot('dev-overlay');
  // A time of 0.0 would claim that frames or steps are free when there are none.
  await game.page.evaluate(() => {
    const request = requestAnimationFrame;
    window.requestAnimationFrame = (held) => {
      window.release = () => (window.requestAnimationFrame = request).call(window, held);
      return 1;
    };
  });
  await game.page.locator('#dev-overlay').getByText(/^webgpu · 0\sfps · frame\s–\sms · step\s–\sms/).waitFor();
  // One slow frame also reads as 0 fps, before the next has been asked for.
  await game.page.waitForFunction(() => window.release, null, { polling: 50 });
  await game.page.evaluate(() => window.release());
  await game.touch(1, 'down', 50, 50);
  await game.until((state) => state.downs === 1);
  await game.page.getByText('Save recording').click();
  await dev.says(/--replay recordings\/play-1\.rec/);
  const replayed = crescent('play', scratch.folder, '--replay', scratch.path('recordings/play-1.rec'));
  assert.equal(replayed.status, 0, replayed.stderr);
  assert.equal(JSON.parse(replayed.stdout).state.downs, 1);

  await game.page.keyboard.press('KeyP');
  const [, step] = await dev.says(/about to panic\nerror: panicked at .*src\/lib\.rs:\d+:\d+:\nP was pressed\nThe game was at step (\d+)\nRecorded to /);
  await game.page.locator('#dev-problem').getByText('Saved recordings/panic.rec').waitFor();
  const panicked = crescent('play', scratch.folder, '--replay', scratch.path('recordings/panic.rec'));
  assert.match(panicked.stderr, new RegExp(`P was pressed[^]*step ${step}\\b`));
});

test('the server gives nothing outside the build, and nothing to another site', async (t) => {
  const { port } = new URL((await startDev(t, WITNESS)).url);
  const status = async (path, options) => {
    const [response] = await once(http.request({ host: '127.0.0.1', port, path, ...options }).end(), 'response');
    return response.resume().statusCode;
  };
  assert.equal(await status('/'), 200);
  for (const path of ['/Cargo.toml', '/src/lib.rs', '/assets/greeting.txt', '/../Cargo.toml', '/files/../crescent.toml', '/files/%2e%2e/crescent.toml', '/files/', '/feed/']) {
    assert.equal(await status(path), 404, path);
  }
  assert.equal(await status('/', { headers: { host: 'elsewhere.test' } }), 403);
  assert.equal(await status('/dev/recording', { method: 'POST' }), 405);
});

test('--lan serves HTTPS with a QR code, --feed shows the game as cards, and --fresh keeps no place', async (t) => {
  const cache = path.join(target, 'browser/cache');
  fs.rmSync(cache, { recursive: true, force: true });
  const dev = await startDev(t, WITNESS, ['--lan', '--feed', '--fresh'], { CRESCENT_CACHE: cache });
  assert.match(dev.url, /^https:\/\/127\.0\.0\.1:\d+\/feed\/$/);
  assert.match(dev.terminal, /█▀▀▀▀▀█/);
  const { page } = await open(t, dev, { ignoreHTTPSErrors: true });
  await page.waitForFunction(() => [0, 1].map((index) => frames[index]?.crescent?.inspect().state.changes).join() === 'Active,Inactive');
  const card = page.frameLocator('iframe').first();
  assert.equal(await card.getByLabel('Keep my place').isChecked(), false);
});

test('a port in use, a broken manifest and a corrupt asset each end it with the cause and the fix', async (t) => {
  const taken = net.createServer().listen(0, '127.0.0.1');
  t.after(() => taken.close());
  await once(taken, 'listening');
  const scratch = scratchGame();
  const refuses = (port, pattern) => {
    const { status, stdout, stderr } = crescent('dev', scratch.folder, '--port', `${port}`);
    assert.deepEqual([status, stdout], [1, '']);
    assert.match(stderr, pattern);
  };
  refuses(taken.address().port, /port \d+ is in use; .* --port/);
  scratch.write('assets/hero.glb', 'glTF, but not for long');
  refuses(0, /assets\/hero\.glb/);
  scratch.write('crescent.toml', 'id = ');
  refuses(0, /crescent\.toml:1/);
});
