import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { after, test } from 'node:test';
import { Backend, assertRefused, folder, seeded } from './harness.mjs';

const backend = await Backend.start({ probe: true, vars: { RANK_SPAN: 8, BOARDS: 'points, b*' } });
after(() => backend.kill());

test('a page on another origin may send its token and conditions, and read the tag', async () => {
  const { status, headers } = await backend.call('OPTIONS', '/v1/saves/a');
  assert.equal(status, 204);
  assert.match(headers.get('access-control-allow-headers'), /Authorization.*If-Match/);
  assert.match(headers.get('access-control-allow-methods'), /PUT/);
  const saved = await (await backend.player()).call('PUT', '/v1/saves/a', 'x');
  assert.match(saved.headers.get('access-control-expose-headers'), /ETag/);
  assertRefused(await backend.call('GET', '/'), 404, /v1/);
  assertRefused(await backend.call('GET', '/v1/players'), 405, /method/);
});

test('a save comes back byte for byte, and only a write based on the current copy wins', async () => {
  const ada = await backend.player();
  assertRefused(await ada.call('GET', '/v1/saves/a'), 404, /nothing/);
  assertRefused(await ada.call('PUT', '/v1/saves/a', 'x', { 'if-match': '*' }), 412, /changed/);
  for (const bytes of [Buffer.alloc(0), Buffer.from(Array.from({ length: 256 * 1024 }, (_, at) => at))]) {
    const etag = (await ada.call('PUT', '/v1/saves/a', bytes)).headers.get('etag');
    const read = await ada.call('GET', '/v1/saves/a');
    assert.ok(read.bytes.equals(bytes));
    assert.equal(read.headers.get('etag'), etag);
  }
  const [{ etag }] = (await ada.call('GET', '/v1/saves')).json.saves;
  const race = await Promise.all([0, 1, 2, 3].map((n) => ada.call('PUT', '/v1/saves/a', `${n}`, { 'if-match': etag })));
  assert.deepEqual(race.map(({ status }) => status).sort(), [204, 412, 412, 412]);
  assertRefused(await ada.call('PUT', '/v1/saves/a', 'x', { 'if-none-match': '*' }), 412, /changed/);
  assertRefused(await ada.call('DELETE', '/v1/saves/a', undefined, { 'if-match': etag }), 412, /changed/);
  assert.equal(`${(await ada.call('GET', '/v1/saves/a')).bytes}`, `${race.findIndex(({ status }) => status === 204)}`);
  assert.equal((await ada.call('DELETE', '/v1/saves/a')).status, 204);
  assert.deepEqual((await ada.call('GET', '/v1/saves')).json.saves, []);
});

test('saves are private, and a token is neither stored nor logged', async () => {
  const [ada, bo] = [await backend.player(), await backend.player()];
  await ada.call('PUT', '/v1/saves/a', 'what Ada saved');
  assert.equal((await bo.call('GET', '/v1/saves/a')).status, 404);
  const secret = (player) => player.token.split('.')[1];
  for (const token of [undefined, ada.id, `${ada.id}.${secret(bo)}`, `${'0'.repeat(24)}.${secret(ada)}`]) {
    for (const [method, route, body] of [
      ['GET', '/v1/saves/a'], ['PUT', '/v1/saves/a', 'x'], ['DELETE', '/v1/saves/a'], ['GET', '/v1/saves'],
      ['POST', '/v1/boards/points/scores', { score: 1, name: 'x' }], ['GET', '/v1/boards/points'],
      ['POST', '/v1/rooms', { size: 2 }], ['POST', '/v1/matches', { size: 2 }],
    ]) assertRefused(await backend.call(method, route, { token, body }), 401, /Bearer/);
  }
  assert.equal(`${(await ada.call('GET', '/v1/saves/a')).bytes}`, 'what Ada saved');
  const files = fs.readdirSync(path.join(folder, 'data/Player')).map((name) => fs.readFileSync(path.join(folder, 'data/Player', name)));
  assert.ok(files.some((file) => file.includes('what Ada saved')));
  assert.ok([...files, backend.log].every((text) => !text.includes(secret(ada))));
});

test('what is malformed or past a limit is refused with its reason', async () => {
  const ada = await backend.player();
  const tooLarge = Buffer.alloc(256 * 1024 + 1);
  for (const body of [tooLarge, new Blob([tooLarge]).stream()]) assertRefused(await ada.call('PUT', '/v1/saves/a', body), 413, /262144/);
  for (const slot of ['a%2Fb', 'x'.repeat(65), '-a', '']) assertRefused(await ada.call('PUT', `/v1/saves/${slot}`, 'x'), 400, /1 to 64/);
  for (const body of ['', '{', '[1,"a"]', '{"score":NaN,"name":"a"}', '{"score":1e999,"name":"a"}', '{"score":"1","name":"a"}', '{"score":null,"name":"a"}', '{"score":1}', Buffer.from([255])]) {
    assertRefused(await ada.call('POST', '/v1/boards/points/scores', body), 400, /JSON like/);
  }
  for (const name of ['', ' ', 'é'.repeat(33), 'a\nb', 'a\0', '\u202eabc']) {
    assertRefused(await ada.call('POST', '/v1/boards/points/scores', { score: 1, name }), 400, /32 characters/);
  }
  for (const query of ['top=0', 'top=101', 'top=x', 'around=-1', 'around=51', 'top=1&around=1', 'period=yearly', 'order=up']) {
    assertRefused(await ada.call('GET', `/v1/boards/points?${query}`), 400, new RegExp(query.split('=')[0]));
  }
  assertRefused(await ada.call('GET', '/v1/boards/unlisted'), 404, /BOARDS/);
  for (const size of [0, 33]) assertRefused(await ada.call('POST', '/v1/rooms', { size }), 400, /1 to 32/);
  assert.deepEqual((await ada.call('GET', '/v1/boards/points')).json, { entries: [], total: 0 });

  for (let slot = 0; slot < 32; slot++) assert.equal((await ada.call('PUT', `/v1/saves/s${slot}`, 'x')).status, 204);
  assertRefused(await ada.call('PUT', '/v1/saves/more', 'x'), 409, /32 slots/);
  assert.equal((await ada.call('PUT', '/v1/saves/s0', 'y')).status, 204);
  const submit = (board) => ada.call('POST', `/v1/boards/b${board}/scores`, { score: 1, name: 'a' });
  for (let board = 0; board < 256; board++) assert.equal((await submit(board)).status, 200);
  assertRefused(await submit(256), 409, /256 boards/);
  assert.equal((await submit(0)).status, 200);
});

test('a player who calls too fast is told to wait', async () => {
  const ada = await backend.player();
  const now = Date.now();
  let answer;
  for (let batch = 0; batch < 100 && answer?.status !== 429; batch++) {
    // The clock is held back, so that a slow machine is too fast as well.
    await backend.call('GET', `/probe/clock?now=${now}`);
    answer = (await Promise.all(Array.from({ length: 20 }, () => ada.call('GET', '/v1/saves')))).find(({ status }) => status !== 200);
  }
  assertRefused(answer, 429, /50 requests a second/);
});

test('names stay text', async () => {
  const ada = await backend.player();
  for (const name of ["'); DROP TABLE scores;--", '<b>"Ada"</b> & \\', '游戏 بو 👩‍👩‍👧', '007', '🎉'.repeat(32)]) {
    await ada.call('POST', '/v1/boards/b-names/scores', `\ufeff${JSON.stringify({ score: 0.1 + 0.2, name })}`);
    assert.deepEqual((await ada.call('GET', '/v1/boards/b-names')).json.entries, [{ rank: 1, player: ada.id, name, score: 0.1 + 0.2 }]);
  }
});

const DAY = 86400;
const PERIODS = { all: () => 0, daily: (time) => Math.floor(time / DAY), weekly: (time) => Math.floor((time - 4 * DAY) / (7 * DAY)) };

for (const [seed, order] of [[1, 'highest'], [2, 'lowest']]) {
  test(`every query of a ${order}-first board equals a plain sort (seed ${seed})`, async () => {
    const random = seeded(seed);
    const players = [];
    while (players.length < 120) players.push(await backend.player());
    const odd = [0, -0, 1e308, -1e308, 5e-324, 2 ** 53];
    const sign = order === 'highest' ? -1 : 1;
    const sent = [];
    // Noon on a Saturday, so that a day and then a week turn over.
    let now = Date.UTC(2031, 0, 4, 12) / 1000;

    async function compare(player, period, kind, count) {
      const counted = sent.filter(({ time }) => PERIODS[period](time) === PERIODS[period](now));
      const sorted = counted.sort((a, b) => sign * Math.sign(a.score - b.score));
      const rows = sorted.filter((row, at) => sorted.findIndex((other) => other.player === row.player) === at)
        .map(({ player, score }, at) => ({ rank: at + 1, player: player.id, name: player.name, score: score + 0 }));
      const own = rows.findIndex((row) => row.player === player.id);
      const entries = kind === 'top' ? rows.slice(0, count) : own < 0 ? [] : rows.slice(Math.max(own - count, 0), own + count + 1);
      const { json } = await player.call('GET', `/v1/boards/b-sort?order=${order}&period=${period}&${kind}=${count}`);
      assert.deepEqual(json, { entries, total: rows.length }, `${period} ${kind}=${count} after ${sent.length} scores`);
    }

    for (let round = 0; round < 600; round++) {
      if (round % 200 === 0) await backend.call('GET', `/probe/clock?now=${(now += round && DAY) * 1000}`);
      const player = players[random(players.length)];
      // Scores creep up, as players' do, which empties the spans that they leave.
      const score = random(60) ? -sign * (random(12) + Math.floor(round / 25) - 15) / 2 : odd[random(odd.length)];
      const age = random(8) ? 0 : DAY;
      player.name = `P${random(3)}`;
      await player.call('POST', `/v1/boards/b-sort/scores?order=${order}`, { score, name: player.name, age });
      sent.push({ player, score, time: now - age });
      await compare(players[random(players.length)], Object.keys(PERIODS)[random(3)], ...(random(4) ? ['around', random(6)] : ['top', 1 + random(100)]));
    }
    for (const player of players) await compare(player, 'all', 'around', 1);
  });
}

test('after a panic the same object goes on, with its data and with open rooms', async () => {
  const ada = await backend.player();
  const line = await backend.join(await backend.room(2));
  for (const score of [1, 2]) {
    await ada.call('POST', '/v1/boards/b-panic/scores', { score, name: 'Ada' });
    assert.equal((await backend.call('GET', '/probe/panic?board=b-panic')).status, 500);
    assert.equal((await ada.call('GET', '/v1/boards/b-panic')).json.entries[0].score, score);
    line.say({ send: { to: 0, data: `${score}` } });
    assert.deepEqual(await line.next('message'), { from: 0, data: `${score}` });
  }
  assert.match(backend.log, /Rust panic/);
});
