// The scene definitions that all peers share. ../README.md states the same in prose.
const query = new URLSearchParams(location.search);
export const scene = query.get('scene') ?? 'hello';
export const kind = scene.split('-')[0];
export const n = Number(query.get('n') ?? {
  hello: 1, objects: 10000, level: 3000, hierarchies: 1000, sprites: 20000, varied: 20000, labels: 1000, boxes: 1000, knights: 100, bodies: 2000, crowd: 2000,
}[kind]);
export const webgl = query.get('gpu') === 'webgl2';

export const W = 320, H = 240, DT = 1 / 60, BACKGROUND = '#202830', TEXT = 'Hello, instant games';
export const FOV = 60, NEAR = 0.5, FAR = 1000, SHADOW_SIZE = 512, SUN = 3, AMBIENT = 0.5, GROUND = '#808080';
export const GRAVITY = -9.81, FRICTION = 0.5;

export const COLORS = ['#e6194b', '#3cb44b', '#ffe119', '#4363d8', '#f58231', '#911eb4', '#42d4f4', '#f032e6'];
export const LINKS = 10;

/** The first eight each have a colour and a finish of their own, and the rest mix those. */
export const MATERIALS = Array.from({ length: kind === 'level' ? 64 : 8 }, (_, k) => {
  const finish = (k + (k >> 3)) % 8;
  return { color: COLORS[k % 8], roughness: 0.3 + 0.1 * finish, metalness: (finish % 2) * 0.5 };
});

const side = Math.ceil(Math.sqrt(n));
const grid = (height) => ({
  eye: [0, 2 * side, 1.5 * side], sun: [side, 2 * side, side], ground: 2 * side + 2, shadow: 1.5 * side + 2,
  position: (i) => [2 * (i % side) - (side - 1), height, 2 * Math.floor(i / side) - (side - 1)],
});
export const stage = {
  hello: { eye: [0, 1.5, 3], sun: [1, 2, 1], position: () => [0, 0, 0] },
  objects: grid(1.5),
  level: grid(0),
  hierarchies: grid(0.2),
  knights: {
    eye: [0, 2 * side, 1.5 * side], sun: [1, 2, 1],
    position: (i) => [2 * (i % side) - (side - 1), 0, 2 * Math.floor(i / side) - (side - 1)],
  },
  boxes: {
    eye: [16, 16, 24], sun: [20, 40, 20], ground: 60,
    position(i) {
      const layer = Math.floor(i / 100), shift = (layer % 2) * 0.3;
      return [(i % 10 - 4.5) * 1.2 + shift, 1 + layer * 1.2, (Math.floor(i / 10) % 10 - 4.5) * 1.2 + shift];
    },
  },
}[kind];

/** Cube i's angle about Y, in radians, at the given step. */
export const angle = (i, step) => step * DT + 0.01 * i;

/** Where the camera of `level` is. */
export const orbit = (step) => [1.2 * side * Math.sin(0.2 * step * DT), 0.6 * side, 1.2 * side * Math.cos(0.2 * step * DT)];

let seed = 1;
const random = () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;

/** The width, height and depth of each block of `level`. */
export const blockSizes = () => Array.from({ length: n }, () => [0.5 + random(), 0.5 + 3 * random(), 0.5 + random()]);

/** Knight i's clip, and the seconds into it at which he starts. */
export const knightClip = (i) => [['Walking_A', 'Running_A', 'Cheer', '1H_Melee_Attack_Chop'][i % 4], 0.037 * i];

/** An 8x8 RGBA image: an orange disc with a white centre. */
export function spritePixels() {
  const pixels = new Uint8Array(8 * 8 * 4);
  for (let i = 0; i < 64; i++) {
    const r = Math.hypot(i % 8 - 3.5, (i >> 3) - 3.5);
    if (r < 4) pixels.set(r < 2 ? [255, 255, 255, 255] : [245, 130, 49, 255], 4 * i);
  }
  return pixels;
}

export function spawnSprites() {
  return Array.from({ length: n }, (_, i) => ({
    x: random() * (W - 8), y: random() * (H - 8), vx: random() * 200 - 100, vy: random() * 200 - 100,
    ...(kind === 'varied' && { rotation: 0.01 * i, spin: random() * 4 - 2, scale: 0.5 + random() }),
  }));
}

export function moveSprite(s) {
  s.x += s.vx * DT;
  s.y += s.vy * DT;
  if (s.x < 0 || s.x > W - 8) s.vx = -s.vx;
  if (s.y < 0 || s.y > H - 8) s.vy = -s.vy;
}

export const addElement = (tag, props) => document.body.appendChild(Object.assign(document.createElement(tag), props));
export const addCanvas = () => addElement('canvas', { width: W, height: H });

export function supports(...scenes) {
  if (!scenes.includes(scene)) throw new Error(`this peer has no scene "${scene}"`);
}
