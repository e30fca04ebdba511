/** An attack's preview. Where the enemy is not seen in detail, each number is a range. */

import { capitalised, partyName, tally } from "../../game/phrases.ts";
import { iconOf } from "../../game/pieces.ts";
import type {
  Assault,
  Figure,
  Likelihood,
  Odds as OneEnd,
  Party,
  Preview,
  Spread,
} from "../../protocol.ts";
import { percent, power, span, times } from "../../words/numbers.ts";
import { words } from "../../words/words.ts";
import { UnitBadge } from "../kit/badges.tsx";
import { usePlay } from "./play.ts";

const { preview: say } = words;

/** Best for the attacker first. */
const ENDINGS = ["surrendered", "routed", "trapped", "retreated", "held", "stopped"] as const;

const chanceOf = (odds: OneEnd, ending: Likelihood["ending"]) =>
  odds.endings.find((each) => each.ending === ending)?.chance ?? 0;

const isPossible = (odds: OneEnd, ending: Likelihood["ending"]) =>
  odds.endings.some((each) => each.ending === ending);

/** The chance, in thousandths, that the defender does not stay as it is. */
export const drivenBack = (odds: OneEnd) =>
  1000 - chanceOf(odds, "held") - chanceOf(odds, "stopped");

/** What one attack is likely to come to, in a line. */
export function Headline({ preview: { odds, worst } }: { preview: Preview }) {
  const [least = 0, most = 0] = [odds, worst ?? odds].map(drivenBack).sort((a, b) => a - b);
  return (
    <div class="verdict">
      <h3 class={least >= 600 ? "good" : "warn"}>{say.headline(least, most)}</h3>
    </div>
  );
}

export function Odds({ preview }: { preview: Preview }) {
  const { forces, knowledge } = usePlay().campaign.view.value;
  const [best, worst] = [preview.odds, preview.worst ?? preview.odds];
  const endings = ENDINGS.filter((each) => isPossible(best, each) || isPossible(worst, each));
  const shots = tally(worst.reactions.map((fire) => say.reactions[fire]));
  const endingNames = {
    ...say.endings,
    ...(knowledge.contacts[preview.defender]?.domain === "sea" && say.seaEndings),
    ...(preview.fire === "strike" && { stopped: say.turnedBack }),
  };
  return (
    <div class="odds">
      <Side
        party={forces.units[preview.attacker]}
        powers={[best.attack, worst.attack]}
        losses={[best.attacker_loss, worst.attacker_loss]}
      />
      <Side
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
          <span class="fine">
            {preview.worst && `${say.vague} `}
            {say.assuming(preview.assumptions.map((each) => say.assumptions[each]))}
          </span>
        </p>
      </div>
    </div>
  );
}

interface SideProps {
  party: Party | undefined;
  powers: readonly [Figure, Figure];
  losses: readonly [Spread, Spread];
}

function Side({ party, powers: [best, worst], losses: [one, other] }: SideProps) {
  const view = usePlay().campaign.view.value;
  const most = Math.max(one.most, other.most);
  const range = span(Math.min(one.least, other.least), most);
  const working = worst.parts.map(({ term, op, value }) => {
    // A modifier is never parted from its figure.
    return `${words.parts[term]} ${op === "times" ? times(value) : value}`.replaceAll(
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
        {working.join(" · ")} {best.total !== worst.total && `(${say.atWorst})`}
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

interface VerdictProps {
  assault: Assault;
  city: boolean;
  /** The defenders could be dug in without it showing. */
  hopeful: boolean;
}

/** What all the attacks of one turn on a hex are likely to come to. */
export function Verdict({ assault, city, hopeful }: VerdictProps) {
  const { chance, attackers, defenders, attacker_loss, defender_loss } = assault;
  return (
    <div class="verdict">
      <h3 class={chance >= 700 ? "good" : chance > 0 ? "warn" : "bad"}>
        {say.verdict(chance, city)}
        {hopeful && chance > 0 && say.unlessDugIn}
      </h3>
      <p>{say.assault(attackers, defenders, attacker_loss, defender_loss)}</p>
    </div>
  );
}
