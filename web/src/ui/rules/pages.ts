/** The rulebook's pages, which are the same files as the project's manual. */

import air from "../../../../docs/rules/air.md";
import cities from "../../../../docs/rules/cities.md";
import combat from "../../../../docs/rules/combat.md";
import command from "../../../../docs/rules/command.md";
import crossings from "../../../../docs/rules/crossings.md";
import installations from "../../../../docs/rules/installations.md";
import map from "../../../../docs/rules/map.md";
import occupation from "../../../../docs/rules/occupation.md";
import postures from "../../../../docs/rules/postures.md";
import README from "../../../../docs/rules/README.md";
import sea from "../../../../docs/rules/sea.md";
import sight from "../../../../docs/rules/sight.md";
import supply from "../../../../docs/rules/supply.md";
import theatres from "../../../../docs/rules/theatres.md";
import turn from "../../../../docs/rules/turn.md";
import units from "../../../../docs/rules/units.md";
import victory from "../../../../docs/rules/victory.md";

export const PAGES = {
  README,
  turn,
  postures,
  command,
  combat,
  units,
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
  map,
};

export type RulePage = keyof typeof PAGES;

/** A page, and a heading's anchor or a rule's id on it, or else the number of one of its blocks. */
export interface RulePlace {
  page: RulePage;
  anchor?: string | number;
}

/** A heading's anchor, as links in the manual write it. */
export const anchorOf = (heading: string) =>
  heading
    .toLowerCase()
    .replace(/[^\w -]/g, "")
    .replaceAll(" ", "-");

export const isPage = (name: string): name is RulePage => Object.hasOwn(PAGES, name);

export const titleOf = (page: RulePage) => /^# (.*)/.exec(PAGES[page])?.[1] ?? page;

const SLOT = /<!-- table: (\w+) -->\n\n(?:\|.*\n?)*/g;

/** A page's text, with any of its tables that `tables` names replaced. */
export const textOf = (page: RulePage, tables: Readonly<Record<string, string>>) =>
  PAGES[page].replace(SLOT, (slot, name: string) => (tables[name] ? `${tables[name]}\n` : slot));
