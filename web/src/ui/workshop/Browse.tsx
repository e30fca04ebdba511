import { useSignal } from "@preact/signals";
import type { Shell } from "../../game/shell.ts";
import type { Listing } from "../../protocol.ts";
import { recall, remember } from "../../storage/preferences.ts";
import { words } from "../../words/words.ts";
import { browse, type Catalogue, EXAMPLES, fetchListed } from "../../workshop/catalogue.ts";
import { useAnswer } from "../answers.ts";
import { Button } from "../kit/Button.tsx";
import { Field } from "../kit/fields.tsx";

const { browsing: say } = words;

/** An index of files to add. Nothing but the examples is fetched until the player asks. */
export function Browse({ shell }: { shell: Shell }) {
  const typed = useSignal(recall<string>("localStorage", "index") ?? "");
  const asked = useSignal({ address: EXAMPLES });
  const wanted = asked.value;
  const look = async () => ({
    wanted,
    found: await browse(shell.workers.value.game, wanted.address),
  });
  const answer = useAnswer(look, [wanted], shell.fail);
  const found = answer?.wanted === wanted ? answer.found : null;
  const go = () => {
    remember("localStorage", "index", typed.value);
    asked.value = { address: typed.value.trim() || EXAMPLES };
  };
  return (
    <>
      <form
        class="address"
        onSubmit={(event) => {
          event.preventDefault();
          go();
        }}
      >
        <Field
          label={say.address}
          value={typed.value}
          placeholder={say.placeholder}
          onInput={(value) => {
            typed.value = value;
          }}
        />
        <Button label={say.go} onClick={go} />
        <Button
          label={say.examples}
          look="quiet"
          onClick={() => {
            asked.value = { address: EXAMPLES };
          }}
        />
      </form>
      <p class="note">{say.note}</p>
      {found === null && <p class="note">{say.busy}</p>}
      {typeof found === "string" && (
        <p class="told bad" role="alert">
          {found}
        </p>
      )}
      {found && typeof found !== "string" && <Listed shell={shell} catalogue={found} />}
    </>
  );
}

function Listed({ shell, catalogue }: { shell: Shell; catalogue: Catalogue }) {
  const { library, arrivals } = shell;
  const { name, works } = catalogue.index;
  const added = useSignal<readonly Listing[]>([]);
  const add = async (listing: Listing) => {
    const file = await fetchListed(catalogue, listing);
    if (typeof file === "string") library.told.value = { text: file, bad: true };
    else await arrivals.take(library.receive(file, listing.about));
    if (!library.told.value?.bad) added.value = [...added.value, listing];
  };
  return (
    <section>
      <h3>{name}</h3>
      {works.length === 0 && <p class="note">{say.none}</p>}
      <ul class="works">
        {works.map((listing, number) => (
          <li key={number} aria-label={listing.name}>
            <div>
              <h4>
                <bdi>{listing.name}</bdi> <small>{words.workshop.kinds[listing.kind]}</small>
              </h4>
              <p class="note">{listing.about}</p>
            </div>
            <Button
              label={added.value.includes(listing) ? say.added : say.add}
              icon={added.value.includes(listing) ? "check" : "plus"}
              onClick={() => add(listing)}
            />
          </li>
        ))}
      </ul>
    </section>
  );
}
