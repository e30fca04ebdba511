import type { Shell } from "../../game/shell.ts";
import type { Setup } from "../../protocol.ts";
import { words } from "../../words/words.ts";
import { useAnswer } from "../answers.ts";
import { Button } from "../kit/Button.tsx";
import { Emblem } from "../kit/badges.tsx";
import { Dialog } from "../kit/Dialog.tsx";
import { closeOverlay } from "../overlay.ts";

export function Scenarios({ shell }: { shell: Shell }) {
  const workers = shell.workers.value;
  const setups = useAnswer(() => workers.game("scenarios", {}), [workers], shell.fail)?.setups;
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
      {Object.entries(setups ?? {}).map(([name, setup]) => (
        <section key={name} class="form menu">
          <h3>{setup.scenario?.name}</h3>
          <p>{setup.scenario?.about}</p>
          {setup.scenario?.sides.map((side, seat) => (
            <Button
              key={side.name}
              label={words.setup.playAs(side.name)}
              onClick={play(setup, seat)}
            >
              <Emblem seat={seat} />
              <small>
                {words.setup.side(side.holdings.reduce((sum, each) => sum + each.count, 0))}
              </small>
            </Button>
          ))}
        </section>
      ))}
    </Dialog>
  );
}
