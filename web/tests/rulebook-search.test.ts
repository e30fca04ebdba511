import "./browser-stubs.ts";
import assert from "node:assert/strict";
import { test } from "node:test";
import { LESSONS } from "../src/learn/lesson_steps.ts";
import { isRulePage, locationOf, RULE_PAGES } from "../src/learn/rulebook_pages.ts";
import { blockAt, blocksOf, buildSearch, TERM_RULES } from "../src/ui/rulebook/search.ts";
import { words } from "../src/words/all_ui_text.ts";

const ask = buildSearch((page) => RULE_PAGES[page]);
const search = (query: string) => ask(query).results;

test("every term and every step of a lesson leads to a place in the rules", () => {
  const steps = LESSONS.flatMap(({ steps }) => steps.map(({ rule }) => rule));
  const lost = [...Object.values(TERM_RULES), ...steps].filter(
    ({ page, anchor }) => anchor !== undefined && blockAt(blocksOf(RULE_PAGES[page]), anchor) < 0,
  );
  assert.deepEqual(lost, []);
});

test("a search finds a rule by its id, a slip, an unfinished word or a row of a table", () => {
  assert.match(search("cl-14")[0].text, /^CL-14 At disorder 100/);
  assert.match(search("partizans")[0].text, /Partisan|occupied/);
  assert.equal(search("submar")[0].page, "sea");
  assert.ok(search("reach depot").some(({ text }) => text.startsWith("Reach of a Depot")));
  assert.deepEqual(search("zeppelin"), []);
});

/** What a new player might type, and the page, section and text that should come first. */
const QUESTIONS: [string, RegExp][] = [
  ["Staff", /^playing The Staff/],
  ["undo", /^playing .*Undo/],
  ["seige", /^postures Take/],
  ["order board", /^playing Order Board/],
  ["how do I win", /^playing Winning/],
  ["how to capture a city", /^cities Capture/],
  ["how do I move a unit", /^postures Move/],
  ["load game", /^playing Keeping games/],
  ["build units", /^cities Building/],
  ["how do I attakc", /^combat .*Clash/],
  ["retreat", /^combat Giving ground/],
  ["save", /^playing Keeping games/],
  ["fight", /^combat/],
  ["fog of war", /^sight/],
  ["tanks", /^units .*Armour/],
  ["boats", /^sea/],
  ["money", /^cities Works/],
  ["zone of control", /^turn Zones? of control/],
  ["suply", /^supply/],
  ["artilery", /^units .*Artillery/],
  ["rebellion", /^occupation Revolt/],
  ["end turn", /^playing A turn/],
  ["keyboard shortcuts", /^access The keyboard/],
  ["difficulty", /^playing Ranks/],
  ["multiplayer", /^friends/],
  ["play with a friend", /^friends/],
  ["transport troops", /^playing .*Transport/],
  ["what is a cadre?", /^occupation Cadre/],
  ["MANPOWER", /^cities .*Manpower/],
  ["red octagon", /^playing .*isolated/],
  ["what does the green bar mean", /^playing .*Strength/],
  ["fortify", /^turn Dug in/],
  ["zoom", /^playing .*wheel/],
  ["replay", /^playing The replay/],
  ["morale", /^combat Disorder/],
  ["rally piont", /^theatres Rally point/],
  ["my units are starving", /^supply/],
  ["dark mode", /^access Settings/],
];

test("a new player's question finds its answer first", () => {
  const firsts = QUESTIONS.map(([query, wanted]) => {
    const [first] = search(query);
    return {
      query,
      wanted,
      found: first ? `${first.page} ${first.section} ${first.text.replaceAll("\n", " ")}` : "",
    };
  });
  assert.deepEqual(
    firsts.filter(({ wanted, found }) => !wanted.test(found)),
    [],
  );
});

test("the search says what it looked for only if that is not what was typed", () => {
  const told = ["seige", "suply", "how do I explore"].map((query) => ask(query).instead);
  assert.deepEqual(told, ["take city", "supply", null]);
});

test("every word that the search puts in place of a player's is in the rulebook", () => {
  const { synonyms, topics } = words.rulebookSearch;
  const text = Object.values(RULE_PAGES).join(" ").toLowerCase();
  const ours = Object.keys({ ...synonyms, ...topics }).flatMap((phrase) => phrase.split(" "));
  const absent = ours.filter((word) => !text.includes(word));
  assert.deepEqual(absent, []);
});

test("every link between the rulebook's pages leads to a heading", () => {
  const lost = Object.keys(RULE_PAGES)
    .filter(isRulePage)
    .flatMap((from) =>
      [...RULE_PAGES[from].matchAll(/\]\((.+?)\)/g)].flatMap(([, href]) => {
        const to = locationOf(href, from);
        return to?.anchor && blockAt(blocksOf(RULE_PAGES[to.page]), to.anchor) < 0 ? href : [];
      }),
    );
  assert.deepEqual(lost, []);
});
