import builtIn from './built-in.json';

/** The https address of a list such as `[{ "title": "Gems", "url": "https://games.example.com/gems/" }]`. */
const PUBLISHED: string | undefined = undefined;

export interface Entry {
  key: string;
  title: string;
  source: { game: string } | { url: string };
}

export const BUILT_IN: Entry[] = builtIn.map(({ id, title }) => ({ key: id, title, source: { game: id } }));

/** The games that were published after the app was. */
export async function fetchPublished(): Promise<Entry[]> {
  if (!PUBLISHED) return [];
  const response = await fetch(PUBLISHED);
  if (!response.ok) throw new Error(`${PUBLISHED} answered ${response.status}`);
  const listed: { title: string; url: string }[] = await response.json();
  return listed.map(({ title, url }) => ({ key: url, title, source: { url } }));
}
