import { words } from "../../words/words.ts";
import { usePlay } from "../game/play.ts";
import { Row } from "../kit/explain.tsx";
import { Icon } from "../kit/Icon.tsx";

const { brakes: say } = words;
const ICONS = {
  manpower: "manpower",
  integration: "integration",
  garrison: "garrison",
  reach: "supply",
  loyalty: "flag",
  damage: "raze",
} as const;

/** Each brake on growth: the rule, the player's own figures, what comes next, and the counterplay. */
export function Brakes() {
  const { campaign } = usePlay();
  const figures = campaign.advice.value?.brakes;
  const names = (Object.keys(ICONS) as (keyof typeof ICONS)[]).filter(
    (name) => name !== "manpower" || campaign.view.value.rules.economy.uses_manpower,
  );
  if (!figures) return null;
  return (
    <>
      <p>{say.about}</p>
      <div class="cards">
        {names.map((name) => (
          <section key={name} aria-label={say[name].name}>
            <h2>
              <Icon name={ICONS[name]} /> {say[name].name}
            </h2>
            <p class="note">{say[name].rule}</p>
            <div>
              {say[name].rows(figures).map(([label, value]) => (
                <Row key={label} name={label}>
                  {value}
                </Row>
              ))}
            </div>
            <p class="warn">{say[name].next(figures)}</p>
            <p class="counterplay">
              <b>{say.counter}.</b> {say[name].counter}
            </p>
          </section>
        ))}
      </div>
    </>
  );
}
