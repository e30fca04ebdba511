import { setupOn } from "../../game/draft.ts";
import type { Shell } from "../../game/shell.ts";
import type { Setup } from "../../protocol.ts";
import { words } from "../../words/words.ts";
import { holderOf } from "../../workshop/placing.ts";
import { useAnswer } from "../answers.ts";
import { Button } from "../kit/Button.tsx";
import { Emblem } from "../kit/badges.tsx";
import { Dialog } from "../kit/Dialog.tsx";
import { closeOverlay } from "../overlay.ts";

export function Scenarios({ shell }: { shell: Shell }) {
  const workers = shell.workers.value;
  const setups = useAnswer(() => workers.game("scenarios", {}), [workers], shell.fail)?.setups;
  const { library } = shell;
  const own = library
    .enabled("scenario")
    .flatMap(({ id, work: { scenario } }) =>
      scenario ? [[id, setupOn(scenario, -1, "captain", library.packs.value)] as const] : [],
    );
  const play = (setup: Setup, side: number) => () => {
    const seats = setup.seats.map((seat, n) =>
      n === side ? { ...seat, player: "human" as const } : seat,
    );
    closeOverlay();
    shell.start({ ...setup, seats });
  };
  return (
    <Dialog title={words.menu.scenarios} onClose={closeOverlay}>
      {!setups && <p class="note">{words.loading.engine}</p>}
      {[...Object.entries(setups ?? {}), ...own].map(([name, setup]) => (
        <section key={name} class="form menu">
          <h3>{setup.scenario?.name}</h3>
          <p>{setup.scenario?.about}</p>
          {setup.scenario?.sides.map((side, seat) => (
            <Button key={seat} label={words.setup.playAs(side.name)} onClick={play(setup, seat)}>
              <Emblem seat={seat} />
              <small>{words.setup.side(citiesOf(setup, seat))}</small>
            </Button>
          ))}
        </section>
      ))}
    </Dialog>
  );
}

function citiesOf({ scenario }: Setup, seat: number): number {
  const held = scenario?.drawing?.cities.filter((city) => holderOf(city) === seat);
  const dealt = scenario?.sides[seat]?.holdings.reduce((sum, { count }) => sum + count, 0);
  return held?.length ?? dealt ?? 0;
}
