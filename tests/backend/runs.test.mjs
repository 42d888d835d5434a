// Runs that a native bot plays, as they are and as a cheat might change them.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { Backend, assertRefused, crescent, game, seeded } from './harness.mjs';
import { Bot, buildId, handIn, ticket } from './runs.mjs';

const backend = await Backend.start({ probe: true });
const bot = new Bot();
after(() => Promise.all([backend.kill(), bot.end()]));
const build = buildId();

let ahead = 0;
const pass = (seconds) => backend.call('GET', `/probe/clock?ahead=${(ahead += seconds * 1000)}`);
const send = (player, { ticket: signed }, run, note) => handIn(player, { ticket: signed, build, ...note }, run);
const top = async (player, kind = 'verified') => (await player.call('GET', `/v1/boards/chase?kind=${kind}&top=100`)).json.entries;

/** Plays a run for each of these players, and lets its time pass. */
async function playAll(players, habits, key) {
  const runs = [];
  for (const [index, player] of players.entries()) {
    const given = await ticket(player);
    runs.push({ player, given, ...await bot.play(given.seed, habits + index, key) });
  }
  await pass(15);
  return runs;
}

/** Calls `each` with fifty runs at a time, from twenty-five players. Gives each player's best as `each` reports them. */
async function thousand(habits, each) {
  const players = await Promise.all(Array.from({ length: 25 }, () => backend.player()));
  const bests = new Map();
  for (let batch = 0; batch < 20; batch++) {
    // The clock stands still, so that a slow machine changes nothing.
    await backend.call('GET', '/probe/clock?still=true');
    for (const played of await playAll([...players, ...players], habits + 50 * batch)) {
      const score = await each(played);
      if (score !== undefined) bests.set(played.player.id, Math.max(score, bests.get(played.player.id) ?? 0));
    }
  }
  await backend.call('GET', '/probe/clock?still=false');
  const ranked = (await top(players[0])).filter((row) => players.some(({ id }) => id === row.player));
  assert.deepEqual(new Map(ranked.map((row) => [row.player, row.score])), bests);
}

test('of 1,000 honest runs with pauses and resizes, none is refused', () => thousand(0, async ({ player, given, run, score }) => {
  assert.deepEqual((await send(player, given, run)).json, { board: 'chase', lowest_first: false, score });
  return score;
}));

test('of 1,000 altered runs, none is ranked with a score that its input does not earn', async () => {
  const random = seeded(7);
  const outcomes = new Map();
  const alterations = [
    (run) => run.subarray(0, random(run.length)),
    (run, at) => Buffer.concat([run.subarray(0, at), run.subarray(at + 1 + random(8))]),
    (run, at) => Buffer.concat([run.subarray(0, at), Buffer.from([random(256), random(256)]), run.subarray(at)]),
    (run, at) => Buffer.concat([run, run.subarray(at)]),
    (run, at) => run.map((byte, index) => (index === at ? byte ^ (1 << random(8)) : byte)),
    (run, at) => run.map((byte, index) => (index === at ? random(256) : byte)),
    // The seed is among the first bytes.
    (run, at) => run.map((byte, index) => (index === at % 16 ? byte ^ 1 : byte)),
  ];
  await thousand(5000, async ({ player, given, run, score }) => {
    const altered = Buffer.from(alterations[random(alterations.length)](run, random(run.length)));
    const { status, json } = await send(player, given, altered, { score: 1e6 });
    const outcome = status === 200 ? `score ${json.score === score ? 'kept' : 'changed'}` : json.error;
    outcomes.set(outcome, (outcomes.get(outcome) ?? 0) + 1);
    assert.ok([200, 422].includes(status), JSON.stringify(json));
    if (status === 200) assert.equal(json.score, await bot.replay(altered));
    return json.score;
  });
  for (const outcome of ['score changed', 'bad_run', 'not_finished', 'wrong_seed']) assert.ok(outcomes.get(outcome) > 5, [...outcomes].join());
});

test('a run must take about its own time, use its ticket once, and be of a known build', async () => {
  const [ada, bo] = [await backend.player(), await backend.player()];
  const early = await ticket(ada);
  assertRefused(await send(ada, early, (await bot.play(early.seed, 1)).run), 422, /was played in [01] s/);

  const [slow, waited, used, later] = await playAll([ada, ada, ada, ada], 2);
  assertRefused(await send(bo, used.given, used.run), 422, /no ticket of this player's/);
  assertRefused(await send(ada, { ticket: used.given.ticket.replace('true', 'false') }, used.run), 422, /no ticket/);
  for (let turn = 0; turn < 2; turn++) assert.equal((await send(ada, used.given, used.run)).json.score, used.score);
  assertRefused(await send(ada, used.given, (await bot.play(used.given.seed, 99)).run), 409, /used for another run/);
  assertRefused(await send(ada, later.given, later.run, { build: 'f'.repeat(24) }), 409, /backend deploy/);
  await pass(600);
  assertRefused(await send(ada, slow.given, slow.run), 422, /was played in \d{3} s/);
  assert.equal((await send(ada, waited.given, waited.run, { age: 600 })).status, 200);
  assert.equal((await send(ada, later.given, later.run)).status, 200, 'it is timed by its first arrival');
  const [old] = await playAll([ada], 6);
  await pass(8 * 86400);
  assertRefused(await send(ada, old.given, old.run, { age: 8 * 86400 }), 422, /within a week/);
  assertRefused(await ada.call('POST', '/v1/boards/chase/scores?kind=verified', { score: 1e6, name: 'Ada' }), 403, /send a run/);
  await backend.call('GET', `/probe/clock?ahead=${(ahead = 0)}`);
});

test("a copy of another's daily run is refused, even with more input in it", async () => {
  const players = [await backend.player(), await backend.player(), await backend.player()];
  const [first, second, third] = await Promise.all(players.map((player) => ticket(player, { daily: true })));
  const { run, score } = await bot.daily(1);
  await pass(15);
  assert.equal((await send(players[0], first, run)).json.score, score);
  const watched = (await players[1].call('GET', `/v1/boards/chase/runs/${players[0].id}?kind=daily`)).bytes;
  assert.ok(watched.equals(run));
  // The last two bytes are the last steps, and a press of the key numbered 0 goes before them.
  const padded = Buffer.concat([watched.subarray(0, -2), Buffer.from([7, 4, 40, 1]), watched.subarray(-2)]);
  assert.equal(await bot.replay(padded), score);
  assertRefused(await send(players[1], second, padded), 422, /copy of another/);
  assert.equal((await send(players[2], third, (await bot.daily(2)).run)).status, 200);
  assert.equal((await top(players[0], 'daily')).length, 2);
});

test('a run that panics, never ends, hoards memory or is too long harms no other', async () => {
  const ada = await backend.player();
  for (const [key, words] of [['F1', /panicked/], ['F2', /more work/], ['F3', /out of memory/]]) {
    const [[bad], [good]] = [await playAll([ada], 1, key), await playAll([await backend.player()], 2)];
    const [refused, taken] = await Promise.all([bad, good].map(({ player, given, run }) => send(player, given, run)));
    assertRefused(refused, 422, words);
    assert.equal(taken.json.score, good.score);
  }
  const [endless, large] = await playAll([ada, ada], 3);
  assertRefused(await send(ada, endless.given, Buffer.concat([endless.run, Buffer.from([0, 255, 255, 255, 255, 15])])), 422, /at most 432000 steps/);
  assertRefused(await send(ada, large.given, Buffer.alloc(1.1 * 2 ** 20)), 413, /bytes/);
});

test('no run that was acknowledged is lost over kill -9, and one that was not can be sent again', async () => {
  const players = await Promise.all(Array.from({ length: 12 }, () => backend.player()));
  const runs = await playAll(players, 9000);
  const sending = runs.map(({ player, given, run }) => send(player, given, run).catch(() => undefined));
  await Promise.any(sending);
  await backend.kill();
  const answers = await Promise.all(sending);
  await backend.run();
  await pass(0);
  for (const [index, { player, given, run, score }] of runs.entries()) {
    if (answers[index]?.status !== 200) assert.equal((await send(player, given, run)).status, 200);
    assert.equal((await player.call('GET', '/v1/boards/chase?kind=verified&around=0')).json.entries[0].score, score);
    assert.ok((await player.call('GET', `/v1/boards/chase/runs/${player.id}?kind=verified`)).bytes.equals(run));
  }
});

test('a run from before a reset stays off the board, though it arrives after it', async () => {
  const ada = await backend.player();
  const [early] = await playAll([ada], 1);
  await pass(60);
  crescent('backend', 'reset', 'verified/highest/chase', '--game', game, '--url', backend.url);
  await pass(60);
  assertRefused(await send(ada, early.given, early.run, { age: 120 }), 409, /taken the scores/);
  assert.deepEqual(await top(ada), []);

  const [late] = await playAll([ada], 2);
  await pass(60);
  assert.equal((await send(ada, late.given, late.run, { age: 60 })).status, 200);
  assert.deepEqual((await top(ada)).map((row) => row.score), [late.score]);
});
