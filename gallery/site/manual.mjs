// Turns the manual into pages beside the gallery's, so that its links work wherever the gallery is served.
import fs from 'node:fs';
import path from 'node:path';
import { Marked } from 'marked';
import { gfmHeadingId } from 'marked-gfm-heading-id';
import { page, toHtml } from './html.mjs';

/**
 * The page that a Markdown file, or a link to one, becomes.
 * @param {string} link
 */
export const asPage = (link) => link.replace(/^([^:#]*)\.md(?=#|$)/, '$1.html');

const markdown = new Marked(gfmHeadingId(), {
  walkTokens(token) {
    if (token.type === 'link') token.href = asPage(token.href);
  },
  renderer: { code: ({ text, lang }) => `<pre><code>${toHtml(text, lang?.split(',')[0])}</code></pre>` },
});

/**
 * Writes the pages into `out`/manual, laid out as they are in the repository.
 * @param {string} repository
 * @param {string} out
 */
export function writeManual(repository, out) {
  fs.cpSync(path.join(repository, 'docs/images'), path.join(out, 'manual/docs/images'), { recursive: true });
  for (const name of ['LICENSE-APACHE', 'LICENSE-MIT']) fs.copyFileSync(path.join(repository, name), path.join(out, 'manual', name));

  const docs = fs.readdirSync(path.join(repository, 'docs')).filter((name) => name.endsWith('.md'));
  for (const name of ['README.md', 'ARCHITECTURE.md', 'CHANGELOG.md', ...docs.map((name) => `docs/${name}`)]) {
    const text = fs.readFileSync(path.join(repository, name), 'utf8');
    const home = '../'.repeat(name.split('/').length);
    const body = `<article class="manual">
<p><a href="${home}index.html">Samples</a> · <a href="${home}manual/README.html#manual">Manual</a></p>
${markdown.parse(text, { async: false })}
</article>`;
    fs.writeFileSync(path.join(out, 'manual', asPage(name)), page({ title: text.match(/^# (.*)/m)?.[1] ?? name, body, home }));
  }
}
