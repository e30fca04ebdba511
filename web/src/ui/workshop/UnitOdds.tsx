import { useSignal } from "@preact/signals";
import { iconOf } from "../../game/pieces.ts";
import type { Shell } from "../../game/shell.ts";
import { SHALLOWS, WASHES } from "../../map/ground/codes.ts";
import type { Odds, Pack, Proving, Ruleset } from "../../protocol.ts";
import { percent } from "../../words/numbers.ts";
import { words } from "../../words/words.ts";
import { useAnswer } from "../answers.ts";
import { drivenBack } from "../game/Odds.tsx";
import { Glyph } from "../kit/badges.tsx";
import { Select, Toggle } from "../kit/fields.tsx";
import { Scrolls } from "../kit/Scrolls.tsx";

const { armoury: say } = words;

interface Props {
  shell: Shell;
  packs: readonly Pack[];
  rules: Ruleset;
  type: string;
  /** The pack has changed since, and does not fit. */
  stale: boolean;
}

/** How a type fares against every other, by the game's own preview. */
export function UnitOdds({ shell, packs, rules, type, stale }: Props) {
  const [terrain, dugIn] = [useSignal<Proving["terrain"]>("plains"), useSignal(false)];
  const asked = { packs, key: type, terrain: terrain.value, dug_in: dugIn.value };
  const prove = rules.units[type] ? () => shell.workers.value.game("prove", asked) : null;
  const rows = useAnswer(prove, Object.values(asked), shell.fail)?.rows;
  return (
    <section class="form tight matchups" aria-label={say.odds} aria-busy={stale}>
      <h3>{say.odds}</h3>
      <p class="note">{say.oddsAbout}</p>
      <div class="buttons">
        <Select
          label={say.ground}
          options={WASHES.slice(SHALLOWS + 1).map((value) => ({
            value,
            name: rules.land.terrain[value].name,
          }))}
          value={terrain.value}
          onChange={(value) => {
            terrain.value = value;
          }}
        />
        <Toggle
          label={say.dugIn}
          value={dugIn.value}
          onChange={(value) => {
            dugIn.value = value;
          }}
        />
      </div>
      {rows?.length === 0 && <p>{say.peaceful}</p>}
      <Scrolls label={say.odds}>
        <table>
          <thead>
            <tr>
              {say.columns.map((column) => (
                <th key={column}>{column}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows?.map(({ type: other, attacking, defending }) => (
              <tr key={other}>
                <th scope="row">
                  <Glyph icon={iconOf(rules, other)} /> <bdi>{rules.units[other]?.name}</bdi>
                </th>
                <Cell odds={attacking} attacks />
                <Cell odds={defending} attacks={false} />
              </tr>
            ))}
          </tbody>
        </table>
      </Scrolls>
    </section>
  );
}

function Cell({ odds, attacks }: { odds: Odds | null; attacks: boolean }) {
  if (!odds) return <td>{say.noFight}</td>;
  const [own, other] = attacks
    ? [odds.attacker_loss, odds.defender_loss]
    : [odds.defender_loss, odds.attacker_loss];
  const tone = other.mean > own.mean ? "good" : other.mean < own.mean ? "bad" : undefined;
  const chance = attacks ? drivenBack(odds) : 1000 - drivenBack(odds);
  return (
    <td>
      <b class={tone}>{say.traded(other.mean, own.mean)}</b>
      <small>{say[attacks ? "drives" : "holds"](percent(chance))}</small>
    </td>
  );
}
