import { useSignal } from "@preact/signals";
import type { BuildChoice, Figure, Ruleset } from "../../protocol.ts";
import { iconOf } from "../../scene/unit_and_city_marks.ts";
import { refusalText, typeName } from "../../view/names_and_descriptions.ts";
import { words } from "../../words/all_ui_text.ts";
import { useGame } from "../game/game_context.ts";
import { TraitList } from "../selection/HexInfo.tsx";
import { useWorkerQuery } from "../use_worker_query.ts";
import { UnitBadge } from "../widgets/badges.tsx";
import { Select } from "../widgets/form_fields.tsx";
import { ScrollBox } from "../widgets/ScrollBox.tsx";
import { Tooltip } from "../widgets/Tooltip.tsx";
import { FigureBreakdown, ValueRow } from "../widgets/term_tooltips.tsx";

const { guide: say, terms } = words;

/**
 * Describes every resource and buildable item. For a chosen city it shows each item's full cost,
 * and why it is unavailable.
 */
export function BuildGuideTab() {
  const { session, selection } = useGame();
  const view = session.view.value;
  const { cities, homeland } = view.forces;
  const likely = [selection.focus.peek() ?? -1, ...homeland, ...Object.keys(cities).map(Number)];
  const city = useSignal(likely.find((tile) => tile in cities) ?? -1);
  const ask = () => session.workers.game("build_choices", { city: city.value });
  const choices = useWorkerQuery(ask, [view, city.value], session.fail)?.choices ?? [];
  const manpower = view.rules.economy.uses_manpower;
  const names = Object.values(cities).map(({ tile, name }) => ({ value: tile, name }));
  const { columns } = say;
  return (
    <>
      <h2>{say.resources}</h2>
      {(["works", ...(manpower ? (["manpower"] as const) : []), "cadre"] as const).map((name) => (
        <p key={name}>
          <b>{terms[name].name}.</b> {terms[name].about}
        </p>
      ))}
      <div class="buttons spread">
        <h2>{say.items}</h2>
        <span class="buttons">
          {say.city}
          <Select
            label={say.city}
            options={names.sort((a, b) => a.name.localeCompare(b.name))}
            value={city.value}
            onChange={(tile) => {
              city.value = tile;
            }}
          />
        </span>
      </div>
      <ScrollBox label={words.economy.pages.guide}>
        <table class="guide">
          <thead>
            <tr>
              <th>{columns.item}</th>
              <th>{columns.works}</th>
              {manpower && <th>{columns.manpower}</th>}
              <th>{columns.time}</th>
              <th>{columns.needs}</th>
              <th>{columns.status}</th>
            </tr>
          </thead>
          <tbody>
            {choices.map((choice) => (
              <BuildGuideRow key={choice.type} choice={choice} />
            ))}
          </tbody>
        </table>
      </ScrollBox>
      <h2>{say.traits}</h2>
      <TraitList names={Object.keys(view.rules.traits)} />
    </>
  );
}

function BuildGuideRow({
  choice: { type, price, nominal_turns, short, now_refusal, works },
}: {
  choice: BuildChoice;
}) {
  const view = useGame().session.view.value;
  const caveat = now_refusal
    ? refusalText(view, now_refusal)
    : short > 0 && words.city.shortOf(short);
  return (
    <tr>
      <th scope="row">
        <span class="named">
          <UnitBadge icon={iconOf(view.rules, type)} owner={view.seat} />
          <span>
            {typeName(view, type)}{" "}
            <small>{view.rules.units[type]?.purpose ?? words.city.industryAbout}</small>
          </span>
        </span>
      </th>
      <td>{works ? <ExplainedPrice works={works} /> : price.works}</td>
      {view.rules.economy.uses_manpower && <td>{price.manpower}</td>}
      <td>{nominal_turns}</td>
      <td
        class={now_refusal?.kind === "lacks" ? "needs repeated" : "needs"}
        data-column={say.columns.needs}
      >
        {prerequisite(view.rules, type) || null}
      </td>
      <td class={caveat ? "warn" : "good"}>{caveat || say.available}</td>
    </tr>
  );
}

/** A price in Works that is not the usual one, with a tooltip that has its parts. */
function ExplainedPrice({ works }: { works: Figure }) {
  const content = () => (
    <>
      <FigureBreakdown figure={works} />
      <ValueRow name={terms.works.name} total>
        {works.total}
      </ValueRow>
    </>
  );
  return (
    <Tooltip class="term" content={content}>
      {works.total}
    </Tooltip>
  );
}

function prerequisite({ units, economy }: Ruleset, type: string): string {
  const kind = units[type];
  if (!kind) return say.needs.settled(economy.settled_at);
  if (kind.abilities.includes("govern")) return say.needs.cadre(economy.settled_at);
  const needs = [
    kind.industry > 1 && say.needs.industry(kind.industry),
    kind.gait === "ship" && say.needs.port,
  ];
  return needs.filter(Boolean).join(", ");
}
