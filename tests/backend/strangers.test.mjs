// What one anonymous client can do to a backend that has its default settings.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { Backend, assertRefused, sleep } from './harness.mjs';

const backend = await Backend.start({ probe: true, generous: false, vars: { BOARD_RANGES: 'golf* -40..40', MOST_BOARDS: 150 } });
after(() => backend.kill());
// So that no allowance comes back while a slow machine spends it.
await backend.call('GET', '/probe/clock?still=true');

let networks = 1;
/** A client at an address of loopback that no other test has used. */
const stranger = () => backend.from(`127.0.0.${(networks += 1)}`);
const rowsWritten = async () => (await backend.call('GET', '/probe/rows')).json.rows;

/** Repeats a call until it is refused, and gives how many were not. */
async function untilRefused(call, words, most) {
  for (let count = 0; count < most; count++) {
    const answer = await call(count);
    if (answer.status >= 400) {
      assertRefused(answer, 429, words);
      return count;
    }
  }
  assert.fail(`none of ${most} was refused`);
}

test('a board takes only scores in its range', async () => {
  const ada = await stranger().player();
  const submit = (board, score, order = 'highest') => ada.call('POST', `/v1/boards/${board}/scores?order=${order}`, { score, name: 'Ada' });
  assertRefused(await submit('points', 1e308), 422, /BOARD_RANGES/);
  assertRefused(await submit('laps', -5, 'lowest'), 422, /from 0 to/);
  assertRefused(await submit('golf-1', 41, 'lowest'), 422, /from -40 to 40/);
  for (const taken of [submit('points', -3), submit('laps', 61.5, 'lowest'), submit('golf-1', -5, 'lowest')]) assert.equal((await taken).status, 200);
});

test('a school can sign up, and no more than that, whatever it says its address is', async () => {
  const school = stranger();
  const signUp = (count) => school.call('POST', '/v1/players', { headers: { 'cf-connecting-ip': `10.0.${count >> 8}.${count & 255}` } });
  assert.equal(await untilRefused(signUp, /SIGN_UPS_A_DAY/, 500), 400);
  assert.equal((await stranger().call('POST', '/v1/players')).status, 200);
  // What it has spent outlasts the objects' memory, as an estimate.
  await backend.kill();
  await backend.run();
  await backend.call('GET', '/probe/clock?still=true');
  assert.ok(await untilRefused(signUp, /SIGN_UPS_A_DAY/, 500) < 120);
});

test("one address writes about a fifth of the free plan's rows, and one player far fewer", async () => {
  const [client, before] = [stranger(), await rowsWritten()];
  let [player, refusals] = [await client.player(), 0];
  for (let score = 0; ; score++) {
    const answer = await player.call('POST', '/v1/boards/flood/scores', { score, name: 'Ada' });
    if (/ROWS_A_DAY/.test(answer.json.message)) break;
    if (answer.status === 429) [player, refusals] = [await client.player(), refusals + 1];
    assert.ok(score < 2000);
  }
  const written = await rowsWritten() - before;
  assert.ok(refusals >= 1 && written > 10_000 && written < 22_000, `${written} rows, ${refusals} players refused`);
  assert.equal((await player.call('GET', '/v1/boards/flood')).status, 200, 'reading goes on');
});

test('the bytes and the boards that strangers can make are bounded', async () => {
  const client = stranger();
  const players = await Promise.all(Array.from({ length: 6 }, () => client.player()));
  const save = (count) => players[count >> 5].call('PUT', `/v1/saves/s${count % 32}`, Buffer.alloc(250_000));
  assert.equal(await untilRefused(save, /MEGABYTES_A_DAY/, 192), 160);
  assert.equal((await save(0)).status, 204, 'a save that does not grow is still taken');

  const submit = (player, board) => player.call('POST', `/v1/boards/${board}/scores`, { score: 1, name: 'Ada' });
  assert.equal(await untilRefused((count) => submit(players[0], `junk${count}`), /NEW_BOARDS_A_DAY/, 200), 100);
  const other = await stranger().player();
  let answer = await submit(other, 'more');
  for (let count = 0; answer.status === 200 && count < 60; count++) answer = await submit(other, `more${count}`);
  assertRefused(answer, 409, /MOST_BOARDS/);
  assert.equal((await submit(other, 'junk0')).status, 200);
});

test('a seat that never reads is dropped, and one that reads is not', async () => {
  await backend.call('GET', '/probe/clock?still=false');
  const code = await backend.room(8);
  const [deaf, reader] = [await backend.join(code), await backend.join(code)];
  deaf.socket.pause();
  let received = 0;
  reader.onMessage = (message) => {
    if ('mark' in message) reader.say({ read: message.mark });
    else if (message.message) received += 1;
    else reader.heard.push(message);
  };
  for (let sender = 1; sender <= 6; sender++) {
    const line = await backend.join(code);
    for (let count = 0; count < 190; count++) line.say({ send: { data: 'x'.repeat(4096) } });
    for (const start = Date.now(); received < 190 * sender && Date.now() - start < 30e3;) await sleep(5);
    line.say('leave');
  }
  assert.equal(received, 6 * 190);
  await reader.next('roster', ({ members }) => !members[0].connected && members[1].connected);
  deaf.socket.resume();
  await deaf.closesWith(4408);
});
