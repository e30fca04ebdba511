import type { Ruleset, VeteranGroup } from "../../protocol.ts";
import { iconOf } from "../../scene/unit_and_city_marks.ts";
import { countNames } from "../../view/names_and_descriptions.ts";
import { words } from "../../words/all_ui_text.ts";
import { listed } from "../../words/number_format.ts";
import { UnitBadge } from "../widgets/badges.tsx";
import { Titled } from "./Titled.tsx";

interface Props {
  title: string;
  rules: Ruleset;
  groups: readonly VeteranGroup[];
}

/** Each group of a campaign's veterans: its counters with their chevrons, and the same in words. */
export function VeteranList({ title, rules, groups }: Props) {
  const nameOf = ({ type, grade }: VeteranGroup["units"][number]) =>
    words.campaign.veteran(rules.clash.grades[grade]?.name ?? "", rules.units[type]?.name ?? type);
  return (
    <Titled title={title}>
      {groups.map(({ name, units }) => (
        <div key={name} class="veterans">
          <p>
            <b>{name}</b> <small>{listed(countNames(units.map(nameOf)))}</small>
          </p>
          <span class="counters" aria-hidden="true">
            {units.map(({ type, grade }, index) => (
              <span key={index}>
                <UnitBadge icon={iconOf(rules, type)} owner={0} />
                {grade > 0 && (
                  <svg class="chevrons" viewBox="0 0 12 16" aria-hidden="true">
                    <path d={`M11-3.5${"m-10 4.5l5 3l5-3".repeat(grade)}`} />
                  </svg>
                )}
              </span>
            ))}
          </span>
        </div>
      ))}
    </Titled>
  );
}
