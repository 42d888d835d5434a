// The arena, played by two Chromium players and a native one through the real Worker.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { test } from 'node:test';
import { Game, newPage, run, target, waitFor } from '../browser/harness.mjs';
import { serveOnline } from '../browser/online.mjs';
import { Backend, sleep } from './harness.mjs';

function nativePlayer(t, backend, link) {
  const child = spawn(path.join(target, 'debug/examples/native_player'), [backend.url, link], { stdio: ['pipe', 'pipe', 'inherit'] });
  t.after(() => child.kill());
  let state = {};
  createInterface(child.stdout).on('line', (line) => { state = JSON.parse(line); });
  return {
    key: (code, phase) => child.stdin.write(`key ${phase} ${code}\n`),
    until: (condition) => waitFor(() => condition(state) && state, () => `${condition} in ${JSON.stringify(state)}`),
  };
}

async function browserPlayer(t, link) {
  const game = new Game(await newPage(t, { size: [260, 520], deviceScaleFactor: 0.4, permissions: ['clipboard-read', 'clipboard-write'] }));
  game.key = (code, phase) => game.page.keyboard[phase](code);
  await game.page.goto(link);
  // The HUD is listed before its first frame is on screen to be touched.
  await game.drawn();
  await game.frames(2);
  return game;
}

/** Each player in turn runs toward the far side, and the other two see it get there. */
async function seeEachOtherMove(players) {
  const isOver = (state) => state.phase === 'result';
  for (let seat = 0; seat < players.length;) {
    const [mover, x] = [players[seat], (state) => Number(state[`x${seat}`])];
    const from = x(await mover.until((state) => state.phase === 'playing' || isOver(state)));
    const [key, way] = from > 0 ? ['KeyA', -1] : ['KeyD', 1];
    await mover.key(key, 'down');
    const seen = await Promise.all(players.map((player) => player.until((state) => (x(state) - from) * way > 1 || isOver(state))));
    await mover.key(key, 'up');
    if (seen.some(isOver)) {
      // A slow machine can use up a round.
      await players[0].tap('Play again');
      await Promise.all(players.map((player) => player.until((state) => !isOver(state))));
    } else {
      seat += 1;
    }
  }
}

async function setUp(t) {
  const backend = await Backend.start({ probe: true });
  t.after(() => backend.kill());
  return { backend, link: await serveOnline(t, backend.port) };
}

test('a page on another origin syncs its saves and reads a board', async (t) => {
  const { backend, link } = await setUp(t);
  const game = await browserPlayer(t, `${link}?scene=saves`);
  await game.until((state) => state.status === 'Synced' && state.rows === 1);
  await game.page.reload();
  await game.until((state) => state.runs === 2 && state.status === 'Synced' && state.best === 2 && state.rows === 1);
  const { token } = JSON.parse(await game.page.evaluate(() => Object.entries(localStorage).find(([key]) => key.includes('secret'))[1]));
  assert.equal(`${(await backend.call('GET', '/v1/saves/runs', { token })).bytes}`, 'crescent-save 1 1\n2');
  assert.deepEqual(game.problems, []);
});

test('players meet by link, see each other move, and go on after hibernation and a restart', async (t) => {
  run('cargo', ['build', '-q', '-p', 'test-online', '--example', 'native_player']);
  const { backend, link } = await setUp(t);
  const first = await browserPlayer(t, link);
  await first.tap('Play with friends');
  await first.tap('Invite');
  await first.find('Link copied');
  const invite = await first.page.evaluate(() => navigator.clipboard.readText());
  assert.match(invite, /\?room=\w{6}$/);
  const second = await browserPlayer(t, invite);
  await second.until((state) => state.seat === 1);
  const players = [first, second, nativePlayer(t, backend, invite)];
  const allSeated = () => Promise.all(players.map((player, seat) => player.until((state) => Number(state.players) === 3 && Number(state.seat) === seat)));
  await allSeated();

  // The lobby sends only pings, which leave the room asleep.
  const wakes = async () => (await backend.call('GET', '/probe/wakes')).json.wakes;
  const before = await wakes();
  await sleep(25_000);
  await first.tap('Start');
  await first.until((state) => state.phase !== 'lobby');
  assert.ok(await wakes() > before, 'the room hibernated');
  await seeEachOtherMove(players);

  await backend.kill();
  await Promise.all(players.map((player) => player.until((state) => Number(state.players) === 0)));
  await backend.run();
  await allSeated();
  await seeEachOtherMove(players);

  await second.page.reload();
  await allSeated();
  assert.deepEqual([...first.problems, ...second.problems].filter((line) => !line.includes('WebSocket connection')), []);
});

test('one browser sets a score and shares it, and another races its ghost', async (t) => {
  const backend = await Backend.start();
  t.after(() => backend.kill());
  const ada = await browserPlayer(t, await serveOnline(t, backend.port, 'tests/games/runs'));
  // The card changes its size when the board arrives.
  await ada.find('No scores yet');
  await ada.tap('Play');
  await ada.until((state) => state.status === 'Playing');
  await ada.key('KeyD', 'down');
  await ada.touch(1, 'down', 201.3, 57.7);
  await ada.touch(1, 'up');
  await ada.page.setViewportSize({ width: 300, height: 500 });
  const { score, seed } = await ada.until((state) => state.status === 'Verified');
  const [row] = (await (await backend.player()).call('GET', '/v1/boards/chase?kind=verified')).json.entries;
  assert.equal(row.score, score);
  await ada.find('Watch');
  await ada.tap('Share');
  const link = await waitFor(async () => (await ada.page.evaluate(() => navigator.clipboard.readText())).match(/http.*ghost=.*/)?.[0]);

  const bo = await browserPlayer(t, link);
  await bo.until((state) => state.challenge === score);
  await bo.find('Watch');
  await bo.tap('Challenge');
  await bo.until((state) => state.seed === seed && state.rival === row.name && state.ghost_x > 0.6);
  const result = await bo.until((state) => state.status === 'Verified');
  assert.equal(result.beat, `Some(${result.score > score})`);
  await bo.tap('Watch');
  await bo.until((state) => state.replay && state.left === 0 && state.score === score);
  await bo.until((state) => !state.replay);
  assert.deepEqual([...ada.problems, ...bo.problems], []);
});
