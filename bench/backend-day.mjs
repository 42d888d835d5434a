// The rows and requests that one player's day costs, counted on workerd as Cloudflare bills them.
//
//   node bench/backend-day.mjs
import { Backend } from '../tests/backend/harness.mjs';
import { Bot, buildId, handIn, ticket } from '../tests/backend/runs.mjs';

const bot = new Bot();
const backend = await Backend.start({ probe: true, generous: false });
const counts = async () => (await backend.call('GET', '/probe/rows')).json;
/** @type {object[]} */
const results = [];

/**
 * Measures the mean of fifty, since a gate stores its count only now and then.
 * @param {string} what
 * @param {(turn: number) => Promise<unknown>} act
 */
async function measure(what, act) {
  const before = await counts();
  for (let turn = 0; turn < 50; turn++) await act(turn);
  const after = await counts();
  const mean = (/** @type {string} */ name) => Number(((after[name] - before[name]) / 50).toFixed(1));
  results.push({ what, 'rows written': mean('rows'), 'requests to objects': mean('asks') });
}

try {
  /** @type {Awaited<ReturnType<Backend['player']>>[]} */
  const players = [];
  await measure('signing up', async () => players.push(await backend.player()));
  await measure('listing saves', (turn) => players[turn].call('GET', '/v1/saves'));
  await measure('uploading a save', (turn) => players[turn % 5].call('PUT', '/v1/saves/a', `${turn}`));
  const submit = (/** @type {number} */ turn, /** @type {number} */ score) => players[turn % 5].call('POST', '/v1/boards/a/scores', { score, name: 'Ada' });
  await measure('a new best', (turn) => submit(turn, turn));
  await measure('reading a board', (turn) => players[turn].call('GET', '/v1/boards/a'));
  const build = buildId();
  let ahead = 0;
  const play = async (/** @type {object} */ player, /** @type {number} */ habits) => {
    const given = await ticket(player);
    await backend.call('GET', `/probe/clock?ahead=${(ahead += 15_000)}`);
    await handIn(player, { ticket: given.ticket, build }, (await bot.play(given.seed, habits)).run);
  };
  await measure("a player's first run", (turn) => play(players[turn], turn));
  await measure('a later run, seldom a best', (turn) => play(players[0], 100 + turn));
  console.table(results);
} finally {
  await Promise.all([backend.kill(), bot.end()]);
}
