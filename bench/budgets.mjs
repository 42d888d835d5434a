// The most that each whole web export may weigh, in brotli kilobytes. The browser tests hold them.
import fs from 'node:fs';
import path from 'node:path';
import { brotli } from './serve.mjs';

export const BUDGETS = {
  'bench/hello': 178,
  'examples/platformer': 300,
  template: 680,
  'examples/race': 795,
  'examples/puzzle': 393,
  'examples/shooter': 500,
  'examples/kingdom': 500,
};

/** What a browser with only WebGL2 downloads besides, whatever the game. */
export const FALLBACK_BUDGET = 555;

/**
 * The brotli kilobytes of the fallback's files under a folder, or of all the others. Of the tables of translations, a player
 * gets one, so only the largest counts.
 * @param {string} folder
 * @param {boolean} ofFallback
 */
function weighFiles(folder, ofFallback) {
  const paths = fs.readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((name) => path.join(folder, name));
  const files = paths.filter((file) => fs.statSync(file).isFile() && path.basename(file).startsWith('webgl-') === ofFallback);
  const page = fs.readFileSync(path.join(folder, 'index.html'), 'utf8');
  /** @type {{ files: { url: string, language?: boolean }[] }} */
  const build = JSON.parse(page.match(/<script id="build".*?>(.*?)<\/script>/)?.[1] ?? '');
  const tables = build.files.filter((file) => file.language).map((file) => path.join(folder, file.url));
  const size = (/** @type {string} */ file) => brotli(fs.readFileSync(file)).length;
  const usual = files.filter((file) => !tables.includes(file)).reduce((total, file) => total + size(file), 0);
  return (usual + Math.max(0, ...files.filter((file) => tables.includes(file)).map(size))) / 1000;
}

/** @param {string} folder */
export const weigh = (folder) => weighFiles(folder, false);

/** @param {string} folder */
export const weighFallback = (folder) => weighFiles(folder, true);
