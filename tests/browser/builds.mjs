// Builds the command and exports games, each once in a run of the tests.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

export const root = path.resolve(import.meta.dirname, '../..');
export const target = path.resolve(root, process.env.CARGO_TARGET_DIR ?? 'target');

/** The same throughout one `scripts/test`, or else one `node --test`. */
const RUN = process.env.CRESCENT_TEST_RUN ?? String(process.env.NODE_TEST_CONTEXT ? process.ppid : process.pid);

/** Does `work` unless this run has already done it, in whichever test file. */
function oncePerRun(name, work) {
  const stamp = path.join(target, 'browser', `${name}.run`);
  if (fs.existsSync(stamp) && fs.readFileSync(stamp, 'utf8') === RUN) return;
  work();
  fs.mkdirSync(path.dirname(stamp), { recursive: true });
  fs.writeFileSync(stamp, RUN);
}

/** Whether the game in this folder asks a player who holds the phone upright to turn it. */
export const wantsLandscape = (folder) => /^orientation = "landscape"/m.test(fs.readFileSync(path.join(root, folder, 'crescent.toml'), 'utf8'));

/** Runs a program in the repository and gives its output. A failure's message holds its errors. */
export function run(program, args, env = {}) {
  return execFileSync(program, args, { cwd: root, env: { ...process.env, ...env }, encoding: 'utf8', stdio: 'pipe', maxBuffer: 2 ** 28 });
}

/** The path of the `crescent` command, freshly built. */
export function crescentCommand() {
  oncePerRun('crescent', () => run('cargo', ['build', '-q', '-p', 'crescent-cli']));
  return path.join(target, 'debug/crescent');
}

/**
 * Exports the game in a folder of the repository and gives the export's folder. With `profile: 'web'`
 * it is the optimised build that players get, unless CRESCENT_WEB_PROFILE says otherwise.
 */
export function exportGame(folder, { profile = 'dev' } = {}) {
  const chosen = profile === 'web' ? process.env.CRESCENT_WEB_PROFILE || profile : profile;
  const name = `${folder.replaceAll('/', '-')}-${chosen}`;
  const out = path.join(target, 'browser', name);
  oncePerRun(name, () => {
    // An export keeps the files of the one before it, which are no part of what is tested.
    fs.rmSync(out, { recursive: true, force: true });
    run(crescentCommand(), ['export', 'web', folder, '--out', out], { CRESCENT_WEB_PROFILE: chosen });
  });
  return out;
}
