import { en } from "./en";
import { zh } from "./zh";

/** All that the app says. A language is a file of this type, and an entry in the list below. */
export type Words = typeof en;

export const LANGUAGES: Words[] = [en, zh];

const primary = (tag: string) => tag.split("-")[0]?.toLowerCase();

/** The language of this tag, or for any other the first of the browser's that there is. */
export function wordsFor(tag: string): Words {
  const wanted = [tag, ...navigator.languages];
  return wanted.flatMap((it) => LANGUAGES.filter((words) => primary(words.tag) === primary(it)))[0] ?? en;
}
