// `crescent dev`.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import net from 'node:net';
import path from 'node:path';
import { test } from 'node:test';
import { WebSocketServer } from 'ws';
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

const PLACE = 'tests/games/place';
const SAVED_COINS = 'crescent/dev.crescent.testplace/save.coins';

/** Tells `witness` of each sound that starts and each save that is written. */
function watchEffects() {
  const { start } = AudioBufferSourceNode.prototype;
  AudioBufferSourceNode.prototype.start = function (...times) {
    window.witness(this.loop ? 'loop' : 'sound');
    start.apply(this, times);
  };
  const { setItem } = Storage.prototype;
  Storage.prototype.setItem = function (key, value) {
    if (key.endsWith('/save.coins')) window.witness('save');
    setItem.call(this, key, value);
  };
}

/** A backend that takes scores and seats a player, and notes both in `effects`. It is down for all else. */
async function mockBackend(t, effects) {
  const server = http.createServer((request, response) => {
    response.setHeader('access-control-allow-origin', '*').setHeader('access-control-allow-headers', 'authorization');
    if (request.method === 'OPTIONS') return response.end();
    if (request.url === '/v1/players') return response.end('{"id":"me","token":"me.secret"}');
    if (!request.url.includes('/scores')) return response.writeHead(503).end();
    effects.push('score');
    response.end('{"entries":[],"total":0}');
  }).listen(0, '127.0.0.1');
  const roster = { members: [{ seat: 0, player: 'me', name: 'Me', connected: true, away: false }], host: 0, size: 2, locked: false };
  new WebSocketServer({ server }).on('connection', (socket) => socket.once('message', () => {
    effects.push('seat');
    socket.send(JSON.stringify({ welcome: { seat: 0, roster, state: [] } }));
  }));
  await once(server, 'listening');
  t.after(() => { server.close(); server.closeAllConnections(); });
  return `http://127.0.0.1:${server.address().port}`;
}

/** The game that is made for edits, open under `dev`, and what a maker does with it. */
async function openPlace(t, dev, { query = '', effects = [] } = {}) {
  const game = new Game(await newPage(t, { size: [390, 300] }));
  const { page } = game;
  await page.exposeFunction('witness', (effect) => effects.push(effect));
  await page.addInitScript(watchEffects);
  await page.goto(dev.url + query);
  /** The state of a game that is shown, once this holds of it. */
  const until = (condition) => waitFor(async () => {
    const { status, state } = await game.inspect().catch(() => ({}));
    return status === 'running' && condition(state) && state;
  }, async () => `${condition}; the game has ${JSON.stringify(await game.inspect())}, and the terminal:\n${dev.terminal}`);
  await until((state) => state.steps > 0);
  return {
    game,
    page,
    until,
    click: (name) => page.locator('#dev-overlay').getByRole('button', { name, exact: true }).click(),
    savedCoins: () => page.evaluate((key) => Number(localStorage[key].split('\n')[1]), SAVED_COINS),
    async takeCoin() {
      const { coins } = await until(() => true);
      await page.keyboard.press('KeyC');
      return until((state) => state.coins > coins);
    },
    /** Makes an edit, and gives what the terminal says of its replay. */
    async replayed(edit) {
      dev.terminal = '';
      edit();
      return (await dev.says(/(Back at step|The replay no longer fits).*\n/))[0];
    },
  };
}

test('an edit keeps the place', async (t) => {
  const scratch = scratchGame(PLACE);
  const dev = await startDev(t, scratch.folder);
  const rule = (name, value) => () => scratch.edit('assets/rules.toml', new RegExp(`^${name} = .*`, 'm'), `${name} = ${value}`);

  await t.test('over edits of code, config and a Tiled map, and the recording is then the new game\'s', async (t) => {
    const { game, page, until, click, takeCoin, replayed } = await openPlace(t, dev);
    await takeCoin();
    await game.tap('Buy');
    await page.keyboard.press('KeyG');
    await page.setViewportSize({ width: 400, height: 300 });
    await page.keyboard.down('KeyW');
    await until((state) => state.walked > 5 && state.cave && state.width === 400);
    await click('Pause the game');
    const before = await game.state();

    assert.equal(await replayed(() => scratch.edit('src/lib.rs', 'STRIDE: u32 = 1', 'STRIDE: u32 = 3')), `Back at step ${before.steps}.\n`);
    const edited = { ...before, walked: 3 * before.walked };
    assert.deepEqual(await until(() => true), edited);
    await replayed(rule('coin', 5));
    assert.deepEqual(await until(() => true), { ...edited, coins: 5 });
    await replayed(() => scratch.edit('assets/room.tmx', 'x="16"', 'x="48"'));
    assert.deepEqual(await until(() => true), { ...edited, coins: 5, door: 48 });
    assert.doesNotMatch(dev.terminal, /Compiling|Finished/);

    await click('Play on');
    const after = await until((state) => state.steps > before.steps + 5);
    assert.deepEqual([before.walks, after.walks, after.walked], [true, false, edited.walked]);
    await click('Save recording');
    await dev.says(/--replay recordings\/play-1\.rec/);
    assert.deepEqual(game.problems, []);
    await page.close();
    const { status, stdout, stderr } = crescent('play', scratch.folder, '--replay', scratch.path('recordings/play-1.rec'));
    assert.equal(status, 0, stderr);
    assert.deepEqual({ ...JSON.parse(stdout).state, steps: after.steps }, after);
    dev.terminal = '';
    rule('coin', 1)();
    await dev.says(/Built in/);
  });

  await t.test('a replay that does not fit stops there and says so, and the next edit tries again', async (t) => {
    const { game, page, until, takeCoin, replayed, savedCoins } = await openPlace(t, dev);
    await takeCoin();
    await game.tap('Buy');
    await until((state) => state.bought === 1);
    await takeCoin();
    await takeCoin();
    const misfits = [
      ['has_shop', 0, 1, /the HUD has nothing that sends "buy"/, { coins: 1, bought: 0 }],
      ['exit_at', 2, 0, /the game exits/, { coins: 1, bought: 1 }],
      ['panic_at', 3, 0, /panicked at .*lib\.rs[^]*one coin too many/, { coins: 2, bought: 1 }],
    ];
    for (const [name, bad, good, reason, expected] of misfits) {
      const [, stop] = (await replayed(rule(name, bad))).match(/no longer fits after step (\d+) of \d+/);
      await page.locator('#dev-notice').getByText(reason).waitFor();
      const { coins, bought } = await until((state) => state.steps > Number(stop) + 2);
      assert.deepEqual({ coins, bought, saved: await savedCoins() }, { ...expected, saved: 3 });
      assert.match(await replayed(rule(name, good)), /^Back at step/);
      await until((state) => state.coins === 3 && state.bought === 1);
    }

    // Once the maker has played on, that is the place. The save from further on is not lost to it.
    await replayed(rule('has_shop', 0));
    await takeCoin();
    await until((state) => state.coins === 2 && state.other_coins === 3);
    await replayed(rule('has_shop', 1));
    await until((state) => state.coins === 2 && state.bought === 0);
  });

  await t.test('the overlay pauses, steps, slows, goes back, and starts afresh', async (t) => {
    const { game, page, until, click, takeCoin, replayed, savedCoins } = await openPlace(t, dev);
    await page.keyboard.down('KeyW');
    await until((state) => state.walked > 3);
    await click('Pause the game');
    const paused = await game.state();
    await game.frames(3);
    assert.deepEqual(await game.state(), paused);
    await page.keyboard.press('KeyC');
    await click('Forward one step');
    const stepped = { ...paused, steps: paused.steps + 1, walked: paused.walked + 3, coins: 1 };
    assert.deepEqual(await game.state(), stepped);
    await page.keyboard.up('KeyW');

    await click('Back one step');
    assert.deepEqual(await until((state) => state.steps === paused.steps), paused);
    await page.getByRole('slider', { name: 'Step' }).fill('1');
    await until((state) => state.steps === 1 && state.walked === 0);
    await page.getByRole('slider', { name: 'Step' }).fill(`${paused.steps}`);
    await until((state) => state.steps === paused.steps);
    for (const { x, width } of await page.locator('#dev-overlay :is(button,input,div):visible').evaluateAll((all) => all.map((it) => it.getBoundingClientRect()))) {
      assert.ok(x >= 0 && x + width <= 390);
    }
    await game.shot('dev-past');
    await click('Forward one step');
    assert.deepEqual(await until((state) => state.steps === stepped.steps), stepped);

    // The page's clock is in the test's hands, so that the steps in 80 frames can be counted.
    const stepsIn80Frames = () => page.evaluate(() => {
      const { engine, timeline } = crescent;
      const before = timeline.steps().now;
      window.clock ??= performance.now();
      timeline.setPaused(true);
      engine.gameFrame(window.clock);
      timeline.setPaused(false);
      for (let frame = 0; frame < 80; frame++) engine.gameFrame(window.clock += 1000 / 60);
      timeline.setPaused(true);
      return timeline.steps().now - before;
    });
    await stepsIn80Frames();
    await click('1×');
    await click('½×');
    assert.ok(Math.abs(await stepsIn80Frames() - 20) <= 1);
    await click('¼×');
    await click('⅛×');

    await click('More');
    await click('Start afresh');
    const fresh = await until((state) => state.luck !== paused.luck && state.steps > 0);
    assert.deepEqual([fresh.walked, fresh.coins, await savedCoins()], [0, 1, 1]);
    await takeCoin();
    await replayed(rule('coin', 2));
    await until((state) => state.coins === 3 && state.luck === fresh.luck);
    await page.reload();
    const { luck } = await until((state) => state.luck !== fresh.luck && state.coins === 2);

    await click('More');
    await page.getByLabel('Keep my place').uncheck();
    rule('coin', 1)();
    await until((state) => state.luck !== luck);
  });

  await t.test('a replay makes no sound, save, score, ad or call again', async (t) => {
    const effects = [];
    const backend = await mockBackend(t, effects);
    dev.terminal = '';
    scratch.edit('crescent.toml', '[groups]', `backend_url = "${backend}"\n[groups]`);
    await dev.says(/Built in/);
    const { game, page, until, takeCoin, replayed } = await openPlace(t, dev, { query: '?host=1', effects });
    await page.keyboard.press('KeyJ');
    await page.keyboard.press('KeyR');
    await page.getByRole('button', { name: 'Watch' }).click();
    await until((state) => state.gem && state.room === 'Joined');
    await waitFor(() => effects.includes('loop'));
    await takeCoin();
    await waitFor(() => ['sound', 'save', 'score'].every((effect) => effects.includes(effect)), () => effects);
    await game.frames(10);

    effects.length = 0;
    await replayed(rule('exit_at', 99));
    await waitFor(() => effects.includes('loop') && effects.includes('seat'), () => effects);
    await until((state) => state.gem && state.room === 'Joined' && state.coins === 1);
    await game.frames(10);
    assert.deepEqual([...new Set(effects)].sort(), ['loop', 'seat']);
    assert.equal((await page.locator('#dev-host').textContent()).match(/score coins/g).length, 1);
    assert.equal(await page.getByRole('button', { name: 'Watch' }).count(), 0);

    await takeCoin();
    await waitFor(() => ['sound', 'save', 'score'].every((effect) => effects.includes(effect)), () => effects);
    assert.equal((await until((state) => state.coins === 2)).other_coins, 0);
  });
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
