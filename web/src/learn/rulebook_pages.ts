/** The rulebook's pages, imported from `docs`: the rules, and the manual's pages on how to play. */

import access from "../../../docs/access.md";
import campaign from "../../../docs/campaign.md";
import friends from "../../../docs/friends.md";
import glossary from "../../../docs/glossary.md";
import online from "../../../docs/online.md";
import playing from "../../../docs/playing.md";
import air from "../../../docs/rules/air.md";
import cities from "../../../docs/rules/cities.md";
import combat from "../../../docs/rules/combat.md";
import command from "../../../docs/rules/command.md";
import crossings from "../../../docs/rules/crossings.md";
import installations from "../../../docs/rules/installations.md";
import map from "../../../docs/rules/map.md";
import nations from "../../../docs/rules/nations.md";
import occupation from "../../../docs/rules/occupation.md";
import postures from "../../../docs/rules/postures.md";
import README from "../../../docs/rules/README.md";
import scenarios from "../../../docs/rules/scenarios.md";
import sea from "../../../docs/rules/sea.md";
import sight from "../../../docs/rules/sight.md";
import supply from "../../../docs/rules/supply.md";
import theatres from "../../../docs/rules/theatres.md";
import turn from "../../../docs/rules/turn.md";
import units from "../../../docs/rules/units.md";
import victory from "../../../docs/rules/victory.md";

export const RULE_PAGES = {
  README,
  playing,
  campaign,
  turn,
  postures,
  command,
  combat,
  units,
  nations,
  sea,
  crossings,
  air,
  installations,
  cities,
  occupation,
  supply,
  theatres,
  sight,
  victory,
  scenarios,
  map,
  friends,
  online,
  access,
};

/** The glossary is not a page, but a search finds its definitions. */
export const GLOSSARY = glossary;

export type RulePage = keyof typeof RULE_PAGES;

/**
 * A place in the rulebook. `anchor` is a heading's anchor, a rule id, or the index of a block on
 * the page.
 */
export interface RuleLocation {
  page: RulePage;
  anchor?: string | number;
}

/** Returns a heading's anchor, in the form that links in the manual use. */
export const anchorOf = (heading: string) =>
  heading
    .toLowerCase()
    .replace(/[^\w -]/g, "")
    .replaceAll(" ", "-");

export const isRulePage = (name: string): name is RulePage => Object.hasOwn(RULE_PAGES, name);

/** Returns where a link on the page `from` leads, or null if that is outside the rulebook. */
export function locationOf(href: string, from: RulePage): RuleLocation | null {
  const [file = "", anchor] = href.split("#");
  const page = file.replace(/^(rules|\.\.)\/|\.md$/g, "") || from;
  return isRulePage(page) ? { page, anchor } : null;
}

export const pageTitle = (page: RulePage) => /^# (.*)/.exec(RULE_PAGES[page])?.[1] ?? page;

const TABLE_SLOT = /<!-- table: (\w+) -->\n\n(?:\|.*\n?)*/g;

/**
 * Returns a page's Markdown. Each table that `tables` has a version of is replaced by that version.
 */
export const pageText = (page: RulePage, tables: Readonly<Record<string, string>>) =>
  RULE_PAGES[page].replace(TABLE_SLOT, (slot, name: string) =>
    tables[name] ? `${tables[name]}\n` : slot,
  );
