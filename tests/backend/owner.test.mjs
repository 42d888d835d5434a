// The owner's commands, and upgrading a backend that was already added.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { test } from 'node:test';
import { Backend, assertRefused, crescent, folder, game, root, sleep } from './harness.mjs';

test('the owner lists, removes, bans, resets and exports, and nobody else can', async (t) => {
  const backend = await Backend.start();
  t.after(() => backend.kill());
  const owner = (...args) => crescent('backend', ...args, '--game', game, '--url', backend.url);
  const [ada, bo, cy] = [await backend.player(), await backend.player(), await backend.player()];
  const submit = (player, score, more) => player.call('POST', '/v1/boards/laps/scores?order=lowest', { score, name: 'A "B', ...more });
  for (const [index, player] of [ada, bo, cy].entries()) await submit(player, index + 1);
  await ada.call('PUT', '/v1/saves/diary', 'Dear diary');
  const listed = () => owner('list', 'lowest/laps').split('\n').filter(Boolean).map((line) => line.split('\t')[2]);

  for (const token of [undefined, ada.token, '']) assertRefused(await backend.call('GET', '/v1/owner/boards', { token }), 403, /owner's secret/);
  assert.throws(() => crescent('backend', 'list', '--game', game, '--url', 'http://example.invalid'), /in the open/);
  assert.throws(() => owner('list', 'a/../b?'), /no board's name/);
  assert.equal(owner('list'), 'lowest/laps\n');
  assert.deepEqual(listed(), [ada.id, bo.id, cy.id]);
  assert.deepEqual(JSON.parse(owner('export'))['lowest/laps'].map(({ rank, score }) => [rank, score]), [[1, 1], [2, 2], [3, 3]]);
  assert.deepEqual(JSON.parse(owner('export', '--player', ada.id)), { player: ada.id, banned: false, boards: ['lowest/laps'], saves: { diary: 'Dear diary' } });

  owner('remove', 'lowest/laps', ada.id);
  assert.throws(() => owner('remove', 'lowest/laps', ada.id), /has no row/);
  assertRefused(await submit(ada, 1, { age: 60 }), 409, /taken the scores/);
  owner('ban', bo.id);
  assert.deepEqual(listed(), [cy.id]);
  assertRefused(await submit(bo, 2), 403, /banned/);
  assertRefused(await bo.call('POST', '/v1/tickets', {}), 403, /banned/);
  await (await backend.knock(await backend.room(2), bo)).closesWith(4403);
  assert.equal((await bo.call('PUT', '/v1/saves/a', 'x')).status, 204);
  owner('ban', bo.id, '--undo');
  assert.equal((await submit(bo, 2)).status, 200);

  owner('reset', 'lowest/laps');
  assertRefused(await submit(cy, 3, { age: 60 }), 409, /taken the scores/);
  await sleep(1100);
  await submit(cy, 9);
  assert.deepEqual(listed(), [cy.id]);
  owner('reset', 'lowest/laps', '--forget');
  assert.equal(owner('list'), '');
  assert.equal(fs.statSync(path.join(folder, 'owner.secret')).mode & 0o77, 0);
});

test("the first release's backend upgrades, and keeps its data, its settings and its edits", (t) => {
  const copy = fs.mkdtempSync(path.join(os.tmpdir(), 'crescent-'));
  t.after(() => fs.rmSync(copy, { recursive: true }));
  const inside = (name) => path.join(copy, 'backend', name);
  const read = (name) => fs.readFileSync(inside(name), 'utf8');
  const unpack = () => execFileSync('tar', ['-xzf', path.join(root, 'tests/fixtures/backend-code-1/backend.tar.gz'), '-C', copy]);
  unpack();
  assert.throws(() => crescent('backend', 'upgrade', copy), /run `crescent upgrade` first/);
  fs.cpSync(path.join(game, 'engine/protocol'), path.join(copy, 'engine/protocol'), { recursive: true });
  fs.mkdirSync(inside('data'));
  fs.writeFileSync(inside('data/mine'), 'kept');
  const settings = `${read('wrangler.toml').replace('BOARDS = "*"', 'BOARDS = "laps" # mine')}\n[[migrations]]\ntag = "v2"\nnew_sqlite_classes = ["Shop"]\n`;
  fs.writeFileSync(inside('wrangler.toml'), settings.replaceAll('\n', '\r\n'));
  fs.appendFileSync(inside('src/routes.rs'), '// mine\n');
  assert.throws(() => crescent('backend', 'upgrade', copy), /backend\/src\/routes.rs/);
  assert.ok(!fs.existsSync(inside('verifier.js')));

  crescent('backend', 'upgrade', copy, '--force');
  assert.match(fs.readFileSync(path.join(copy, 'backend-edited-1/src/routes.rs'), 'utf8'), /\/\/ mine/);
  execFileSync('diff', ['-r', inside('src'), path.join(root, 'backend/src')]);
  assert.equal(read('data/mine'), 'kept');
  for (const pattern of [/BOARDS = "laps" # mine/, /ROWS_A_DAY/, /OWNER_HASH = "\w{64}"/, /"GATE"/, /tag = "v3"\s+new_sqlite_classes = \["Gate", "Ledger", "Transfer", "Verifier"\]/]) {
    assert.match(read('wrangler.toml'), pattern);
  }
  assert.match(read('.gitignore'), /owner.secret/);
  const upgraded = read('wrangler.toml');
  assert.match(crescent('backend', 'upgrade', copy), /up to date/);
  assert.equal(read('wrangler.toml'), upgraded);

  fs.rmSync(inside(''), { recursive: true });
  unpack();
  assert.match(crescent('backend', 'upgrade', copy), /Upgraded/);
});
