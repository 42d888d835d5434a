// The edge between the page's scripts and the engine's wasm.

/** A file of the export. */
export interface BuiltFile {
  /** Relative to the page. */
  url: string;
  /** Bytes. */
  size: number;
  /** The 32-bit FNV-1a hash of its bytes, unless it is built only when it is asked for. */
  sum?: number;
  /** Whether the browser decodes it. */
  image?: boolean;
  /** Whether the game needs it before it starts. */
  early?: boolean;
  /** Whether it is a table of translations, of which a player needs one. */
  language?: boolean;
}

/** What an export for a portal adds. */
export interface PortalFiles {
  /** The addresses of `portal/main.js` and of the portal's adapter. */
  guard: string;
  adapter: string;
  isPanel: boolean;
  rules: { sdk?: string; sdk_first: boolean; only_its_saves: boolean; only_its_pause: boolean; any_orientation: boolean };
}

/** Stored values by key. An empty one is none. */
export type Entries = Record<string, string>;

/** One game's storage. `storage.rs` declares the same. */
export interface Shelf {
  lasts: boolean;
  /** The keys, with a line break after each. Nothing where storage is refused. */
  list(): string | undefined;
  get(key: string): string | undefined;
  set(key: string, value: string): boolean;
}

/** What a portal had stored, if anything, and the way to replace all of it. */
export interface Saves {
  stored?: Entries;
  save(entries: Entries): Promise<unknown>;
}

/** A portal, behind `portal/main.js`. None of its calls fails. */
export interface Portal {
  /** As in `ShellSignal::Offers`. */
  offers: number;
  hasLinks: boolean;
  language?: string;
  invite?: string;
  saves?: Saves;
  ready(): void;
  playing(playing: boolean): void;
  ad(reward?: string): Promise<boolean>;
  score(board: string, score: number): void;
  link(query: string): Promise<string | undefined>;
}

/** What the engine asks of its host. `page.rs` declares the same. */
export interface HostCalls {
  playing(playing: boolean): void;
  ad(reward?: string): void;
  score(board: string, score: number): void;
  share(text: string, query: string): void;
  passOn(text: string, link: string): Promise<number>;
  keepPinch(keeps: boolean): void;
}

/** What `crescent export web` writes into the page. */
export interface Build {
  id: string;
  hasBackend: boolean;
  orientation: 'any' | 'portrait' | 'landscape';
  portal?: PortalFiles;
  wasm: BuiltFile;
  /** The address of wasm-bindgen's module. */
  bindings: string;
  /** The encoded catalog, one character a byte. */
  catalog: string;
  /** One for each catalog entry. */
  files: BuiltFile[];
  /** How the game can be drawn, the best first. */
  ways: Way[];
  /** The fallback: the address of `webgl/main.js`, and the module that translates shaders. */
  webgl?: { script: string; translator: BuiltFile };
}

export type Way = 'webgpu' | 'compatibility' | 'webgl2';

/** An open device, or what stands in for one. */
export interface Graphics {
  way: Way;
  device: { destroy(): void; queue: { onSubmittedWorkDone(): Promise<unknown> } };
  /** What wgpu takes for a canvas. */
  surface: object;
  isBgra: boolean;
  /** Pixels along the side of a texture. */
  longestSide: number;
  /** Settles once the browser has accepted or refused every shader so far. */
  compiled(): Promise<unknown>;
}

export type OpenWebGl = (
  gl: WebGL2RenderingContext, translator: WebAssembly.Instance, reject: (reason: string) => void,
) => Pick<Graphics, 'device' | 'surface' | 'longestSide'>;

/** What the engine asks of the page. `page.rs` declares the same. */
export interface Page {
  canvas: HTMLCanvasElement;
  shelf: Shelf;
  host: HostCalls;
  url(index: number): string;
  load(index: number): void;
  wake(): void;
  log(warning: boolean, message: string): void;
  started(): void;
  exited(): void;
  failed(message: string): void;
  panicked(message: string): void;
  gpuAnswered(refusal: string | undefined): void;
}

export interface Inspector {
  value(name: string, value: boolean | number | string): void;
  element(role: string, label: string, x: number, y: number, width: number, height: number): void;
}

/** Skipped, shown, or the device is lost. */
export type Outcome = 0 | 1 | 2;

/** wasm-bindgen's module: `exports.rs`, `inspect.rs` and `dev/mod.rs`. */
export interface Engine {
  default(options: { module_or_path: WebAssembly.Module }): Promise<{ memory: WebAssembly.Memory }>;
  gameBegin(
    page: Page, catalog: Uint8Array, seed: bigint, canExit: boolean, launch: string | undefined, share: string | undefined,
    language: string,
  ): string | undefined;
  gameEnd(): void;
  gameAbandon(): void;
  gameOpenGpu(surface: object, isBgra: boolean, computes: boolean, longestSide: number): void;
  gameWake(): void;
  gameFrame(now: number): Outcome;
  /** Whether a control or a HUD element took it. */
  gamePointer(id: number, phase: number, x: number, y: number): boolean;
  gameWheel(x: number, y: number, deltaX: number, deltaY: number): void;
  gameKey(code: string, down: boolean): boolean;
  gameFocusLost(): void;
  gameScreen(
    width: number, height: number, ratio: number, top: number, right: number, bottom: number, left: number,
  ): void;
  gameDate(unixSeconds: number, utcOffsetSeconds: number): void;
  gameActive(active: boolean): void;
  gameVisible(visible: boolean): void;
  gameReducedMotion(reduced: boolean): void;
  gameHost(kind: number, value: number): void;
  gameStoreFailed(): void;
  gameClosed(): void;
  gameFileBytes(index: number, bytes: Uint8Array): void;
  gameFilePicture(index: number, bitmap: ImageBitmap): void;
  gameFileFailed(index: number, cause: string): void;
  gameInspect(inspector: Inspector): void;
  devRecording?(): Uint8Array<ArrayBuffer> | undefined;
  devHash?(): string | undefined;
  devFigures?(): Float64Array;
  devTryFiles?(catalog: Uint8Array, files: (Uint8Array | ImageBitmap | undefined)[]): string | undefined;
  devMoments?(): number;
  devHasPressAfter?(moments: number): boolean;
  devHistory?(): Uint8Array | undefined;
  devBeginReplay?(history: Uint8Array, fitting?: number): number | undefined;
  devReplayTo?(step: number, milliseconds: number): Progress;
  devEndReplay?(): void;
  devSetSpeed?(speed: number): void;
  devStep?(): void;
}

/** How far a replay has come. `dev/timeline.rs` says what each means. */
export type Progress = ['busy' | 'waiting' | 'past' | 'end'] | ['missing' | 'over', string];

/** A moment of play to come back to. */
export interface Place {
  /** From `devHistory`. */
  history: Uint8Array;
  /** Infinite for the history's end. */
  step: number;
  /** Once a replay has ended its run: the moments before the one that did, and what that did. */
  misfit?: { fitting: number; reason: string };
}

/** A game's time under `crescent dev`; see `timeline.js`. */
export interface Timeline {
  isPaused: boolean;
  /** While it is not paused. 1 is real time. */
  speed: number;
  /** Whether a replay is on its way to a step. */
  isReplaying: boolean;
  /** What came of the last replay. */
  outcome?: { text: string; fits: boolean };
  /** The steps taken, and the last that can be gone to. */
  steps(): { now: number; last: number };
  setPaused(isPaused: boolean): void;
  setSpeed(speed: number): void;
  /** Pauses at a step. Past the last that was played, it takes one new step. */
  goTo(step: number): void;
  /** The same, by this many steps from here. */
  move(steps: number): void;
  startAfresh(): void;
  /** Loads the page again, for a new build. */
  reload(keepsPlace: boolean): void;
  /** For the engine. */
  runBegan(): void;
}

export type Status = 'loading' | 'running' | 'ended' | 'failed' | 'unsupported';

export interface Inspection {
  /** What the game has reported. */
  state: Record<string, boolean | number | string>;
  /** `rect` is x, y, width and height in CSS pixels. */
  hud: { role: string; label: string; rect: number[] }[];
}

/** `window.crescent`. */
export interface Handle {
  status: Status;
  /** Why the status is `failed`. */
  error?: string;
  /** How it can be drawn, and how it is. */
  ways: Way[];
  graphics?: Way;
  inspect(): Inspection;
  /** Frames shown, and the main-thread milliseconds that they took. */
  frames: number;
  frameTime: number;
  engine?: Engine;
  memory?: WebAssembly.Memory;
  /** Only under `crescent dev`; see `dev.js`. */
  useFiles?(next: Build, keepsPlace: boolean): Promise<string | undefined>;
  timeline?: Timeline;
}

declare global {
  var crescent: Handle;
}
