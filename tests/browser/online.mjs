import { exportGame, serve } from './harness.mjs';

/** Serves the game that has a backend, with that backend on this port of loopback, and gives its address. */
export function serveOnline(t, port, folder = 'tests/games/online') {
  // The catalog stores the address with its length, so the port keeps five digits.
  const withPort = (page) => `${page}`.replace(':00000', `:${`${port}`.padStart(5, '0')}`);
  return serve(t, exportGame(folder), {
    intercept: (name, response, bytes) => name === 'index.html' && response.end(withPort(bytes)),
  });
}
