import { capitalised, partyName } from "../../game/phrases.ts";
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
          <p class="note">
            {[...marks, !contact.live && words.map.lastSeen(contact.seen)]
              .filter(Boolean)
              .join(" · ")}
          </p>
        </div>
      </div>
      {detail && <Condition unit={detail} />}
      <p class="note">
        {kind && words.city.stats(kind.attack, kind.defence, kind.move)}{" "}
        {!detail && words.unit.closer}
      </p>
    </div>
  );
}
