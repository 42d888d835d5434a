// Makes assets/robot.glb, the samples' animated model: node gallery/robot.mjs
import fs from 'node:fs';

/** @typedef {[number, number, number]} Vector */

/** @type {Record<string, object[]>} */
const gltf = { accessors: [], bufferViews: [], materials: [], meshes: [], nodes: [], animations: [] };
/** @type {Buffer[]} */
const chunks = [];

/**
 * Adds an item to one of the file's lists, and gives its index.
 * @param {string} list
 * @param {object} item
 */
const add = (list, item) => gltf[list].push(item) - 1;

/**
 * Stores rows of floats, or with `Uint16Array` indices, and gives their accessor.
 * @param {number[][]} rows
 * @param {Float32ArrayConstructor | Uint16ArrayConstructor} Kind
 */
function store(rows, Kind = Float32Array) {
  const bytes = Buffer.from(new Kind(rows.flat()).buffer);
  const bufferView = add('bufferViews', { buffer: 0, byteOffset: Buffer.concat(chunks).length, byteLength: bytes.length });
  chunks.push(bytes);
  const columns = rows[0].map((_, column) => rows.map((row) => Math.fround(row[column])));
  return add('accessors', {
    bufferView,
    componentType: Kind === Float32Array ? 5126 : 5123,
    count: rows.length,
    type: columns.length === 1 ? 'SCALAR' : `VEC${columns.length}`,
    min: columns.map((column) => Math.min(...column)),
    max: columns.map((column) => Math.max(...column)),
  });
}

/** A rounded box 1 m across, which every part scales to its own size. */
function roundedBox() {
  const rings = 12;
  const sides = 24;
  const positions = [];
  const normals = [];
  const indices = [];
  /** @type {(values: number[], exponent: number) => number[]} */
  const raise = (values, exponent) => values.map((value) => Math.sign(value) * Math.abs(value) ** exponent);
  for (let ring = 0; ring <= rings; ring++) {
    for (let side = 0; side < sides; side++) {
      const down = (ring / rings) * Math.PI;
      const around = (side / sides) * Math.PI * 2;
      const onSphere = [Math.sin(down) * Math.cos(around), Math.cos(down), Math.sin(down) * Math.sin(around)];
      const normal = raise(onSphere, 1.55);
      positions.push(raise(onSphere, 0.45).map((value) => value / 2));
      normals.push(normal.map((value) => value / Math.hypot(...normal)));
      const here = ring * sides + side;
      const next = ring * sides + ((side + 1) % sides);
      if (ring < rings) indices.push(here, next, here + sides, next, next + sides, here + sides);
    }
  }
  return { attributes: { POSITION: store(positions), NORMAL: store(normals) }, indices: store(indices.map((index) => [index]), Uint16Array) };
}

const box = roundedBox();

/**
 * The box in one linear colour.
 * @param {string} name
 * @param {Vector} color
 */
function paint(name, color, emissiveFactor = [0, 0, 0]) {
  const pbrMetallicRoughness = { baseColorFactor: [...color, 1], metallicFactor: 0, roughnessFactor: 0.45 };
  return add('meshes', { primitives: [{ ...box, material: add('materials', { name, pbrMetallicRoughness, emissiveFactor }) }] });
}

const white = paint('shell', [0.9, 0.9, 0.92]);
const orange = paint('trim', [1, 0.3, 0.04]);
const dark = paint('visor', [0.02, 0.03, 0.08]);
const glow = paint('eyes', [0.1, 0.8, 1], [0.1, 0.8, 1]);

/** @type {(mesh: number, translation: Vector, scale: Vector) => number} */
const part = (mesh, translation, scale) => add('nodes', { mesh, translation, scale });
/** @type {(name: string, translation: Vector, children: number[]) => number} */
const bone = (name, translation, children) => add('nodes', { name, translation, children });

/** @type {(name: string, x: number) => number} */
const arm = (name, x) => bone(name, [x, 0.46, 0], [part(white, [0, -0.16, 0], [0.16, 0.42, 0.18]), part(orange, [0, -0.42, 0], [0.2, 0.2, 0.22])]);
/** @type {(name: string, x: number) => number} */
const leg = (name, x) => bone(name, [x, 0, 0], [part(dark, [0, -0.2, 0], [0.17, 0.48, 0.19]), part(orange, [0, -0.47, 0.05], [0.25, 0.16, 0.38])]);

// It faces +Z, so its right is −X.
const rightArm = arm('arm.r', -0.4);
const leftArm = arm('arm.l', 0.4);
const rightLeg = leg('leg.r', -0.16);
const leftLeg = leg('leg.l', 0.16);
const head = bone('head', [0, 0.57, 0], [
  part(white, [0, 0.3, 0], [0.76, 0.58, 0.62]),
  part(dark, [0, 0.3, 0.23], [0.58, 0.34, 0.22]),
  part(glow, [-0.13, 0.31, 0.33], [0.09, 0.16, 0.04]),
  part(glow, [0.13, 0.31, 0.33], [0.09, 0.16, 0.04]),
  part(orange, [0, 0.3, 0], [0.9, 0.22, 0.22]),
]);
const chest = [part(white, [0, 0.27, 0], [0.62, 0.58, 0.46]), part(orange, [0, 0.3, 0.21], [0.28, 0.2, 0.08])];
const spine = bone('spine', [0, 0, 0], [...chest, head, rightArm, leftArm]);
const HIP_HEIGHT = 0.55;
const hips = bone('hips', [0, HIP_HEIGHT, 0], [spine, rightLeg, leftLeg]);

/** @type {(angle: number) => number[]} */
const aboutX = (angle) => [Math.sin(angle / 2), 0, 0, Math.cos(angle / 2)];
/** @type {(angle: number) => number[]} */
const aboutZ = (angle) => [0, 0, Math.sin(angle / 2), Math.cos(angle / 2)];

/**
 * Adds a looping clip. Lengths are metres, and angles radians.
 * @param {string} name
 * @param {{ seconds: number, swing: number, bob: number, lean?: number, waves?: boolean }} motion
 */
function clip(name, { seconds, swing, bob, lean = 0, waves = false }) {
  const phases = Array.from({ length: 17 }, (_, key) => (key / 16) * Math.PI * 2);
  const input = store(phases.map((phase) => [(phase / Math.PI / 2) * seconds]));
  const stride = swing > 0.2 ? swing : 0;
  /** @type {[number, string, (phase: number) => number[]][]} */
  const tracks = [
    [hips, 'translation', (phase) => [0, HIP_HEIGHT + bob * Math.cos(phase) ** 2, 0]],
    [spine, 'rotation', () => aboutX(lean)],
    [head, 'rotation', (phase) => aboutZ(Math.sin(phase) * 0.08)],
    [rightLeg, 'rotation', (phase) => aboutX(Math.sin(phase) * stride)],
    [leftLeg, 'rotation', (phase) => aboutX(-Math.sin(phase) * stride)],
    [leftArm, 'rotation', (phase) => aboutX(Math.sin(phase) * swing)],
    [rightArm, 'rotation', (phase) => (waves ? aboutZ(Math.sin(phase * 3) * 0.35 - 2.2) : aboutX(-Math.sin(phase) * swing))],
  ];
  add('animations', {
    name,
    samplers: tracks.map(([, , pose]) => ({ input, output: store(phases.map(pose)) })),
    channels: tracks.map(([node, path], sampler) => ({ sampler, target: { node, path } })),
  });
}

clip('Idle', { seconds: 2.4, swing: 0.08, bob: 0.015 });
clip('Walk', { seconds: 0.9, swing: 0.55, bob: 0.04, lean: 0.05 });
clip('Run', { seconds: 0.5, swing: 1, bob: 0.1, lean: 0.25 });
clip('Wave', { seconds: 1.6, swing: 0.08, bob: 0.015, waves: true });

/** @type {(...numbers: number[]) => Buffer} */
const words = (...numbers) => Buffer.from(new Uint32Array(numbers).buffer);
const binary = Buffer.concat(chunks);
const text = JSON.stringify({ asset: { version: '2.0' }, scene: 0, scenes: [{ nodes: [hips] }], buffers: [{ byteLength: binary.length }], ...gltf });
const json = Buffer.from(text.padEnd(Math.ceil(text.length / 4) * 4));
const body = Buffer.concat([words(json.length), Buffer.from('JSON'), json, words(binary.length), Buffer.from('BIN\0'), binary]);
fs.writeFileSync(new URL('assets/robot.glb', import.meta.url), Buffer.concat([Buffer.from('glTF'), words(2, body.length + 12), body]));
