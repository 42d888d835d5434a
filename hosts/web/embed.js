// Embeds a game in a page, and speaks the shell's side of the protocol to it.

/**
 * @typedef {object} GameOptions
 * @property {string | URL} url The folder or page of the game's export.
 * @property {string} [title] For screen readers.
 * @property {string} [launch] The link that opened the game.
 * @property {string} [share] The game's public link.
 * @property {string} [language] The player's, as a BCP 47 tag. The browser's by default.
 * @property {string} [id] Names the game's storage. Its address by default, so give one if that may change.
 * @property {boolean} [storage] False leaves saves in the game's frame, where they may not last. True by default.
 * @property {number[]} [safeArea] Pixels to keep clear at the top, right, bottom and left. By default, what notches cover of the frame.
 * @property {boolean} [active] False loads the game paused. True by default.
 * @property {boolean} [muted] True loads the game with its sound off.
 * @property {number} [timeout] Milliseconds after which a game that has not started has failed. A minute by default.
 * @property {(event: GameEvent) => void} [onEvent]
 */

/**
 * @typedef {{ type: 'ready' }
 *   | { type: 'error', message: string }
 *   | { type: 'unsupported', reason: string }
 *   | { type: 'exit' }
 *   | { type: 'pinch', scale: number }
 *   | { type: 'pinch-end', exit: boolean }} GameEvent
 */

/** @typedef {Record<string, string>} Entries Stored values by key. An empty one is none. */
/** @typedef {{ entries: Entries, isPortable: boolean }} Held `isPortable` when the game runs in a frame with no origin. */

/** A closed game gets this long to save before its frame is removed: the first if it will not say when it has. */
const SAVE_MS = 150;
const LONGEST_SAVE_MS = 3000;

/** What one game may store, in characters. Its tokens have room of their own, so that saves never crowd them out. */
const MOST_STORED = 5_000_000;
const MOST_SECRET = 50_000;
const MOST_KEYS = 10_000;
const LONGEST_KEY = 300;

/**
 * Whether a game has sent a table of texts that is within the limits.
 * @param {unknown} entries
 * @returns {entries is Entries}
 */
function areStorable(entries) {
  if (typeof entries !== 'object' || !entries || Object.getPrototypeOf(entries) !== Object.prototype) return false;
  const [all, left] = [Object.entries(entries), [MOST_STORED, MOST_SECRET]];
  return all.length <= MOST_KEYS && all.every(([key, value]) => typeof value === 'string' && key.length <= LONGEST_KEY
    && (left[Number(key.startsWith('secret.'))] -= key.length + value.length) >= 0);
}

/** @type {Promise<IDBDatabase> | undefined} */
let database;

/**
 * Reads what is held for a game, and replaces it with what `change` gives, if anything, as one transaction.
 * @param {string} id
 * @param {(held: Held | undefined) => Held | undefined} change
 * @returns {Promise<Held | undefined>}
 */
async function changeHeld(id, change) {
  database ??= new Promise((resolve, reject) => {
    const request = indexedDB.open('crescent-games');
    request.onupgradeneeded = () => request.result.createObjectStore('games');
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
    // Firefox, which names no vendor, would ask the player.
    if (navigator.vendor) navigator.storage?.persist?.().catch(() => {});
  });
  const transaction = (await database).transaction('games', 'readwrite');
  const games = transaction.objectStore('games');
  return new Promise((resolve, reject) => {
    const request = games.get(id);
    request.onsuccess = () => {
      const changed = change(request.result);
      if (changed) games.put(changed, id);
      transaction.oncomplete = () => resolve(changed ?? request.result);
    };
    transaction.onabort = () => reject(transaction.error);
  });
}

/**
 * How far the screen's unsafe edges reach into an element, from the top and round.
 * @param {Element} element
 */
function insetsOf(element) {
  const probe = document.documentElement.appendChild(document.createElement('div'));
  const edges = ['top', 'right', 'bottom', 'left'].map((side) => `env(safe-area-inset-${side},0px)`);
  probe.style.cssText = `position:fixed;visibility:hidden;inset:0;padding:${edges.join(' ')}`;
  const style = getComputedStyle(probe);
  const unsafe = [style.paddingTop, style.paddingRight, style.paddingBottom, style.paddingLeft].map(parseFloat);
  probe.remove();
  const { top, right, bottom, left } = element.getBoundingClientRect();
  return [top, innerWidth - right, innerHeight - bottom, left].map((gap, side) => Math.max(0, unsafe[side] - Math.max(0, gap)));
}

/**
 * A message as an event, if it is a well-formed one from a game.
 * @param {any} data
 * @returns {GameEvent | undefined}
 */
function readEvent(data) {
  if (data?.crescent !== 'game') return;
  const { type, message, reason, scale, exit } = data;
  if (type === 'ready' || type === 'exit') return { type };
  if (type === 'error') return { type, message: typeof message === 'string' ? message : '' };
  if (type === 'unsupported' && typeof reason === 'string') return { type, reason };
  if (type === 'pinch' && Number.isFinite(scale)) return { type, scale: Math.min(1, Math.max(0, scale)) };
  if (type === 'pinch-end' && typeof exit === 'boolean') return { type, exit };
}

/** One game in an `<iframe>` that fills its container. */
export class EmbeddedGame {
  /** @readonly */
  frame = document.createElement('iframe');
  #active;
  #muted;
  #safeArea;
  /** Until the game next says that it has started. */
  #closed = false;
  #listeners = new AbortController();
  #timer;
  #address;
  /** @type {GameOptions['onEvent']} */
  #onEvent;
  /** Names the storage. It never comes from the game, which so can name no other's. */
  #id;
  /** Carries its writes to the same game in other windows. Only a game that has opened its storage has one. */
  #windows = /** @type {BroadcastChannel | undefined} */ (undefined);
  /** @type {Promise<unknown>} Storage messages are answered one by one, in order. */
  #storing = Promise.resolve();
  /** @type {(() => void) | undefined} Set once the game is being destroyed. */
  #onSaved;
  /** The game has handed its storage over, and waits to be loaded again with no origin. */
  #isMoving = false;
  /** Whether the frame has no origin, and has yet to show that it still works so. */
  #isOnTrial = false;

  /**
   * @param {Element} container
   * @param {GameOptions} options
   */
  constructor(container, options) {
    const { url, title = 'Game', launch, share, language, active = true, muted = false, storage = true, timeout = 60_000, onEvent } = options;
    const address = this.#address = new URL(url, document.baseURI);
    if (!/^https?:$/.test(address.protocol)) throw new TypeError(`a game's url must be http or https, not ${address.protocol}`);
    for (const [name, value] of Object.entries({ launch, share, language, storage: storage && 'shell' })) {
      if (value) address.searchParams.set(name, value);
    }
    this.#id = storage ? options.id ?? address.origin + address.pathname.replace(/\/(index\.html)?$/, '') : undefined;
    this.#active = active;
    this.#muted = muted;
    this.#safeArea = options.safeArea;
    this.#onEvent = onEvent;
    this.#timer = setTimeout(() => this.#onEvent?.({ type: 'error', message: `${address.origin}${address.pathname} did not answer` }), timeout);

    const { frame } = this;
    const { signal } = this.#listeners;
    frame.title = title;
    const features = ['autoplay', 'gamepad', 'accelerometer', 'gyroscope', 'magnetometer', 'fullscreen', 'clipboard-write'];
    // A browser with no share sheet warns of the name.
    if ('share' in navigator) features.push('web-share');
    // A frame with no origin matches no narrower list.
    frame.allow = features.map((feature) => `${feature} *`).join('; ');
    frame.style.cssText = 'display:block;width:100%;height:100%;border:0';
    // What was sent before the game's page existed never reached it.
    frame.addEventListener('load', () => this.#tell(), { signal });
    addEventListener('resize', () => this.#tellSafeArea(), { signal });
    addEventListener('message', ({ source, data }) => source === frame.contentWindow && this.#hear(data), { signal });
    if (this.#id === undefined) this.#load(false);
    else changeHeld(this.#id, () => undefined).catch(() => {}).then((held) => this.#load(held?.isPortable ?? false));
    container.append(frame);
  }

  /** Whether the host has turned the game's sound off. */
  get muted() {
    return this.#muted;
  }

  set muted(muted) {
    this.#muted = muted;
    this.#post({ type: 'mute', muted });
  }

  /** Whether the game is on screen. An inactive game takes no steps and makes no sound. */
  get active() {
    return this.#active;
  }

  set active(active) {
    this.#active = active;
    this.#post({ type: 'active', active });
    this.#tellSafeArea();
  }

  /** Stops the game, which then shows its own Play button. */
  close() {
    clearTimeout(this.#timer);
    this.#closed = true;
    this.#post({ type: 'closed' });
  }

  /** Closes the game and removes its frame. No event follows. */
  async destroy() {
    this.#onEvent = undefined;
    this.close();
    this.frame.style.visibility = 'hidden';
    await new Promise((resolve) => {
      this.#onSaved = () => resolve(undefined);
      setTimeout(resolve, this.#windows ? LONGEST_SAVE_MS : SAVE_MS);
    });
    this.#listeners.abort();
    this.frame.remove();
    await this.#storing;
    this.#windows?.close();
  }

  /**
   * A frame with no origin can reach neither the storage nor the frames of other games from the same server.
   * @param {boolean} withNoOrigin
   */
  #load(withNoOrigin) {
    const { frame } = this;
    if (this.#listeners.signal.aborted) return;
    frame.setAttribute('sandbox', `allow-scripts allow-pointer-lock${withNoOrigin ? '' : ' allow-same-origin'}`);
    this.#isOnTrial = withNoOrigin;
    if (this.#active) this.#address.searchParams.delete('active');
    else this.#address.searchParams.set('active', '0');
    // A second `src` would add to the tab's history.
    if (frame.src) frame.contentWindow?.location.replace(this.#address);
    else frame.src = this.#address.href;
  }

  /** @param {any} data */
  #hear(data) {
    const id = data?.crescent === 'game' ? this.#id : undefined;
    const inTurn = (/** @type {() => unknown} */ work) => { this.#storing = this.#storing.then(work); };
    if (id !== undefined && data.type === 'storage-open') inTurn(() => this.#openStorage(id, data.entries, data.portable === true));
    if (id !== undefined && data.type === 'store') inTurn(() => this.#store(id, data.entries));
    if (id !== undefined && data.type === 'storage-closed') inTurn(() => this.#onStorageClosed());

    const event = readEvent(data);
    if (!event) return;
    // Its server may no longer let a frame with no origin have its files.
    if (event.type === 'error' && this.#isOnTrial) return this.#load(false);
    if (!event.type.startsWith('pinch')) clearTimeout(this.#timer);
    if (event.type === 'ready') {
      this.#closed = this.#isOnTrial = false;
      this.#tell();
    }
    this.#onEvent?.(event);
  }

  /**
   * The first time, this takes over what the frame has stored. Where it cannot, the game goes on with that.
   * @param {string} id
   * @param {unknown} own
   * @param {boolean} isPortable
   */
  async #openStorage(id, own, isPortable) {
    let taken = false;
    let wasPortable = false;
    const held = await changeHeld(id, (held) => {
      wasPortable = held?.isPortable ?? false;
      if (held) return { ...held, isPortable };
      if (!areStorable(own)) return;
      taken = true;
      return { entries: own, isPortable };
    }).catch(() => {});
    const moving = Boolean(held) && isPortable && !wasPortable && this.frame.sandbox.contains('allow-same-origin');
    this.#post({ type: 'storage', entries: held?.entries, taken, moving });
    this.#isMoving = moving;
    if (!held || moving) return;
    this.#windows ??= new BroadcastChannel(`crescent-game ${id}`);
    this.#windows.onmessage = ({ data }) => this.#post({ type: 'storage-changed', entries: data });
  }

  #onStorageClosed() {
    if (this.#onSaved) this.#onSaved();
    else if (this.#isMoving) this.#load(true);
    this.#isMoving = false;
  }

  /**
   * @param {string} id
   * @param {unknown} changes
   */
  async #store(id, changes) {
    let fits = false;
    const held = areStorable(changes) && await changeHeld(id, (held) => {
      const entries = Object.fromEntries(Object.entries({ ...held?.entries, ...changes }).filter(([, value]) => value));
      fits = areStorable(entries);
      return fits ? { isPortable: false, ...held, entries } : undefined;
    }).catch(() => {});
    const ok = Boolean(held) && fits;
    this.#post({ type: 'stored', ok });
    if (ok) this.#windows?.postMessage(changes);
  }

  #tell() {
    this.#post({ type: 'active', active: this.#active });
    this.#post({ type: 'mute', muted: this.#muted });
    this.#tellSafeArea();
    if (this.#closed) this.#post({ type: 'closed' });
  }

  #tellSafeArea() {
    const [top, right, bottom, left] = this.#safeArea ?? insetsOf(this.frame);
    this.#post({ type: 'safe-area', top, right, bottom, left });
  }

  /** @param {object} message */
  #post(message) {
    // The game's address may redirect, and its frame may have no origin to name.
    this.frame.contentWindow?.postMessage({ crescent: 'shell', ...message }, '*');
  }
}
