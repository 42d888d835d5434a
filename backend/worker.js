// The Worker's entry. All that it adds to the Rust is recovery: a panic leaves a wasm instance unusable,
// so the calls in progress fail, the instance is replaced, and each object is made again from its storage.
// @ts-ignore: `crescent backend` writes this module.
import * as rust from './build/backend.js';

export { Verifier } from './verifier.js';

/** @type {{ criticalError: boolean }} The `worker` crate's panic hook raises the flag. */
const health = rust.__worker_init_state();
/** @type {Set<(reason: Error) => void>} */
const inProgress = new Set();
let generation = 0;

function recover() {
  if (!health.criticalError) return;
  health.criticalError = false;
  rust.__wbg_reset_state();
  generation += 1;
  for (const fail of inProgress) fail(new Error('the backend panicked, and has restarted'));
  inProgress.clear();
}

// Rust's futures run in microtasks, so a trap in one comes here and not to its caller.
addEventListener('error', ({ error }) => {
  health.criticalError ||= error instanceof WebAssembly.RuntimeError;
  recover();
});

/**
 * @template T
 * @param {() => Promise<T>} call
 * @returns {Promise<T>}
 */
function guarded(call) {
  recover();
  return new Promise((resolve, reject) => {
    const outcome = call();
    inProgress.add(reject);
    outcome.then(resolve, reject).finally(() => inProgress.delete(reject));
  });
}

/** @param {new (state: unknown, env: unknown) => any} Inner */
function recovering(Inner) {
  return class {
    /** @type {(method: string, ...values: unknown[]) => Promise<unknown>} */
    #call;

    /** @param {unknown} state @param {unknown} env */
    constructor(state, env) {
      let made = { generation: -1, inner: /** @type {any} */ (undefined) };
      this.#call = (method, ...values) => guarded(() => {
        if (made.generation !== generation) made = { generation, inner: new Inner(state, env) };
        return made.inner[method](...values);
      });
    }

    /** @param {Request} request */
    fetch(request) { return this.#call('fetch', request); }
    alarm() { return this.#call('alarm'); }
    /** @param {unknown[]} values */
    webSocketMessage(...values) { return this.#call('webSocketMessage', ...values); }
    /** @param {unknown[]} values */
    webSocketClose(...values) { return this.#call('webSocketClose', ...values); }
    /** @param {unknown[]} values */
    webSocketError(...values) { return this.#call('webSocketError', ...values); }
  };
}

export class Player extends recovering(rust.Player) {}
export class Board extends recovering(rust.Board) {}
export class Room extends recovering(rust.Room) {}
export class Queue extends recovering(rust.Queue) {}
export class Gate extends recovering(rust.Gate) {}
export class Ledger extends recovering(rust.Ledger) {}
export class Transfer extends recovering(rust.Transfer) {}

export default {
  /** @param {Request} request @param {unknown} env @param {unknown} context */
  fetch: (request, env, context) => guarded(() => rust.fetch(request, env, context)),
};
