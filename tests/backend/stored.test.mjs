// Databases of every format still open.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { Backend, crescent, folder, game, root } from './harness.mjs';
import { Bot, buildId, handIn, ticket } from './runs.mjs';

const fixture = path.join(root, 'tests/fixtures/backend-1');
const [archive, known] = ['data.tar.gz', 'known.json'].map((name) => path.join(fixture, name));
/** So far ahead that no room's alarm rings by itself. */
const THEN = Date.UTC(2100, 0, 6, 12);
const SAVE = 'crescent-save 1 1\n{"coins":41}';

const setClock = (backend) => backend.call('GET', `/probe/clock?now=${THEN}`);

async function writeFixture(backend) {
  await setClock(backend);
  const players = [await backend.player(), await backend.player()];
  const saved = await players[0].call('PUT', '/v1/saves/diary', SAVE);
  for (const [index, name] of ['Zoé 🌙', 'Bo'].entries()) {
    await players[index].call('POST', '/v1/boards/score/scores', { score: 10.5 + index, name });
  }
  const code = await backend.room(3);
  await backend.join(code, players[0]);
  const second = await backend.join(code, players[1]);
  second.say({ set: { key: 'round', data: '7' } });
  await second.next('state');
  await backend.kill();
  fs.mkdirSync(fixture);
  execFileSync('tar', ['-czf', archive, '--owner=0', '--group=0', '--numeric-owner', '--exclude=*-shm', '-C', folder, 'data']);
  fs.writeFileSync(known, `${JSON.stringify({ players, code, etag: saved.headers.get('etag') }, null, 2)}\n`);
  assert.fail(`${fixture} was missing, and has been written; check it, and commit it`);
}

test('the players, saves, boards and rooms of format 1 open whole', async (t) => {
  const backend = await Backend.start({ probe: true });
  t.after(() => backend.kill());
  if (!fs.existsSync(fixture)) await writeFixture(backend);
  await backend.kill();
  fs.rmSync(path.join(folder, 'data'), { recursive: true });
  execFileSync('tar', ['-xzf', archive, '-C', folder]);
  await backend.run();
  await setClock(backend);

  const { players: [zoe, bo], code, etag } = JSON.parse(fs.readFileSync(known, 'utf8'));
  const save = await backend.call('GET', '/v1/saves/diary', zoe);
  assert.deepEqual([`${save.bytes}`, save.headers.get('etag')], [SAVE, etag]);
  assert.equal((await backend.call('GET', '/v1/saves/diary', bo)).status, 404);
  for (const period of ['', '&period=daily', '&period=weekly']) {
    const { entries } = (await backend.call('GET', `/v1/boards/score?around=1${period}`, zoe)).json;
    assert.deepEqual(entries, [
      { rank: 1, player: bo.id, name: 'Bo', score: 11.5 },
      { rank: 2, player: zoe.id, name: 'Zoé 🌙', score: 10.5 },
    ]);
  }
  const { welcome } = await backend.join(code, bo, { seat: 1 });
  assert.deepEqual([welcome.seat, welcome.state], [1, [['round', '7']]]);
});

const second = path.join(root, 'tests/fixtures/backend-2');

async function writeSecondFixture(backend) {
  await setClock(backend);
  const [zoe, bo, bot] = [await backend.player(), await backend.player(), new Bot()];
  const given = await ticket(zoe);
  const { run, score } = await bot.play(given.seed, 1);
  await bot.end();
  await backend.call('GET', `/probe/clock?now=${THEN + 15_000}`);
  assert.equal((await handIn(zoe, { ticket: given.ticket, build: buildId() }, run)).status, 200);
  const { code } = (await zoe.call('POST', '/v1/transfers', { name: 'Zoé' })).json;
  crescent('backend', 'ban', bo.id, '--game', game, '--url', backend.url);
  await backend.kill();
  fs.mkdirSync(second);
  execFileSync('tar', ['-czf', path.join(second, 'data.tar.gz'), '--owner=0', '--group=0', '--numeric-owner', '--exclude=*-shm', '-C', folder, 'data']);
  fs.writeFileSync(path.join(second, 'known.json'), `${JSON.stringify({ zoe, bo, given, score, code, run: run.toString('hex') }, null, 2)}\n`);
  assert.fail(`${second} was missing, and has been written; check it, and commit it`);
}

test('the runs, codes and bans of format 2 open whole', async (t) => {
  const backend = await Backend.start({ probe: true });
  t.after(() => backend.kill());
  if (!fs.existsSync(second)) await writeSecondFixture(backend);
  await backend.kill();
  fs.rmSync(path.join(folder, 'data'), { recursive: true });
  execFileSync('tar', ['-xzf', path.join(second, 'data.tar.gz'), '-C', folder]);
  await backend.run();
  await setClock(backend);

  const { zoe, bo, given, score, code, run } = JSON.parse(fs.readFileSync(path.join(second, 'known.json'), 'utf8'));
  const joined = (await backend.call('POST', '/v1/joins', { body: { code } })).json;
  assert.deepEqual([joined.id, joined.name], [zoe.id, 'Zoé']);
  assert.equal((await backend.call('GET', '/v1/boards/chase?kind=verified', joined)).json.entries[0].score, score);
  assert.equal((await backend.call('GET', `/v1/boards/chase/runs/${zoe.id}?kind=verified`, zoe)).bytes.toString('hex'), run);
  assert.match(`${(await backend.call('GET', `/v1/ghosts/${given.id}`, zoe)).bytes}`, /^CRESGHO/);
  assert.equal((await backend.call('POST', '/v1/tickets', { ...bo, body: {} })).status, 403);
  assert.equal(crescent('backend', 'list', '--game', game, '--url', backend.url), 'verified/highest/chase\n');
});
