// Exports for portals, each against a stand-in for its SDK on loopback.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { Game, exportGame, launchQuery, newPage, run, serve, sleep, target, waitFor } from './harness.mjs';
import { WITNESS } from './host.mjs';
import { crescent, startDev } from './maker.mjs';
import { STAND_INS } from './stand-ins.mjs';

const SDKS = {
  poki: 'https://game-cdn.poki.com/scripts/v2/poki-sdk.js',
  crazygames: 'https://sdk.crazygames.com/crazygames-sdk-v3.js',
  youtube: 'https://www.youtube.com/game_api/v1',
};

const exported = new Map();

/** Exports the witness for a portal, and gives the folder into which its zip is unpacked. */
function unpacked(portal) {
  if (!exported.has(portal)) {
    const out = path.join(target, 'browser', `portal-${path.basename(portal, '.js')}`);
    fs.rmSync(out, { recursive: true, force: true });
    const { status, stderr } = crescent('export', 'web', WITNESS, '--portal', portal, '--out', path.join(out, 'folder'));
    assert.equal(status, 0, stderr);
    run('python3', ['-m', 'zipfile', '-e', path.join(out, 'folder.zip'), path.join(out, 'zip')]);
    run('diff', ['-r', path.join(out, 'folder'), path.join(out, 'zip')]);
    exported.set(portal, path.join(out, 'zip'));
  }
  return exported.get(portal);
}

/** The page is served with its SDK's address turned into one on the same server, where `sdk(response)` answers. */
async function openOn(t, portal, { sdk = (response) => response.end(STAND_INS[portal]), before } = {}) {
  const intercept = (name, response, bytes) => {
    if (name === 'sdk.js') return sdk(response) ?? true;
    if (name !== 'index.html' || !SDKS[portal]) return false;
    assert.ok(bytes.includes(SDKS[portal]));
    return response.end(`${bytes}`.replaceAll(SDKS[portal], 'sdk.js'));
  };
  const game = new Game(await newPage(t, { permissions: ['clipboard-read', 'clipboard-write'] }));
  game.url = await serve(t, unpacked(portal), { intercept });
  await before?.(game.page);
  await game.page.goto(game.url + launchQuery({ scene: 'host' }), { waitUntil: 'commit' });
  await game.until((state) => state.steps > 2);
  return game;
}

/** Asks for an ad by its key, sees the game stand still under it, and ends it. */
async function watch(game, key, outcome) {
  await game.page.keyboard.press(key);
  await game.page.waitForFunction('sdk.isInAd');
  const { steps } = await game.state();
  await sleep(200);
  assert.equal((await game.state()).steps, steps);
  await game.page.evaluate((outcome) => window.sdk.endAd(outcome), outcome);
  await game.until((state) => state.steps > steps + 2);
}

const rewards = (game) => game.logs.filter((line) => /^(earned|missed)$/.test(line));

const ADS = 'stop break start stop reward start stop reward start stop reward start';
for (const [portal, offers, calls] of [
  ['poki', 'Breaks, Rewards, Scores, Sharing', `init loaded start ${ADS} score best 12.4 stop`],
  ['crazygames', 'Breaks, Rewards, Sharing', `init loading loaded start ${ADS} stop`],
  ['youtube', 'Breaks, Rewards, Scores', 'first frame loaded break reward reward reward score 12'],
]) {
  test(`on ${portal} the calls come in order, only a watched ad rewards, and saves and language are the portal's`, async (t) => {
    const game = await openOn(t, portal);
    const state = await game.state();
    assert.deepEqual([state.offers, state.language, state.can_exit, state.lasts], [`[${offers}]`, 'de', false, true]);
    await watch(game, 'b', 'watched');
    for (const outcome of ['skipped', 'fails', 'watched']) await watch(game, 'r', outcome);
    assert.deepEqual(rewards(game), ['missed', 'missed', 'earned']);
    await game.page.keyboard.press('s');
    await game.until((state) => state.shared);
    await game.page.keyboard.down('m');
    await game.frames(3);
    if (portal !== 'poki') {
      await game.page.evaluate('sdk.mute(true)');
      await game.until((state) => state.muted);
    }
    assert.deepEqual(await game.page.evaluate('[sdk.calls.join(" "), sdk.faults]'), [calls, []]);

    // An invite leads back in, with its parameters.
    const copied = offers.includes('Sharing') && await game.page.evaluate('navigator.clipboard.readText()');
    await game.page.goto(copied ? copied.replace('Beat me https://portal.example/', game.url) : game.page.url());
    const again = await game.until((state) => state.steps);
    assert.deepEqual([again.runs, again.invite], [2, copied ? 'a&b é' : '']);
    if (portal === 'crazygames') assert.equal(await game.page.evaluate('localStorage.length'), 0);
  });
}

test('paused by YouTube a game is not redrawn, and saves that did not load are never overwritten', async (t) => {
  const game = await openOn(t, 'youtube');
  await game.page.evaluate('sdk.pause()');
  const { frames, state } = await game.inspect();
  await game.page.setViewportSize({ width: 200, height: 300 });
  await sleep(1200);
  assert.deepEqual([(await game.inspect()).frames, state.changes], [frames, 'Active Inactive']);
  await game.page.evaluate('sdk.resume()');
  await game.until((state) => state.screen.startsWith('200x300'));

  const saved = await game.page.evaluate('sessionStorage.isDown = 1, sessionStorage.data');
  await game.page.reload();
  assert.equal((await game.until((state) => state.steps > 5)).lasts, false);
  assert.deepEqual(await game.page.evaluate('[sessionStorage.data, sdk.faults]'), [saved, []]);
});

test('an SDK that is blocked, never loads, or throws in every call never stops the game or gives a reward', async (t) => {
  const throwing = `${STAND_INS.poki} for (const name of ['gameLoadingFinished', 'gameplayStart', 'gameplayStop', 'rewardedBreak']) PokiSDK[name] = () => { throw new Error(name); };`;
  for (const sdk of [(response) => response.writeHead(403).end(), () => true, (response) => response.end(throwing)]) {
    const game = await openOn(t, 'poki', { sdk });
    await game.page.keyboard.press('r');
    await waitFor(() => rewards(game).length);
    await game.frames(3);
    assert.deepEqual(rewards(game), ['missed']);
    await game.page.close();
  }
});

test('an ad that does not begin lets the game go on, and pauses it if it begins after all', async (t) => {
  const late = `${STAND_INS.poki} PokiSDK.rewardedBreak = (onStart) => { sdk.begin = onStart; return new Promise((end) => { sdk.end = end; }); };`;
  const game = await openOn(t, 'poki', { sdk: (response) => response.end(late) });
  await game.page.keyboard.press('r');
  await waitFor(() => rewards(game).length);
  await game.page.evaluate('sdk.begin()');
  await game.until((state) => state.changes === 'Active Inactive');
  await game.page.evaluate('sdk.end(true)');
  await game.until((state) => state.changes === 'Active Inactive Active');
  assert.deepEqual([rewards(game), await game.page.evaluate('sdk.faults')], [['missed'], []]);
});

test("a maker's own adapter needs no change to the engine, and its rules are checked", async (t) => {
  const adapter = path.join(target, 'browser/arcade.js');
  fs.writeFileSync(adapter, 'export default async () => ({ language: "fr", reward: async (name) => name === "coins" });');
  const game = await openOn(t, adapter);
  await game.page.keyboard.press('r');
  await waitFor(() => rewards(game).length);
  assert.deepEqual([rewards(game), (await game.state()).language], [['earned'], 'fr']);

  fs.writeFileSync(adapter, '/* portal\nmost = { files = 3 }\n*/');
  const { status, stderr } = crescent('export', 'web', WITNESS, '--portal', adapter, '--out', path.join(target, 'browser/refused'));
  assert.deepEqual([status, fs.existsSync(path.join(target, 'browser/refused'))], [1, false]);
  assert.match(stderr, /arcade allows at most 3 files, and there are \d+/);
  assert.equal((await (await openOn(t, 'itch')).state()).can_exit, false);
});

test('a plain export holds no portal, contacts no one, and shares its own address', async (t) => {
  const folder = exportGame(WITNESS);
  assert.deepEqual(fs.readdirSync(path.join(folder, 'files')).filter((name) => name.startsWith('portal')), []);
  assert.doesNotMatch(fs.readFileSync(path.join(folder, 'index.html'), 'utf8'), /poki|crazygames|youtube|ytgame/i);
  const [game, url, asked] = [new Game(await newPage(t, { permissions: ['clipboard-read', 'clipboard-write'] })), await serve(t, folder), []];
  game.page.on('request', (request) => asked.push(request.url()));
  await game.page.goto(`${url}?scene=host`);
  assert.equal((await game.until((state) => state.steps > 2)).offers, '[Sharing]');
  await game.page.keyboard.press('s');
  await game.until((state) => state.shared === 'Copied');
  const [text, link] = (await game.page.evaluate('navigator.clipboard.readText()')).split(/ (?=http)/);
  await game.page.addInitScript('navigator.share = async (data) => { window.offered = data; }');
  await game.page.goto(link);
  assert.deepEqual([text, (await game.until((state) => state.steps > 2)).invite], ['Beat me', 'a&b é']);
  await game.page.keyboard.press('s');
  await game.until((state) => state.shared === 'Offered');
  assert.deepEqual(await game.page.evaluate('offered'), { text, url: link });
  assert.deepEqual(asked.filter((address) => !address.startsWith(url) && !address.startsWith('blob:')), []);
});

test('under dev a panel plays the host', async (t) => {
  const dev = await startDev(t, WITNESS);
  const game = new Game(await newPage(t, { size: [390, 500] }));
  await game.page.goto(dev.url + launchQuery({ scene: 'host' }));
  assert.doesNotMatch((await game.until((state) => state.steps > 2)).offers, /Rewards/);
  await game.page.getByRole('button', { name: 'More' }).click();
  await Promise.all([game.page.waitForURL(/host=1/), game.page.getByRole('button', { name: 'Play the host' }).click()]);
  await game.until((state) => state.steps > 2 && state.offers.includes('Rewards'));
  await game.page.keyboard.press('r');
  await game.page.getByRole('button', { name: 'Watch' }).click();
  await dev.says(/earned/);
  await game.page.getByLabel('Mute').check();
  await game.until((state) => state.muted);
  await game.shot('dev-host');
});
