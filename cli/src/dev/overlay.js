// The overlay of `crescent dev`: the figures, the buttons that steer time, and a menu.

const FIGURES_MS = 500;
const CONTROLS_MS = 100;
const GOOD_NEWS_MS = 3000;
const SAVED_MS = 4000;
const STEPS_A_SECOND = 60;
const BACK_SECONDS = 2;
/** @type {[number, string][]} */
const SPEEDS = [[1, '1×'], [0.5, '½×'], [0.25, '¼×'], [0.125, '⅛×']];

/** Paths in a square of 16. */
const ICONS = {
  back: 'M8 3v10L1 8zM15 3v10L8 8z',
  stepBack: 'M13 3v10L6 8zM3 3h2v10H3z',
  pause: 'M4 3h3v10H4zM9 3h3v10H9z',
  play: 'M4.5 2.5v11L13.5 8z',
  step: 'M3 3v10l7-5zM11 3h2v10h-2z',
  more: 'M1.5 6.5h3v3h-3zM6.5 6.5h3v3h-3zM11.5 6.5h3v3h-3z',
};

// Only its buttons take touches, and they keep to the bottom edge, under a game's thumb controls.
const STYLE = `
#dev-overlay{position:fixed;z-index:8;left:4px;right:4px;bottom:calc(2px + env(safe-area-inset-bottom));display:flex;
  flex-direction:column;align-items:center;gap:2px;font:12px/16px system-ui,sans-serif;font-variant-numeric:tabular-nums;
  color:#fff;pointer-events:none;user-select:none;-webkit-user-select:none}
#dev-overlay>*{box-sizing:border-box;max-width:100%;border-radius:9px;background:#12142bd9}
#dev-overlay [hidden],#dev-overlay[hidden]{display:none}
#dev-overlay button,#dev-overlay label{display:flex;align-items:center;justify-content:center;gap:6px;box-sizing:border-box;
  min-width:30px;height:26px;padding:0 7px;border:0;border-radius:9px;font:inherit;white-space:nowrap;color:#ffd166;
  background:none;cursor:pointer;pointer-events:auto;touch-action:manipulation}
#dev-overlay svg{width:14px;height:14px;fill:currentColor}
#dev-overlay input{margin:0;accent-color:#ffd166;cursor:pointer;pointer-events:auto}
@media(hover:hover){#dev-overlay :is(button,label):hover{background:#fff2}}
#dev-figures{padding:0 6px;font-size:9px;line-height:14px;text-align:center}
#dev-bar,#dev-past{display:flex;align-items:center}
#dev-past{gap:8px;width:374px;padding:0 10px;white-space:nowrap}
#dev-past input{flex:1;min-width:0;height:28px}
#dev-overlay #dev-menu{padding:4px;background:#12142b}
#dev-menu :is(button,label){width:100%;height:32px;padding:0 12px;justify-content:space-between}
#dev-overlay #dev-notice{position:fixed;top:calc(76px + env(safe-area-inset-top));max-width:min(100% - 8px,520px);max-height:40vh;
  overflow:hidden;white-space:pre-wrap;overflow-wrap:anywhere}
#dev-notice,#dev-saved{padding:5px 10px}
#dev-overlay #dev-notice.warning{color:#12142b;background:#ffd166;cursor:pointer;pointer-events:auto}
`;

const game = () => /** @type {typeof crescent | undefined} */ (globalThis.crescent);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Element} parent
 * @param {Tag} tag
 * @param {object} [properties]
 */
const add = (parent, tag, properties) => parent.appendChild(Object.assign(document.createElement(tag), properties));

/**
 * Setting the same text again would lay the page out again.
 * @param {Element} element
 * @param {string} text
 */
function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * @param {HTMLElement} button
 * @param {keyof typeof ICONS} icon
 * @param {string} label
 */
function setIcon(button, icon, label) {
  if (button.ariaLabel === label) return button;
  button.innerHTML = `<svg viewBox="0 0 16 16"><path d="${ICONS[icon]}"/></svg>`;
  return Object.assign(button, { ariaLabel: label, title: label });
}

/**
 * A button that adds a parameter to the page's address, or takes it out.
 * @param {Element} menu
 * @param {[string, string]} parameter
 * @param {[string, string]} labels Without the parameter, and with it.
 */
function addAddressSwitch(menu, [name, value], labels) {
  const address = new URL(location.href);
  const isOn = address.searchParams.has(name);
  if (isOn) address.searchParams.delete(name);
  else address.searchParams.set(name, value);
  return add(menu, 'button', { textContent: labels[Number(isOn)], onclick: () => location.assign(address) });
}

function sample() {
  const { engine, frames = 0, frameTime = 0, memory } = game() ?? {};
  const [steps = 0, stepTime = 0, draws = 0, triangles = 0] = engine?.devFigures?.() ?? [];
  return { at: performance.now(), frames, frameTime, steps, stepTime, draws, triangles, bytes: memory?.buffer.byteLength ?? 0 };
}

/** @param {HTMLElement} figures */
function showFigures(figures) {
  let last = sample();
  setInterval(() => {
    if (game()?.status !== 'running') return;
    const now = sample();
    const gain = (/** @type {keyof typeof now} */ name) => now[name] - last[name];
    const mean = (/** @type {number} */ total, /** @type {number} */ count) => (count > 0 ? (total / count).toFixed(1) : '–');
    figures.textContent = [
      `${game()?.graphics}`,
      `${(1000 * gain('frames') / gain('at')).toFixed(0)} fps`,
      `frame ${mean(gain('frameTime'), gain('frames'))} ms`,
      `step ${mean(gain('stepTime'), gain('steps'))} ms`,
      `${now.draws} draws`,
      `${now.triangles} tris`,
      `${(now.bytes / 1e6).toFixed(0)} MB`,
    ].map((figure) => figure.replaceAll(' ', '\u00a0')).join(' · ');
    figures.hidden = false;
    last = now;
  }, FIGURES_MS);
}

/**
 * Adds what steers time, and gives the function that brings it up to date.
 * @param {NonNullable<typeof crescent.timeline>} timeline
 * @param {Record<'notice' | 'past' | 'bar', HTMLElement>} rows
 */
function addTimeControls(timeline, { notice, past, bar }) {
  const button = (/** @type {() => void} */ onclick) => add(bar, 'button', { onclick });
  setIcon(button(() => timeline.move(-BACK_SECONDS * STEPS_A_SECOND)), 'back', `Back ${BACK_SECONDS} seconds`);
  setIcon(button(() => timeline.move(-1)), 'stepBack', 'Back one step');
  const pause = button(() => timeline.setPaused(!timeline.isPaused));
  setIcon(button(() => timeline.move(1)), 'step', 'Forward one step');
  const speedIndex = () => SPEEDS.findIndex(([speed]) => speed === timeline.speed);
  const speed = button(() => timeline.setSpeed(SPEEDS[(speedIndex() + 1) % SPEEDS.length][0]));
  speed.title = 'Speed';
  speed.style.width = '36px';

  const slider = add(past, 'input', { type: 'range', ariaLabel: 'Step' });
  const position = add(past, 'span');
  let isDragged = false;
  slider.oninput = () => { isDragged = true; };
  slider.onchange = () => timeline.goTo(slider.valueAsNumber);
  // With the focus, it would take every key from the game.
  slider.onpointerup = slider.onpointercancel = () => setTimeout(() => slider.blur());
  slider.onblur = slider.onkeyup = () => { isDragged = false; };

  /** @type {typeof timeline.outcome} */
  let outcome;
  let outcomeEnds = 0;
  notice.onclick = () => { outcomeEnds = 0; };

  return () => {
    const { now, last } = timeline.steps();
    setIcon(pause, timeline.isPaused ? 'play' : 'pause', timeline.isPaused ? 'Play on' : 'Pause the game');
    write(speed, SPEEDS[speedIndex()]?.[1] ?? `${timeline.speed}×`);
    past.hidden = !timeline.isPaused;
    if (!isDragged && !timeline.isReplaying) Object.assign(slider, { max: last, value: now });
    write(position, `step ${slider.value} of ${slider.max}`);

    if (outcome !== timeline.outcome) {
      outcome = timeline.outcome;
      outcomeEnds = outcome?.fits ? performance.now() + GOOD_NEWS_MS : Infinity;
    }
    const news = performance.now() < outcomeEnds ? outcome : undefined;
    write(notice, timeline.isReplaying ? `Replaying: step ${now}` : news?.text ?? '');
    notice.className = news && !news.fits ? 'warning' : '';
    notice.hidden = !notice.textContent;
  };
}

/**
 * @param {{ keepsPlace(): boolean, setKeepsPlace(keeps: boolean): void, saveRecording(): Promise<string> }} page
 */
export function showOverlay(page) {
  add(document.head, 'style', { textContent: STYLE });
  const overlay = add(document.documentElement, 'div', { id: 'dev-overlay', hidden: true });
  const row = (/** @type {string} */ name) => add(overlay, 'div', { id: `dev-${name}`, hidden: name !== 'bar' });
  const [notice, menu, saved, past, figures, bar] = ['notice', 'menu', 'saved', 'past', 'figures', 'bar'].map(row);
  notice.role = 'status';
  // With the focus, a button would take Space from the game.
  overlay.onmousedown = (event) => {
    if (!(event.target instanceof Node && past.contains(event.target))) event.preventDefault();
  };
  showFigures(figures);

  // An engine copy may have none.
  const timeline = game()?.timeline;
  const updateTimeControls = timeline && addTimeControls(timeline, { notice, past, bar });
  if (timeline) {
    const label = add(menu, 'label', { textContent: 'Keep my place' });
    const keep = add(label, 'input', { type: 'checkbox', checked: page.keepsPlace() });
    keep.onchange = () => {
      page.setKeepsPlace(keep.checked);
      keep.blur();
    };
    add(menu, 'button', { textContent: 'Start afresh' }).onclick = () => {
      menu.hidden = true;
      timeline.startAfresh();
    };
  }
  const switchGpu = addAddressSwitch(menu, ['gpu', 'webgl2'], ['Try WebGL2', 'Use the best GPU']);
  switchGpu.hidden = !new URL(location.href).searchParams.has('gpu') && !game()?.ways.includes('webgl2');
  addAddressSwitch(menu, ['host', '1'], ['Play the host', 'No host']);

  add(bar, 'button', { textContent: 'Save recording' }).onclick = async () => {
    saved.textContent = await page.saveRecording();
    saved.hidden = false;
    setTimeout(() => { saved.hidden = true; }, SAVED_MS);
  };
  setIcon(add(bar, 'button', { onclick: () => { menu.hidden = !menu.hidden; } }), 'more', 'More');

  function update() {
    updateTimeControls?.();
    overlay.hidden = !game()?.engine;
  }
  overlay.addEventListener('click', update);
  setInterval(update, CONTROLS_MS);
}
