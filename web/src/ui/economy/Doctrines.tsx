import { freeNumber } from "../../game/chancery.ts";
import { fights } from "../../game/troops.ts";
import type { Doctrine } from "../../protocol.ts";
import { words } from "../../words/words.ts";
import { usePlay } from "../game/play.ts";
import { Button } from "../kit/Button.tsx";
import { NameField, Select } from "../kit/fields.tsx";

const { doctrines: say } = words;
const LARGEST_SHARE = 20;

export function Doctrines() {
  const { campaign } = usePlay();
  const { forces, rules } = campaign.view.value;
  const fresh = freeNumber(forces.doctrines);
  const create = (number: number) => {
    const doctrine = {
      name: say.numbered(number + 1),
      ratio: { [rules.economy.default_build]: 1 },
    };
    campaign.give([{ kind: "set_doctrine", number, doctrine }]);
  };
  return (
    <>
      <div class="buttons spread">
        <p>{say.about}</p>
        {fresh !== undefined && (
          <Button label={say.create} icon="plus" onClick={() => create(fresh)} />
        )}
      </div>
      <div class="cards">
        {Object.entries(forces.doctrines).map(([key, doctrine]) => (
          <Card key={key} number={Number(key)} doctrine={doctrine} />
        ))}
      </div>
    </>
  );
}

function Card({ number, doctrine }: { number: number; doctrine: Doctrine }) {
  const { campaign } = usePlay();
  const set = (next: Doctrine | null) =>
    campaign.give([{ kind: "set_doctrine", number, doctrine: next }]);
  const types = Object.entries(campaign.view.value.rules.units)
    .filter(([, kind]) => kind.buildable && fights(kind))
    .sort(([, a], [, b]) => a.industry - b.industry || a.works - b.works);
  const total = Object.values(doctrine.ratio).reduce((sum, share) => sum + share);
  const share = (type: string, count: number) => () => {
    const shares = Object.entries({ ...doctrine.ratio, [type]: count });
    set({ ...doctrine, ratio: Object.fromEntries(shares.filter(([, each]) => each > 0)) });
  };
  return (
    <section aria-label={doctrine.name}>
      <div class="buttons">
        <NameField
          label={words.theatres.name}
          value={doctrine.name}
          onChange={(name) => set({ ...doctrine, name })}
        />
        <Button label={say.remove} icon="remove" look="bare" onClick={() => set(null)} />
      </div>
      <div>
        {types
          .filter(([type]) => type in doctrine.ratio)
          .map(([type, { name, industry }]) => {
            const count = doctrine.ratio[type] ?? 0;
            return (
              <div key={type} class="buttons spread">
                <span>
                  {name}{" "}
                  <small>{industry > 1 && `(${words.guide.needs.industry(industry)})`}</small>
                </span>
                <span class="stepper">
                  <Button
                    label={say.fewer(name)}
                    icon="minus"
                    look="bare"
                    disabled={total === 1}
                    onClick={share(type, count - 1)}
                  />
                  <b>{count}</b>
                  <Button
                    label={say.more(name)}
                    icon="plus"
                    look="bare"
                    disabled={count === LARGEST_SHARE}
                    onClick={share(type, count + 1)}
                  />
                </span>
              </div>
            );
          })}
      </div>
      <Select
        label={say.add}
        options={types.flatMap(([value, { name }]) =>
          value in doctrine.ratio ? [] : { value, name },
        )}
        value={null}
        onChange={(type) => share(type, 1)()}
      />
    </section>
  );
}
