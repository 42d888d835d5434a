// What `crescent dev` adds to a game's page: reloading, build errors, the terminal's copy of the
// console, the overlay, and handing over the recording. Exports hold none of it.
'use strict';
{
  const POLL_MS = 100;
  const [generation, firstVersion, isFresh] = /** @type {HTMLScriptElement} */ (document.currentScript).src.split('?')[1].split('-').map(Number);
  let version = firstVersion;
  const game = () => /** @type {typeof crescent | undefined} */ (globalThis.crescent);

  /** One at a time, so that lines reach the terminal in order. */
  let sending = Promise.resolve('');
  /**
   * @param {string} name
   * @param {BodyInit} body
   */
  const send = (name, body) => sending = sending
    .then(() => fetch(`/dev/${name}`, { method: 'POST', headers: { 'x-crescent-dev': '1' }, body }))
    .then((response) => response.text(), () => 'The server is gone');

  for (const [method, label] of /** @type {const} */ ([['log', ''], ['warn', 'warning: '], ['error', 'error: ']])) {
    const write = console[method];
    console[method] = (...parts) => {
      write(...parts);
      send('log', label + parts.join(' '));
    };
  }

  if (globalThis.GPUAdapter) {
    const { requestDevice } = GPUAdapter.prototype;
    GPUAdapter.prototype.requestDevice = async function (descriptor) {
      const device = await requestDevice.call(this, descriptor);
      // Only the first: it causes the rest, which come again in every frame.
      device.addEventListener('uncapturederror', ({ error }) => send('log', `error: ${error.message}`), { once: true });
      return device;
    };
  }

  const problem = document.documentElement.appendChild(document.createElement('pre'));
  problem.style.cssText = `position:fixed;inset:0 0 auto;max-height:100%;box-sizing:border-box;z-index:9;margin:0;padding:20px;
    overflow:auto;white-space:pre-wrap;font:13px/1.5 ui-monospace,monospace;color:#ffd9d9;background:#1d1018f2;
    user-select:text;-webkit-user-select:text`;
  problem.id = 'dev-problem';
  problem.hidden = true;

  /** @param {string} name */
  async function handOver(name) {
    const recording = game()?.engine?.devRecording?.();
    return recording ? send(name, recording) : 'Nothing is recorded yet';
  }

  /** The overlay's switch lasts over reloads, and overrides `--fresh`. */
  const keepsPlace = () => history.state?.keepsPlace ?? !isFresh;
  const setKeepsPlace = (/** @type {boolean} */ keeps) => history.replaceState({ ...history.state, keepsPlace: keeps }, '');

  addEventListener('DOMContentLoaded', async () => {
    const { showOverlay } = await import('./overlay.js');
    showOverlay({ keepsPlace, setKeepsPlace, saveRecording: () => handOver('recording') });
  });

  function reload() {
    const timeline = game()?.timeline;
    if (timeline) timeline.reload(keepsPlace());
    else location.reload();
  }

  /** @type {string | undefined} */
  let failure;
  /** @type {string | null} */
  let buildProblem = null;

  async function noticeFailure() {
    const { status, error, timeline } = game() ?? {};
    // A replay that panics is tried again, and stops before the panic.
    if (status !== 'failed' || failure || timeline?.isReplaying) return;
    failure = error;
    if (!game()?.engine || !/^(panicked|RuntimeError|RangeError)/.test(error ?? '')) return;
    const note = `The game was at step ${game()?.engine?.devFigures?.()[0]}`;
    send('log', note);
    failure = `${error}\n\n${note}. ${await handOver('panic')}`;
  }

  /** @type {string | undefined} Why the game would not start on the newest assets. */
  let refusal;

  async function takeAssets() {
    const { status, useFiles } = game() ?? {};
    if (status !== 'running' || !useFiles) return reload();
    const page = new DOMParser().parseFromString(await (await fetch('/')).text(), 'text/html');
    refusal = await useFiles(JSON.parse(page.getElementById('build')?.textContent ?? ''), keepsPlace());
    if (refusal) console.error(refusal);
  }

  async function poll() {
    await noticeFailure();
    try {
      const status = await (await fetch('/dev/status.json')).json();
      if (status.generation !== generation) return reload();
      if (status.version !== version) await takeAssets();
      version = status.version;
      buildProblem = status.problem;
    } catch {
      // The server may come back.
    }
    const text = buildProblem ?? failure ?? refusal ?? '';
    // Setting it again would drop the maker's selection.
    if (problem.textContent !== text) problem.textContent = text;
    problem.hidden = !text;
    setTimeout(poll, POLL_MS);
  }
  poll();
}
