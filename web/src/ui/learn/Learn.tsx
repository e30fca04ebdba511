import type { Shell } from "../../game/shell.ts";
import { SYLLABUS } from "../../learn/syllabus.ts";
import { preferences } from "../../storage/preferences.ts";
import { words } from "../../words/words.ts";
import { useAnswer } from "../answers.ts";
import { Button } from "../kit/Button.tsx";
import { Dialog } from "../kit/Dialog.tsx";
import { Icon } from "../kit/Icon.tsx";
import { closeOverlay } from "../overlay.ts";

/** The lessons, with the first that is not yet won picked out. */
export function Learn({ shell }: { shell: Shell }) {
  const workers = shell.workers.value;
  const setups = useAnswer(() => workers.game("scenarios", {}), [workers], shell.fail)?.lessons;
  const { learnt } = preferences.value;
  const next = SYLLABUS.find(({ key }) => !learnt.includes(key));
  const start = (key: string) => () => {
    closeOverlay();
    shell.learn(key);
  };
  return (
    <Dialog title={words.menu.learn} onClose={closeOverlay}>
      <div class="form syllabus">
        <p>{words.lessons.about}</p>
        {SYLLABUS.map(({ key, scenario }) => (
          <Button
            key={key}
            label={scenario}
            look={key === next?.key ? "primary" : "plain"}
            onClick={start(key)}
          >
            {learnt.includes(key) && (
              <span class="won">
                <Icon name="check" />
                {words.lessons.learnt}
              </span>
            )}
            <small>{setups?.[key]?.scenario?.about ?? words.loading.engine}</small>
          </Button>
        ))}
      </div>
    </Dialog>
  );
}
