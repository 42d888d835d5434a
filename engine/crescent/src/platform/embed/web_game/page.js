// The shell of one game in a phone's web view. It passes the browser protocol on to the app, and back.

/**
 * @typedef {object} Settings
 * @property {boolean} active
 * @property {boolean} can_exit
 * @property {string | null} launch
 * @property {string | null} share
 * @property {string} language
 * @property {number[]} insets
 */

/** A game that has said nothing by now has failed. */
const PATIENCE_MS = 60_000;
/** A game that is to start again gets this long to save. */
const LONGEST_SAVE_MS = 3000;

/** @type {{ url: string, secret: string }} */
const { url, secret } = JSON.parse(document.getElementById('game')?.textContent ?? '');
const address = new URL(url);
const notice = /** @type {HTMLElement} */ (document.getElementById('notice'));
/** What the web view adds: `CrescentApp` on Android, and `webkit` on iOS. */
const view = /** @type {any} */ (window);

/** @type {Settings} */
let settings;
/** @type {HTMLIFrameElement | undefined} */
let frame;
let isClosed = false;
let isRestarting = false;
let timer = 0;

/** @param {string} kind */
function tellApp(kind, text = '') {
  if (view.CrescentApp) view.CrescentApp.post(secret, kind, text);
  else view.webkit.messageHandlers.crescent.postMessage([kind, text]);
}

/** @param {object} message */
function tellGame(message) {
  frame?.contentWindow?.postMessage({ crescent: 'shell', ...message }, address.origin);
}

function tellSettings() {
  const [top, right, bottom, left] = settings.insets;
  tellGame({ type: 'active', active: settings.active });
  tellGame({ type: 'safe-area', top, right, bottom, left });
  if (isClosed || isRestarting) tellGame({ type: 'closed' });
}

/** @param {string} reason */
function giveUp(reason) {
  clearTimeout(timer);
  notice.hidden = false;
  tellApp('error', `${address.origin}${address.pathname} ${reason}`);
}

function load() {
  const { active, can_exit: canExit, launch, share, language } = settings;
  const source = new URL(address);
  const parameters = { launch, share, language, storage: 'shell', active: active ? '1' : '0', exit: canExit ? '1' : '0' };
  for (const [name, value] of Object.entries(parameters)) {
    if (value) source.searchParams.set(name, value);
  }
  isRestarting = false;
  notice.hidden = true;
  clearTimeout(timer);
  timer = setTimeout(giveUp, PATIENCE_MS, 'did not answer');
  // A frame does not say when it cannot be loaded.
  fetch(address, { method: 'HEAD', mode: 'no-cors' }).catch(() => giveUp('cannot be reached'));

  frame?.remove();
  frame = document.createElement('iframe');
  // With no leave to open windows or to navigate this page.
  frame.setAttribute('sandbox', 'allow-scripts allow-same-origin allow-pointer-lock');
  frame.allow = 'autoplay; gamepad; accelerometer; gyroscope; magnetometer; clipboard-write; web-share';
  frame.onload = tellSettings;
  frame.src = source.href;
  document.body.append(frame);
}

/** The protocol has no word for a new link, so the game saves and starts again with it. */
function restart() {
  isClosed = false;
  isRestarting = true;
  clearTimeout(timer);
  timer = setTimeout(load, LONGEST_SAVE_MS);
}

/** @param {{ type: string, settings: Settings }} message */
view.crescentTell = (message) => {
  if (message.type === 'settings') {
    const hasNewLink = frame && message.settings.launch && message.settings.launch !== settings.launch;
    settings = message.settings;
    if (!frame) return load();
    if (hasNewLink) restart();
    return tellSettings();
  }
  if (message.type === 'closed') {
    clearTimeout(timer);
    isClosed = true;
    isRestarting = false;
  }
  tellGame(message);
};

addEventListener('message', ({ source, origin, data }) => {
  if (source !== frame?.contentWindow || origin !== address.origin || data?.crescent !== 'game') return;
  if (!isRestarting && ['ready', 'error', 'unsupported'].includes(data.type)) clearTimeout(timer);
  switch (data.type) {
    case 'ready':
      isClosed = false;
      notice.hidden = true;
      tellSettings();
      return tellApp('ready');
    case 'error': return tellApp('error', String(data.message));
    case 'unsupported': return tellApp('error', 'this web view has no way to draw the game');
    case 'exit': return tellApp('exit');
    // What the frame has stored is not taken: any game from its server could have written that.
    case 'storage-open': return tellApp('open');
    case 'store': return tellApp('store', JSON.stringify(data.entries ?? null));
    case 'storage-closed': return isRestarting ? load() : tellApp('closed');
  }
});

// The frame can go nowhere but to the game's own path, or be redirected on its own server.
const policy = document.createElement('meta');
policy.httpEquiv = 'Content-Security-Policy';
policy.content = `frame-src ${address.origin}${address.pathname.replace(/[;,]/g, encodeURIComponent)}`;
document.head.append(policy);
notice.onclick = load;
tellApp('hello');
