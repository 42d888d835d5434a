// The shell contract: the page that frames the game, and the query string.
import { build } from './downloads.js';

/** @param {string} name */
function parameter(name) {
  const value = new URLSearchParams(location.search).get(name);
  // Bytes that are not UTF-8 decode to the replacement character.
  return value && !value.includes('\ufffd') ? value : undefined;
}

export const portalFiles = build.portal?.isPanel && !parameter('host') ? undefined : build.portal;

/** A portal's frame is no shell: it knows none of these messages. */
export const framed = parent !== window && !portalFiles;

export const shell = {
  active: parameter('active') !== '0',
  // With no shell, a shared link leads to the page itself.
  launch: parameter('launch') ?? (parent === window && location.search ? location.href : undefined),
  share: parameter('share'),
  language: parameter('language') ?? navigator.language,
  holdsStorage: parameter('storage') === 'shell',
  /** @type {number[] | undefined} The safe area's top, right, bottom and left, where the shell gives them. */
  insets: undefined,
};

export const canExit = () => !portalFiles && parameter('exit') !== '0' && (framed || history.length > 1);

/**
 * @param {string} type
 * @param {object} [fields]
 */
export function post(type, fields) {
  // Any page may host a game. What a frame has stored is kept apart for the site around it.
  if (framed) parent.postMessage({ crescent: 'game', type, ...fields }, '*');
}

export function exitToShell() {
  if (framed) post('exit');
  else if (canExit()) history.back();
}

/**
 * @param {string} type
 * @param {(message: Record<string, unknown>) => void} onMessage
 */
export function hearShell(type, onMessage) {
  addEventListener('message', ({ source, data }) => {
    if (framed && source === parent && data?.crescent === 'shell' && data.type === type) onMessage(data);
  });
}
