import { type FieldChange, findAgain } from "../../input/queue_and_policy_edits.ts";
import type { DefaultQueue, View } from "../../protocol.ts";
import { typeName } from "../../view/names_and_descriptions.ts";
import { offeredTypes } from "../../view/nations.ts";
import { words } from "../../words/all_ui_text.ts";
import { useGame } from "../game/game_context.ts";
import { Button } from "../widgets/Button.tsx";
import { Checkbox, Select } from "../widgets/form_fields.tsx";

const { defaultQueues: say } = words;
const SIZES = ["town", "city", "metropolis"] as const;
const INDUSTRY = "industry";

type CityKind = Pick<DefaultQueue, "size" | "trait">;

/** Edits the default build queue that each kind of city gets when it is captured. */
export function DefaultBuildQueuesTab() {
  const { rules } = useGame().session.view.value;
  return (
    <>
      <p>{say.about}</p>
      <div class="defaults">
        <DefaultQueueRow name={say.any} size={null} trait={null} />
        {SIZES.map((size) => (
          <DefaultQueueRow
            key={size}
            name={rules.economy.cities[size].name}
            size={size}
            trait={null}
          />
        ))}
        {Object.entries(rules.traits).map(([trait, { name }]) => (
          <DefaultQueueRow key={trait} name={say.withTrait(name)} size={null} trait={trait} />
        ))}
      </div>
    </>
  );
}

function DefaultQueueRow({ name, size, trait }: CityKind & { name: string }) {
  const { session } = useGame();
  const view = session.view.value;
  const { units, economy } = view.rules;
  const defaultIn = ({ forces }: View): DefaultQueue =>
    forces.defaults.find((each) => each.size === size && each.trait === trait) ?? {
      size,
      trait,
      queue: [],
      repeat: true,
    };
  const { queue, repeat } = defaultIn(view);
  const canRepeat = (items: readonly string[]) =>
    units[items.at(-1) ?? ""]?.gait !== "fixed" && items.at(-1) !== INDUSTRY;
  const edit = (change: FieldChange<DefaultQueue>) =>
    session.give((latest) => {
      const old = defaultIn(latest);
      const line = { ...old, repeat: old.repeat || !canRepeat(old.queue), ...change(old) };
      return [
        { kind: "set_default", default: { ...line, repeat: line.repeat && canRepeat(line.queue) } },
      ];
    });
  const remove = (index: number) =>
    edit((old) => {
      const place = findAgain(queue, index, old.queue);
      return place < 0 ? {} : { queue: old.queue.toSpliced(place, 1) };
    });
  const items = [...offeredTypes(view), INDUSTRY];
  const unset =
    size === null && trait === null
      ? say.usual(typeName(view, economy.default_build))
      : say.inherits;
  return (
    <section aria-label={name}>
      <h3>{name}</h3>
      <div class="buttons">
        {queue.length === 0 && <span class="note">{unset}</span>}
        {queue.map((type, index) => (
          <Button
            key={index}
            label={typeName(view, type)}
            about={words.city.remove(typeName(view, type))}
            icon="close"
            onClick={() => remove(index)}
          />
        ))}
        {queue.length > 0 && canRepeat(queue) && (
          <Checkbox
            label={words.city.repeat}
            value={repeat}
            onChange={(on) => edit(() => ({ repeat: on }))}
          />
        )}
      </div>
      <Select
        label={say.add}
        options={items.map((value) => ({ value, name: typeName(view, value) }))}
        value={null}
        onChange={(type) => edit((old) => ({ queue: [...old.queue, type] }))}
      />
    </section>
  );
}
