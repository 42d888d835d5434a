// What the samples' pages and the manual's share.
import hljs from 'highlight.js';

/** Marks a page as the gallery's own, which a later build may replace. */
export const SIGNATURE = '<meta name="generator" content="Crescent gallery">';

/**
 * Text as HTML, coloured if its language is known. It is safe in a quoted attribute too.
 * @param {string} text
 */
export function toHtml(text, language = 'plaintext') {
  return hljs.highlight(text, { language: hljs.getLanguage(language) ? language : 'plaintext' }).value;
}

/**
 * A whole page. `title` is text, `body` is HTML, and `home` leads from the page to the gallery's folder.
 * @param {{ title: string, body: string, home?: string }} parts
 */
export function page({ title, body, home = './' }) {
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
${SIGNATURE}
<title>${toHtml(title)} · Crescent</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="${home}highlight.css">
<link rel="stylesheet" href="${home}gallery.css">
${body}
</html>
`;
}
