// How long `crescent play --find` takes to win the starter, golf and each level of the platformer.
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

const SEEDS = [1, 2, 3];
/** Each row after a platformer's first begins where the one before it ended. */
const GOALS = [
  { name: 'starter', folder: 'template', goal: 'won == true' },
  { name: 'golf', folder: 'examples/golf', goal: 'phase == Finished' },
  { name: 'platformer, level 1', folder: 'examples/platformer', goal: 'level == 2' },
  { name: 'platformer, level 2', folder: 'examples/platformer', goal: 'level == 3', goesOn: true },
  { name: 'platformer, level 3', folder: 'examples/platformer', goal: 'level == 4', goesOn: true },
];

/**
 * The seconds that each command took with each seed, or Infinity where it found no way in two minutes.
 * @param {string} crescent The command.
 * @param {string} work A folder that lasts between runs.
 */
export function measureFinding(crescent, work) {
  const out = path.join(work, 'found');
  fs.mkdirSync(out, { recursive: true });
  fs.writeFileSync(path.join(out, 'idle.play'), 'wait 1\n');
  return GOALS.map(({ name, folder, goal, goesOn }, row) => {
    // This one holds the build.
    execFileSync(crescent, ['play', folder, '--script', path.join(out, 'idle.play')], { stdio: 'pipe' });
    const seconds = SEEDS.map((seed) => {
      const script = (/** @type {number} */ index) => path.join(out, `${index}-${seed}.play`);
      const flags = ['--find', goal, '--seed', `${seed}`, '--time-limit', '120', '--out', out, '--write', script(row)];
      fs.rmSync(script(row), { force: true });
      const start = performance.now();
      const { status } = spawnSync(crescent, ['play', folder, ...flags, ...(goesOn ? ['--script', script(row - 1)] : [])]);
      return status === 0 ? (performance.now() - start) / 1000 : Infinity;
    });
    return { name, seconds };
  });
}
