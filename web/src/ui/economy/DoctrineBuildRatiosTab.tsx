import { editDoctrine } from "../../input/queue_and_policy_edits.ts";
import type { Doctrine } from "../../protocol.ts";
import { freeNumber } from "../../realm/realm_panel_state.ts";
import { offeredTypes } from "../../view/nations.ts";
import { isFighter } from "../../view/unit_queries.ts";
import { words } from "../../words/all_ui_text.ts";
import { useGame } from "../game/game_context.ts";
import { Button } from "../widgets/Button.tsx";
import { NameField, RadioGroup, Select } from "../widgets/form_fields.tsx";

const { doctrines: say } = words;
const MAX_SHARE = 20;

export function DoctrineBuildRatiosTab() {
  const { session } = useGame();
  const { forces, rules } = session.view.value;
  const create = () =>
    session.give((view) => {
      const number = freeNumber(view.forces.doctrines);
      if (number === undefined) return [];
      const ratio = { [rules.economy.default_build]: 1 };
      return [
        {
          kind: "set_doctrine",
          number,
          doctrine: { name: say.numbered(number + 1), ratio, industry: 1 },
        },
      ];
    });
  return (
    <>
      <div class="buttons spread">
        <p>{say.about}</p>
        {freeNumber(forces.doctrines) !== undefined && (
          <Button label={say.create} creates icon="plus" onClick={create} />
        )}
      </div>
      <div class="cards">
        {Object.entries(forces.doctrines).map(([key, doctrine]) => (
          <DoctrineCard key={key} number={Number(key)} doctrine={doctrine} />
        ))}
      </div>
    </>
  );
}

function DoctrineCard({ number, doctrine }: { number: number; doctrine: Doctrine }) {
  const { session } = useGame();
  const remove = () => session.give([{ kind: "set_doctrine", number, doctrine: null }]);
  const offered = offeredTypes(session.view.value);
  const types = Object.entries(session.view.value.rules.units)
    .filter(([type, kind]) => offered.includes(type) && isFighter(kind))
    .sort(([, a], [, b]) => a.industry - b.industry || a.works - b.works);
  const levels = session.view.value.rules.economy.industry.map((_, index) => index + 1);
  const needed = Math.max(
    ...types.map(([type, kind]) => (type in doctrine.ratio ? kind.industry : 1)),
  );
  const total = Object.values(doctrine.ratio).reduce((sum, share) => sum + share);
  const addShare = (type: string, by: number) =>
    session.give(
      editDoctrine(number, ({ ratio }) => {
        const count = Math.min(MAX_SHARE, (ratio[type] ?? 0) + by);
        const shares = Object.entries({ ...ratio, [type]: count }).filter(([, each]) => each > 0);
        return shares.length > 0 ? { ratio: Object.fromEntries(shares) } : {};
      }),
    );
  return (
    <section aria-label={doctrine.name}>
      <div class="buttons">
        <NameField
          label={words.theatres.name}
          value={doctrine.name}
          onChange={(name) => session.give(editDoctrine(number, () => ({ name })))}
        />
        <Button label={say.remove} icon="remove" look="bare" onClick={remove} />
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
                    onClick={() => addShare(type, -1)}
                  />
                  <b>{count}</b>
                  <Button
                    label={say.more(name)}
                    icon="plus"
                    look="bare"
                    disabled={count === MAX_SHARE}
                    onClick={() => addShare(type, 1)}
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
        onChange={(type) => addShare(type, 1)}
      />
      {levels.length > 1 && (
        <RadioGroup
          label={say.industry}
          options={levels.map((value) => ({
            value,
            name: value > 1 ? String(value) : say.noIndustry,
          }))}
          value={doctrine.industry}
          onChange={(industry) => session.give(editDoctrine(number, () => ({ industry })))}
          note={needed > doctrine.industry ? say.needsIndustry(needed) : undefined}
        />
      )}
    </section>
  );
}
