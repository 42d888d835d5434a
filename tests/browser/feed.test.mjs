// The feed page of hosts/web, with its games on another site.
import assert from 'node:assert/strict';
import path from 'node:path';
import { test } from 'node:test';
import { Game, exportGame, newPage, root, serve, waitFor } from './harness.mjs';
import { WITNESS } from './host.mjs';

/** `listing(url)` gives the games. */
async function openFeed(t, listing, size = [320, 400]) {
  const games = listing(await serve(t, exportGame(WITNESS)));
  const intercept = (name, response) => name === 'games.json' && response.end(JSON.stringify(games));
  const feed = new Game(await newPage(t, { size, reducedMotion: 'reduce' }));
  await feed.page.addInitScript(() => {
    window.mostFrames = 0;
    new MutationObserver(() => { window.mostFrames = Math.max(window.mostFrames, frames.length); })
      .observe(document, { childList: true, subtree: true });
  });
  await feed.page.goto(await serve(t, path.join(root, 'hosts/web'), { host: 'localhost', intercept }));
  return feed;
}

const cards = (count) => (url) => Array.from({ length: count }, (_, index) => ({ url, title: `Game ${index}`, launch: `${index}` }));

/** Waits until the live games are exactly these, as `{ card: 'Active' | 'Inactive' }`. */
async function expectGames(feed, expected) {
  let live;
  const read = (frame) => frame.evaluate('globalThis.crescent?.inspect().state').catch(() => {});
  await waitFor(async () => {
    const states = await Promise.all(feed.page.mainFrame().childFrames().map(read));
    live = JSON.stringify(Object.fromEntries(states.map((state) => [state?.launch, state?.changes?.split(' ').pop()])));
    return live === JSON.stringify(expected);
  }, () => `${JSON.stringify(expected)}, not ${live}`);
}

/** Drags a finger on the caption strip. */
async function swipe(feed, direction) {
  await feed.touch(1, 'down', 60, 360);
  for (const moved of [12, 24, 36]) await feed.touch(1, 'move', 60, 360 - direction * moved);
  await feed.touch(1, 'up');
}

test('20 cards swiped end to end and back hold at most 3 games, of which one is active', async (t) => {
  const feed = await openFeed(t, cards(20));
  const around = (index) => Object.fromEntries([index - 1, index, index + 1]
    .filter((card) => card >= 0 && card < 20).map((card) => [card, card === index ? 'Active' : 'Inactive']));
  await expectGames(feed, around(0));
  for (let move = 1; move <= 38; move++) {
    const index = move <= 19 ? move : 38 - move;
    await swipe(feed, move <= 19 ? 1 : -1);
    await feed.page.waitForFunction((top) => document.getElementById('feed').scrollTop === top, index * 400);
    await expectGames(feed, around(index));
  }
  // Faster than games load, so that some start while others are being destroyed.
  for (let press = 0; press < 7; press++) await feed.page.getByLabel('Next game').click();
  await expectGames(feed, around(7));
  assert.equal(await feed.page.evaluate('mostFrames'), 3);
});

test('a pinch or an exit closes the card, and its button plays again', async (t) => {
  const feed = await openFeed(t, cards(2));
  const again = async () => {
    await expectGames(feed, { 1: 'Inactive' });
    await feed.page.getByRole('button', { name: 'Play again' }).click();
    await expectGames(feed, { 0: 'Active', 1: 'Inactive' });
  };
  await expectGames(feed, { 0: 'Active', 1: 'Inactive' });
  await feed.touch(1, 'down', 60, 160);
  await feed.touch(2, 'down', 260, 160);
  for (const inward of [30, 60, 90]) {
    await feed.touch(1, 'move', 60 + inward, 160);
    await feed.touch(2, 'move', 260 - inward, 160);
  }
  await feed.page.waitForFunction('document.querySelector(".stage").style.scale');
  await feed.touch(1, 'up');
  await feed.touch(2, 'up');
  await again();
  await feed.page.keyboard.press('KeyX');
  await again();
});

test('a game that fails becomes a card with its error, and a listing stays text', async (t) => {
  const title = '<img src=x> & co';
  const feed = await openFeed(t, (url) => [
    { url, title, launch: 'test:?scene=refuse' },
    { url: 'javascript:parent.ran = true', title: 'Not a page' },
  ], [360, 640]);
  await feed.page.getByText('this scene never starts').waitFor();
  await expectGames(feed, {});
  await feed.shot('feed-error');
  assert.equal(await feed.page.locator('h2').first().innerText(), title);
  assert.match(await feed.page.locator('.poster p').last().textContent(), /must be http or https/);
});

test('the library reports a page that never answers, and closes a game that is still loading', async (t) => {
  const url = await serve(t, exportGame(WITNESS));
  const feed = await openFeed(t, () => []);
  await feed.page.getByText('Cannot read games.json').waitFor();
  const event = await feed.page.evaluate(async (url) => {
    const { EmbeddedGame } = await import('./embed.js');
    new EmbeddedGame(document.body, { url }).close();
    return new Promise((onEvent) => { new EmbeddedGame(document.body, { url: `${url}missing.html`, timeout: 200, onEvent }); });
  }, url);
  assert.deepEqual(event, { type: 'error', message: `${url}missing.html did not answer` });
  await feed.page.frameLocator('iframe').first().getByRole('button', { name: 'Play' }).waitFor();
});

test('the library can load a game with its sound off', async (t) => {
  const url = await serve(t, exportGame(WITNESS));
  const feed = await openFeed(t, () => []);
  await feed.page.evaluate(async (url) => {
    const { EmbeddedGame } = await import('./embed.js');
    await new Promise((onEvent) => { new EmbeddedGame(document.body, { url, launch: 'test:?scene=host', muted: true, storage: false, onEvent }); });
  }, url);
  feed.frame = feed.page.frames().find((frame) => frame.url().startsWith(url));
  await feed.until((state) => state.muted);
});
