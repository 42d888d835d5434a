// A game's time under `crescent dev`. To keep the maker's place over an edit, or to go back, a new run
// replays the input of the last.
/** @import { Place, Timeline } from './engine.js' */
import { begin, call, end, handle, showLoading } from './game.js';

/** A long replay lets the page draw and take clicks this often. */
const SLICE_MS = 100;
const FILES_POLL_MS = 5;

/** What the last load of the page left. It is taken out, so that a reload by hand starts afresh. */
const { carried, ...otherState } = history.state ?? {};
if (carried) history.replaceState(otherState, '');

/** @type {Place | undefined} For the next run. */
let duePlace = carried?.place;
/**
 * The replay of this run, until it has reached its end or the maker has played on from before that.
 * @type {{ place: Place, lastStep: number } | undefined}
 */
let replay;
/**
 * Where a replay that did not fit was going. The next edit tries for it again, unless the maker has played on.
 * @type {{ place: Place, moments: number } | undefined}
 */
let unreached;
/** Whether a replay is on its way to a place that was kept over an edit. */
let followsEdit = Boolean(carried?.followsEdit);

const stepsTaken = () => handle.engine?.devFigures?.()[0] ?? 0;
const momentsTaken = () => handle.engine?.devMoments?.() ?? 0;

/** @type {Timeline} */
export const timeline = {
  isPaused: carried?.isPaused ?? false,
  speed: carried?.speed ?? 1,
  isReplaying: Boolean(duePlace),
  steps() {
    const now = stepsTaken();
    return { now, last: replay?.lastStep ?? now };
  },
  setPaused(isPaused) {
    timeline.isPaused = isPaused;
    tellSpeed();
    if (!isPaused && replay && !timeline.isReplaying) playOn();
  },
  setSpeed(speed) {
    timeline.speed = speed;
    tellSpeed();
  },
  move(steps) {
    // Moves add up, also while the last is still on its way.
    timeline.goTo((replay ? Math.min(replay.place.step, replay.lastStep) : stepsTaken()) + steps);
  },
  goTo(wanted) {
    if (duePlace || (!replay && handle.status === 'loading')) return;
    timeline.setPaused(true);
    const { now, last } = timeline.steps();
    const step = Math.max(0, Math.min(wanted, last));
    if (step < now) {
      const place = replay?.place ?? placeOfRun();
      if (place) restartAt({ ...place, step });
    } else if (replay) {
      replay.place.step = step;
      if (!timeline.isReplaying) catchUp();
    } else if (wanted > now) {
      call((engine) => engine.devStep?.());
    }
  },
  startAfresh() {
    timeline.isPaused = false;
    restartAt(undefined);
  },
  reload: (keepsPlace) => reloadAt(placeForEdit(keepsPlace)),
  // The engine is still on the stack.
  runBegan: () => queueMicrotask(takeDuePlace),
};

/** @param {boolean} keepsPlace */
export function restartForEdit(keepsPlace) {
  restartAt(placeForEdit(keepsPlace));
}

const tellSpeed = () => call((engine) => engine.devSetSpeed?.(timeline.isPaused ? 0 : timeline.speed));

/** @returns {Place | undefined} The end of what this run has played. */
function placeOfRun() {
  const played = handle.status !== 'ended' && momentsTaken() > 0 && handle.engine?.devHistory?.();
  return played ? { history: played, step: Infinity } : undefined;
}

/**
 * @param {boolean} keepsPlace
 * @returns {Place | undefined}
 */
function placeForEdit(keepsPlace) {
  const hasPlayedOn = unreached && handle.engine?.devHasPressAfter?.(unreached.moments);
  const place = keepsPlace ? duePlace ?? replay?.place ?? (hasPlayedOn ? undefined : unreached?.place) ?? placeOfRun() : undefined;
  followsEdit = Boolean(place);
  timeline.isPaused &&= followsEdit;
  // What did not fit the last build may fit the new one.
  return place && { history: place.history, step: place.step };
}

/** @param {Place | undefined} place */
function reloadAt(place) {
  const { isPaused, speed } = timeline;
  duePlace = place;
  try {
    history.replaceState({ ...history.state, carried: { place, isPaused, speed, followsEdit } }, '');
  } catch (error) {
    console.warn(`the browser would not hold the input so far, so the game starts afresh: ${error}`);
  }
  // Left to run until the page has gone, the game might save what the history does not lead to.
  if (place && handle.status === 'running') {
    end();
    showLoading();
  }
  location.reload();
}

/** @param {Place | undefined} place */
function restartAt(place) {
  // After a panic the wasm is unusable, and before it has loaded there is no run to end.
  if (handle.status === 'failed' || !handle.engine) return reloadAt(place);
  duePlace = place;
  end();
  begin();
}

function takeDuePlace() {
  const place = duePlace;
  duePlace = replay = unreached = timeline.outcome = undefined;
  timeline.isReplaying = false;
  tellSpeed();
  if (!place) return;
  const lastStep = call((engine) => engine.devBeginReplay?.(place.history, place.misfit?.fitting));
  if (lastStep === undefined) return tellOutcome('The input so far is of another game or engine, so this one starts afresh.', false);
  replay = { place, lastStep };
  catchUp();
}

/** Unlike a timer, this is not slowed in a tab that is out of sight, as it may be behind the editor. */
function nextTask() {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(0);
  return new Promise((resolve) => { port1.onmessage = resolve; });
}

/** Replays until the step that is wanted, or until another run has begun. */
async function catchUp() {
  const own = replay;
  timeline.isReplaying = true;
  while (own && own === replay) {
    const { place, lastStep } = own;
    const [progress, detail] = call((engine) => engine.devReplayTo?.(place.step, SLICE_MS)) ?? [];
    if (progress === 'busy') await nextTask();
    else if (progress === 'waiting') await new Promise((resolve) => setTimeout(resolve, FILES_POLL_MS));
    else if (progress === 'missing') return stopShort(place, lastStep, `the HUD has nothing that sends "${detail}"`);
    else if (progress === 'end' && place.misfit) return stopShort(place, lastStep, place.misfit.reason);
    else if (progress === 'end' || progress === 'past') return arrive(progress === 'end');
    else return backOff(place, detail);
  }
}

/** @param {boolean} isAtEnd */
function arrive(isAtEnd) {
  timeline.isReplaying = false;
  if (followsEdit) tellOutcome(`Back at step ${stepsTaken()}.`, true);
  if (isAtEnd || !timeline.isPaused) playOn();
}

function playOn() {
  replay = undefined;
  call((engine) => engine.devEndReplay?.());
}

/**
 * @param {Place} place
 * @param {number} lastStep
 * @param {string} reason
 */
function stopShort(place, lastStep, reason) {
  timeline.isReplaying = false;
  unreached = { place, moments: momentsTaken() };
  tellOutcome(`The replay no longer fits after step ${stepsTaken()} of ${lastStep}, so play goes on from there: ${reason}`, false);
  playOn();
}

/**
 * The replay has ended its run, so another is needed, which stops a moment sooner.
 * @param {Place} place
 * @param {string} [reason] Absent after a panic, or when the page has ended the run.
 */
async function backOff(place, reason) {
  // A panic's message comes once the engine is off the stack.
  if (!reason) await nextTask();
  if (place !== replay?.place) return;
  const fitting = momentsTaken() - 1;
  const cause = reason ?? (handle.status === 'failed' ? handle.error : undefined);
  if (cause && fitting >= 0) return restartAt({ ...place, misfit: { fitting, reason: cause } });
  // With no step taken, the input is not to blame. The place waits for the next edit.
  timeline.isReplaying = false;
  unreached = { place, moments: 0 };
  replay = undefined;
  if (reason) end();
}

/**
 * @param {string} text
 * @param {boolean} fits
 */
function tellOutcome(text, fits) {
  followsEdit = false;
  timeline.outcome = { text, fits };
  console[fits ? 'log' : 'warn'](text);
}
