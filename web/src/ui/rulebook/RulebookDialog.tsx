import { useSignal } from "@preact/signals";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { AppState } from "../../app/app_state.ts";
import {
  isRulePage,
  locationOf,
  pageText,
  pageTitle,
  RULE_PAGES,
  type RuleLocation,
} from "../../learn/rulebook_pages.ts";
import { words } from "../../words/all_ui_text.ts";
import { closeDialog, rulebookLocation, showRules } from "../dialog_state.ts";
import { coarsePointer } from "../responsive_layout.ts";
import { useWorkerQuery } from "../use_worker_query.ts";
import { GameSettingsSummary } from "../victory/GameSettingsSummary.tsx";
import { Button } from "../widgets/Button.tsx";
import { Dialog } from "../widgets/Dialog.tsx";
import { TextField } from "../widgets/form_fields.tsx";
import { ScrollBox } from "../widgets/ScrollBox.tsx";
import { Markdown } from "./Markdown.tsx";
import { blockAt, blocksOf, buildSearch, type SearchAnswer } from "./search.ts";
import { stemOf } from "./search_terms.ts";

const { rulebook: say } = words;

/** The rulebook. During a game, its tables show the numbers of that game's ruleset. */
export function RulebookDialog({ app }: { app: AppState }) {
  const session = app.session.value;
  const ask = session && (() => session.workers.game("rule_tables", {}));
  const tables = useWorkerQuery(ask, [session], app.fail)?.tables;
  const query = useSignal("");
  const searching = query.value.trim() !== "";
  const search = useMemo(
    () => (searching ? buildSearch((each) => pageText(each, tables ?? {})) : null),
    [tables, searching],
  );
  const place = rulebookLocation.value;
  const go = (to: RuleLocation) => {
    query.value = "";
    showRules(to);
  };
  return (
    <Dialog title={words.menu.rules} size="wide" onClose={closeDialog}>
      <div class="rulebook">
        <search>
          <TextField
            label={say.search}
            autofocus={!coarsePointer.value}
            value={query.value}
            onInput={(value) => {
              query.value = value;
            }}
          />
        </search>
        <nav aria-label={say.pages}>
          {Object.keys(RULE_PAGES)
            .filter(isRulePage)
            .map((page) => (
              <Button
                key={page}
                label={pageTitle(page)}
                look="quiet"
                pressed={!search && page === place.page}
                onClick={() => go({ page })}
              />
            ))}
        </nav>
        <ScrollBox key={search ? "" : place.page} class="rule-page" label={pageTitle(place.page)}>
          <article>
            {session && !search && <GameSettingsSummary view={session.view.value} />}
            {search ? (
              <SearchResults answer={search(query.value)} go={go} />
            ) : (
              <RulebookPage place={place} text={pageText(place.page, tables ?? {})} />
            )}
          </article>
        </ScrollBox>
      </div>
    </Dialog>
  );
}

/** One page of the rulebook, scrolled to the requested block. */
function RulebookPage({ place, text }: { place: RuleLocation; text: string }) {
  const blocks = useMemo(() => blocksOf(text), [text]);
  const targetBlock = blockAt(blocks, place.anchor);
  const element = useRef<HTMLDivElement>(null);
  // The dialog opens after its content is laid out, so scrolling must wait a frame.
  useLayoutEffect(() => {
    const request = requestAnimationFrame(() => {
      element.current?.focus({ preventScroll: true });
      element.current?.scrollIntoView({ block: "start" });
    });
    return () => cancelAnimationFrame(request);
  }, [place, blocks]);
  const follow = (href: string) => {
    const to = locationOf(href, place.page);
    return to && (() => showRules(to));
  };
  return (
    <>
      {blocks.map((block, number) =>
        number === targetBlock ? (
          <div key={number} ref={element} class="link-target" tabIndex={-1}>
            <Markdown block={block} follow={follow} />
          </div>
        ) : (
          <Markdown key={number} block={block} follow={follow} />
        ),
      )}
    </>
  );
}

function SearchResults({
  answer: { results: passages, instead },
  go,
}: {
  answer: SearchAnswer;
  go(to: RuleLocation): void;
}) {
  return (
    <>
      <p class="note" aria-live="polite">
        {say.found(passages.length, instead)}
      </p>
      <div class="found">
        {passages.map(({ page, block, title, section, text, terms }, number) => (
          <button key={number} type="button" onClick={() => go({ page, anchor: block })}>
            <b>{say.place(title, section)}</b> <span>{highlightTerms(text, terms)}</span>
          </button>
        ))}
      </div>
    </>
  );
}

/** Returns a passage without its rule id, and with the search terms highlighted. */
const highlightTerms = (text: string, terms: readonly string[]) =>
  text
    .replace(/^[A-Z]{2}-\d+ /, "")
    .split(/([\p{L}\d]+)/u)
    .map((part, at) =>
      terms.includes(stemOf(part.toLowerCase())) ? <mark key={at}>{part}</mark> : part,
    );
