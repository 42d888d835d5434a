// Saves that a shell holds for its games, and saves in WebKit's frames.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import http from 'node:http';
import path from 'node:path';
import { test } from 'node:test';
import { SOFTWARE_GPU } from '../../bench/chromium.mjs';
import { plainWebkit } from './drivers.mjs';
import { Game, exportGame, launchChromium, launchQuery, newPage, root, serve, sleep, waitFor } from './harness.mjs';
import { WITNESS } from './host.mjs';
import { serveOnline } from './online.mjs';

const LAUNCH = 'test:?scene=host';
const SAVED_BY_GAMES = 'Object.keys(localStorage).filter((key) => key.startsWith("crescent/"))';

/** The driver turns off the storage that a player's browser gives a foreign frame. This flag replaces its own. */
async function framesMayStore(t) {
  const browser = await launchChromium([...SOFTWARE_GPU, '--disable-features=Translate']);
  t.after(() => browser.close());
  return newPage(t, { browser });
}

/** A page that has the library, on another site than its games. */
async function openHost(t, { page, url } = {}) {
  const intercept = (name, response) => name === 'index.html' && response.end('<!doctype html><link rel="icon" href="data:,"><body>');
  const host = new Game(page ?? await newPage(t));
  host.url = url ?? await serve(t, path.join(root, 'hosts/web'), { host: 'localhost', intercept });
  await host.page.goto(host.url);
  /** Embeds a game, and gives its state once it runs. */
  host.embed = async (options) => {
    const element = await host.page.evaluateHandle(async (options) => {
      const { EmbeddedGame } = await import('./embed.js');
      await new Promise((onEvent) => { window.game = new EmbeddedGame(document.body, { ...options, onEvent }); });
      return window.game.frame;
    }, { launch: LAUNCH, ...options });
    host.frame = await element.contentFrame();
    return host.until((state) => state.steps > 2);
  };
  host.destroy = () => host.page.evaluate('game.destroy()');
  return host;
}

test('the library takes over what a frame has stored, holds it, and keeps what is saved on closing', async (t) => {
  const [host, url] = [await openHost(t, { page: await framesMayStore(t) }), await serve(t, exportGame(WITNESS))];
  assert.equal((await host.embed({ url, storage: false })).runs, 1);
  assert.notDeepEqual(await host.frame.evaluate(SAVED_BY_GAMES), []);
  await host.page.reload();

  const state = await host.embed({ url });
  assert.deepEqual([state.runs, state.lasts, state.was_closed], [2, true, false]);
  await host.destroy();
  await host.page.reload();
  const again = await host.embed({ url: `${url}index.html` });
  assert.deepEqual([again.runs, again.was_closed], [3, true]);
  assert.equal(await host.page.evaluate('history.length'), 2);
  await host.destroy();
  assert.equal((await host.embed({ url, storage: false })).runs, 1, 'nothing is left where other games could read it');
  assert.deepEqual(host.problems, []);
});

test('a frame is loaded as active or not as the game is then, and not as it was made', async (t) => {
  const host = await openHost(t);
  for (const active of [false, true]) {
    const address = await host.page.evaluate(async (active) => {
      const game = new (await import('./embed.js')).EmbeddedGame(document.body, { url: 'index.html', active: !active });
      game.active = active;
      while (!game.frame.src) await new Promise((resolve) => setTimeout(resolve, 10));
      return game.frame.src;
    }, active);
    assert.equal(new URL(address).searchParams.get('active'), active ? null : '0');
  }
});

test('games of one origin reach neither the storage nor the frames of each other', async (t) => {
  const [host, url] = [await openHost(t, { page: await framesMayStore(t) }), await serve(t, exportGame(WITNESS))];
  await host.embed({ url, id: 'first' });
  assert.equal((await host.embed({ url, id: 'second' })).runs, 1, 'the id that a game gives itself names nothing');
  await assert.rejects(host.frame.evaluate('localStorage.length'), /SecurityError/);
  await assert.rejects(host.frame.evaluate('parent.frames[0].crescent'), /SecurityError/);
});

test('a game whose server stops allowing any origin still plays, with its saves', async (t) => {
  let allowsAny = true;
  const intercept = (_, response) => void (allowsAny || response.removeHeader('access-control-allow-origin'));
  const [host, url] = [await openHost(t, { page: await framesMayStore(t) }), await serve(t, exportGame(WITNESS), { intercept })];
  await host.embed({ url });
  await host.destroy();
  allowsAny = false;
  for (const runs of [2, 3]) {
    assert.equal((await host.embed({ url })).runs, runs);
    assert.deepEqual(await host.frame.evaluate(SAVED_BY_GAMES), []);
    await host.destroy();
  }
});

test('a malformed or oversized write is refused and changes nothing, and a full game still stores its token', async (t) => {
  const host = await openHost(t);
  const url = await serve(t, '.', { intercept: (_, response) => response.setHeader('content-type', 'text/html').end('<!doctype html>') });
  const element = await host.page.evaluateHandle(async (url) => {
    const { frame } = new (await import('./embed.js')).EmbeddedGame(document.body, { url });
    while (!frame.src) await new Promise((resolve) => setTimeout(resolve));
    await new Promise((onload) => { frame.onload = onload; });
    return frame;
  }, url);
  const outcome = await (await element.contentFrame()).evaluate(async () => {
    const ask = (type, entries, answer) => new Promise((resolve) => {
      onmessage = ({ data }) => data.type === answer && resolve(data);
      parent.postMessage({ crescent: 'game', type, entries, id: 'another' }, '*');
    });
    await ask('storage-open', { kept: '1' }, 'storage');
    const writes = [null, 'text', [], new Map(), { kept: 2 }, { ['k'.repeat(301)]: '1' }, { kept: 'x'.repeat(5e6) },
      { 'secret.a': 'x'.repeat(5e4) }, { big: 'x'.repeat(5e6 - 20) }, { more: 'x'.repeat(20) }, { 'secret.a': 'token' }];
    const stored = [];
    for (const entries of writes) stored.push(Number((await ask('store', entries, 'stored')).ok));
    const { entries } = await ask('storage-open', { kept: 'stale' }, 'storage');
    return [stored.join(''), Object.keys(entries).sort(), entries.kept];
  });
  assert.deepEqual(outcome, ['00000000101', ['big', 'kept', 'secret.a'], '1']);
});

test('two windows of one host each keep the save of the other', async (t) => {
  const url = await serveOnline(t, 1);
  const first = await openHost(t);
  const second = await openHost(t, { page: await first.page.context().newPage(), url: first.url });
  for (const host of [first, second]) await host.embed({ url, launch: 'test:?scene=saves' });
  const held = () => first.page.evaluate(() => new Promise((resolve) => {
    indexedDB.open('crescent-games').onsuccess = ({ target }) => {
      target.result.transaction('games').objectStore('games').getAll().onsuccess = ({ target }) => resolve(Object.keys(target.result[0].entries));
    };
  }));
  await waitFor(async () => (await held()).includes('other.save.steps'), held);
});

test('a player keeps their token though the storage is full', async (t) => {
  let signUps = 0;
  const tokens = [];
  const backend = http.createServer((request, response) => {
    response.setHeader('access-control-allow-origin', '*').setHeader('access-control-allow-headers', 'authorization, *').setHeader('access-control-allow-methods', '*');
    if (request.method === 'OPTIONS') return response.end();
    if (request.url.endsWith('/players')) return response.end(JSON.stringify({ id: 'p', token: `token${++signUps}` }));
    tokens.push(request.headers.authorization);
    response.writeHead(503).end();
  }).listen(0, '127.0.0.1');
  await once(backend, 'listening');
  t.after(() => { backend.close(); backend.closeAllConnections(); });
  const game = new Game(await newPage(t));
  await game.page.addInitScript(() => {
    for (let size = 2 ** 22; size >= 1; size /= 2) {
      try { localStorage.setItem('filler', (localStorage.filler ?? '') + 'x'.repeat(size)); } catch { /* Try less. */ }
    }
  });
  const link = await serveOnline(t, backend.address().port) + launchQuery({ scene: 'saves' });
  for (let run = 0; run < 2; run++) {
    await game.page.goto(link);
    tokens.length = 0;
    await waitFor(() => tokens.length);
    await game.frames(5);
  }
  assert.deepEqual([signUps, new Set(tokens)], [1, new Set(['Bearer token1'])]);
});

/** A whole level is played on a software GPU. */
const LONG = { timeout: 480e3 };

/** Serves a game with `play` run in its page, whose result goes to `onTold`. */
async function servePlayed(t, folder, play) {
  const played = {};
  const script = `<script type="module">
    const rest = () => new Promise((resolve) => setTimeout(resolve, 100));
    while (!globalThis.crescent?.frames) await rest();
    fetch('told?' + new URLSearchParams(await (${play})(rest)));
  </script>`;
  played.url = await serve(t, exportGame(folder), {
    intercept(name, response, bytes) {
      if (name === 'told') played.onTold(Object.fromEntries(new URL(response.req.url, 'http://host').searchParams));
      return name === 'index.html' && response.end(`${bytes}${script}`);
    },
  });
  return played;
}

/** Starts WebKit on a page twice, and gives what the game told each time. */
async function overRestart(t, url, played) {
  const [open, told] = [await plainWebkit(t), []];
  for (let run = 0; run < 2; run++) {
    const quit = open(url);
    told.push(await new Promise((onTold) => Object.assign(played, { onTold })));
    // The browser writes to disk in its own time.
    await sleep(2000);
    await quit();
  }
  return told;
}

test('in WebKit, a puzzle in the feed on another origin keeps its stars over a restart', LONG, async (t) => {
  const played = await servePlayed(t, 'examples/puzzle', async (rest) => {
    const canvas = document.getElementById('game');
    const touch = (type, clientX, clientY) => canvas.dispatchEvent(new PointerEvent(type, { pointerId: 1, pointerType: 'touch', clientX, clientY }));
    const { total_stars: found } = crescent.inspect().state;
    for (let game; !(game = crescent.inspect()).state.total_stars; await rest()) {
      const { ready, hint, cell_x: left, cell_y: top, cell_size: size } = game.state;
      const [x, y, width, height] = game.hud.find(({ label }) => /^(Play|Resume)/.test(label))?.rect ?? [0, 0, 0, 0];
      const [a, b, c, d] = ready ? hint.split(' ').map((cell, axis) => (axis % 2 ? top : left) + cell * size) : Array(2).fill([x + width / 2, y + height / 2]).flat();
      touch('pointerdown', a, b);
      touch('pointermove', c, d);
      touch('pointerup', c, d);
    }
    return { found, won: crescent.inspect().state.total_stars };
  });
  const intercept = (name, response) => name === 'games.json' && response.end(JSON.stringify([{ url: played.url, title: 'Puzzle' }]));
  const [first, second] = await overRestart(t, await serve(t, path.join(root, 'hosts/web'), { host: 'localhost', intercept }), played);
  assert.deepEqual([first.found, second.found], ['0', first.won]);
});

test('in WebKit, saves last under a host that knows nothing of storage, and say so only where they do', LONG, async (t) => {
  const played = await servePlayed(t, WITNESS, async (rest) => {
    while (!crescent.inspect().state.steps) await rest();
    return crescent.inspect().state;
  });
  const page = `<iframe src="${played.url}${launchQuery({ scene: 'host' })}"></iframe>`;
  const url = await serve(t, '.', { host: 'localhost', intercept: (_, response) => response.end(page) });
  const told = await overRestart(t, url, played);
  assert.deepEqual(told.map(({ runs, lasts }) => [runs, lasts]), [['1', 'true'], ['2', 'true']]);

  const insecure = new Game(await newPage(t));
  await insecure.page.addInitScript('Object.defineProperty(navigator, "vendor", { value: "Apple Computer, Inc." }); delete window.caches');
  await insecure.page.goto(url);
  insecure.frame = insecure.page.frames()[1];
  assert.equal((await insecure.until((state) => state.steps)).lasts, false);
});
