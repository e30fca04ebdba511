import type { SeatObjective, View } from "../../protocol.ts";
import { capitalised } from "../../view/names_and_descriptions.ts";
import { isDue, progressParts } from "../../view/objectives.ts";
import { Icon, type IconName } from "../widgets/Icon.tsx";
import { Medal, type MedalLook } from "./Medal.tsx";

const ICONS: Record<SeatObjective["do"], IconName> = {
  take: "flag",
  hold: "shield",
  govern: "govern",
  calm: "shield",
  supply: "supply",
  escort: "arrow",
  evacuate: "arrow",
  destroy: "clash",
  protect: "shield",
  win: "turn",
  scripted: "flag",
};

export const medalLookOf = ({ status }: SeatObjective): MedalLook =>
  status === "done" ? "won" : status === "open" ? "open" : "lost";

/** The seal that an objective has on the map, or a medal. */
export function ObjectiveSeal({ objective }: { objective: SeatObjective }) {
  const { role, status } = objective;
  if (role === "medal") return <Medal look={medalLookOf(objective)} />;
  const icon = status === "open" ? ICONS[objective.do] : status === "done" ? "check" : "close";
  return (
    <span class={`objective-seal ${role} ${status}`}>
      <Icon name={icon} />
    </span>
  );
}

interface Props {
  view: View;
  objective: SeatObjective;
  /** The objective on the line above, whose turns left are not repeated. */
  above?: SeatObjective;
  /** With it, the line is a button. */
  onClick?(): void;
  about?: string;
}

/** An objective's name, its count and its turns left. */
export function ObjectiveLine({ view, objective, above, onClick, about }: Props) {
  const due = isDue(view, objective);
  const parts = progressParts(view, objective, above);
  const kind = `objective ${objective.status}${due ? " due" : ""}`;
  const content = (
    <>
      <ObjectiveSeal objective={objective} />
      <span class="name">{objective.name}</span>{" "}
      <span class="progress">
        {parts.map((part, index) => (
          <span key={part}>
            {due && index === parts.length - 1 && <Icon name="warning" />}
            {capitalised(part)}{" "}
          </span>
        ))}
      </span>
    </>
  );
  if (!onClick) return <div class={kind}>{content}</div>;
  return (
    <button type="button" class={kind} data-about={about} onClick={onClick}>
      {content}
    </button>
  );
}
