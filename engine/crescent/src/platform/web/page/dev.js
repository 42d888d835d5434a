// Where the page starts under `crescent dev`: the usual boot, the timeline, and a way to take new assets with no reload.
/** @import { Build } from './engine.js' */
import './boot.js';
import { build, catalogOf, download } from './downloads.js';
import { call, handle } from './game.js';
import { restartForEdit, timeline } from './timeline.js';

/**
 * Restarts the game on the files of a new build. If it refuses to start on them, the run that is under way
 * goes on, and this gives the reason.
 * @param {Build} next
 * @param {boolean} keepsPlace
 */
async function useFiles(next, keepsPlace) {
  const files = await Promise.all(next.files.map((file) => (file.early || file.language ? download(file, 0) : undefined)));
  const refusal = call((engine) => engine.devTryFiles?.(catalogOf(next), files));
  // A panic in the trial has ended the run.
  if (refusal || handle.status !== 'running') return refusal;
  Object.assign(build, next);
  restartForEdit(keepsPlace);
}

handle.useFiles = useFiles;
handle.timeline = timeline;
