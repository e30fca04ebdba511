import { useSignal } from "@preact/signals";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Shell } from "../../game/shell.ts";
import { words } from "../../words/words.ts";
import { useAnswer } from "../answers.ts";
import { Button } from "../kit/Button.tsx";
import { Dialog } from "../kit/Dialog.tsx";
import { Field } from "../kit/fields.tsx";
import { Scrolls } from "../kit/Scrolls.tsx";
import { closeOverlay, rulePlace, showRules } from "../overlay.ts";
import { coarse } from "../screen.ts";
import { Review } from "../victory/Review.tsx";
import { Markdown } from "./Markdown.tsx";
import { isPage, PAGES, type RulePlace, textOf, titleOf } from "./pages.ts";
import { blockAt, blocksOf, type Finding, searchOf } from "./passages.ts";

const { rulebook: say } = words;

/** The rules. In a game, their tables have the numbers of that game's own ruleset. */
export function Rulebook({ shell }: { shell: Shell }) {
  const campaign = shell.campaign.value;
  const ask = campaign && (() => campaign.workers.game("rule_tables", {}));
  const tables = useAnswer(ask, [campaign], shell.fail)?.tables;
  const query = useSignal("");
  const searching = query.value.trim() !== "";
  const search = useMemo(
    () => (searching ? searchOf((each) => textOf(each, tables ?? {})) : null),
    [tables, searching],
  );
  const place = rulePlace.value;
  const go = (to: RulePlace) => {
    query.value = "";
    showRules(to);
  };
  return (
    <Dialog title={words.menu.rules} size="wide" onClose={closeOverlay}>
      <div class="rulebook">
        <search>
          <Field
            label={say.search}
            autofocus={!coarse.value}
            value={query.value}
            onInput={(value) => {
              query.value = value;
            }}
          />
        </search>
        <nav aria-label={say.pages}>
          {Object.keys(PAGES)
            .filter(isPage)
            .map((page) => (
              <Button
                key={page}
                label={titleOf(page)}
                look="quiet"
                pressed={!search && page === place.page}
                onClick={() => go({ page })}
              />
            ))}
        </nav>
        <Scrolls key={search ? "" : place.page} class="leaf" label={titleOf(place.page)}>
          <article>
            {campaign && !search && <Review view={campaign.view.value} />}
            {search ? (
              <Found passages={search(query.value)} go={go} />
            ) : (
              <Page place={place} text={textOf(place.page, tables ?? {})} />
            )}
          </article>
        </Scrolls>
      </div>
    </Dialog>
  );
}

/** A page, scrolled to the block that was asked for. */
function Page({ place, text }: { place: RulePlace; text: string }) {
  const blocks = useMemo(() => blocksOf(text), [text]);
  const sought = blockAt(blocks, place.anchor);
  const element = useRef<HTMLDivElement>(null);
  // The dialog opens after its content is laid out, and only then can this scroll.
  useLayoutEffect(() => {
    const request = requestAnimationFrame(() => {
      element.current?.focus({ preventScroll: true });
      element.current?.scrollIntoView({ block: "start" });
    });
    return () => cancelAnimationFrame(request);
  }, [place, blocks]);
  const follow = (href: string) => {
    const [file = "", anchor] = href.split("#");
    const page = file.replace(/\.md$/, "") || place.page;
    return isPage(page) ? () => showRules({ page, anchor }) : null;
  };
  return (
    <>
      {blocks.map((block, number) =>
        number === sought ? (
          <div key={number} ref={element} class="sought" tabIndex={-1}>
            <Markdown block={block} follow={follow} />
          </div>
        ) : (
          <Markdown key={number} block={block} follow={follow} />
        ),
      )}
    </>
  );
}

function Found({ passages, go }: { passages: readonly Finding[]; go(to: RulePlace): void }) {
  return (
    <>
      <p class="note" aria-live="polite">
        {say.found(passages.length)}
      </p>
      <div class="found">
        {passages.map(({ page, block, title, section, text, terms }, number) => (
          <button key={number} type="button" onClick={() => go({ page, anchor: block })}>
            <b>{say.place(title, section)}</b> <span>{marked(text, terms)}</span>
          </button>
        ))}
      </div>
    </>
  );
}

/** A passage without its rule's id, and with the words that were sought picked out. */
const marked = (text: string, terms: readonly string[]) =>
  text
    .replace(/^[A-Z]{2}-\d+ /, "")
    .split(/([\p{L}\d]+)/u)
    .map((part, at) => (terms.includes(part.toLowerCase()) ? <mark key={at}>{part}</mark> : part));
