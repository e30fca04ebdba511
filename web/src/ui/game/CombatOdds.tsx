/** The preview of an attack. If the enemy is not seen in detail, each number is a range. */

import type {
  AttackPreview,
  EndingChance,
  Figure,
  Gathering,
  GroupAttackEstimate,
  LossRange,
  ObservedUnit,
  AttackOdds as OneEnd,
} from "../../protocol.ts";
import { iconOf } from "../../scene/unit_and_city_marks.ts";
import { LIKELY } from "../../view/gathering_choice.ts";
import { capitalised, countNames, partyName } from "../../view/names_and_descriptions.ts";
import { words } from "../../words/all_ui_text.ts";
import { multiplier, percent, power, span } from "../../words/number_format.ts";
import { UnitBadge } from "../widgets/badges.tsx";
import { useGame } from "./game_context.ts";

const { preview: say } = words;

/** From this chance, in thousandths, an attack may well win at once. */
const EVEN = 300;

/** The possible endings of an attack, from best to worst for the attacker. */
const ENDINGS = ["surrendered", "routed", "trapped", "retreated", "held", "stopped"] as const;

const chanceOf = (odds: OneEnd, ending: EndingChance["ending"]) =>
  odds.endings.find((each) => each.ending === ending)?.chance ?? 0;

const isPossible = (odds: OneEnd, ending: EndingChance["ending"]) =>
  odds.endings.some((each) => each.ending === ending);

/** Returns the chance, in thousandths, that the defender does not hold its ground. */
export const chanceDrivenBack = (odds: OneEnd) =>
  1000 - chanceOf(odds, "held") - chanceOf(odds, "stopped");

/** An attack is worth making for its losses alone if the enemy's are this many times greater. */
const GOOD_EXCHANGE = 1.5;

const isGoodExchange = (own: number, their: number) => their > 0 && their >= GOOD_EXCHANGE * own;

/** The likely result of one attack, in one line. */
export function AttackHeadline({ preview: { odds, worst } }: { preview: AttackPreview }) {
  const [least = 0, most = 0] = [odds, worst ?? odds].map(chanceDrivenBack).sort((a, b) => a - b);
  const { attacker_loss, defender_loss } = worst ?? odds;
  const free = least < 600 && attacker_loss.most === 0 && defender_loss.mean > 0;
  const wears = most < 400 && isGoodExchange(attacker_loss.mean, defender_loss.mean);
  return (
    <div class="verdict">
      <h3 class={least >= 600 || free || wears ? "good" : "warn"}>
        {free ? say.freeHit : wears ? say.wearsDown : say.headline(least, most)}
      </h3>
    </div>
  );
}

/**
 * The two sides of one attack. Its endings are shown only if it is made `alone`, since those of a
 * group's first attack say nothing of how the whole fight ends.
 */
export function CombatOdds({ preview, alone }: { preview: AttackPreview; alone: boolean }) {
  const { forces, knowledge } = useGame().session.view.value;
  const [best, worst] = [preview.odds, preview.worst ?? preview.odds];
  const endings = ENDINGS.filter((each) => isPossible(best, each) || isPossible(worst, each));
  const [least = 0, most = 0] = [best, worst].map(chanceDrivenBack).sort((a, b) => a - b);
  const unsure = percent(least) !== percent(most);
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
        own={preview.attacker}
        powers={[best.attack, worst.attack]}
        losses={[best.attacker_loss, worst.attacker_loss]}
      />
      <CombatantColumn
        party={knowledge.contacts[preview.defender]}
        powers={[best.defence, worst.defence]}
        losses={[best.defender_loss, worst.defender_loss]}
        disorder={[best.defender_disorder, worst.defender_disorder]}
      />
      <div class="endings">
        {alone && (
          <>
            <div class="bar" aria-hidden="true">
              {endings.map((ending) => (
                <span
                  key={ending}
                  class={ending}
                  style={{ flexGrow: chanceOf(best, ending) + chanceOf(worst, ending) }}
                />
              ))}
            </div>
            {unsure && <p>{say.dependsOnEnemy(least, most)}</p>}
            <ul class={unsure ? "fine" : undefined}>
              {endings.map((ending) => (
                <li key={ending}>
                  <span class={`swatch ${ending}`} />
                  {endingNames[ending]}{" "}
                  <b>{span(chanceOf(best, ending), chanceOf(worst, ending), percent)}</b>
                </li>
              ))}
            </ul>
          </>
        )}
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
  /** Its id, if it is the player's unit. */
  own?: number;
  powers: readonly [Figure, Figure];
  losses: readonly [LossRange, LossRange];
  /** The disorder that it gains. Only a defender gives ground by it. */
  disorder?: readonly LossRange[];
}

function CombatantColumn({
  party,
  own,
  powers: [best, worst],
  losses: [one, other],
  disorder = [],
}: CombatantColumnProps) {
  const view = useGame().session.view.value;
  const most = Math.max(one.most, other.most);
  const range = span(Math.min(one.least, other.least), most);
  const shocks = disorder.flatMap((each) => [each.least, each.most]);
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
        {capitalised(partyName(view, party))}{" "}
        <b class="fine">{say.power(span(best.total, worst.total, power))}</b>
      </h3>
      <p class="note fine">
        {breakdown.join(" · ")} {best.total !== worst.total && `(${say.atWorst})`}
      </p>
      <p>
        {most ? say.loses(range, view.forces.units[own ?? -1]?.strength) : say.unharmed}
        {most > Math.min(one.least, other.least) &&
          one.mean === other.mean &&
          say.usually(one.mean)}
        {shocks.some(Boolean) && say.gainsDisorder(span(Math.min(...shocks), Math.max(...shocks)))}
      </p>
    </div>
  );
}

interface AssaultSummaryProps {
  assault: GroupAttackEstimate;
  /** The number of units that get the order. */
  sent: number;
  city: boolean;
  /** True if the defenders might be dug in without the player knowing. */
  mayBeDugIn: boolean;
  /** True if other enemy troops are next to the hex. */
  mayBeJoined: boolean;
}

/** The likely result of all of one turn's attacks on a hex. */
export function AssaultSummary(props: AssaultSummaryProps) {
  const { assault, sent, city, mayBeDugIn, mayBeJoined } = props;
  const { chance, attackers, defenders, attacker_loss, defender_loss } = assault;
  const free = chance === 0 && attacker_loss === 0 && defender_loss > 0;
  const gains = chance > 0 || defender_loss > attacker_loss;
  const wears = chance < EVEN && isGoodExchange(attacker_loss, defender_loss);
  return (
    <div class="verdict">
      <h3 class={chance >= LIKELY || free || wears ? "good" : gains ? "warn" : "bad"}>
        {free ? say.freeHit : wears ? say.wearsDown : say.verdict(chance, city)}
        {mayBeDugIn && (chance > 0 || (wears && !free)) && say.unlessDugIn}
      </h3>
      <p>
        {say.numbers(attackers, sent, defenders)} {say.losses(attacker_loss, defender_loss)}{" "}
        {!free && say.groupChance(chance, city)}{" "}
        {mayBeJoined && chance > 0 && <b class="warn">{say.mayBeJoined}</b>}
      </p>
    </div>
  );
}

interface ScatteredAttackProps {
  first: GroupAttackEstimate;
  joint: GroupAttackEstimate;
  gathering: Gathering;
  mayBeDugIn: boolean;
}

/** Compares the attack of the first units to arrive with an attack by the whole group. */
export function ScatteredAttack({ first, joint, gathering, mayBeDugIn }: ScatteredAttackProps) {
  const { scattered } = say;
  return (
    <div class="verdict">
      <h3 class={joint.chance >= LIKELY ? "good" : "warn"}>
        {scattered.together(joint.chance, gathering.turns)}
      </h3>
      <p>
        {scattered.apart(first.attackers, joint.attackers, first.chance)}{" "}
        {mayBeDugIn && joint.chance > 0 && scattered.ifDugIn}
      </p>
    </div>
  );
}
