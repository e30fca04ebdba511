import { breakUp } from "../../game/orders.ts";
import { jobText, roster } from "../../game/phrases.ts";
import { formationsOf, membersOf } from "../../game/troops.ts";
import { formationColour } from "../../map/palette.ts";
import { words } from "../../words/words.ts";
import { usePlay } from "../game/play.ts";
import { Button } from "../kit/Button.tsx";

const { formations: say } = words;

/** Every Formation and what it is doing. Each line selects its members. */
export function Formations() {
  const { campaign, hand } = usePlay();
  const view = campaign.view.value;
  const formations = formationsOf(view);
  if (formations.length === 0) return <p class="note">{`${say.about} ${say.none}`}</p>;
  return (
    <ul class="entries">
      {formations.map(({ number, name, tasks: [task] }) => {
        const members = membersOf(view, number);
        const needy = members.filter((unit) => hand.idle.value.includes(unit)).length;
        return (
          <li key={number}>
            <button
              type="button"
              style={{ borderLeft: `4px solid ${formationColour(number)}` }}
              disabled={members.length === 0}
              onClick={() => hand.showFormation(number)}
            >
              <b>
                {name} {needy > 0 && <small class="warn">{say.needy(needy)}</small>}
              </b>
              {task && <span>{jobText(view, task.posture)}</span>}
              <small>{roster(view, members) || say.empty}</small>
            </button>
            <Button
              label={say.breakUpNamed(name)}
              icon="remove"
              look="bare"
              onClick={() => campaign.give([breakUp(number)])}
            />
          </li>
        );
      })}
    </ul>
  );
}
