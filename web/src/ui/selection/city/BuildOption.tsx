import { askBuildChoice } from "../../../input/queue_and_policy_edits.ts";
import type { BuildChoice, City } from "../../../protocol.ts";
import { iconOf } from "../../../scene/unit_and_city_marks.ts";
import { refusalText, typeName, unitStatsText } from "../../../view/names_and_descriptions.ts";
import { isTooLate } from "../../../view/objectives.ts";
import { domainOf } from "../../../view/unit_queries.ts";
import { words } from "../../../words/all_ui_text.ts";
import { turns } from "../../../words/number_format.ts";
import { useGame } from "../../game/game_context.ts";
import { useWorkerQuery } from "../../use_worker_query.ts";
import { Button, highlightedLabel } from "../../widgets/Button.tsx";
import { UnitBadge } from "../../widgets/badges.tsx";

const { city: say } = words;

/**
 * Returns what a city can build, and the cities that it can draft Militia for. Items that need more
 * Industry or a port appear only in the build guide.
 */
export function useBuildOffers(city: City) {
  const { session } = useGame();
  const view = session.view.value;
  const ask = async () => {
    return {
      tile: city.tile,
      ...(await session.workers.game("build_choices", { city: city.tile })),
    };
  };
  const answer = useWorkerQuery(session.over.value ? null : ask, [view, city], session.fail);
  const offers = answer?.tile === city.tile ? answer : null;
  const inReach = ({ type }: BuildChoice) => {
    const kind = view.rules.units[type];
    return (kind?.industry ?? 1) <= city.industry && (city.port || domainOf(kind) !== "sea");
  };
  return { choices: offers?.choices.filter(inReach) ?? [], drafts: offers?.drafts ?? [] };
}

/** The options arrive late, so one that a lesson or the Order Board asks for scrolls itself into view. */
function scrollIntoView(button: HTMLElement | null): void {
  requestAnimationFrame(() => button?.scrollIntoView({ block: "nearest", inline: "center" }));
}

/** The buttons that build an item now, or add it to the queue. */
export function BuildOption({
  city,
  choice,
  advised = false,
}: {
  city: City;
  choice: BuildChoice;
  advised?: boolean;
}) {
  const { session } = useGame();
  const view = session.view.value;
  const { type, price, now_refusal: barred, later_refusal: barredLater } = choice;
  const [kind, name] = [view.rules.units[type], typeName(view, type)];
  const purpose = kind?.purpose ?? say.industryAbout;
  const late = isTooLate(view, choice.turns) && say.tooLate;
  const caveat = barred
    ? refusalText(view, barred)
    : late || (choice.short > 0 && say.shortOf(choice.short));
  const figures = kind && unitStatsText(kind);
  const [when, cost] = [
    choice.turns && turns(choice.turns),
    say.price(price.works, price.manpower),
  ];
  const cued = highlightedLabel.value === say.build(name);
  const build = (place: "now" | "later") =>
    session.give(async () => {
      const latest = await askBuildChoice(session.workers.game, city.tile, type);
      return latest ? [latest[place]] : [];
    });
  return (
    <li>
      <button
        type="button"
        ref={cued || advised ? scrollIntoView : null}
        class={`offer${cued ? " cued" : ""}${advised ? " advised" : ""}`}
        aria-label={[say.build(name), advised && say.advised, when, cost, caveat || purpose]
          .filter(Boolean)
          .join(words.comma)}
        aria-description={figures}
        aria-pressed={city.queue[0] === type}
        data-about={figures ? `${purpose} ${figures}` : purpose}
        disabled={barred !== null}
        onClick={() => build("now")}
      >
        <UnitBadge icon={iconOf(view.rules, type)} owner={view.seat} />
        <span class="lines">
          <b>{name}</b> <b>{when}</b> <small class="price">{cost}</small>{" "}
          {caveat ? <small class="warn">{caveat}</small> : <small class="purpose">{purpose}</small>}
        </span>
      </button>
      <Button
        label={say.enqueue(name)}
        about={barredLater ? refusalText(view, barredLater) : say.enqueue(name)}
        icon="plus"
        look="bare"
        disabled={barredLater !== null}
        onClick={() => build("later")}
      />
    </li>
  );
}
