import type { Contact } from "../../../protocol.ts";
import { iconOf } from "../../../scene/unit_and_city_marks.ts";
import { capitalised, partyName, unitStatsText } from "../../../view/names_and_descriptions.ts";
import { words } from "../../../words/all_ui_text.ts";
import { useGame } from "../../game/game_context.ts";
import { UnitObjectiveNote } from "../../objectives/UnitObjectiveNote.tsx";
import { UnitBadge } from "../../widgets/badges.tsx";
import { conditionLabels, StrengthGauges } from "./StrengthGauges.tsx";

/** Shows what is known about another seat's unit. */
export function EnemyUnitCard({ contact }: { contact: Contact }) {
  const view = useGame().session.view.value;
  const { detail, type, thirds } = contact;
  const kind = view.rules.units[type ?? ""];
  const stance = detail?.stance && view.rules.clash.stances[detail.stance].name;
  const marks = detail
    ? [...conditionLabels(view.rules, detail, detail.grade), stance]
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
      <UnitObjectiveNote view={view} unit={contact.id} />
      <ul class="tags">
        <li>{words.unit.domains[contact.domain]}</li>
        <li>{words.unit.fidelities[contact.fidelity - 1]}</li>
        <li>{contact.live ? words.unit.inSight : words.unit.age(view.turn - contact.seen)}</li>
      </ul>
      {detail && kind && detail.cut_off > 0 && (
        <p class="warn">
          {words.unit.enemyCutOff(detail.cut_off, kind.endurance - detail.cut_off)}
        </p>
      )}
      {detail && <StrengthGauges unit={detail} />}
      {kind && <p class="note">{unitStatsText(kind)}</p>}
      {!detail && <p class="note">{words.unit.closer}</p>}
    </div>
  );
}
