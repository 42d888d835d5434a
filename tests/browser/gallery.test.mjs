// The site that scripts/gallery builds, served from a nested path.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { after, before, test } from 'node:test';
import { Game, newPage, root, run, serve, waitFor } from './harness.mjs';

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'crescent gallery '));
const site = path.join(scratch, 'site');
before(() => run('scripts/gallery', [site], { CRESCENT_WEB_PROFILE: 'dev' }));
after(() => fs.rmSync(scratch, { recursive: true }));

/** Waits until this sample runs in the page's frame, beside its own source. */
async function seeRunning(game, name) {
  game.frame = await waitFor(() => game.page.frames().find((frame) => frame.url().includes(`sample%3D${name}&`)));
  await game.until((state, { frames }) => state.sample === name && frames > 1);
  const source = fs.readFileSync(path.join(root, `gallery/src/samples/${name}.rs`), 'utf8');
  assert.equal(await game.page.locator('#source').textContent(), source);
}

test('a sample that is picked from the list runs beside its source, on a desktop and a phone', async (t) => {
  const page = await newPage(t, { size: [1280, 720], permissions: ['clipboard-read', 'clipboard-write'] });
  const game = new Game(page);
  await page.goto(`${await serve(t, site)}text.html`);
  await seeRunning(game, 'text');

  await page.getByRole('link', { name: 'Widgets' }).click();
  await seeRunning(game, 'widgets');
  const frame = await page.locator('iframe').boundingBox();
  const source = await page.locator('pre').boundingBox();
  assert.ok(frame.x + frame.width <= source.x && source.x + source.width <= 1280);
  const [x, y] = await game.find('Collect');
  await page.mouse.click(frame.x + x, frame.y + y);
  await game.find('Coins: 130');
  await page.getByRole('button', { name: 'Copy' }).click();
  await page.getByRole('button', { name: 'Copied' }).waitFor();
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), await page.locator('#source').textContent());
  await game.shot('gallery-page-desktop');

  await page.setViewportSize({ width: 390, height: 844 });
  await page.getByRole('button', { name: 'All samples' }).click();
  await page.getByRole('link', { name: 'Tweens and springs' }).click();
  await seeRunning(game, 'tweens');
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
  await game.shot('gallery-page-phone');

  await page.getByRole('link', { name: 'Read more in the manual' }).click();
  await page.waitForURL(/manual\/docs\/feel\.html/);
  assert.deepEqual(game.problems, []);
});

test("every link of a sample's page leads to a file, and to a heading if it names one", () => {
  const pages = fs.readdirSync(site).filter((name) => name.endsWith('.html'));
  const links = pages.flatMap((name) => [...fs.readFileSync(path.join(site, name), 'utf8').matchAll(/<a [^>]*href="(.*?)"/g)]);
  assert.ok(links.some(([, link]) => link.startsWith('manual/')));
  for (const link of new Set(links.map(([, link]) => link))) {
    const [file, heading] = link.split('#');
    const text = fs.readFileSync(path.join(site, file), 'utf8');
    assert.ok(!heading || text.includes(` id="${heading}"`), `${link} has no such heading; correct gallery/site/topics.json`);
  }
});

test('a folder that holds something else is left alone', () => {
  const mine = path.join(scratch, 'mine');
  fs.mkdirSync(mine);
  fs.writeFileSync(path.join(mine, 'index.html'), 'mine');
  assert.throws(() => run('scripts/gallery', [mine]), /name a new or empty folder/);
  assert.deepEqual(fs.readdirSync(mine), ['index.html']);
  assert.equal(fs.readFileSync(path.join(mine, 'index.html'), 'utf8'), 'mine');
});
