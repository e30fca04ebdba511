/** Splits the rulebook into passages, for full-text search and for links. */

import { Lexer, type MarkedToken, type Token } from "marked";
import MiniSearch from "minisearch";
import {
  anchorOf,
  GLOSSARY,
  isRulePage,
  locationOf,
  pageTitle,
  RULE_PAGES,
  type RuleLocation,
  type RulePage,
} from "../../learn/rulebook_pages.ts";
import type { words } from "../../words/all_ui_text.ts";
import { reworded } from "../../words/apply_pack_word_replacements.ts";
import { SYNONYM_WORDS, stemOf, termsIn, wordsIn, wordsToFind } from "./search_terms.ts";

/** Where the rules explain each term. */
export const TERM_RULES: Record<keyof typeof words.terms, RuleLocation> = {
  works: { page: "cities", anchor: "works-and-manpower" },
  manpower: { page: "cities", anchor: "works-and-manpower" },
  levy: { page: "cities", anchor: "works-and-manpower" },
  population: { page: "cities", anchor: "works-and-manpower" },
  industry: { page: "cities", anchor: "industry" },
  integration: { page: "occupation", anchor: "integration" },
  cadre: { page: "occupation", anchor: "cadre" },
  unrest: { page: "occupation", anchor: "unrest" },
  garrison: { page: "occupation", anchor: "garrisons" },
  damage: { page: "occupation", anchor: "war-damage-and-razing" },
  loyalty: { page: "occupation", anchor: "loyalty-and-claims" },
  supply: { page: "supply", anchor: "what-supply-does" },
  reach: { page: "supply", anchor: "reach" },
  walls: { page: "combat", anchor: "CL-6" },
  strength: { page: "combat", anchor: "the-clash" },
  disorder: { page: "combat", anchor: "giving-ground" },
  initiative: { page: "turn", anchor: "the-cascade" },
  standing: { page: "victory", anchor: "keeping-score" },
  tenure: { page: "victory", anchor: "keeping-score" },
};

/** One paragraph, list item, table row or definition. `block` is the index of its block on the page. */
export interface Passage {
  page: RulePage;
  block: number;
  title: string;
  section: string;
  /** An "opening" is the first text under a heading. "figures" is a row of a table of numbers. */
  role: "definition" | "opening" | "text" | "figures";
  /** What the passage is about: the first cell of a table's row, or else its words in bold. */
  lead: string;
  text: string;
}

/** A passage, and the terms in it that matched the query. */
export type SearchResult = Passage & { terms: readonly string[] };

export interface SearchAnswer {
  results: readonly SearchResult[];
  /** The words that were searched for, if they are not the ones that were typed. */
  instead: string | null;
}

const MAX_RESULTS = 40;

export const blocksOf = (text: string) =>
  (Lexer.lex(text) as MarkedToken[]).filter(({ type }) => type !== "space" && type !== "html");

/** Returns the index of the block that an anchor refers to, or -1. */
export function blockAt(blocks: readonly MarkedToken[], anchor: RuleLocation["anchor"]): number {
  if (typeof anchor !== "string") return anchor ?? -1;
  return blocks.findIndex((block) =>
    block.type === "heading"
      ? anchorOf(block.text) === anchor
      : block.raw.startsWith(`**${anchor}**`),
  );
}

function plainText(token: Token): string {
  const inner: Token[] | undefined =
    "items" in token ? token.items : (token as { tokens?: Token[] }).tokens;
  return (
    inner?.map(plainText).join("items" in token ? " " : "") ?? ("text" in token ? token.text : "")
  );
}

function passagesOf(page: RulePage, blocks: readonly MarkedToken[]): Passage[] {
  let [section, opens] = ["", true];
  const title = pageTitle(page);
  return blocks.flatMap((token, block): Passage[] => {
    if (token.type === "heading") {
      [section, opens] = [token.depth > 1 ? token.text : "", true];
      return [];
    }
    const place = { page, block, title, section };
    if (token.type === "table") {
      // The first page's table only lists the other pages.
      if (page === "README") return [];
      return token.rows.map((row) => {
        const cells = row.flatMap(({ tokens }) => reworded(tokens.map(plainText).join("")) || []);
        const role = /\p{L}{4} \p{L}/u.test(cells.slice(1).join(" ")) ? "text" : "figures";
        return { ...place, role, lead: cells[0] ?? "", text: cells.join(" · ") };
      });
    }
    const role = opens ? "opening" : "text";
    opens = false;
    return (token.type === "list" ? token.items : [token]).map((each) => {
      const lead = each.raw.match(/\*\*[^*\d]+\*\*/g)?.join(" ") ?? "";
      return { ...place, role, lead, text: reworded(plainText(each)) };
    });
  });
}

/** Returns the glossary's definitions of the terms that the rulebook explains. */
function definitions(blocks: ReadonlyMap<RulePage, MarkedToken[]>): Passage[] {
  const rows = GLOSSARY.matchAll(/^\| \[(.+?)\]\((.+?)\) \| (.+) \|$/gm);
  return [...rows].flatMap(([, term = "", href = "", meaning = ""]) => {
    const place = locationOf(href, "README");
    if (!place) return [];
    // The glossary also serves programmers, whose sentences are left out.
    const sentences = meaning.split(/(?<=\.) /).filter((each) => !/`|\bthe code\b/.test(each));
    const text = reworded(Lexer.lexInline(sentences.join(" ")).map(plainText).join(""));
    const block = Math.max(0, blockAt(blocks.get(place.page) ?? [], place.anchor));
    const { page } = place;
    const passage = { page, block, title: pageTitle(page), section: reworded(term), text };
    return text ? { ...passage, role: "definition" as const, lead: "" } : [];
  });
}

/** How a passage's score is multiplied for its role, and for having the very words of the query. */
const ROLE_BOOSTS: Record<Passage["role"], number> = {
  definition: 1,
  opening: 1.4,
  text: 1,
  figures: 0.3,
};
const BOOSTS = {
  names: 4,
  phrase: 2,
  sidePage: 0.3,
  fields: { title: 1.5, section: 2.5, lead: 2 },
};

/** These pages use the game's words in passing, so they come first only for their own subject. */
const SIDE_PAGES: readonly RulePage[] = ["friends", "online"];

function boostOf({ page, role, title, section, lead, text }: Passage, phrase: string): number {
  const termsOf = (each: string) => termsIn(each).join(" ");
  const heading = role === "definition" || role === "opening" ? section || title : "";
  const names = [heading, lead].some((each) => termsOf(each) === phrase);
  const hasPhrase = phrase.includes(" ") && ` ${termsOf(text)} `.includes(` ${phrase} `);
  const isAside = SIDE_PAGES.includes(page) && !termsOf(title).includes(phrase);
  const introduces = role === "opening" && !section && termsOf(title).includes(phrase);
  return (
    ROLE_BOOSTS[role] *
    (names || introduces ? BOOSTS.names : 1) *
    (hasPhrase ? BOOSTS.phrase : 1) *
    (isAside ? BOOSTS.sidePage : 1)
  );
}

/** Returns the words of the passages, commonest first, and then those that players type for them. */
function vocabularyOf(passages: readonly Passage[]): string[] {
  const counts = new Map(SYNONYM_WORDS.map((word) => [word, 0]));
  for (const word of passages.flatMap(({ section, text }) => wordsIn(`${section} ${text}`))) {
    counts.set(word, (counts.get(word) ?? 0) + 1);
  }
  return [...counts].sort((a, b) => b[1] - a[1]).map(([word]) => word);
}

/**
 * Indexes every page's text and returns a search function. It takes whole questions, everyday
 * words, typing slips and an unfinished last word. If no passage has all the words, it returns
 * those that have some.
 */
export function buildSearch(textOf: (page: RulePage) => string): (query: string) => SearchAnswer {
  const pages = Object.keys(RULE_PAGES).filter(isRulePage);
  const blocks = new Map(pages.map((page) => [page, blocksOf(textOf(page))]));
  const passages = [...blocks].flatMap((each) => passagesOf(...each)).concat(definitions(blocks));
  const vocabulary = vocabularyOf(passages);
  const known = new Set(vocabulary.map(stemOf));
  const index = new MiniSearch<Passage & { id: number }>({
    fields: ["title", "section", "lead", "text"],
    tokenize: termsIn,
    searchOptions: { boost: BOOSTS.fields, prefix: (term) => !known.has(term) && !/\d/.test(term) },
  });
  index.addAll(passages.map((passage, id) => ({ ...passage, id })));
  return (query) => {
    const [wanted, typed] = [wordsToFind(query, vocabulary), wordsIn(query)];
    const sought = wanted.join(" ");
    const withAll = index.search(sought, { combineWith: "AND" });
    const hits = withAll.length > 0 ? withAll : index.search(sought, { combineWith: "OR" });
    const phrase = termsIn(sought).join(" ");
    const results = hits
      .map(({ id, terms, score }) => {
        const passage = passages[id] as Passage;
        return { ...passage, terms, score: score * boostOf(passage, phrase) };
      })
      .sort((a, b) => b.score - a.score);
    return {
      results: results.slice(0, MAX_RESULTS),
      instead: wanted.every((word) => typed.includes(word)) ? null : sought,
    };
  };
}
