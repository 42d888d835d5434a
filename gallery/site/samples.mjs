// Reads the samples, and makes each one's page.
import fs from 'node:fs';
import path from 'node:path';
import { page, toHtml } from './html.mjs';
import { asPage } from './manual.mjs';

/**
 * A line of topics.json.
 * @typedef {object} Listing
 * @property {string} name Its file in src/samples, less the ending.
 * @property {string} title
 * @property {string} manual A page in docs/, perhaps with a heading.
 * @property {string[]} [files] Folders in assets/ that it needs, besides the files that its code names.
 */

/** @typedef {Listing & { topic: string, source: string, summary: string, files: string[] }} Sample */

/**
 * Every sample, in the order of topics.json.
 * @param {string} gallery The crate's folder.
 * @returns {Sample[]}
 */
export function readSamples(gallery) {
  /** @type {Record<string, Listing[]>} */
  const topics = JSON.parse(fs.readFileSync(path.join(gallery, 'site/topics.json'), 'utf8'));
  const samples = Object.entries(topics).flatMap(([topic, listings]) => listings.map((listing) => {
    const source = fs.readFileSync(path.join(gallery, `src/samples/${listing.name}.rs`), 'utf8');
    const summary = [...source.matchAll(/^\/\/! (.*)/gm)].map(([, line]) => line).join(' ');
    const named = [...source.matchAll(/asset!\("(.*?)"\)/g)].map(([, file]) => file);
    const linked = (listing.files ?? []).flatMap((folder) => fs.readdirSync(path.join(gallery, 'assets', folder)).map((file) => folder + file));
    return { ...listing, topic, source, summary, files: [...new Set([...named, ...linked])] };
  }));

  for (const file of fs.readdirSync(path.join(gallery, 'src/samples'))) {
    const isListed = file === 'mod.rs' || samples.some(({ name }) => file === `${name}.rs`);
    if (!isListed) throw new Error(`gallery/src/samples/${file} has no topic; add it to gallery/site/topics.json`);
  }
  return samples;
}

/**
 * @param {Sample[]} samples
 * @param {Sample} current
 */
function listByTopic(samples, current) {
  return [...new Set(samples.map(({ topic }) => topic))].map((topic) => {
    const links = samples.filter((sample) => sample.topic === topic).map((sample) => (
      `<li><a href="${sample.name}.html"${sample === current ? ' aria-current="page"' : ''}>${toHtml(sample.title)}</a></li>`
    ));
    return `<h2>${toHtml(topic)}</h2>\n<ul>${links.join('')}</ul>`;
  }).join('\n');
}

/**
 * @param {Sample[]} samples
 * @param {Sample} sample
 */
export function samplePage(samples, sample) {
  const place = samples.indexOf(sample);
  const previous = samples.at(place - 1) ?? sample;
  const next = samples[(place + 1) % samples.length];
  // Left to the browser's language, the stock screens would be translated and the samples' own words would not.
  const query = new URLSearchParams({ launch: `?sample=${sample.name}`, language: 'en', exit: '0' });
  const summary = toHtml(sample.summary).replace(/`(.*?)`/g, '<code>$1</code>');
  const files = sample.files.map((file) => `<a href="assets/${toHtml(encodeURI(file))}" download>${toHtml(file)}</a>`);
  const body = `<div class="gallery">
<header>
<a class="brand" href="index.html">Crescent samples</a>
<button popovertarget="list">All samples</button>
</header>
<nav id="list" popover aria-label="Samples">
${listByTopic(samples, sample)}
</nav>
<main>
<section class="play">
<div class="heading">
<h1>${toHtml(sample.title)}</h1>
<a href="${previous.name}.html" rel="prev" aria-label="Previous sample">‹</a>
<a href="${next.name}.html" rel="next" aria-label="Next sample">›</a>
</div>
<iframe src="game/index.html?${toHtml(`${query}`)}" title="${toHtml(sample.title)}, running" allow="autoplay; gamepad"></iframe>
<p>${summary} <a href="manual/docs/${toHtml(asPage(sample.manual))}">Read more in the manual.</a></p>
${files.length > 0 ? `<p class="files">It needs these in the game's <code>assets/</code>: ${files.join(', ')}.</p>` : ''}
</section>
<section class="source" aria-label="Source">
<div class="heading">
<p>Paste it over a new game's <code>src/lib.rs</code>.</p>
<button id="copy" aria-live="polite">Copy</button>
</div>
<pre tabindex="0"><code id="source">${toHtml(sample.source, 'rust')}</code></pre>
</section>
</main>
</div>
<script type="module" src="gallery.js"></script>`;
  return page({ title: sample.title, body });
}
