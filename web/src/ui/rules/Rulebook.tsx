import type { Shell } from "../../game/shell.ts";
import { words } from "../../words/words.ts";
import { useAnswer } from "../answers.ts";
import { Button } from "../kit/Button.tsx";
import { Dialog } from "../kit/Dialog.tsx";
import { closeOverlay, rulePage, showRules } from "../overlay.ts";
import { Review } from "../victory/Review.tsx";
import { Markdown } from "./Markdown.tsx";
import { isPage, PAGES, textOf, titleOf } from "./pages.ts";

/** The rules. In a game, their tables have the numbers of that game's own ruleset. */
export function Rulebook({ shell }: { shell: Shell }) {
  const campaign = shell.campaign.value;
  const ask = campaign && (() => campaign.workers.game("rule_tables", {}));
  const tables = useAnswer(ask, [campaign], shell.fail)?.tables ?? {};
  const page = rulePage.value;
  return (
    <Dialog title={words.menu.rules} size="wide" onClose={closeOverlay}>
      <div class="rulebook">
        <nav>
          {Object.keys(PAGES)
            .filter(isPage)
            .map((each) => (
              <Button
                key={each}
                label={titleOf(each)}
                look="quiet"
                pressed={each === page}
                onClick={() => showRules(each)}
              />
            ))}
        </nav>
        <article key={page}>
          {campaign && <Review view={campaign.view.value} />}
          <Markdown text={textOf(page, tables)} follow={follow} />
        </article>
      </div>
    </Dialog>
  );
}

function follow(href: string): (() => void) | null {
  const name = href.replace(/\.md(#.*)?$/, "");
  return isPage(name) ? () => showRules(name) : null;
}
