import { capitalised, figuresText, partyName } from "../../game/phrases.ts";
import { iconOf } from "../../game/pieces.ts";
import type { Contact } from "../../protocol.ts";
import { words } from "../../words/words.ts";
import { usePlay } from "../game/play.ts";
import { UnitBadge } from "../kit/badges.tsx";
import { Condition, marksOf } from "./Condition.tsx";

/** A foreign unit, as far as it is known. */
export function ContactCard({ contact }: { contact: Contact }) {
  const view = usePlay().campaign.view.value;
  const { detail, type, thirds } = contact;
  const kind = view.rules.units[type ?? ""];
  const stance = detail?.stance && view.rules.clash.stances[detail.stance].name;
  const marks = detail
    ? [...marksOf(view.rules, detail, detail.grade), stance]
    : [words.unit.thirds[(thirds ?? 0) - 1]];
  return (
    <div class="contact">
      <div class="unit-head">
        <UnitBadge icon={type && iconOf(view.rules, type)} owner={contact.owner} />
        <div>
          <h3>{capitalised(partyName(view, contact))}</h3>
          <p class="note">{marks.filter(Boolean).join(" · ")}</p>
        </div>
      </div>
      <ul class="tags">
        <li>{words.unit.domains[contact.domain]}</li>
        <li>{words.unit.fidelities[contact.fidelity - 1]}</li>
        <li>{contact.live ? words.unit.inSight : words.unit.age(view.turn - contact.seen)}</li>
      </ul>
      {detail && <Condition unit={detail} />}
      {kind && <p class="note">{figuresText(kind)}</p>}
      {!detail && <p class="note">{words.unit.closer}</p>}
    </div>
  );
}
