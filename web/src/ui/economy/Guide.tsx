import { useSignal } from "@preact/signals";
import { refusalText, typeName } from "../../game/phrases.ts";
import { iconOf } from "../../game/pieces.ts";
import type { BuildChoice, Ruleset } from "../../protocol.ts";
import { words } from "../../words/words.ts";
import { useAnswer } from "../answers.ts";
import { usePlay } from "../game/play.ts";
import { UnitBadge } from "../kit/badges.tsx";
import { Select } from "../kit/fields.tsx";
import { Scrolls } from "../kit/Scrolls.tsx";
import { Traits } from "../panel/Place.tsx";

const { guide: say, terms } = words;

/** Every resource and every item, with its whole cost in one city and why it is unavailable. */
export function Guide() {
  const { campaign, hand } = usePlay();
  const view = campaign.view.value;
  const { cities, homeland } = view.forces;
  const likely = [hand.focus.peek() ?? -1, ...homeland, ...Object.keys(cities).map(Number)];
  const city = useSignal(likely.find((tile) => tile in cities) ?? -1);
  const ask = () => campaign.workers.game("build_choices", { city: city.value });
  const choices = useAnswer(ask, [view, city.value], campaign.fail)?.choices ?? [];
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
      <Scrolls label={words.economy.pages.guide}>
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
              <Item key={choice.type} choice={choice} />
            ))}
          </tbody>
        </table>
      </Scrolls>
      <h2>{say.traits}</h2>
      <Traits names={Object.keys(view.rules.traits)} />
    </>
  );
}

function Item({
  choice: { type, price, nominal_turns, short, now_refusal },
}: {
  choice: BuildChoice;
}) {
  const view = usePlay().campaign.view.value;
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
      <td>{price.works}</td>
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
