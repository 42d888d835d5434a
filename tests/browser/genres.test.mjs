// The four genres as players and makers meet them. replay.test.mjs also plays each by touch.
import assert from 'node:assert/strict';
import path from 'node:path';
import { test } from 'node:test';
import { Game, exportGame, newPage, root, serve, waitFor } from './harness.mjs';
import { crescent, scratchGame, startDev } from './maker.mjs';

const GENRES = ['race', 'puzzle', 'shooter', 'kingdom'];

test('the four exports run together in the feed, and each is played in its turn', async (t) => {
  const games = [];
  for (const title of GENRES) games.push({ title, url: await serve(t, exportGame(`examples/${title}`, { profile: 'web' })) });
  const intercept = (name, response) => name === 'games.json' && response.end(JSON.stringify(games));
  const feed = new Game(await newPage(t, { size: [280, 480], reducedMotion: 'reduce' }));
  await feed.page.goto(await serve(t, path.join(root, 'hosts/web'), { host: 'localhost', intercept }));
  const frameOf = (index) => waitFor(() => feed.page.frames().find((frame) => frame.url().startsWith(games[index].url)));

  for (const [index, genre] of GENRES.entries()) {
    if (index > 0) {
      await feed.page.getByLabel('Next game').click();
      await feed.page.waitForFunction((top) => document.getElementById('feed').scrollTop === top, index * 480);
    }
    feed.frame = await frameOf(index);
    await feed.until((state) => state.phase === 'title');
    // Touches go by the picture on screen, which a busy GPU leaves seconds behind the scroll.
    await feed.page.locator('.card').nth(index).and(feed.page.locator(':not([inert])')).waitFor();
    await feed.shot();
    await feed.frames(3);
    await feed.tap('Play');
    await feed.until((state) => state.phase === 'playing');
    await feed.frames(3);
    await feed.shot(`feed-${genre}`);
    await feed.page.keyboard.press('Escape');
    await feed.until((state) => state.phase === 'paused');
  }
  assert.deepEqual(feed.problems, []);
});

test('a saved config shows with no compile or reload, and a bad one leaves the last good one running', async (t) => {
  const scratch = scratchGame('examples/puzzle');
  const dev = await startDev(t, scratch.folder);
  const game = new Game(await newPage(t, { size: [240, 320] }));
  await game.page.goto(dev.url);
  await game.drawn();
  await game.page.evaluate('window.isFirstPage = true');
  const problem = game.page.locator('#dev-problem');

  dev.terminal = '';
  scratch.edit('assets/game.toml', /^title = .*/m, 'title = "Perles"');
  await game.find('Perles');
  await game.tap('Scores');
  await game.find('Back');

  scratch.edit('assets/game.toml', 'title = "Perles"', 'titel = "Perles"');
  await problem.getByText(/assets\/game\.toml:\d+: titel is not a known key; did you mean "title"\?/).waitFor();
  await dev.says(/error: assets\/game\.toml:\d+: titel/);
  const { status, stderr } = crescent('export', 'web', scratch.folder);
  assert.equal(status, 1);
  assert.match(stderr, /assets\/game\.toml:\d+: titel/);
  scratch.edit('assets/game.toml', 'titel = "Perles"', 'title = "Perles');
  await problem.getByText(/assets\/game\.toml:\d+: invalid/).waitFor();
  await game.frames(2);
  await game.find('Back');

  scratch.edit('assets/game.toml', 'title = "Perles', 'title = "Gemmes"');
  await dev.says(/Back at step[^]*Back at step/);
  await problem.waitFor({ state: 'hidden' });
  await game.status('running');
  await game.tap('Back');
  await game.find('Gemmes');
  assert.equal(await game.page.evaluate('window.isFirstPage'), true);
  assert.doesNotMatch(dev.terminal, /Compiling|Finished/);
});
