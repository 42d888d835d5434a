// Under `crescent dev`, an edit and a step back in time keep the maker's place.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import http from 'node:http';
import { test } from 'node:test';
import { WebSocketServer } from 'ws';
import { Game, newPage, waitFor } from './harness.mjs';
import { crescent, scratchGame, startDev } from './maker.mjs';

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

/** A backend that takes scores and runs and seats a player, and notes each in `effects`. It is down for all else. */
async function mockBackend(t, effects) {
  const server = http.createServer((request, response) => {
    response.setHeader('access-control-allow-origin', '*').setHeader('access-control-allow-headers', 'authorization');
    if (request.method === 'OPTIONS') return response.end();
    if (request.url === '/v1/players') return response.end('{"id":"me","token":"me.secret"}');
    if (request.url === '/v1/tickets') {
      effects.push('ticket');
      return response.end('{"id":"me/1","seed":"2a","day":null,"ticket":"signed"}');
    }
    if (request.url === '/v1/runs') {
      effects.push('run');
      return response.end('{"board":"walk","lowest_first":false,"score":0}');
    }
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
    const edited = { ...before, stride: 3, walked: 3 * before.walked };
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

  await t.test('going back leads to the step before a panic, and play goes on from there', async (t) => {
    const { game, page, until, click, takeCoin, replayed } = await openPlace(t, dev);
    await replayed(rule('panic_at', 2));
    const { luck } = await takeCoin();
    await page.keyboard.press('KeyC');
    await dev.says(/one coin too many[^]*Recorded to/);
    await page.locator('#dev-problem').getByText('one coin too many').waitFor();
    await game.shot('dev-panic');
    await click('Back one step');
    const paused = await until((state) => state.luck === luck);
    assert.equal(paused.coins, 1);
    await click('Play on');
    assert.equal((await until((state) => state.steps > paused.steps + 5)).coins, 1);
    await replayed(rule('panic_at', 0));
  });

  await t.test('a save that the edited game cannot read is kept aside for good', async (t) => {
    const { page, until, takeCoin, replayed } = await openPlace(t, dev);
    await takeCoin();
    await page.reload();
    await until((state) => state.coins === 1 && state.aside === '[]');
    await takeCoin();
    await replayed(rule('saves_text', 1));
    await until((state) => state.coins === 1 && state.aside === '[1]');
    await takeCoin();
    await page.reload();
    // The 2 was saved after the replay's start, so the edited game met it only as a conflict.
    const reloaded = await until((state) => state.coins === 2);
    assert.deepEqual([reloaded.aside, reloaded.other_coins], ['[1]', 2]);
    await replayed(rule('saves_text', 0));
  });

  const effects = [];
  const backend = await mockBackend(t, effects);
  dev.terminal = '';
  scratch.edit('crescent.toml', '[groups]', `backend_url = "${backend}"\n[groups]`);
  await dev.says(/Built in/);

  await t.test("a run keeps its backend's seed, and is sent once", async (t) => {
    const { page, until, replayed } = await openPlace(t, dev, { effects });
    await page.keyboard.press('KeyB');
    const { luck } = await until((state) => state.run === '2a');
    await replayed(rule('exit_at', 97));
    await until((state) => state.run === '2a' && state.luck === luck);
    await page.keyboard.press('KeyF');
    await until((state) => state.run_status === 'Verified');
    await replayed(rule('exit_at', 98));
    await until((state) => state.run_status === 'Verified');
    assert.deepEqual(effects.filter((effect) => ['ticket', 'run'].includes(effect)), ['ticket', 'run']);
  });

  await t.test('a replay makes no sound, save, score, ad or call again', async (t) => {
    effects.length = 0;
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

test('in the feed, only the card that was played goes on after an edit', async (t) => {
  const scratch = scratchGame(PLACE);
  const dev = await startDev(t, scratch.folder, ['--feed']);
  const page = await newPage(t, { size: [240, 320] });
  await page.goto(dev.url);
  const cards = async (condition) => (await page.waitForFunction(`{
    const states = [0, 1].map((index) => frames[index]?.crescent?.status === 'running' && frames[index].crescent.inspect().state);
    states.every(Boolean) && (${condition})(...states) && states;
  }`, null, { polling: 50 })).jsonValue();
  await cards((first) => first.steps > 0);
  await page.mouse.click(120, 120);
  await page.keyboard.down('KeyW');
  await cards((first) => first.walked > 5);
  await page.keyboard.up('KeyW');
  const before = await cards((first) => !first.walks);

  scratch.edit('src/lib.rs', 'STRIDE: u32 = 1', 'STRIDE: u32 = 3');
  const [first, second] = await cards(`(first, second) => first.stride === 3 && second.stride === 3 && first.steps > ${before[0].steps}`);
  assert.deepEqual([first.luck, first.walked], [before[0].luck, 3 * before[0].walked]);
  assert.equal(second.steps, undefined, 'the card that waits has taken no step');
});
