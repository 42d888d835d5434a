// A downloaded game: a real web export, in the bridge's page, in real browsers. Behind the page are the real
// CrescentWebView and library, on the JVM that scripts/test-phones has prepared.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import test from 'node:test';
import { PNG } from 'pngjs';
import { chromium, webkit } from '../browser/drivers.mjs';
import { exportGame, serve, target, waitFor } from '../browser/harness.mjs';

const work = path.join(target, 'phones/work');
assert.ok(fs.existsSync(path.join(work, 'jvm/classes')), 'run `scripts/test phones` first');

/** The browsers' drivers see only the top page, so the game's own tells it what it shows, and goes where it is told. */
const PROBE = `<script>
setInterval(() => window.crescent && parent.postMessage({ probe: { status: crescent.status, frames: crescent.frames, ...crescent.inspect() } }, '*'), 50);
addEventListener('message', ({ data }) => data.goTo && location.assign(data.goTo));
</script>`;

/** One server with the same export in two folders. `asked` lists the pages that were fetched. */
async function publish(t) {
  const [folder, asked] = [exportGame('tests/games/embedded'), []];
  const files = fs.mkdtempSync(path.join(os.tmpdir(), 'crescent-app-'));
  t.after(() => fs.rmSync(files, { recursive: true }));
  const base = await serve(t, folder, {
    intercept(name, response) {
      const file = name.replace(/^(coins|gems)\//, '');
      if (file) return response.end(fs.readFileSync(path.join(folder, file)));
      asked.push(name);
      return response.writeHead(200, { 'content-type': 'text/html' }).end(fs.readFileSync(path.join(folder, 'index.html')) + PROBE);
    },
  });
  return { base, asked, files };
}

/** Starts the app and a browser with an empty profile. `calls` are the host's, before the page loads. */
async function open(t, start, files, url, ...calls) {
  const app = spawn(path.join(import.meta.dirname, 'jvm/run'), [work, 'WebCard', files, url]);
  t.after(() => app.kill());
  let output = '';
  for (const stream of [app.stdout, app.stderr]) stream.setEncoding('utf8').on('data', (text) => { output += text; });
  const says = (pattern) => waitFor(() => output.match(pattern), () => `${pattern} in:\n${output}`);
  const call = (line) => app.stdin.write(`${line}\n`);
  calls.forEach(call);
  const browser = await start(t);
  await browser.goto((await says(/^http:.*/m))[0]);
  await browser.evaluate("addEventListener('message', ({ data }) => { window.game = data.probe ?? window.game; })");
  let game;
  const until = (condition) => waitFor(async () => {
    game = await browser.evaluate('window.game');
    return game?.state && condition(game.state, game) && game.state;
  }, () => `${condition}; the game has ${JSON.stringify(game)}, and the app said:\n${output}`);
  return { browser, says, call, until };
}

for (const [name, start] of [['WebKitGTK', webkit], ['Chromium', chromium]]) {
  test(`a downloaded game in ${name}`, async (t) => {
    const { base, asked, files } = await publish(t);

    await t.test('loads paused with its links, plays, and saves as it is left', async (t) => {
      const links = ['launch feed://open?color=e04020&by="Zoé"', 'share https://example.com/g'];
      const { browser, says, call, until } = await open(t, start, files, `${base}coins/`, 'active false', 'exit', ...links);
      const state = await until((_, game) => game.frames > 0);
      assert.deepEqual([state.heard, state.goodbyes, state.can_exit, state.share], ['Inactive ', 0, true, 'https://example.com/g']);
      call('active true');
      assert.equal((await until((state) => state.steps > 5)).link, 'feed://open?color=e04020&by="Zoé"');
      const { data, width, height } = PNG.sync.read(await browser.shot());
      assert.deepEqual([...data.subarray(4 * (width * height - 2 * width - 2)).subarray(0, 3)], [0xe0, 0x40, 0x20]);

      const click = [{ type: 'pointerMove', x: 150, y: 200 }, { type: 'pointerDown', button: 0 }, { type: 'pointerUp', button: 0 }];
      await browser.act({ type: 'pointer', id: 'mouse', parameters: { pointerType: 'mouse' }, actions: click });
      await until((state) => state.taps === 1);
      await browser.act({ type: 'key', id: 'keys', actions: [{ type: 'keyDown', value: 'q' }, { type: 'keyUp', value: 'q' }] });
      await says(/^ready\nexit$/m);

      call('launch feed://open?color=00ff00');
      assert.equal((await until((state) => state.link?.endsWith('00ff00'))).goodbyes, 1);
      call('destroy');
      await says(/taken down/);
    });

    await t.test('finds its saves after a restart, and cannot go to another game', async (t) => {
      const { browser, until } = await open(t, start, files, `${base}coins/?v=2`);
      const state = await until((state) => state.steps > 0);
      assert.deepEqual([state.goodbyes, state.can_exit], [2, false]);
      await browser.evaluate("document.addEventListener('securitypolicyviolation', () => { window.refused = true; })");
      await browser.evaluate(`frames[0].postMessage({ goTo: '${base}gems/' }, '*')`);
      await waitFor(() => browser.evaluate('window.refused'));
      assert.ok(!asked.includes('gems/'));
    });

    await t.test("sees none of another game's saves from the same server", async (t) => {
      const { until } = await open(t, start, files, `${base}gems/`);
      assert.equal((await until((state) => state.steps > 0)).goodbyes, 0);
    });
  });
}

test('a game that cannot be reached is reported, and can be tried again', async (t) => {
  let isUp = false;
  const url = await serve(t, exportGame('tests/games/embedded'), { intercept: (_, response) => !isUp && response.destroy() });
  const { browser, says } = await open(t, chromium, path.join(work, 'jvm/files'), url);
  await says(/^error .* cannot be reached$/m);
  fs.mkdirSync('shots', { recursive: true });
  fs.writeFileSync('shots/web-view-unreachable.png', await browser.shot());
  isUp = true;
  await browser.evaluate("document.querySelector('button').click()");
  await says(/^ready$/m);
});
