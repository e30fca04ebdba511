import { useSignal } from "@preact/signals";
import { type FieldChange, findAgain } from "../../../input/queue_and_policy_edits.ts";
import type { BuildChoice, City, CityReport } from "../../../protocol.ts";
import { iconOf } from "../../../scene/unit_and_city_marks.ts";
import type { GameSession } from "../../../session/game_session.ts";
import { cityName, typeName } from "../../../view/names_and_descriptions.ts";
import { isTooLate } from "../../../view/objectives.ts";
import { domainOf, isFighter } from "../../../view/unit_queries.ts";
import { words } from "../../../words/all_ui_text.ts";
import { turns } from "../../../words/number_format.ts";
import { showEconomy } from "../../dialog_state.ts";
import { useGame } from "../../game/game_context.ts";
import { Button } from "../../widgets/Button.tsx";
import { Meter, UnitBadge } from "../../widgets/badges.tsx";
import { Checkbox, RadioGroup, Select } from "../../widgets/form_fields.tsx";
import { useScrollAnchor } from "../../widgets/use_scroll_anchor.ts";
import { BuildOption, useBuildOffers } from "./BuildOption.tsx";

const { city: say } = words;

/** A longer list of build options is split into tabs by category. */
const MAX_SINGLE_LIST = 9;
const CATEGORIES = ["land", "sea", "air", "rear"] as const;

type Props = { city: City; report: CityReport };

/** A city's build queue and build options. */
export function ProductionTab({ city, report }: Props) {
  const { session } = useGame();
  const view = session.view.value;
  const { choices, drafts } = useBuildOffers(city);
  return (
    <>
      <BuildQueue city={city} report={report} />
      <BuildOptions city={city} choices={choices} />
      {drafts.length > 0 && (
        <Select
          label={say.draft}
          options={drafts.map((each) => ({
            value: each.city,
            name: cityName(view, each.city),
          }))}
          value={null}
          onChange={(to) => editDrafts(session, city.tile, (drafts) => [...drafts, to])}
        />
      )}
      <button type="button" class="link" onClick={() => showEconomy("guide")}>
        {say.guide}
      </button>
    </>
  );
}

function editDrafts(
  session: GameSession,
  tile: number,
  change: (drafts: City["drafts"]) => City["drafts"],
): void {
  session.give(({ forces }) => {
    const city = forces.cities[tile];
    return city ? [{ kind: "set_drafts", city: tile, drafts: change(city.drafts) }] : [];
  });
}

function BuildOptions({ city, choices }: { city: City; choices: readonly BuildChoice[] }) {
  const { units } = useGame().session.view.value.rules;
  const chosen = useSignal<(typeof CATEGORIES)[number]>("land");
  const categoryOf = ({ type }: BuildChoice) =>
    isFighter(units[type]) ? domainOf(units[type]) : "rear";
  const categories = CATEGORIES.filter((category) =>
    choices.some((choice) => categoryOf(choice) === category),
  );
  const category = categories.includes(chosen.value) ? chosen.value : categories[0];
  const list = useScrollAnchor<HTMLUListElement>();
  const divided = choices.length > MAX_SINGLE_LIST;
  return (
    <div class="offers form tight">
      {divided && (
        <div class="tabs">
          <RadioGroup
            label={say.categories.label}
            options={categories.map((value) => ({ value, name: say.categories[value] }))}
            value={category}
            onChange={(value) => {
              chosen.value = value;
            }}
          />
        </div>
      )}
      <ul ref={list} class="choices" aria-label={say.choose}>
        {choices
          .filter((choice) => !divided || categoryOf(choice) === category)
          .map((choice) => (
            <BuildOption key={choice.type} city={city} choice={choice} />
          ))}
      </ul>
    </div>
  );
}

function BuildQueue({ city, report }: Props) {
  const { session } = useGame();
  const view = session.view.value;
  const { tile, queue, repeat, drafts } = city;
  const edit = (change: FieldChange<Pick<City, "queue" | "repeat">>) =>
    session.give(({ forces }) => {
      const old = forces.cities[tile];
      return old
        ? [{ kind: "set_queue", city: tile, queue: old.queue, repeat: old.repeat, ...change(old) }]
        : [];
    });
  const removeDraft = (index: number) =>
    editDrafts(session, tile, (old) => {
      const place = findAgain(drafts, index, old);
      return place < 0 ? old : old.toSpliced(place, 1);
    });
  const remove = (index: number) =>
    edit((old) => {
      const place = findAgain(queue, index, old.queue);
      if (place < 0) return {};
      return {
        queue: old.queue.toSpliced(place, 1),
        repeat: old.repeat && place < old.queue.length - 1,
      };
    });
  const drafted = (to: number) => (to === tile ? say.draftedHere : say.drafted(cityName(view, to)));
  // The Yard's Works go to whatever is first in the list.
  const paid = (place: number) =>
    place === 0 && report.next_works
      ? ([Math.min(city.yard, report.next_works), report.next_works] as const)
      : undefined;
  return (
    <div class={drafts.length > 0 ? "queue drafting" : "queue"}>
      <div class="buttons spread">
        <h3>{say.building}</h3>
        {queue.length > 0 && (
          <Checkbox
            label={say.repeat}
            value={repeat}
            onChange={(on) => edit(() => ({ repeat: on }))}
          />
        )}
      </div>
      {city.hulls.map(({ type, bound_for }, index) => (
        <p key={index} class="warn">
          <b>{bound_for === null ? typeName(view, type) : drafted(bound_for)}</b>:{" "}
          {say.hulls[report.hulls[index] ?? "levy"]}
        </p>
      ))}
      {drafts.map((to, index) => (
        <QueueItem
          key={`draft ${index}`}
          type={view.rules.economy.neutral_garrison}
          name={drafted(to)}
          left={report.forecast.drafts[index]}
          paid={paid(index)}
          remove={() => removeDraft(index)}
        />
      ))}
      {drafts.length > 0 && queue.length > 0 && <p class="note">{say.draftsFirst}</p>}
      {queue.length + drafts.length === 0 && <p class="warn">{say.nothing}</p>}
      {queue.map((type, index) => (
        <QueueItem
          key={index}
          type={type}
          name={typeName(view, type)}
          left={report.forecast.schedule[index]}
          paid={paid(drafts.length + index)}
          remove={() => remove(index)}
        />
      ))}
    </div>
  );
}

interface QueueItemProps {
  type: string;
  name: string;
  left: number | undefined;
  paid?: readonly [number, number];
  remove(): void;
}

function QueueItem({ type, name, left, paid, remove }: QueueItemProps) {
  const view = useGame().session.view.value;
  const { rules, seat } = view;
  return (
    <div class="item">
      <UnitBadge icon={iconOf(rules, type)} owner={seat} />
      <div class="gauge">
        <span>
          {name} <small class="paid">{paid && say.yard(...paid)}</small>
        </span>
        <b>{left && turns(left)}</b>
        {isTooLate(view, left) && <small class="warn late-build">{say.tooLate}</small>}
        {paid && <Meter share={paid[0] / paid[1]} />}
      </div>
      <Button label={say.remove(name)} icon="close" look="bare" onClick={remove} />
    </div>
  );
}
