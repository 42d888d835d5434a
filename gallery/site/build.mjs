// Writes all of the gallery but the game itself into a folder. scripts/gallery runs it.
import fs from 'node:fs';
import path from 'node:path';
import { SIGNATURE } from './html.mjs';
import { writeManual } from './manual.mjs';
import { readSamples, samplePage } from './samples.mjs';

const out = process.argv[2];
const site = import.meta.dirname;
const gallery = path.dirname(site);
const index = path.join(out, 'index.html');

const isEmpty = !fs.existsSync(out) || (fs.statSync(out).isDirectory() && fs.readdirSync(out).every((name) => name.startsWith('.')));
const isGallery = fs.existsSync(index) && fs.readFileSync(index, 'utf8').includes(SIGNATURE);
if (!isEmpty && !isGallery) {
  console.error(`error: ${out} holds something other than a gallery; name a new or empty folder`);
  process.exit(1);
}

const samples = readSamples(gallery);
fs.mkdirSync(out, { recursive: true });
// First, so that a build that is cut short leaves a folder that the next one accepts.
fs.writeFileSync(index, samplePage(samples, samples[0]));
for (const sample of samples) fs.writeFileSync(path.join(out, `${sample.name}.html`), samplePage(samples, sample));

for (const name of ['gallery.css', 'gallery.js']) fs.copyFileSync(path.join(site, name), path.join(out, name));
fs.copyFileSync(new URL(import.meta.resolve('highlight.js/styles/github-dark.css')), path.join(out, 'highlight.css'));
fs.cpSync(path.join(gallery, 'assets'), path.join(out, 'assets'), { recursive: true });
writeManual(path.dirname(gallery), out);
