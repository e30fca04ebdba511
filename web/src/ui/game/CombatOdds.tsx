/** The preview of an attack. If the enemy is not seen in detail, each number is a range. */

import type {
  AttackPreview,
  EndingChance,
  Figure,
  GroupAttackEstimate,
  LossRange,
  ObservedUnit,
  AttackOdds as OneEnd,
} from "../../protocol.ts";
import { iconOf } from "../../scene/unit_and_city_marks.ts";
import { capitalised, countNames, partyName } from "../../view/names_and_descriptions.ts";
import { words } from "../../words/all_ui_text.ts";
import { multiplier, percent, power, span } from "../../words/number_format.ts";
import { UnitBadge } from "../widgets/badges.tsx";
import { useGame } from "./game_context.ts";

const { preview: say } = words;

/** The possible endings of an attack, from best to worst for the attacker. */
const ENDINGS = ["surrendered", "routed", "trapped", "retreated", "held", "stopped"] as const;

/** From this chance, in thousandths, an attack needs no more help. */
export const LIKELY = 700;

const chanceOf = (odds: OneEnd, ending: EndingChance["ending"]) =>
  odds.endings.find((each) => each.ending === ending)?.chance ?? 0;

const isPossible = (odds: OneEnd, ending: EndingChance["ending"]) =>
  odds.endings.some((each) => each.ending === ending);

/** Returns the chance, in thousandths, that the defender does not hold its ground. */
export const chanceDrivenBack = (odds: OneEnd) =>
  1000 - chanceOf(odds, "held") - chanceOf(odds, "stopped");

/** The likely result of one attack, in one line. */
export function AttackHeadline({ preview: { odds, worst } }: { preview: AttackPreview }) {
  const [least = 0, most = 0] = [odds, worst ?? odds].map(chanceDrivenBack).sort((a, b) => a - b);
  return (
    <div class="verdict">
      <h3 class={least >= 600 ? "good" : "warn"}>{say.headline(least, most)}</h3>
    </div>
  );
}

export function CombatOdds({ preview }: { preview: AttackPreview }) {
  const { forces, knowledge } = useGame().session.view.value;
  const [best, worst] = [preview.odds, preview.worst ?? preview.odds];
  const endings = ENDINGS.filter((each) => isPossible(best, each) || isPossible(worst, each));
  const shots = countNames(worst.reactions.map((fire) => say.reactions[fire]));
  const shocks = [best, worst].flatMap(({ barrage }) =>
    barrage ? [barrage.disorder.least, barrage.disorder.most] : [],
  );
  const endingNames = {
    ...say.endings,
    ...(knowledge.contacts[preview.defender]?.domain === "sea" && say.seaEndings),
    ...(preview.fire === "strike" && { stopped: say.turnedBack }),
  };
  return (
    <div class="odds">
      <CombatantColumn
        party={forces.units[preview.attacker]}
        powers={[best.attack, worst.attack]}
        losses={[best.attacker_loss, worst.attacker_loss]}
      />
      <CombatantColumn
        party={knowledge.contacts[preview.defender]}
        powers={[best.defence, worst.defence]}
        losses={[best.defender_loss, worst.defender_loss]}
      />
      <div class="endings">
        <div class="bar" aria-hidden="true">
          {endings.map((ending) => (
            <span
              key={ending}
              class={ending}
              style={{ flexGrow: chanceOf(best, ending) + chanceOf(worst, ending) }}
            />
          ))}
        </div>
        <ul>
          {endings.map((ending) => (
            <li key={ending}>
              <span class={`swatch ${ending}`} />
              {endingNames[ending]}{" "}
              <b>{span(chanceOf(best, ending), chanceOf(worst, ending), percent)}</b>
            </li>
          ))}
        </ul>
        <p class="note">
          {shots.length > 0 && <b class="warn">{say.underFire(shots)} </b>}
          {best.barrage && (
            <b>
              {say.barrage(
                best.barrage.defenders,
                span(Math.min(...shocks), Math.max(...shocks)),
              )}{" "}
            </b>
          )}
          <span class="fine">
            {preview.worst && `${say.vague} `}
            {say.assuming(preview.assumptions.map((each) => say.assumptions[each]))}
          </span>
        </p>
      </div>
    </div>
  );
}

interface CombatantColumnProps {
  party: ObservedUnit | undefined;
  powers: readonly [Figure, Figure];
  losses: readonly [LossRange, LossRange];
}

function CombatantColumn({
  party,
  powers: [best, worst],
  losses: [one, other],
}: CombatantColumnProps) {
  const view = useGame().session.view.value;
  const most = Math.max(one.most, other.most);
  const range = span(Math.min(one.least, other.least), most);
  const breakdown = worst.parts.map(({ term, op, value }) => {
    // Non-breaking spaces keep each modifier's name and value on the same line.
    return `${words.figureParts[term]} ${op === "times" ? multiplier(value) : value}`.replaceAll(
      " ",
      "\u00a0",
    );
  });
  return (
    <div class="side">
      <UnitBadge
        icon={party?.type ? iconOf(view.rules, party.type) : null}
        owner={party?.owner ?? null}
      />
      <h3>
        {capitalised(partyName(view, party))} <b>{span(best.total, worst.total, power)}</b>
      </h3>
      <p class="note fine">
        {breakdown.join(" · ")} {best.total !== worst.total && `(${say.atWorst})`}
      </p>
      <p>
        {most ? say.loses(range) : say.unharmed}
        {most > Math.min(one.least, other.least) &&
          one.mean === other.mean &&
          say.usually(one.mean)}
      </p>
    </div>
  );
}

interface AssaultSummaryProps {
  assault: GroupAttackEstimate;
  city: boolean;
  /** True if the defenders might be dug in without the player knowing. */
  mayBeDugIn: boolean;
}

/** The likely result of all of one turn's attacks on a hex. */
export function AssaultSummary({ assault, city, mayBeDugIn }: AssaultSummaryProps) {
  const { chance, attackers, defenders, attacker_loss, defender_loss } = assault;
  return (
    <div class="verdict">
      <h3 class={chance >= LIKELY ? "good" : chance > 0 ? "warn" : "bad"}>
        {say.verdict(chance, city)}
        {mayBeDugIn && chance > 0 && say.unlessDugIn}
      </h3>
      <p>{say.assault(attackers, defenders, attacker_loss, defender_loss)}</p>
    </div>
  );
}

interface ScatteredAttackProps {
  first: GroupAttackEstimate;
  joint: GroupAttackEstimate;
  mayBeDugIn: boolean;
}

/** Compares the attack of the first units to arrive with an attack by the whole group. */
export function ScatteredAttack({ first, joint, mayBeDugIn }: ScatteredAttackProps) {
  const { scattered } = say;
  return (
    <div class="verdict">
      <h3 class="warn">{scattered.title(first.attackers, joint.attackers)}</h3>
      <p>
        {scattered.chances(first.chance, joint.attackers, joint.chance)}
        {mayBeDugIn && joint.chance > 0 && say.unlessDugIn}.{" "}
        {scattered.advice(first.chance, joint.chance)}
      </p>
    </div>
  );
}
