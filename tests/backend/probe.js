// Stands in front of the real Worker, for what no player can bring about: a panic, another date, a
// board of a great many rows, and counting rows written and how often a room has woken. It is never part of a game.
import worker, * as real from './worker.js';

export const { Verifier } = real;
const clock = Date.now;
let [ahead, wakes, rows, asks, stillAt] = [0, 0, 0, 0, undefined];
Date.now = () => (stillAt ?? clock()) + ahead;

/** Counts as Cloudflare bills: rows of SQL with their indexes, and one for each other write or alarm. */
const counting = (Inner) => class extends Inner {
  constructor(state, env) {
    super(state, env);
    const { storage } = state;
    const exec = storage.sql.exec.bind(storage.sql);
    const cursors = [];
    storage.sql.exec = (...values) => {
      if (cursors.length === 0) queueMicrotask(() => cursors.splice(0).forEach((cursor) => { rows += cursor.rowsWritten; }));
      cursors.push(exec(...values));
      return cursors.at(-1);
    };
    for (const name of ['put', 'setAlarm']) {
      const write = storage[name].bind(storage);
      storage[name] = (...values) => {
        rows += 1;
        return write(...values);
      };
    }
  }

  fetch(request) {
    asks += 1;
    return super.fetch(request);
  }
};

export const [Player, Gate, Ledger, Transfer] = [real.Player, real.Gate, real.Ledger, real.Transfer].map(counting);

export class Board extends counting(real.Board) {
  async fetch(request) {
    const { pathname, searchParams } = new URL(request.url);
    // A board has no alarm, and the `worker` crate's stand-in for one panics.
    if (pathname === '/probe/panic') return this.alarm();
    if (pathname !== '/probe/fill') return super.fetch(request);
    const board = { name: searchParams.get('board'), lowest_first: false, kind: 'Plain' };
    // All at once, so that they share one write to the disk.
    await Promise.all((await request.json()).map(async ([player, score]) => {
      const ask = { Submit: { board, sender: { player }, score: { score, name: player, age: Number(searchParams.get('age')) } } };
      await (await super.fetch(new Request(request.url, { method: 'POST', body: `${JSON.stringify(ask)}\n` }))).text();
    }));
    return new Response();
  }
}

export class Room extends counting(real.Room) {
  constructor(state, env) {
    super(state, env);
    wakes += 1;
  }

  async fetch(request) {
    if (!request.url.includes('/probe/alarm')) return super.fetch(request);
    await this.alarm();
    return new Response();
  }
}

export class Queue extends real.Queue {
  constructor(state, env) {
    super(state, env);
    this.stored = state.storage;
  }

  async fetch(request) {
    if (!request.url.includes('/probe/')) return super.fetch(request);
    if (request.url.includes('/probe/alarm')) await this.alarm();
    const tables = this.stored.sql.exec("SELECT name FROM sqlite_master WHERE name IN ('filling', 'migrations')").toArray().length;
    return Response.json({ tables, alarm: await this.stored.getAlarm() });
  }
}

export default {
  fetch(request, env, context) {
    const { pathname, searchParams } = new URL(request.url);
    if (!pathname.startsWith('/probe/')) return worker.fetch(request, env, context);
    if (searchParams.has('board')) return env.BOARD.getByName(`highest/${searchParams.get('board')}`).fetch(request);
    if (searchParams.has('room')) return env.ROOM.getByName(searchParams.get('room')).fetch(request);
    if (searchParams.has('queue')) return env.QUEUE.getByName(searchParams.get('queue')).fetch(request);
    if (searchParams.has('now')) ahead = Number(searchParams.get('now')) - clock();
    if (searchParams.has('ahead')) ahead = Number(searchParams.get('ahead'));
    if (searchParams.has('still')) stillAt = searchParams.get('still') === 'true' ? stillAt ?? clock() : undefined;
    return Response.json({ wakes, rows, asks });
  },
};
