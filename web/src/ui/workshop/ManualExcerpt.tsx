import { useMemo } from "preact/hooks";
import advisor from "../../../../docs/advisor.md";
import api from "../../../../docs/api.md";
import modding from "../../../../docs/modding.md";
import programs from "../../../../docs/programs.md";
import { Markdown } from "../rulebook/Markdown.tsx";
import { blocksOf } from "../rulebook/search.ts";

/** Returns the part of a page from the heading `first` to the heading `next`, or to its end. */
const between = (page: string, first: string, next?: string) =>
  page.slice(page.indexOf(first), next ? page.indexOf(next) : undefined);

const PASSAGES = {
  pack: between(modding, "## A pack", "## A map"),
  bot: `${between(programs, "## A bot", "## A plug-in")}${between(api, "## Orders")}\n${advisor}`,
};

/** Shows the manual's section about writing a pack or a bot. */
export function ManualExcerpt({ of }: { of: keyof typeof PASSAGES }) {
  const blocks = useMemo(() => blocksOf(PASSAGES[of].replace(/^#(#+ )/gm, "$1")), [of]);
  return (
    <article class="reference">
      {blocks.map((block, number) => (
        <Markdown key={number} block={block} follow={() => null} />
      ))}
    </article>
  );
}
