// The shell contract, from the host's side.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Game, exportGame, launchQuery, newPage, play, serve, sleep } from './harness.mjs';
import { WITNESS, frameGame, holdBack, hostGame } from './host.mjs';

const playButton = (game) => game.frame.getByRole('button', { name: 'Play' });

test('a framed game says ready once, and has the links of its query', async (t) => {
  const links = { launch: 'app://open?room=a b&x=é', share: 'https://example.com/g#1' };
  const host = await hostGame(t, { query: `?${new URLSearchParams(links)}` });
  const state = await host.until((state) => state.steps > 3);
  assert.deepEqual(await host.heard(), [{ crescent: 'game', type: 'ready' }]);
  assert.deepEqual([state.launch, state.share, state.changes, state.can_exit], [links.launch, links.share, 'Active', true]);
  assert.deepEqual(host.problems, []);
});

test('a malformed query string is ignored', async (t) => {
  const host = await hostGame(t, { query: '?launch=%E0%A4%A&&=&share&active=no&%' });
  const state = await host.until((state) => state.steps > 0);
  assert.deepEqual([state.launch, state.share], ['none', 'none']);
});

test('an inactive game takes no steps, lets go of input and redraws twice a second', async (t) => {
  const host = await hostGame(t);
  await host.touch(1, 'down', 100, 100);
  await host.page.keyboard.down('KeyW');
  await host.until((state) => state.w && state.fingers === 1);
  await host.tell('active', { active: false });
  await host.tell('active', { active: false });
  const paused = await host.until((state) => state.changes === 'Active Inactive');
  const start = Date.now();
  await host.frames(4);
  assert.ok(Date.now() - start > 1400, 'four redraws span three rests of half a second');
  await host.page.keyboard.press('KeyX');
  assert.equal((await host.state()).steps, paused.steps);

  await host.tell('active', { active: true });
  await host.tell('active', { active: true });
  const state = await host.until((state) => state.steps > paused.steps);
  assert.deepEqual([state.changes, state.w, state.fingers, state.cancels, state.ups], ['Active Inactive Active', false, 0, 1, 0]);
});

test('an inactive game does not redraw while the GPU is still at its last frame', async (t) => {
  const host = await hostGame(t);
  await host.frame.evaluate('GPUQueue.prototype.onSubmittedWorkDone = () => new Promise((done) => { globalThis.finishFrame = done; }); 0');
  await host.tell('active', { active: false });
  await host.frame.waitForFunction('Boolean(globalThis.finishFrame)', null, { polling: 50 });
  const { frames } = await host.inspect();
  await host.page.waitForTimeout(1600);
  assert.equal((await host.inspect()).frames, frames);
  await host.frame.evaluate('finishFrame()');
  await host.frames(1);
});

test('with active=0 a game starts, is drawn and waits, even in a frame that is not displayed', async (t) => {
  for (const style of ['width:320px;height:240px', 'display:none']) {
    const host = await frameGame(t, { query: '?active=0', attributes: { style } });
    await host.hears('ready');
    if (style !== 'display:none') await host.frames(2);
    const state = await host.state();
    assert.deepEqual([state.changes, state.steps], ['Inactive', 0]);
    await host.page.evaluate(() => { document.querySelector('iframe').style.display = 'block'; });
    await host.tell('active', { active: true });
    await host.until((state) => state.steps > 0);
  }
});

test('a hidden tab pauses, whatever the shell says meanwhile', async (t) => {
  const host = await hostGame(t);
  // A browser under automation never hides a page by itself.
  const hide = (value) => host.frame.evaluate((value) => {
    Object.defineProperty(document, 'hidden', { value, configurable: true });
    document.dispatchEvent(new Event('visibilitychange'));
  }, value);
  await hide(true);
  await host.tell('active', { active: true });
  const { steps } = await host.state();
  await host.frames(2);
  assert.deepEqual([(await host.state()).steps, (await host.state()).changes], [steps, 'Active Inactive']);
  await hide(false);
  await host.until((state) => state.steps > steps);
});

test('exit and closed each drop the game, which hears it first; Play starts a fresh one', async (t) => {
  const host = await hostGame(t);
  await host.page.keyboard.press('KeyX');
  assert.deepEqual(await host.hears('exit'), { crescent: 'game', type: 'exit' });
  assert.equal((await host.state()).changes, 'Active Exit');
  await playButton(host).click();
  await host.hears('ready', 2);
  assert.equal((await host.until((state) => state.steps > 0)).changes, 'Active');

  await host.tell('closed');
  await host.tell('closed');
  await host.status('ended');
  await host.tell('active', { active: true });
  const { frames, state } = await host.inspect();
  await sleep(600);
  assert.deepEqual([(await host.inspect()).frames, state.changes], [frames, 'Active Closed']);
  await playButton(host).press('Space');
  await host.hears('ready', 3);
  assert.deepEqual((await host.heard()).map(({ type }) => type), ['ready', 'exit', 'ready', 'ready']);
  assert.deepEqual(host.problems, []);
});

test('messages that come while the game loads are not lost', async (t) => {
  for (const held of [/wasm$/, /bin$/]) {
    let host;
    const load = async (query, type, fields) => {
      await host?.page.close();
      const { intercept, release } = holdBack(held);
      host = await frameGame(t, { query, intercept });
      if (held.test('bin')) await host.frame.waitForFunction('Boolean(crescent.engine)');
      await host.tell(type, fields);
      await sleep(100);
      release();
      return host;
    };
    assert.equal((await (await load('', 'active', { active: false })).status('running')).changes, 'Inactive');
    assert.equal((await (await load('?active=0', 'active', { active: true })).status('running')).changes, 'Active');

    const closed = await load('', 'closed');
    await closed.frame.waitForFunction('Boolean(crescent.engine)');
    assert.deepEqual([(await closed.inspect()).status, await closed.heard()], ['ended', []]);
    await playButton(closed).click();
    await closed.hears('ready');
    await closed.page.close();
  }
});

test('malformed, untagged and unknown messages, and those of other frames, are ignored', async (t) => {
  const host = await hostGame(t);
  const closed = { crescent: 'shell', type: 'closed' };
  for (const data of [
    null, 7, 'closed', JSON.stringify(closed), [closed], { type: 'closed' }, { ...closed, crescent: 'game' },
    { ...closed, type: 'explode' }, { crescent: 'shell' }, { ...closed, type: 'active' }, { ...closed, type: 'active', active: 0 },
  ]) await host.send(data);
  await host.frame.evaluate((data) => postMessage(data, '*'), closed);
  await host.page.evaluate((data) => new Promise((onload) => {
    const srcdoc = `<script>parent.frames[0].postMessage(${JSON.stringify(data)}, '*')</script>`;
    document.body.append(Object.assign(document.createElement('iframe'), { srcdoc, onload }));
  }).then(() => {}), closed);
  await host.frames(10);
  assert.deepEqual([(await host.state()).changes, host.problems], ['Active', []]);
});

test('a game takes the focus when activated or pressed, and never while preloaded', async (t) => {
  const host = await frameGame(t, { query: '?active=0' });
  const focused = () => host.page.evaluate('document.activeElement.tagName');
  await host.page.evaluate(() => document.body.appendChild(document.createElement('input')).focus({ preventScroll: true }));
  await host.frames(2);
  assert.equal(await focused(), 'INPUT');
  await host.tell('active', { active: true });
  await host.page.waitForFunction('document.activeElement.tagName === "IFRAME"');

  await host.page.keyboard.down('KeyW');
  await host.until((state) => state.w);
  await host.page.evaluate(() => document.querySelector('input').focus({ preventScroll: true }));
  await host.until((state) => !state.w);
  await host.tell('active', { active: true });
  await host.frames(10);
  assert.equal(await focused(), 'INPUT');
  await host.touch(1, 'down', 100, 100);
  await host.page.waitForFunction('document.activeElement.tagName === "IFRAME"');
});

test('arrows, Space and the wheel do not scroll the host, and a text field keeps its keys', async (t) => {
  const host = await hostGame(t);
  for (const key of ['ArrowDown', 'Space', 'PageDown', 'End']) await host.page.keyboard.press(key);
  await host.page.mouse.move(50, 50);
  await host.page.mouse.wheel(0, 40);
  await host.until((state) => state.wheel === 40);
  await sleep(300);
  assert.equal(await host.page.evaluate('scrollY'), 0);

  await host.frame.evaluate(() => document.body.appendChild(document.createElement('input')).focus());
  await host.page.keyboard.type('x y');
  await host.frames(3);
  assert.equal(await host.frame.inputValue('body > input:last-child'), 'x y');
});

test('the focus moves through a menu without scrolling the host back to the game', async (t) => {
  const host = await hostGame(t, { folder: 'examples/gallery', query: launchQuery({ scene: 'settings' }), size: [320, 480] });
  await host.frame.getByRole('slider', { name: 'Difficulty' }).focus();
  await host.frames(3);
  // Some of the game stays in sight, so that it goes on drawing.
  await host.page.evaluate('scrollTo(0, 230)');
  await host.page.keyboard.press('ArrowUp');
  await host.frame.locator('[aria-label=Music]:focus').waitFor({ state: 'attached' });
  await host.frames(10);
  assert.equal(await host.page.evaluate('scrollY'), 230);
});

/** Moves two fingers, each from its first X to its second, at once. */
async function twoFingers(game, left, right, { y = 60, end = 'up' } = {}) {
  await game.touch(1, 'down', left[0], y);
  await game.touch(2, 'down', right[0], y);
  for (const share of [0.25, 0.5, 0.75, 1]) {
    for (const [id, [from, to]] of [[1, left], [2, right]]) await game.touch(id, 'move', from + (to - from) * share, y);
  }
  await game.frames(2);
  await game.touch(1, end);
  if (end === 'up') await game.touch(2, end);
  await game.frames(2);
}

const pinches = async (host) => (await host.heard()).filter(({ type }) => type.startsWith('pinch'));

test('a pinch reports its scale, and whether it ended past the threshold', async (t) => {
  const host = await hostGame(t);
  await twoFingers(host, [60, 140], [260, 180]);
  assert.deepEqual(await host.hears('pinch-end'), { crescent: 'game', type: 'pinch-end', exit: true });
  const moves = (await pinches(host)).slice(0, -1);
  assert.deepEqual(moves.at(-1), { crescent: 'game', type: 'pinch', scale: 0.2 });
  assert.ok(moves.length > 2 && moves.every(({ scale }, index) => scale <= (moves[index - 1]?.scale ?? 1)));
  const state = await host.state();
  assert.deepEqual([state.cancels, state.ups, state.changes], [2, 0, 'Active'], 'it is no tap, and closing is up to the shell');

  await twoFingers(host, [60, 80], [260, 240]);
  assert.equal((await host.hears('pinch-end', 2)).exit, false);
  await twoFingers(host, [60, 140], [260, 180], { end: 'cancel' });
  assert.equal((await host.hears('pinch-end', 3)).exit, false);
});

test('two fingers are no pinch unless both come toward each other', async (t) => {
  const host = await hostGame(t);
  await twoFingers(host, [60, 60], [260, 100]);
  await twoFingers(host, [60, 200], [220, 300]);
  await twoFingers(host, [140, 60], [180, 260]);
  assert.deepEqual(await pinches(host), []);
  assert.equal((await host.state()).ups, 6);
});

test('thumbs on controls never close the game, however they move; its exit button does', async (t) => {
  const host = await hostGame(t, { query: launchQuery({ scene: 'controls' }) });
  const [[left, y], [right]] = [await host.find('Move'), await host.find('Aim')];
  await host.touch(1, 'down', left, y);
  await host.touch(2, 'down', right, y);
  for (const inward of [25, 50, 75]) {
    await host.touch(1, 'move', left + inward, y);
    await host.touch(2, 'move', right - inward, y);
  }
  await host.until((state) => state.stick > 0.9 && state.aim < -0.9);
  await host.touch(1, 'up');
  await host.touch(2, 'up');
  await host.tap('Exit');
  await host.hears('exit');
  assert.deepEqual(await pinches(host), []);
});

/** What Chromium makes of a trackpad pinch: wheel events with a Control that was never pressed. */
async function trackpadPinch(game, deltas) {
  await game.frame.evaluate((deltas) => {
    for (const deltaY of deltas) {
      document.querySelector('canvas').dispatchEvent(new WheelEvent('wheel', { deltaY, ctrlKey: true, bubbles: true, cancelable: true }));
    }
  }, deltas);
}

test('a trackpad pinch is a pinch; spreading, or a wheel under a held Control key, is not', async (t) => {
  const host = await hostGame(t);
  await trackpadPinch(host, [-10, -10]);
  await host.page.keyboard.down('Control');
  await trackpadPinch(host, [120, 120, 120]);
  await host.page.keyboard.up('Control');
  await host.frames(3);
  assert.deepEqual(await pinches(host), []);
  await trackpadPinch(host, [10]);
  assert.equal((await host.hears('pinch-end')).exit, false);
  await trackpadPinch(host, Array(10).fill(10));
  assert.equal((await host.hears('pinch-end', 2)).exit, true);
  assert.equal((await host.state()).wheel, 0);
});

test('unframed, a game sends and reads no messages, watches no pinch, and exits to the page before', async (t) => {
  const before = async (page) => {
    await page.goto('data:text/html,<title>Before</title>');
    await page.addInitScript('window.heard = []; addEventListener("message", ({ data }) => heard.push(data))');
  };
  const game = await play(t, WITNESS, { before });
  await twoFingers(game, [60, 140], [260, 180]);
  assert.deepEqual(await game.page.evaluate('heard'), []);
  await game.page.evaluate(() => postMessage({ crescent: 'shell', type: 'closed' }));
  await game.frames(3);
  const state = await game.state();
  assert.deepEqual([state.ups, state.cancels, state.changes, state.can_exit], [2, 0, 'Active', true]);
  await game.page.keyboard.down('KeyX');
  await game.page.waitForURL(/^data:/);
});

/** Opens the game as the only entry in its tab's history. */
async function openAlone(t, query) {
  const game = new Game(await newPage(t));
  await game.page.evaluate((url) => location.replace(url), await serve(t, exportGame(WITNESS)) + query);
  await game.page.waitForURL(/games/);
  await game.frames(1);
  return game;
}

test('with no page before it, a game knows that exit leads nowhere, and exit shows Play', async (t) => {
  const game = await openAlone(t, launchQuery({ scene: 'controls' }));
  const { state, hud } = await game.inspect();
  assert.deepEqual([state.can_exit, hud.map(({ label }) => label).sort()], [false, ['Aim', 'Move']]);
  await game.page.keyboard.press('KeyX');
  await playButton(game).click();
  await game.status('running');
});

test('unframed, active=0 still starts a game paused', async (t) => {
  const state = await (await openAlone(t, '?active=0')).state();
  assert.deepEqual([state.changes, state.steps], ['Inactive', 0]);
});
