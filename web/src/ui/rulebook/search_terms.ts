/** Turns a text, or a player's question, into the terms that the rulebook's index holds. */

import { words } from "../../words/all_ui_text.ts";

const { ignored, synonyms, topics } = words.rulebookSearch;

/** A rule id, such as SU-7, is one word. */
export const wordsIn = (text: string): string[] =>
  text
    .toLowerCase()
    .replace(/['’]/g, "")
    .match(/\b[a-z]{2}-\d+|[\p{L}\d]+/gu) ?? [];

/** Returns a word without its English ending, so that "moves", "moved" and "moving" are one term. */
export function stemOf(word: string): string {
  // Works are the game's money, and have nothing to do with work.
  if (word.length < 4 || word === "works") return word;
  return word
    .replace(/ie[sd]$/, "y")
    .replace(/(?<![su])s$/, "")
    .replace(/(?<=[aeiouy].*[^e]|^[^aeiou]+[aeiou].)(ing|ed)$/, "")
    .replace(/([nptg])\1$/, "$1")
    .replace(/(?<=...)e$/, "");
}

const meaningful = (all: readonly string[]) => all.filter((word) => !ignored.includes(word));

export const termsIn = (text: string) => meaningful(wordsIn(text)).map(stemOf);

/** Each phrase that a player might type, as terms, with the game's words for it. Longest first. */
const REWRITES = Object.entries(synonyms)
  .flatMap(([ours, theirs]) => theirs.map((phrase) => ({ terms: termsIn(phrase), ours })))
  .sort((a, b) => b.terms.length - a.terms.length);

/** The words of the phrases above. A typing slip may be corrected to one of them. */
export const SYNONYM_WORDS = Object.values(synonyms).flat().flatMap(wordsIn);

/** Returns whether `b` is `a` with one letter added, left out, changed or swapped with the next. */
function isOneSlipApart(a: string, b: string): boolean {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  const [restA, restB] = [a.slice(at), b.slice(at)];
  return (
    restA.slice(1) === restB.slice(1) ||
    restA.slice(1) === restB ||
    restA === restB.slice(1) ||
    (restA[0] === restB[1] && restA[1] === restB[0] && restA.slice(2) === restB.slice(2))
  );
}

/** A shorter word is never corrected, since too many others are one slip from it. */
const SHORTEST_CORRECTED = 4;

/**
 * Returns the words to search for: those of the question that matter, with typing slips corrected
 * and everyday words replaced by the game's. `vocabulary` has the known words, commonest first.
 */
export function wordsToFind(question: string, vocabulary: readonly string[]): string[] {
  const typed = meaningful(wordsIn(question)).map((word) => {
    const stem = stemOf(word);
    const isKnown = vocabulary.some((each) => each.startsWith(word) || stemOf(each) === stem);
    if (isKnown || word.length < SHORTEST_CORRECTED || /\d/.test(word)) return word;
    const near = vocabulary.filter((each) => isOneSlipApart(word, each));
    // The first letter is seldom the wrong one, and a swap is the likeliest slip.
    const letters = (each: string) => [...each].sort().join("");
    const swapped = near.find((each) => letters(each) === letters(word));
    return swapped ?? near.find((each) => each[0] === word[0]) ?? word;
  });
  const asked = typed.map(stemOf).join();
  const topic = Object.entries(topics).find(([, theirs]) =>
    theirs.some((phrase) => termsIn(phrase).join() === asked),
  );
  if (topic) return wordsIn(topic[0]);
  const found: string[] = [];
  for (let at = 0; at < typed.length; ) {
    const rewrite = REWRITES.find(({ terms }) =>
      terms.every((term, n) => term === stemOf(typed[at + n] ?? "")),
    );
    found.push(...(rewrite ? wordsIn(rewrite.ours) : typed.slice(at, at + 1)));
    at += rewrite?.terms.length ?? 1;
  }
  return [...new Set(found)];
}
